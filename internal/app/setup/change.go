package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Change is a file as it is and as it is to be.
type Change struct {
	Path string
	// IsReceipt marks shellbrake's own bookkeeping, which is of no interest to the user.
	IsReceipt bool
	// IsRules marks shellbrake's configuration, as opposed to a file of the agent's.
	IsRules bool

	// before and after are nil for a file that is not there.
	before, after *string
	// mode is that of a new file. Zero stands for one that all may read.
	mode fs.FileMode
	// prune lists folders to remove with the file if they are empty, the deepest first.
	prune []string
}

func same(a, b *string) bool { return (a == nil) == (b == nil) && content(a) == content(b) }

func content(text *string) string { return *cmp.Or(text, new("")) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func read(path string) (Change, error) {
	c := Change{Path: path}
	file, err := workspace.OpenRegular(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && exists(path):
		return c, fmt.Errorf("%s is a link to a file that is not there", path)
	case errors.Is(err, fs.ErrNotExist):
		return c, nil
	case err != nil:
		return c, err
	}
	defer file.Close()
	const limit = 1 << 20 // which also bounds the depth of the JSON parser's recursion
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if len(data) > limit {
		return c, fmt.Errorf("%s is larger than 1 MiB", path)
	}
	c.before = new(string(data))
	c.after = c.before
	return c, err
}

// Diff returns the change as a unified diff.
func (c Change) Diff() string {
	return string(diff.Diff(c.Path, []byte(content(c.before)), c.Path, []byte(content(c.after))))
}

// Apply makes the change in one step. It writes through a symbolic link, and keeps the mode and the owner.
func (c Change) Apply() error {
	if same(c.before, c.after) {
		return nil
	}
	if now, err := read(c.Path); err != nil || !same(now.before, c.before) {
		return cmp.Or(err, fmt.Errorf("%s has changed since it was read; try again", c.Path))
	}
	if c.after != nil {
		return atomicfile.Write(c.Path, []byte(*c.after), cmp.Or(c.mode, 0o644))
	}
	err := os.Remove(c.Path)
	for _, dir := range c.prune {
		_ = syscall.Rmdir(dir) // which leaves one that has come into use
	}
	return err
}
