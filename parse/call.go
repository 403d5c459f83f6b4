package parse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// single runs a statement in one world. If it takes a default for a variable that is not known,
// it runs twice: once as if the variable were inherited, and once as if not.
func (w *walker) single(s *syntax.Stmt, at *world, sc scope) outcome {
	assumed, saw := w.assumeUnset, w.sawDefault
	w.sawDefault = false
	result := w.redirected(s, at, sc)
	if w.sawDefault && !assumed {
		w.assumeUnset, sc.conditional = true, true
		result = result.plus(w.redirected(s, at, sc))
	}
	w.assumeUnset, w.sawDefault = assumed, saw
	return result
}

// redirected expands a statement, reports it and runs it with its input and output in place.
func (w *walker) redirected(s *syntax.Stmt, at *world, sc scope) outcome {
	call, isSimple := s.Cmd.(*syntax.CallExpr)
	isSimple = isSimple || s.Cmd == nil
	if !isSimple && len(s.Redirs) == 0 {
		return w.compound(s.Cmd, at, sc)
	}
	c := statement(s, sc.source.text)
	x := w.expander(at, sc)
	if call != nil {
		x.arguments(c, call)
	}
	r := x.redirects(s.Redirs, c.Offset)
	env := x.environment(c, call)
	if len(c.Words) == 0 {
		x.at = env
	}
	c.Redirects, sc.stdin = r.files, r.stdin
	if r.fed {
		sc.stdinSince = w.started
	}
	c.shell = env
	c = w.report(c, x.at, sc)

	var saved *output
	if r.sink != nil || r.reader != nil {
		saved = new(output)
	}
	outer := sc
	if r.diverted {
		sc = sc.capturing(saved)
		c.Captured, c.CapturedIn, c.RedirectedTo, sc.kept = true, "", r.target, true
	}
	result := either(x.at)
	switch {
	case !isSimple:
		result = w.compound(s.Cmd, x.at, sc)
	case len(c.Words) > 0:
		result = w.call(c, x.at, env, sc)
	case s.Cmd == nil && len(r.files) == 1 && r.files[0].Op == "<":
		w.print(sc, sc.stdin) // $(<file)
	}
	if r.sink != nil && outer.isZsh() && outer.pipeline != 0 { // zsh writes to the file and to the pipe
		w.print(outer, saved.text())
	}
	if r.sink != nil {
		w.saveOutput(r.sink, saved.text(), x.at, outer)
	}
	if r.reader != nil {
		outer.stdin, outer.stdinSince, outer.concurrent = saved.text(), w.started, true
		outer.pipeline, outer.stage = 0, 0
		w.subshellOf(r.reader, x.at, outer)
	}
	return result
}

// statement starts a Command with its source text, which leaves out here-document bodies.
func statement(s *syntax.Stmt, text string) *Command {
	source := strings.ReplaceAll(statementText(s, text), shellsrc.CarriageReturn, "\r")
	return &Command{Source: source, Offset: int(s.Pos().Offset())}
}

func statementText(s *syntax.Stmt, text string) string {
	start, end := int(s.Pos().Offset()), 0
	if s.Cmd != nil {
		end = int(s.Cmd.End().Offset())
	}
	for _, redirect := range s.Redirs {
		end = max(end, int(redirect.Word.End().Offset()))
	}
	return slice(text, start, end)
}

func (x *expander) arguments(c *Command, call *syntax.CallExpr) {
	c.Words = make([]Word, 0, len(call.Args))
	for i, word := range call.Args {
		if !x.spend(x.sc, i%2) {
			c.Words = append(c.Words, Word{Text: hole.Split})
			break
		}
		// The parser reads `!(cmd)` as a glob and `time -- cmd` as a program named "--".
		if negated, ok := word.Parts[0].(*syntax.ExtGlob); ok && i == 0 {
			x.subshell(x.at, x.sc, func(at *world, sc scope) outcome { return x.code(negated.Pattern.Value, at, sc) })
			continue
		}
		if text, ok := plainText(word); ok {
			if i > 0 || text != "--" {
				c.Words = append(c.Words, placed(text, word, c.Offset))
			}
			continue
		}
		place := placed("", word, c.Offset)
		for _, place.Text = range x.fields(word) {
			c.Words = append(c.Words, place)
		}
	}
}

// environment applies a command's assignments, which its own arguments do not see.
func (x *expander) environment(c *Command, call *syntax.CallExpr) *world {
	if call == nil || len(call.Assigns) == 0 {
		return x.at
	}
	inner := *x
	for _, a := range call.Assigns {
		if a.Name == nil || !x.spend(x.sc, 4) {
			continue
		}
		before := inner.at.names
		v := inner.assigned(a)
		// What the expansion itself assigns, as ${name:=word} does, outlasts the command.
		differences(before, inner.at.names, func(k key) {
			if after := inner.at.names.find(k); after != before.find(k) {
				x.at = x.at.set(k.kind, k.name, after)
			}
		})
		v.exported = len(c.Words) > 0
		if v.exported {
			c.Env = append(c.Env, a.Name.Value+"="+strings.Join(v.items[:min(1, len(v.items))], ""))
		}
		inner.at = x.assign(inner.at, x.sc, a.Name.Value, v)
	}
	return inner.at
}

// call runs a command as the shell looks it up: alias, function, builtin, program.
// env is the world with the command's own assignments.
func (w *walker) call(c *Command, at, env *world, sc scope) outcome {
	w.started++
	name := c.Words[0].Text
	if v := at.get(alias, name); v != nil {
		sc.parent = c
		return w.code(v.items[0]+argv.Quoted(c.args()), env.set(alias, name, nil), sc).each(func(after *world) *world {
			return restored(after, at, c.Env).set(alias, name, v)
		})
	}
	if v := at.get(function, name); v != nil {
		var result outcome
		for sc.conditional = sc.conditional || v.otherwise != nil; v != nil; v = v.otherwise {
			result = result.plus(w.callFunction(c, v, env, sc))
		}
		return result.each(func(after *world) *world { return restored(after, at, c.Env) })
	}
	if hole.Only(name) && hole.Open(name) {
		w.callAnyFunction(c, env, sc)
	}
	return w.builtinOrProgram(c, at, env, sc)
}

func (w *walker) builtinOrProgram(c *Command, at, env *world, sc scope) outcome {
	if result, ok := w.builtin(c, at, env, sc); ok {
		return result
	}
	w.program(c, env, sc)
	if slices.Contains([]string{"mkdir", "mktemp"}, c.Name()) {
		return assumedToSucceed(at)
	}
	if tool := tools.FindWith(w.disk.Files, c.Name()); tool != nil && tool.SwitchesTarget(c.Words) {
		return outcome{[]*world{at}, []*world{at.set(failedSwitch, c.Source, scalar(""))}}
	}
	return either(at)
}

// restored gives names, or the names of NAME=value pairs, the values that they had before.
func restored(after, before *world, names []string) *world {
	for _, pair := range names {
		name, _, _ := strings.Cut(pair, "=")
		if old := before.get(variable, name); !old.equal(after.get(variable, name)) {
			after = after.set(variable, name, old)
		}
	}
	return after
}

// within returns the scope for code that was defined in src.
func (sc scope) within(src *source) scope {
	sc.source, sc.script = src, src.script
	sc.pipeline, sc.stage = 0, 0
	return sc
}
