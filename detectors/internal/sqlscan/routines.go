package sqlscan

// To define a function, procedure or trigger destroys nothing. So its body is read by a scanner of its own, and what
// that finds counts only if the same text goes on to call the routine.

import "strings"

// definitions are what a text has given names to, by those names in upper case.
type definitions struct {
	routines map[string]*scanner
	// variables hold the SQL that has been put into them.
	variables map[string]string
	// recalled is how much has been read back from variables, in bytes.
	recalled int
}

func newDefinitions() *definitions {
	return &definitions{routines: map[string]*scanner{}, variables: map[string]string{}}
}

// routineKind returns the place of the word, such as FUNCTION, that says what kind of routine a statement makes, or -1.
func routineKind(statement []token) int {
	if !at(statement, 0).is("CREATE") {
		return -1
	}
	i := index(statement, "TRIGGER", "PROCEDURE", "PROC", "FUNCTION", "EVENT", "RULE", "TABLE", "VIEW", "INDEX")
	if at(statement, i).is("TABLE", "VIEW", "INDEX") {
		return -1
	}
	return i
}

func definesRoutine(statement []token) bool { return routineKind(statement) > 0 }

// define reads the statement that starts a routine, and returns the scanner for the rest of its body.
func (s *scanner) define(statement []token, depth int) *scanner {
	body := &scanner{dialect: s.dialect, temporary: map[string]bool{}, definitions: s.definitions}
	kind := routineKind(statement)
	if !statement[kind].is("PROCEDURE", "PROC", "FUNCTION") {
		return body
	}
	named := skip(statement[kind+1:], "IF", "NOT", "EXISTS")
	for at(named, 1).is(".") { // its schema
		named = named[2:]
	}
	if source := at(after(named, "AS"), 0); source.kind == text {
		body.scan(source.value, depth+1)
	} else if len(named) > 0 {
		body.run(named[1:], depth)
	}
	s.routines[strings.ToUpper(at(named, 0).value)] = body
	return body
}

// followCalls takes in what the routines do that a statement calls.
func (s *scanner) followCalls(statement []token) {
	if len(s.routines) == 0 || at(statement, 0).is("CREATE", "ALTER", "DROP", "COMMENT", "SHOW") {
		return
	}
	for i, t := range statement {
		verb := at(statement, i-1)
		if verb.is(".") {
			verb = at(statement, i-3)
		}
		isCall := verb.is("CALL", "EXEC", "EXECUTE") || at(statement, i+1).is("(") && !verb.is("INTO", "FUNCTION", "PROCEDURE")
		if body := s.routines[strings.ToUpper(t.value)]; body != nil && isCall {
			for _, hazard := range body.found {
				s.add(hazard)
			}
			if body.reach.Changes {
				s.reach.Changes, s.reach.UsesOwn = true, s.reach.UsesOwn || !s.switched
			}
		}
	}
}

// openedBlocks counts the blocks that a statement opens, less those that it closes.
// In parentheses, `begin` and `end` are names.
func openedBlocks(statement []token) (open int) {
	depth := 0
	for i, t := range statement {
		previous, next := at(statement, i-1), at(statement, i+1)
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case depth > 0, previous.is("."):
		case t.is("BEGIN", "CASE") && !previous.is("END") && !next.is("TRAN", "TRANSACTION"):
			open++
		case t.is("END") && !next.is("IF", "LOOP", "WHILE", "REPEAT", "FOR"):
			open--
		}
	}
	return open
}
