package batch

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

// command is a simple command that is about to run.
type command struct {
	// Statement still lacks its words.
	frontend.Statement
	// name is in lower case if it is that of a built-in command, and line is all that follows it.
	name, line string
}

var builtins = []string{
	"rd", "rmdir", "del", "erase", "copy", "move", "ren", "rename", "md", "mkdir", "type", "dir", "echo",
	"cd", "chdir", "pushd", "popd", "set", "setlocal", "endlocal", "shift", "goto", "exit", "call",
	"start", "pause", "cls", "title", "color", "ver",
}

func (in *interpreter) simple(statement *simple, s state) []state {
	text, redirects := cutRedirects(in.expand(statement.text, s))
	if strings.TrimSpace(text) == "" && redirects.files == nil {
		return []state{s}
	}
	in.host.Spend(frontend.PathSteps*len(redirects.files), in.depth)
	c := command{Statement: frontend.Statement{
		Source: strings.TrimSpace(statement.text), Offset: statement.offset, Redirects: redirects.files,
		Dir: s.dir, Input: in.input, Env: s.env, Missing: s.missing,
	}}
	for _, redirect := range redirects.files {
		if redirect.Op == "<" {
			c.Input = in.host.Read(paths.Resolve(s.dir, redirect.Target.Text))
		}
	}
	in.output, s.failed, s.succeeded = "", false, false
	after := in.run(c.reading(text), s)
	if sink := redirects.sink; sink.Op != "" {
		in.host.Write(paths.Resolve(s.dir, sink.Target.Text), in.output, sink.Op == ">>")
	}
	return after
}

// reading splits a text into the command's name and the rest. A built-in needs no space after it: `cd..`, `rd/s`.
func (c command) reading(text string) command {
	text = strings.TrimLeft(text, " \t@")
	end := strings.IndexAny(text+" ", " \t/\\.,;:(")
	c.name, c.line = strings.ToLower(text[:end]), text[end:]
	isFile := strings.HasPrefix(c.line, ".") && !strings.HasPrefix(c.line, "..") && c.name != "echo" // start.bat
	if !slices.Contains(builtins, c.name) || isFile {
		c.name, c.line = "", text
	}
	return c
}

func (c command) with(texts ...string) frontend.Statement {
	for _, text := range texts {
		c.Words = append(c.Words, argv.Word{Text: text})
	}
	return c.Statement
}

// operands returns a built-in command's paths, and the letters of its switches in lower case.
func (c command) operands() (targets []string, switches string) {
	for _, token := range tokens(c.line) {
		if isSwitch(token) {
			switches += strings.ToLower(token)
		} else {
			targets = append(targets, pathOf(token))
		}
	}
	return targets, switches
}

func (in *interpreter) run(c command, s state) []state {
	switch argument := strings.TrimSpace(c.line); c.name {
	case "":
		return in.program(c, s)
	case "call":
		return in.call(c, s)
	case "start":
		in.start(c, s)
	case "cd", "chdir", "pushd", "popd":
		in.host.Note(c.with("cd"))
		return in.changeDir(c, s)
	case "echo":
		in.host.Note(c.with("echo", argument))
		in.output = strings.TrimPrefix(argument, ".") + "\n"
	case "set":
		s.env = assigned(s.env, strings.TrimLeft(c.line, " \t"))
		c.Env = s.env
		in.host.Note(c.Statement)
	case "setlocal":
		in.delayed = in.delayed || strings.Contains(strings.ToLower(argument), "enabledelayedexpansion")
	case "shift":
		s.args = slices.Concat(s.args[:1], s.args[min(2, len(s.args)):])
	case "goto":
		s.jump = strings.ToLower(strings.TrimPrefix(argument, ":"))
	case "exit":
		s.jump = "eof"
	default:
		in.output = in.fileCommand(c)
	}
	return []state{s}
}

