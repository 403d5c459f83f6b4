package sqlscan

// The usual way to drop or empty every table is to build the statement as a string, and have the server run that.
// An expression is therefore turned into the text that it would yield: strings that are joined stay joined, with a
// hole for each part that only the server knows, and any other string is a statement of its own. A variable keeps the
// text of everything that was assigned to it, since any branch may have been taken.

import (
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// followStrings scans the strings that a statement runs, and remembers those that it assigns.
func (s *scanner) followStrings(statement []token, depth int) {
	for _, step := range steps(statement) {
		if code := s.executed(step); code != nil {
			s.scan(s.textOf(code), depth+1)
		} else {
			for _, assignment := range assignments(step) {
				s.assign(assignment)
			}
		}
	}
}

// steps cuts a statement at the words of a block, which need no semicolon after them.
func steps(statement []token) (parts [][]token) {
	start, cases := 0, 0
	for i, t := range statement {
		switch {
		case t.is("CASE") && i > start:
			cases++
		case t.is("END") && cases > 0:
			cases--
		case cases == 0 && t.is("BEGIN", "ATOMIC", "THEN", "ELSE", "LOOP", "REPEAT"), t.is("DO") && i > 0:
			parts, start = append(parts, statement[start:i]), i+1
		case t.is("EXECUTE", "EXEC"):
			parts, start = append(parts, statement[start:i]), i
		}
	}
	return append(parts, statement[start:])
}

// executed returns the expression whose value a step runs as SQL, or nil.
func (s *scanner) executed(step []token) []token {
	switch first := at(step, 0); {
	case first.is("DO", ":"): // the colon starts one of psql's variables
		return step[1:]
	case first.is("PREPARE"):
		return after(step, "FROM")
	case !first.is("EXECUTE", "EXEC"):
		return nil
	}
	code := before(skip(step[1:], "IMMEDIATE", "SYS", ".", "SP_EXECUTESQL", "SP_MSFOREACHTABLE"), "USING", "INTO")
	head := at(code, 0)
	_, isVariable := s.variables[head.value]
	if head.kind == word && !isVariable && !head.is("FORMAT", "CONCAT", "REPLACE", "COALESCE") {
		return nil // the name of a procedure or of a prepared statement, whose arguments are data
	}
	return code
}

// assignments takes `SET @a = …, @b = …` apart, and leaves any other step whole.
func assignments(step []token) [][]token {
	if at(step, 0).is("SET") {
		return split(step, ",")
	}
	return [][]token{step}
}

// assign takes in the forms `q := …`, `SET @q = …`, `DECLARE q text DEFAULT …`, `FOR q IN …` and `SELECT … INTO q`.
func (s *scanner) assign(step []token) {
	const longestHead = 10 // tokens of a name and its type
	var variable token
	var value []token
	switch into := index(step, "INTO"); {
	case at(step, 0).is("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "IF", "RAISE"):
		return
	case into > 0:
		variable, value = at(step, into+1), step[:into]
		if into == 1 { // SELECT INTO q …
			value = step[min(len(step), into+2):]
		}
	default:
		step = skip(step, "DECLARE", "SET", "SELECT", "FOR")
		operator := index(step[:min(len(step), longestHead)], "=", "DEFAULT", "IN", "FOR")
		if operator < 1 {
			return
		}
		variable, value = step[0], step[operator+1:]
		if step[operator-1].is("+") {
			value = append([]token{variable, step[operator-1]}, value...)
		}
	}
	if variable.kind != word {
		return
	}
	code := s.textOf(value)
	if !has(value, variable.value) {
		code = s.recall(variable) + code
	}
	s.variables[variable.value] = code
}

// noteClientVariable takes in psql's \set, and the columns that \gset keeps of a query.
func (s *scanner) noteClientVariable(statement []token, ending token) {
	if ending.value == `\gset` {
		for _, column := range split(split(statement, "FROM")[0], ",") {
			s.variables[at(column, len(column)-1).value] = s.textOf(column)
		}
	}
	if assignment, isSet := strings.CutPrefix(ending.value, `\set `); isSet {
		variable, value, _ := strings.Cut(strings.TrimSpace(assignment), " ")
		s.variables[strings.ToUpper(variable)] = strings.Trim(value, "' ")
	}
}

// recall returns the SQL in a variable. A text that doubles one again and again soon gets nothing more.
func (s *scanner) recall(variable token) string {
	const most = 1 << 20
	if variable.kind != word || s.recalled > most {
		return ""
	}
	s.recalled += len(s.variables[variable.value])
	return s.variables[variable.value]
}

// textOf returns the SQL that an expression or a query yields.
func (s *scanner) textOf(tokens []token) string {
	var sql strings.Builder
	commaJoins := []bool{false} // for each open parenthesis
	for i, t := range tokens {
		joins := func(t token) bool { return t.is("|", "+") || t.is(",") && commaJoins[len(commaJoins)-1] }
		isJoined := joins(at(tokens, i-1))
		value := s.recall(t)
		if t.kind == text {
			value = t.value
		}
		switch {
		case t.is("("):
			commaJoins = append(commaJoins, at(tokens, i-1).is("CONCAT", "GROUP_CONCAT"))
		case t.is(")") && len(commaJoins) > 1:
			commaJoins = commaJoins[:len(commaJoins)-1]
		case t.kind == symbol:
		case isJoined && value == "" && t.kind != text:
			sql.WriteString(hole.Some)
		case isJoined:
			sql.WriteString(value)
		case mayStartStatement(value) || value != "" && joins(at(tokens, i+1)):
			sql.WriteString("\n;" + value)
		}
	}
	return sql.String()
}

// mayStartStatement tells SQL from a lone name or a separator, such as the other arguments of a function are.
func mayStartStatement(value string) bool {
	return strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsFunc(value, unicode.IsSpace)
}
