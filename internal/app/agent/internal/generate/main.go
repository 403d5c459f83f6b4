// Generate rewrites the parts of the catalog, the detectors and the manual that follow from the clients' descriptions.
// It runs in the agent package's folder.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// region is the lines of a file between a comment that has its name and the next that ends it.
type region struct{ file, name, text string }

func main() {
	var failures []error
	for _, r := range regions() {
		failures = append(failures, r.rewrite("../../../"+r.file))
	}
	if err := errors.Join(failures...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func regions() []region {
	own, shared := agent.GuardedPaths()
	return []region{
		{"catalog/guard.yml", "shellbrake's own files", wrap(own, "       ", "'%s',")},
		{"catalog/guard.yml", "the agents' settings", wrap(shared, "       ", "'%s',")},
		{"detectors/switches.go", "the switches", wrap(agent.SwitchPatterns(), "\t", "%q,")},
		{"detectors/switches.go", "the files with switches", wrap(agent.SwitchFiles(), "\t", "%q,")},
		{"docs/agents.md", "the table", table()},
	}
}

func (r region) rewrite(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	text, err := r.fill(string(data))
	if err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text), 0o644)
}

func (r region) fill(text string) (string, error) {
	begin := strings.Index(text, "Generated from internal/app/agent: "+r.name)
	length := strings.Index(text[max(begin, 0):], "End of the generated part")
	if begin < 0 || length < 0 {
		return "", fmt.Errorf("%s has no marks around %s", r.file, r.name)
	}
	from := begin + strings.IndexByte(text[begin:], '\n') + 1
	to := strings.LastIndexByte(text[:begin+length], '\n') + 1
	return text[:from] + r.text + text[to:], nil
}

// wrap fills lines with items.
func wrap(items []string, indent, format string) string {
	const width = 116
	text, line := "", ""
	for _, item := range items {
		item = fmt.Sprintf(format, item)
		if len(indent+line+item) > width {
			text, line = text+indent+line+"\n", ""
		}
		line = strings.TrimSpace(line + " " + item)
	}
	return text + indent + line + "\n"
}

func table() string {
	text := "\n| Agent | `--agent` | Tested with | Your file | With `--project` | What you must still do |\n" +
		"|---|---|---|---|---|---|\n"
	for _, client := range agent.Clients {
		d := client.Description()
		user, project := "`~/"+path.Join(d.Folder.Usual, d.User.File)+"`", "not available"
		if d.Folder.Variable != "" {
			user += ", moved by `" + d.Folder.Variable + "`"
		}
		if d.Project.File != "" {
			project = "`" + d.Project.File + "`"
		}
		text += fmt.Sprintf("| %s | `%s` | %s | %s | %s | %s |\n",
			d.Title, d.Name, cmp.Or(d.Tested, "not tested: from its documentation"), user, project,
			cmp.Or(d.ToDo, "Nothing."))
	}
	return text + "\n"
}
