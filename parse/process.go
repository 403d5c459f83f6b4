package parse

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/programs"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// program follows an external program. What is particular to one is known only to package programs.
func (w *walker) program(c *Command, at *world, sc scope) {
	sc.nesting++
	if w.spend(sc, len(c.Words)/16) && !w.windowsShell(c, at, sc) {
		programs.Follow(&process{w: w, c: c, at: at, sc: sc})
	}
}

// process is a command at one point of the walk. It implements programs.Process.
type process struct {
	w  *walker
	c  *Command
	at *world
	sc scope
	// source, if not empty, is the text to report in place of the command's own.
	source  string
	errexit bool
	// repeats is set for a recipe that is running already, which has nothing new to show.
	repeats bool
}

func (p *process) Snapshot() programs.State {
	s := programs.State{
		Words: p.c.Words, Dir: p.at.dir, Stdin: p.sc.stdin, Remote: p.sc.remote,
		Captured: p.sc.stdout != nil, Disk: &p.w.disk,
	}
	if p.sc.script != nil {
		s.Script = p.sc.script.Path
	}
	// The redirects belong to the outermost command of the statement, such as sudo.
	statement := p.c
	for statement.Parent != nil && statement.Parent.Source == p.c.Source {
		statement = statement.Parent
	}
	for _, r := range statement.Redirects {
		if r.Op == ">" {
			s.Outputs = append(s.Outputs, paths.Resolve(statement.Dir, r.Target.Text))
		}
	}
	if all := p.w.line.Commands; p.c.Stage > 0 && len(all) > 1 {
		before := all[len(all)-2]
		if before.Pipeline == p.c.Pipeline && before.Stage == p.c.Stage-1 && before.Name() != "" {
			s.Upstream = before.Words
		}
	}
	return s
}

func (p *process) Environ() ([]string, bool)   { return p.c.Environ() }
func (p *process) Getenv(name string) string   { return p.w.valueOf(p.at, p.sc, name) }
func (p *process) Spend(steps int) bool        { return p.w.spend(p.sc, steps) }
func (p *process) Fresh() string               { return hole.Fresh(p.w.number()) }
func (p *process) Print(text string)           { p.w.print(p.sc, text) }
func (p *process) Apply(use effect.Use)        { p.w.apply(p.c, use, p.at, p.sc) }
func (p *process) Contents(name string) string { return p.w.contents(name, p.at, p.sc) }

func (p *process) With(setup programs.Setup) programs.Process {
	next := *p
	next.errexit = next.errexit || setup.Errexit
	if setup.Source != "" {
		next.source, next.sc.pipeline, next.sc.stage = setup.Source, 0, 0
	}
	if setup.UsedStdin {
		next.sc.stdin = hole.Any
	}
	if setup.Quiet {
		next.sc.kept = next.sc.kept || next.sc.stdout != nil || setup.File == "" // a task runner passes output on
		next.sc = next.sc.capturing(nil)
	}
	if setup.Maybe {
		next.sc = next.sc.branch()
	}
	if setup.File != "" {
		_, written := p.w.disk.Written(setup.File)
		script := &Script{Path: setup.File, Name: setup.Task, Written: written}
		if setup.Imported {
			script.Imported, script.Importer = true, p.sc.script
		}
		next.repeats, next.sc = next.repeats || p.sc.onRoute(script), p.w.inScript(script, next.sc)
	}
	if setup.Remote || setup.ClearEnv {
		next.sc.envFiles = nil
	} else if setup.EnvFiles != nil {
		next.sc.envFiles = slices.Concat(next.sc.envFiles, setup.EnvFiles)
	}
	next.sc.remote = next.sc.remote || setup.Remote
	next.at = next.worldAfter(setup)
	return &next
}

// worldAfter applies a setup's changes to the directory and the variables.
func (p *process) worldAfter(setup programs.Setup) *world {
	at := p.at
	switch {
	case setup.InHome:
		at = &world{dir: someHome, isolated: true}
	case setup.Remote:
		at = &world{dir: hole.Any, isolated: true}
	case setup.ClearEnv:
		at = (&world{dir: at.dir, isolated: true}).set(missingPaths, "", at.get(missingPaths, ""))
	}
	if setup.Dir != "" {
		at = at.in(paths.Resolve(at.dir, setup.Dir))
	}
	for _, pair := range setup.Env {
		name, text, assigns := strings.Cut(pair, "=")
		v := value{exported: true}
		if assigns {
			v.items = []string{text}
		}
		at = p.w.assign(at, p.sc, name, v)
	}
	return at
}

func (p *process) Open(name string) (string, programs.Process) {
	inside := *p
	var code string
	code, inside.sc = p.w.scriptText(name, p.at, p.sc)
	return code, &inside
}

func (p *process) Enter(code string) (string, programs.Process, bool) {
	inside := *p
	var ok bool
	code, inside.sc, ok = p.w.enter(code, p.sc)
	return code, &inside, ok && !p.repeats
}

func (p *process) Start(words []Word) {
	if len(words) > 0 && !p.repeats && p.Spend(1) {
		p.w.program(p.report(Program, words), p.at, p.sc)
	}
}

func (p *process) Report(words []Word) programs.Process {
	return &process{w: p.w, c: p.report(Program, words), at: p.at, sc: p.sc}
}

func (p *process) Query(sql Word) { p.report(Query, []Word{sql}) }

func (p *process) report(kind Kind, words []Word) *Command {
	if p.source == "" {
		return p.w.reportInner(p.c, kind, words, p.at, p.sc)
	}
	sc := p.sc
	sc.parent = p.c
	return p.w.report(&Command{Kind: kind, Words: words, Source: p.source}, p.at, sc)
}

func (p *process) Shell(language tools.Language, code string, params []Word) {
	if p.repeats {
		return
	}
	child := p.at.inherited()
	child.errexit = p.errexit
	if params != nil {
		child = called(child, params)
	}
	sc := p.sc
	sc.language, sc.parent = language, p.c
	if !p.w.windowsCode(code, params[min(1, len(params)):], child, sc) {
		p.w.inChildShell(p.c, code, child, sc)
	}
}
