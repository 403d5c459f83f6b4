package setup

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// IsTransient reports whether a program is in a package of npm's or in a cache, where it may vanish at any time.
func (p Machine) IsTransient(program string) bool {
	if resolved, err := filepath.EvalSymlinks(program); err == nil {
		program = resolved
	}
	isTransient := func(folder string) bool {
		return slices.Contains([]string{"node_modules", "_npx", ".cache", "cache", "Caches", "npm-cache"}, folder)
	}
	// The home directory itself may be anywhere.
	folders := filepath.ToSlash(strings.TrimPrefix(filepath.Dir(program), p.Home))
	return slices.ContainsFunc(strings.Split(folders, "/"), isTransient)
}

// LastingBinary is where install keeps its copy of a transient binary.
func (p Machine) LastingBinary() string {
	return filepath.Join(p.Home, ".local", "share", "shellbrake", "bin", binaryName)
}

// CopyBinary puts the running binary at LastingBinary in one step, so that a hook never starts half of it.
func (p Machine) CopyBinary() error {
	running, err := os.Executable()
	if err != nil {
		return err
	}
	data, err := os.ReadFile(running)
	if err != nil {
		return err
	}
	if err := replaceProgram(p.LastingBinary(), data); err != nil {
		return fmt.Errorf("cannot copy shellbrake to %s: %w", p.LastingBinary(), err)
	}
	return nil
}

// isOutdatedCopy reports whether a program is install's copy, and the running binary has since been replaced.
func (p Machine) isOutdatedCopy(program string) bool {
	running, err := os.Executable()
	if err != nil || !agent.SameFile(program, p.LastingBinary()) {
		return false
	}
	copied, _ := os.ReadFile(program)
	current, _ := os.ReadFile(running)
	return !bytes.Equal(copied, current)
}
