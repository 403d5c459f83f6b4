// Package target works out what a command would act on: a cluster, a cloud account, a database or a host.
//
// It looks where the tool's description says, runs nothing, and reads a file only when asked about a command
// whose target is kept there. Of a connection string it keeps only the host and the database, never the password.
package target

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Production is the glob that stands for every production target.
const Production = "production"

// Target is what one command acts on. The zero value is not known.
type Target struct {
	// names starts with those of the outermost wrapper.
	names []name
	// production are the configured globs that mark more names as production.
	production []string
}

type name struct {
	kind tools.NameKind
	// text may hold holes.
	text string
	// isDefault is set if nothing chose the name, so that it is not worth showing.
	isDefault bool
}

func (n name) isKnown() bool { return strings.TrimFunc(n.text, hole.Is) != "" }

// fits tries globs separated by `|`, in any letter case. KIND=glob fits only a name of that kind.
func (n name) fits(globs string) bool {
	if !n.isKnown() {
		return false
	}
	text := strings.ToLower(hole.Show(n.text))
	for pattern := range strings.SplitSeq(strings.ToLower(globs), "|") {
		pattern = strings.TrimPrefix(pattern, string(n.kind)+"=")
		if glob.Match(pattern, text) || pattern == localhost && n.isLocalHost() {
			return true
		}
	}
	return false
}

// String lists the known names for people, as in "context prod-eu, namespace shop".
func (t Target) String() string {
	var parts []string
	for i, n := range t.names {
		// A context is usually named after its cluster.
		repeats := n.kind == tools.Cluster && i > 0 && strings.Contains(t.names[i-1].text, n.text)
		if n.isKnown() && !n.isDefault && !repeats && (n.kind != tools.Server || t.marksProduction(n)) {
			parts = append(parts, string(n.kind)+" "+hole.Show(n.text))
		}
	}
	return strings.Join(parts, ", ")
}

// IsProduction reports whether any of the target's names marks it as production.
func (t Target) IsProduction() bool { return slices.ContainsFunc(t.names, t.marksProduction) }

func (t Target) marksProduction(n name) bool {
	return saysProduction(n.text) || slices.ContainsFunc(t.production, n.fits)
}

// Matches reports whether any name fits one of the globs, which are separated by `|`.
func (t Target) Matches(globs string) bool {
	return namesProduction(globs) && t.IsProduction() ||
		slices.ContainsFunc(t.names, func(n name) bool { return n.fits(globs) })
}

// Exempts is Matches for a rule that lets something through. A namespace called dev must not excuse the
// production cluster that it is in, nor one harmless database the other that the same command drops.
func (t Target) Exempts(globs string) bool {
	if t.IsProduction() {
		missed := func(n name) bool { return t.marksProduction(n) && !n.fits(globs) }
		return namesProduction(globs) || !slices.ContainsFunc(t.names, missed)
	}
	return slices.ContainsFunc(t.names, func(n name) bool {
		return t.every(n.kind, func(other name) bool { return other.fits(globs) })
	})
}

func namesProduction(globs string) bool {
	return slices.Contains(strings.Split(strings.ToLower(globs), "|"), Production)
}

// IsTestDatabase reports whether the command reaches only databases on this machine that are named for tests.
func (t Target) IsTestDatabase() bool {
	return !t.IsProduction() && t.every(tools.Host, name.isLocalHost) &&
		t.every(tools.Database, func(n name) bool { return hole.None(n.text) && saysTest(n.text) })
}

// every reports whether there are names of a kind, and all of them pass a test.
// Of several hosts only the last counts, since the others are the way to it.
func (t Target) every(kind tools.NameKind, test func(name) bool) bool {
	found := false
	for _, n := range slices.Backward(t.names) {
		switch {
		case n.kind != kind:
		case !test(n):
			return false
		case kind == tools.Host:
			return true
		default:
			found = true
		}
	}
	return found
}

// WithDatabases adds the databases that a query names. They replace the connection's own unless usesOwn is set.
func (t Target) WithDatabases(databases []string, usesOwn bool) Target {
	if len(databases) == 0 {
		return t
	}
	isDatabase := func(n name) bool { return n.kind == tools.Database }
	t.names = slices.Clone(t.names)
	switch {
	case !usesOwn:
		t.names = slices.DeleteFunc(t.names, func(n name) bool { return isDatabase(n) && !t.marksProduction(n) })
	case !slices.ContainsFunc(t.names, isDatabase):
		t.names = append(t.names, name{kind: tools.Database, text: hole.Any})
	}
	for _, database := range databases {
		if n := (name{kind: tools.Database, text: database}); !slices.Contains(t.names, n) {
			t.names = append(t.names, n)
		}
	}
	return t
}

// Glob returns a glob, made of the first name that will do, for which Exempts is true, or "" if there is none.
func (t Target) Glob() string {
	var globs []string
	for _, n := range t.names {
		if !n.isKnown() || !hole.None(n.text) || strings.Contains(n.text, "|") {
			continue
		}
		own := string(n.kind) + "=" + hole.Pattern(n.text)
		if !t.IsProduction() && t.Exempts(own) {
			return own
		}
		if t.marksProduction(n) {
			globs = append(globs, own)
		}
	}
	if all := strings.Join(globs, "|"); all != "" && t.Exempts(all) {
		return all
	}
	return ""
}
