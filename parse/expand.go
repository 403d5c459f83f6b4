package parse

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// maxBraces bounds the `{` in one word, since splitting nested braces takes quadratic memory.
const maxBraces = 200

// expander turns syntax into text in one world. Expansion can assign, so that world moves on.
type expander struct {
	*walker
	at *world
	sc scope
	// assigning is the variable whose value is being expanded, if any.
	assigning string
}

func (w *walker) expander(at *world, sc scope) *expander { return &expander{walker: w, at: at, sc: sc} }

// quoting is the context in which a piece of a word stands.
type quoting uint8

const (
	bare quoting = iota
	doubleQuoted
	hereDocument
)

// fieldSet gathers the fields that one word expands to.
type fieldSet struct {
	done    []string
	current []byte
	started bool // the current field exists even if it is empty
	spaced  bool // white space ended the last field, so one other separator belongs to the same gap

	splits, globs bool
	separators    string // hole.Any if they are not known
	unsplit       bool   // some text has become unknown for that reason
}

func (f *fieldSet) add(text string) {
	f.current, f.started, f.spaced = append(f.current, text...), true, false
}

// addBare adds unquoted text, whose wildcards are live.
func (f *fieldSet) addBare(text string) {
	if f.globs {
		text = hole.GlobPiece(text)
	}
	f.add(text)
}

