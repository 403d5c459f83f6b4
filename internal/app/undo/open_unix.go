//go:build unix

package undo

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// isOpen reports whether another process has a file open. Its lock shows even from inside a sandbox or a container,
// but an idle connection to SQLite may hold none.
func isOpen(path string) bool {
	file, err := workspace.OpenRegular(path)
	if err != nil {
		return false
	}
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	isLocked := syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) == nil && lock.Type != syscall.F_UNLCK
	file.Close()
	if isLocked || runtime.GOOS != "linux" {
		return isLocked || exec.Command("lsof", "-t", "--", path).Run() == nil
	}
	descriptors, _ := filepath.Glob("/proc/[0-9]*/fd/*")
	return slices.ContainsFunc(descriptors, func(descriptor string) bool {
		target, _ := os.Readlink(descriptor)
		return target == path
	})
}
