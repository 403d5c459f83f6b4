// Package workspace answers questions about the disk and git, lazily and once each.
package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

// Workspace implements detectors.Facts. It takes paths in the engine's form or the system's own.
// It is not safe for concurrent use.
type Workspace struct {
	// GitBudget is the time left for git, over all calls. Once it is spent, git has no answers.
	GitBudget time.Duration
	// Exported holds variables that earlier calls have set in the agent's shell.
	Exported map[string]string

	links     map[string]string
	answers   map[string]answer
	spellings map[string]string
	listings  map[string][]string
}

// New returns a Workspace with the time budget of one hook call.
func New() *Workspace { return &Workspace{GitBudget: timelimit.Of(time.Second)} }

// Stat follows symbolic links.
func (*Workspace) Stat(path string) (fs.FileMode, bool) {
	info, err := os.Stat(paths.Native(path))
	if err != nil {
		return 0, false
	}
	return info.Mode(), true
}

// Readlink returns the target of a symbolic link.
func (w *Workspace) Readlink(path string) (string, bool) {
	target, asked := w.links[path]
	if !asked {
		target = readlink(path)
		if w.links == nil {
			w.links = map[string]string{}
		}
		w.links[path] = target
	}
	return target, target != ""
}

func readlink(path string) string {
	target, err := os.Readlink(paths.Native(path))
	// Under WSL, C:\work is read as /c/work like everywhere, and is to be found in /mnt/c/work.
	if len(path) == len("/c") && errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat("/mnt" + path); err == nil {
			return "/mnt" + path
		}
	}
	return paths.Slashed(target)
}

// ReadDir lists the names in a directory, sorted.
func (*Workspace) ReadDir(path string) []string { return listDir(paths.Native(path)) }

// ReadText returns up to limit bytes of a regular file, unless it starts like a binary.
// A byte order mark says how to decode it, as in the UTF-16 that Windows tools save.
func (*Workspace) ReadText(path string, limit int) (string, bool) {
	file, err := OpenRegular(paths.Native(path))
	if err != nil {
		return "", false
	}
	defer file.Close()
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	head := make([]byte, min(limit, 128))
	n, _ := io.ReadFull(text, head)
	if firstLine, _, _ := bytes.Cut(head[:n], []byte("\n")); bytes.IndexByte(firstLine, 0) >= 0 {
		return "", false
	}
	rest, err := io.ReadAll(io.LimitReader(text, int64(limit-n)))
	return string(head[:n]) + string(rest), err == nil
}

// OpenRegular opens a file for reading, and refuses a pipe or device, on which a read could wait for ever.
func OpenRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: path, Err: errors.New("not a regular file")}
	}
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Project is the tree that a directory belongs to.
type Project struct {
	// Root is the top of the git work tree. Outside git, it is the nearest directory that
	// holds .shellbrake, or else the one that the agent was started in.
	Root string
	// Main is the repository's first work tree, which differs from Root in a linked one.
	Main string
}

// FindProject looks upwards from dir. started is where the agent says that it was started, or "".
func (w *Workspace) FindProject(dir, started string) Project {
	if started != "" && IsWithin(dir, started) {
		// A submodule or a clone inside the project is still in the project.
		if project := w.repository(started); project.Root != "" {
			return project
		}
	} else {
		started = dir
	}
	if project := w.repository(dir); project.Root != "" {
		return project
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if mode, _ := w.Stat(filepath.Join(dir, ".shellbrake")); mode.IsDir() {
			return Project{dir, dir}
		}
	}
	return Project{started, started}
}

// IsWithin reports whether dir is at or below another, as they are spelled or as they really are.
func IsWithin(dir, other string) bool {
	return paths.Within(paths.Slashed(dir), paths.Slashed(other)) ||
		paths.Within(paths.Slashed(RealPath(dir)), paths.Slashed(RealPath(other)))
}
