package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// empties reports whether a command puts nothing in the place of what it overwrites.
func empties(c *parse.Command) bool {
	arguments := argv.Texts(c.Words[min(1, len(c.Words)):])
	program := c.Name()
	if tool := tools.Find(program); tool != nil {
		program = tool.Name
	}
	switch program {
	case "", ":", "true", "truncate":
		return true
	case "cp", "cat":
		return slices.Contains(arguments, "/dev/null")
	case "echo", "printf":
		return !slices.ContainsFunc(arguments, func(text string) bool { return text != "" && text != "-n" })
	}
	return false
}

// emptying objects to emptying all that a search or a listing turns up, as to deleting it.
func (d *detector) emptying(c *parse.Command, word parse.Word, t target) {
	isNamed := hole.None(path.Base(t.path)) // as in "$dir/.keep"
	isEachFound := strings.Contains(t.path, hole.Below) && !isNamed || isListedOnInput(t)
	if isEachFound && !findsOnlyJunk(t.path) && !d.isDisposable(t) {
		d.raise("files.empty-many", Finding{Command: c, Words: []parse.Word{word}, Path: t.path})
	}
}