// addExpanded adds the result of an expansion, which is split unless it is quoted.
func (f *fieldSet) addExpanded(text string, q quoting) {
	if q != bare {
		f.add(text)
		return
	}
	if f.globs && !f.splits && strings.Contains(text, `\`) { // in a pattern, it would escape what follows
		text = hole.Any
	}
	if f.splits && text != "" {
		text = strings.ReplaceAll(text, hole.Any, hole.Split)
		if f.separators == hole.Any {
			f.add(hole.Split)
			f.unsplit = true
			return
		}
	}
	for f.splits {
		i := strings.IndexAny(text, f.separators)
		if i < 0 {
			break
		}
		isSpace := strings.IndexByte(whiteSpace, text[i]) >= 0
		if i > 0 || !isSpace && !f.spaced {
			f.addBare(text[:i])
		}
		spaced := isSpace && (f.started || f.spaced)
		f.end()
		text, f.spaced = text[i+1:], spaced
	}
	if text != "" {
		f.addBare(text)
	}
}

func (f *fieldSet) String() string { return shellsrc.Restore(hole.EndGlob(string(f.current))) }

func (f *fieldSet) end() {
	if f.started {
		f.done = append(f.done, f.String())
	}
	f.current, f.started, f.spaced = f.current[:0], false, false
}

const whiteSpace = " \t\n"

// separators returns $IFS. If that is not known, the usual ones serve for the second look at a statement.
func (w *walker) separators(at *world) string {
	ifs := at.items(variable, "IFS")
	switch {
	case len(ifs) == 0:
	case !strings.ContainsFunc(ifs[0], func(r rune) bool { return r >= utf8.RuneSelf }):
		return ifs[0]
	case !w.assumeUnset:
		return hole.Any
	}
	return whiteSpace
}

// fields expands a word as an argument.
func (x *expander) fields(word *syntax.Word) []string {
	if text, ok := plainText(word); ok {
		return []string{text}
	}
	f := fieldSet{splits: true, globs: true, separators: x.separators(x.at)}
	add := func(word *syntax.Word) {
		x.parts(&f, x.tildes(word.Parts, false), bare)
		f.end()
	}
	x.braces(word, func(word *syntax.Word) {
		if x.sc.isZsh() {
			x.zshWord(word, add)
		} else {
			add(word)
		}
	})
	for i, field := range f.done {
		f.done[i] = x.recursive(field)
	}
	x.spend(x.sc, len(f.done)/wordsPerStep)
	x.sawDefault = x.sawDefault || f.unsplit
	return f.done
}

// plainText takes the short way for a word that is its own value, as most are.
func plainText(word *syntax.Word) (string, bool) {
	if len(word.Parts) != 1 {
		return "", false
	}
	lit, ok := word.Parts[0].(*syntax.Lit)
	if !ok || strings.ContainsAny(lit.Value, `\*?[{~^(<`+shellsrc.CarriageReturn) && lit.Value != "[" {
		return "", false
	}
	return lit.Value, !strings.HasPrefix(lit.Value, "=") // in zsh, =name is the path of a program
}

// text expands a word without braces, splitting or wildcards.
func (x *expander) text(word *syntax.Word) string { return x.whole(word, fieldSet{}, false) }

// rightSide is like text, for the value in an assignment.
func (x *expander) rightSide(word *syntax.Word) string { return x.whole(word, fieldSet{}, true) }

// pattern is like text, but its wildcards are live.
func (x *expander) pattern(word *syntax.Word) string {
	return x.whole(word, fieldSet{globs: true}, false)
}

func (x *expander) whole(word *syntax.Word, f fieldSet, assigned bool) string {
	if word != nil && f.globs && x.sc.isZsh() && hasGroup(word) { // as a pattern, it need not match
		x.text(word)
		return hole.Any
	}
	if word != nil {
		x.parts(&f, x.tildes(word.Parts, assigned), bare)
	}
	return f.String()
}

func (x *expander) braces(word *syntax.Word, visit func(*syntax.Word)) {
	opened := 0
	for _, part := range word.Parts {
		opened += strings.Count(literalOf(part), "{")
	}
	split := *word // SplitBraces changes its argument, and a loop comes back to this word
	switch {
	case opened > maxBraces:
		x.giveUp(x.sc, tooDeep)
	case opened == 0 || !syntax.SplitBraces(&split):
		visit(word)
	default:
		for expanded, err := range expand.BracesSeq(nil, &split) {
			if err != nil {
				x.giveUp(x.sc, "its braces expand to too many words")
			}
			if err != nil || !x.spend(x.sc, 1+opened/8) {
				return
			}
			visit(expanded)
		}
	}
}

// tildes expands a `~` that starts a word. In an assignment, or a word like of=~/disk.img
// that looks like one, it also expands those after the `=` and after each `:`.
func (x *expander) tildes(parts []syntax.WordPart, assigned bool) []syntax.WordPart {
	if !slices.ContainsFunc(parts, func(part syntax.WordPart) bool { return strings.Contains(literalOf(part), "~") }) {
		return parts
	}
	var expanded []syntax.WordPart
	for i, part := range parts {
		text, atStart := literalOf(part), i == 0
		if text == "" {
			expanded = append(expanded, part)
		} else if name, _, found := strings.Cut(text, "="); atStart && !assigned && found && syntax.ValidName(name) {
			expanded, text, assigned = append(expanded, &syntax.Lit{Value: name + "="}), text[len(name)+1:], true
		}
		for ; text != ""; atStart = true {
			piece := text
			if colon := strings.IndexByte(text, ':'); assigned && colon >= 0 {
				piece = text[:colon+1]
			}
			text = text[len(piece):]
			end := strings.IndexAny(piece, "/:")
			if end < 0 && i == len(parts)-1 {
				end = len(piece)
			}
			if atStart && piece[0] == '~' && end > 0 && !strings.Contains(piece[:end], `\`) {
				expanded, piece = append(expanded, &syntax.SglQuoted{Value: x.home(piece[1:end])}), piece[end:]
			}
			expanded = append(expanded, &syntax.Lit{Value: piece})
		}
	}
	return expanded
}

func literalOf(part syntax.WordPart) string {
	if lit, ok := part.(*syntax.Lit); ok {
		return lit.Value
	}
	return ""
}

func (x *expander) home(user string) string {
	switch user {
	case "", x.valueOf(x.at, x.sc, "USER"):
		return x.valueOf(x.at, x.sc, "HOME")
	case "+":
		return x.at.dir
	case "-":
		return x.valueOf(x.at, x.sc, "OLDPWD")
	}
	return someHome
}

func (x *expander) parts(f *fieldSet, parts []syntax.WordPart, q quoting) {
	if x.sc.isZsh() {
		parts = withShortModifiers(parts)
	}
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			literal(f, x.charged(part.Value, bytesPerStep), q, f.addBare)
		case *syntax.SglQuoted:
			f.add(x.charged(singleQuoted(part), bytesPerStep))
		case *syntax.DblQuoted:
			f.started = f.started || len(part.Parts) == 0
			x.parts(f, part.Parts, doubleQuoted)
		case *syntax.ParamExp:
			if x.sc.isZsh() {
				x.zshParameter(f, part, q)
			} else {
				x.parameter(f, part, q)
			}
		case *syntax.CmdSubst:
			globs := f.globs
			f.globs = globs && !x.sc.isZsh() // zsh splits the output, but does not take it for a pattern
			x.addValue(f, x.substitute(part), q)
			f.globs = globs
		case *syntax.ProcSubst:
			f.add(x.processFile(part))
		case *syntax.ArithmExp:
			x.at = x.sideEffects(part, x.at, x.sc)
			f.addExpanded(hole.Some, q)
		case *syntax.ExtGlob:
			x.distrust(part.Pattern.Value, x.at, x.sc)
			if f.splits {
				f.add(hole.Star)
			} else { // as a pattern, it need not match
				f.add(hole.Any)
			}
		default:
			f.add(hole.Any)
		}
	}
}

// charged returns text after charging for it.
// Past the budget it is unknown, and not empty: "/$dir" must never read as "/".
func (x *expander) charged(text string, perStep int) string {
	if !x.spend(x.sc, len(text)/perStep) {
		return hole.Any
	}
	return text
}

// addValue adds the result of an expansion. Text that is split costs more, as it may be all short words.
func (x *expander) addValue(f *fieldSet, text string, q quoting) {
	perStep := bytesPerStep
	if q == bare && f.splits {
		perStep /= 8
	}
	f.addExpanded(x.charged(text, perStep), q)
}

// literal adds text with its backslashes removed as the quoting demands. What is neither
// quoted nor escaped goes through addBare.
func literal(f *fieldSet, text string, q quoting, addBare func(string)) {
	add, escapable := f.add, "$`\\\n"
	switch q {
	case bare:
		add = addBare
	case doubleQuoted:
		escapable += `"`
	case hereDocument:
	}
	for text != "" {
		before, after, found := strings.Cut(text, `\`)
		add(before)
		switch {
		case !found:
		case after == "" || q != bare && !strings.Contains(escapable, after[:1]):
			f.add(`\`)
		default:
			if after[0] != '\n' {
				f.add(after[:1])
			}
			after = after[1:]
		}
		text = after
	}
}

func singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar {
		return part.Value
	}
	text, err := expand.Literal(nil, &syntax.Word{Parts: []syntax.WordPart{part}})
	if err != nil {
		return hole.Any
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
