package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

// replaceProgram writes a program that may be running. Windows lets such a file be renamed, but neither replaced nor
// deleted, so the old one is moved aside, and deleted by a later call if not by this one.
func replaceProgram(path string, data []byte) error {
	if atomicfile.Write(path, data, 0o755) != nil {
		fresh, aside := path+".new", fmt.Sprint(path, asideMark, os.Getpid(), "-", time.Now().Unix())
		if err := atomicfile.Write(fresh, data, 0o755); err != nil {
			return err
		}
		if err := os.Rename(path, aside); err != nil {
			return errors.Join(err, os.Remove(fresh))
		}
		if err := os.Rename(fresh, path); err != nil {
			return errors.Join(err, os.Rename(aside, path))
		}
	}
	dir := filepath.Dir(path)
	old, _ := fs.Glob(os.DirFS(dir), binaryName+asideMark+"*") // the pattern is ours
	for _, name := range old {
		_ = os.Remove(filepath.Join(dir, name)) // which fails while it still runs
	}
	return nil
}

const asideMark = ".old-"
