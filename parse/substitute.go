package parse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// substitute runs a command substitution and returns what it prints.
func (x *expander) substitute(subst *syntax.CmdSubst) string {
	out := output{variable: x.assigning}
	sc := x.sc.capturing(&out)
	sc.pipeline, sc.stage = 0, 0
	at := *x.at
	at.errexit, at.unlikely, at.unlessDir = false, false, ""

	if code, nested := nestedBackquotes(subst, sc.source.text); nested {
		x.subshell(&at, sc, func(at *world, sc scope) outcome { return x.code(code, at, sc) })
	} else {
		x.subshellOf(subst.Stmts, &at, sc)
	}
	switch text := out.text(); {
	case !strings.Contains(text, hole.OrElse):
		return strings.TrimRight(text, "\n")
	case strings.Contains(text, hole.Fetched):
		return hole.Fetched
	}
	return hole.Any
}

// nestedBackquotes peels one level off backquotes within backquotes, which the parser loses three deep.
func nestedBackquotes(subst *syntax.CmdSubst, text string) (string, bool) {
	if !subst.Backquotes {
		return "", false
	}
	code := slice(text, int(subst.Left.Offset())+1, int(subst.Right.Offset()))
	if !strings.Contains(code, "\\`") {
		return "", false
	}
	return strings.NewReplacer("\\`", "`", `\\`, `\`, `\$`, `$`).Replace(code), true
}

// processFile runs a process substitution and returns the name of the file that stands for it.
func (x *expander) processFile(subst *syntax.ProcSubst) string {
	var out output
	sc := x.sc.capturing(&out)
	sc.pipeline, sc.stage, sc.concurrent = 0, 0, true
	x.subshellOf(subst.Stmts, x.at, sc)
	name := "/dev/fd/" + hole.Fresh(x.number())
	x.write(name, out.text())
	return name
}

// sideEffects follows arithmetic, a subscript or a test whose value does not matter:
// it runs the substitutions in it and forgets the variables that it assigns.
func (w *walker) sideEffects(node syntax.Node, at *world, sc scope) *world {
	var live []syntax.WordPart
	var names, assigned []string
	_, isTest := node.(*syntax.TestClause)
	depth, deepest := 0, 0
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ParamExp, *syntax.ExtGlob, *syntax.SglQuoted:
			live = append(live, node.(syntax.WordPart))
			return false
		case *syntax.Lit:
			names = append(names, node.Value)
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				assigned = append(assigned, variableOf(node.X))
			}
		case *syntax.BinaryArithm:
			if op := node.Op.String(); strings.HasSuffix(op, "=") &&
				!slices.Contains([]string{"==", "!=", "<=", ">="}, op) {
				assigned = append(assigned, variableOf(node.X))
			}
		}
		// A chain such as 1+1+... is a tree as deep as it is long, and Walk recurses.
		deepest = max(deepest, depth)
		if deepest > maxNesting {
			return false
		}
		depth++
		return true
	})
	if deepest > maxNesting {
		w.giveUp(sc, tooDeep)
	}
	sc.nesting++
	if !w.spend(sc, 1+(len(live)+len(names))/8) {
		return at
	}
	x := w.expander(at, sc)
	// Bash evaluates quoted text and the values of variables here a second time.
	for _, name := range names {
		w.distrust(w.valueOf(at, sc, name), at, sc)
	}
	for _, part := range live {
		var f fieldSet
		x.parts(&f, []syntax.WordPart{part}, doubleQuoted)
		w.distrust(f.String(), x.at, sc)
		names = append(names, f.String())
	}
	for _, name := range assigned {
		if name != "" {
			x.at = w.assignText(x.at, sc, name, hole.Some)
		}
	}
	for _, text := range names { // let "n = 1"
		if isTest || !strings.Contains(text, "=") && !strings.Contains(text, "++") && !strings.Contains(text, "--") {
			continue
		}
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return !syntax.ValidName("_" + string(r)) }) {
			if syntax.ValidName(name) && w.spend(sc, 1) {
				x.at = w.assignText(x.at, sc, name, hole.Any)
			}
		}
	}
	return x.at
}

// variableOf returns the variable or item that an assignment in arithmetic changes, or "".
func variableOf(target syntax.ArithmExpr) string {
	word, ok := target.(*syntax.Word)
	if !ok {
		return ""
	}
	if item, ok := word.Parts[0].(*syntax.ParamExp); ok && item.Param != nil && item.Index != nil {
		return item.Param.Value + "[]"
	}
	return word.Lit()
}

// distrust runs the substitutions in text that the parser took for a literal but bash expands.
func (w *walker) distrust(text string, at *world, sc scope) {
	if !strings.Contains(text, "$(") && !strings.Contains(text, "<(") && !strings.Contains(text, "`") {
		return
	}
	const end = "\n" + hole.Some + "\n"
	document := ": <<" + hole.Some + "\n" + strings.ReplaceAll(text, "<(", "$(") + end
	w.subshell(at, sc.capturing(nil), func(at *world, sc scope) outcome { return w.code(document, at, sc) })
}

// slice is text[start:end], kept within bounds: the parser's offsets drift inside backquotes.
func slice(text string, start, end int) string {
	end = min(end, len(text))
	return text[min(start, end):end]
}
