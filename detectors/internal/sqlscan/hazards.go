package sqlscan

import (
	"strings"
)

// findHazards looks wherever a statement can start, since blocks and WITH clauses hold statements of their own.
func (s *scanner) findHazards(tokens []token) {
	var altered []token // what an ALTER before this point is about, from its kind on
	readUntil := 0      // the end of the last DELETE or UPDATE, within which no other starts
	cascades := has(tokens, "CASCADE")
	for i, t := range tokens {
		if !t.is("CREATE", "INTO", "ALTER", "DROP", "TRUNCATE", "DELETE", "UPDATE", "DISCARD", "USING") {
			continue
		}
		next, rest := at(tokens, i+1), tokens[i+1:]
		altersTable := at(altered, 0).is("TABLE")
		// ClickHouse has ALTER TABLE t DELETE WHERE.
		starts := i >= readUntil && (s.startsStatement(tokens, i) || altersTable && next.is("WHERE"))
		if starts && t.is("ALTER", "DROP", "TRUNCATE", "DELETE", "UPDATE") && len(rest) > 0 {
			s.noteChange(tokens[i:])
		}
		switch {
		case i == 0 && t.is("CREATE") && replacesWithEmpty(rest):
			s.add(Drop)
			s.noteChange(rest[1:])
		case t.is("CREATE", "INTO"):
			s.noteTemporary(rest)
		case t.is("ALTER") && starts && altered == nil:
			altered = skip(rest, "ONLINE", "IGNORE")
		case t.is("DROP") && holdsData(next) && (altered == nil || s.dialect == SQLServer):
			if table, temporary := s.isTemporary(rest); temporary {
				delete(s.temporary, table) // it may have hidden a lasting one of the same name
			} else {
				s.add(Drop)
			}
		case t.is("DROP") && next.is("TYPE", "DOMAIN", "EXTENSION") && altered == nil && cascades:
			s.add(DropColumn) // every column of that type goes with it
		case altersTable && (t.is("DROP") && !keepsData(next) || t.is("USING") && blanksColumn(rest)):
			s.addUnlessTemporary(DropColumn, altered)
		case altersTable && (startsWith(tokens[i:], "TRUNCATE", "PARTITION") || startsWith(tokens[i:], "DISCARD", "TABLESPACE")):
			s.addUnlessTemporary(Truncate, altered)
		case starts && t.is("TRUNCATE") && !at(tokens, i-1).is("("):
			s.addUnlessTemporary(Truncate, rest)
		case starts && t.is("DELETE", "UPDATE"):
			hazard, isHazard, size := rowsTouched(tokens[i:])
			if isHazard {
				s.addUnlessTemporary(hazard, rest)
			}
			readUntil = i + size
		}
	}
}

// startsStatement reports whether the verb at i is used as one, and not as a name or in a clause such as ON DELETE.
func (s *scanner) startsStatement(tokens []token, i int) bool {
	previous, next := at(tokens, i-1), at(tokens, i+1)
	isName := next.is("(", ")", ",", ".", "=", "SET", "WHEN", "AS") || i > 0 && i == len(tokens)-1 ||
		next.is("FROM") && !tokens[i].is("DELETE")
	switch {
	case isName:
		return false
	case i == 0, previous.kind == unknown:
		return true
	case s.dialect == SQLServer: // it needs nothing between two statements
		return !previous.is("FOR") && !next.is("CASCADE", "NO")
	}
	return previous.is("(", ")", "BEGIN", "ATOMIC", "THEN", "ELSE", "LOOP", "DO", "REPEAT", "ANALYZE", "ANALYSE", "VERBOSE")
}

func holdsData(kind token) bool {
	return kind.is("TABLE", "TABLES", "DATABASE", "SCHEMA", "OWNED", "KEYSPACE")
}

// keepsData reports whether ALTER TABLE can drop a kind of thing and leave the rows as they are.
func keepsData(kind token) bool {
	return kind.is("CONSTRAINT", "DEFAULT", "NOT", "INDEX", "KEY", "PRIMARY", "FOREIGN", "CHECK", "IDENTITY", "EXPRESSION",
		"UNIQUE", "PROJECTION")
}

// blanksColumn reports whether the words after USING convert every value of a column to the same one.
func blanksColumn(tokens []token) bool {
	const longest = 12 // which keeps a statement of many clauses linear
	return isConstant(split(tokens[:min(len(tokens), longest)], ",")[0])
}

// replacesWithEmpty reports whether the words after a CREATE swap something that holds data for an empty one.
// A table that is filled from a query or cloned is how warehouses rebuild derived data, which is routine.
func replacesWithEmpty(tokens []token) bool {
	return startsWith(tokens, "OR", "REPLACE") && holdsData(at(tokens, 2)) && len(split(tokens, "AS", "CLONE", "COPY")) == 1
}

// noteTemporary takes in the words after CREATE, or after a SELECT's INTO.
func (s *scanner) noteTemporary(tokens []token) {
	tokens = skip(tokens, "OR", "REPLACE", "GLOBAL", "LOCAL")
	if at(tokens, 0).is("TEMP", "TEMPORARY") {
		table := at(skip(tokens[1:], "TABLE", "IF", "NOT", "EXISTS"), 0)
		s.temporary[strings.ToUpper(table.value)] = table.kind != symbol
	}
}

func (s *scanner) addUnlessTemporary(hazard Hazard, table []token) {
	if _, temporary := s.isTemporary(table); !temporary {
		s.add(hazard)
	}
}

// isTemporary reports whether the one table that a statement goes on to name is a temporary one.
func (s *scanner) isTemporary(tokens []token) (table string, temporary bool) {
	const mostWords = 8
	tokens = skip(tokens[:min(len(tokens), mostWords)], "TABLE", "FROM", "IF", "EXISTS")
	table = strings.ToUpper(at(tokens, 0).value)
	switch {
	case at(tokens, 0).is("#"): // as SQL Server names them
		return "", !has(tokens, ",")
	case startsWith(tokens, "PG_TEMP", "."), startsWith(tokens, "TEMP", ".") && s.dialect == SQLite:
		return strings.ToUpper(at(tokens, 2).value), !at(tokens, 3).is(",")
	}
	return table, s.temporary[table] && !at(tokens, 1).is(",", ".")
}
