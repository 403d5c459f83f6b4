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

// call runs a label of this script, or any other command.
func (in *interpreter) call(c command, s state) (after []state) {
	in.depth++
	defer func() { in.depth-- }()
	args := tokens(c.line)
	if len(args) == 0 || !in.host.Spend(len(args)/2, in.depth) {
		return []state{s}
	}
	name, isLabel := strings.CutPrefix(args[0], ":")
	if !isLabel {
		return in.run(c.reading(c.line), s)
	}
	inner := s
	inner.args = slices.Concat(s.args[:1], args[1:])
	for _, line := range in.targets(strings.ToLower(name), len(in.lines)) {
		after = append(after, in.runFrom(line, inner)...)
	}
	return returned(after, s)
}

// returned gives the caller its own arguments back.
func returned(states []state, caller state) []state {
	for i := range states {
		states[i].args = caller.args
	}
	if len(states) == 0 {
		return []state{caller}
	}
	return states
}

// start runs a command in another window. A first argument in quotation marks is only that window's title.
func (in *interpreter) start(c command, s state) {
	p := parser{code: c.line}
	for titled := false; ; {
		before := p.pos
		switch word := p.word(); {
		case strings.EqualFold(word, "/d"):
			c.Dir = paths.Resolve(s.dir, pathOf(p.word()))
		case strings.HasPrefix(word, `"`) && !titled:
			titled = true
		case !strings.HasPrefix(word, "/"):
			s.dir, c.line = c.Dir, c.line[before:]
			in.call(c, s)
			return
		}
	}
}

// program runs a program, or a batch file in this same cmd.
func (in *interpreter) program(c command, s state) []state {
	words := frontend.Fields(c.line)
	if len(words) == 0 {
		in.host.Note(c.Statement)
		return []state{s}
	}
	if len(words[0]) == 2 && words[0][1] == ':' { // it changes the drive
		s.dir = paths.Resolve(s.dir, frontend.Path(words[0]))
		return []state{s}
	}
	words[0] = frontend.Program(words[0])
	for i := 1; i < len(words) && !frontend.IsShell(words[0]); i++ {
		words[i] = frontend.Argument(words[i])
		if !strings.Contains(words[i], " ") {
			words[i] = hole.Glob(words[i]) // programs expand wildcards themselves
		}
	}
	if strings.EqualFold(path.Base(words[0]), "cmd") { // it reads the line as it stands
		_, rest, _ := strings.Cut(c.line, " ")
		code, _ := CommandLine([]argv.Word{{Text: strings.TrimSpace(rest)}}, true)
		if code, inner, ok := in.host.Note(c.with(words...)).Eval(code); ok {
			runScript(inner, code, in.depth, state{dir: s.dir, env: s.env, args: []string{""}})
		}
		return []state{s}
	}
	file, isScript := in.findScript(s.dir, words[0])
	if !isScript {
		in.output, _ = in.host.Run(c.with(words...))
		return []state{s}
	}
	code, inner, ok := in.host.Note(c.with(words...)).Load(file)
	if !ok {
		return []state{s}
	}
	called := s
	called.args = append([]string{file}, tokens(c.line)[1:]...)
	return returned(runScript(inner, code, in.depth, called), s)
}

// findScript looks for a batch file as cmd does: in the working directory first, and with or without its extension.
func (in *interpreter) findScript(dir, name string) (file string, found bool) {
	in.host.Spend(2*frontend.PathSteps, in.depth)
	for _, extension := range []string{"", ".bat", ".cmd"} {
		file = paths.Resolve(dir, name+extension)
		if !IsScript(file) {
			continue
		}
		if exists, isDir := in.host.Stat(file); exists && !isDir {
			return file, true
		}
	}
	return "", false
}

// IsScript reports whether a file has the name of a batch file.
func IsScript(file string) bool {
	return slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(path.Ext(file)))
}

// ForFiles returns the command that forfiles runs, with a pattern in place of the file that it has found.
func ForFiles(args []argv.Word) (code string) {
	dir, depth, name := ".", "", hole.Star
	for i, arg := range args {
		next := args[min(i+1, len(args)-1)].Text
		switch strings.ToLower(strings.Replace(arg.Text, "//", "/", 1)) {
		case "/p":
			dir = next
		case "/m":
			name = next
		case "/s":
			depth = hole.Below + "/"
		case "/c":
			code = next
		}
	}
	file := quoted(dir + "/" + depth + name)
	return strings.NewReplacer("@path", file, "@PATH", file, "@file", file, "@FILE", file).Replace(code)
}
