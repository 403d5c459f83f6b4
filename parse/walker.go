package parse

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

const (
	maxCode    = disk.MaxText // bytes of the line, and of all nested code
	maxNesting = 200
	maxHops    = 8 // levels of scripts and nested shells
	maxWork    = 150_000
	// coarseAfter is the work after which worlds are merged at every statement, so that a long script is judged whole.
	coarseAfter = 10_000
	// bytesPerStep makes expansion count as work, so that a variable bomb runs out like a loop does.
	bytesPerStep = 128
	wordsPerStep = 2
	// pathSteps is the cost of a path, which will be looked up on the disk.
	pathSteps = 4
)

// walker follows a line through every world that it can lead to.
type walker struct {
	env  Env
	disk disk.Disk
	line Line
	// Scripts have a budget of their own, so that a huge one leaves the typed line checkable.
	typed, scripts budget
	// assumeUnset is set while a statement is expanded for the case that `${NAME:-default}`
	// takes its default, and sawDefault when an expansion calls for that second look.
	assumeUnset, sawDefault bool

	started  int // counts simple commands
	serial   int // numbers pipelines and made-up names
	reported map[identity]*Command
	// guessed holds the functions that an unknown program has been taken for.
	guessed map[*syntax.Stmt]bool
	// loopChanges holds, for each loop that has been followed, the variables that it kept changing.
	loopChanges map[loopPlace][]key
}

type budget struct{ work, code int }

// mostChoices is how many worlds one statement may be split into. It shrinks as the budget runs out.
func (b *budget) mostChoices() int {
	if !b.isCoarse() {
		return 2 * maxWorlds
	}
	return 4 - 4*b.work/maxWork
}

func (b *budget) isCoarse() bool { return b.work > coarseAfter }

// source is a piece of shell text and where it came from.
type source struct {
	text   string
	script *Script
}

// scope is what a statement inherits from the code around it.
type scope struct {
	source   *source
	script   *Script
	parent   *Command
	budget   *budget
	language tools.Language
	envFiles []string
	stdin    string
	// stdinSince is how many commands had started when stdin was connected.
	stdinSince int
	stdout     *output // nil when nothing reads it

	// Worlds that leave by exit, return, break or continue are collected here.
	exits, returns *[]*world
	loop           *loop
	frame          *frame

	pipeline, stage int32
	nesting, hops   int16

	remote      bool
	kept        bool // stdout is not followed, but does not reach the terminal either
	tested      bool // a failure here does not trigger `set -e`
	conditional bool // since stdout was opened, a branch was taken that may not be
	avoidable   bool // likewise, since the function was entered
	concurrent  bool // since the function was entered, the shell has forked without waiting
	background  bool // the line does not wait for it
	repeated    bool // the statement may be visited again, with the same result
}

// branch marks what follows as only one of the things that may happen.
func (sc scope) branch() scope {
	sc.conditional, sc.avoidable = true, true
	return sc
}

// output collects what commands print.
type output struct {
	variable string // that it is assigned to, if any
	strings.Builder
	doubtful bool // some of it may not be printed
}

// text returns the output for a pipe or a file.
func (o *output) text() string {
	if o.doubtful {
		return o.String() + hole.OrElse
	}
	return o.String()
}

func (sc scope) capturing(out *output) scope {
	sc.stdout, sc.conditional = out, false
	return sc
}

func (w *walker) print(sc scope, text string) {
	if sc.stdout != nil && text != "" && w.spend(sc, len(text)/bytesPerStep) {
		// What a program prints is taken to end in a newline, so that it does not run into known text.
		if strings.HasSuffix(sc.stdout.String(), hole.Any) {
			sc.stdout.WriteByte('\n')
		}
		sc.stdout.WriteString(text)
		sc.stdout.doubtful = sc.stdout.doubtful || sc.conditional
	}
}

// spend reports whether the walk may go on.
func (w *walker) spend(sc scope, work int) bool {
	sc.budget.work += work
	switch {
	case sc.budget.work > maxWork:
		w.giveUp(sc, "its loops, calls and expansions take more than 150,000 steps to follow")
	case sc.nesting > maxNesting:
		w.giveUp(sc, tooDeep)
	default:
		return true
	}
	return false
}

const tooDeep = "it is nested more than 200 levels deep"

func (w *walker) giveUp(sc scope, limit string) {
	id := identity{text: limit}
	if sc.script != nil {
		id.dir = sc.script.Path
	}
	if w.reported[id] == nil {
		w.remember(id, &Command{Kind: Unchecked, Words: argv.Of(limit), Parent: sc.parent, Script: sc.script})
	}
}

// identity is what two visits to a statement share if they come to the same command.
type identity struct {
	parent    *Command
	source    *source
	offset    int
	dir, text string
}