// fileCommand reports a built-in command under one name, with its switches as options and its paths with slashes.
// One that a Unix program matches is reported as that.
func (in *interpreter) fileCommand(c command) (output string) {
	targets, switches := c.operands()
	recurses := strings.Contains(switches, "/s")
	var words []string
	switch c.name {
	case "rd", "rmdir":
		words = []string{"rd"}
		if recurses {
			words = append(words, "-s")
		}
	case "del", "erase":
		words, targets = []string{"del"}, in.filesIn(c.Dir, targets, recurses)
	case "dir":
		in.host.Note(c.with(append([]string{"ls"}, targets...)...))
		if len(targets) == 0 {
			targets = []string{"."}
		}
		return strings.Join(in.filesIn(c.Dir, targets, recurses), "\n") + "\n"
	case "copy", "move":
		words = []string{"cp"}
		if c.name == "move" {
			words[0] = "mv"
		}
		if len(targets) == 1 {
			targets = append(targets, ".")
		}
	case "ren", "rename":
		words = []string{"mv", "-n"}
		if len(targets) == 2 {
			targets[1] = path.Join(path.Dir(targets[0]), targets[1])
		}
	case "md", "mkdir":
		words = []string{"mkdir", "-p"}
	case "type":
		words = []string{"cat"}
	default:
		in.host.Note(c.Statement)
		return ""
	}
	if strings.Contains(switches, "/?") {
		return hole.Any
	}
	for _, name := range targets {
		if strings.EqualFold(name, "nul") {
			name = "/dev/null"
		}
		if strings.HasPrefix(name, "-") {
			name = "./" + name
		}
		words = append(words, name)
	}
	output, _ = in.host.Run(c.with(words...))
	return output
}

// filesIn returns what del and dir take paths to mean: a directory is its files, and /s looks at every depth.
func (in *interpreter) filesIn(dir string, targets []string, recurses bool) (files []string) {
	for _, name := range targets {
		_, isDir := in.host.Stat(paths.Resolve(dir, name))
		if isDir || strings.HasSuffix(name, "/") || hole.Only(name) && hole.Open(name) && recurses {
			name = strings.TrimSuffix(name, "/") + "/" + hole.Star
		}
		if parent, last := path.Split(name); recurses {
			name = parent + hole.Below + "/" + last
		}
		files = append(files, name)
	}
	return files
}

// assigned runs set. The value is all the rest of the line, with any space at its end.
func assigned(env []string, line string) []string {
	option, rest, _ := strings.Cut(line, " ")
	if isSwitch(option) {
		line = strings.TrimSpace(rest)
	}
	if end := strings.LastIndexByte(line, '"'); strings.HasPrefix(line, `"`) && end > 0 {
		line = line[1:end]
	}
	name, value, assigns := strings.Cut(line, "=")
	switch {
	case !assigns:
		return env
	case strings.EqualFold(option, "/a"):
		name, value = strings.TrimRight(name, " +-*/"), hole.Some
	case strings.EqualFold(option, "/p"):
		value = hole.Any
	}
	return frontend.Setenv(env, name, value)
}

// changeDir runs cd, pushd and popd. If the directory may be missing, the code also goes on where it was.
func (in *interpreter) changeDir(c command, s state) []state {
	moved, stayed := s, s
	moved.succeeded, stayed.failed = true, true
	targets, _ := c.operands()
	switch last := len(s.pushed) - 1; {
	case c.name == "popd" && last >= 0:
		moved.dir, moved.pushed = s.pushed[last], s.pushed[:last]
		return []state{moved}
	case len(targets) == 0:
		return []state{s}
	case c.name == "pushd":
		moved.pushed = append(slices.Clip(s.pushed), s.dir)
	}
	moved.dir = paths.Resolve(s.dir, strings.Join(targets, " "))
	in.host.Spend(frontend.PathSteps+(len(moved.dir)+len(s.pushed))/16, in.depth)
	if _, isDir := in.host.Stat(moved.dir); isDir {
		return []state{moved}
	}
	return []state{moved, stayed}
}
