package guard

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/mcp"
	"github.com/shellbrake/shellbrake/parse"
)

// subject prepares a call for the policies. Those that describe no programs of their own share one parse.
func (g *Guard) subject(tool agent.Tool) config.Subject {
	plain := sync.OnceValue(func() parse.Line { return g.parse(tool, g.Facts) })
	s := config.Subject{Tool: toolCall(tool), Facts: g.Facts}
	s.Parse = func(files parse.Files) parse.Line {
		if files == parse.Files(g.Facts) {
			return plain()
		}
		return g.parse(tool, files)
	}
	switch tool.Kind {
	case agent.Shell:
		s.Typed = tool.Command
	case agent.Unknown:
		s.Typed = mcpScript(tool)
	default: // the other tools take no shell text
	}
	return s
}

// parse finds the commands of a call.
func (g *Guard) parse(tool agent.Tool, files parse.Files) parse.Line {
	if tool.Kind == agent.Shell {
		return g.parseShell(tool, files)
	}
	if tool.Kind == agent.Unknown {
		return g.parseMCP(tool, files)
	}
	var line parse.Line
	for _, use := range tool.Uses {
		line.Commands = append(line.Commands, g.fileCommand(tool.Name, use))
	}
	return line
}

// toolCall gives a tool Claude Code's name too, so that one rule serves every client.
func toolCall(tool agent.Tool) config.ToolCall {
	call := config.ToolCall{Names: []string{tool.Name}, Input: tool.Input}
	for i, reading := range tool.MCP {
		names := []string{"mcp__" + reading.Server + "__" + reading.Name, reading.Name, mcp.SnakeCase(reading.Name)}
		if i == 0 {
			call.Names = append(call.Names, names...)
		} else {
			call.MaybeNames = append(call.MaybeNames, names...)
		}
	}
	return call
}

// inherited returns the few variables that the agent's shell is sure to share with the hook.
func inherited(name string) string {
	if name == "HOME" { // on Windows, the shell sets it from the profile
		home, _ := os.UserHomeDir()
		return paths.Slashed(home)
	}
	var shared = []string{
		"USER", "TMPDIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "SHELLBRAKE_CONFIG",
		"CLAUDE_PROJECT_DIR", "CDPATH",
	}
	if slices.Contains(shared, name) || agent.MovesSettings(name) {
		return os.Getenv(name)
	}
	return ""
}

// fileCommand gives a file tool's work as typed effects, so that one set of path rules judges it and the shell's.
func (g *Guard) fileCommand(tool string, use agent.FileUse) *parse.Command {
	file := parse.Word{Text: use.Path}
	if rest, inHome := strings.CutPrefix(file.Text, "~"); inHome && (rest == "" || rest[0] == '/') {
		file.Text = g.options.Home + rest
	}
	if use.MayBeEdit {
		const limit = 4 << 20
		present, _ := g.Facts.ReadText(paths.Resolve(paths.Slashed(g.dir), paths.Slashed(file.Text)), limit)
		use = use.Over(present)
	}
	c := &parse.Command{Dir: g.dir, Input: use.Text, Source: tool + " " + use.Path}
	c.Uses = []effect.Use{{Op: use.Access, File: file, Sieve: use.Sieve}}
	if use.Access == effect.Move {
		c.Uses = effect.Renaming(file, parse.Word{Text: use.Text})
	}
	return c
}
