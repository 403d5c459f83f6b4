package match

import (
	"path"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// Roots are the directories that path patterns can be relative to.
type Roots struct{ Home, Project string }

// Path reports whether an absolute path fits a pattern in which `*` crosses `/`. A relative
// pattern is also tried on the base name and from the project's root, and `~/` is the home directory.
func (r Roots) Path(pattern, file string) bool {
	if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
		below, inside := strings.CutPrefix(file, r.Home+"/")
		return inside && glob.Match(rest, below)
	}
	if glob.Match(pattern, file) {
		return true
	}
	if path.IsAbs(pattern) {
		return false
	}
	below, inside := strings.CutPrefix(file, r.Project+"/")
	return glob.Match(pattern, path.Base(file)) || inside && glob.Match(strings.TrimPrefix(pattern, "./"), below)
}

// Tree is Path for a directory that is read or deleted with all that is in it:
// a pattern for the files directly inside it fits too.
func (r Roots) Tree(pattern, dir string) bool {
	if r.Path(pattern, dir) || r.Path(pattern, dir+"/") {
		return true
	}
	// A parent that ends in a wildcard, as in **/.env, would fit every directory.
	parent := path.Dir(pattern)
	return parent != "." && parent != "~" && !strings.HasSuffix(parent, "*") && r.Path(parent, dir)
}

// Fit is Roots.Path or Roots.Tree.
type Fit func(r Roots, pattern, file string) bool

// Lists reports whether a file fits one of a rule's globs, and none of its exceptions, which start with `!`.
// Letter case and Unicode form are ignored, as the usual disk of macOS ignores them.
func (r Roots) Lists(globs []string, file string, fits Fit) (listed bool) {
	r, file = Roots{paths.Fold(r.Home), paths.Fold(r.Project)}, paths.Fold(file)
	for _, pattern := range globs {
		pattern, excepts := strings.CutPrefix(paths.Fold(pattern), "!")
		if excepts && r.Path(pattern, file) { // one file in a folder does not except the folder
			return false
		}
		listed = listed || !excepts && fits(r, pattern, file)
	}
	return listed
}

// Scope is the kind of access that a path rule is about. The zero value is ReadWrite.
type Scope string

// The scopes, as files spell them.
const (
	Reading   Scope = "read"
	Writing   Scope = "write"
	ReadWrite Scope = "read_write"
)

// Covers reports whether the scope takes in an access.
func (s Scope) Covers(writes bool) bool { return s != Reading && writes || s != Writing && !writes }
