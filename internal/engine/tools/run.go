package tools

import (
	"path"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Run is one way in which a program runs a command, code or SQL. Options are given as spellings separated by `|`.
type Run struct {
	When Spec
	// Operands says what the operands are that follow the subcommand and Skip more, such as a host or a duration.
	Operands Role
	Skip     int
	// Code names the options whose value is code, and File those that name a file of it.
	Code, File string
	// Stdin is set if the program reads code from standard input when it is given no other.
	Stdin    bool
	Language Language
	// Dialect is set for SQL.
	Dialect Dialect
	// Module names the option whose value runs as a program, with all that follows it, as Python's -m does.
	Module string
	// Entrypoint names the option whose value goes in front of the command.
	Entrypoint string

	// Remote is set if the code runs on another host or in a container, and InHome if it starts in a home there.
	Remote, InHome bool
	// Chdir names the options that set the directory, and Env those whose value is NAME=value, or a NAME to hand on.
	Chdir, Env string
	// Assignments is set if NAME=value may come before the command, and ClearsEnv if nothing else is handed on.
	Assignments, ClearsEnv bool
}

// Role is what a program takes its operands for. The zero value runs none of them.
type Role string

// The roles, as the catalog spells them.
const (
	// Command is a program and its arguments, so the wrapper's own options end there.
	Command Role = "command"
	// Package is a Command whose program may be written as @scope/name@version.
	Package Role = "package"
	// Subcommand is a Command that starts with the subcommand's last word, as in `minikube kubectl get pods`.
	Subcommand Role = "subcommand"
	// AfterDashes is a Command that follows `--`.
	AfterDashes Role = "after_dashes"
	// JoinedCode is like Command, but the words are joined and read as code, as ssh does.
	JoinedCode Role = "joined_code"
	// Script is like Command, but the first word is a file of code.
	Script Role = "script"
	// EachCode reads each operand as code, and EachFile as a file of code.
	EachCode Role = "each_code"
	EachFile Role = "each_file"
)

// Language is what code is written in. The zero value is the POSIX shell's.
type Language string

// The languages, as the catalog spells them.
const (
	Shell      Language = ""
	Zsh        Language = "zsh"
	PowerShell Language = "powershell"
	Cmd        Language = "cmd"
	SQL        Language = "sql"
	Redis      Language = "redis"
	Python     Language = "python"
	JavaScript Language = "javascript"
	Ruby       Language = "ruby"
	Perl       Language = "perl"
	Awk        Language = "awk"
	PHP        Language = "php"
)

// IsShell reports whether the language is one of commands, which parse follows itself.
func (l Language) IsShell() bool { return l == Shell || l == Zsh || l == PowerShell || l == Cmd }

// Dialect is a kind of SQL. The zero value is read as Postgres.
type Dialect string

// The dialects, as the catalog spells them.
const (
	Postgres  Dialect = "postgres"
	MySQL     Dialect = "mysql"
	SQLite    Dialect = "sqlite"
	SQLServer Dialect = "sqlserver"
)

// Running is a Run fitted to a call.
type Running struct {
	*Run
	// Own is the call without the command that it runs, whose options are not the wrapper's.
	Own Invocation
	// Rest are the words that have the Run's role.
	Rest []argv.Word
}

// Running finds the first of the tool's Runs that fits the call.
func (c *Invocation) Running() (Running, bool) {
	for i := range c.Tool.Runs {
		run := &c.Tool.Runs[i]
		hit, isCalled := c.Fit(&Spec{Subcommand: run.When.Subcommand})
		if !isCalled {
			continue
		}
		r := c.split(run, hit.Rest)
		if _, fits := r.Own.Fit(&run.When); fits && !r.Own.Has("--help|-help|--version|-version") {
			return r, true
		}
	}
	return Running{}, false
}

// split parts the program's own words from those that it runs. operands are those after the subcommand.
func (c *Invocation) split(run *Run, operands []argv.Operand) Running {
	words := c.Argv[1:]
	start := len(words) // of the command
	switch run.Operands {
	case Command, Package, JoinedCode, Script:
		start = c.commandStart(operands, run.Skip)
	case AfterDashes:
		if i := slices.IndexFunc(operands, func(o argv.Operand) bool { return o.AfterDashes }); i >= 0 {
			start = operands[i].Position
		}
	case Subcommand:
		start = c.Operands[len(c.Operands)-len(operands)-1].Position
		isDashes := func(word argv.Word) bool { return word.Text == "--" }
		own := Read(c.Argv[:start+2], c.Tool, c.Process)
		return Running{run, own, slices.DeleteFunc(slices.Clone(words[start:]), isDashes)}
	default:
		return Running{run, *c, argv.Words(operands[min(run.Skip, len(operands)):])}
	}
	for _, option := range c.Options {
		switch {
		case option.Next > start:
		case option.Is(run.Module):
			start = option.Next
		case option.Is(run.Entrypoint) && run.Skip > 0 && len(operands) >= run.Skip:
			start = operands[run.Skip-1].Position + 1 // all that follows the image is for the entrypoint
		}
	}
	return Running{run, Read(c.Argv[:start+1], c.Tool, c.Process), words[start:]}
}

// commandStart returns the position of the command that follows skip operands.
func (c *Invocation) commandStart(operands []argv.Operand, skip int) int {
	if skip >= len(operands) {
		return len(c.Argv) - 1
	}
	// A word after an option that the grammar lacks may be its value, which moves the command to the right.
	// The first reading that finds a known program wins.
	const mostDoubts = 4
	for i, last := 0, skip; i <= min(last, skip+mostDoubts) && i < len(operands); i++ {
		if i >= skip && Find(path.Base(operands[i].Text)) != nil {
			return operands[i].Position
		}
		if operands[i].Doubtful && hole.None(operands[i].Text) {
			last++
		}
	}
	return operands[skip].Position
}
