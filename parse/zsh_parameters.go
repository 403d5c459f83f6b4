package parse

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// selection is a value on its way through a parameter expansion of zsh.
type selection struct {
	items []string
	// isList is set for an array, and spreads if its items stay apart even within quotes.
	isList, spreads bool
	// isKnown is unset if it may turn out to be empty or unset.
	isKnown bool
}

func unknownList() selection {
	return selection{items: []string{hole.Split}, isList: true, spreads: true}
}
func oneText(text string) selection {
	return selection{items: []string{text}, isKnown: !mayBeEmpty(text)}
}

// zshParameter expands a parameter as zsh does: an array gives all its items, and nothing is split or
// taken for a pattern unless that is asked for.
func (x *expander) zshParameter(f *fieldSet, p *syntax.ParamExp, q quoting) {
	if x.at.hasOption("shwordsplit") && p.Exp != nil && isFallback(p.Exp.Op) && q == bare {
		// Which parts of the default are split depends on their quotes.
		x.zshValue(p, q)
		f.addExpanded(hole.Any, q)
		return
	}
	s := x.zshValue(p, q)
	splits := p.Split == syntax.OptOn || p.Split != syntax.OptOff && q == bare && x.at.hasOption("shwordsplit")
	if !f.splits && s.isList && p.Flags != nil { // where one word is wanted, zsh does not split at all
		s = oneText(hole.Any)
	}
	if !f.splits || q != bare && !s.spreads {
		s.items = []string{x.joined(s.items)}
	}
	if splits && f.splits {
		s.items = x.splitWords(s.items)
	}
	if q == bare && f.splits {
		s.items = withoutEmptyItems(s.items)
	}
	for i, item := range s.items {
		if i > 0 {
			f.end()
		}
		item = x.charged(item, bytesPerStep)
		if q == bare && f.splits && mayBeEmpty(item) { // it may come to no word, or be an array
			item = strings.ReplaceAll(item, hole.Any, hole.Split)
		}
		switch {
		case q == bare && item == "":
		case q == bare && (p.GlobSubst == syntax.OptOn || x.at.hasOption("globsubst")):
			f.addBare(x.withHome(item))
		default:
			f.add(item)
		}
		if !x.spend(x.sc, i%2) {
			return
		}
	}
}

// withoutEmptyItems drops the items that would come to no word. The first and the last may join other text.
func withoutEmptyItems(items []string) (kept []string) {
	for i, item := range items {
		if item != "" || i == 0 || i == len(items)-1 {
			kept = append(kept, item)
		}
	}
	return kept
}

func (x *expander) withHome(text string) string {
	if text == "~" || strings.HasPrefix(text, "~/") {
		return x.home("") + text[1:]
	}
	return text
}

// joined makes one word of items, with the first character of $IFS between them.
func (x *expander) joined(items []string) string {
	separator := x.separators(x.at)
	if hole.None(separator) {
		separator = separator[:min(1, len(separator))]
	}
	text := strings.Join(items, separator)
	if !strings.Contains(text, hole.Split) {
		return text
	}
	// What may be no item at all takes its separators with it.
	gaps := strings.NewReplacer(separator+hole.Split+separator, hole.Split, separator+hole.Split, hole.Split,
		hole.Split+separator, hole.Split)
	return gaps.Replace(text)
}

// splitWords splits items at $IFS. An empty first or last word stands for white space at that end.
func (x *expander) splitWords(items []string) []string {
	f := fieldSet{splits: true, separators: x.separators(x.at), started: true}
	x.addValue(&f, x.joined(items), bare)
	f.started = true
	f.end()
	return f.done
}

// zshValue works out a parameter expansion, up to where it becomes words.
func (x *expander) zshValue(p *syntax.ParamExp, q quoting) selection {
	x.sc.nesting++
	defer func() { x.sc.nesting-- }()
	if !x.spend(x.sc, 1) {
		return unknownList()
	}
	s := x.zshSubject(p, q)
	if !x.spend(x.sc, len(s.items)/16) {
		return unknownList()
	}
	for _, subscript := range append([]syntax.ArithmExpr{p.Index}, p.Subscripts...) {
		if subscript != nil {
			s = x.subscripted(s, subscript)
		}
	}
	flags := ""
	if p.Flags != nil {
		flags = p.Flags.Value
	}
	s.spreads = s.spreads || s.isList && strings.HasPrefix(flags, "@")
	if q != bare && s.isList && !s.spreads && p.Slice == nil && !strings.Contains(flags, "j") && len(s.items) > 0 {
		s = oneText(x.joined(s.items))
	}

	switch {
	case p.Exp != nil && isFallback(p.Exp.Op):
		s = x.zshFallback(p, s, q)
	case p.Exp != nil && p.Exp.Op == syntax.MatchEmpty, p.Exp != nil && p.Exp.Op == syntax.ArrayExclude,
		p.Exp != nil && p.Exp.Op == syntax.ArrayIntersect: // these filter, and what is left is not known
		x.text(p.Exp.Word)
		s = unknownList()
	case p.Exp != nil || p.Repl != nil || p.Slice != nil:
		s.items = x.zshEdited(p, s)
	}
	for _, modifier := range p.Modifiers {
		if !s.isList && len(s.items) == 0 {
			s.items = []string{""}
		}
		s.items = x.modified(s.items, modifier.Value)
	}
	if p.Length || p.IsSet {
		return oneText(hole.Some)
	}
	return x.flagged(s, flags, q)
}

