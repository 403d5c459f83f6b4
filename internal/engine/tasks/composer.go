package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// composerCommands are not read as the name of a script.
var composerCommands = []string{
	"about", "archive", "audit", "browse", "bump", "check-platform-reqs", "clear-cache", "config",
	"create-project", "depends", "diagnose", "exec", "fund", "global", "help", "init", "licenses",
	"list", "outdated", "prohibits", "search", "self-update", "show", "status", "suggests", "validate",
}

// composer runs a script by its name, or those for the events of a command such as install.
func composer(s *search) bool {
	const beforeDump, afterDump = "pre-autoload-dump", "post-autoload-dump"
	command := s.call.Operand(0)
	if s.call.Has("--help|--version|--list") || slices.Contains(composerCommands, command) {
		return false
	}
	names, args, isEvent := []string{command}, s.call.From(1), true
	switch {
	case slices.Contains([]string{"install", "i"}, command): // without a lock file, it updates
		names = []string{"pre-install-cmd", beforeDump, afterDump, "post-install-cmd"}
	case slices.Contains([]string{"update", "u", "upgrade", "require", "r", "remove", "rm"}, command):
		names = []string{"pre-update-cmd", beforeDump, afterDump, "post-update-cmd"}
	case slices.Contains([]string{"dump-autoload", "dumpautoload"}, command):
		names = []string{beforeDump, afterDump}
	case slices.Contains([]string{"run", "run-script"}, command):
		names, args, isEvent = []string{s.call.Operand(1)}, s.call.From(2), false
	default:
		isEvent = false
	}
	if isEvent && s.call.Has("--no-scripts|--dry-run") {
		return false
	}
	if isEvent {
		args = nil
	}
	s.chdir(s.call.Args, "--working-dir")
	file, found := s.nearest("composer.json")
	if !found {
		return false
	}
	manifest := s.readJSON(file)
	for _, name := range names {
		for script, aliases := range manifest.Get("scripts-aliases").ForEach {
			for _, alias := range stringsOf(aliases) {
				if alias == name {
					name = script.Str
				}
			}
		}
		recipe := Recipe{File: file, Name: name, Dir: path.Dir(file)}
		s.composerScript(recipe, manifest.Get("scripts"), name, argv.Quoted(args))
	}
	return len(s.recipes) > 0
}

// composerScript adds each step of a script. args is shell text, which every step gets.
func (s *search) composerScript(recipe Recipe, all gjson.Result, name, args string) {
	if !s.visit(name, args) {
		return
	}
	for _, step := range stringsOf(member(all, name)) {
		switch {
		case strings.Contains(step, "@no_additional_args"):
			step = strings.ReplaceAll(step, "@no_additional_args", "")
		case strings.Contains(step, "@additional_args"):
			step = strings.Replace(step, "@additional_args", args, 1)
		case !strings.HasPrefix(step, "@putenv "):
			step += args
		}
		switch first, rest, _ := strings.Cut(step, " "); {
		case first == "@putenv":
			recipe.Env = append(slices.Clip(recipe.Env), rest)
		case strings.Contains(first, "::"): // a PHP method
		case strings.HasPrefix(first, "@") && first != "@php" && first != "@composer":
			s.composerScript(recipe, all, first[1:], strings.TrimRight(" "+rest, " "))
		default:
			recipe.Code = strings.TrimPrefix(step, "@")
			s.add(recipe)
		}
	}
}
