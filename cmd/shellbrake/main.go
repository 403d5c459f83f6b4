// Command shellbrake is a hook that coding agents call before each tool call. It stops what would destroy work.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/display"
)

// version is set by the release build.
var version string

// errNegative ends a command with status 1, after its output has said what it found.
var errNegative = errors.New("the answer is no")

func main() {
	cobra.MousetrapHelpText = "" // or else each call on Windows would look up its parent process
	args := withCommandFirst(os.Args[1:])
	root := commandFor(args)
	root.SetArgs(args)
	switch err := root.Execute(); {
	case errors.Is(err, errNegative):
		os.Exit(1)
	case err != nil:
		// Status 2 with a message is also a denial to every client, so a mistyped hook entry is never ignored.
		message := strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n\t", "\n  ") // cobra indents with tabs
		fmt.Fprintln(os.Stderr, "shellbrake:", display.Lines(message, 2000))
		os.Exit(2)
	}
}

// withCommandFirst makes a line that starts with no command a call of the hook, which is how git-guardian.sh and
// guard-and-guide are registered. It also keeps cobra from finding a command further on, as in `--config x trust`,
// where the rule guard.subcommand does not look for one.
func withCommandFirst(args []string) []string {
	isOnly := func(words ...string) bool { return len(args) == 1 && slices.Contains(words, args[0]) }
	switch {
	case isOnly("-h", "--help"), len(args) == 0 && isTerminal(os.Stdin):
		return []string{"--help"}
	case isOnly("--version", "version"), isOnly("-v", "-V") && isTerminal(os.Stdin): // with a payload, -v is --verbose
		return []string{"--version"}
	case len(args) == 0, args[0] == "", strings.HasPrefix(args[0], "-"):
		return append([]string{"hook"}, args...)
	}
	return args
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

// isDropIn reports whether the binary was copied or linked to git-guardian.sh's name.
func isDropIn() bool { return filepath.Base(os.Args[0]) == "git-guardian.sh" }
