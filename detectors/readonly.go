package detectors

import (
	"path"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	"github.com/shellbrake/shellbrake/parse"
)

var (
	// A program may inherit only these from the line.
	harmlessExports = []string{
		"LANG", "LANGUAGE", "LC_*", "TZ", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "TERM", "COLUMNS", "LINES",
		"CI",
	}
	// These steer the shell, or are likely to be exported already, so even a plain assignment counts.
	steeringVariables = []string{
		"*PATH", "path", "IFS", "HOME", "ENV", "SHELL*", "BASH*", "PS?", "PROMPT*", "GLOBIGNORE",
		"POSIXLY_CORRECT", "LD_*", "DYLD_*", "GIT_*", "GH_*", "GO*", "XDG_*", "*PAGER", "*EDITOR", "VISUAL",
		"BROWSER", "LESS*", "*OPTIONS", "*OPTS", "*FLAGS", "*CONFIG*", "*config*", "*_PROXY", "*_proxy",
		"*[!A-Za-z0-9_]*",
	}
)

func (d *detector) lineIsReadOnly() bool {
	for name, exported := range d.line.Variables {
		if exported && !glob.MatchAny(harmlessExports, name) || glob.MatchAny(steeringVariables, name) {
			return false
		}
	}
	return len(d.line.Commands) > 0 && !slices.ContainsFunc(d.line.Commands, func(c *parse.Command) bool {
		return c.Script != nil || c.Remote || !d.isReadOnly(c)
	})
}

// isReadOnly reports whether one command is known to change nothing, whatever it starts in turn.
func (d *detector) isReadOnly(c *parse.Command) bool {
	for _, redirect := range c.Redirects {
		file := redirect.Target.Text
		readsFile := redirect.Op == "<" && !hole.Open(file) && !glob.MatchAny([]string{"/dev/tcp/*", "/dev/udp/*"}, file)
		if !readsFile && !slices.Contains([]string{"/dev/null", "/dev/stdout", "/dev/stderr"}, file) {
			return false
		}
	}
	if c.Kind != parse.Program || len(c.Words) == 0 {
		return c.Kind == parse.Program &&
			!slices.ContainsFunc(c.Uses, func(use effect.Use) bool { return use.Op.Writes() })
	}
	program := c.Words[0].Text
	if !hole.None(program) || program != c.Name() && !slices.Contains([]string{"/bin", "/usr/bin"}, path.Dir(program)) {
		return false
	}
	return infer.IsReadOnly(d.scan(c)) || d.ReadOnly != nil && d.ReadOnly(c)
}
