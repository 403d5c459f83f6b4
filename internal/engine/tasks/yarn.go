package tasks

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// yarnCommands are not read as the name of a script or of a program, by Yarn 1 or by later versions.
var yarnCommands = []string{
	"add", "audit", "bin", "cache", "config", "create", "dedupe", "dlx", "explain", "global", "help",
	"info", "init", "licenses", "link", "list", "login", "logout", "npm", "outdated", "owner", "patch",
	"patch-commit", "plugin", "policies", "rebuild", "remove", "set", "tag", "team", "unlink", "unplug",
	"up", "upgrade", "upgrade-interactive", "versions", "why", "workspace", "workspaces",
}

// yarn's own options end at the name of the script or program.
func yarn(s *search) bool {
	at := 0
	switch {
	case s.call.Operand(0) == "workspace", s.call.Operand(0) == "workspaces" && s.call.Operand(1) == "foreach":
		at = 2
	case s.call.Operand(0) == "workspaces" && s.call.Operand(1) == "run":
		at = 1
	}
	inWorkspaces := at > 0
	command := s.call.Operand(at)
	if command == "run" || command == "exec" {
		at++
	}
	own, rest := s.split(at)
	if own.Has("--help|--version|--dry-run") || slices.Contains(yarnCommands, command) {
		return false
	}
	s.chdir(own, "--cwd")
	packages := s.currentPackage()
	var execDirs []*jsPackage
	if inWorkspaces {
		packages = s.yarnWorkspaces(own)
		execDirs = packages
	} else if own.Has("--top-level") {
		packages = []*jsPackage{s.workspace().root}
	}

	switch events := lifecycleOf(command, true); {
	case command == "" || command == "install":
		return !s.call.Has("--ignore-scripts|--help") && s.runLifecycle(s.installedPackages(), installScripts)
	case events != "":
		return !s.call.Has("--ignore-scripts|--help") && s.runLifecycle(packages, events)
	case len(rest) == 0:
		return false
	case command == "exec": // since Yarn 2, the first word is shell code
		return s.execIn(execDirs, Recipe{Code: rest[0].Text + argv.Quoted(rest[1:])})
	}
	which := scripts{match: named(rest[0].Text), args: withoutDashes(rest[1:])}
	if s.runScripts(packages, which) {
		return true
	}
	// Since Yarn 2, a script with a colon in its name can be called from anywhere in the workspace.
	if !inWorkspaces && strings.Contains(rest[0].Text, ":") {
		return s.runScripts(s.workspace().withRoot(), which)
	}
	return s.execIn(execDirs, Recipe{Words: rest})
}

func (s *search) yarnWorkspaces(own argv.Args) []*jsPackage {
	w := s.workspace()
	switch {
	case s.call.Operand(0) == "workspace":
		return w.filter([]string{s.call.Operand(1)}, s.Dir)
	case s.call.Operand(1) == "run":
		return w.members
	}
	// The patterns of foreach may be names or paths.
	matching := func(option string) (found []*jsPackage) {
		for _, pattern := range own.Values(option) {
			found = append(found, w.filter([]string{pattern.Text, "./" + pattern.Text}, w.root.dir)...)
		}
		return found
	}
	included, excluded := matching("--include"), matching("--exclude")
	return slices.DeleteFunc(w.withRoot(), func(p *jsPackage) bool {
		return own.Has("--include") && !slices.Contains(included, p) || slices.Contains(excluded, p)
	})
}
