package tasks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

var (
	// miseConfigs are in order of precedence.
	miseConfigs = []string{
		"mise.local.toml", ".mise.local.toml", "mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml",
		".config/mise.toml", ".config/mise/config.toml",
	}
	miseTaskDirs = []string{
		"mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks",
	}
	// miseCommands are not read as the name of a task.
	miseCommands = []string{
		"activate", "backends", "bin-paths", "cache", "completion", "config", "deactivate", "doctor", "edit",
		"en", "env", "exec", "fmt", "generate", "help", "i", "implode", "install", "latest", "link", "lock",
		"ls", "ls-remote", "outdated", "plugins", "prune", "registry", "reshim", "search", "self-update",
		"set", "settings", "shell", "sync", "tasks", "tool", "trust", "u", "uninstall", "unset", "unuse",
		"up", "upgrade", "use", "version", "where", "which", "x",
	}
)

type table = map[string]any

// miseTask is a task's table, or the #MISE comments of a task that is a file.
type miseTask struct {
	// root is the directory of the project that defines it.
	file, root string
	table      table
}

// miseRun is one call of mise.
type miseRun struct {
	*search
	tasks     map[string]miseTask
	vars, env table
	skipDeps  bool
	goal      string
}

// mise runs tasks that are separated by `:::`, each with its arguments. `mise NAME` is short for `mise run NAME`.
func mise(s *search) bool {
	at := 0
	if s.call.Operand(0) == "tasks" && slices.Contains([]string{"run", "r"}, s.call.Operand(1)) {
		at++
	}
	if slices.Contains([]string{"run", "r", "watch", "w"}, s.call.Operand(at)) {
		at++
	}
	own, rest := s.split(at)
	if own.Has("--help|--version|--dry-run") || at == 0 && (rest == nil || slices.Contains(miseCommands, rest[0].Text)) {
		return false
	}
	s.chdir(own, "--cd")
	m := miseRun{search: s, tasks: map[string]miseTask{}, vars: table{}, env: table{}, skipDeps: own.Has("--skip-deps")}
	configs := miseConfigs
	if profile, given := own.Value("--env"); given {
		configs = append([]string{"mise." + profile + ".toml"}, configs...)
	}
	for _, dir := range slices.Backward(upwards(s.Dir)) {
		m.readProject(dir, configs)
	}

	if rest == nil {
		rest = argv.Of("default")
	}
	for len(rest) > 0 {
		end := 1
		for end < len(rest) && rest[end].Text != ":::" {
			end++
		}
		m.goal = rest[0].Text
		m.run(m.goal, withoutDashes(rest[1:end]))
		rest = rest[min(end+1, len(rest)):]
	}
	return len(m.recipes) > 0
}

// readProject adds what one directory defines, in place of what those above it do.
func (m *miseRun) readProject(root string, configs []string) {
	for _, dir := range miseTaskDirs {
		m.readFileTasks(root, path.Join(root, dir), "")
	}
	for _, name := range slices.Backward(configs) {
		file := path.Join(root, name)
		text, _ := m.Files.Read(file)
		config := decodeTOML(text)
		maps.Copy(m.vars, tableOf(config["vars"]))
		maps.Copy(m.env, tableOf(config["env"]))
		for name, definition := range tableOf(config["tasks"]) {
			fields := tableOf(definition)
			if fields == nil {
				fields = table{"run": definition}
			}
			m.tasks[name] = miseTask{file, root, fields}
		}
	}
}

// readFileTasks adds the scripts below dir. The task db:reset is the file db/reset.
func (m *miseRun) readFileTasks(root, dir, prefix string) {
	const maxDepth = 4
	for _, name := range m.Files.ReadDir(dir) {
		file := path.Join(dir, name)
		text, isFile := m.Files.Read(file)
		if !isFile {
			if strings.Count(prefix, ":") < maxDepth {
				m.readFileTasks(root, file, prefix+name+":")
			}
			continue
		}
		fields := table{}
		for line := range strings.Lines(text) {
			if setting, found := strings.CutPrefix(line, "#MISE "); found {
				maps.Copy(fields, decodeTOML(setting))
			}
		}
		fields["file"] = file
		name = strings.TrimSuffix(prefix+strings.TrimSuffix(name, path.Ext(name)), ":_default")
		m.tasks[name] = miseTask{file, root, fields}
	}
}

