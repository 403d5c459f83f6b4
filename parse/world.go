package parse

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// maxWorlds bounds the possibilities that are followed apart. Past it, they are merged.
const maxWorlds = 8

// world is one state that the shell may be in. Worlds are never changed, so branches share them.
type world struct {
	dir     string
	names   *binding
	errexit bool
	// allexport is `set -a`, under which every assignment is exported.
	allexport bool
	// hasChoices is set once a merge has left a variable with several values.
	hasChoices bool
	// isolated is set once the environment that the line started with is no longer handed on.
	isolated bool
	// unlikely marks a world in which a step that is taken to succeed has failed.
	unlikely bool
	// unlessDir makes the world unlikely if this directory exists. The disk is asked only when it matters.
	unlessDir string
}

// outcome holds the worlds that follow a statement, by its exit status.
type outcome struct{ ok, failed []*world }

func either(worlds ...*world) outcome   { return outcome{worlds, worlds} }
func succeeds(worlds ...*world) outcome { return outcome{ok: worlds} }
func (o outcome) all() []*world         { return union(o.ok, o.failed) }
func (o outcome) negated() outcome      { return outcome{o.failed, o.ok} }
func (o outcome) plus(p outcome) outcome {
	return outcome{union(o.ok, p.ok), union(o.failed, p.failed)}
}

// assumedToSucceed is the outcome of a step that is taken to succeed.
func assumedToSucceed(at *world) outcome {
	failed := *at
	failed.unlikely = true
	return outcome{[]*world{at}, []*world{&failed}}
}

func (o outcome) each(change func(*world) *world) outcome {
	var changed outcome
	for _, at := range o.ok {
		changed.ok = union(changed.ok, []*world{change(at)})
	}
	if slices.Equal(o.ok, o.failed) {
		return either(changed.ok...)
	}
	for _, at := range o.failed {
		changed.failed = union(changed.failed, []*world{change(at)})
	}
	return changed
}

func union(a, b []*world) []*world {
	if len(a) == 0 || slices.Equal(a, b) {
		return b
	}
	for _, at := range b {
		if !slices.ContainsFunc(a, at.equal) {
			a = append(slices.Clip(a), at)
		}
	}
	if len(a) <= maxWorlds {
		return a
	}
	return merged(a)
}

func (w *world) equal(other *world) bool {
	if w == other {
		return true
	}
	same := w.dir == other.dir && w.errexit == other.errexit && w.allexport == other.allexport &&
		w.unlikely == other.unlikely && w.unlessDir == other.unlessDir
	return same && w.names.equal(other.names)
}

// looksAlike reports whether a program would find the same environment and the same target in both worlds.
func (w *world) looksAlike(other *world) bool {
	if w == nil || other == nil {
		return w == other
	}
	alike := true
	differences(w.names, other.names, func(k key) {
		a, b := w.names.find(k), other.names.find(k)
		if k.kind == failedSwitch || a != nil && a.exported || b != nil && b.exported {
			alike = alike && a.equal(b)
		}
	})
	return alike
}

func (w *world) get(kind nameKind, name string) *value { return w.names.find(key{kind, name}) }

func (w *world) set(kind nameKind, name string, v *value) *world {
	if v == nil && w.get(kind, name) == nil {
		return w
	}
	changed, k := *w, key{kind, name}
	changed.names = w.names.with(k, k.hash(), v)
	return &changed
}

func (w *world) in(dir string) *world {
	moved := *w
	moved.dir = dir
	return &moved
}

func (w *world) items(kind nameKind, name string) []string {
	if v := w.get(kind, name); v != nil {
		return v.items
	}
	return nil
}

// inherited returns the world of a child shell: exported variables and the functions.
func (w *world) inherited() *world {
	child := &world{dir: w.dir, isolated: w.isolated, hasChoices: w.hasChoices}
	w.names.each(func(k key, v *value) {
		if v.exported || k.kind == function || k.kind == missingPaths || k.kind == failedSwitch {
			// Nothing shares the new tree yet, so it can grow in place.
			place := &child.names
			for h := k.hash(); *place != nil; h >>= 1 {
				place = &(*place).below[h&1]
			}
			*place = &binding{key: k, value: v}
		}
	})
	return child
}

type nameKind uint8

const (
	variable nameKind = iota // "@" holds the positional parameters
	shadowed                 // what a variable held before `local` hid it
	readOnly                 // marks a variable that `readonly` has fixed
	function
	alias
	traps // by "ERR", by "RETURN", or by "" for those that are run when the shell ends
	dirStack
	missingPaths
	failedSwitch // by its source text, a command such as `kubectl config use-context` that has failed
)

type key struct {
	kind nameKind
	name string
}

// hash is FNV-1a. It is not seeded, so a line is followed the same way each time.
func (k key) hash() uint32 {
	h := 2166136261 + uint32(k.kind)
	for i := range len(k.name) {
		h = (h ^ uint32(k.name[i])) * 16777619
	}
	return h ^ h>>16
}

// value is what a name stands for. A nil value is unknown, and one without items is unset.
type value struct {
	items    []string
	vague    bool // not even the number of items is known
	exported bool
	isArray  bool // in zsh, an array of one item differs from text
	// choices are the values that a variable had in the worlds that were merged. Until one is picked, it is unknown.
	choices []*value
	// target is set when an assignment is not stored as given. It names the variable that changes:
	// another for `declare -n`, and this one for `declare -i` and the like.
	target string
	body   *syntax.Stmt // of a function
	source *source      // where a function, alias or trap was defined
	// otherwise is another definition that the function may have, once worlds are blended.
	otherwise *value
}

// defines compares definitions by their text, since a loop may parse the same one anew each round.
func (v *value) defines(fn *value) bool {
	return v != nil && (v.body.Pos() == fn.body.Pos() && v.source.text == fn.source.text || v.otherwise.defines(fn))
}

func scalar(text string) *value { return &value{items: []string{text}} }

func unknownValue() *value { return &value{items: []string{hole.Any}, vague: true} }

func (v *value) isList() bool { return v != nil && (v.vague || len(v.items) > 1) }

func (v *value) equal(other *value) bool {
	if v == other || v == nil || other == nil {
		return v == other
	}
	return v.body == other.body && v.vague == other.vague && v.exported == other.exported && v.target == other.target &&
		slices.Equal(v.items, other.items) && v.otherwise.equal(other.otherwise) &&
		slices.EqualFunc(v.choices, other.choices, (*value).equal)
}
