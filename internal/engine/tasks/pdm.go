package tasks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// pdmCommands are not read as the name of a script.
var pdmCommands = []string{
	"add", "build", "cache", "completion", "config", "export", "fix", "import", "info", "init", "install", "list",
	"lock", "new", "outdated", "plugin", "publish", "py", "python", "remove", "search", "self", "show", "sync",
	"update", "use", "venv",
}

// pdmRun is one call of pdm.
type pdmRun struct {
	*search
	scripts table
}

// pdm runs a script of pyproject.toml, or else the program of that name. `pdm NAME` is short for `pdm run NAME`.
func pdm(s *search) bool {
	at := 0
	if s.call.Operand(0) == "run" {
		at++
	}
	own, rest := s.split(at)
	if rest == nil || own.Has("--help|--version|--list|--json") || at == 0 && slices.Contains(pdmCommands, rest[0].Text) {
		return false
	}
	typed := Recipe{Dir: s.Dir, Words: rest}
	s.chdir(own, "--project")
	file, _ := s.nearest("pyproject.toml")
	p := pdmRun{s, tableOf(s.pyprojectTool(file, "pdm")["scripts"])}
	name := rest[0].Text
	shared := withPythonOptions(Recipe{File: file, Name: name, Dir: path.Dir(file)}, tableOf(p.scripts["_"]))
	switch {
	case p.scripts[name] != nil:
		p.runWithHooks(shared, name, rest[1:])
	case at == 0:
		return false
	default:
		typed.Env, typed.EnvFiles = shared.Env, shared.EnvFiles
		s.add(typed)
	}
	return true
}

func (p pdmRun) runWithHooks(recipe Recipe, name string, args []argv.Word) {
	p.run(recipe, "pre_"+name, nil)
	p.run(recipe, name, args)
	p.run(recipe, "post_"+name, nil)
}

func (p pdmRun) run(recipe Recipe, name string, args []argv.Word) {
	if p.scripts[name] == nil || !p.visit(name, argv.Quoted(args)) {
		return
	}
	script := tableOf(p.scripts[name])
	if script == nil {
		script = table{"cmd": p.scripts[name]}
	}
	recipe = withPythonOptions(recipe, script)
	if callable := textOf(script["call"]); callable != "" {
		p.add(calling(recipe, callable, args))
		return
	}
	steps := textsOf(script["composite"])
	if words, isList := script["cmd"].([]any); isList {
		steps = []string{strings.ReplaceAll(argv.Quoted(argv.Of(textsOf(words)...)), "'{args}'", "{args}")}
	} else if line := cmp.Or(textOf(script["cmd"]), textOf(script["shell"])); line != "" {
		steps = []string{line}
	}
	placesArgs := slices.ContainsFunc(steps, func(step string) bool { return strings.Contains(step, "{args") })
	for _, step := range steps {
		step = substitute(strings.ReplaceAll(step, "{pdm}", "pdm"), "{args", "}", func(fallback string) string {
			return cmp.Or(argv.Quoted(args), strings.TrimPrefix(fallback, ":"))
		})
		if !placesArgs {
			step = strings.TrimSpace(step) + argv.Quoted(args)
		}
		started := recipe
		words, _ := shlex.Split(step) // pdm runs nothing if its quotes do not close
		switch {
		case script["shell"] != nil:
			started.Code = step
		case script["composite"] != nil && len(words) > 0 && p.scripts[words[0]] != nil:
			p.runWithHooks(recipe, words[0], argv.Of(words[1:]...))
		default:
			started.Words = argv.Of(words...)
		}
		p.add(started)
	}
}

// pyprojectTool returns a tool's table in a pyproject.toml.
func (s *search) pyprojectTool(file, tool string) table {
	text, _ := s.Files.Read(file)
	return tableOf(tableOf(decodeTOML(text)["tool"])[tool])
}

// withPythonOptions adds the variables, the .env files and the directory of a task of pdm's or poe's.
func withPythonOptions(recipe Recipe, task table) Recipe {
	env := tableOf(task["env"])
	recipe.Env = slices.Clip(recipe.Env)
	for _, name := range slices.Sorted(maps.Keys(env)) {
		recipe.Env = append(recipe.Env, name+"="+cmp.Or(textOf(env[name]), textOf(tableOf(env[name])["default"])))
	}
	files := slices.Concat(textsOf(task["env_file"]), textsOf(tableOf(task["env_file"])["override"]),
		textsOf(task["envfile"]), textsOf(tableOf(task["envfile"])["expected"]), textsOf(tableOf(task["envfile"])["optional"]))
	slices.Reverse(files) // the last wins
	recipe = recipe.loading(path.Dir(recipe.File), files...)
	if dir := cmp.Or(textOf(task["working_dir"]), textOf(task["cwd"])); dir != "" {
		recipe.Dir = paths.Resolve(path.Dir(recipe.File), dir)
	}
	return recipe
}

// calling makes a recipe of a Python function that is written as module:function, with or without arguments.
func calling(recipe Recipe, callable string, args []argv.Word) Recipe {
	module, call, _ := strings.Cut(callable, ":")
	if !strings.Contains(call, "(") {
		call += "()"
	}
	recipe.Interpreter, recipe.Code, recipe.Args = "python3", "import "+module+"\n"+module+"."+call, args
	return recipe
}
