// Package trace tests what a line would run, on a disk that is only a map. It runs nothing.
package trace

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shellbrake/shellbrake/parse"
)

// Dir is where each line starts.
const Dir = "/shop"

// Machine is a shell, as parse.Env names it, and the files below Dir.
type Machine struct {
	Shell string
	Files map[string]string
}

// Expect checks each line's deletions, SQL and calls of the made-up program x. They are sorted, without repeats,
// and separated by " | ". One that runs outside Dir is followed by where it does.
func (m Machine) Expect(t *testing.T, want map[string]string) {
	t.Helper()
	files := disk{fstest.MapFS{}}
	for name, text := range m.Files {
		files.MapFS[Dir[1:]+"/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	for line, want := range want {
		var calls []string
		for _, c := range parse.Parse(line, parse.Env{Dir: Dir, Shell: m.Shell, Files: files}).Commands {
			if call := describe(c); call != "" {
				calls = append(calls, call)
			}
		}
		slices.Sort(calls)
		if got := strings.Join(slices.Compact(calls), " | "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", line, got, want)
		}
	}
}

func describe(c *parse.Command) string {
	switch {
	case c.Kind == parse.Unparsed:
		return "unparsed"
	case c.Kind == parse.Query:
		return "SQL " + strings.TrimSpace(c.Words[0].String())
	case !slices.Contains([]string{"x", "rm", "remove-item", "rd", "rmdir", "del"}, strings.ToLower(c.Name())):
		return ""
	case c.Remote:
		return c.String() + " elsewhere"
	case c.Dir != Dir:
		return c.String() + " in " + parse.Word{Text: c.Dir}.String()
	}
	return c.String()
}

// disk is a parse.Files.
type disk struct{ fstest.MapFS }

func (d disk) Stat(path string) (fs.FileMode, bool) {
	info, err := d.MapFS.Stat(strings.TrimPrefix(path, "/"))
	if err != nil {
		return 0, false
	}
	return info.Mode(), true
}

func (d disk) ReadText(path string, _ int) (string, bool) {
	data, err := d.ReadFile(strings.TrimPrefix(path, "/"))
	return string(data), err == nil
}

func (d disk) ReadDir(path string) (names []string) {
	entries, _ := d.MapFS.ReadDir(strings.TrimPrefix(path, "/"))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (disk) GitAlias(string, string) string { return "" }
