package detectors

// Reading `.env` or the environment is routine, so no rule stops it. It is still no call to approve in the person's
// stead. A wrong yes here only leaves the call to the agent's own prompt, so whatever is in doubt counts.

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

var (
	envFiles = []string{
		".env", ".env.*", "*.env", ".envrc", ".dev.vars", "environ", "!*.example", "!*.sample", "!*.template", "!*.dist",
	}
	// environmentInCode is how interpreters, awk, jq and PowerShell name the environment.
	environmentInCode = []string{
		"*os.environ*", "*getenv*", "*process.env*", "*Deno.env*", "*Bun.env*", "*ENVIRON*", "*[$%]ENV*", "*ENV[[.]*",
		"[eE]nv:*",
	}
)

// MayShowSecrets reports whether the line may bring an env file or the environment into the conversation.
func (r Report) MayShowSecrets() bool {
	d := r.detector
	return slices.ContainsFunc(d.line.Commands, d.mayShowEnvironment) ||
		slices.ContainsFunc(d.line.Commands, namesEnvFile) ||
		slices.ContainsFunc(r.Effects, d.mayReadEnvFile)
}

func isEnvFile(file string) bool {
	return match.Roots{}.Lists(envFiles, path.Base(file), match.Roots.Path)
}

// namesEnvFile also knows the programs whose files are not described, and forms such as `git show HEAD:.env`.
func namesEnvFile(c *parse.Command) bool {
	return slices.ContainsFunc(c.Words, func(word parse.Word) bool {
		return isEnvFile(word.Text[strings.LastIndexAny(word.Text, `/\:=@`)+1:])
	})
}

func (d *detector) mayShowEnvironment(c *parse.Command) bool {
	if c.Name() == "" {
		return false
	}
	call := d.scan(c)
	hasWord := func(fits func(string) bool) bool {
		return slices.ContainsFunc(c.Words[1:], func(word parse.Word) bool { return fits(word.Text) })
	}
	hasVariable := strings.Contains(c.Source, "$")
	switch c.Name() {
	case "printenv":
		return true
	case "env":
		return !slices.ContainsFunc(d.line.Commands, func(other *parse.Command) bool { return other.Parent == c })
	case "export", "declare", "typeset", "readonly":
		return !hasWord(func(word string) bool { return strings.Contains(word, "=") })
	case "set":
		return len(c.Words) == 1
	case "echo", "printf", "print":
		return hasVariable && hasWord(hole.Open)
	case "jq", "yq":
		if len(call.Operands) > 0 && glob.MatchAny([]string{"env*", "*[!.a-z_]env*"}, call.Operands[0].Text) {
			return true
		}
	case "docker", "podman":
		if hasWord(func(word string) bool { return word == "inspect" || word == "config" }) {
			return true
		}
	}
	isCode := func(text string) bool { return glob.MatchAny(environmentInCode, text) }
	isSearch := isProgram(c, "grep") || isProgram(c, "rg") || isProgram(c, "git")
	isFedVariable := hasVariable && strings.Contains(c.Source, "<<") && hole.Open(c.Input)
	return isFedVariable || !isSearch && (hasWord(isCode) || isCode(c.Input))
}

func (d *detector) mayReadEnvFile(e Effect) bool {
	if e.Writes() {
		return false
	}
	if s, isSearch := e.search(); isSearch && !d.isReadable(s.folder) {
		reaches := len(e.Reaches(envFiles)) > 0
		return reaches || len(d.listings) >= maxWalked || !paths.Within(s.folder, d.roots().Project)
	}
	isMatch := func(t target) bool { return isEnvFile(t.path) || isEnvFile(t.typed) }
	named := target{path: e.Path, typed: e.typed}
	return hole.Open(e.Path) || isMatch(named) || slices.ContainsFunc(d.expand(named, true), isMatch)
}
