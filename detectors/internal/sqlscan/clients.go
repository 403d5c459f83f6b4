package sqlscan

// What the command-line clients read for themselves, and never send to a server.

import (
	"slices"
	"strings"
)

// ending reads what ends a statement. size is 0 if sql starts with something else.
func (l *lexer) ending(sql string) (t token, size int) {
	switch mysql := l.dialect == MySQL; {
	case sql[0] == ';':
		return token{kind: end}, 1
	case l.delimiter != "" && strings.HasPrefix(sql, l.delimiter):
		return token{kind: end}, len(l.delimiter)
	case sql[0] == '\\' && mysql && !mysqlCommandTakesWords(sql): // \G and the like
		return token{kind: end}, min(2, len(sql))
	case strings.HasPrefix(sql, `\echo `), strings.HasPrefix(sql, `\set `): // a semicolon is one of their words
		return command(sql, "\n\\")
	case sql[0] == '\\': // \c, \g and the like
		return command(sql, "\n;\\")
	case mysql && l.lineStart && !l.pending && isMySQLCommand(sql[:span(sql, false)]):
		return command(sql, "\n;\\")
	case l.lineStart && (sql[0] == '/' || hasPrefixFold(sql, "GO")):
		size = through(sql, 0, "\n")
		if line := strings.TrimSpace(sql[:size]); line == "/" || strings.EqualFold(line, "GO") {
			return token{kind: end}, size
		}
	}
	return token{}, 0
}

// command reads a client's command up to any of the bytes that end it.
func command(sql, ends string) (t token, size int) {
	if size = 1 + strings.IndexAny(sql[1:], ends); size == 0 {
		size = len(sql)
	}
	return token{end, strings.TrimSpace(sql[:size])}, size
}

// isMySQLCommand reports whether a word starts one of the client's commands, which need no semicolon.
func isMySQLCommand(word string) bool {
	commands := []string{
		"use", "connect", "source", "system", "status", "warnings", "nowarning", "charset", "tee", "notee", "pager",
		"nopager", "prompt", "rehash", "help",
	}
	return slices.ContainsFunc(commands, func(command string) bool { return strings.EqualFold(command, word) })
}

func mysqlCommandTakesWords(sql string) bool {
	return len(sql) > 1 && slices.Contains([]byte{'u', 'r', '.', '!', 'C', 'T', 'P', 'R', 'h'}, sql[1])
}

// copiesFromInput reports whether a COPY, or psql's \copy, takes the lines that follow it as rows.
func copiesFromInput(statement []token, ending token) bool {
	if hasPrefixFold(ending.value, `\copy `) {
		return strings.Contains(strings.ToLower(ending.value), "from stdin")
	}
	return at(statement, 0).is("COPY") && at(after(statement, "FROM"), 0).is("STDIN")
}

// skippedRows returns the length of COPY's rows. If nothing ends them, they may come from elsewhere, as with psql -c,
// and the text stays SQL.
func (l *lexer) skippedRows(sql string) (size int) {
	l.awaitsRows = false
	if !l.lacksRowsEnd {
		for line := range strings.Lines(sql) {
			size += len(line)
			if strings.TrimRight(line, "\r\n") == `\.` {
				return size
			}
		}
	}
	l.lacksRowsEnd = true
	return l.skipped(sql)
}
