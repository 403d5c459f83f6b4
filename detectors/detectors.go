// Package detectors finds, among parsed commands, those that the catalog's rules are about.
//
// It does no I/O of its own: what it needs to know about the disk and git comes through Facts,
// and only when a command calls for it.
package detectors

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// Facts is the detectors' only view of the machine. Paths are absolute.
type Facts interface {
	parse.Files
	// Readlink returns the target of a symbolic link.
	Readlink(path string) (target string, isLink bool)
	// Git runs a git subcommand that changes nothing. It reports false if git fails or is too slow.
	Git(dir string, args ...string) (output string, ok bool)
}

// Options describe the place and the policy. The zero value is the standard profile, with no facts.
type Options struct {
	// Home, Project and TempDir are absolute directories.
	Home, Project, TempDir string
	// Facts may be nil. The disk then looks empty and git has no answers, so a stop names no loss,
	// and a rule about files that exist, such as files.precious, finds none.
	Facts Facts

	// Profile is catalog.Standard if it is empty.
	Profile catalog.Profile
	// Enabled picks the rules to apply. If it is nil, all but the opt-in ones are.
	Enabled func(*catalog.Rule) bool
	// Locked, if not nil, picks the rules that hold in every script, as the critical ones do.
	Locked func(*catalog.Rule) bool
	// ProtectedBranches are globs. If it is nil, main and master are protected.
	ProtectedBranches []string
	// Disposable are globs for more paths that may be deleted.
	Disposable []string
	// Guarded are the files and directories of the guard itself.
	Guarded []string
	// AgentSettings are globs for settings files that are not in their usual place.
	AgentSettings []string
	// Stopped returns the Deletes of earlier findings that were stopped.
	Stopped func() []string
	// Earlier, if not nil, returns what Report.Leaves gave for the conversation's last call that changed it.
	Earlier func() Earlier
	// MadeThisTurn, if not nil, reports whether all that git lacks at or below a path is the conversation's own work
	// since the person's last prompt, and can be brought back. A stop about only such work is not raised.
	// committed is the id of the blob that HEAD has for the path, or "".
	MadeThisTurn func(path, committed string) bool
	// Production are globs for more names that mark a target as production.
	Production []string
	// ReadOnly, if not nil, vouches for more programs that change nothing.
	ReadOnly func(*parse.Command) bool
}

// Finding is one rule's objection to one command.
type Finding struct {
	Rule *catalog.Rule
	// Action is the rule's, or a weaker one where the command comes from a committed script.
	Action  catalog.Action
	Command *parse.Command
	// Words are those at fault, and Path the file, if the finding is about one.
	Words []parse.Word
	Path  string
	// Instead is the rule's advice, fitted to this command. Advice also fits it to the state of the repository.
	Instead string

	measure func() loss
	advise  func() string
	// fill fits a rule's advice to the command.
	fill func(advice string) string
	// settled reports whether the facts from before the line still hold when the command runs.
	settled func() bool
	deletes []string
	targets *targetFinder
}

// Loss says exactly what the command would destroy, or returns "" if that is not known. It may run git.
func (f Finding) Loss() string {
	if f.measure == nil || !f.settled() {
		return ""
	}
	return f.measure().text
}

// Reason says what would go wrong, with exactly what would be lost if that is known. It may run git.
func (f Finding) Reason() string {
	if f.Rule.Critical || f.measure == nil || !f.settled() {
		return f.Rule.Message
	}
	lost := f.measure()
	if lost.text != "" && !lost.addsToMessage {
		return lost.text
	}
	return strings.TrimSpace(f.Rule.Message + " " + lost.text)
}

// Advice returns a way forward that works in the present state, or "". It may run git.
func (f Finding) Advice() string {
	if f.advise == nil {
		return f.Instead
	}
	return f.advise()
}

// Fill replaces the placeholders in other advice than the rule's own.
func (f Finding) Fill(advice string) string { return f.fill(advice) }

// Deletes returns globs for the paths that the command would delete. It may run git.
func (f Finding) Deletes() []string {
	if f.deletes == nil && f.measure != nil {
		return f.measure().deletes
	}
	return f.deletes
}

// Report is the result of Detect.
type Report struct {
	Findings []Finding
	Effects  []Effect

	detector *detector
}

// ReadOnly reports whether every command of the line is known to change nothing.
func (r Report) ReadOnly() bool { return len(r.Findings) == 0 && r.detector.lineIsReadOnly() }

