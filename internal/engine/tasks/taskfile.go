package tasks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/base/yamltree"
)

var taskfileNames = []string{
	"Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml", "taskfile.dist.yml",
	"Taskfile.dist.yaml", "taskfile.dist.yaml",
}

// taskfile is a Taskfile, at the root or included.
type taskfile struct {
	file, dir string
	document  yamltree.Value
	variables templateData
	env       []string
	includes  map[string]*taskfile
}

// taskRun is one call of Task.
type taskRun struct {
	*search
	root *taskfile
	// given holds the variables from the command line, and goal the task that was asked for.
	given templateData
	goal  string
}

// task runs each task that it is given. What follows `--` is in the variable CLI_ARGS.
func task(s *search) bool {
	if s.call.Has("--help|--version|--dry|--list|--list-all|--summary|--status|--init|--global|--completion") {
		return false
	}
	names, args := s.operands(0)
	t := taskRun{search: s}
	t.given = templateData{"CLI_ARGS": strings.TrimSpace(argv.Quoted(args)), "USER_WORKING_DIR": s.Dir}
	var goals []string
	for _, word := range names {
		if name, value, assigns := strings.Cut(word.Text, "="); assigns {
			t.given[name] = value
		} else {
			goals = append(goals, word.Text)
		}
	}
	if goals == nil {
		goals = []string{"default"}
	}

	named, _ := s.call.Value("--taskfile")
	file, found := t.taskfileAt(paths.Resolve(s.Dir, named))
	s.chdir(s.call.Args, "--dir")
	if named == "" {
		file, found = s.nearest(taskfileNames...)
	}
	if !found {
		return false
	}
	dir := path.Dir(file)
	if named != "" && s.call.Has("--dir") {
		dir = s.Dir
	}
	t.root = t.load(file, &taskfile{dir: dir, variables: templateData{"ROOT_DIR": dir, "TASK_EXE": "task"}})
	for _, t.goal = range goals {
		t.run(t.root, t.goal, nil)
	}
	return true
}

// taskfileAt returns the file itself, or the Taskfile in a directory.
func (t *taskRun) taskfileAt(place string) (file string, found bool) {
	if file, found := t.first(place, taskfileNames...); found {
		return file, true
	}
	return place, t.Files.Exists(place)
}

// load reads a Taskfile, which starts with the directory and the variables that outer has.
func (t *taskRun) load(file string, outer *taskfile) *taskfile {
	text, _ := t.Files.Read(file)
	t.steps += len(text) / 256
	f := &taskfile{file: file, dir: outer.dir, document: yamltree.Parse(text), includes: map[string]*taskfile{}}
	f.variables = outer.variables.with(t.given).with(templateData{"TASKFILE_DIR": path.Dir(file)})
	f.variables = t.define(f.variables, f.document.Get("vars")).with(t.given)
	f.env = slices.Concat(outer.env, t.environment(f.variables, f.document.Get("env")))
	return f
}

func (t *taskRun) include(f *taskfile, namespace string, entry yamltree.Value) *taskfile {
	if f.includes[namespace] == nil {
		beside := func(name string) string { return paths.Resolve(path.Dir(f.file), t.render(name, f.variables)) }
		file, _ := t.taskfileAt(beside(cmp.Or(entry.Text(), entry.Get("taskfile").Text())))
		outer := &taskfile{dir: f.dir, env: f.env, variables: t.define(f.variables, entry.Get("vars"))}
		if dir := entry.Get("dir").Text(); dir != "" {
			outer.dir = beside(dir)
		}
		f.includes[namespace] = t.load(file, outer)
	}
	return f.includes[namespace]
}

// define evaluates a `vars` section in order, on top of the variables so far.
func (t *taskRun) define(variables templateData, section yamltree.Value) templateData {
	variables = variables.with(nil)
	for name, value := range section.Entries() {
		switch code := value.Get("sh").Text(); {
		case code != "":
			variables[name] = "$(" + t.render(code, variables) + ")"
		case value.Node().Kind == yaml.ScalarNode:
			variables[name] = t.render(value.Text(), variables)
		default:
			variables[name] = hole.Any
		}
	}
	return variables
}

// environment evaluates an `env` section. What the line has set already is not replaced.
func (t *taskRun) environment(variables templateData, section yamltree.Value) (env []string) {
	for name, value := range section.Entries() {
		if _, isSet := t.getenv(name); !isSet {
			env = append(env, name+"="+cmp.Or(t.render(value.Text(), variables), hole.Any))
		}
	}
	return env
}

