package timeline

import (
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func stampOf(info fs.FileInfo) Stamp {
	stat := info.Sys().(*syscall.Stat_t)
	return Stamp{Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}
}

func identityOf(path Name) identity {
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, string(path), unix.AT_SYMLINK_NOFOLLOW, unix.STATX_INO|unix.STATX_BTIME, &stat)
	if err != nil || stat.Mask&unix.STATX_BTIME == 0 {
		return identity{}
	}
	return identity{stat.Ino, time.Unix(stat.Btime.Sec, int64(stat.Btime.Nsec)).UnixNano()}
}

func isInCloud(fs.FileInfo) bool { return false }
