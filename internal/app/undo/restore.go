package undo

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// Files are restored in two rounds. The first writes each one under a temporary name, in the nearest folder that exists,
// which is where a damaged copy or a full disk shows. The second only renames. Neither follows a link.

// staging is the ready steps for files, in the order of their names.
type staging []stagedFile

type stagedFile struct {
	*Step
	// base is the folder that holds temp, if the step has content to put in place.
	base, temp string
}

func (p *Plan) stage() (files staging) {
	for _, step := range p.Steps {
		if step.Kind != timeline.FileChange || step.State != Ready {
			continue
		}
		base := parentOf(step.Name)
		for p.view.At(base).Type != timeline.Folder {
			base = parentOf(base)
		}
		// The name is the same each time, so that the next run clears away what a killed one has left.
		staged := stagedFile{step, string(base), fmt.Sprintf(".shellbrake-undo-%.6x", sha256.Sum256([]byte(step.Name)))}
		files = append(files, staged)
		if err := staged.inBase(func(dir *os.Root) error { return p.writeTemp(dir, staged) }); err != nil {
			p.holdStep(step, Blocked, err.Error())
		}
	}
	return files
}

func (p *Plan) writeTemp(dir *os.Root, f stagedFile) error {
	// A name that is to be free may still lead to another spelling, which goes first. put looks at it again.
	if f.now.Type != timeline.Absent && !(timeline.View{}).At(f.Name).LooksLike(f.now.Version) {
		return errMovedOn
	}
	_ = dir.Remove(f.temp)
	switch f.wanted.Type {
	case timeline.Link:
		var target strings.Builder
		if err := p.write(&target, f.wanted); err != nil {
			return err
		}
		return dir.Symlink(target.String(), f.temp)
	case timeline.Regular:
		temp, err := dir.OpenFile(f.temp, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err != nil {
			return fmt.Errorf("%s cannot be written to: %w", f.base, errors.Unwrap(err))
		}
		return errors.Join(p.write(temp, f.wanted), temp.Chmod(f.wanted.Mode), temp.Close())
	}
	return nil
}

func (files staging) discard() {
	for _, f := range files {
		if f.State != Restored {
			_ = f.inBase(func(dir *os.Root) error { return dir.Remove(f.temp) }) // or else the next run does
		}
	}
}

// install removes what is in the way from the bottom up, and then puts things in place from the top down.
func (files staging) install() {
	for _, f := range slices.Backward(files) {
		isInTheWay := f.now.Type != timeline.Absent && (f.now.Type == timeline.Folder) != (f.wanted.Type == timeline.Folder)
		if f.Removes() || isInTheWay {
			if err := f.remove(); err != nil || f.Removes() {
				f.conclude(err)
			}
		}
	}
	for _, f := range files {
		if f.State == Ready {
			f.conclude(f.put())
		}
	}
	// Folders get their modes last, since one that cannot be written to could not be filled.
	for _, f := range slices.Backward(files) {
		switch {
		case f.State != Restored:
		case f.wanted.Type == timeline.Folder:
			f.conclude(inFolder(string(f.Name), func(dir *os.Root) error { return dir.Chmod(".", f.wanted.Mode) }))
		case f.Removes() && f.ByGit && f.After.Content == "": // the timeline knows no folder of a committed file
			removeEmptyFolders(parentOf(f.Name), f.Repo.Root)
		}
	}
}

func (f stagedFile) remove() error {
	return f.inParent(func(dir *os.Root, name string) error {
		if !timeline.VersionOf(dir.Lstat(name)).LooksLike(f.now.Version) {
			return errMovedOn
		}
		if f.now.Type == timeline.Folder {
			return removeEmptyTree(dir, name)
		}
		return dir.Remove(name)
	})
}

// removeEmptyTree fails at any file.
func removeEmptyTree(dir *os.Root, name string) error {
	entries, _ := fs.ReadDir(dir.FS(), filepath.ToSlash(name))
	for _, entry := range entries {
		if entry.IsDir() {
			_ = removeEmptyTree(dir, filepath.Join(name, entry.Name())) // the removal below reports it
		}
	}
	return dir.Remove(name)
}

// removeEmptyFolders does what git does after it has taken a file away.
func removeEmptyFolders(dir, root timeline.Name) {
	here, _ := os.Getwd()
	for ; dir != root && timeline.Within(dir, root) && string(dir) != here; dir = parentOf(dir) {
		if (timeline.View{}).At(dir).Type != timeline.Folder || os.Remove(string(dir)) != nil {
			return
		}
	}
}

func (f stagedFile) put() error {
	return f.inParent(func(dir *os.Root, name string) error {
		found := timeline.VersionOf(dir.Lstat(name))
		switch {
		case found.Type == timeline.Folder && f.wanted.Type == timeline.Folder: // its mode is set at the end
			return dir.Chmod(name, found.Mode|0o700)
		case found.Type != timeline.Absent && !found.LooksLike(f.now.Version):
			return errMovedOn
		case f.wanted.Type == timeline.Folder:
			return dir.Mkdir(name, 0o700|f.wanted.Mode.Perm())
		}
		below, err := filepath.Rel(f.base, string(f.Name))
		if err != nil {
			return err
		}
		return f.inBase(func(base *os.Root) error { return base.Rename(f.temp, below) })
	})
}

func (f stagedFile) inBase(use func(*os.Root) error) error { return inFolder(f.base, use) }

func (f stagedFile) inParent(use func(dir *os.Root, name string) error) error {
	if err := makeFolder(parentOf(f.Name)); err != nil {
		return err
	}
	return inFolder(string(parentOf(f.Name)), func(dir *os.Root) error { return use(dir, filepath.Base(string(f.Name))) })
}

// makeFolder makes a folder and those above it, if they are missing.
func makeFolder(path timeline.Name) error {
	if _, err := os.Lstat(string(path)); err == nil || parentOf(path) == path {
		return nil
	}
	if err := makeFolder(parentOf(path)); err != nil {
		return err
	}
	return inFolder(string(parentOf(path)), func(dir *os.Root) error { return dir.Mkdir(filepath.Base(string(path)), 0o777) })
}

// inFolder opens a folder that no link leads to. What is done through it stays in that folder, whatever is swapped into
// its path afterwards.
func inFolder(path string, use func(*os.Root) error) error {
	dir, err := os.OpenRoot(path)
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	opened, openedErr := dir.Stat(".")
	named, namedErr := os.Lstat(path)
	isSame := openedErr == nil && namedErr == nil && os.SameFile(opened, named)
	if !isSame || (timeline.View{}).At(timeline.Name(path)).Type != timeline.Folder {
		return fmt.Errorf("the way to %s leads through a link", path)
	}
	return use(dir)
}
