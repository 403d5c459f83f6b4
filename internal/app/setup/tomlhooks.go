package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

func parseTOML(text string) (*document, error) {
	table := map[string]any{}
	err := toml.Unmarshal([]byte(strings.TrimPrefix(text, byteOrderMark)), &table)
	data, encodeErr := json.Marshal(table)
	if err = cmp.Or(err, encodeErr); err != nil {
		return nil, fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	return parseDocument(string(data))
}

// tomlHooks edits a TOML file that has a [[hooks]] table for each entry. The client may rewrite the file without its
// comments, so shellbrake's tables are known by their commands.
type tomlHooks struct {
	Agent
	path string
}

func (t tomlHooks) entries(text string) ([]entry, error) {
	d, err := parseTOML(text)
	if err != nil {
		return nil, err
	}
	return t.hooksIn(t.path, d).entries(), nil
}

func (t tomlHooks) add(text string, r Request) (string, error) {
	entries, err := t.entries(text)
	if err != nil {
		return "", err
	}
	command, err := t.command(t.current(entries), r)
	if err != nil {
		return "", err
	}
	tables := ""
	for _, event := range t.events() {
		line := quote(t.line(command, event.Event, r.Layer == Project)) // a JSON string is a TOML string too
		tables += fmt.Sprintf("\n[[hooks]]\nevent = %s\n%s = %s\n%s = %d\n",
			quote(event.Name), t.Layout.CommandKey, line, t.Layout.TimeoutKey, t.timeout(event.Event)/t.Layout.Tick)
	}
	if strings.Contains(text, "\r\n") {
		tables = strings.ReplaceAll(tables, "\n", "\r\n")
	}
	rest := t.withoutOurs(text)
	if strings.Contains(text, tables) && len(text) == len(rest)+len(tables) {
		return text, nil
	}
	// Tables cannot be added to a list that is written inline, but an empty one can make way for them.
	installed := regexp.MustCompile(`(?m)^hooks *= *\[ *\] *\r?\n`).ReplaceAllString(rest, "") + tables
	if _, err := parseTOML(installed); err != nil {
		return "", errors.New("its hooks are an inline list; write each as a [[hooks]] table")
	}
	return installed, nil
}

func (t tomlHooks) remove(text string) (*string, error) {
	if _, err := parseTOML(text); err != nil {
		return nil, err
	}
	rest := t.withoutOurs(text)
	if entries, err := t.entries(rest); err != nil || slices.ContainsFunc(entries, entry.isOurs) {
		return nil, errors.New("shellbrake's hooks are not plain [[hooks]] tables; remove them by hand")
	}
	if target, _ := os.Readlink(t.path); rest == "" && text != "" && target == "" {
		return nil, nil
	}
	return &rest, nil
}

// withoutOurs removes shellbrake's tables, each with the line break before it. A comment after a table stays.
func (t tomlHooks) withoutOurs(text string) string {
	const header, pair = `[ \t]*\[\[ *hooks *\]\].*\n`, `[ \t]*\w+ *=.*(?:\n|\z)`
	const between = `(?:[ \t]*(?:#.*)?\r?\n)*`
	table := regexp.MustCompile(`(?m)(?:\r?\n|^)` + header + `(?:` + between + pair + `)+`)
	for _, span := range slices.Backward(table.FindAllStringIndex(text, -1)) {
		if entries, _ := t.entries(text[span[0]:span[1]]); !slices.ContainsFunc(entries, entry.isOurs) {
			continue
		}
		head, tail := text[:span[0]], text[span[1]:]
		if head != "" && tail != "" && !strings.HasSuffix(head, "\n") {
			head += "\n"
		}
		text = head + tail
	}
	return text
}