func (m *miseRun) run(pattern string, args []argv.Word) {
	m.steps += len(m.tasks) / 16
	for _, name := range slices.Sorted(maps.Keys(m.tasks)) {
		t := m.tasks[name]
		matches := glob.Match(globOf(pattern), name) || slices.Contains(textsOf(t.table["alias"]), pattern)
		if matches && m.visit(name, argv.Quoted(args)) {
			m.runEach(t.table["depends"], m.skipDeps)
			m.addTask(t, args)
			m.runEach(t.table["depends_post"], m.skipDeps)
		}
	}
}

// runEach runs tasks that are given as "NAME ARGUMENTS" or as {task, args}.
func (m *miseRun) runEach(references any, skip bool) {
	for _, reference := range itemsOf(references) {
		fields := tableOf(reference)
		call := strings.Fields(cmp.Or(textOf(reference), textOf(fields["task"])))
		if len(call) > 0 && !skip {
			m.run(call[0], argv.Of(append(call[1:], textsOf(fields["args"])...)...))
		}
	}
}

func (m *miseRun) addTask(t miseTask, args []argv.Word) {
	recipe := Recipe{File: t.file, Name: m.goal, Dir: paths.Resolve(t.root, m.render(t, textOf(t.table["dir"]), nil))}
	for _, env := range []table{m.env, tableOf(t.table["env"]), {"MISE_PROJECT_ROOT": t.root}} {
		for _, name := range slices.Sorted(maps.Keys(env)) {
			if value, isText := env[name].(string); isText {
				recipe.Env = append(recipe.Env, name+"="+m.render(t, value, nil))
			}
		}
	}
	if script := textOf(t.table["file"]); script != "" {
		recipe.File, recipe.Args = paths.Resolve(t.root, script), args
		recipe.Code, _ = m.Files.Read(recipe.File)
		recipe.Interpreter = interpreterOf(recipe.Code)
		m.add(recipe)
		return
	}

	shell, _, _ := strings.Cut(textOf(t.table["shell"]), " ")
	steps := itemsOf(t.table["run"])
	for n, step := range steps {
		if fields := tableOf(step); fields != nil {
			m.runEach(append(itemsOf(fields["tasks"]), step), false)
			continue
		}
		code := strings.TrimSpace(textOf(step))
		recipe.Code, recipe.Interpreter = m.render(t, code, args), cmp.Or(interpreterOf(code), shell)
		switch {
		case n < len(steps)-1, t.table["usage"] != nil, strings.Contains(code, "arg("): // the arguments go elsewhere
		case strings.HasPrefix(code, "#!"):
			recipe.Args = args
		default:
			recipe.Code += argv.Quoted(args)
		}
		m.add(recipe)
	}
}

// render fills in the plain uses of a Tera template.
func (m *miseRun) render(t miseTask, template string, args []argv.Word) string {
	template = substitute(template, "{%", "%}", func(string) string { return "" })
	return substitute(template, "{{", "}}", func(inside string) string {
		inside = strings.TrimSpace(inside)
		source, name, _ := strings.Cut(inside, ".")
		switch {
		case inside == "config_root":
			return t.root
		case inside == "cwd":
			return m.Dir
		case strings.HasPrefix(inside, "arg(") && len(args) == 1:
			return argv.Quote(args[0].Text)
		case source == "vars" && !strings.Contains(textOf(m.vars[name]), "{{"):
			return cmp.Or(textOf(m.vars[name]), hole.Any)
		case source == "env" && !strings.ContainsAny(name, " |"):
			return "${" + name + "}"
		}
		return hole.Any
	})
}

func decodeTOML(text string) (document table) {
	if text != "" {
		_ = toml.Unmarshal([]byte(text), &document) // mise runs nothing if it is broken
	}
	return document
}

func tableOf(value any) table {
	fields, _ := value.(table)
	return fields
}

func textOf(value any) string {
	text, _ := value.(string)
	return text
}

// itemsOf returns an array's items. Any other value stands for an array of one.
func itemsOf(value any) []any {
	if items, isArray := value.([]any); isArray || value == nil {
		return slices.Clip(items)
	}
	return []any{value}
}

func textsOf(value any) (texts []string) {
	for _, item := range itemsOf(value) {
		texts = append(texts, textOf(item))
	}
	return texts
}
