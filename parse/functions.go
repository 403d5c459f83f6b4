package parse

import (
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// frame is a function call in progress.
type frame struct {
	body   *syntax.Stmt
	locals []string // those of any world
	caller *frame
}

// count returns how many calls of a function are in progress, or of any function if body is nil.
func (f *frame) count(body *syntax.Stmt) (calls int) {
	for ; f != nil; f = f.caller {
		if body == nil || f.body == body {
			calls++
		}
	}
	return calls
}

// slot is the name under which the value that a local hides is kept.
func (f *frame) slot(name string) string { return strconv.Itoa(f.count(nil)) + name }

// neverSet is kept for a variable that the line had not set, since nil means that nothing is hidden.
var neverSet = value{vague: true}

// localise hides a variable until the function returns.
func (w *walker) localise(at *world, sc scope, name string) *world {
	slot := sc.frame.slot(name)
	if at.get(shadowed, slot) != nil {
		return at
	}
	if w.spend(sc, len(sc.frame.locals)/64) && !slices.Contains(sc.frame.locals, name) {
		sc.frame.locals = append(sc.frame.locals, name)
	}
	hidden := at.get(variable, name)
	if hidden == nil {
		hidden = &neverSet
	}
	return at.set(shadowed, slot, hidden).set(variable, name, &value{exported: hidden.exported})
}

// unhide undoes localise.
func (f *frame) unhide(at *world) *world {
	for _, name := range f.locals {
		slot := f.slot(name)
		hidden := at.get(shadowed, slot)
		if hidden == nil {
			continue
		}
		if hidden == &neverSet {
			hidden = nil
		}
		at = at.set(shadowed, slot, nil).set(variable, name, hidden)
	}
	return at
}

func (w *walker) callFunction(c *Command, fn *value, at *world, sc scope) outcome {
	arguments := &value{items: argv.Texts(c.args())}
	// Recursion that nothing can end is followed to the nesting limit, and reported as that.
	endless := sc.frame != nil && sc.frame.body == fn.body && !sc.avoidable && len(*sc.returns)+len(*sc.exits) == 0
	switch depth := sc.frame.count(fn.body); {
	case depth > 0 && sc.concurrent && !sc.avoidable:
		w.reportInner(c, ForkBomb, c.Words, at, sc)
		return either(at)
	case depth == 0 || endless:
	case depth == 1 && sc.budget.isCoarse():
		sc.repeated, arguments = true, unknownValue()
	case depth == 1:
		sc.repeated = true
	case depth == 2 && len(arguments.items) > 0 && !sc.budget.isCoarse(): // this call stands for all the deeper ones
		arguments = unknownValue()
	default:
		w.print(sc, hole.Any)
		return either(at)
	}

	var returns []*world
	call := &frame{body: fn.body, caller: sc.frame}
	sc = sc.within(fn.source)
	sc.frame, sc.returns, sc.parent, sc.loop = call, &returns, c, nil
	sc.avoidable, sc.concurrent = false, false
	entered := at.set(variable, "@", arguments).set(traps, "RETURN", nil)
	result := w.stmt(fn.body, []*world{entered}, sc).plus(either(returns...))
	result = result.plus(either(w.fire("RETURN", result.all(), sc)...))
	return result.each(func(after *world) *world {
		return call.unhide(after).set(variable, "@", at.get(variable, "@")).
			set(traps, "RETURN", at.get(traps, "RETURN"))
	})
}

// isStartedBy reports whether a function or program of this name is on a command's route.
func isStartedBy(c *Command, name string) bool {
	return c.Parent != nil && (c.Parent.Name() == name || isStartedBy(c.Parent, name))
}

// callAnyFunction follows every function, since a program that is not known may be any of them.
func (w *walker) callAnyFunction(c *Command, at *world, sc scope) {
	if sc.frame != nil {
		return
	}
	var functions []*value
	names := 0
	at.names.each(func(k key, v *value) {
		for names++; k.kind == function && v != nil; v = v.otherwise {
			if v.source.script == sc.script && !isStartedBy(c, k.name) {
				functions = append(functions, v)
			}
		}
	})
	if !w.spend(sc, names/16) {
		return
	}
	if w.guessed == nil {
		w.guessed = map[*syntax.Stmt]bool{}
	}
	for _, fn := range functions {
		if w.guessed[fn.body] && sc.budget.isCoarse() {
			continue
		}
		w.guessed[fn.body] = true
		w.subshell(at, sc.branch(), func(at *world, sc scope) outcome { return w.callFunction(c, fn, at, sc) })
	}
}
