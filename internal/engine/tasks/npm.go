package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// npm reads every option in front of `--` as its own, wherever it stands.
func npm(s *search) bool {
	args := s.call.Args
	if args.Has("--help|--version") {
		return false
	}
	s.chdir(args, "--prefix")
	which := scripts{args: args.From(1), skipHooks: args.Has("--ignore-scripts")}

	switch command := args.Operand(0); {
	case slices.Contains([]string{"run", "run-script", "rum", "urn"}, command) && len(args.Operands) > 1:
		which.match, which.args = named(args.Operand(1)), args.From(2)
	case slices.Contains([]string{"test", "t", "tst"}, command):
		which.match = named("test")
	case slices.Contains([]string{"start", "stop"}, command):
		which.match = named(command)
	case command == "restart":
		if s.runScripts(s.npmPackages(), scripts{match: named(command), args: which.args}) {
			return true
		}
		which.match = func(name string) bool { return name == "stop" || name == "start" }
	case slices.Contains([]string{"exec", "x"}, command):
		code, _ := args.Value("--call")
		if code != "" {
			return s.execIn(s.npmPackages(), Recipe{Code: code})
		}
		program := args.From(1)
		if at := strings.LastIndexByte(args.Operand(1), '@'); at > 0 { // as in prisma@6
			program[0].Text = program[0].Text[:at]
		}
		return s.execIn(s.npmPackages(), Recipe{Words: program})
	case which.skipHooks:
		return false
	case slices.Contains([]string{"install", "i", "ci", "clean-install"}, command):
		installsAll := len(args.Operands) == 1 && !args.Has("--dry-run")
		return installsAll && s.runLifecycle(s.installedPackages(), installScripts)
	default:
		events := lifecycleOf(command, len(args.Operands) > 1)
		return events != "" && s.runLifecycle(s.npmPackages(), events)
	}
	return s.runScripts(s.npmPackages(), which)
}

// npmPackages returns the packages that npm acts on. A workspace is given by its name, its directory or the one above.
func (s *search) npmPackages() []*jsPackage {
	selectors := argv.Texts(s.call.Values("--workspace"))
	if slices.Contains(selectors, "s") { // -ws is short for --workspaces, and not a cluster
		selectors = nil
	} else if len(selectors) == 0 && !s.call.Has("--workspaces") {
		return s.currentPackage()
	}
	w := s.workspace()
	packages := slices.DeleteFunc(w.members, func(p *jsPackage) bool {
		return len(selectors) > 0 && !slices.ContainsFunc(selectors, func(selector string) bool {
			dir := paths.Resolve(s.Dir, selector)
			return !hole.None(selector) || selector == p.name || dir == p.dir || dir == path.Dir(p.dir)
		})
	})
	if s.call.Has("--include-workspace-root") {
		return append(packages, w.root)
	}
	return packages
}
