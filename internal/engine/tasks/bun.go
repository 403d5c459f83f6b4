package tasks

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// bunCommands are not read as the name of a script or of a program.
var bunCommands = []string{
	"a", "add", "audit", "build", "c", "create", "help", "info", "init", "link", "outdated", "patch",
	"pm", "remove", "repl", "rm", "test", "uninstall", "unlink", "update", "upgrade", "why", "x",
}

// bun runs a script, a file or a program, whichever it finds first.
func bun(s *search) bool {
	at := 0
	command := s.call.Operand(0)
	if command == "run" || command == "exec" {
		at++
	}
	own, rest := s.split(at)
	if own.Has("--help|--version") || len(rest) == 0 || slices.Contains(bunCommands, command) {
		return false
	}
	s.chdir(own, "--cwd")

	switch command {
	case "exec":
		return s.execIn(nil, Recipe{Code: argv.Joined(rest)})
	case "install", "i", "ci":
		skips := len(s.call.Operands) > 1 || s.call.Has("--ignore-scripts|--dry-run|--help")
		return !skips && s.runLifecycle(s.installedPackages(), installScripts)
	case "publish":
		return !s.call.Has("--ignore-scripts|--help") && s.runLifecycle(s.currentPackage(), lifecycleOf(command, false))
	}

	packages := s.currentPackage()
	if own.Has("--filter|--workspaces") {
		packages = s.workspace().filter(argv.Texts(own.Values("--filter")), s.Dir)
	}
	switch name := rest[0].Text; {
	case s.runScripts(packages, scripts{match: named(name), args: withoutDashes(rest[1:])}):
		return true
	case strings.HasSuffix(name, ".sh"):
		return s.runFile("sh", rest)
	case strings.Contains(name, "."): // as under node, a file such as seed.ts is then known by its name
		return s.execIn(nil, Recipe{Words: append(argv.Of("node"), rest...)})
	case name == "-":
		return s.execIn(nil, Recipe{Code: s.Stdin, Interpreter: "node"})
	}
	return s.execIn(nil, Recipe{Words: rest})
}
