//go:build unix

package vault

import (
	"errors"
	"os"
	"syscall"
)

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// withOpen runs a step on a file or folder that is open for reading.
func withOpen(path string, step func(*os.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return step(file)
}

func syncFile(path string) error { return withOpen(path, (*os.File).Sync) }
