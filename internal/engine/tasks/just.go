package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/tasks/internal/justfile"
)

var (
	justfileNames = []string{"justfile", "Justfile", "JUSTFILE", ".justfile"}
	// justInspects are the options under which no recipe runs.
	justInspects = "--help|--version|--dry-run|--list|--show|--summary|--dump|--json|--evaluate|--variables|--groups|" +
		"--usage|--fmt|--edit|--init|--man|--changelog|--completions|--choose"
)

// justRun is one call of just.
type justRun struct {
	*search
	own   argv.Args
	files map[string]*justfile.File
	root  *justfile.File
	// goal is the recipe that was asked for.
	goal string
}

// just takes NAME=value, and then recipes, each with as many arguments as it has parameters.
func just(s *search) bool {
	overrides := map[string]string{}
	first := 0
	for _, option := range s.call.Options {
		// --set has two values, and the scanner takes the second for an operand.
		if option.Is("--set") && first < len(s.call.Operands) && s.call.Operands[first].Position == option.Next {
			overrides[option.Value.Text] = s.call.Operand(first)
			first++
		}
	}
	own, operands := s.split(first)
	if own.Has(justInspects) {
		return false
	}
	if own.Has("--command") {
		return s.execIn(nil, Recipe{Words: operands})
	}
	rest := argv.Texts(operands)
	for len(rest) > 0 && strings.Contains(rest[0], "=") {
		name, value, _ := strings.Cut(rest[0], "=")
		overrides[name], rest = value, rest[1:]
	}

	j := justRun{search: s, own: own, files: map[string]*justfile.File{}}
	rest = j.findRoot(rest)
	if j.root == nil {
		return false
	}
	j.root.Overrides = overrides
	rest = j.invoke(rest)
	for len(rest) > 0 {
		rest = j.invoke(rest)
	}
	return true
}

// findRoot loads the justfile, and returns the operands without the directory that the first may start with.
func (j *justRun) findRoot(operands []string) []string {
	if file, given := j.own.Value("--justfile"); given {
		j.root = j.load(paths.Resolve(j.Dir, file))
		return operands
	}
	start, recipe := j.Dir, ""
	if len(operands) > 0 {
		var dir string
		dir, recipe = path.Split(operands[0])
		start, operands = paths.Resolve(j.Dir, dir), operands[1:]
	}
	for _, dir := range upwards(start) {
		file, found := j.first(dir, justfileNames...)
		if !found {
			continue
		}
		j.root = j.load(path.Join(dir, j.trueName(file)))
		if j.root == nil || j.root.Setting("fallback") == "" || recipe == "" ||
			j.root.Recipes(j.root.Alias(recipe)) != nil {
			break
		}
	}
	if recipe == "" {
		return operands
	}
	return append([]string{recipe}, operands...)
}

func (j *justRun) load(file string) *justfile.File {
	if _, tried := j.files[file]; !tried {
		j.files[file] = justfile.Load(file, justfile.Host{Read: j.Files.Read, Getenv: j.getenv, InvocationDir: j.Dir})
	}
	return j.files[file]
}

// lookUp follows a name such as db::reset to its module. The name that it returns is "" if it ends at a module.
func (j *justRun) lookUp(f *justfile.File, name string) (*justfile.File, string) {
	last := ""
	for part := range strings.SplitSeq(f.Alias(name), "::") {
		last = f.Alias(part)
		for _, file := range f.ModuleFiles(part) {
			if module := j.load(file); module != nil {
				f, last = module, ""
				break
			}
		}
	}
	return f, last
}

// invoke runs the recipe that the operands start with, and returns those that it does not take.
func (j *justRun) invoke(operands []string) (rest []string) {
	f, name := j.root, ""
	for name == "" && len(operands) > 0 {
		f, name = j.lookUp(f, operands[0])
		operands = operands[1:]
	}
	j.goal = cmp.Or(name, f.Default)
	taken := 0
	for _, recipe := range f.Recipes(j.goal) {
		taken = min(len(recipe.Parameters), len(operands))
		if slices.ContainsFunc(recipe.Parameters, func(p justfile.Parameter) bool { return p.Variadic }) {
			taken = len(operands)
		}
	}
	j.run(f, j.goal, operands[:taken])
	return operands[taken:]
}

