// Package sqlscan finds the statements in SQL text that destroy data.
package sqlscan

import (
	"slices"
	"strings"
)

// Hazard is a kind of destructive statement.
type Hazard uint8

// The hazards. Unbounded is a DELETE or UPDATE of every row, and Sweeping one whose WHERE fits every row in practice.
const (
	Drop Hazard = iota
	Truncate
	Unbounded
	DropColumn
	Sweeping
)

// maxBlocks is how deep code in strings is followed.
const maxBlocks = 4

// Scan returns each kind of hazard that sql holds, once. Its time is linear in the length of sql.
func Scan(sql string, dialect Dialect) []Hazard {
	hazards, _ := Examine(sql, dialect, false)
	return hazards
}

// Examine is Scan that also reports whether sql changes anything, as Reach defines it.
// generates is for SQL whose output is run in turn, so that its strings count as code.
func Examine(sql string, dialect Dialect, generates bool) (hazards []Hazard, changes bool) {
	s := newScanner(dialect)
	s.generates = generates
	s.scan(sql, 0)
	return s.found, s.reach.Changes
}

// IsWholeStatement reports whether text is a DROP or TRUNCATE statement and nothing else.
// Prose such as "Drop table support" is told apart by its letter case.
func IsWholeStatement(sql string) bool {
	sql = strings.TrimSpace(sql)
	verb, _, _ := strings.Cut(sql, " ")
	if !slices.Contains([]string{"DROP", "TRUNCATE", "drop", "truncate"}, verb) {
		return false
	}
	var tokens []token
	var ending token
	for tokens, ending = range statements(sql, Postgres) {
		break
	}
	if ending.kind != end && verb == "truncate" && !at(tokens, 1).is("TABLE") {
		return false
	}
	names := slices.DeleteFunc(tokens[1:], func(t token) bool {
		return t.is("TABLE", "DATABASE", "SCHEMA", "IF", "EXISTS", "ONLY", "CASCADE", "RESTRICT", "RESTART", "IDENTITY")
	})
	for i, t := range names {
		if (i%2 == 1) != t.is(".", ",") {
			return false
		}
	}
	return len(names) > 0 && len(Scan(sql, Postgres)) > 0
}

type scanner struct {
	dialect   Dialect
	generates bool
	found     []Hazard
	// temporary holds the tables that the text itself has created for the session.
	temporary map[string]bool
	*definitions
	reach Reach
	// wantsDatabases asks for all of reach. switched is set once the text has left the connection's database.
	wantsDatabases, switched bool
}

func newScanner(dialect Dialect) *scanner {
	return &scanner{dialect: dialect, temporary: map[string]bool{}, definitions: newDefinitions()}
}

func (s *scanner) add(h Hazard) {
	if !slices.Contains(s.found, h) {
		s.found = append(s.found, h)
	}
}

// scan reads a whole text. depth is how many strings it is inside.
func (s *scanner) scan(sql string, depth int) {
	if depth > maxBlocks {
		return
	}
	var routine *scanner // reads the body of a routine, which is stored and not run
	open := 0            // blocks in that body
	for statement, ending := range statements(sql, s.dialect) {
		switch {
		case len(statement) == 0: // only a client's own command
		case open > 0:
			routine.run(statement, depth)
			open = max(0, open+openedBlocks(statement))
		case definesRoutine(statement):
			routine = s.define(statement, depth)
			open = max(0, openedBlocks(statement))
		default:
			s.run(statement, depth)
			if ending.value == `\gexec` || s.generates && depth == 0 {
				s.scan(s.textOf(statement), depth+1)
			}
		}
		s.noteClientSwitch(ending)
		s.noteClientVariable(statement, ending)
	}
}

// run takes in a statement that the server would carry out.
func (s *scanner) run(statement []token, depth int) {
	statement = carriedOut(statement)
	switch first := at(statement, 0); {
	case len(statement) == 0, first.is("GRANT", "REVOKE", "HELP"):
		return
	case first.is("MERGE"), first.is("REPLACE") && at(statement, 1).is("INTO"):
		s.noteChange(statement)
	default:
		s.findHazards(statement)
		s.noteSwitch(statement)
	}
	if mergesEveryRow(statement) {
		s.add(Unbounded)
	}
	s.followCalls(statement)
	s.followStrings(statement, depth)
}

// carriedOut returns the statement that another wraps, or nothing if it is only explained.
func carriedOut(statement []token) []token {
	switch first, second := at(statement, 0), at(statement, 1); {
	case first.is("EXPLAIN"):
		value := at(after(statement, "ANALYZE", "ANALYSE"), 0)
		if value == (token{}) || value.is("FALSE", "OFF") || value == (token{number, "0"}) {
			return nil
		}
	case first.is("ANALYZE") && second.is("FORMAT"):
		return skip(statement, "ANALYZE", "FORMAT", "=", "JSON")
	case first.is("SET") && second.is("STATEMENT"):
		return after(statement, "FOR")
	case first.is("PREPARE") && at(statement, 2).is("AS", "("): // it ends with the session, so it is there to be run
		return after(statement, "AS")
	}
	return statement
}
