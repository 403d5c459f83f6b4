// Package frontend is what the readers of PowerShell and cmd have in common: the host that they hand
// commands to, and Windows' ways with paths and command lines. Any text here may hold holes.
package frontend

import "github.com/shellbrake/shellbrake/internal/base/argv"

// Host follows the programs that a front end finds, and is its only view of the machine.
// Each piece of code has a Host of its own, which knows where that code came from.
type Host interface {
	// Run reports a statement and follows its program. It returns what the program prints,
	// and the host for whatever the statement starts in turn.
	Run(Statement) (output string, inner Host)
	// Note is Run for a statement that the front end carries out itself.
	Note(Statement) (inner Host)
	// Eval prepares to run text as code. It reports false if there is nothing to follow, or a limit is reached.
	Eval(text string) (code string, inner Host, ok bool)
	// Load is Eval for the text of a script file.
	Load(file string) (code string, inner Host, ok bool)

	// Stat tells whether an absolute path exists, and whether it is a directory.
	Stat(file string) (exists, isDir bool)
	// Read returns what a file holds, which may be a hole that stands for it.
	Read(file string) string
	// Write notes what the code saves to a file, in case it goes on to run it.
	Write(file, text string, appends bool)
	// Getenv returns an inherited variable, or a hole.
	Getenv(name string) string
	// Number returns a number that it has not returned before.
	Number() int

	// Spend charges for steps taken at a depth of nesting, and reports whether the front end may go on.
	Spend(steps, depth int) bool
	// Unparsed reports a syntax error, and the text from there on.
	Unparsed(reason, rest string)
}

// The costs of work, in the steps that Host.Spend counts.
const (
	BytesPerStep = 128
	// PathSteps is for a path that is looked up on the disk.
	PathSteps = 4
	// MaxDepth is the nesting past which Host.Spend refuses.
	MaxDepth = 200
)

// Statement is one command, after expansion. It has no words if it only sets variables or redirects.
type Statement struct {
	// Source is the statement as written, and Offset its place in the code.
	Source string
	Offset int

	Words     []argv.Word
	Redirects []Redirect
	// Dir is the working directory and Input the standard input.
	Dir, Input string
	// Env holds NAME=value for each environment variable that the code has set so far.
	Env []string
	// Missing lists the paths that a test on the way here has found not to exist.
	Missing []string
	// Pipeline is a Number that the stages of one pipeline share, or 0, and Stage counts them from 0.
	Pipeline, Stage int
	// Remote is set when the statement runs on another machine.
	Remote bool
	// Captured is set when its output goes to a pipe, a variable or a file.
	Captured bool
}

// Redirect connects a statement to a file.
type Redirect struct {
	// Op is "<", ">" or ">>".
	Op     string
	Target argv.Word
}

// Start is what a shell starts with.
type Start struct {
	Dir, Input string
	// Script is the file that holds the code, or "".
	Script string
	Args   []argv.Word
}
