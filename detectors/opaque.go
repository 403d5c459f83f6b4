package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors/internal/sqlscan"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// maxGuesses bounds the places in an unknown program's arguments that are tried as the start of a command.
const maxGuesses = 4

// unknownProgram judges a program that the catalog does not describe.
func (d *detector) unknownProgram(c *parse.Command) {
	switch name := c.Name(); {
	case strings.HasPrefix(name, hole.Fetched):
		d.raise("opaque.fetched-code", Finding{Command: c})
	case hole.Open(name):
		d.raise("opaque.unknown-program", Finding{Command: c, Words: c.Words[:1]})
	}
	// Where parse has followed the arguments already, there is nothing to guess.
	next := d.line.Commands[min(d.index+1, len(d.line.Commands)-1)]
	if d.guessing || next.Parent == c && next.Script == c.Script {
		return
	}

	guesses := 0
	for i := 1; i < len(c.Words) && guesses < maxGuesses; i++ {
		word, before := c.Words[i].Text, c.Words[i-1].Text
		if strings.HasPrefix(word, "-") {
			before, word, _ = strings.Cut(word, "=")
		}
		if slices.Contains(takesText, before) {
			continue
		}
		found := sqlscan.IsWholeStatement(word)
		if i < len(c.Words)-1 && startsHazard(word) {
			guesses++
			found = d.wouldStop(c, argv.Quoted(c.Words[i:]))
		} else if !found && slices.Contains(takesCode, before) && strings.Contains(word, " ") {
			guesses++
			found = d.wouldStop(c, word)
		}
		if found {
			d.raise("opaque.unknown-wrapper", Finding{Command: c, Words: c.Words[i:]})
			return
		}
	}
	if hasDeletingVerb(c.Words) {
		d.raise("opaque.deleting-verb", Finding{Command: c})
	}
}

// What follows one of these words is a name or text, and never a command that runs.
var takesText = []string{
	"install", "add", "help", "search", "grep", "-m", "-k", "-t", "--message", "--title", "--body",
	"--description", "--grep", "--filter", "--query-text",
}

// What follows one of these words is a command, even when it is quoted as one argument.
var takesCode = []string{"-c", "--command", "--cmd", "--exec", "exec", "foreach"}

// startsHazard reports whether a word names a program that can destroy something, or run code that does.
func startsHazard(word string) bool {
	if strings.Contains(word, " ") {
		return false
	}
	tool := tools.Find(path.Base(word))
	if tool == nil {
		return false
	}
	deletes := slices.ContainsFunc(tool.Files, func(use tools.FileUse) bool { return use.Op == effect.RemoveTree })
	return deletes || len(match.RulesFor(tool)) > 0 || len(tool.Runs) > 0
}

// wouldStop tries some of a program's arguments as a line of their own.
func (d *detector) wouldStop(c *parse.Command, line string) bool {
	guess := &detector{Options: d.Options, guessing: true, places: d.places, history: d.history}
	guess.disk, guess.unnamed = d.disk.Clone(), nil
	guess.line = parse.Parse(line, parse.Env{Dir: c.Dir, Files: d.Facts})
	for _, inner := range guess.line.Commands {
		inner.Remote = inner.Remote || c.Remote
	}
	guess.run()
	return slices.ContainsFunc(guess.findings, func(f Finding) bool {
		return f.Rule.Action >= catalog.Ask && !f.Rule.OptIn && f.Rule.ID != "opaque.unknown-program"
	})
}
