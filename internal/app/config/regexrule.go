package config

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse"
)

func (m *matcher) regexRule(rule *Rule, pattern Pattern) {
	var expired error
	search := func(text string) bool {
		if expired != nil {
			return false
		}
		var found bool
		found, expired = pattern.regex.search(text)
		return found
	}
	defer func() {
		if expired != nil {
			m.found = append(m.found, rule.unchecked(pattern, nil))
		}
	}()

	// What loosens is matched command by command, with nothing about the command left out.
	if v := rule.verdict(pattern, nil); v.Action <= catalog.Continue {
		for _, c := range m.line.Commands {
			if c.Kind == parse.Program && !m.decided[c] && (search(spelledOut(c)) || isAsTyped(c) && search(c.Source)) {
				// A pattern for the start of a command does not approve the file that its output overwrites.
				v.Command, v.exact = c, isExact(pattern, c)
				if v.exact || v.Action != catalog.Allow || redirects(c) == "" {
					m.add(rule, v)
				} else {
					m.notePartial(rule.ID, c, "it does not approve a redirect")
				}
			}
		}
		return
	}

	// What tightens is matched on pipelines and on the line, and falls to the commands that it is about.
	attributed := false
	attribute := func(commands []*parse.Command, whole bool) {
		culprits := slices.DeleteFunc(slices.Clone(commands), func(c *parse.Command) bool {
			return !search(resolved(c)) && !search(c.Source)
		})
		if len(culprits) == 0 && whole {
			culprits = commands
		}
		for _, c := range culprits {
			v := rule.verdict(pattern, c)
			v.exact, attributed = isExact(pattern, c), true
			m.add(rule, v)
		}
	}
	for _, p := range m.allPipelines() {
		if search(p.text) {
			attribute(p.commands, true)
		}
	}
	if m.Typed != "" && search(m.Typed) {
		attribute(m.line.Commands, false)
		if !attributed {
			m.add(rule, rule.verdict(pattern, nil))
		}
	}
}

// unchecked is the verdict of a pattern that ran out of time, which is never taken for "no match".
func (r *Rule) unchecked(p Pattern, c *parse.Command) Verdict {
	v := r.verdict(p, c)
	v.Action = max(v.Action, catalog.Ask)
	v.Message = "It could not be checked against this rule: " + errTooSlow.Error() + "."
	return v
}

func isExact(p Pattern, c *parse.Command) bool {
	known := !slices.ContainsFunc(c.Words, func(w parse.Word) bool { return hole.Open(w.Text) })
	return known && p.regex.matchesAll(spelledOut(c)) || isAsTyped(c) && p.regex.matchesAll(c.Source)
}

// isAsTyped reports whether a command's source is its own, and not that of a wrapper around it.
func isAsTyped(c *parse.Command) bool { return c.Parent == nil || c.Parent.Source != c.Source }

// resolved spells a command with its bare program name, so that /usr/bin/git meets ^git.
func resolved(c *parse.Command) string {
	if c.Name() == "" {
		return c.Text() + redirects(c)
	}
	bare := parse.Command{Words: append([]parse.Word{{Text: c.Name()}}, c.Words[1:]...)}
	return bare.Text() + redirects(c)
}

// spelledOut keeps what could make an approved command another one: its environment, and a program from elsewhere.
func spelledOut(c *parse.Command) string {
	text := c.Text() + redirects(c)
	systemDirs := []string{"/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"}
	if c.Name() != "" && slices.Contains(systemDirs, path.Dir(c.Words[0].Text)) {
		text = resolved(c)
	}
	return hole.Show(strings.Join(append(slices.Clip(c.Env), text), " "))
}

func redirects(c *parse.Command) (text string) {
	for _, r := range c.Redirects {
		if r.Target.Text != "/dev/null" {
			text += " " + r.Op + " " + r.Target.String()
		}
	}
	return text
}

type pipeline struct {
	text     string
	commands []*parse.Command
}

// allPipelines spells each pipeline, and again for each wrapper that is taken off one of its stages.
func (m *matcher) allPipelines() []pipeline {
	if m.pipelines != nil {
		return m.pipelines
	}
	stages := map[int][]*parse.Command{}
	for _, c := range m.line.Commands {
		if isAsTyped(c) && c.Kind == parse.Program {
			stages[c.Pipeline] = append(stages[c.Pipeline], c)
		}
	}
	const longest = 16 // a longer pipeline is spelled once, and its wrapped commands on their own
	for _, c := range m.line.Commands {
		commands := stages[c.Pipeline]
		switch {
		case c.Kind != parse.Program, isAsTyped(c) && c != commands[0]:
			continue
		case !isAsTyped(c) && (len(commands) > longest || len(commands) == 0):
			commands = []*parse.Command{c}
		case !isAsTyped(c):
			commands = slices.Clone(commands)
			i := slices.IndexFunc(commands, func(stage *parse.Command) bool { return stage.Stage == c.Stage })
			commands[max(0, i)] = c
		}
		texts := make([]string, len(commands))
		for i, stage := range commands {
			texts[i] = resolved(stage)
		}
		m.pipelines = append(m.pipelines, pipeline{strings.Join(texts, " | "), commands})
	}
	return m.pipelines
}
