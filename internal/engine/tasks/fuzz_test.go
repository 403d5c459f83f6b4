package tasks

import (
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// memory is a file system in a map.
type memory map[string]string

func (m memory) Read(file string) (string, bool) {
	text, ok := m[file]
	return text, ok
}

func (m memory) ReadDir(dir string) (names []string) {
	for file := range m {
		if rest, isBelow := strings.CutPrefix(file, dir+"/"); isBelow {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	return names
}

func (m memory) Exists(file string) bool {
	_, isFile := m[file]
	return isFile || m.ReadDir(file) != nil
}

// FuzzFind holds that any manifest is read to an end, and that each recipe is code or a command but not both.
// A project is files with form feeds between them, each with its name on the first line.
func FuzzFind(f *testing.F) {
	projects, _ := filepath.Glob("testdata/*.txtar")
	for _, project := range projects {
		archive, err := txtar.ParseFile(project)
		if err != nil {
			f.Fatal(err)
		}
		var files []string
		for _, file := range archive.Files {
			files = append(files, file.Name+"\n"+string(file.Data))
		}
		for _, e := range examplesIn(string(archive.Comment)) {
			f.Add(e.command, strings.Join(files, "\f"))
		}
	}
	// Tasks and variables that never end.
	f.Add("just a x", "justfile\nv := v + v\na x: (a x + 'l') (a x + x + v)\n  echo {{x}}\n")
	f.Add("make", "Makefile\nA = $(A)$(call A)\na: a.x\n%: %.x\n\t$(A)\ninclude Makefile\n")
	f.Add("task a", "Taskfile.yml\ntasks: {a: [{task: a, vars: {V: '{{.V}}{{.V}}'}}]}\n")
	f.Add("task a", "Taskfile.yml\nincludes: {self: {taskfile: ., dir: x, flatten: true}}\n")
	f.Add("composer a", "composer.json\n"+`{"scripts": {"a": ["@a l", "@a r"]}}`)

	f.Fuzz(func(t *testing.T, command, project string) {
		words := argv.Of(strings.Fields(command)...)
		if len(words) == 0 {
			return
		}
		files := memory{}
		for file := range strings.SplitSeq(project, "\f") {
			name, text, _ := strings.Cut(file, "\n")
			files[path.Join("/shop", name)] = text
		}
		call := tools.Read(words, tools.Find(words[0].Text), nil)
		recipes, _ := Find(&call, Caller{Dir: "/shop", Files: files})
		for _, r := range recipes {
			if (r.Code == "") == (len(r.Words) == 0) {
				t.Errorf("%q runs %+v", command, r)
			}
		}
	})
}
