package parse

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// declaration is a call of export, local, declare, typeset or readonly.
type declaration struct {
	variant, flags string
	operands       []declared
}

// declared is a name and what it is given, if anything.
type declared struct {
	name string
	// operator is "=" or "+=" when text is given.
	operator, text string
	array          *value
}

// add takes arguments that were expanded as any command's are: options, or a word such as "$pair".
func (d *declaration) add(args []string) {
	for _, text := range args {
		switch name, given, assigns := strings.Cut(text, "="); {
		case strings.HasPrefix(text, "-"):
			d.flags += text
		case assigns && strings.HasSuffix(name, "+"):
			d.operands = append(d.operands, declared{name: name[:len(name)-1], operator: "+=", text: given})
		case assigns:
			d.operands = append(d.operands, declared{name: name, operator: "=", text: given})
		default:
			d.operands = append(d.operands, declared{name: name})
		}
	}
}

// declClause expands every operand before any is assigned, as bash does.
func (w *walker) declClause(clause *syntax.DeclClause, at *world, sc scope) outcome {
	x := w.expander(at, sc)
	d := declaration{variant: clause.Variant.Value}
	for _, a := range clause.Args {
		switch {
		case a.Name == nil:
			d.add(x.fields(a.Value))
		case a.Naked:
			d.operands = append(d.operands, declared{name: a.Name.Value})
		case a.Array != nil || a.Index != nil:
			array := x.assigned(a)
			d.operands = append(d.operands, declared{name: a.Name.Value, array: &array})
		default:
			operand := declared{name: a.Name.Value, operator: "="}
			if a.Append {
				operand.operator = "+="
			}
			x.braces(cmp.Or(a.Value, &syntax.Word{}), func(word *syntax.Word) {
				operand.text = x.valueFor(operand.name, word)
				d.operands = append(d.operands, operand)
			})
		}
	}
	if len(d.operands) == 0 || strings.Contains(d.flags, "p") { // it prints variables, which a caller may care about
		listing := statement(&syntax.Stmt{Position: clause.Pos(), Cmd: clause}, sc.source.text)
		listing.Words, listing.shell = argv.Of(d.variant, "-p"), x.at
		w.report(listing, x.at, sc)
		w.print(sc, hole.Any)
	}
	return either(w.declare(d, x.at, sc))
}

func (w *walker) declare(d declaration, at *world, sc scope) *world {
	if strings.ContainsAny(d.flags, "fFp") {
		return at
	}
	for _, operand := range d.operands {
		if !w.spend(sc, 2) {
			break
		}
		name := operand.name
		if sc.frame != nil && slices.Contains([]string{"local", "declare", "typeset"}, d.variant) &&
			!strings.Contains(d.flags, "g") {
			at = w.localise(at, sc, name)
		}
		old := w.lookup(at, sc, name)
		v := *cmp.Or(operand.array, old, scalar(hole.Any))
		switch operand.operator {
		case "":
			if old == nil && operand.array == nil && strings.Contains(d.flags, "a") {
				v = value{isArray: true}
			}
		case "=":
			v = w.withFirst(old, operand.text, sc)
		case "+=":
			v = w.withFirst(old, w.valueOf(at, sc, name)+operand.text, sc)
			w.spend(sc, len(v.items[0])/bytesPerStep)
		}
		if d.flags != "" {
			w.distrust(strings.Join(v.items, " "), at, sc)
		}
		final := v
		final.exported = d.variant == "export" && d.flags != "-n" || strings.Contains(d.flags, "x")
		if d.variant != "export" && strings.ContainsAny(d.flags, "Ailnu") { // these make bash reinterpret the value
			final.items, final.vague, final.target = []string{hole.Any}, true, name
			if strings.Contains(d.flags, "n") && len(v.items) > 0 {
				final.target = v.items[0]
			}
		}
		if strings.Contains(d.flags, "n") { // neither a new reference nor `export -n` builds on what was there
			at = at.set(variable, name, &value{})
		}
		at = w.assign(at, sc, name, final)
		isGlobal := sc.frame == nil || at.get(shadowed, sc.frame.slot(name)) == nil
		if isGlobal && (d.variant == "readonly" || strings.Contains(d.flags, "r")) {
			at = at.set(readOnly, name, scalar(""))
		}
	}
	return at
}
