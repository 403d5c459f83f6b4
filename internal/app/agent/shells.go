package agent

import (
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// shell is the program to which a tool hands its command, as the languages that it may have on each system.
// The same text can differ between them: bash splits a variable into words, and zsh does not.
type shell struct{ unix, windows []tools.Language }

const (
	bash = tools.Shell
	// login stands for the language of the user's own shell.
	login tools.Language = "login"
)

var (
	bashEverywhere       = shell{[]tools.Language{bash}, []tools.Language{bash}}
	powerShellEverywhere = shell{[]tools.Language{tools.PowerShell}, []tools.Language{tools.PowerShell}}
	loginOrGitBash       = shell{[]tools.Language{login}, []tools.Language{bash}}
	bashOnUnix           = shell{[]tools.Language{bash}, anyOnWindows}
	loginOnUnix          = shell{[]tools.Language{login}, anyOnWindows}
	// anyShell is for a tool whose shell the model or the user's settings choose, or that nobody has checked.
	anyShell  = shell{[]tools.Language{login, bash}, anyOnWindows}
	anyButCmd = shell{[]tools.Language{login, bash}, powerShellOrBash}

	anyOnWindows     = []tools.Language{tools.PowerShell, bash, tools.Cmd}
	powerShellOrBash = []tools.Language{tools.PowerShell, bash}
)

// LoginShell returns the languages of a command for the user's own shell.
func LoginShell() []tools.Language { return loginOrGitBash.here() }

// AnyShell returns the languages of a command for a shell of which nothing is known.
func AnyShell() []tools.Language { return anyShell.here() }

// here returns the languages on this machine. A client hands SHELL down to its hooks.
func (s *shell) here() []tools.Language { return s.on(runtime.GOOS, os.Getenv("SHELL")) }

func (s *shell) on(system, userShell string) (languages []tools.Language) {
	switch {
	case system == "windows":
		return s.windows
	case s.unix[0] != login:
		return s.unix
	}
	return slices.Compact(append(languagesOf(path.Base(userShell)), s.unix[1:]...))
}

func languagesOf(userShell string) []tools.Language {
	switch {
	case strings.HasPrefix(userShell, "zsh"):
		return []tools.Language{tools.Zsh}
	case userShell == "pwsh":
		return []tools.Language{tools.PowerShell, tools.Zsh, bash}
	case slices.Contains([]string{"fish", "nu", "tcsh", "csh", "xonsh", "elvish"}, userShell):
		return []tools.Language{tools.Zsh, bash} // the clients pass over these for whichever of the two they find
	}
	return []tools.Language{bash}
}
