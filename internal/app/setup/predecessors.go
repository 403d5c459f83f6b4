package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

const gitGuardian = "git-guardian.sh"

// Predecessor is a registered hook whose job shellbrake does too.
type Predecessor struct {
	Name, Command string
	// Note says what becomes of its rules.
	Note string

	// script is git-guardian.sh's path, and config the value of guard-and-guide's --config, as typed.
	script, config string
}

// Predecessors lists those in the file that install edits.
func (a Agent) Predecessors(layer Layer) (found []Predecessor, err error) {
	if a.Plugin != "" || a.Layout.Tables {
		return nil, nil
	}
	path := a.File(layer)
	d, err := loadDocument(path)
	if err != nil {
		return nil, err
	}
	for _, e := range a.hooksIn(path, d).entries() {
		if p := a.place.predecessor(e); p.Name != "" && !e.isOurs() && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	return found, nil
}

func (p Machine) predecessor(e entry) Predecessor {
	found := Predecessor{Command: e.text}
	for i, w := range e.words {
		switch name := filepath.Base(w.text); {
		case name == gitGuardian:
			found.Name, found.script = name, w.text
			found.Note = "The patterns that you added become rules, and the script stays where it is."
			if !filepath.IsAbs(w.text) {
				found.script = filepath.Join(p.Project, w.text)
			}
		case strings.TrimSuffix(name, filepath.Ext(name)) == "warn_gh_api":
			found.Name, found.Note = "warn_gh_api", "shellbrake defers `gh api` too."
		case name == "claude-code-guardian", name == "guard-and-guide":
			found.Name, found.Note = name, "shellbrake reads its rules where they are."
		case strings.Contains(w.text, "claude-nanny"):
			found.Name = "claude-nanny"
			found.Note = "shellbrake's judge is off until you turn on judge and auto_approve and install again."
		case name == "--config" && found.Name == "guard-and-guide" && i+1 < len(e.words):
			found.config = e.text[e.words[i+1].start:e.words[i+1].end]
		case strings.HasPrefix(e.text[w.start:], "--config=") && found.Name == "guard-and-guide":
			found.config = e.text[w.start+len("--config=") : w.end]
		}
	}
	return found
}

// isDropIn reports whether a git-guardian.sh is no script, but a copy of shellbrake or a link to it.
func isDropIn(script string) bool {
	_, isText := workspace.New().ReadText(script, 128)
	return exists(script) && !isText
}

// carry plans to append the patterns that the user added to git-guardian.sh to the configuration.
// They go in a YAML document of their own, so that nothing already there is rewritten.
func (p Machine) carry(replaced []Predecessor, layer Layer) ([]Change, error) {
	var patterns []labelled
	for _, old := range replaced {
		if exists(old.script) && !isDropIn(old.script) {
			added, err := addedPatterns(old.script)
			if err != nil {
				return nil, fmt.Errorf("the patterns of %s cannot be carried over: %w", old.script, err)
			}
			patterns = append(patterns, added...)
		}
	}
	if len(patterns) == 0 {
		return nil, nil
	}
	path := config.UserFile(p.Home)
	switch layer {
	case Managed:
		return nil, fmt.Errorf("the patterns that were added to %s would be lost; make them rules in the policy file, "+
			"and remove its entry by hand", gitGuardian)
	case Project:
		path = filepath.Join(p.Project, ".shellbrake", "config.yml")
	case User:
	}
	file, err := read(path)
	if err != nil {
		return nil, err
	}
	text := content(file.before)
	rules := newRules(patterns, text)
	if rules == "" {
		return nil, nil
	}
	if strings.TrimSpace(text) != "" {
		rules = "\n---\n" + rules
	}
	if strings.Contains(text, "\r\n") {
		rules = strings.ReplaceAll(rules, "\n", "\r\n")
	}
	file.after, file.IsRules = new(text+rules), true
	if _, problems := schema.Decode(path, []byte(*file.after)); len(problems) > 0 {
		return nil, fmt.Errorf("the patterns of %s cannot be added to a broken configuration: %w", gitGuardian,
			problems[0])
	}
	return []Change{file}, nil
}

type labelled struct{ pattern, label string }

// newRules writes, as YAML, the patterns that a configuration does not have yet.
func newRules(patterns []labelled, existing string) string {
	yaml := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	rules, n := "", 0
	for _, p := range patterns {
		body := "    type: pre_use_bash\n    action: deny\n    pattern: " + yaml(p.pattern) + "\n"
		if strings.Contains(strings.ReplaceAll(existing, "\r", "")+rules, body) {
			continue
		}
		for n++; strings.Contains(existing, fmt.Sprint("git-guardian.", n)); {
			n++
		}
		rules += fmt.Sprintf("  git-guardian.%d:\n%s    message: %s\n", n, body, yaml(p.label))
	}
	if rules == "" {
		return ""
	}
	return "# From " + gitGuardian + ".\nrules:\n" + rules
}

// addedPatterns reads the REGEX|Label entries from the script's arrays, without running it.
func addedPatterns(path string) (added []labelled, err error) {
	file, err := read(path)
	if err != nil {
		return nil, err
	}
	text := strings.TrimPrefix(content(file.before), byteOrderMark)
	script, err := syntax.NewParser().Parse(strings.NewReader(text), "line")
	if err != nil {
		return nil, err
	}
	flags, entries := "", 0
	if regexp.MustCompile(`(?m)^[^#\n]*(grep( +-\w+)* +-[a-zA-Z]*i|nocasematch)`).MatchString(text) {
		flags = "(?i)"
	}
	for node := range syntax.Preorder(script) {
		element, ok := node.(*syntax.ArrayElem)
		if !ok || element.Value == nil || !strings.Contains(text[element.Pos().Offset():element.End().Offset()], "|") {
			continue
		}
		entries++
		value, err := expand.Literal(&expand.Config{NoUnset: true}, element.Value)
		bar := strings.LastIndexByte(value, '|')
		pattern := strings.NewReplacer(`\\`, `\\`, `\<`, `\b`, `\>`, `\b`).Replace(value[:max(bar, 0)])
		if err == nil {
			_, err = regexp.Compile(pattern)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", element.Pos().Line(), err)
		}
		if pattern != "" && !isStock(pattern) {
			added = append(added, labelled{flags + pattern, value[bar+1:]})
		}
	}
	if entries == 0 {
		return nil, errors.New("it has no array of REGEX|Label entries, so it may be another script of that name")
	}
	return added, nil
}

// isStock reports whether a pattern spells out one of the script's own, which the catalog covers with fewer false
// stops. It compares the letters and literal dots. A pattern in doubt is carried over.
func isStock(pattern string) bool {
	const stock = "gitpushforce gitpushf gitpushfforce gitpushforcef gitresethard gitcleanf gitcheckout. " +
		"gitrestore. gitbranchD rmrf rmfr DROPTABLE DROPDATABASE TRUNCATETABLE ddif mkfs mkfs."
	letters := regexp.MustCompile(`\\(\.)|\\.|\[(?:\[:\w+:\]|[^\]])*\]|[^\pL\d]`).ReplaceAllString(pattern, "$1")
	return slices.Contains(strings.Fields(stock), letters)
}
