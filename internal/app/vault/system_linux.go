package vault

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func clone(from, to string) error {
	// A file that has just become a link or a pipe is neither followed nor waited on.
	source, err := os.OpenFile(from, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(unix.IoctlFileClone(int(target.Fd()), int(source.Fd())), target.Close())
}

// flush takes the whole file system, which costs one commit of its journal and not one for each file.
func flush(dir string, _ func() []string) error {
	return withOpen(dir, func(file *os.File) error { return unix.Syncfs(int(file.Fd())) })
}
