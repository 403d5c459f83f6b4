// Package tasks turns a call of a task runner, such as `npm run build` or `just clean`, into what it would run.
//
// Each runner has one file, which reads its manifest. The runners' options are described in the catalog.
// Caches, timestamps and other reasons to skip a task are ignored, so a task that might run counts as running.
package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Files is the file system as a runner would find it. Paths are absolute and separated by slashes.
type Files interface {
	// Read returns a file's text, without a byte order mark and with "\n" for line ends.
	Read(path string) (text string, ok bool)
	// ReadDir returns the names in a directory, and nothing for any other path.
	ReadDir(dir string) []string
	Exists(path string) bool
}

// Caller is where a runner is called.
type Caller struct {
	Dir, Stdin string
	Files      Files
}

// Recipe is one process that a runner starts. Either Code or Words is set.
type Recipe struct {
	// File holds the code, and Name is the task that it runs for. File is "" if the code was typed.
	File, Name string
	Dir        string
	// Env holds the variables that the runner adds, as NAME=value.
	Env []string
	// EnvFiles are the .env files that it loads, by their full paths. The first to set a variable wins.
	EnvFiles []string

	Code string
	// Interpreter is the program that reads Code, such as python3. If it is "", a POSIX shell does.
	Interpreter string
	// Args are Code's positional parameters, from $1 on.
	Args []argv.Word

	// Words are a program and its arguments.
	Words []argv.Word
}

// loading returns the recipe with more EnvFiles, which win over those that it has.
func (r Recipe) loading(dir string, names ...string) Recipe {
	var files []string
	for _, name := range names {
		if name != "" {
			files = append(files, paths.Resolve(dir, name))
		}
	}
	r.EnvFiles = append(files, r.EnvFiles...)
	return r
}

// Find lists what a call runs, in order. handled is false if it is not a call of a task runner that runs tasks.
func Find(call *tools.Invocation, place Caller) (recipes []Recipe, handled bool) {
	runner := runnerFor(call.Tool.Name)
	if runner == nil {
		return nil, false
	}
	s := &search{Caller: place, call: call}
	handled = runner(s)
	// A word after an option that the grammar lacks may be its value. If it names no task, the next one might.
	doubtful := slices.IndexFunc(call.Operands, func(operand argv.Operand) bool { return operand.Doubtful })
	if doubtful >= 0 && doubtful < len(call.Operands)-1 && !s.foundTask() {
		position := 1 + call.Operands[doubtful].Position
		shorter := tools.Read(slices.Delete(slices.Clone(call.Argv), position, position+1), call.Tool, call.Process)
		second := &search{Caller: place, call: &shorter}
		runner(second)
		if second.foundTask() {
			s.recipes, handled = append(s.recipes, second.recipes...), true
		}
	}
	if s.steps > maxSteps {
		s.add(Recipe{Dir: s.Dir, Code: hole.Any})
	}
	return s.recipes, handled
}

// IsRunner reports whether Find knows a program, by its usual name.
func IsRunner(program string) bool { return runnerFor(program) != nil }

// runnerFor finds a runner by the usual name of its program. The function reports whether the call runs tasks.
func runnerFor(program string) func(*search) bool {
	switch program {
	case "npm":
		return npm
	case "pnpm":
		return pnpm
	case "yarn":
		return yarn
	case "bun":
		return bun
	case "node":
		return node
	case "npm-run-all":
		return npmRunAll
	case "concurrently":
		return concurrently
	case "make":
		return gnuMake
	case "just":
		return just
	case "task":
		return task
	case "mise":
		return mise
	case "deno":
		return deno
	case "composer":
		return composer
	case "pdm":
		return pdm
	case "poe":
		return poe
	case "turbo":
		return turbo
	case "nx":
		return nx
	case "lerna":
		return lerna
	}
	return nil
}

// maxSteps bounds the tasks that are visited. A few that call each other with new arguments never end.
const maxSteps = 50_000

// search is the state of one Find. A runner changes Dir when an option tells it to.
type search struct {
	Caller
	call    *tools.Invocation
	recipes []Recipe
	steps   int
	visited map[string]bool
}

func (s *search) add(recipe Recipe) {
	if recipe.Code != "" || len(recipe.Words) > 0 {
		s.recipes = append(s.recipes, recipe)
	}
}

func (s *search) foundTask() bool {
	return slices.ContainsFunc(s.recipes, func(recipe Recipe) bool { return recipe.File != "" })
}

