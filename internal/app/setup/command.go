package setup

import (
	"os"
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// command is a hook's line of shell, which may be anyone's.
type command struct {
	text  string
	words []word
	// program is the index of the word that starts shellbrake, or -1.
	program int
}

// word is a shell word's value and its span in the command.
type word struct {
	text       string
	start, end int
}

func (c command) isOurs() bool { return c.program >= 0 }

func (c command) arguments() []string {
	texts := make([]string, len(c.words))
	for i, w := range c.words {
		texts[i] = w.text
	}
	return texts
}

// readCommand splits a line into words, with the variables that a hook is given. It runs nothing.
func (p Machine) readCommand(text string) command {
	c := command{text: text, program: -1}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return c
	}
	settings := &expand.Config{Env: expand.ListEnviron(p.hookEnviron()...)}
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok {
			for _, arg := range call.Args {
				fields, _ := expand.Fields(settings, arg) // a word that takes a command to know is left empty
				start, end := int(arg.Pos().Offset()), int(arg.End().Offset())
				c.words = append(c.words, word{strings.Join(fields, " "), start, end})
			}
		}
	}
	for i, w := range c.words {
		next := "-"
		if i+1 < len(c.words) {
			next = c.words[i+1].text
		}
		// Further along a line, the name alone could be a folder or a text.
		isCall := next == "hook" || i == 0 && strings.HasPrefix(next, "-")
		if isCall && (isOurName(w.text) || w.text == p.Binary) {
			c.program = i
			break
		}
	}
	return c
}

func isOurName(program string) bool {
	name := path.Base(strings.ReplaceAll(program, `\`, "/"))
	// The last is the short name that Windows gives shellbrake.exe.
	return name == "shellbrake" || strings.EqualFold(name, "shellbrake.exe") || strings.HasPrefix(name, "SHELLB~")
}

func (p Machine) hookEnviron() []string {
	return append(os.Environ(), "CLAUDE_PROJECT_DIR="+p.Project, "GEMINI_PROJECT_DIR="+p.Project)
}

// Request is what the user has asked install for.
type Request struct {
	Layer Layer
	// PolicyFile, if given, takes the place of any that the entry names.
	PolicyFile string
	// Profile, if given, is the one that has been put in the configuration.
	Profile  catalog.Profile
	Replaced []Predecessor
}

// command returns the line to register. It keeps what the user has put around an earlier one, which may be missing.
func (a Agent) command(old command, r Request) (string, error) {
	var before, after string
	if old.isOurs() {
		old = a.place.readCommand(withoutFallback(old.text))
		if r.PolicyFile != "" {
			old = a.place.readCommand(old.without("--policy"))
		}
		if r.Profile != "" {
			old = a.place.readCommand(old.without("--profile"))
		}
		last := old.program
		if last+1 < len(old.words) && old.words[last+1].text == "hook" {
			last++
		}
		before, after = old.text[:old.words[old.program].start], old.text[old.words[last].end:]
	}
	if r.PolicyFile != "" {
		file, err := a.spell(r.PolicyFile)
		if err != nil {
			return "", err
		}
		after = " --policy " + file + after
	}
	if r.Profile != "" && config.IsYAML(old.flag("--config").text) { // such an entry does not read the user's file
		after = " --profile " + string(r.Profile) + after
	}
	for _, p := range r.Replaced {
		if p.config != "" && !strings.Contains(after, "--config") {
			after = " --config " + p.config + after
		}
	}
	if !strings.Contains(after, "--agent") {
		after = " --agent " + string(a.Name) + after
	}
	if r.Layer == Project {
		return before + "shellbrake hook" + after, nil
	}
	program, err := a.spell(a.place.Binary)
	return before + program + " hook" + after, err
}

// flag returns the value of one of the hook's flags, and the span from the end of the word before it.
func (c command) flag(name string) (found word) {
	for i := c.program + 1; c.isOurs() && i < len(c.words); i++ {
		w, start := c.words[i], c.words[i-1].end
		if w.text == name && i+1 < len(c.words) {
			return word{c.words[i+1].text, start, c.words[i+1].end}
		}
		if value, isJoined := strings.CutPrefix(w.text, name+"="); isJoined {
			return word{value, start, w.end}
		}
	}
	return word{}
}

// without returns the line with a flag and its value left out.
func (c command) without(flag string) string {
	given := c.flag(flag)
	return c.text[:given.start] + c.text[given.end:]
}

// spell writes a path as a word of a hook's line.
func (a Agent) spell(file string) (string, error) {
	if a.Plugin != "" { // which starts the program with no shell
		return argv.QuoteIfNeeded(file), nil
	}
	return hookWord(file)
}
