package sqlscan

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// rowsTouched looks at a DELETE's or UPDATE's own WHERE, and not at those of its subqueries.
// size is how many of the tokens belong to it.
func rowsTouched(tokens []token) (hazard Hazard, isHazard bool, size int) {
	depth, where, isStatement, mayGainWhere := 0, 0, tokens[0].is("DELETE") && len(tokens) > 1, false
	for size = 1; size < len(tokens); size++ {
		t, previous := tokens[size], tokens[size-1]
		if t.is("(") {
			depth++
		} else if t.is(")") {
			depth--
		}
		follows := t.is("RETURNING", "ORDER", "LIMIT", "SELECT", "INSERT", "UPDATE", "DELETE", "TRUNCATE") &&
			!previous.is(".", ",", "SET", "WHERE", "AND", "OR")
		if depth < 0 || depth == 0 && follows {
			break
		}
		switch {
		case where > 0, depth > 0:
		case t.is("WHERE"):
			where = size + 1
		case t.is("SET"):
			isStatement = true
		case t.kind == unknown && size > 2 && (previous.kind != symbol || previous.is(")")) && !previous.is("FROM", "SET", "ONLY"):
			mayGainWhere = true // the shell fills it in
		}
	}
	switch {
	case where == 0:
		return Unbounded, isStatement && !mayGainWhere, size
	case fitsEveryRow(tokens[where:size], isConstant, 0):
		return Unbounded, isStatement, size
	}
	return Sweeping, isStatement && fitsEveryRow(tokens[where:size], isNoFilter, 0), size
}

// mergesEveryRow reports whether a MERGE has a branch with no condition that may well take every row of its table:
// that for rows which the source lacks, or that for matched rows where all match.
func mergesEveryRow(statement []token) bool {
	if !at(statement, 0).is("MERGE", "WITH") {
		return false
	}
	branches := split(after(statement, "MERGE"), "WHEN")
	join := split(branches[0], "ON")
	allMatch := len(join) > 1 && fitsEveryRow(join[len(join)-1], isConstant, 0)
	return slices.ContainsFunc(branches[1:], func(branch []token) bool {
		return startsWith(branch, "NOT", "MATCHED", "BY", "SOURCE", "THEN", "DELETE") ||
			allMatch && startsWith(branch, "MATCHED", "THEN") && at(branch, 2).is("DELETE", "UPDATE")
	})
}

// maxNesting is how deep the parentheses of a condition are entered.
const maxNesting = 10

// fitsEveryRow takes a condition apart at AND, OR and parentheses, and puts the test to each comparison.
func fitsEveryRow(tokens []token, test func([]token) bool, nesting int) bool {
	inner := func(part []token) bool { return fitsEveryRow(part, test, nesting) }
	if parts := split(tokens, "OR"); len(parts) > 1 {
		// A false alternative, as in `0=1 OR id=7`, is how programs start a list of them.
		return slices.ContainsFunc(parts, func(part []token) bool {
			return inner(part) && !slices.ContainsFunc(split(part, "AND"), isFalse)
		})
	}
	if parts := split(tokens, "AND"); len(parts) > 1 {
		return !slices.ContainsFunc(parts, func(part []token) bool { return !inner(part) })
	}
	last := len(tokens) - 1
	if at(tokens, 0).is("(") && tokens[last].is(")") && nesting < maxNesting && closesAtEnd(tokens) {
		return fitsEveryRow(tokens[1:last], test, nesting+1)
	}
	return test(tokens)
}

// isNoFilter reports whether a comparison is constant, or one that real rows all meet, such as `id > 0`.
func isNoFilter(tokens []token) bool {
	if isConstant(tokens) {
		return true
	}
	for at(tokens, 1).is(".") { // the table's name
		tokens = tokens[2:]
	}
	column, comparison := strings.ToUpper(at(tokens, 0).value), ""
	for _, t := range tokens[min(1, len(tokens)):min(maxComparison, len(tokens))] {
		if isUnknown(t) {
			return false
		}
		comparison += t.value
	}
	isKey := slices.Contains([]string{"ID", "PK", "ROWID", "UUID"}, column)
	switch comparison {
	case "LIKE%", "LIKE%%", "ILIKE%", "GLOB*", "~.*", "REGEXP.*":
		return true
	case ">0", ">=0", ">-1", ">=1", "<>0", "!=0", "<>-1", "!=-1":
		return isKey || strings.HasSuffix(column, "_ID")
	case "ISNOTNULL", "NOTNULL", "<>", "!=", "<>" + nilUUID, "!=" + nilUUID: // the bare operators are before ''
		return isKey || column == "CREATED_AT"
	case "<NOW()", "<=NOW()", "<CURRENT_TIMESTAMP", "<=CURRENT_TIMESTAMP":
		return column == "CREATED_AT" || column == "UPDATED_AT"
	}
	return false
}

const (
	// maxComparison is more tokens than any comparison that isNoFilter knows.
	maxComparison = 8
	nilUUID       = "00000000-0000-0000-0000-000000000000"
)

// isConstant reports whether a comparison cannot tell one row from another.
func isConstant(tokens []token) bool {
	for _, equals := range []string{"=", "IS"} {
		sides := split(tokens, equals)
		if len(sides) == 2 && slices.Equal(sides[0], sides[1]) && !slices.ContainsFunc(tokens, isUnknown) {
			return true
		}
	}
	for i, t := range tokens {
		isKeyword := t.is("TRUE", "FALSE", "NOT", "AND", "OR", "NULL", "IS", "IN", "LIKE", "BETWEEN", "EXISTS", "SELECT")
		isColumn := t.kind == name || t.kind == word && !isKeyword
		if isUnknown(t) || isColumn && !at(tokens, i-1).is("::") {
			return false
		}
	}
	return len(tokens) > 0
}

// isUnknown reports whether the shell or a client fills in the token.
func isUnknown(t token) bool {
	return t.kind == unknown || t.is("?", "$", ":") || t.kind == text && !hole.None(t.value)
}

func isFalse(tokens []token) bool {
	if len(tokens) == 3 {
		return tokens[1].is("=") && tokens[0].kind == number && tokens[2].kind == number && tokens[0] != tokens[2]
	}
	return len(tokens) == 1 && (tokens[0].is("FALSE") || tokens[0] == token{number, "0"})
}

// closesAtEnd reports whether the parenthesis that opens the tokens stays open until the last of them.
func closesAtEnd(tokens []token) bool {
	depth := 0
	for _, t := range tokens[:len(tokens)-1] {
		if t.is("(") {
			depth++
		} else if t.is(")") {
			depth--
			if depth == 0 {
				return false
			}
		}
	}
	return true
}
