package parse

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// testClause runs `[[ ... ]]`, deciding the forms that `test` has too.
func (w *walker) testClause(clause *syntax.TestClause, at *world, sc scope) outcome {
	expr := clause.X
	var terms []string
	if not, ok := expr.(*syntax.UnaryTest); ok && not.Op == syntax.TsNot {
		expr, terms = not.X, []string{"!"}
	}
	x := w.expander(at, sc)
	switch expr := expr.(type) {
	case *syntax.UnaryTest:
		if word, ok := expr.X.(*syntax.Word); ok && expr.Op != syntax.TsVarSet {
			terms = append(terms, expr.Op.String(), x.text(word))
			return test(terms, x.at)
		}
	case *syntax.BinaryTest:
		left, leftOK := expr.X.(*syntax.Word)
		right, rightOK := expr.Y.(*syntax.Word)
		if leftOK && rightOK && slices.Contains([]string{"=", "==", "!="}, expr.Op.String()) {
			terms = append(terms, x.text(left), expr.Op.String(), x.pattern(right))
			return test(terms, x.at)
		}
	}
	return either(w.sideEffects(clause, at, sc))
}

// test decides comparisons of known strings, and notes which way a test for a file went.
// It never asks the disk: an earlier program on the line may have changed it.
func test(terms []string, at *world) outcome {
	holds := func(truth bool) outcome {
		if truth {
			return succeeds(at)
		}
		return succeeds(at).negated()
	}
	switch {
	case len(terms) > 4 || slices.Contains(terms, hole.Split):
	case len(terms) > 2 && terms[0] == "!" && (len(terms) == 4 || !slices.Contains([]string{"=", "==", "!="}, terms[1])):
		return test(terms[1:], at).negated()
	case len(terms) == 2 && slices.Contains([]string{"-e", "-f", "-s"}, terms[0]):
		missing := append(slices.Clip(at.items(missingPaths, "")), paths.Resolve(at.dir, terms[1]))
		return outcome{[]*world{at}, []*world{at.set(missingPaths, "", &value{items: missing})}}
	case slices.ContainsFunc(terms, func(term string) bool { return !hole.None(term) }):
	case len(terms) == 2 && slices.Contains([]string{"-n", "-z"}, terms[0]):
		return holds((terms[1] == "") == (terms[0] == "-z"))
	case len(terms) == 3 && slices.Contains([]string{"=", "==", "!="}, terms[1]):
		return holds((terms[0] == terms[2]) != (terms[1] == "!="))
	}
	return either(at)
}
