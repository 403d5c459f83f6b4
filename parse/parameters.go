package parse

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// maxEdited is the longest value that `${name/a/b}`, a `case` and the like are worked out for.
const maxEdited = 1024

// parameter expands `$name` and every form of `${...}`.
func (x *expander) parameter(f *fieldSet, p *syntax.ParamExp, q quoting) {
	x.sc.nesting++
	defer func() { x.sc.nesting-- }()
	if p.Param == nil || !x.spend(x.sc, 0) {
		f.addExpanded(hole.Any, q)
		return
	}
	items, form, known := x.selected(p)
	switch {
	case p.Length:
		items, form = []string{hole.Some}, ""
	case p.Exp != nil && form == "@" && len(items) == 0 && strings.HasSuffix(p.Exp.Op.String(), "+"):
	case p.Exp != nil && isFallback(p.Exp.Op):
		if x.fallback(f, p, items, known, q) {
			return
		}
	case p.Exp != nil || p.Repl != nil || p.Slice != nil:
		items = x.edited(p, items, form)
	}

	if form == "*" && q != bare || !f.splits {
		separator := " "
		if form == "*" {
			separator = x.separators(x.at)
			if hole.None(separator) {
				separator = separator[:min(1, len(separator))]
			}
		}
		items = []string{strings.Join(items, separator)}
	} else if form == "" && len(items) == 0 {
		items = []string{""}
	}
	for i, item := range items {
		if i > 0 && q == bare && f.separators != "" && hole.None(f.separators) {
			f.addExpanded(f.separators[:1], q) // bash joins the items before it splits them
		} else if i > 0 {
			f.end()
		}
		x.addValue(f, item, q)
		if !x.spend(x.sc, i%2) {
			return
		}
	}
}

// positional returns $1, $2 and so on.
func (x *expander) positional() []string {
	if v := x.at.get(variable, "@"); v != nil {
		return v.items
	}
	return []string{hole.Split}
}

// selected returns the items that a name and its subscript pick; none if it is unset.
// form is "@" or "*" when they are a whole list.
func (x *expander) selected(p *syntax.ParamExp) (items []string, form string, known bool) {
	name, index := p.Param.Value, 0
	if p.Excl {
		name = x.valueOf(x.at, x.sc, name)
		if p.Index != nil || p.Names != 0 || !syntax.ValidName(name) {
			x.distrust(name, x.at, x.sc)
			return []string{hole.Any}, "", false
		}
	}
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		name, index = "@", n-1
	} else if name == "@" || name == "*" {
		name, form = "@", name
	}
	indexKnown := true
	if word, ok := p.Index.(*syntax.Word); ok && slices.Contains([]string{"@", "*"}, word.Lit()) {
		form = word.Lit()
	} else if p.Index != nil {
		index, indexKnown = x.integer(p.Index)
	}

	v := x.lookup(x.at, x.sc, name)
	hasDefault := v == nil && p.Exp != nil && isFallback(p.Exp.Op)
	x.sawDefault = x.sawDefault || hasDefault
	switch {
	case hasDefault && x.assumeUnset:
		return nil, form, true
	case v != nil && !v.vague && form != "":
		return v.items, form, !mayBeEmpty(strings.Join(v.items[:min(2, len(v.items))], ""))
	case form != "":
		return []string{hole.Split}, form, false
	case v == nil || v.vague || !indexKnown || !isCounted(v.items, index):
		return []string{hole.Any}, "", false
	case index >= len(v.items):
		return nil, "", true
	}
	if start, rest, splits := strings.Cut(v.items[index], hole.Split); splits && rest != "" { // it may be a later item
		return []string{start + hole.Any}, "", start != ""
	}
	return v.items[index : index+1], "", !mayBeEmpty(v.items[index])
}

// isCounted reports whether each of the first n items is one word, so that the next has a known place.
func isCounted(items []string, n int) bool {
	return !slices.ContainsFunc(items[:min(n, len(items))], hole.Uncounted)
}

func mayBeEmpty(text string) bool { return text != "" && strings.TrimFunc(text, hole.IsOpen) == "" }

// integer evaluates a subscript or offset that is a plain number, or a variable that holds one.
func (x *expander) integer(expr syntax.ArithmExpr) (int, bool) {
	word, ok := expr.(*syntax.Word)
	if !ok {
		x.at = x.sideEffects(expr, x.at, x.sc)
		return 0, false
	}
	text := x.text(word)
	if syntax.ValidName(text) {
		text = x.valueOf(x.at, x.sc, text)
	}
	x.distrust(text, x.at, x.sc)
	n, err := strconv.Atoi(text)
	return n, err == nil && n >= 0
}

func isFallback(op syntax.ParExpOperator) bool {
	return slices.Contains([]string{"-", ":-", "=", ":=", "+", ":+", "?", ":?"}, op.String())
}

