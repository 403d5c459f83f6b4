package setup

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// A client here may run a hook's line in Git Bash, PowerShell or cmd.
const (
	hasPosixShell = false
	binaryName    = "shellbrake.exe"
)

// hookWord writes a path so that all three shells read it as one word. No way of quoting a program suits them all,
// so it has forward slashes, and the short names of folders that would need quotes.
func hookWord(file string) (string, error) {
	const special = " '\"`$%&()[]{}^;,=!#"
	if strings.ContainsAny(file, special) {
		file = filepath.Join(shortName(filepath.Dir(file)), filepath.Base(file))
	}
	if strings.ContainsAny(file, special) {
		return "", fmt.Errorf("an agent cannot be given the path %s; move the file to a plainer one", file)
	}
	return filepath.ToSlash(file), nil
}

func shortName(dir string) string {
	long, err := syscall.UTF16PtrFromString(dir)
	if err != nil {
		return dir
	}
	short := make([]uint16, syscall.MAX_LONG_PATH)
	if _, err := syscall.GetShortPathName(long, &short[0], uint32(len(short))); err != nil {
		return dir
	}
	return syscall.UTF16ToString(short)
}

// hookProcess starts shellbrake with the words of a hook's line, whichever shell the client would use.
func hookProcess(ctx context.Context, line command) *exec.Cmd {
	program, bare := line.words[line.program], withoutFallback(line.text)
	end := strings.Index(line.text, bare) + len(bare)
	var arguments []string
	for _, w := range line.words[line.program+1:] {
		if w.end <= end {
			arguments = append(arguments, w.text)
		}
	}
	return exec.CommandContext(ctx, program.text, arguments...)
}

// ShareNewFiles has nothing to do, since a new file gets its folder's permissions.
func ShareNewFiles() {}
