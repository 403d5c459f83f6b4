package guard

// A payload does not always say which shell will run a command, nor where. Each language and directory that it could
// have is a reading, and the call is judged and saved under all of them. They nearly always agree, so the line is that
// of the likeliest reading, followed by the commands that only another one finds.

import (
	"fmt"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/parse"
)

// parseShell finds the commands that a shell call has under any of its readings.
func (g *Guard) parseShell(tool agent.Tool, files parse.Files) parse.Line {
	languages, dirs := tool.Languages, tool.Dirs
	if languages == nil {
		languages = agent.LoginShell()
	}
	if dirs == nil {
		dirs = []string{g.dir}
	}
	var lines []parse.Line
	for _, dir := range dirs {
		for _, language := range languages {
			env := parse.Env{Dir: dir, Getenv: inherited, Files: files, Shell: string(language)}
			lines = append(lines, parse.Parse(tool.Command, env))
		}
	}
	return merged(lines)
}

func merged(lines []parse.Line) parse.Line {
	if len(lines) == 1 {
		return lines[0]
	}
	// The model has written the command for a shell that can read it.
	isSound := func(l parse.Line) bool { return !slices.ContainsFunc(l.Commands, isSyntaxError) }
	likeliest := max(0, slices.IndexFunc(lines, isSound))
	line, seen := lines[likeliest], map[string]bool{}
	for _, c := range line.Commands {
		seen[fingerprint(c)] = true
	}
	for _, other := range slices.Delete(lines, likeliest, likeliest+1) {
		for _, c := range other.Commands {
			if key := fingerprint(c); !seen[key] && !isSyntaxError(c) {
				seen[key], line.Commands = true, append(line.Commands, c)
			}
		}
	}
	return line
}

// isSyntaxError finds an error in the text that the agent has typed.
func isSyntaxError(c *parse.Command) bool {
	return c.Kind == parse.Unparsed && c.Parent == nil && c.Script == nil
}

// fingerprint is the same for two commands that would do the same.
func fingerprint(c *parse.Command) string {
	parts := slices.Concat([]string{c.Dir, c.Input}, c.Env)
	for _, word := range c.Words {
		parts = append(parts, word.Text)
	}
	for _, redirect := range c.Redirects {
		parts = append(parts, redirect.Op+redirect.Target.Text)
	}
	return fmt.Sprintf("%d %t %q", c.Kind, c.Remote, parts)
}
