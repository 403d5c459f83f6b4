package sqlscan

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Reach says whether SQL changes what is in a database already, and in which databases.
type Reach struct {
	// Changes is set by any DELETE, UPDATE, MERGE, REPLACE, ALTER, DROP or TRUNCATE, however narrow.
	Changes bool
	// Databases are those that the text switches to, drops, or names a changed table by, in lower case.
	Databases []string
	// UsesOwn is set if some change is to the database that the client connects to.
	UsesOwn bool
}

// ScanReach returns the reach of sql. Its time is linear in the length of sql.
func ScanReach(sql string, dialect Dialect) Reach {
	s := newScanner(dialect)
	s.wantsDatabases = true
	s.scan(sql, 0)
	for line := range strings.Lines(sql) {
		// These are the other clients' own ways to another database or server.
		command, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains([]string{".open", `\r`, "connect", ":connect"}, command) {
			s.addDatabase(hole.Any)
		}
	}
	return s.reach
}

func (s *scanner) addDatabase(name string) {
	const most = 16
	name = strings.ToLower(name)
	if len(s.reach.Databases) == most {
		name = hole.Any // stands for all the rest
	}
	if len(s.reach.Databases) <= most && !slices.Contains(s.reach.Databases, name) {
		s.reach.Databases = append(s.reach.Databases, name)
	}
}

// noteSwitch takes in a USE statement.
func (s *scanner) noteSwitch(statement []token) {
	if at(statement, 0).is("USE") && len(statement) > 1 {
		s.addDatabase(statement[1].value)
		s.switched = true
	}
}

// noteClientSwitch takes in psql's \c, and MySQL's use.
func (s *scanner) noteClientSwitch(ending token) {
	words := strings.Fields(ending.value)
	if len(words) < 2 || !slices.Contains([]string{`\c`, `\connect`, `\u`, "use"}, strings.ToLower(words[0])) {
		return
	}
	name := strings.Trim(words[1], "\"'`")
	if len(words) > 2 || strings.ContainsAny(name, ":=") { // it may move to another host, and hold a password
		name = hole.Any
	}
	s.addDatabase(name)
	s.switched = true
}

// noteChange takes in a statement, from its verb on.
func (s *scanner) noteChange(tokens []token) {
	if _, temporary := s.isTemporary(tokens[1:]); temporary {
		return
	}
	s.reach.Changes = true
	if !s.wantsDatabases {
		return
	}
	if kind := at(tokens, 1); kind.is("DATABASE") || kind.is("SCHEMA") && s.dialect == MySQL {
		s.addDatabase(at(skip(tokens[2:], "IF", "EXISTS"), 0).value)
		return
	}
	// MySQL and SQLite write database.table, and the others database.schema.table.
	parts := 3
	if s.dialect == MySQL || s.dialect == SQLite {
		parts = 2
	}
	const mostTokens = 200 // which keeps a statement of many verbs linear
	isNamed := false
	for i, t := range tokens[:min(len(tokens), mostTokens)] {
		if t.is("SET", "WHERE", "ADD") {
			break
		}
		followsTableWord := precedesTable(at(tokens, i-1)) || at(tokens, i-1).is(",")
		if t.kind == symbol || precedesTable(t) || !followsTableWord {
			continue
		}
		isNamed = true
		if at(tokens, i+1).is(".") && at(tokens, i+2*parts-3).is(".") {
			s.addDatabase(t.value)
		} else if !s.switched {
			s.reach.UsesOwn = true
		}
	}
	s.reach.UsesOwn = s.reach.UsesOwn || !isNamed && !s.switched
}

// precedesTable reports whether a table's name can follow a word.
func precedesTable(t token) bool {
	return t.is("TABLE", "TABLES", "FROM", "INTO", "JOIN", "UPDATE", "TRUNCATE", "IF", "EXISTS", "ONLY", "IGNORE")
}
