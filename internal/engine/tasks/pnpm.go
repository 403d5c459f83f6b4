package tasks

import (
	"regexp"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// pnpmCommands are not read as the name of a script or of a program.
var pnpmCommands = []string{
	"access", "add", "adduser", "approve-builds", "audit", "bin", "bugs", "c", "cache", "config",
	"create", "dedupe", "deploy", "deprecate", "dist-tag", "dlx", "docs", "doctor", "edit", "env",
	"fetch", "get", "help", "home", "import", "info", "init", "la", "licenses", "link", "list", "ll",
	"ln", "login", "logout", "ls", "outdated", "owner", "patch", "patch-commit", "patch-remove", "ping",
	"pkg", "prefix", "profile", "prune", "rb", "rebuild", "remove", "repo", "rm", "root", "search",
	"self-update", "server", "set", "setup", "show", "star", "store", "team", "token", "un", "uninstall",
	"unlink", "unpublish", "up", "update", "upgrade", "view", "whoami", "why",
}

// pnpm's own options end at the name of the script or program.
func pnpm(s *search) bool {
	at := 0
	recursive := slices.Contains([]string{"recursive", "multi", "m"}, s.call.Operand(0))
	if recursive {
		at++
	}
	command := s.call.Operand(at)
	if slices.Contains([]string{"run", "run-script", "exec"}, command) {
		at++
	}
	own, rest := s.split(at)
	events := lifecycleOf(command, len(rest) > 1)
	installs := slices.Contains([]string{"install", "i"}, command)
	if installs || events != "" {
		own = s.call.Args
	}
	if own.Has("--help|--version") || len(rest) == 0 || slices.Contains(pnpmCommands, command) {
		return false
	}
	s.chdir(own, "--dir")

	switch {
	case installs:
		return !own.Has("--ignore-scripts|--lockfile-only") && s.runLifecycle(s.installedPackages(), installScripts)
	case events != "" || command == "version":
		return !own.Has("--ignore-scripts") && s.runLifecycle(s.pnpmPackages(own, recursive), events)
	case command != "exec":
		packages := s.pnpmPackages(own, recursive)
		if s.runScripts(packages, scripts{match: pnpmScripts(command, rest[0].Text), args: withoutDashes(rest[1:])}) {
			return true
		}
		if command != rest[0].Text { // after `run`, only a script will do
			return false
		}
	}
	var packages []*jsPackage
	if recursive || own.Has("--recursive|--filter|--filter-prod|--workspace-root") {
		packages = s.pnpmPackages(own, recursive)
	}
	if own.Has("--shell-mode") {
		return s.execIn(packages, Recipe{Code: argv.Joined(rest)})
	}
	return s.execIn(packages, Recipe{Words: rest})
}

// pnpmScripts matches a script's name, which may be given as a /regular expression/.
func pnpmScripts(command, name string) func(string) bool {
	if slices.Contains([]string{"t", "tst"}, command) {
		return named("test")
	}
	if len(name) > 2 && name[0] == '/' && name[len(name)-1] == '/' {
		pattern, err := regexp.Compile(name[1 : len(name)-1])
		if err != nil { // JavaScript knows more of them than Go does
			return func(string) bool { return true }
		}
		return pattern.MatchString
	}
	return named(name)
}

func (s *search) pnpmPackages(own argv.Args, recursive bool) []*jsPackage {
	selectors := argv.Texts(own.Values("--filter|--filter-prod"))
	several := recursive || own.Has("--recursive") || len(selectors) > 0
	if !several && !own.Has("--workspace-root") {
		return s.currentPackage()
	}
	w := s.workspace()
	if !several {
		return []*jsPackage{w.root}
	}
	packages := w.filter(selectors, s.Dir)
	if own.Has("--workspace-root|--include-workspace-root") && !slices.Contains(packages, w.root) {
		return append(packages, w.root)
	}
	return packages
}
