package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// poeRun is one call of Poe the Poet.
type poeRun struct {
	*search
	settings table
}

// poe runs a task of pyproject.toml, of poe_tasks.toml, or of a TOML file that one of them includes.
func poe(s *search) bool {
	own, rest := s.split(0)
	if rest == nil || own.Has("--help|--version|--dry-run") {
		return false
	}
	s.chdir(own, "--directory")
	for _, dir := range upwards(s.Dir) {
		for _, name := range []string{"pyproject.toml", "poe_tasks.toml"} {
			file := path.Join(dir, name)
			if settings := s.poeSettings(file); len(settings) > 0 {
				p := poeRun{s, settings}
				recipe := Recipe{File: file, Name: rest[0].Text, Dir: dir, Env: []string{"POE_ROOT=" + dir}}
				p.run(withPythonOptions(recipe, p.settings), rest)
				return len(s.recipes) > 0
			}
		}
	}
	return false
}

func (s *search) poeSettings(file string) table {
	if settings := s.pyprojectTool(file, "poe"); settings != nil || path.Base(file) == "pyproject.toml" {
		return settings
	}
	text, _ := s.Files.Read(file)
	return decodeTOML(text)
}

// run takes the name of a task, and its arguments.
func (p poeRun) run(recipe Recipe, command []argv.Word) {
	if len(command) == 0 || !p.visit(argv.Texts(command)...) {
		return
	}
	task := tableOf(p.settings["tasks"])[command[0].Text]
	for _, include := range itemsOf(p.settings["include"]) {
		file := paths.Resolve(path.Dir(recipe.File), cmp.Or(textOf(include), textOf(tableOf(include)["path"])))
		if included := tableOf(p.poeSettings(file)["tasks"])[command[0].Text]; task == nil && included != nil {
			task, recipe.File = included, file
		}
	}
	p.addTask(recipe, task, cmp.Or(textOf(p.settings["default_task_type"]), "cmd"), command[1:])
}

// addTask adds a table, a list that stands for a sequence, or a text that stands for a task of the usual type.
func (p poeRun) addTask(recipe Recipe, definition any, usualType string, args []argv.Word) {
	task := tableOf(definition)
	switch definition.(type) {
	case string:
		task = table{usualType: definition}
	case []any:
		task = table{"sequence": definition}
	}
	recipe = withPythonOptions(recipe, task)
	if task["args"] != nil {
		recipe.Env, args = append(recipe.Env, poeArguments(task["args"], args)...), nil
	}
	references := textsOf(task["deps"])
	if task["ref"] != nil {
		references = append(references, textOf(task["ref"])+argv.Quoted(args))
	}
	for _, reference := range references {
		words, _ := shlex.Split(reference) // poe runs nothing if its quotes do not close
		p.run(recipe, argv.Of(words...))
	}
	itemType := cmp.Or(textOf(task["default_item_type"]), textOf(p.settings["default_array_item_task_type"]), "ref")
	for _, item := range slices.Concat(itemsOf(task["sequence"]), itemsOf(task["parallel"]), itemsOf(task["switch"])) {
		p.addTask(recipe, item, itemType, nil)
	}
	switch {
	case task["cmd"] != nil: // one command, which may run across lines
		recipe.Code = strings.Join(strings.Fields(textOf(task["cmd"])), " ") + argv.Quoted(args)
	case task["shell"] != nil:
		recipe.Code = textOf(task["shell"])
		if strings.HasPrefix(textOf(task["interpreter"]), "python") {
			recipe.Interpreter = "python3"
		}
	case task["script"] != nil:
		recipe = calling(recipe, textOf(task["script"]), args)
	}
	p.add(recipe)
}

// poeArguments returns the variables that a task's declared arguments become.
func poeArguments(declared any, args []argv.Word) (env []string) {
	words := argv.Texts(args)
	for _, item := range itemsOf(declared) {
		argument := tableOf(item)
		name, value := cmp.Or(textOf(item), textOf(argument["name"])), cmp.Or(textOf(argument["default"]), hole.Any)
		if name == "" {
			continue
		}
		spellings := append(textsOf(argument["options"]), "--"+name)
		for i, word := range words {
			option, attached, hasValue := strings.Cut(word, "=")
			isOperand := !strings.HasPrefix(word, "-") && (i == 0 || !strings.HasPrefix(words[i-1], "-"))
			if argument["positional"] == true && isOperand {
				value, words = word, slices.Delete(words, i, i+1)
				break
			}
			if slices.Contains(spellings, option) && hasValue {
				value = attached
			} else if slices.Contains(spellings, option) && i+1 < len(words) {
				value = words[i+1]
			}
		}
		env = append(env, strings.ReplaceAll(name, "-", "_")+"="+value)
	}
	return env
}