func (t *taskRun) envFiles(owner yamltree.Value, variables templateData) (names []string) {
	for _, name := range owner.Get("dotenv").Texts() {
		names = append(names, t.render(name, variables))
	}
	return names
}

// run finds a task by its name, an alias or a wildcard, here or in an included file.
func (t *taskRun) run(f *taskfile, name string, passed templateData) {
	if rest, fromRoot := strings.CutPrefix(name, ":"); fromRoot {
		f, name = t.root, rest
	}
	identity := []string{f.file, f.dir, name}
	for _, variable := range slices.Sorted(maps.Keys(passed)) {
		identity = append(identity, variable, passed[variable])
	}
	if !t.visit(identity...) {
		return
	}
	tasks := f.document.Get("tasks")
	if exact := tasks.Get(name); exact.Exists() {
		t.addTask(f, exact, passed.with(templateData{"TASK": name}))
		return
	}
	for pattern, definition := range tasks.Entries() {
		if glob.Match(pattern, name) || slices.Contains(definition.Get("aliases").Texts(), name) {
			// Lists are not modelled, so the usual way to read this one is a variable of its own.
			matched := templateData{"TASK": pattern, "index .MATCH 0": starOf(pattern, name)}
			t.addTask(f, definition, passed.with(matched))
			return
		}
	}
	for namespace, entry := range f.document.Get("includes").Entries() {
		if entry.Get("flatten").Text() == "true" {
			t.run(t.include(f, namespace, entry), name, passed)
		}
		for _, prefix := range append(entry.Get("aliases").Texts(), namespace) {
			if inner, found := strings.CutPrefix(name, prefix+":"); found {
				t.run(t.include(f, namespace, entry), inner, passed)
			} else if name == prefix {
				t.run(t.include(f, namespace, entry), "default", passed)
			}
		}
	}
}

// starOf returns what the only wildcard of a pattern stands for in a name.
func starOf(pattern, name string) string {
	prefix, suffix, _ := strings.Cut(pattern, "*")
	if strings.Count(pattern, "*") != 1 {
		return hole.Any
	}
	return strings.TrimSuffix(strings.TrimPrefix(name, prefix), suffix)
}

// addTask adds a task, which is a command, a list of them, or a mapping that has them.
func (t *taskRun) addTask(f *taskfile, definition yamltree.Value, passed templateData) {
	variables := t.define(f.variables.with(passed), definition.Get("vars"))
	recipe := Recipe{
		File: f.file, Name: t.goal,
		Dir: paths.Resolve(f.dir, t.render(definition.Get("dir").Text(), variables)),
		Env: slices.Concat(f.env, t.environment(variables, definition.Get("env"))),
	}
	recipe = recipe.loading(t.root.dir, t.envFiles(t.root.document, variables)...)
	recipe = recipe.loading(recipe.Dir, t.envFiles(definition, variables)...)
	if strings.Contains(recipe.Dir, "$") {
		recipe.Dir = hole.Any
	}
	commands := definition.Items()
	if definition.Node().Kind == yaml.MappingNode {
		commands = slices.Concat(definition.Get("cmd").Items(), definition.Get("cmds").Items())
	}
	dependencies := definition.Get("deps").Items()

	for n, step := range slices.Concat(dependencies, commands) {
		if deferred := step.Get("defer"); deferred.Exists() {
			step = deferred
		}
		called, code := step.Get("task").Text(), cmp.Or(step.Text(), step.Get("cmd").Text())
		if n < len(dependencies) {
			called, code = cmp.Or(called, code), ""
		}
		for _, variables := range t.iterations(step.Get("for"), variables) {
			if called != "" {
				t.run(f, t.render(called, variables), t.define(variables, step.Get("vars")).only(step.Get("vars")))
			}
			for _, recipe.Code = range t.renderings(code, variables) {
				t.add(recipe)
			}
		}
	}
}

// iterations returns the variables for each turn of a `for`, or once if there is none.
func (t *taskRun) iterations(loop yamltree.Value, variables templateData) (turns []templateData) {
	items := []string{hole.Any}
	switch over := variables[loop.Get("var").Text()]; {
	case !loop.Exists():
		return []templateData{variables}
	case loop.Node().Kind == yaml.SequenceNode:
		items = loop.Texts()
	case over != "" && !strings.Contains(over, "$") && !loop.Get("split").Exists():
		items = strings.Fields(over)
	}
	name := cmp.Or(loop.Get("as").Text(), "ITEM")
	for _, item := range items[:min(len(items), max(0, maxSteps-t.steps))] {
		t.steps++
		turns = append(turns, variables.with(templateData{name: t.render(item, variables)}))
	}
	return turns
}
