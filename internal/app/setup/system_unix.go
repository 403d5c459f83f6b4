//go:build !windows

package setup

import (
	"context"
	"os/exec"
	"syscall"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

const (
	hasPosixShell = true
	binaryName    = "shellbrake"
)

// hookWord writes a path so that the shell of any client reads it as one word.
func hookWord(file string) (string, error) { return argv.QuoteIfNeeded(file), nil }

// hookProcess runs a hook's line as a client does.
func hookProcess(ctx context.Context, line command) *exec.Cmd {
	return exec.CommandContext(ctx, "/bin/sh", "-c", line.text)
}

// ShareNewFiles lets every user read what this process writes from now on, whatever the administrator's umask.
func ShareNewFiles() { syscall.Umask(0o022) }
