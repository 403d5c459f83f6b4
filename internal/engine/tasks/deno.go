package tasks

import (
	"cmp"
	"path"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

var denoConfigs = []string{"deno.json", "deno.jsonc"}

// deno task runs a task of deno.json or a script of package.json, with all that follows its name.
func deno(s *search) bool {
	if _, script := s.split(0); path.Ext(s.call.Operand(0)) != "" { // short for `deno run FILE`
		return s.runFile("node", script)
	}
	own, rest := s.split(1)
	if s.call.Operand(0) != "task" || own.Has("--help") || rest == nil {
		return false
	}
	runDir := ""
	if dir, given := own.Value("--cwd"); given {
		runDir = paths.Resolve(s.Dir, dir)
	}
	if own.Has("--eval") {
		s.add(Recipe{Dir: cmp.Or(runDir, s.Dir), Code: argv.Joined(rest)})
		return true
	}
	name, args := rest[0].Text, rest[1:]
	if file, given := own.Value("--config"); given {
		s.denoTask(paths.Resolve(s.Dir, file), name, args, runDir)
		return true
	}
	if own.Has("--recursive|--filter") {
		filter, _ := own.Value("--filter")
		for _, dir := range s.denoMembers(cmp.Or(globOf(filter), "*")) {
			s.denoTaskIn(dir, name, args, runDir)
		}
		return true
	}
	// A member of a workspace also has the tasks of the root.
	for _, dir := range upwards(s.Dir) {
		if s.denoTaskIn(dir, name, args, runDir) {
			break
		}
	}
	return true
}

// denoMembers returns the directories of the workspace whose package name or own name fits a glob.
func (s *search) denoMembers(filter string) []string {
	for _, root := range upwards(s.Dir) {
		config := s.denoConfig(root)
		p, _ := s.readPackage(root)
		patterns := slices.Concat(
			stringsOf(config.Get("workspace")), stringsOf(config.Get("workspace.members")),
			stringsOf(gjson.Get(p.manifest, "workspaces")))
		if patterns == nil {
			continue
		}
		return slices.DeleteFunc(append(s.memberDirs(root, patterns), root), func(dir string) bool {
			p, _ := s.readPackage(dir)
			name := cmp.Or(s.denoConfig(dir).Get("name").Str, p.name)
			return !glob.Match(filter, name) && !glob.Match(filter, path.Base(name)) &&
				!glob.Match(filter, path.Base(dir))
		})
	}
	return []string{s.Dir}
}

func (s *search) denoConfig(dir string) gjson.Result {
	if file, found := s.first(dir, denoConfigs...); found {
		return s.readJSON(file)
	}
	return gjson.Result{}
}

func (s *search) denoTaskIn(dir, name string, args []argv.Word, runDir string) bool {
	file, hasConfig := s.first(dir, denoConfigs...)
	if hasConfig && s.denoTask(file, name, args, runDir) {
		return true
	}
	p, _ := s.readPackage(dir)
	return s.runScripts([]*jsPackage{p}, scripts{match: named(name), args: args})
}

// denoTask adds the tasks of one file that a glob finds, after those that they depend on.
func (s *search) denoTask(file, pattern string, args []argv.Word, runDir string) (found bool) {
	tasks := s.readJSON(file).Get("tasks")
	var run func(name string, args []argv.Word)
	run = func(name string, args []argv.Word) {
		if !s.visit(file, name) {
			return
		}
		definition := member(tasks, name)
		for _, dependency := range stringsOf(definition.Get("dependencies")) {
			run(dependency, nil)
		}
		if code := cmp.Or(definition.Str, definition.Get("command").Str); code != "" {
			s.add(Recipe{File: file, Name: name, Dir: cmp.Or(runDir, path.Dir(file)), Code: code + argv.Quoted(args)})
		}
	}
	for name := range tasks.ForEach {
		if glob.Match(globOf(pattern), name.Str) {
			found = true
			run(name.Str, args)
		}
	}
	return found
}
