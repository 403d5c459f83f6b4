package programs

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// describedRun follows what the `runs` and `sql` of a tool's description say. It reports whether one of them fits.
func (p *program) describedRun() bool {
	if p.tool == nil || len(p.tool.Runs) == 0 {
		return false
	}
	run, fits := p.call().Running()
	if !fits {
		return false
	}
	setup := p.setupFor(&run)
	inner := p.with(setup)
	if !run.Language.IsShell() && p.Captured {
		p.Print(p.printed())
	}
	module, runsModule := run.Own.Value(run.Module)
	if runsModule {
		inner.module(module, run.Rest)
		return true
	}
	hasCode := inner.codeInOptions(run)
	// A database client runs all that it is given. Other programs take their code from one place.
	takesAll := run.Language == tools.SQL || run.Language == tools.Redis
	if !hasCode || run.Operands == tools.EachCode || run.Operands == tools.EachFile {
		hasCode = inner.operands(run) || hasCode
	}
	switch {
	case run.Stdin && (!hasCode || takesAll):
		inner.with(Setup{UsedStdin: true}).code(run.Language, argv.Word{Text: p.Stdin})
	case !hasCode:
		p.Print(hole.Any)
	}
	return true
}

// setupFor works out where a run takes place and with which variables. It takes the assignments off run.Rest.
func (p *program) setupFor(run *tools.Running) Setup {
	setup := Setup{Remote: run.Remote, InHome: run.InHome, ClearEnv: run.ClearsEnv}
	setup.Dir, _ = run.Own.Value(run.Chdir)
	for _, pair := range run.Own.Values(run.Env) {
		if !strings.Contains(pair.Text, "=") {
			pair.Text += "=" + p.Getenv(pair.Text)
		}
		setup.Env = append(setup.Env, pair.Text)
	}
	if program, _ := run.Own.Value(run.Entrypoint); program != "" {
		run.Rest = append(argv.Of(program), run.Rest...)
	}
	switch p.name {
	case "env":
		p.env(run, &setup)
	case "docker", "podman", "nerdctl":
		if program := imageProgram(run); program != "" {
			run.Rest = append(argv.Of(program), run.Rest...)
		}
	case "heroku": // of several words, it quotes again those that have a space
		run.Rest = slices.Clone(run.Rest)
		for i, word := range run.Rest {
			if i > 0 && strings.Contains(word.Text, " ") {
				run.Rest[i].Text = argv.Quote(word.Text)
			}
		}
	case "tmux": // the names of keys are not text
		isKey := func(word argv.Word) bool { return slices.Contains([]string{"Enter", "C-m", "C-c"}, word.Text) }
		run.Rest = slices.DeleteFunc(slices.Clone(run.Rest), isKey)
	}
	for run.Assignments && len(run.Rest) > 0 && strings.Contains(run.Rest[0].Text, "=") {
		setup.Env, run.Rest = append(setup.Env, run.Rest[0].Text), run.Rest[1:]
	}
	return setup
}

// codeInOptions follows the code and the files of code that options give. It reports whether there are any.
func (p *program) codeInOptions(run tools.Running) bool {
	pieces, files := run.Own.Values(run.Code), run.Own.Values(run.File)
	_, isInterpreted := interpreted(run.Language)
	if isInterpreted && len(pieces) > 1 { // `perl -e A -e B` is one program
		pieces = argv.Of(strings.Join(argv.Texts(pieces), "\n"))
	}
	for _, code := range pieces {
		if p.name == "aws" && run.Code == "--parameters" {
			code.Text = ssmCommands(code.Text)
		}
		p.code(run.Language, code, run.Rest...)
	}
	for _, file := range files {
		p.codeFiles(run.Language, file.Text, run.Rest...)
	}
	return len(pieces)+len(files) > 0
}

// operands follows the operands in their role. It reports whether they hold any code.
func (p *program) operands(run tools.Running) bool {
	if len(run.Rest) == 0 {
		return false
	}
	switch run.Operands {
	case tools.Command, tools.Subcommand, tools.AfterDashes:
		p.Start(run.Rest)
	case tools.Package:
		command := slices.Clone(run.Rest)
		command[0].Text = programOf(command[0].Text)
		p.Start(command)
	case tools.JoinedCode:
		p.code(run.Language, argv.Word{Text: argv.Joined(run.Rest)})
	case tools.Script:
		p.script(run.Language, run.Rest)
	case tools.EachCode:
		for _, code := range run.Rest {
			p.code(run.Language, code)
		}
	case tools.EachFile: // an operand that is no file, such as a database's name, leaves standard input to be read
		for _, file := range run.Rest {
			p.codeFiles(run.Language, file.Text)
		}
		return slices.ContainsFunc(run.Rest, func(file argv.Word) bool { return p.Exists(file.Text) })
	default:
		return false
	}
	return true
}

// code follows text in any language. args are for an interpreter's code.
func (p *program) code(language tools.Language, code argv.Word, args ...argv.Word) {
	switch {
	case language.IsShell():
		p.Shell(language, code.Text, nil)
	case language == tools.SQL:
		p.query(code)
	case language == tools.Redis:
		p.redis(code.Text)
	default:
		p.interpret(language, code.Text, args)
	}
}

// codeFiles follows a file of code, or each that a wildcard finds.
func (p *program) codeFiles(language tools.Language, name string, args ...argv.Word) {
	names := []string{name}
	if !hole.None(name) && !p.Remote {
		names = p.Disk.Matching(paths.Resolve(p.Dir, name))
	}
	for _, name := range names {
		code, inside := p.Open(name)
		p.as(inside).code(language, argv.Word{Text: code}, args...)
	}
}

// script follows a file that an interpreter is given, with its arguments.
func (p *program) script(language tools.Language, words []argv.Word) {
	if name, isPackage := strings.CutPrefix(words[0].Text, "npm:"); isPackage { // as Deno runs one
		p.Start(append(argv.Of(programOf(name)), words[1:]...))
		return
	}
	if words[0].Text != "-" {
		// `python manage.py flush` is judged like `./manage.py flush`.
		script := newProgram(p.Report(words))
		if script.entryFile() {
			return
		}
		if !script.describedRun() {
			script.task()
		}
	}
	code, inside := p.Open(words[0].Text)
	if language.IsShell() {
		inside.Shell(language, code, words)
	} else {
		p.as(inside).code(language, argv.Word{Text: code}, words[1:]...)
	}
}

// module follows `python -m`: as a program of the module's name, and into its file if that is in the directory.
func (p *program) module(name string, args []argv.Word) {
	p.Start(append(argv.Of(name), args...))
	p.codeFiles(tools.Python, strings.ReplaceAll(name, ".", "/")+".py", args...)
}