// Detect judges a parsed line.
func Detect(line parse.Line, options Options) Report {
	if options.Facts == nil {
		options.Facts = noFacts{}
	}
	options.Profile = cmp.Or(options.Profile, catalog.Standard)
	if options.Profile == catalog.Undoable { // what it adds to Relaxed is the hook's work
		options.Profile = catalog.Relaxed
	}
	d := &detector{Options: options, line: line}
	d.targets = newTargetFinder(line, options.Facts, options.Home, options.Production)
	d.targets.resolver.Opened = func() []Tunnel { return d.earlierCalls().Tunnels }
	d.run()
	return Report{d.findings, d.effects, d}
}

type detector struct {
	Options
	line     parse.Line
	findings []Finding
	effects  []Effect
	// index is the position in the line of the command being judged.
	index int
	// guessing is set while the arguments of an unknown program are tried as a command.
	guessing bool
	targets  targetFinder
	repos    repo.Finder

	places
	history
}

func (d *detector) run() {
	for i, c := range d.line.Commands {
		d.index = i
		if c.Parent == nil || c.Parent.Source != c.Source {
			d.startStatement()
		}
		switch c.Kind {
		case parse.Query:
			d.query(c, c.Words[0].Text)
		case parse.ForkBomb:
			d.raise("files.fork-bomb", Finding{Command: c})
		case parse.Unparsed:
			d.raise("opaque.unparsed", Finding{Command: c})
		case parse.Unchecked:
			d.raise("opaque.unchecked", Finding{Command: c})
		case parse.Program:
			d.redirects(c)
			if len(c.Words) > 0 {
				d.program(c)
			}
		}
	}
}

func (d *detector) program(c *parse.Command) {
	if isTypedSQL(c) {
		d.query(c, typedSQL(c))
		return
	}
	tool := tools.FindWith(d.Facts, c.Name())
	call, earlier := d.targets.read(c, tool), len(d.findings)
	for _, candidate := range match.RulesFor(call.Tool) {
		hit, ok := call.First(candidate.Specs)
		// A rule names --help if the program is known to ignore it.
		if !ok || call.WantsHelp() && !slices.Contains(argv.Texts(hit.Words), "--help") {
			continue
		}
		m := matched{call, hit, catalog.Find(candidate.ID)}
		if !d.applies(m.Rule) {
			continue
		}
		f := Finding{Rule: m.Rule, Command: c, Words: hit.Words, fill: d.stopped(m).Fill}
		f.Instead = f.fill(m.Rule.Instead)
		if d.holds(m, &f) {
			d.raise(m.Rule.ID, f)
		}
	}
	if tool == nil || tool.IsOnlyNamed && len(d.findings) == earlier {
		d.unknownProgram(c)
	}
	d.fileEffects(call)
	d.noteGit(call)
}

func (d *detector) applies(rule *catalog.Rule) bool {
	if len(rule.Profiles) > 0 && !slices.Contains(rule.Profiles, d.Profile) {
		return false
	}
	if d.Enabled != nil {
		return d.Enabled(rule)
	}
	return !rule.OptIn
}

// raise records a finding, unless the profile or the command's origin excuses it.
func (d *detector) raise(id string, f Finding) {
	f.Rule, f.targets = catalog.Find(id), &d.targets
	if !d.applies(f.Rule) || d.targets.losesOnlyTestData(f, d.Profile) {
		return
	}
	f.Action = d.actionByOrigin(f)
	if f.Action == catalog.Continue {
		return
	}
	if d.Profile == catalog.Relaxed && !f.Rule.Critical && f.measure != nil && f.measure().nothing {
		return
	}
	if d.losesOnlyOwnScratch(f) {
		return
	}
	if d.alwaysDenies(id) {
		f.Action = catalog.Deny
	}
	if f.fill == nil {
		f.fill = d.stoppedOver(f.Command, f.Words).Fill
		f.Instead = cmp.Or(f.Instead, f.fill(f.Rule.Instead))
	}
	index := d.index
	f.settled = func() bool { return d.isSettled(index) }
	d.findings = append(d.findings, f)
}

// alwaysDenies reports whether the profile blocks what a rule is about, however harmless the case.
func (d *detector) alwaysDenies(id string) bool {
	return d.Profile == catalog.GitGuardian && onPredecessorList(id)
}

func onPredecessorList(id string) bool { return match.Has(id, match.GitGuardianBlocks) }

type noFacts struct{}

func (noFacts) Stat(string) (fs.FileMode, bool)      { return 0, false }
func (noFacts) ReadText(string, int) (string, bool)  { return "", false }
func (noFacts) GitAlias(string, string) string       { return "" }
func (noFacts) Readlink(string) (string, bool)       { return "", false }
func (noFacts) ReadDir(string) []string              { return nil }
func (noFacts) Git(string, ...string) (string, bool) { return "", false }
