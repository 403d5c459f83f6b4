// Package gitformat reads what git writes: the files that point to a repository, its status, index and settings.
package gitformat

import (
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// Reader returns up to limit bytes of a regular file.
type Reader func(file string, limit int) (text string, ok bool)

// Line returns the text of one of git's one-line files, or "".
func (read Reader) Line(file string) string {
	text, _ := read(file, 4096)
	return strings.TrimSpace(text)
}

// Dirs are the folders of a work tree's repository. They differ only for a linked work tree.
type Dirs struct {
	// Own holds HEAD and the index, and Common the objects, the refs and the settings.
	Own, Common string
}

// DirsOf follows the .git of a work tree's top, which is a folder or a file that points to one.
func DirsOf(root string, read Reader) Dirs {
	own := paths.Resolve(root, ".git")
	if target, points := strings.CutPrefix(read.Line(own), "gitdir: "); points {
		own = paths.Resolve(root, target)
	}
	return Dirs{Own: own, Common: paths.Resolve(own, read.Line(own+"/commondir"))}
}

// IsLinked reports whether the work tree's history is kept in another's.
func (d Dirs) IsLinked() bool { return d.Own != d.Common }

// Branch returns the current branch, or "" if HEAD is detached. It reports false if only git can tell,
// as in the reftable format.
func (d Dirs) Branch(read Reader) (name string, known bool) {
	head := read.Line(d.Own + "/HEAD")
	name, attached := strings.CutPrefix(head, "ref: refs/heads/")
	if !attached {
		return "", head != ""
	}
	return name, name != ".invalid"
}