func (x *expander) zshEdited(p *syntax.ParamExp, s selection) []string {
	if p.Repl != nil && p.Repl.With != nil && strings.Contains(p.Repl.With.Lit(), `\`) { // zsh may keep the backslash
		return []string{hole.Split}
	}
	if !s.isList {
		return x.edited(p, append(slices.Clip(s.items), "")[:1], "")
	}
	asInBash := *p
	if p.Param == nil || !slices.Contains([]string{"@", "*"}, p.Param.Value) {
		asInBash.Index = &syntax.Word{} // so that an offset counts from 0, as it does but for the arguments
	}
	return x.edited(&asInBash, s.items, "@")
}

// zshSubject returns what an expansion starts from: a variable, or another expansion.
func (x *expander) zshSubject(p *syntax.ParamExp, q quoting) selection {
	switch nested := p.NestedParam.(type) {
	case nil:
	case *syntax.ParamExp:
		s := x.zshValue(nested, q)
		if nested.Split == syntax.OptOn {
			s.items, s.isList = slices.DeleteFunc(x.splitWords(s.items), func(w string) bool { return w == "" }), true
		}
		s.spreads = s.spreads && hole.Uncounted(strings.Join(s.items, ""))
		return s
	case *syntax.CmdSubst:
		if q == bare {
			return selection{items: x.fields(&syntax.Word{Parts: []syntax.WordPart{nested}}), isList: true}
		}
		return oneText(x.substitute(nested))
	default:
		return oneText(x.text(&syntax.Word{Parts: []syntax.WordPart{nested}}))
	}
	if p.Param == nil { // ${:-word}
		return selection{isKnown: true}
	}

	name := p.Param.Value
	if slices.Contains([]string{"@", "*", "argv"}, name) {
		if v := x.at.get(variable, "@"); v != nil && v.vague {
			return unknownList()
		}
		items := x.positional()
		isKnown := !mayBeEmpty(strings.Join(items, ""))
		return selection{items: items, isList: true, spreads: name == "@", isKnown: isKnown}
	}
	plain := &syntax.ParamExp{Param: p.Param, Exp: p.Exp}
	switch v := x.lookup(x.at, x.sc, name); {
	case v == nil:
	case v.vague:
		return unknownList()
	case v.isArray || len(v.items) > 1:
		return selection{items: v.items, isList: true, isKnown: !mayBeEmpty(strings.Join(v.items, ""))}
	}
	items, _, known := x.selected(plain)
	return selection{items: items, isKnown: known}
}

// subscripted applies [n], [from,to] or [@]. They count from 1, and from the end if they are negative.
func (x *expander) subscripted(s selection, subscript syntax.ArithmExpr) selection {
	word, isWord := subscript.(*syntax.Word)
	if !isWord {
		x.at = x.sideEffects(subscript, x.at, x.sc)
		return unknownList()
	}
	text := x.text(word)
	if text == "@" || text == "*" {
		s.isList, s.spreads = s.isList || len(s.items) == 0, text == "@"
		return s
	}
	first, last, isRange := strings.Cut(text, ",")
	from, fromKnown := x.position(first, len(s.items))
	to, toKnown := from, true
	if isRange {
		to, toKnown = x.position(last, len(s.items))
	}
	// The subscripts of text pick letters, which we do not follow.
	switch isKnown := fromKnown && toKnown && s.isList && isCounted(s.items, len(s.items)); {
	case isRange && (!isKnown || from > len(s.items)):
		return unknownList()
	case !isKnown:
		return oneText(hole.Any)
	}
	from, to = min(from, len(s.items)+1), min(to, len(s.items))
	s.items = s.items[from-1 : max(from-1, to)]
	s.isList, s.spreads, s.isKnown = isRange, isRange && s.spreads, !mayBeEmpty(strings.Join(s.items, ""))
	return s
}

func (x *expander) position(text string, length int) (int, bool) {
	if syntax.ValidName(text) {
		text = x.valueOf(x.at, x.sc, text)
	}
	x.distrust(text, x.at, x.sc)
	n, err := strconv.Atoi(text)
	if n < 0 {
		n += length + 1
	} else if x.at.hasOption("ksharrays") {
		n++
	}
	return n, err == nil && n > 0
}

// zshFallback handles `${name:-word}` and its kin, whose word is not split either.
func (x *expander) zshFallback(p *syntax.ParamExp, s selection, q quoting) selection {
	op, orEmpty := strings.CutPrefix(p.Exp.Op.String(), ":")
	absent := len(s.items) == 0 || orEmpty && len(s.items) == 1 && s.items[0] == ""
	if s.isList && !orEmpty { // an array is set even if it is empty
		absent = false
	}
	switch {
	case !s.isKnown, op == "?" && absent, absent && s.isList && len(s.items) > 0:
		x.text(p.Exp.Word)
		if op == "=" && p.Param != nil {
			x.at = x.forget(x.at, x.sc, p.Param.Value)
		}
		return unknownList()
	case op == "+" && absent:
		return oneText("")
	case op != "+" && !absent:
		return s
	case p.Exp.Word == nil:
		s = oneText("")
	case q == bare && op != "=":
		s = selection{items: x.fields(p.Exp.Word), isList: true, isKnown: true}
		if slices.Contains(s.items, "") { // it is quoted, and so stays a word
			return unknownList()
		}
	default:
		f := fieldSet{splits: op != "="}
		asDefault := &syntax.ParamExp{Exp: &syntax.Expansion{Op: syntax.DefaultUnset, Word: p.Exp.Word}}
		x.fallback(&f, asDefault, nil, true, q)
		s = selection{items: append(f.done, f.String()), isList: true, spreads: true, isKnown: true}
	}
	if op == "=" && p.Param != nil {
		x.at = x.assign(x.at, x.sc, p.Param.Value, value{items: s.items})
	}
	return s
}
