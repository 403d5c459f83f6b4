//go:build unix

package timeline

import (
	"io/fs"
	"os"
	"sync"
	"syscall"
)

// readFlags keep a file that has just become a link or a pipe from being followed or waited on.
const readFlags = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK

func diskSpace(dir string) (free, total int64, known bool) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(dir, &disk)
	block := int64(disk.Bsize) //nolint:unconvert // the types differ between systems
	return int64(disk.Bavail) * block, int64(disk.Blocks) * block, err == nil
}

var umask = sync.OnceValue(func() fs.FileMode {
	mask := syscall.Umask(0o077)
	syscall.Umask(mask)
	return fs.FileMode(mask)
})

// newFileMode is the mode that git would give a file that it checks out.
func newFileMode(executable bool) fs.FileMode {
	if executable {
		return 0o777 &^ umask()
	}
	return 0o666 &^ umask()
}
