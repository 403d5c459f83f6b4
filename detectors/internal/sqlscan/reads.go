package sqlscan

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// OnlyReads reports whether sql is known to be made of queries, and of commands that show or set something.
func OnlyReads(sql string, dialect Dialect) bool {
	for statement, ending := range statements(sql, dialect) {
		command, _, _ := strings.Cut(strings.ToLower(ending.value), " ")
		runsMore := slices.Contains([]string{`\i`, `\ir`, `\include`, `\gexec`, `\.`, "source"}, command)
		if runsMore || command == `\copy` && !strings.Contains(strings.ToLower(ending.value), " to ") {
			return false
		}
		if len(statement) > 0 && !isRead(statement) {
			return false
		}
	}
	return true
}

func isRead(statement []token) bool {
	mayHoldMore := slices.ContainsFunc(statement, func(t token) bool { return t.kind == unknown && hole.Open(t.value) })
	switch first := statement[0]; {
	case first.is("SHOW", "DESCRIBE", "DESC", "SET", "USE", "BEGIN", "START", "COMMIT", "ROLLBACK", "TABLE", "VALUES"):
		return !mayHoldMore
	case first.is("SELECT", "WITH", "EXPLAIN", "("):
		return !has(statement, "INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "EXECUTE") && !mayHoldMore
	}
	return false
}