// report adds a command to the result. If another world has led to the same one, it returns that.
func (w *walker) report(c *Command, at *world, sc scope) *Command {
	c.Dir, c.Input, c.Missing = at.dir, sc.stdin, at.items(missingPaths, "")
	c.Remote, c.Parent, c.Script, c.EnvFiles = sc.remote, sc.parent, sc.script, sc.envFiles
	c.Captured = sc.stdout != nil || sc.kept
	if sc.stdout != nil {
		c.CapturedIn = sc.stdout.variable
	}
	c.Background, c.shell = sc.background, cmp.Or(c.shell, at)
	w.spend(sc, (len(c.Words)+len(c.Missing))/wordsPerStep+len(c.Source)/bytesPerStep)
	c.Pipeline, c.Stage = int(sc.pipeline), int(sc.stage)
	if c.Pipeline == 0 {
		c.Pipeline = w.number()
	}
	if !sc.repeated {
		w.line.Commands = append(w.line.Commands, c)
		return c
	}
	text := make([]byte, 0, 256)
	for _, word := range c.Words {
		text = append(append(text, word.Text...), 0)
	}
	for _, r := range c.Redirects {
		text = append(append(append(text, r.Op...), r.Target.Text...), 0)
	}
	text = append(text, strings.Join(slices.Concat(c.Env, c.Missing), "\x00")...)
	id := identity{c.Parent, sc.source, c.Offset, c.Dir, string(text)}
	if twin := w.reported[id]; twin != nil && twin.Input == c.Input && twin.shell.looksAlike(c.shell) {
		return twin
	}
	w.remember(id, c)
	return c
}

func (w *walker) remember(id identity, c *Command) {
	if w.reported == nil {
		w.reported = map[identity]*Command{}
	}
	w.line.Commands, w.reported[id] = append(w.line.Commands, c), c
}

// reportInner reports what the command c does or starts, under c's own source text.
func (w *walker) reportInner(c *Command, kind Kind, words []Word, at *world, sc scope) *Command {
	sc.parent = c
	inner := w.report(&Command{Kind: kind, Words: words, Source: c.Source, Offset: c.Offset}, at, sc)
	inner.Pipeline, inner.Stage = c.Pipeline, c.Stage
	return inner
}

func (w *walker) number() int {
	w.serial++
	return w.serial
}

func (w *walker) isUnlikely(at *world) bool {
	return at.unlikely || at.unlessDir != "" && w.disk.IsDir(at.unlessDir)
}

func (w *walker) anyLikely(worlds []*world) bool {
	return slices.ContainsFunc(worlds, func(at *world) bool { return !w.isUnlikely(at) })
}

// likely drops the unlikely worlds, unless no other is left: the code that handles
// such a failure is still followed, but the line does not go on from it.
func (w *walker) likely(worlds []*world) []*world {
	if len(worlds) < 2 || !w.anyLikely(worlds) {
		return worlds
	}
	return slices.DeleteFunc(slices.Clone(worlds), w.isUnlikely)
}

// lookup returns a variable's value, or nil if it is not known.
func (w *walker) lookup(at *world, sc scope, name string) *value {
	if name == "PWD" {
		return scalar(at.dir)
	}
	if v := at.get(variable, name); v != nil {
		return v
	}
	if w.env.Getenv != nil && !sc.remote {
		if text := w.env.Getenv(name); text != "" {
			return &value{items: []string{text}, exported: true}
		}
	}
	switch name {
	case "TMPDIR":
		return scalar("/tmp")
	case "$", "#", "?", "RANDOM", "PPID", "BASHPID", "UID", "EPOCHSECONDS":
		return scalar(hole.Some)
	case "IFS":
		return scalar(whiteSpace)
	case "HOME":
		return scalar(someHome)
	}
	return nil
}

// someHome is a home directory whose owner is not known.
const someHome = "/home/" + hole.Some

// valueOf returns a variable as one string.
func (w *walker) valueOf(at *world, sc scope, name string) string {
	switch v := w.lookup(at, sc, name); {
	case v == nil:
		return hole.Any
	case len(v.items) == 0:
		return ""
	default:
		return v.items[0]
	}
}

// assign sets a variable. One that was exported stays so.
func (w *walker) assign(at *world, sc scope, name string, v value) *world {
	old := w.lookup(at, sc, name)
	v.exported = v.exported || at.allexport || old != nil && old.exported
	if v.choices != nil && v.exported {
		v.choices = exported(v.choices)
	}
	w.noteVariable(name, v.exported)
	if old != nil && old.target == name {
		return at
	} else if old != nil && old.target != "" {
		name, v = old.target, *unknownValue()
	}
	changed := at.set(variable, name, &v)
	if at.get(readOnly, name) != nil && old != nil && len(old.items) > 0 {
		kept := *old
		kept.exported = v.exported
		// Whether the assignment fails depends on the shell and the scope, so both values are followed.
		return blend(at.set(variable, name, &kept), changed)
	}
	return changed
}

// assignText is name=text, where name may also be an item of an array.
func (w *walker) assignText(at *world, sc scope, name, text string) *world {
	if array, _, isItem := strings.Cut(name, "["); isItem {
		return w.forget(at, sc, array)
	}
	return w.assign(at, sc, name, w.withFirst(at.get(variable, name), text, sc))
}

func (w *walker) noteVariable(name string, exported bool) {
	if w.line.Variables == nil {
		w.line.Variables = map[string]bool{}
	}
	w.line.Variables[name] = w.line.Variables[name] || exported
}

func (w *walker) forget(at *world, sc scope, name string) *world {
	return w.assign(at, sc, name, *unknownValue())
}
