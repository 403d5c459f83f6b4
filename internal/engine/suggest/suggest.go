// Package suggest spells the commands that a stop offers, from the words of the stopped one.
//
// A suggestion is run as it stands, and nothing else of the stopped line has run. So it keeps the program, what
// launches it, its variables and its directory. Where any of these is not known, there is no suggestion.
package suggest

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// maxCommand keeps a stop short enough to be read.
const maxCommand = 200

// Stopped is a command that a rule objects to.
type Stopped struct {
	Command *parse.Command
	// Args are its arguments, of whose operands the first Subcommand name the subcommand.
	Args       argv.Args
	Subcommand int
	// Rest are the operands that the rule is about.
	Rest []parse.Word
	// Secrets are the passwords and tokens among the arguments, which a stop must not repeat.
	Secrets []parse.Word
	// From is the directory in which the line starts.
	From  string
	Files parse.Files
}

// Over describes a command of a line, of which only the words at fault are known.
func Over(line parse.Line, files parse.Files, c *parse.Command, words []parse.Word) Stopped {
	return Stopped{Command: c, Rest: words, From: line.Commands[0].Dir, Files: files}
}

// Matched adds what is known once a rule's description has fitted the command.
func (s Stopped) Matched(call tools.Invocation, hit tools.Hit) Stopped {
	s.Args, s.Rest = call.Args, argv.Words(hit.Rest)
	s.Subcommand = len(call.Operands) - len(hit.Rest)
	s.Secrets = call.Values(call.Tool.Secrets)
	return s
}

// Run returns the line that runs words in place of the stopped command, or "". They start with its program.
func (s Stopped) Run(words ...parse.Word) string { return s.launched(Spell(words...)) }

// Spell returns words as they can be typed, or "" if they are not all known, or cannot or must not be shown.
func Spell(words ...parse.Word) string {
	spelled := make([]string, len(words))
	for i, word := range words {
		if strings.ContainsFunc(word.Text, cannotBeShown) || hasPassword(word.Text) {
			return ""
		}
		spelled[i] = argv.Spell(word)
	}
	return strings.Join(spelled, " ")
}

const wildcards = hole.Star + hole.Single + hole.Bracket

func cannotBeShown(r rune) bool {
	return r == '`' || r == unicode.ReplacementChar || !unicode.IsGraphic(r) && !strings.ContainsRune(wildcards, r)
}

// hasPassword reports whether text holds an address such as postgres://user:password@host.
func hasPassword(text string) bool {
	_, address, _ := strings.Cut(text, "://")
	user, _, hasUser := strings.Cut(address, "@")
	return hasUser && strings.Contains(user, ":")
}

// launched puts in front of a line what launches the stopped command. The line starts with that command's program.
func (s Stopped) launched(line string) string {
	c, variables := s.Command, "*"
	isGit := c.Name() == "git" && !c.Remote
	if isGit {
		variables = "GIT_*"
	}
	if line == "" || slices.ContainsFunc(s.Secrets, func(secret parse.Word) bool {
		return secret.Text != "" && strings.Contains(line, secret.Text)
	}) {
		return ""
	}
	outermost := c
	for isLaunched(outermost) {
		outermost = outermost.Parent
	}
	if isGit && outermost.Dir != s.From { // which is shorter than cd, and works in every shell
		program, dir := Spell(c.Words[0]), s.Path(outermost.Dir)
		if dir == "" {
			return ""
		}
		line = program + " -C " + dir + strings.TrimPrefix(line, program)
	}
	for ; c != outermost && line != ""; c = c.Parent {
		line = throughParent(c, line)
	}
	// What starts `sh -c` or a script may matter as much as what starts a program, and cannot be carried over.
	if line == "" || c.Remote || c.Parent != nil && isLaunched(c.Parent) {
		return ""
	}
	if s.isFromPackage(c) {
		line = "npx " + line
	}
	assignments, known := environment(c, variables)
	if !known {
		return ""
	}
	if isGit {
		return short(assignments + line)
	}
	return s.inDir(c.Dir, assignments+line)
}

