package parse

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// Kind says what a Command stands for.
type Kind uint8

const (
	// Program is a program, builtin or function call. It has no words when it only assigns or redirects.
	Program Kind = iota
	// Query is SQL that reaches a database. Its one word is the SQL.
	Query
	// ForkBomb is a function that starts copies of itself without waiting for them.
	ForkBomb
	// Unparsed reports a syntax error, which its one word describes. What could be salvaged follows it.
	Unparsed
	// Unchecked reports code that was skipped because of the limit that its one word names.
	Unchecked
)

// Command is one thing that would run. Work done without a program, such as `find -delete`
// or Python's shutil.rmtree, is reported as the command that does the same.
type Command struct {
	Kind Kind
	// Words are the program and its arguments, after expansion.
	Words []Word
	// Env holds the NAME=value assignments in front of the program.
	Env []string
	// EnvFiles are the .env files that task runners on the way have loaded. The first to set a variable wins.
	EnvFiles []string
	// Redirects are those that name a file.
	Redirects []Redirect
	// Uses is set, and Words is empty, for an agent's own tool that reads or writes files without a program.
	Uses []FileUse
	// Dir is the working directory and Input the standard input, both encoded like Word.Text.
	Dir, Input string
	// Remote is set when the command runs on another host or in a container.
	Remote bool
	// Background is set when the line goes on without waiting for the command, as after `&`.
	Background bool
	// Captured is set when its output goes to a pipe, a variable, a file or the program that starts it.
	Captured bool
	// CapturedIn is the variable that a POSIX shell assigns its output to, as in `NAME=$(command)`.
	CapturedIn string
	// RedirectedTo is the file, or the descriptor's number, that a POSIX redirect of its own sends its output to.
	RedirectedTo string
	// Makes lists the directories that the command creates, and Missing the paths that
	// a test on the way to it has found not to exist.
	Makes, Missing []string

	// Source is the statement as written, and Offset its place in the text that holds it.
	Source string
	Offset int
	// Parent is the wrapper, shell or script runner that starts the command, or nil.
	Parent *Command
	// Script is the file that the command was read from, or nil if it was typed.
	Script *Script
	// Pipeline is a number that the stages of one pipeline share, and Stage counts them from 0.
	Pipeline, Stage int

	// shell is the state of the shell that starts it, with its own assignments.
	shell *world
}

// Script is a file, or an entry in one, that holds code.
type Script struct {
	// Path is the file and Name what the code was called by: a file name, script name or make target.
	Path, Name string
	// Written is set when the line itself writes the file first.
	Written bool
	// Imported is set for a module, and Importer is then the script that has led to it, or nil if that code was typed.
	Imported bool
	Importer *Script
}

// Word is one expanded argument.
//
// Its method Value returns its text, or false if only running the command would reveal it, and String
// shows it to people, with "…" for what is unknown. Its field Text has private-use runes in place of
// unknown parts and wildcards, in an encoding that may change. Start and End locate it in its command's
// Source, and are both 0 if it is not there.
type Word = argv.Word

type (
	// FileUse is one operation on the file, or the pattern of files, that a word names.
	FileUse = effect.Use
	// FileOp is what happens to a file. Its methods, such as Writes and Deletes, tell the kinds apart.
	FileOp = effect.Op
	// FileOrigin is where a written file's content comes from. The zero value is not known.
	FileOrigin = effect.Origin
	// FileSieve says which files are left out when a directory is read.
	FileSieve = effect.Sieve
)

// Redirect connects a command to a file.
type Redirect struct {
	// Op is "<", ">" or ">>".
	Op     string
	Target Word
}

// Name is the program's name without its directory, or "" if there is no program.
func (c *Command) Name() string {
	if c.Kind != Program || len(c.Words) == 0 {
		return ""
	}
	name := c.Words[0].Text
	return name[strings.LastIndexByte(name, '/')+1:]
}

// Environ returns, as NAME=value, the variables that the line gives the program: by assignments in front of it,
// by export, or through a wrapper. One that the line has unset has an empty value. Values are encoded like
// Word.Text. inherits reports whether the program also gets the environment that the line itself started with.
func (c *Command) Environ() (pairs []string, inherits bool) {
	if c.shell == nil {
		return c.Env, !c.Remote
	}
	c.shell.names.each(func(k key, v *value) {
		switch {
		case k.kind != variable || k.name == "@":
		case len(v.items) == 0:
			pairs = append(pairs, k.name+"=")
		case v.exported:
			pairs = append(pairs, k.name+"="+v.items[0])
		}
	})
	slices.Sort(pairs)
	return pairs, !c.shell.isolated
}

// LookupEnv returns what the line has made of one variable. decided is false if it has left it as it was inherited.
// A variable that is assigned and not exported counts, since one that matters to a program is mostly exported already.
func (c *Command) LookupEnv(name string) (text string, decided bool) {
	if c.shell == nil {
		for _, pair := range slices.Backward(c.Env) {
			if text, found := strings.CutPrefix(pair, name+"="); found {
				return text, true
			}
		}
		return "", c.Remote
	}
	v := c.shell.get(variable, name)
	if v == nil || len(v.items) == 0 {
		return "", v != nil || c.shell.isolated
	}
	return v.items[0], true
}

// Wildcards reports whether the line has made the command's wildcards match names that start with a dot, as dotglob
// and GLOBIGNORE do, and names in any letter case.
func (c *Command) Wildcards() (dotFiles, anyCase bool) {
	for ; c != nil; c = c.Parent { // a wrapper's shell has expanded the words that it passes on
		if c.shell != nil {
			ignored, _ := c.LookupEnv("GLOBIGNORE")
			dotFiles = dotFiles || ignored != "" || c.shell.hasOption("dotglob")
			anyCase = anyCase || c.shell.hasOption("anycase")
		}
	}
	return dotFiles, anyCase
}

// FollowsFailureOf reports whether the command stands for the case in which an earlier switch of target,
// such as `kubectl config use-context`, has failed. The line has another Command for the case in which it has not.
func (c *Command) FollowsFailureOf(earlier *Command) bool {
	return c.shell != nil && c.shell.get(failedSwitch, earlier.Source) != nil
}

// Path makes an argument absolute. It keeps `..`, whose meaning depends on symbolic links.
func (c *Command) Path(text string) string { return paths.Join(paths.Slashed(c.Dir), text) }

// String shows the expanded words to people, quoted where the shell would need it.
func (c *Command) String() string { return c.join(argv.Spell) }

// Text is the form of the expanded words that patterns are written for. It quotes only a word that is empty or holds
// spaces or the shell's operators, and so does not tell a wildcard from a quoted `*`.
func (c *Command) Text() string {
	return c.join(func(word Word) string {
		if word.Text == "" || strings.ContainsAny(word.Text, " \t\n'\"\\$`;&|<>()#") {
			return argv.Quote(word.String())
		}
		return word.String()
	})
}

func (c *Command) join(spell func(Word) string) string {
	if c.Kind != Program {
		spell = Word.String
	}
	shown := make([]string, len(c.Words))
	for i, word := range c.Words {
		shown[i] = spell(word)
	}
	return strings.Join(shown, " ")
}

func (c *Command) args() []Word { return c.Words[1:] }
