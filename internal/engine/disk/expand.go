package disk

import (
	"path"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Options widen what wildcards match, as dotglob and nocaseglob do. The zero value is the shell's default.
type Options struct{ DotFiles, AnyCase bool }

// Expand lists up to most of the files that the shell finds for an absolute path with wildcards, in the shell's order.
// A path that CanExpand refuses finds none.
func Expand(files Files, file string, options Options, most int) []string {
	if !CanExpand(file) {
		return nil
	}
	found := []string{""}
	for name := range strings.SplitSeq(file[1:], "/") {
		found = descend(files, found, name, options, most)
	}
	if !hole.None(path.Base(file)) { // they have just been listed
		return found
	}
	var existing []string
	for _, file := range found {
		if _, exists := files.Stat(file); exists {
			existing = append(existing, file)
		}
	}
	return existing
}

// Literal takes the brackets in a path for themselves where files have such names, as in app/[id]/page.tsx.
// That is what the shell does with a word that matches nothing, so any other path is returned as it is.
func Literal(files Files, file string, options Options) string {
	if !strings.Contains(file, hole.Bracket) || !path.IsAbs(file) {
		return file
	}
	literal, names := file, strings.Split(file, "/")
	for i, name := range names {
		if !strings.Contains(name, hole.Bracket) {
			continue
		}
		names[i] = hole.Show(name)
		if _, exists := files.Stat(strings.Join(names[:i+1], "/")); !exists {
			break
		}
		literal = strings.Join(names, "/")
	}
	if literal != file && len(Expand(files, file, options, maxProbe)) > 0 {
		return file
	}
	return literal
}

// maxProbe bounds the folders in which Literal looks for a match.
const maxProbe = 1000

// CanExpand reports whether a path is absolute, and has shell wildcards and no other holes.
func CanExpand(file string) bool {
	return path.IsAbs(file) && !hole.None(file) && hole.OnlyWildcards(file)
}

// descend returns what one element of a path names in each of the directories.
func descend(files Files, dirs []string, name string, options Options, most int) (found []string) {
	if hole.None(name) {
		for _, dir := range dirs {
			found = append(found, dir+"/"+name)
		}
		return found
	}
	fits := hole.Matcher(name)
	if options.AnyCase {
		fits = hole.AnyCaseMatcher(name)
	}
	findsDotFiles := options.DotFiles || name[0] == '.'
	for _, dir := range dirs {
		for _, entry := range files.ReadDir(dir + "/") {
			if isHidden := entry[0] == '.' && !findsDotFiles; isHidden || !fits(entry) {
				continue
			}
			if found = append(found, dir+"/"+entry); len(found) == most {
				return found
			}
		}
	}
	return found
}
