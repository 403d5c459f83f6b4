package vault

import (
	"os"

	"golang.org/x/sys/unix"
)

func clone(from, to string) error { return unix.Clonefile(from, to, unix.CLONE_NOFOLLOW) }

// flush hands each file to the drive, which is quick, and then has the drive empty its cache, as File.Sync does.
func flush(dir string, files func() []string) error {
	for _, path := range files() {
		err := withOpen(path, func(file *os.File) error { return unix.Fsync(int(file.Fd())) })
		if err = unlessMissing(err); err != nil {
			return err
		}
	}
	return syncFile(dir)
}
