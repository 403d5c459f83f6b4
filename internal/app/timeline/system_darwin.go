package timeline

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

func stampOf(info fs.FileInfo) Stamp {
	stat := info.Sys().(*syscall.Stat_t)
	return Stamp{Modified: stat.Mtimespec.Nano(), Changed: stat.Ctimespec.Nano(), Inode: stat.Ino}
}

func identityOf(path Name) identity {
	var stat syscall.Stat_t
	if syscall.Lstat(string(path), &stat) != nil {
		return identity{}
	}
	return identity{stat.Ino, stat.Birthtimespec.Nano()}
}

// isInCloud reports whether reading a file would wait for its download.
func isInCloud(info fs.FileInfo) bool {
	return info.Sys().(*syscall.Stat_t).Flags&unix.SF_DATALESS != 0
}
