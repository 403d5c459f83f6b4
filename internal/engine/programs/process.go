// Package programs follows a program into what it runs, prints and leaves on the disk.
//
// Most programs are followed by their description in the catalog. Those that take reasoning, such as find,
// xargs and git, have a file here. The shell's side of it is the Process interface, which parse implements.
package programs

import (
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Process is a program that is about to run, in the shell that starts it.
type Process interface {
	tools.Process
	Snapshot() State
	// Getenv returns a variable, or a hole.
	Getenv(name string) string
	// Spend charges steps to the line's budget, and reports whether the walk may go on.
	Spend(steps int) bool
	// Fresh returns a hole for a name that the program makes up.
	Fresh() string

	Print(text string)
	// Apply notes a change to the disk.
	Apply(use effect.Use)
	// Contents returns what reading a file, or "-", would yield.
	Contents(name string) string

	// With returns the process as it is for what it starts next.
	With(setup Setup) Process
	// Open reads a file of code, and returns the process as it is inside that file. code is a hole if it is not known.
	Open(name string) (code string, inside Process)
	// Enter charges for code that is about to be followed, and reads the files that it stands for.
	// ok is false if it is past a limit.
	Enter(code string) (filled string, inside Process, ok bool)

	// Start reports a program that this one starts, and follows it.
	Start(words []argv.Word)
	// Report is Start without following. It is also for a command that this one amounts to,
	// as `find -delete` does to rm.
	Report(words []argv.Word) Process
	// Query reports SQL that reaches a database.
	Query(sql argv.Word)
	// Shell follows code in a new shell. params are $0 and the positional parameters.
	Shell(language tools.Language, code string, params []argv.Word)
}

// State is what a Process starts with.
type State struct {
	Words      []argv.Word
	Dir, Stdin string
	Remote     bool
	// Captured is set if anything reads its output, and Outputs are the files that redirects overwrite with it.
	Captured bool
	Outputs  []string
	// Upstream is the command whose output is piped straight into it, or nil.
	Upstream []argv.Word
	// Script is the file that the code being followed was read from, or "".
	Script string
	Disk   *disk.Disk
}

// Setup is what a program changes for the commands that it starts. The zero value changes nothing.
type Setup struct {
	// Remote moves to another machine, whose directory and variables are not known. InHome starts in a home there.
	Remote, InHome bool
	ClearEnv       bool
	// Env holds NAME=value to export, or NAME to unset.
	Env []string
	// EnvFiles are the .env files that it loads.
	EnvFiles []string
	// Dir may be relative.
	Dir string
	// Errexit is `set -e`, for a shell.
	Errexit bool
	// UsedStdin says that the program has taken standard input for itself, and Quiet that it keeps the output.
	UsedStdin, Quiet bool
	// Maybe says that the commands might not run.
	Maybe bool
	// Source is the text to report in place of the program's own statement.
	Source string
	// File and Task name the recipe that holds the code. If that is running already, nothing is followed.
	File, Task string
	// Imported says that File is a module which the code being followed imports.
	Imported bool
}
