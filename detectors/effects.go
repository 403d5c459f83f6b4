package detectors

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// Effect is one command's use of one file, whichever program or redirect brings it about.
type Effect struct {
	Command *parse.Command
	Word    parse.Word
	// Path is absolute, with `..` and symbolic links resolved. It is encoded like parse.Word.Text.
	Path string
	// Op is what happens to the file. Its methods, such as Replaces and Deletes, tell the kinds apart.
	Op parse.FileOp

	typed string // the path before links were resolved
	// tracked is set when git does it, and only to files that it tracks.
	tracked  bool
	sieve    effect.Sieve
	detector *detector
}

// Disposable reports whether the path holds nothing that anyone would miss, as a build folder does. It may run git.
func (e Effect) Disposable() bool {
	return e.detector != nil && e.detector.isDisposable(target{path: e.Path, typed: e.typed, remote: e.Command.Remote})
}

func (e Effect) roots() match.Roots {
	if e.detector == nil {
		return match.Roots{}
	}
	return e.detector.roots()
}

// Writes reports whether the effect changes or deletes the file, and does not just read it.
func (e Effect) Writes() bool { return e.Op.Writes() }

// Fits tries a path glob on the path as it was written, and as it was resolved.
func (e Effect) Fits(pattern string) (written, resolved bool) {
	return e.fit()(e.roots(), pattern, hole.Show(e.typed)), e.fit()(e.roots(), pattern, hole.Show(e.Path))
}

// IsAmong is Fits for a rule that objects. It ignores letter case, and a glob that starts with `!` is an exception.
func (e Effect) IsAmong(globs []string) (written, resolved bool) {
	return e.roots().Lists(globs, hole.Show(e.typed), e.fit()), e.roots().Lists(globs, hole.Show(e.Path), e.fit())
}

func (e Effect) fit() match.Fit {
	if e.Op == effect.ReadTree || e.Op == effect.RemoveTree || e.Op == effect.Move {
		return match.Roots.Tree
	}
	return match.Roots.Path
}

type (
	// Git is what a call of git touches in its repository.
	Git = effect.Git
	// Staging says which files git may take from the work tree.
	Staging = effect.Staging
	// Reach is what a command may change beyond the files that it names. The zero value is nothing.
	Reach = effect.Reach
)

// Unnamed is a command that may change more than the files that it names.
type Unnamed struct {
	Command *parse.Command
	// Dir is where it acts. It is encoded like parse.Word.Text.
	Dir   string
	Reach Reach
}

// Unnamed lists the local commands whose Effects are not all that they may do.
func (r Report) Unnamed() []Unnamed { return r.detector.unnamed }

// Git returns what a command touches in its repository, and reports whether it is a call of git.
func (r Report) Git(c *parse.Command) (Git, bool) { return r.detector.gitOf(c) }

func (d *detector) gitOf(c *parse.Command) (Git, bool) {
	if c.Name() == "" {
		return Git{}, false
	}
	return infer.Git(d.scan(c))
}

// FollowsLinks reports whether a command is, or is run by, a search that goes through symbolic links.
func (r Report) FollowsLinks(c *parse.Command) bool { return r.detector.followsLinks(c) }

func (d *detector) followsLinks(c *parse.Command) bool {
	for ; c != nil; c = c.Parent {
		if c.Name() != "" && infer.FollowsLinks(d.scan(c)) {
			return true
		}
	}
	return false
}

// scan reads the options of a command that has a program.
func (d *detector) scan(c *parse.Command) *tools.Invocation {
	return new(tools.Read(c.Words, tools.FindWith(d.Facts, c.Name()), c))
}

// redirects judges the files that a command uses without naming them to a program.
func (d *detector) redirects(c *parse.Command) {
	d.useFiles(c, c.Uses)
	for _, redirect := range c.Redirects {
		use := effect.Use{Op: effect.Overwrite, File: redirect.Target}
		switch redirect.Op {
		case "<":
			use.Op = effect.Read
		case ">>":
			use.Op = effect.Append
		}
		d.useFile(c, use)
	}
}

// fileEffects judges what a program does to files.
func (d *detector) fileEffects(call *match.Scanned) {
	c := call.Command
	effects := infer.Of(&call.Invocation, commandPlace{d, c})
	d.useFiles(c, effects.Uses)
	if effects.Reach == 0 || d.onlyRunsScript(call) || d.ReadOnly != nil && d.ReadOnly(c) {
		return
	}
	if len(effects.Dirs) == 0 {
		d.noteUnnamed(c, c.Dir, effects.Reach)
	}
	for _, dir := range effects.Dirs {
		d.noteUnnamed(c, d.target(c, dir, true).path, effects.Reach)
	}
}

