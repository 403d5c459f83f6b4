package sqlscan

import "slices"

type kind uint8

const (
	symbol  kind = iota
	word         // a keyword or bare name, in upper case
	name         // a quoted name
	text         // a string or dollar-quoted body, without its quotes
	number       // also stands for any other constant
	unknown      // text that the shell fills in
	end          // of a statement; the value is the client's command that ends it, if one does
)

type token struct {
	kind  kind
	value string
}

// is reports whether the token is one of the keywords or symbols.
func (t token) is(values ...string) bool { return t.kind <= word && slices.Contains(values, t.value) }

// at returns the zero token for a place that is out of range.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

func index(tokens []token, values ...string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.is(values...) })
}

func has(tokens []token, values ...string) bool { return index(tokens, values...) >= 0 }

// after returns what follows the first of the values, or nothing if none is there.
func after(tokens []token, values ...string) []token {
	if i := index(tokens, values...); i >= 0 {
		return tokens[i+1:]
	}
	return nil
}

// before returns what precedes the first of the values, or everything if none is there.
func before(tokens []token, values ...string) []token {
	if i := index(tokens, values...); i >= 0 {
		return tokens[:i]
	}
	return tokens
}

// skip drops any of the values from the start.
func skip(tokens []token, values ...string) []token {
	for at(tokens, 0).is(values...) {
		tokens = tokens[1:]
	}
	return tokens
}

// startsWith reports whether the values come first, in their order.
func startsWith(tokens []token, values ...string) bool {
	for i, value := range values {
		if !at(tokens, i).is(value) {
			return false
		}
	}
	return true
}

// split cuts at a keyword or symbol wherever it stands outside parentheses.
func split(tokens []token, separators ...string) (parts [][]token) {
	depth, start := 0, 0
	for i, t := range tokens {
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case depth == 0 && t.is(separators...):
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	return append(parts, tokens[start:])
}
