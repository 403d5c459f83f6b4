package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Sieve says which files a ReadTree leaves out. The zero value leaves out none.
type Sieve struct {
	// Only, if there are any, are globs of which a file must fit one. Skip are globs for files and folders to pass over.
	Only, Skip []string
	// SkipsHidden is for names that start with a dot, and SkipsIgnored for what git ignores.
	SkipsHidden, SkipsIgnored bool
	// PrefersInput is set for a search that reads its standard input, and no file, if that is a pipe or a file.
	PrefersInput bool
}

// Add takes a glob as ripgrep does: one that starts with `!` is to be skipped.
func (s *Sieve) Add(glob string) {
	if skipped, skips := strings.CutPrefix(glob, "!"); skips {
		s.Skip = append(s.Skip, skipped)
	} else {
		s.Only = append(s.Only, glob)
	}
}

// AddType takes the name of a type of file, which is mostly its extension.
func (s *Sieve) AddType(name string) {
	s.Only = append(s.Only, "*."+name)
	if name == "yaml" {
		s.Only = append(s.Only, "*.yml")
	}
}

// Enters reports whether a search goes into a folder, given by its path from where the search starts.
func (s Sieve) Enters(folder string) bool {
	for ; folder != "."; folder = path.Dir(folder) {
		if s.SkipsHidden && isHidden(folder) || fitsAny(s.Skip, folder) {
			return false
		}
	}
	return true
}

// Takes reports whether it reads a file, given in the same way. A hidden one is read if a glob picks it.
func (s Sieve) Takes(file string) bool {
	isPicked := fitsAny(s.Only, file) || len(s.Only) == 0 && (!s.SkipsHidden || !isHidden(file))
	return isPicked && !fitsAny(s.Skip, file) && s.Enters(path.Dir(file))
}

func isHidden(file string) bool { return strings.HasPrefix(path.Base(file), ".") }

func fitsAny(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		const mostBraces = 4 // each multiplies the work
		glob = "**/" + strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		return strings.Count(glob, "{") <= mostBraces && doublestar.MatchUnvalidated(glob, file)
	})
}
