package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// These are the reasoners of the rules for clusters, infrastructure and databases.

// deletesLastingKind reports whether `kubectl delete` reaches anything but what a controller makes again.
// Any other kind may hold data, as an operator's database does.
func deletesLastingKind(_ *detector, m matched, _ *Finding) bool {
	var remade = []string{
		"po", "pod", "pods", "job", "jobs", "rs", "replicaset", "replicasets", "ev", "event", "events",
		"lease", "leases", "csr", "hpa", "horizontalpodautoscaler", "horizontalpodautoscalers",
	}
	if m.Has("--all|--all-namespaces|--filename|--kustomize|--raw") || len(m.Hit.Rest) == 0 {
		return true
	}
	// The operands are either `kind,kind name...` or `kind/name...`.
	kinds := strings.Split(m.Hit.Rest[0].Text, ",")
	for _, operand := range m.Hit.Rest[1:] {
		if strings.Contains(operand.Text, "/") || strings.Contains(m.Hit.Rest[0].Text, "/") {
			kinds = append(kinds, operand.Text)
		}
	}
	return slices.ContainsFunc(kinds, func(kind string) bool {
		kind, _, _ = strings.Cut(strings.ToLower(kind), "/")
		kind, group, _ := strings.Cut(kind, ".")
		return !slices.Contains(remade, kind) ||
			!slices.Contains([]string{"", "v1", "v1.", "batch", "v1.batch", "apps", "v1.apps", "autoscaling"}, group)
	})
}

// destroysInfrastructure holds a plain `terraform apply FILE` to the plan that the same line saves in the file.
func destroysInfrastructure(d *detector, m matched, f *Finding) bool {
	adviseOnCDKTF(m, f)
	if !m.IsProgram("terraform|tofu") || m.Operand(0) != "apply" || m.Has("-destroy") || len(m.Hit.Rest) == 0 {
		return true
	}
	plan := path.Clean(m.Path(m.Hit.Rest[0].Text))
	for _, c := range slices.Backward(d.recentCommands()) {
		if c.Name() != m.Name() {
			continue
		}
		earlier := match.Read(c, m.Tool)
		if out, saves := earlier.Value("-out"); saves && path.Clean(earlier.Path(out)) == plan {
			return earlier.Has("-destroy")
		}
	}
	return false
}

// adviseOnCDKTF replaces advice that uses Terraform's own plan options, which cdktf does not take.
func adviseOnCDKTF(m matched, f *Finding) {
	if m.IsProgram("cdktf") {
		f.Instead = "Show the user what the stack holds and what would change, and let them confirm."
	}
}

// deletesEveryKey reports whether the keys that Redis is to delete come from a listing of all of them.
func deletesEveryKey(d *detector, m matched, _ *Finding) bool {
	if !slices.ContainsFunc(m.Hit.Rest, func(key argv.Operand) bool { return hole.Open(key.Text) }) {
		return false
	}
	for _, c := range slices.Backward(d.recentCommands()) {
		if slices.Contains([]string{"grep", "egrep", "rg", "awk", "sed", "head",
			"tail"}, c.Name()) { // it picks among the keys
			return false
		}
		if c.Name() != m.Name() {
			continue
		}
		switch earlier := match.Read(c, m.Tool); {
		case strings.EqualFold(earlier.Operand(0), "keys"):
			return fitsEveryKey(earlier.Operand(1))
		case earlier.Has("--scan"):
			pattern, _ := earlier.Value("--pattern")
			return fitsEveryKey(pattern)
		}
	}
	return false
}

func fitsEveryKey(pattern string) bool { return strings.Trim(hole.Show(pattern), "*") == "" }

// recentCommands returns the last few before the one being judged. The bound keeps a long line linear.
func (d *detector) recentCommands() []*parse.Command {
	const most = 64
	return d.line.Commands[max(0, d.index-most):d.index]
}

// resetsRealDatabase judges Prisma's shadow database by its URL, or by the name of the variable that holds it.
func resetsRealDatabase(_ *detector, m matched, _ *Finding) bool {
	urls := m.Values("--shadow-database-url")
	if m.Operand(1) != "diff" || len(urls) == 0 {
		return true
	}
	url := urls[len(urls)-1]
	text := url.Text
	if !hole.None(text) && url.End <= len(m.Source) {
		text = strings.TrimPrefix(m.Source[url.Start:url.End], "--shadow-database-url")
	}
	return !glob.MatchAny([]string{"*shadow*", "*test*", "*tmp*", "*temp*", "*scratch*"}, strings.ToLower(text))
}
