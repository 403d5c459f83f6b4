// Package atomicfile replaces a file in one step, so that a reader sees all of the old text or all of the new.
// Such a file is read with Read, and not with os.ReadFile.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces a file that a person may own, and waits until it is on the disk. It writes through a symbolic link,
// and keeps the file's mode and owner. mode is that of a new file, and of the folders that are made for it.
func Write(path string, data []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		mode = old.Mode().Perm()
	}
	return replace(path, data, mode, func(temp *os.File) error {
		if !exists {
			return temp.Sync()
		}
		keepOwner(temp, old)
		return errors.Join(temp.Chmod(mode), temp.Sync()) // the umask may have narrowed the mode
	})
}

// WriteState replaces a private file that is cheaper to lose in a power cut than to wait for.
func WriteState(path string, data []byte) error {
	return replace(path, data, 0o600, func(*os.File) error { return nil })
}

func replace(path string, data []byte, mode fs.FileMode, finish func(*os.File) error) error {
	dir := filepath.Dir(path)
	searchable := mode >> 2 & 0o111 // by whoever may read
	if err := os.MkdirAll(dir, mode|searchable); err != nil {
		return err
	}
	name := filepath.Join(dir, fmt.Sprint(".new-", rand.Uint64()))
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, finish(temp), temp.Close()); err == nil {
		err = Rename(name, path)
	}
	if err != nil {
		_ = os.Remove(name) // the first error says more
	}
	return err
}