func (j *justRun) run(f *justfile.File, name string, arguments []string) {
	if !j.visit(append([]string{f.Path, name}, arguments...)...) {
		return
	}
	if f.Recipes(name) != nil {
		j.start(f)
	}
	for _, recipe := range f.Recipes(name) {
		bound := f.Bind(recipe, arguments)
		dependencies := func(after bool) {
			for _, d := range recipe.Dependencies {
				if d.After == after && !j.own.Has("--no-deps") {
					module, name := j.lookUp(f, d.Name)
					j.run(module, name, f.Arguments(d, bound))
				}
			}
		}
		dependencies(false)
		j.addBody(f, recipe, bound, arguments)
		dependencies(true)
	}
}

// start adds what runs once for a justfile, before its first recipe.
func (j *justRun) start(f *justfile.File) {
	if !j.visit(f.Path) {
		return
	}
	for _, code := range f.Startup() {
		j.add(Recipe{File: f.Path, Name: j.goal, Dir: j.dirOf(f, &justfile.Recipe{}), Code: code})
	}
}

// envFile returns the one that an option or a setting has just load, or "".
func (j *justRun) envFile() string {
	given, _ := j.own.Value("--dotenv-path|--dotenv-filename")
	named := cmp.Or(given, j.root.Setting("dotenv-path"), j.root.Setting("dotenv-filename"))
	if named == "" && j.root.Setting("dotenv-load") != "" {
		return ".env"
	}
	return named
}

func (j *justRun) addBody(f *justfile.File, r *justfile.Recipe, bound map[string]string, arguments []string) {
	recipe := Recipe{File: r.File, Name: j.goal, Dir: j.dirOf(f, r), Env: f.Env(r, bound)}
	recipe = recipe.loading(path.Dir(j.root.Path), j.envFile())
	if _, marked := r.Attributes["positional-arguments"]; marked || f.Setting("positional-arguments") != "" {
		recipe.Args = argv.Of(arguments...)
		for _, p := range r.Parameters[min(len(arguments), len(r.Parameters)):] {
			if bound[p.Name] != "" { // its default
				recipe.Args = append(recipe.Args, argv.Word{Text: bound[p.Name]})
			}
		}
	}
	// Four braces stand for two.
	parts := strings.Split(strings.Join(r.Body, "\n"), "{{{{")
	for i, part := range parts {
		parts[i] = substitute(part, "{{", "}}", func(inside string) string { return f.Evaluate(inside, bound) })
	}
	body := strings.Join(parts, "{{")

	if interpreter, isScript := r.Attributes["script"]; isScript || strings.HasPrefix(body, "#!") {
		recipe.Code = body
		recipe.Interpreter = cmp.Or(interpreterOf(body), interpreter, f.Setting("script-interpreter"))
		j.add(recipe)
		return
	}
	recipe.Interpreter = f.Setting("shell")
	for line := range strings.SplitSeq(strings.ReplaceAll(body, "\\\n", ""), "\n") {
		recipe.Code = strings.TrimLeft(line, " \t@-")
		j.add(recipe)
	}
}

func (j *justRun) dirOf(f *justfile.File, r *justfile.Recipe) string {
	if _, stays := r.Attributes["no-cd"]; stays {
		return j.Dir
	}
	dir := path.Dir(f.Path)
	if given, _ := j.own.Value("--working-directory"); given != "" && f == j.root {
		dir = paths.Resolve(j.Dir, given)
	}
	dir = paths.Resolve(paths.Resolve(dir, f.Setting("working-directory")), r.Attributes["working-directory"])
	if strings.Contains(dir, "$") {
		return hole.Any
	}
	return dir
}
