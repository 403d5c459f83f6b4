package sqlscan

import (
	"iter"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Dialect decides where strings and comments end.
type Dialect uint8

// The dialects. Postgres also stands for any database that is not known.
const (
	Postgres Dialect = iota
	MySQL
	SQLite
	SQLServer
)

// statements yields the tokens of each statement, which hold only until the next, and what ends it.
// It drops comments. A client's own command, such as \c, ends a statement, which may have no tokens.
func statements(sql string, dialect Dialect) iter.Seq2[[]token, token] {
	return func(yield func([]token, token) bool) {
		l := lexer{dialect: dialect, lineStart: true}
		var tokens, previous []token
		for sql != "" {
			l.pending = len(tokens) > 0
			t, size := l.next(sql)
			l.lineStart = sql[size-1] == '\n' || l.lineStart && sql[0] <= ' '
			sql = sql[size:]
			switch {
			case t.value == `\gexec` && t.kind == end && !l.pending: // it repeats the last query
				if !yield(previous, t) {
					return
				}
				previous = previous[:0]
			case t.kind == end && (l.pending || t.value != ""):
				if !yield(tokens, t) {
					return
				}
				l.awaitsRows = l.awaitsRows || copiesFromInput(tokens, t)
				tokens, previous = previous[:0], tokens
			case t.kind != end && t != token{}:
				tokens = append(tokens, t)
			}
		}
		if len(tokens) > 0 {
			yield(tokens, token{})
		}
	}
}

type lexer struct {
	dialect Dialect
	// lineStart is set while the line has had only blanks, and pending inside a statement.
	lineStart, pending bool
	// delimiter is what MySQL's DELIMITER command has chosen to end statements.
	delimiter string
	// awaitsRows is set if COPY's rows start on the next line, and lacksRowsEnd once no end of rows is left to find.
	awaitsRows, lacksRowsEnd bool
}

// next reads one token, or returns the zero token for what is skipped. size is at least 1.
func (l *lexer) next(sql string) (t token, size int) {
	size = l.skipped(sql)
	if size > 0 {
		return token{}, size
	}
	t, size = l.ending(sql)
	if size > 0 {
		return t, size
	}
	switch char, mysql := sql[0], l.dialect == MySQL; {
	case char == '\'', char == '"' && mysql:
		return quoted(sql, text, char, mysql)
	case char|0x20 == 'e' && strings.HasPrefix(sql[1:], "'") && l.dialect == Postgres:
		t, size = quoted(sql[1:], text, '\'', true)
		return t, size + 1
	case char == '"', char == '`':
		return quoted(sql, name, char, false)
	case char == '[' && (l.dialect == SQLite || l.dialect == SQLServer):
		return quoted(sql, name, ']', false)
	case char == '$':
		if tag := 1 + span(sql[1:], false); strings.HasPrefix(sql[tag:], "$") && l.dialect == Postgres {
			size = through(sql, tag+1, sql[:tag+1])
			return token{text, strings.TrimSuffix(sql[tag+1:size], sql[:tag+1])}, size
		}
	case strings.HasPrefix(sql, "::"):
		return token{symbol, "::"}, 2
	case mysql && strings.HasPrefix(sql, "||") && startsWithDigit(strings.TrimLeft(sql[2:], " ")): // as in `id = 1 || 2`
		return token{word, "OR"}, 2
	case char == '@' && span(sql[1:], false) > 0:
		size = 1 + span(sql[1:], false)
		return token{word, strings.ToUpper(sql[:size])}, size
	case char|0x20 == 'n' && strings.HasPrefix(sql[1:], "'"): // a string in the national character set
		return token{}, 1
	case span(sql[:1], false) > 0:
		size = span(sql, !mysql)
		switch {
		case !hole.None(sql[:size]):
			return token{unknown, sql[:size]}, size
		case startsWithDigit(sql):
			return token{number, sql[:size]}, size
		}
		return token{word, strings.ToUpper(sql[:size])}, size
	}
	return token{symbol, sql[:1]}, 1
}

// skipped returns the length of the blank, comment or client command at the start of sql, or 0.
func (l *lexer) skipped(sql string) int {
	switch char, mysql := sql[0], l.dialect == MySQL; {
	case l.awaitsRows && l.lineStart:
		return l.skippedRows(sql)
	case char <= ' ':
		return 1
	case strings.HasPrefix(sql, "\uFEFF"):
		return len("\uFEFF")
	case strings.HasPrefix(sql, "--") && l.dialect == Postgres: // only there does a lone CR end a comment
		if end := strings.IndexAny(sql, "\r\n"); end >= 0 {
			return end
		}
		return len(sql)
	case strings.HasPrefix(sql, "--") && (!mysql || len(sql) == 2 || sql[2] <= ' ' || !l.pending),
		char == '#' && mysql, (char == '.' || char == '#') && l.lineStart && !l.pending:
		return through(sql, 1, "\n")
	case mysql && (strings.HasPrefix(sql, "/*!") || strings.HasPrefix(sql, "/*M!")): // the server runs these comments
		return len(sql) - len(strings.TrimLeft(sql[through(sql, 0, "!"):], "0123456789"))
	case strings.HasPrefix(sql, "*/") && mysql:
		return len("*/")
	case strings.HasPrefix(sql, "/*") && (mysql || l.dialect == SQLite):
		return through(sql, 2, "*/")
	case strings.HasPrefix(sql, "/*"):
		return nestedComment(sql)
	case mysql && l.lineStart && !l.pending && hasPrefixFold(sql, "DELIMITER "):
		const longest = 8 // it is looked for at every token
		size := through(sql, 0, "\n")
		l.delimiter = strings.TrimSpace(sql[len("DELIMITER "):min(size, len("DELIMITER ")+longest)])
		return size
	}
	return 0
}

func startsWithDigit(sql string) bool { return sql != "" && sql[0] >= '0' && sql[0] <= '9' }

func hasPrefixFold(sql, prefix string) bool {
	return len(sql) >= len(prefix) && strings.EqualFold(sql[:len(prefix)], prefix)
}

// through returns the offset past the first closing at or after start, or the length of sql.
func through(sql string, start int, closing string) int {
	if i := strings.Index(sql[start:], closing); i >= 0 {
		return start + i + len(closing)
	}
	return len(sql)
}

// nestedComment returns the length of a comment in which others may open and close.
func nestedComment(sql string) int {
	for i, depth := 0, 0; i+1 < len(sql); i++ {
		switch sql[i : i+2] {
		case "/*":
			i, depth = i+1, depth+1
		case "*/":
			i, depth = i+1, depth-1
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(sql)
}

// span returns the length of the name at the start of sql.
func span(sql string, dollars bool) int {
	for i := range len(sql) {
		c := sql[i]
		isLetter := c >= 0x80 || c|0x20 >= 'a' && c|0x20 <= 'z'
		if !isLetter && c != '_' && (c < '0' || c > '9') && (c != '$' || !dollars) {
			return i
		}
	}
	return len(sql)
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\n`, "\n", `\r`, "\r", `\t`, "\t")

func quoted(sql string, k kind, closing byte, backslashes bool) (token, int) {
	for i := 1; i < len(sql); i++ {
		switch {
		case sql[i] == '\\' && backslashes, sql[i] == closing && i+1 < len(sql) && sql[i+1] == closing:
			i++
		case sql[i] == closing:
			value := strings.ReplaceAll(sql[1:i], sql[i:i+1]+sql[i:i+1], sql[i:i+1])
			if backslashes && strings.Contains(value, `\`) {
				value = unescaper.Replace(value)
			}
			return token{k, value}, i + 1
		}
	}
	return token{k, sql[1:]}, len(sql)
}