// runFile adds the script that a command starts with, and reports whether it could be read.
func (s *search) runFile(interpreter string, command []argv.Word) bool {
	file := paths.Resolve(s.Dir, command[0].Text)
	code, ok := s.Files.Read(file)
	s.add(Recipe{
		File: file, Name: path.Base(file), Dir: s.Dir, Code: code, Interpreter: interpreter, Args: command[1:],
	})
	return ok
}

// visit notes a task, given by all that sets it apart, and reports whether it is still to be read.
func (s *search) visit(identity ...string) bool {
	key := strings.Join(identity, "\x00")
	if s.steps > maxSteps || s.visited[key] {
		return false
	}
	s.steps += 1 + len(key)/256
	if s.visited == nil {
		s.visited = map[string]bool{}
	}
	s.visited[key] = true
	return true
}

// split parts the call at its nth operand, for a runner whose own options end there.
// own holds the options in front, and rest starts with the operand.
func (s *search) split(n int) (own argv.Args, rest []argv.Word) {
	if n >= len(s.call.Operands) {
		return s.call.Args, nil
	}
	start := 1 + s.call.Operands[n].Position
	return s.call.Tool.Grammar.Scan(s.call.Argv[1:start]), s.call.Argv[start:]
}

// operands parts the operands from the nth on into those before `--` and those after it.
func (s *search) operands(n int) (before, after []argv.Word) {
	for _, operand := range s.call.Operands[min(n, len(s.call.Operands)):] {
		if operand.AfterDashes {
			after = append(after, operand.Word)
		} else {
			before = append(before, operand.Word)
		}
	}
	return before, after
}

// chdir follows each use of an option that changes the directory.
func (s *search) chdir(args argv.Args, option string) {
	for _, dir := range args.Values(option) {
		s.Dir = paths.Resolve(s.Dir, dir.Text)
	}
}

// getenv looks a variable up among those that the line gives the runner.
func (s *search) getenv(name string) (string, bool) {
	if s.call.Process == nil {
		return "", false
	}
	pairs, _ := s.call.Process.Environ()
	for _, pair := range slices.Backward(pairs) {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value, true
		}
	}
	return "", false
}

// first returns the first of some files that exists in dir.
func (s *search) first(dir string, names ...string) (file string, found bool) {
	for _, name := range names {
		if file := path.Join(dir, name); s.Files.Exists(file) {
			return file, true
		}
	}
	return "", false
}

// nearest is first for the closest directory, from Dir upwards, that has one of the files.
func (s *search) nearest(names ...string) (file string, found bool) {
	for _, dir := range upwards(s.Dir) {
		if file, found := s.first(dir, names...); found {
			return file, true
		}
	}
	return "", false
}

// upwards lists a directory and those above it. Nothing is known to lie above an unknown one.
func upwards(dir string) (dirs []string) {
	for ; path.IsAbs(dir) && dir != "/"; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	if dir == "/" {
		dirs = append(dirs, dir)
	}
	return dirs
}

// withoutDashes drops the `--` that may stand in front of a task's arguments.
func withoutDashes(args []argv.Word) []argv.Word {
	if len(args) > 0 && args[0].Text == "--" {
		return args[1:]
	}
	return args
}

// substitute replaces each placeholder, such as {{name}}, with the value of what is between its marks.
func substitute(text, open, closing string, value func(inside string) string) string {
	const maxText = 1 << 18 // variables that are made of each other multiply their lengths
	var b strings.Builder
	for b.Len() <= maxText {
		before, after, _ := strings.Cut(text, open)
		inside, rest, found := strings.Cut(after, closing)
		if !found {
			return b.String() + text
		}
		b.WriteString(before + value(inside))
		text = rest
	}
	return hole.Any
}

// interpreterOf returns the program on a script's #! line, or "".
func interpreterOf(script string) string {
	line, _, _ := strings.Cut(script, "\n")
	command, found := strings.CutPrefix(line, "#!")
	if !found {
		return ""
	}
	for word := range strings.FieldsSeq(command) {
		switch program := path.Base(word); {
		case program == "uv": // as in `env -S uv run --script`
			return "python3"
		case program != "env" && program[0] != '-':
			return program
		}
	}
	return ""
}

// globOf turns an argument that the runner reads as a glob into one that fits whatever its unknown parts may be.
func globOf(argument string) string {
	return strings.ReplaceAll(hole.Show(argument), "…", "*")
}
