// Package disk models the file system as the earlier commands of a line have left it.
// parse keeps one to follow the scripts that a line writes, and detectors keep one to judge what would be lost.
package disk

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// Files is the real file system, and the same as parse.Files.
type Files interface {
	Stat(path string) (mode fs.FileMode, exists bool)
	ReadText(path string, limit int) (text string, ok bool)
	ReadDir(path string) []string
	GitAlias(dir, name string) string
}

// Change is an operation on an absolute path.
type Change struct {
	Op   effect.Op
	Path string
	// Origin says where the new content comes from. From is the absolute path of its source, if it has one.
	Origin effect.Origin
	From   string
	// Text is all that the file holds afterwards, if Origin is set. For a symbolic link, it is the link's target.
	Text string
	// Remote is set if the path is on another machine.
	Remote bool
}

// Disk is Files with changes laid over it. The zero value is empty, and knows no real file.
type Disk struct {
	// Files may be nil.
	Files Files

	// writes are the changes to content, oldest first.
	writes []Change
	states map[string]state
	// unread holds the files that Content holes stand for. Most are never needed as code.
	unread []string
}

// state is what the line has done to one path.
type state struct {
	text, link       string
	hasText          bool
	madeDir, removed bool
	movedAway        bool
}

// Apply notes a change.
func (d *Disk) Apply(c Change) {
	s := d.states[c.Path]
	switch {
	case c.Op == effect.MakeDir:
		for dir := c.Path; len(dir) > 1; dir = path.Dir(dir) {
			above := d.states[dir]
			above.madeDir, above.removed = true, false
			d.set(dir, above)
		}
		return
	case c.Op == effect.Move:
		s.movedAway = true
	case c.Op.Deletes():
		s.madeDir, s.removed = false, true
	case !c.Op.InPlace() && !c.Op.Replaces():
		return
	case c.Origin == effect.Symlinked:
		s.link, s.movedAway = c.Text, false
	case c.Origin != 0:
		s.text, s.hasText, s.movedAway = c.Text, true, false
	default: // the new content is not known, so what the file held is still the best guess
		s.movedAway = false
	}
	if !c.Op.TakesAway() {
		d.writes = append(d.writes, c)
	}
	d.set(c.Path, s)
}

// Clone returns a Disk that can be changed without changing this one.
func (d *Disk) Clone() Disk {
	return Disk{
		Files: d.Files, writes: slices.Clip(d.writes), states: maps.Clone(d.states), unread: slices.Clip(d.unread),
	}
}

func (d *Disk) set(file string, s state) {
	if d.states == nil {
		d.states = map[string]state{}
	}
	d.states[file] = s
}

// Writes returns the changes to files' content, oldest first. They must not be changed.
func (d *Disk) Writes() []Change { return d.writes }

// Written returns the text that the line has put in a file.
func (d *Disk) Written(file string) (text string, ok bool) {
	s := d.states[file]
	return s.text, s.hasText
}

// Link returns the target of a symbolic link that the line has made.
func (d *Disk) Link(file string) (target string, ok bool) {
	s := d.states[file]
	return s.link, s.link != ""
}

// WasMovedAway reports whether the line has moved a file, and put nothing in its place.
func (d *Disk) WasMovedAway(file string) bool { return d.states[file].movedAway }

// WasMade reports whether the line has made a directory, or made sure of it.
func (d *Disk) WasMade(dir string) bool { return d.states[dir].madeDir }

// IsDir reports whether a directory is known to be there.
func (d *Disk) IsDir(dir string) bool {
	if d.WasMade(dir) {
		return true
	}
	for above := dir; len(d.states) > 0 && len(above) > 1; above = path.Dir(above) {
		if d.states[above].removed {
			return false
		}
	}
	mode, exists := d.stat(dir)
	return exists && mode.IsDir()
}

// Exists reports whether a path is on the real disk, or the line has written it.
func (d *Disk) Exists(file string) bool {
	if d.states[file].hasText {
		return true
	}
	_, exists := d.stat(file)
	return exists
}

func (d *Disk) stat(file string) (fs.FileMode, bool) {
	if d.Files == nil || !hole.None(file) {
		return 0, false
	}
	return d.Files.Stat(file)
}

// ReadDir lists a real directory.
func (d *Disk) ReadDir(dir string) []string {
	if d.Files == nil || !hole.None(dir) {
		return nil
	}
	return d.Files.ReadDir(dir)
}

// Nearest returns the closest directory, from dir upwards, that holds name.
func (d *Disk) Nearest(dir, name string) (string, bool) {
	for ; path.IsAbs(dir); dir = path.Dir(dir) {
		if d.Exists(path.Join(dir, name)) {
			return dir, true
		}
		if dir == "/" {
			break
		}
	}
	return "", false
}

// Matching lists the files that a path's wildcards find. Any other path stands for itself.
func (d *Disk) Matching(file string) []string {
	const most = 100_000 // more than the budget of a line lets it read
	if d.Files == nil || !CanExpand(file) {
		return []string{file}
	}
	found := Expand(d.Files, file, Options{}, most)
	if len(found) == 0 { // the shell then leaves the word as it is
		return []string{hole.Show(file)}
	}
	return found
}