// isLaunched reports whether a command is spelled out in the arguments of its parent, as with sudo or ssh.
func isLaunched(c *parse.Command) bool {
	return c.Parent != nil && (startIn(c) > 0 || c.Remote && slices.ContainsFunc(c.Parent.Words, isSourceOf(c)))
}

func isSourceOf(c *parse.Command) func(parse.Word) bool {
	return func(word parse.Word) bool { return strings.TrimSpace(word.Text) == c.Source }
}

// startIn returns the position of a command among its parent's words, if they end with it, or else 0.
func startIn(c *parse.Command) int {
	outer := c.Parent.Words
	start := len(outer) - len(c.Words)
	if start < 1 || len(c.Words) == 0 || !strings.Contains(outer[start].Text, c.Words[0].Text) ||
		!slices.Equal(argv.Texts(outer[start+1:]), argv.Texts(c.Words[1:])) {
		return 0
	}
	return start
}

// throughParent returns the parent's command line, with line in the place of c.
func throughParent(c *parse.Command, line string) string {
	outer, start := c.Parent.Words, startIn(c)
	if start == 0 { // one argument holds all of it
		i := slices.IndexFunc(outer, isSourceOf(c))
		assignments, known := environment(c, "*")
		if !known || i < len(outer)-1 {
			return ""
		}
		return joinKnown(Spell(outer[:i]...), argv.Quote(assignments+line))
	}
	// A launcher may name the program in its own way, as in `npx prisma@6`.
	line = Spell(outer[start]) + strings.TrimPrefix(line, Spell(c.Words[0]))
	if isParsedAgain := c.Source != c.Parent.Source; isParsedAgain && strings.Contains(line, "'") {
		line = argv.Quote(line)
	}
	return joinKnown(Spell(outer[:start]...), line)
}

func joinKnown(front, back string) string {
	if front == "" {
		return ""
	}
	return front + " " + back
}

// isFromPackage reports whether a package script runs a program that is not on the agent's own PATH.
func (s Stopped) isFromPackage(c *parse.Command) bool {
	if c.Script == nil || path.Base(c.Script.Path) != "package.json" {
		return false
	}
	for dir := path.Dir(c.Script.Path); len(dir) > 1; dir = path.Dir(dir) {
		if _, exists := s.Files.Stat(dir + "/node_modules/.bin/" + c.Words[0].Text); exists {
			return true
		}
	}
	return false
}

var secretNames = []string{"*PASS*", "*PWD*", "*SECRET*", "*TOKEN*", "*KEY*", "*AUTH*"}

// environment spells the variables with these names that the line gives a command, each with a space after it.
func environment(c *parse.Command, names string) (assignments string, known bool) {
	pairs, _ := c.Environ()
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		isTyped := slices.Contains(c.Env, pair)
		if !isTyped && (value == "" || !glob.Any(names, name)) {
			continue
		}
		// An address that is not typed in front of the command may come from a file, with a key of any form in it.
		isSecret := glob.MatchAny(secretNames, name) || !isTyped && glob.MatchAny([]string{"*URL*", "*URI*", "*DSN*"}, name)
		spelled := Spell(parse.Word{Text: value})
		if spelled == "" || isSecret {
			return "", false
		}
		assignments += name + "=" + spelled + " "
	}
	return assignments, true
}

// inDir makes a line run in a directory, and leaves the agent's shell where it is.
func (s Stopped) inDir(dir, line string) string {
	if dir == s.From {
		return short(line)
	}
	if spelled := s.Path(dir); spelled != "" {
		return short("(cd " + spelled + " && " + line + ")")
	}
	return ""
}

// Path spells an absolute path for a command that runs where the line starts, or returns "".
func (s Stopped) Path(file string) string {
	if name, isBelow := strings.CutPrefix(file, s.From+"/"); isBelow && strings.HasPrefix(name, "-") {
		file = "./" + name
	} else if isBelow {
		file = name
	}
	return Spell(parse.Word{Text: file})
}

func short(line string) string {
	if len(line) > maxCommand {
		return ""
	}
	return line
}
