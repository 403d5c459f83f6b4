package tasks

import (
	"path"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/tasks/internal/makefile"
)

// gnuMake follows the recipes of the goals and of their prerequisites.
func gnuMake(s *search) bool {
	if s.call.Has("--help|--version") {
		return false
	}
	s.chdir(s.call.Args, "--directory")
	pretends := s.call.Has("--dry-run|--question|--touch")

	var goals []string
	var assignments []argv.Word
	overrides := map[string]string{}
	for _, operand := range s.call.Operands {
		name, value, assigns := strings.Cut(operand.Text, "=")
		_, err := strconv.Atoi(operand.Text)
		switch {
		case assigns:
			overrides[strings.TrimRight(name, ":")] = value
			assignments = append(assignments, operand.Word)
		case err != nil: // a number is the value of -j
			goals = append(goals, operand.Text)
		}
	}
	// A make that is started by a recipe inherits these.
	overrides["MAKE"] = "make" + argv.Quoted(assignments)
	if pretends {
		overrides["MAKE"] += " -n"
	}
	overrides["MAKECMDGOALS"] = strings.Join(goals, " ")

	for _, line := range s.readMakefiles(overrides).Lines(goals) {
		if pretends && !line.Always {
			continue
		}
		recipe := Recipe{Dir: s.Dir, Code: line.Code, Env: append(argv.Texts(assignments), line.Env...)}
		if line.File != "" {
			recipe.File, recipe.Name = paths.Resolve(s.Dir, line.File), path.Base(line.Goal)
		}
		s.add(recipe)
	}
	return true
}

func (s *search) readMakefiles(overrides map[string]string) *makefile.File {
	rules := makefile.New(makefile.Host{
		Read:   func(name string) (string, bool) { return s.Files.Read(paths.Resolve(s.Dir, name)) },
		Exists: func(name string) bool { return s.Files.Exists(paths.Resolve(s.Dir, name)) },
		Getenv: s.getenv,
		Dir:    s.Dir,
	}, overrides)
	for _, text := range s.call.Values("--eval") {
		rules.Parse("", text.Text)
	}
	for _, name := range s.call.Values("--file") {
		if name.Text == "-" || name.Text == "/dev/stdin" {
			rules.Parse("", s.Stdin)
		} else {
			rules.Include(name.Text)
		}
	}
	if s.call.Has("--file") {
		return rules
	}
	if file, found := s.first(s.Dir, "GNUmakefile", "makefile", "Makefile"); found {
		// Where letter case is ignored, a Makefile is also found as makefile, but git knows only its true name.
		rules.Include(s.trueName(file))
	}
	return rules
}

// trueName returns a file's name as its directory spells it.
func (s *search) trueName(file string) string {
	name := path.Base(file)
	spelled := name
	for _, entry := range s.Files.ReadDir(path.Dir(file)) {
		if entry == name {
			return name
		}
		if strings.EqualFold(entry, name) {
			spelled = entry
		}
	}
	return spelled
}
