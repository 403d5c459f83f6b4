package setup

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// Level is how a finding bears on the protection.
type Level string

// The levels. With a to-do, as with a failure, the hook is not on.
const (
	OK     Level = "ok"
	Note   Level = "note"
	ToDo   Level = "todo"
	Failed Level = "fail"
)

// Finding is the outcome of one check. A to-do or a failure always has a Fix.
type Finding struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
	Fix   string `json:"fix,omitempty"`
}

// source is a file that the client reads. A plugin has no document.
type source struct {
	*document
	path  string
	layer Layer
	// entries are shellbrake's, for every event.
	entries []entry
}

func (s source) settings() agent.SettingsFile {
	return agent.SettingsFile{
		Path: s.path, JSON: s.plain(), Text: s.text, InProject: s.layer == Project, Managed: s.layer == Managed,
	}
}

// registration is an entry by which shellbrake sees tool calls.
type registration struct {
	entry
	source source
}

// exam is the examination of one agent.
type exam struct {
	Agent
	sources  []source
	hooks    []registration
	findings []Finding
}

func (x *exam) report(level Level, fix, format string, args ...any) {
	// Two entries can have the same obstacle.
	if f := (Finding{level, fmt.Sprintf(format, args...), fix}); !slices.Contains(x.findings, f) {
		x.findings = append(x.findings, f)
	}
}

// examine reads the client's settings as it would if started in the project, the weakest first.
func (a Agent) examine() *exam {
	x := &exam{Agent: a}
	x.loadAll(a.dir, User, a.User.Globs())
	x.loadAll(a.place.Project, Project, a.Project.Globs())
	if moved := os.Getenv(a.Managed.Variable); moved != "" {
		x.load(moved, Managed)
	} else if dir := a.Managed.Dir(); dir != "" {
		x.loadAll(a.place.root+dir, Managed, a.Managed.Globs())
	}
	for _, s := range x.sources {
		for _, e := range s.entries {
			if strings.EqualFold(e.event, a.Events[0].Name) {
				x.hooks = append(x.hooks, registration{e, s})
			}
		}
	}
	return x
}

func (x *exam) loadAll(dir string, l Layer, globs []string) {
	for _, glob := range globs {
		names, _ := fs.Glob(os.DirFS(dir), glob) // the patterns are ours
		for _, name := range names {
			x.load(filepath.Join(dir, name), l)
		}
	}
}

func (x *exam) load(path string, l Layer) {
	if slices.ContainsFunc(x.sources, func(s source) bool { return s.path == path }) {
		return
	}
	file, _ := read(path) // loadDocument reports the error
	if filepath.Ext(path) == ".js" {
		x.loadPlugin(source{path: path, layer: l}, content(file.before))
		return
	}
	d, err := loadDocument(path)
	if err != nil {
		level := Note
		if strings.Contains(content(file.before), "shellbrake") && x.Plugin == "" { // the user believes that it is on
			level = Failed
		}
		x.report(level, "Correct the file, unless "+x.Title+" is known to read it as it is.", "%v", err)
		return
	}
	s := source{document: d, path: path, layer: l}
	if x.Plugin == "" {
		s.entries = slices.DeleteFunc(x.ourEntries(x.hooksIn(path, d)),
			func(e entry) bool { return x.isShadowed(s, e) })
	}
	x.sources = append(x.sources, s)
}

func (x *exam) loadPlugin(s source, text string) {
	plugin := pluginFile{x.Agent}
	c := plugin.read(text)
	if !c.isOurs() {
		return
	}
	s.entries = []entry{{command: c, event: x.Events[0].Name}}
	x.sources = append(x.sources, s)
	// A client may skip a plugin with a syntax error in silence.
	if !plugin.isCurrent(text) {
		x.report(Failed, x.reinstall(s), "%s is not the plugin that this version writes with your configuration",
			s.path)
	}
}

func (x *exam) isShadowed(s source, e entry) bool {
	scope, dir := x.scope(s.layer)
	return scope.Shadowed != "" && s.path == filepath.Join(dir, scope.Shadowed) &&
		slices.Contains(x.eventsIn(filepath.Join(dir, scope.File)), e.event)
}

// ourEntries lists those that start shellbrake, by its own name or by git-guardian.sh's.
func (x *exam) ourEntries(hooks hookList) (ours []entry) {
	for _, e := range hooks.entries() {
		if !e.isOurs() && isDropIn(x.place.predecessor(e).script) {
			e.program = slices.IndexFunc(e.words, func(w word) bool { return filepath.Base(w.text) == gitGuardian })
		}
		if e.isOurs() {
			ours = append(ours, e)
		}
	}
	return ours
}

// installation gives what has been read to the client's own checks.
func (x *exam) installation() agent.Installation {
	in := agent.Installation{Dir: x.dir, Project: x.place.Project, Load: func(path string) gjson.Result {
		if d, err := loadDocument(path); err == nil {
			return d.plain()
		}
		return gjson.Result{}
	}}
	for _, s := range x.sources {
		if s.document != nil {
			in.Files = append(in.Files, s.settings())
		}
	}
	for _, h := range x.hooks {
		in.Hooks = append(in.Hooks, agent.Registration{
			Path: h.source.path, InProject: h.source.layer == Project, Managed: h.source.layer == Managed,
			Name: textOf(find(h.handler, "name")), Command: h.text, Group: h.position[0], Handler: h.position[1],
		})
	}
	return in
}

// reinstall says how to have an entry written afresh.
func (x *exam) reinstall(s source) string {
	command := "`shellbrake install --agent " + string(x.Name)
	switch s.layer {
	case Managed:
		return "Ask whoever manages " + s.path + " to correct the entry, as " + command + " --managed` does."
	case Project:
		command += " --project"
	case User:
	}
	if s.path != "" && s.path != x.File(s.layer) {
		return "Remove the entry from " + s.path + ", and run " + command + "`."
	}
	return "Run " + command + "`."
}
