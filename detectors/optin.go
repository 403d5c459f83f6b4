package detectors

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// The reasoners of the groups ship and process.

func updatesProtectedBranch(d *detector, m matched, _ *Finding) bool {
	onlyTags := m.Has("--tags") && len(m.Hit.Rest) < 2
	return !onlyTags && d.pushesToProtected(d.gitCall(m.Scanned), m.Hit.Rest)
}

// killsByName reports whether kill is given what a search by name has found, or -1, which means every process.
func killsByName(d *detector, m matched, _ *Finding) bool {
	if len(m.Words) > 2 && m.Words[len(m.Words)-1].Text == "-1" {
		return true
	}
	searches := []tools.Spec{
		{Program: "pgrep|pidof", UnlessOptions: []string{"-P|--parent|-F|--pidfile"}},
		{Program: "ps", UnlessOptions: []string{"-p|--pid|--ppid"}},
	}
	return d.takesOutputOf(m, searches)
}

// takesEveryContainer reports whether a command that stops or removes containers leaves none out.
func takesEveryContainer(d *detector, m matched, _ *Finding) bool {
	if m.Operand(1) == "prune" || m.Has("-a|--all") {
		return !m.Has("--filter")
	}
	unfiltered := []string{"-f|--filter|--latest|-n|--last"}
	listings := []tools.Spec{
		{Program: m.Name(), Subcommand: "ps", UnlessOptions: unfiltered},
		{Program: m.Name(), Subcommand: "container ls|list|ps", UnlessOptions: unfiltered},
	}
	return d.takesOutputOf(m, listings)
}

// takesOutputOf reports whether a command has an operand that is not known, and closely follows one that fits.
func (d *detector) takesOutputOf(m matched, sources []tools.Spec) bool {
	const reach = 8 // commands, which is enough for a pipeline and keeps a long line linear
	isUnknown := func(o argv.Operand) bool { return hole.Open(o.Text) }
	fits := func(c *parse.Command) bool {
		if c.Name() == "" {
			return false
		}
		_, found := match.Read(c, tools.FindWith(d.Facts, c.Name())).First(sources)
		return found
	}
	earlier := d.line.Commands[max(0, d.index-reach):d.index]
	return slices.ContainsFunc(m.Hit.Rest, isUnknown) && slices.ContainsFunc(earlier, fits)
}
