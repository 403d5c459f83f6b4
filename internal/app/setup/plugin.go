package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

const pluginHeader = "// `shellbrake install` writes this file, and `shellbrake uninstall` removes it."

// pluginFile writes the JavaScript through which a client calls shellbrake.
type pluginFile struct{ Agent }

// read returns the command that a plugin of ours runs. In any other text it finds one that is not ours.
func (p pluginFile) read(text string) command {
	var words []string
	if _, rest, found := strings.Cut(text, "\nconst command = "); found && strings.Contains(text, pluginHeader) {
		_ = json.NewDecoder(strings.NewReader(rest)).Decode(&words) // which leaves no words
	}
	for i, word := range words {
		words[i] = argv.QuoteIfNeeded(word)
	}
	return p.place.readCommand(strings.Join(words, " "))
}

func (p pluginFile) text(c command) string {
	words, _ := json.Marshal(c.arguments()) // strings always encode
	constants := fmt.Sprintf("const command = %s;\nconst timeout = %d;\nconst failure = %s;\n",
		words, p.timeout(agent.BeforeTool).Milliseconds(), quote(failure))
	return pluginHeader + "\n" + constants + "\n" + agent.Bridge + "\n" + p.Plugin
}

// isCurrent reports whether a text is what install would write, as git on Windows may have checked it out.
func (p pluginFile) isCurrent(text string) bool {
	return strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n") == p.text(p.read(text))
}

func (p pluginFile) add(text string, r Request) (string, error) {
	if strings.Trim(text, whitespace+byteOrderMark) != "" && !strings.Contains(text, pluginHeader) {
		return "", errors.New("it is not a file that shellbrake wrote; move it away")
	}
	line, err := p.command(p.read(text), r)
	return p.text(p.place.readCommand(line)), err
}

func (p pluginFile) remove(text string) (*string, error) {
	if strings.Contains(text, pluginHeader) {
		return nil, nil
	}
	return &text, nil
}

// fixedFile writes a companion, whose place is in a folder of shellbrake's own.
type fixedFile struct{ text string }

func (f fixedFile) add(string, Request) (string, error) { return f.text, nil }

func (fixedFile) remove(string) (*string, error) { return nil, nil }

// enabling sets a value in a client's JSON to true.
// It leaves a file that it cannot read to the user, and doctor says so.
type enabling struct {
	path  string
	names []string
}

func (e enabling) add(text string, _ Request) (string, error) {
	d, err := parseDocument(text)
	if err != nil {
		return text, nil //nolint:nilerr // the client may read more than JSON
	}
	for n := range e.names {
		if parent := find(&d.root, e.names[:n]...); parent != nil && parent.Value.Kind() != '{' {
			return "", fmt.Errorf("%s is not an object", strings.Join(e.names[:n], "."))
		}
	}
	d.put(e.names, "true")
	return d.String(), nil
}

func (e enabling) remove(text string) (*string, error) {
	d, err := parseDocument(text)
	if err != nil || find(&d.root, e.names...) == nil {
		return &text, nil //nolint:nilerr // as in add
	}
	parent := e.names[:len(e.names)-1]
	d.remove(find(&d.root, parent...), find(&d.root, e.names...))
	d.prune(parent)
	if target, _ := os.Readlink(e.path); d.isBare() && target == "" {
		return nil, nil
	}
	return new(d.String()), nil
}
