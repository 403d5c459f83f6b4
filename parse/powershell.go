package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/batch"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// windowsCode follows code in a new shell if its language is PowerShell's or cmd's, and reports whether it is.
func (w *walker) windowsCode(code string, args []Word, at *world, sc scope) bool {
	switch sc.language {
	case tools.PowerShell:
		w.powerShell(code, args, at, sc)
	case tools.Cmd:
		w.batch(code, args, at, sc)
	default:
		return false
	}
	return true
}

// powerShell follows code in a new PowerShell.
func (w *walker) powerShell(code string, args []Word, at *world, sc scope) {
	w.inFrontEnd(powershell.Run, code, args, at, sc)
}

// batch follows code in a new cmd.
func (w *walker) batch(code string, args []Word, at *world, sc scope) {
	w.inFrontEnd(batch.Run, code, args, at, sc)
}

type frontEnd func(host frontend.Host, code string, start frontend.Start)

func (w *walker) inFrontEnd(run frontEnd, code string, args []Word, at *world, sc scope) {
	start := frontend.Start{Dir: at.dir, Input: sc.stdin, Args: args}
	if sc.script != nil && (sc.parent == nil || sc.script != sc.parent.Script) {
		start.Script = sc.script.Path
	}
	if code, inner, ok := (&host{w, at.inherited(), sc}).Eval(code); ok {
		run(inner, code, start)
	}
	w.print(sc, hole.Any)
}

// windowsShell follows pwsh, powershell, cmd, forfiles and script files. It reports whether c is one of those.
func (w *walker) windowsShell(c *Command, at *world, sc scope) bool {
	name := strings.TrimSuffix(strings.ToLower(c.Name()), ".exe")
	sc.parent = c
	switch {
	case name == "pwsh", name == "powershell":
		w.startPowerShell(powershell.ReadCommandLine(name, c.args()), at, sc)
	case name == "cmd":
		w.startCmd(c, false, at, sc)
	case name == "forfiles":
		w.batch(batch.ForFiles(c.args()), nil, at, sc)
	case strings.HasSuffix(name, ".ps1"):
		w.startPowerShell(powershell.Launch{File: c.Words[0].Text, Args: c.args()}, at, sc)
	case !batch.IsScript(name):
		return false
	case w.disk.Exists(located(c.Words[0].Text, at, sc)) && !strings.Contains(c.Words[0].Text, "node_modules"):
		code, sc := w.scriptText(c.Words[0].Text, at, sc)
		w.batch(code, c.args(), at, sc)
	default: // such as npm.cmd, which only starts the program of that name
		words := append(argv.Of(strings.TrimSuffix(name, path.Ext(name))), c.args()...)
		w.program(w.reportInner(c, Program, words, at, sc), at, sc)
	}
	return true
}

func (w *walker) startPowerShell(launch powershell.Launch, at *world, sc scope) {
	switch {
	case launch.File != "":
		launch.Code, sc = w.scriptText(launch.File, at, sc)
	case launch.Stdin:
		launch.Code, sc.stdin = sc.stdin, hole.Any
	}
	if launch.Dir != "" {
		at = at.in(paths.Resolve(at.dir, launch.Dir))
	}
	w.powerShell(launch.Code, launch.Args, at, sc)
}

// startCmd follows cmd.exe. verbatim is as for batch.CommandLine.
func (w *walker) startCmd(c *Command, verbatim bool, at *world, sc scope) {
	code, found := batch.CommandLine(c.args(), verbatim)
	if !found {
		code, sc.stdin = sc.stdin, hole.Any
	}
	sc.parent = c
	w.batch(code, nil, at, sc)
}

// alsoAsWindowsCode follows shell text once more, in PowerShell or cmd, if it is written for one of them: an agent's
// tool may be named for one shell and start another. found holds the commands that bash would make of it.
func (w *walker) alsoAsWindowsCode(text string, found []*Command, at *world, sc scope) {
	var cmdlets []*Command
	isPowerShell, isBatch := false, false
	for _, c := range found {
		switch {
		case c.Parent != sc.parent || len(c.Words) == 0:
		case c.Kind == Unparsed:
			isPowerShell = isPowerShell || glob.MatchAny([]string{"[[]system.io.*", "[[]io.*"}, strings.ToLower(text))
			isBatch = isBatch || glob.MatchAny([]string{"*if exist *", "*if not exist *",
				"for /? *"}, strings.ToLower(text))
		case powershell.IsCmdlet(c.Words[0].Text), slices.Contains([]string{"irm", "iwr"}, c.Words[0].Text):
			isPowerShell, cmdlets = true, append(cmdlets, c)
		case slices.Contains([]string{"rd", "rmdir", "del", "erase"}, c.Words[0].Text) && slices.ContainsFunc(c.args(),
			isDeleteSwitch):
			w.batch(c.Source, nil, at.in(c.Dir), sc)
			c.Words = nil
		}
	}
	if isBatch {
		w.batch(text, nil, at, sc)
	}
	if !isPowerShell {
		return
	}
	before := len(w.line.Commands)
	w.powerShell(text, nil, at, sc)
	reread := map[string]bool{}
	for _, c := range w.line.Commands[before:] {
		reread[c.Name()] = true
	}
	for _, c := range cmdlets {
		if reread[c.Name()] { // bash has no such command, and has misread its paths
			c.Words = nil
		}
	}
}

func isDeleteSwitch(word Word) bool {
	return slices.Contains([]string{"/s", "//s", "/q", "/f", "/s/q", "/q/s"}, strings.ToLower(word.Text))
}
