package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

var (
	turboConfigs = []string{"turbo.json", "turbo.jsonc"}
	// turboCommands are not read as the name of a task.
	turboCommands = []string{
		"bin", "boundaries", "completion", "daemon", "devtools", "docs", "gen", "generate", "info", "link",
		"login", "logout", "ls", "prune", "query", "scan", "telemetry", "unlink",
	}
)

// turboRun is one call of turbo.
type turboRun struct {
	*search
	workspace *workspace
	tasks     map[*jsPackage]gjson.Result
	// args holds what follows `--`, for each task that was asked for.
	args map[string][]argv.Word
}

// turbo runs the scripts of those names in each package, and the ones that turbo.json makes them depend on.
func turbo(s *search) bool {
	if s.call.Has("--help|--version|--dry-run|--graph") || slices.Contains(turboCommands, s.call.Operand(0)) {
		return false
	}
	s.chdir(s.call.Args, "--cwd")
	names, args := s.operands(0)
	if slices.Contains([]string{"run", "watch"}, s.call.Operand(0)) && len(names) > 0 {
		names = names[1:]
	}
	t := turboRun{search: s, tasks: map[*jsPackage]gjson.Result{}, args: map[string][]argv.Word{}}
	current := s.currentPackage()
	root, patterns := s.declaredWorkspace()
	if current == nil {
		return false
	}
	if patterns == nil { // a single package
		t.workspace = &workspace{root: current[0]}
	} else {
		t.workspace = s.readWorkspace(root, patterns)
	}

	packages := t.workspace.withRoot()
	if filters := argv.Texts(s.call.Values("--filter")); len(filters) > 0 {
		packages = t.workspace.filter(filters, t.workspace.root.dir)
	} else if current[0].dir != t.workspace.root.dir {
		packages = t.workspace.filter([]string{current[0].dir}, root)
	}
	for _, name := range names {
		t.args[name.Text[strings.IndexByte(name.Text, '#')+1:]] = args
	}
	for _, name := range names {
		t.runReference(packages, name.Text)
	}
	return true
}

// runReference runs TASK in some packages, ^TASK in their dependencies, or PACKAGE#TASK.
func (t *turboRun) runReference(packages []*jsPackage, reference string) {
	if owner, name, found := strings.Cut(reference, "#"); found {
		if !t.visit(reference) {
			return
		}
		packages, reference = t.workspace.matching(owner, t.Dir), name
	}
	name, inDependencies := strings.CutPrefix(reference, "^")
	for _, p := range packages {
		if !inDependencies {
			t.run(p, name)
			continue
		}
		t.workspace.link()
		for _, dependency := range t.workspace.dependencies[p] {
			t.run(dependency, name)
		}
	}
}

func (t *turboRun) run(p *jsPackage, name string) {
	if !t.visit(p.dir, name) {
		return
	}
	root := t.workspace.root
	definitions := []gjson.Result{ // in order of precedence
		member(t.tasksOf(p), name), member(t.tasksOf(root), p.name+"#"+name), member(t.tasksOf(root), name),
	}
	if p == root && len(t.workspace.members) > 0 { // its scripts run only if they are listed as the root's
		definitions = []gjson.Result{member(t.tasksOf(root), "//#"+name)}
		if !definitions[0].Exists() {
			return
		}
	}
	for _, key := range [...]string{"dependsOn", "with"} {
		i := slices.IndexFunc(definitions, func(definition gjson.Result) bool { return definition.Get(key).Exists() })
		if i < 0 || t.call.Has("--only") {
			continue
		}
		for _, reference := range stringsOf(definitions[i].Get(key)) {
			t.runReference([]*jsPackage{p}, reference)
		}
	}
	t.runScripts([]*jsPackage{p}, scripts{match: named(name), args: t.args[name]})
}

// tasksOf returns the tasks in a package's own turbo.json. Version 1 calls them the pipeline.
func (t *turboRun) tasksOf(p *jsPackage) gjson.Result {
	tasks, known := t.tasks[p]
	if known {
		return tasks
	}
	for _, name := range turboConfigs {
		for key, value := range t.readJSON(path.Join(p.dir, name)).ForEach {
			if key.Str == "tasks" || key.Str == "pipeline" {
				tasks = value
			}
		}
	}
	t.tasks[p] = tasks
	return tasks
}