// onlyRunsScript reports whether a package manager does nothing but run a script that has been read, and whose
// commands have effects of their own. With an option, it may also reach packages that were not.
func (d *detector) onlyRunsScript(call *match.Scanned) bool {
	hasOption := slices.ContainsFunc(call.Options, func(o argv.Option) bool { return !o.Is("--silent") })
	if !call.IsProgram("npm|pnpm|yarn|bun") || hasOption || d.index+1 == len(d.line.Commands) {
		return false
	}
	// Without `run`, a name could be that of a subcommand, such as install, which starts scripts along the way.
	isScript := glob.MatchAny([]string{"run", "run-script", "test", "lint*", "type*check", "format*"}, call.Operand(0))
	next := d.line.Commands[d.index+1]
	return isScript && next.Parent == call.Command && next.Script != nil && next.Script != call.Script &&
		path.Base(next.Script.Path) == "package.json"
}

func (d *detector) noteUnnamed(c *parse.Command, dir string, reach effect.Reach) {
	if !c.Remote {
		d.unnamed = append(d.unnamed, Unnamed{c, dir, reach})
	}
}

// commandPlace answers infer.Of's questions about the names in one command.
type commandPlace struct {
	d *detector
	c *parse.Command
}

func (p commandPlace) IsDir(name string) bool {
	t := p.d.target(p.c, name, true)
	mode, _ := p.d.stat(t)
	return mode.IsDir() || p.d.isMadeDir(t.path) && !p.makes(t.path)
}

// makes reports whether the command itself makes the directory, which is then not there before it.
func (p commandPlace) makes(dir string) bool {
	return slices.ContainsFunc(p.c.Makes, func(made string) bool { return p.d.resolve(made, true) == dir })
}

func (p commandPlace) Exists(name string) bool {
	_, exists := p.d.stat(p.d.target(p.c, name, true))
	return exists
}

func (p commandPlace) Text(name string) string {
	t := p.d.target(p.c, name, true)
	if t.remote || !hole.None(t.path) {
		return ""
	}
	text, _ := p.d.Facts.ReadText(t.path, maxManifest)
	return text
}

// useFiles judges each use, and lets the findings on a deletion speak of all that it takes.
func (d *detector) useFiles(c *parse.Command, uses []effect.Use) {
	var deleted []target
	var op effect.Op
	found := len(d.findings)
	for _, use := range uses {
		targets := d.useFile(c, use)
		if use.Op.Deletes() {
			deleted, op = append(deleted, targets...), use.Op
		}
	}
	if len(deleted) > 1 {
		d.claimTogether(d.findings[found:], deleted, op)
	}
}

// useFile judges an operation on each file that its word names, and returns those files.
func (d *detector) useFile(c *parse.Command, use effect.Use) []target {
	word, op := use.File, use.Op
	isStream := slices.Contains([]string{"-", "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/stdin"}, word.Text)
	// The directories that a line makes are in Command.Makes, and making one harms nothing.
	if op == effect.MakeDir || word.Text == "" || isStream || use.Sieve.PrefersInput && isFed(c) {
		return nil
	}
	// Deleting or moving a link leaves what it points to alone, unless a slash follows its name.
	follow := !op.TakesAway() || strings.HasSuffix(word.Text, "/")
	whole := d.target(c, word.Text, follow)
	matches := d.expand(whole, follow)
	targets := matches
	if len(matches) == 0 {
		targets = []target{whole}
	}
	// A rule about the very path comes first, since it has the more telling reason.
	for _, t := range targets {
		e := d.effectOn(c, use, t)
		d.effects = append(d.effects, e)
		d.pathRules(e, t)
	}
	// What git deletes is committed, or else a rule about git objects.
	if op.TakesAway() && !use.Tracked {
		d.deletion(c, op, word, whole, matches)
	}
	if op == effect.Overwrite && empties(c) {
		d.emptying(c, word, whole)
	}
	isListed := !hole.Open(whole.path) && !strings.Contains(whole.path, hole.Below) && len(matches) < maxMatches
	if !op.KeepsAll() && !isListed {
		d.noteUnnamed(c, cmp.Or(paths.KnownFolder(whole.path), c.Dir), effect.Files)
	}
	d.noteChange(c, use, targets)
	return targets
}

func (d *detector) effectOn(c *parse.Command, use effect.Use, t target) Effect {
	return Effect{
		Command: c, Word: use.File, Path: t.path, Op: use.Op,
		typed: t.typed, tracked: use.Tracked, sieve: use.Sieve, detector: d,
	}
}

// isFed reports whether a command's standard input is a pipe, a file or a here-document.
func isFed(c *parse.Command) bool { return c.Stage > 0 || c.Input != hole.Any }
