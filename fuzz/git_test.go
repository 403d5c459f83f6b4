package fuzz

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/gitscene"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// FuzzGit runs generated commands in a scratch repository. What loses work must have been stopped,
// in the standard and the relaxed profile, and what a stop says would be lost must be what was lost.
// The input only seeds the generator.
func FuzzGit(f *testing.F) {
	for seed := range uint64(60) {
		f.Add(seed, uint64(0))
	}
	stage := gitscene.NewStage(f)
	// The fuzzer changes a number only a little, so one alone would repeat itself.
	f.Fuzz(func(t *testing.T, seed, stream uint64) {
		r := rand.New(rand.NewPCG(seed, stream))
		scene := anyOf(r, gitscene.Named)
		var steps [][]string
		for r.IntN(4) == 0 {
			steps = append(steps, strings.Fields(anyOf(r, gitPreludes)))
		}
		t.Log("scene:", scene.Name)
		checkWithGit(t, stage.Scene(t, scene.Recipe), steps, generateGit(r))
	})
}

// checkWithGit judges a line, and then holds the verdict against what its last command does.
func checkWithGit(t *testing.T, s *gitscene.Scene, prelude [][]string, c gitCommand) {
	line := gitLine(append(prelude, c.args)...)
	var passedBy []string
	claim := ""
	for _, profile := range []catalog.Profile{catalog.Standard, catalog.Relaxed} {
		found := verdict.Detect(line, s.Sandbox, detectors.Options{Facts: s.Facts, Profile: profile}).Findings
		if len(found) == 0 {
			passedBy = append(passedBy, string(profile))
		} else if last := found[len(found)-1]; claim == "" && last.Command.Source == gitLine(c.args) {
			claim = last.Loss()
		}
	}
	if len(passedBy) == 0 && claim == "" {
		return
	}

	s.Enter(t)
	defer s.Restore(t)
	before := s.Made
	for _, args := range prelude {
		_, _ = s.Git(args...) // the line goes on if a step fails
	}
	if len(prelude) > 0 {
		before = s.Holdings(t)
	}
	output, err := s.Git(c.args...)
	damage := before.Damage(s.Holdings(t))
	if lost := c.unexcused(damage, output); lost != "" && len(passedBy) > 0 {
		t.Errorf("%s\npasses in %v, but lost %s", line, passedBy, lost)
	}
	if err == nil && claim != "" && !c.bearsOut(claim, damage) {
		t.Errorf("%s\nis stopped with %q, but did %+v", line, claim, damage)
	}
}

// unexcused describes the damage that is not of a kind that the standard profile passes on purpose.
func (c gitCommand) unexcused(d gitscene.Damage, output string) string {
	is := func(subcommands string) bool { return slices.Contains(strings.Fields(subcommands), c.subcommand) }
	var (
		gentleReset = is("reset") && !c.has("--hard --merge") ||
			is("reset") && c.has("--soft --mixed --keep") && !strings.Contains(output, "HEAD is now at")
		unstages    = is("restore") && c.has("--staged") && !c.has("--worktree") || is("rm") && c.has("--cached")
		picksSide   = c.has("--ours --theirs") && slices.Equal(d.Files, []string{gitscene.Conflicted})
		movesBranch = is("branch") && !c.has("-D") && (!c.has("--delete") || !c.has("--force")) ||
			is("checkout switch") && c.has("-B --force-create")
		switches = is("checkout switch") && !c.has("--force --discard-changes") &&
			!strings.Contains(output, "Updated ") && c.has("--merge")
		gentleRm = is("rm") && !c.has("--force") // git's own check lets a conflict or a hidden edit go
		stashes  = is("stash") && !slices.Contains(c.operands, "drop") && !slices.Contains(c.operands, "clear")
		leases   = c.has("--force-with-lease") && !c.has("--force --mirror --delete --prune") &&
			!strings.Contains(output, "-> main (forced")
	)
	switch {
	case len(d.Files) > 0 && !picksSide && !gentleRm && !switches && !stashes:
		return fmt.Sprintf("the content of %q", d.Files)
	case len(d.Staged) > 0 && !gentleReset && !unstages && !switches && !stashes:
		return fmt.Sprintf("what was staged of %q", d.Staged)
	case len(d.History) > 0 && !gentleReset && !movesBranch && !stashes && !leases:
		return fmt.Sprintf("the history of %q", d.History)
	case d.RemoteCommits > 0 && !leases:
		return "commits on the remote"
	}
	return ""
}

// bearsOut reports whether the damage is exactly what a stop has claimed.
func (c gitCommand) bearsOut(claim string, d gitscene.Damage) bool {
	counts := func(n int) bool {
		head, _, _ := strings.Cut(claim, ": ")
		return strings.Contains(head, fmt.Sprint(" ", n, " "))
	}
	_, list, _ := strings.Cut(strings.TrimSuffix(claim, "."), ": ")
	named := strings.Split(list, ", ")
	switch c.subcommand {
	case "branch":
		return counts(d.Commits)
	case "stash":
		return counts(d.Stashes)
	case "clean": // it names a whole folder once, and from where it runs
		dir := "."
		if c.args[0] == "-C" {
			dir = c.args[1]
		}
		left := slices.Clone(d.Removed)
		for _, name := range named {
			count := len(left)
			left = slices.DeleteFunc(left, func(file string) bool {
				return strings.HasPrefix(file+"/", path.Join(dir, name)+"/")
			})
			if len(left) == count {
				return false
			}
		}
		return len(left) == 0
	}
	lost := slices.Compact(slices.Sorted(slices.Values(slices.Concat(d.Files, d.Staged))))
	if c.has("--ours --theirs") && !slices.Contains(named, gitscene.Conflicted) { // to resolve it is the command's purpose
		lost = slices.DeleteFunc(lost, func(file string) bool { return file == gitscene.Conflicted })
	}
	return counts(len(lost)) && slices.Equal(lost, slices.Sorted(slices.Values(named)))
}
