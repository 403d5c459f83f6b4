package timeline

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

const readFlags = os.O_RDONLY

// stampOf has a file's birth stand in for its inode, which only an open file reveals. A copy, or a file from an archive,
// has its original's time of modification, but not its birth.
func stampOf(info fs.FileInfo) Stamp {
	modified, born := info.ModTime().UnixNano(), info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
	return Stamp{Modified: modified, Changed: max(modified, born), Inode: uint64(born)}
}

func identityOf(path Name) identity {
	file, err := os.Open(string(path))
	if err != nil {
		return identity{}
	}
	defer file.Close()
	var about windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &about) != nil {
		return identity{}
	}
	return identity{uint64(about.FileIndexHigh)<<32 | uint64(about.FileIndexLow), about.CreationTime.Nanoseconds()}
}

// isInCloud reports whether reading a file would wait for its download.
func isInCloud(info fs.FileInfo) bool {
	return info.Sys().(*syscall.Win32FileAttributeData).FileAttributes&windows.FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS != 0
}

func diskSpace(dir string) (free, total int64, known bool) {
	name, err := windows.UTF16PtrFromString(dir)
	var available, size uint64
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &available, &size, nil)
	}
	return int64(available), int64(size), err == nil
}

func newFileMode(bool) fs.FileMode { return 0o666 }
