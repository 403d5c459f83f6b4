package parse

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// located names a file for the disk. Those on another machine are kept apart by a prefix.
func located(name string, at *world, sc scope) string {
	if sc.remote {
		return hole.Some + paths.Resolve(at.dir, name)
	}
	return paths.Resolve(at.dir, name)
}

func isStdin(name string) bool {
	return slices.Contains([]string{"-", "/dev/stdin", "/dev/fd/0"}, name)
}

// contents returns what reading a file would yield, without reading it yet.
func (w *walker) contents(name string, at *world, sc scope) string {
	if isStdin(name) {
		return sc.stdin
	}
	return w.disk.Contents(located(name, at, sc))
}

// save notes what the line writes to a file, in case it goes on to run it.
func (w *walker) save(name, text string, appends bool, at *world, sc scope) {
	if name == "/dev/null" {
		return
	}
	if appends {
		before := w.contents(name, at, sc)
		if hole.Only(before) {
			before += "\n"
		}
		text = before + text
	}
	if w.spend(sc, len(text)/bytesPerStep/4) {
		w.write(located(name, at, sc), text)
	}
}

func (w *walker) write(file, text string) {
	w.disk.Apply(disk.Change{Op: effect.Overwrite, Path: file, Origin: effect.FromStdin, Text: text})
}

// apply notes those effects of a command that decide what later ones do.
func (w *walker) apply(c *Command, use effect.Use, at *world, sc scope) {
	name := use.File.Text
	switch {
	case use.Op == effect.MakeDir:
		w.makeDir(c, paths.Resolve(at.dir, name), sc)
	case use.Op.Deletes():
		w.disk.Apply(disk.Change{Op: use.Op, Path: paths.Resolve(at.dir, name)})
	case use.Origin == effect.FromStdin:
		w.save(name, sc.stdin, use.Op == effect.Append, at, sc)
	case use.Origin == effect.FromNetwork:
		w.save(name, hole.Fetched, false, at, sc)
	case use.Origin == effect.Copied, use.Origin == effect.Moved:
		w.save(name, w.contents(use.From, at, sc), false, at, sc)
	}
}

func (w *walker) makeDir(c *Command, dir string, sc scope) {
	if !hole.StartsOpen(dir) && w.spend(sc, len(dir)/16) {
		c.Makes = append(c.Makes, dir)
		w.disk.Apply(disk.Change{Op: effect.MakeDir, Path: dir})
	}
}
