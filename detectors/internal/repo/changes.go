package repo

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// Change is an entry of `git status`.
type Change = gitformat.Change

// Scope says which files Changes looks at.
type Scope string

// Each scope includes the one before it.
const (
	Tracked   Scope = "--untracked-files=no"
	Untracked Scope = "--untracked-files=all"
	Ignored   Scope = "--untracked-files=all --ignored=traditional"

	// IgnoredFolders is like Ignored, but gives an ignored directory in place of its files.
	IgnoredFolders Scope = "--untracked-files=all --ignored=matching"
)

// Changes lists what is not committed among the files that match the pathspecs, or among all if there are none.
func (r Repo) Changes(scope Scope, pathspecs ...string) ([]Change, bool) {
	return r.status(nil, scope, pathspecs)
}

func (r Repo) status(options []string, scope Scope, pathspecs []string) ([]Change, bool) {
	status := []string{"status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=all"}
	output, ok := r.git(slices.Concat(options, status, strings.Fields(string(scope)), []string{"--"}, pathspecs)...)
	return gitformat.ParseStatus(output).Changes, ok
}

// IsUnmodified reports whether a file is known to be committed, with the same content since. Its mode may differ.
func (r Repo) IsUnmodified(file string) bool {
	if !r.Tracks(file) {
		return false
	}
	changes, ok := r.changesBelow("content", file, r.contentChanges)
	return ok && len(changes) == 0
}

// contentChanges lists the tracked files below a path whose content is not as committed.
func (r Repo) contentChanges(file string) ([]Change, bool) {
	changes, ok := r.top().status([]string{"-c", "core.fileMode=false"}, Tracked, []string{Literal(file)})
	onlyModeIsStaged := func(c Change) bool { return c.Index == 'M' && c.Tree == ' ' && c.Head.ID == c.Stages[0].ID }
	return slices.DeleteFunc(changes, onlyModeIsStaged), ok
}

// Unsaved lists the files below a path that are modified or untracked, and if asked those that are ignored.
// After the first few paths, it gives an ignored directory in place of its files.
func (r Repo) Unsaved(file string, ignoredToo bool) ([]Change, bool) {
	scope := Untracked
	if ignoredToo {
		scope = Ignored
	}
	changes, ok := r.changesBelow(string(scope), file, func(listed string) ([]Change, bool) {
		if ignoredToo && listed == r.Root && file != r.Root {
			// Every node_modules of a large repository would take too long.
			return r.Changes(IgnoredFolders, Literal(listed))
		}
		return r.Changes(scope, Literal(listed))
	})
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Tree == 'D' || c.Index == 'D' }), ok
}

// HasSubmodules reports whether the work tree declares any.
func (r Repo) HasSubmodules() bool {
	_, exists := r.facts.Stat(r.Root + "/.gitmodules")
	return exists
}

// MayHideChanges reports whether the pathspecs match something that Changes does not look into:
// a file that git was told to take for unchanged or, if they count, a submodule.
func (r Repo) MayHideChanges(submodules bool, pathspecs ...string) bool {
	if len(pathspecs) == 0 {
		pathspecs = []string{":/"}
	}
	entries, ok := r.listIndex(pathspecs...)
	return !ok || r.hideChanges(entries, submodules)
}

// MayHideChangesBelow is MayHideChanges for one path, submodules included.
func (r Repo) MayHideChangesBelow(file string) bool {
	entries, ok := r.indexBelow(file)
	return !ok || r.hideChanges(entries, true)
}

func (r Repo) hideChanges(entries []gitformat.IndexEntry, submodules bool) bool {
	const mostMarked = 5000 // each costs a look at the disk
	marked := 0
	return slices.ContainsFunc(entries, func(entry gitformat.IndexEntry) bool {
		if !entry.IsMarked() {
			return submodules && entry.IsSubmodule()
		}
		marked++
		// A sparse checkout marks the files that it leaves out.
		return marked > mostMarked || r.InTheWayOf(entry.Path()) != ""
	})
}

// Compare maps the files in which the index differs from a revision to a status letter:
// A if the revision lacks the file, and D if the index does.
func (r Repo) Compare(revision string, pathspecs ...string) (map[string]byte, bool) {
	if strings.HasPrefix(revision, "-") {
		return nil, false
	}
	diff := []string{"diff-index", "--cached", "-z", "--name-status", "--diff-filter=AD", revision, "--"}
	fields, ok := r.list("\x00", append(diff, pathspecs...)...)
	letters := map[string]byte{}
	for ; len(fields) > 1 && fields[0] != ""; fields = fields[2:] {
		letters[fields[1]] = fields[0][0]
	}
	return letters, ok
}

// InTheWayOf returns what git would remove from the disk to write a file, or "".
// Both are paths from the top of the work tree, and a directory ends in a slash.
func (r Repo) InTheWayOf(file string) string {
	for name := file; len(name) > 0 && name != "." && name != "/"; name = path.Dir(name) {
		mode, exists := r.facts.Stat(r.Root + "/" + name)
		switch _, isLink := r.facts.Readlink(r.Root + "/" + name); {
		case isLink, exists && !mode.IsDir():
			return name
		case exists && name == file:
			return name + "/"
		case exists:
			return ""
		}
	}
	return ""
}

// Differing lists the files among the pathspecs in which a revision differs from HEAD.
// With overlay, it leaves out those that the revision lacks.
func (r Repo) Differing(revision string, overlay bool, pathspecs ...string) ([]string, bool) {
	diff := []string{"diff-tree", "-r", "-z", "--name-only"}
	if overlay {
		diff = append(diff, "--diff-filter=d")
	}
	return r.list("\x00", slices.Concat(diff, []string{"--end-of-options", "HEAD", revision, "--"}, pathspecs)...)
}
