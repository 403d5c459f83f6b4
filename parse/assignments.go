package parse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// valueFor expands the right side of an assignment, and notes in its commands where their output goes.
func (x *expander) valueFor(name string, word *syntax.Word) string {
	x.assigning = name
	defer func() { x.assigning = "" }()
	return x.rightSide(word)
}

// assigned works out the value that an assignment gives its variable.
func (x *expander) assigned(a *syntax.Assign) value {
	var v value
	switch {
	case a.Array != nil:
		v.isArray = true
		for _, element := range a.Array.Elems {
			if element.Index != nil {
				x.at, v.vague = x.sideEffects(element.Index, x.at, x.sc), true
			}
			if element.Value != nil {
				v.items = append(v.items, x.fields(element.Value)...)
			}
		}
	case a.Index != nil:
		x.text(a.Value)
		x.at, v.vague = x.sideEffects(a.Index, x.at, x.sc), true
	default:
		v.items = []string{x.valueFor(a.Name.Value, a.Value)}
	}

	old := x.lookup(x.at, x.sc, a.Name.Value)
	switch {
	case v.vague || a.Append && a.Array != nil && old != nil && old.vague:
		return *unknownValue()
	case a.Array == nil && x.sc.isZsh():
		v = zshAssigned(old, v.items[0], a.Append)
		x.spend(x.sc, len(v.items)/16+len(v.items[0])/bytesPerStep)
		return v
	case a.Append && a.Array != nil && old != nil:
		v.items = slices.Concat(old.items, v.items)
		x.spend(x.sc, len(v.items)/16)
	case a.Append && a.Array == nil:
		v.items[0] = x.valueOf(x.at, x.sc, a.Name.Value) + v.items[0]
		x.spend(x.sc, len(v.items[0])/bytesPerStep)
	}
	if a.Array == nil {
		v = x.withFirst(old, v.items[0], x.sc)
	}
	return v
}

// withFirst returns what name=text leaves in a variable: it sets only an array's first item.
func (w *walker) withFirst(old *value, text string, sc scope) value {
	switch {
	case sc.isZsh(): // where it replaces them all
	case old != nil && (old.vague || !isCounted(old.items, 1)):
		return value{items: []string{text, hole.Split}}
	case old != nil && len(old.items) > 1 && w.spend(sc, len(old.items)/16):
		return value{items: append([]string{text}, old.items[1:]...)}
	}
	return *scalar(text)
}

// read assigns the fields of its input when that is one known line.
func (w *walker) read(c *Command, at, env *world, sc scope) outcome {
	w.spend(sc, len(sc.stdin)/bytesPerStep)
	args, names := argv.ScanLeading("-a= -d= -i= -n= -N= -p= -t= -u=", c.args())
	if sc.isZsh() && args.Has("-A") && len(names) > 0 {
		return either(w.forget(at, sc, names[0].Text))
	}
	line, separators := strings.TrimSuffix(sc.stdin, "\n"), w.separators(env)
	names = slices.Concat(names, args.Values("-a"))
	if len(names) == 0 {
		names, separators = argv.Of("REPLY"), ""
	}
	delimiter, _ := args.Value("-d")
	known := delimiter == "" && w.started == sc.stdinSince+1 && // or else an earlier command may have taken some of it
		!hole.Open(line) && !strings.ContainsAny(line, "\n\\") && !args.Has("-a|-n|-N|-u|-k|-q") &&
		hole.None(separators) && !strings.ContainsAny(line, strings.Trim(separators, whiteSpace))
	for i, name := range names {
		line = strings.Trim(line, separators)
		field := line
		if end := strings.IndexAny(line, separators); end >= 0 && i < len(names)-1 {
			field = line[:end]
		}
		line = line[len(field):]
		switch {
		case known:
			at = w.assignText(at, sc, name.Text, field)
		case args.Has("-a"):
			at = w.forget(at, sc, name.Text)
		case strings.TrimPrefix(strings.TrimSpace(sc.stdin), "./") == hole.PathList: // one path, as xargs would get it
			at = w.assignText(at, sc, name.Text, strings.TrimSpace(sc.stdin))
		default:
			at = w.assignText(at, sc, name.Text, hole.Any)
		}
	}
	if known && strings.HasSuffix(sc.stdin, "\n") && !args.Has("-d") {
		return succeeds(at)
	}
	return either(at)
}
