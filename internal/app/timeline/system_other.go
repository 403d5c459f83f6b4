//go:build !linux && !darwin && !windows

package timeline

import "io/fs"

func stampOf(info fs.FileInfo) Stamp {
	return Stamp{Modified: info.ModTime().UnixNano(), Changed: info.ModTime().UnixNano()}
}

func identityOf(Name) identity { return identity{} }

func isInCloud(fs.FileInfo) bool { return false }
