//go:build !windows

package setup

import "github.com/shellbrake/shellbrake/internal/app/atomicfile"

// replaceProgram writes a program that may be running.
func replaceProgram(path string, data []byte) error { return atomicfile.Write(path, data, 0o755) }
