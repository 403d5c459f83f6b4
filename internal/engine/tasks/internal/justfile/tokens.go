package justfile

import "strings"

type kind uint8

const (
	symbol kind = iota
	name
	text     // a string, without its quotes
	backtick // shell code, without its backticks
)

type token struct {
	kind kind
	text string
}

// tokens is what is left to read of a statement or an expression.
type tokens []token

// take consumes a name or a symbol, and reports whether it was next.
func (t *tokens) take(word string) bool {
	if !t.startsWith(word) {
		return false
	}
	*t = (*t)[1:]
	return true
}

func (t tokens) startsWith(word string) bool { return t.at(0) == word }

// at returns the nth token's text, or "" if it is quoted or missing.
func (t tokens) at(n int) string {
	if n >= len(t) || t[n].kind > name {
		return ""
	}
	return t[n].text
}

func (t *tokens) next() token {
	if len(*t) == 0 {
		return token{}
	}
	first := (*t)[0]
	*t = (*t)[1:]
	return first
}

// operand consumes a name, a string, a call or something in brackets, without evaluating it.
func (t *tokens) operand() tokens {
	start, depth := *t, 0
	for len(*t) > 0 {
		next := t.next()
		depth += nesting(next)
		if depth <= 0 && (next.kind != name || !t.startsWith("(")) {
			break
		}
	}
	return start[:len(start)-len(*t)]
}

func nesting(t token) int {
	switch {
	case t.kind != symbol:
		return 0
	case strings.ContainsAny(t.text, "([{"):
		return 1
	case strings.ContainsAny(t.text, ")]}"):
		return -1
	}
	return 0
}

// statement splits off the tokens up to the first line end that is outside of brackets and quotes.
func statement(source string) (all tokens, rest string) {
	depth := 0
	for source != "" {
		switch char := source[0]; {
		case char == '\n' && depth <= 0:
			return all, source[1:]
		case strings.HasPrefix(source, "\\\n"):
			source = source[2:]
		case char == ' ' || char == '\t' || char == '\n':
			source = source[1:]
		case char == '#':
			line, _, _ := strings.Cut(source, "\n")
			source = source[len(line):]
		default:
			var next token
			next, source = scan(source)
			depth += nesting(next)
			all = append(all, next)
		}
	}
	return all, ""
}

func scan(source string) (token, string) {
	if strings.IndexByte("'\"`", source[0]) >= 0 {
		return scanQuoted(source)
	}
	end := 0
	for end < len(source) && (isLetter(source[end]) || end > 0 && source[end] == '-') {
		end++
	}
	if end > 0 {
		return token{name, source[:end]}, source[end:]
	}
	for _, pair := range []string{":=", "::", "==", "!=", "=~", "&&", "||"} {
		if rest, found := strings.CutPrefix(source, pair); found {
			return token{symbol, pair}, rest
		}
	}
	return token{symbol, source[:1]}, source[1:]
}

func isLetter(char byte) bool {
	return char == '_' || 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9'
}

func scanQuoted(source string) (token, string) {
	quote := source[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(source, triple) {
		quote = triple
	}
	var b strings.Builder
	for source = source[len(quote):]; source != "" && !strings.HasPrefix(source, quote); source = source[1:] {
		char := source[0]
		if char == '\\' && quote[0] == '"' && len(source) > 1 {
			source = source[1:]
			char = source[0]
			if i := strings.IndexByte("ntr", char); i >= 0 {
				char = "\n\t\r"[i]
			}
		}
		b.WriteByte(char)
	}
	quoted := token{text, b.String()}
	if quote[0] == '`' {
		quoted.kind = backtick
	}
	return quoted, strings.TrimPrefix(source, quote)
}