// fallback handles `${name:-word}` and its kin. It reports false if the name's own value stands.
func (x *expander) fallback(f *fieldSet, p *syntax.ParamExp, items []string, known bool, q quoting) bool {
	op, orEmpty := strings.CutPrefix(p.Exp.Op.String(), ":")
	absent := len(items) == 0 || orEmpty && len(items) == 1 && items[0] == ""
	var parts []syntax.WordPart
	if p.Exp.Word != nil {
		parts = slices.Clone(p.Exp.Word.Parts)
	}
	for i, part := range parts {
		x.distrust(literalOf(part), x.at, x.sc)
		// Within double quotes, single quotes are text, and what is between them is expanded.
		if single, ok := part.(*syntax.SglQuoted); ok && q != bare && !single.Dollar {
			text := "'" + single.Value + "'"
			x.distrust(text, x.at, x.sc)
			if strings.ContainsAny(text, "$`\\\"") {
				text = hole.Any
			}
			parts[i] = &syntax.SglQuoted{Value: text}
		}
	}
	if q == bare {
		parts = x.tildes(parts, false)
	}
	switch {
	case !known || op == "?" && absent:
		x.text(p.Exp.Word)
		if op == "=" {
			x.at = x.assignText(x.at, x.sc, p.Param.Value, hole.Any)
		}
		f.addExpanded(hole.Any, q)
	case op == "+" && absent:
		f.addExpanded("", q)
	case op == "=" && absent:
		var given fieldSet
		x.parts(&given, parts, q)
		text := given.String()
		x.at = x.assignText(x.at, x.sc, p.Param.Value, text)
		f.addExpanded(text, q)
	case op == "+" || absent:
		f.addExpanded("", q)
		for _, part := range parts {
			if lit, ok := part.(*syntax.Lit); ok { // here, even literal text is split
				literal(f, x.charged(lit.Value, bytesPerStep/8), q, func(text string) { f.addExpanded(text, q) })
			} else {
				x.parts(f, []syntax.WordPart{part}, q)
			}
		}
	default:
		return false
	}
	return true
}

// edited applies a trim, replacement, slice or change of case, where all of it is known.
func (x *expander) edited(p *syntax.ParamExp, items []string, form string) []string {
	unknown := []string{hole.Any}
	if form != "" {
		unknown[0] = hole.Split
	}
	if p.Slice != nil && form != "" {
		start, ok := 0, p.Slice.Offset != nil
		if ok {
			start, ok = x.integer(p.Slice.Offset)
		}
		if p.Index == nil {
			start-- // "${@:1}" starts at $1
		}
		if p.Slice.Length != nil {
			x.at, ok = x.sideEffects(p.Slice.Length, x.at, x.sc), false
		}
		if !ok || start < 0 || !isCounted(items, start) {
			return unknown
		}
		return items[min(start, len(items)):]
	}

	operation := syntax.ParamExp{Param: &syntax.Lit{Value: "v"}, Exp: p.Exp, Repl: p.Repl, Slice: p.Slice}
	if p.Exp != nil && p.Exp.Op == syntax.OtherParamOps { // ${name@P} runs the substitutions in a value
		x.distrust(strings.Join(items, " "), x.at, x.sc)
		return unknown
	}
	if !x.hasConstantOperands(p) {
		return unknown
	}
	word := &syntax.Word{Parts: []syntax.WordPart{&operation}}
	changed := make([]string, len(items))
	for i, item := range items {
		// In expand's patterns, `*` does not match a newline.
		if len(item) > maxEdited || !hole.None(item) || strings.Contains(item, "\n") || !x.spend(x.sc, 8) {
			return unknown
		}
		text, err := expand.Literal(&expand.Config{Env: expand.ListEnviron("v=" + item)}, word)
		if err != nil {
			return unknown
		}
		changed[i] = text
	}
	return changed
}

// hasConstantOperands also runs the operands that are not constant.
func (x *expander) hasConstantOperands(p *syntax.ParamExp) bool {
	constant := true
	var words []*syntax.Word
	switch {
	case p.Exp != nil:
		words = append(words, p.Exp.Word)
	case p.Repl != nil:
		words = append(words, p.Repl.Orig, p.Repl.With)
	default:
		for _, bound := range []syntax.ArithmExpr{p.Slice.Offset, p.Slice.Length} {
			if word, ok := bound.(*syntax.Word); bound != nil && (!ok || !isNumber(word.Lit())) {
				x.at, constant = x.sideEffects(bound, x.at, x.sc), false
			}
		}
	}
	for _, word := range words {
		if word != nil && (word.Lit() == "" || len(word.Lit()) > maxEdited || word.Lit()[0] == '~') {
			x.text(word)
			constant = false
		}
	}
	return constant
}
