package calls

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

type tokenKind uint8

const (
	symbol tokenKind = iota
	name
	text     // a string literal, with holes for what it interpolates
	backtick // text that the language hands to a shell
	regex
)

type token struct {
	kind       tokenKind
	value      string
	start, end int
}

func (t token) is(value string) bool { return t.kind <= name && t.value == value }

// interpolated brackets the name of a variable inside a string, until its value is known.
const interpolated = "\x00"

type lexer struct {
	language Language
	code     string
	at       int
	tokens   []token
}

// tokenise drops comments and decodes strings, so that neither is mistaken for a call.
func tokenise(language Language, code string) []token {
	l := lexer{language: language, code: strings.ReplaceAll(code, interpolated, " ")}
	commentsAsC := language == JavaScript || language == PHP
	for l.at < len(l.code) {
		start, rest := l.at, l.code[l.at:]
		switch char := rest[0]; {
		case char == ' ' || char == '\t' || char == '\r':
			l.at++
		case commentsAsC && strings.HasPrefix(rest, "/*"):
			l.skipPast("*/")
		case commentsAsC && strings.HasPrefix(rest, "//"), language != JavaScript && char == '#':
			l.skipPast("\n")
			l.emit(symbol, "\n", l.at)
		case char == '"' || char == '\'' || char == '`':
			l.quoted(start, "")
		case char == '/' && language != Python && language != PHP && l.expectsValue() && l.pattern():
			l.emit(regex, "", start)
		case char == '%' && language == Ruby && strings.HasPrefix(rest, "%x"):
			l.at += len("%x")
			l.bracketed(start)
		case isNameByte(char):
			l.word(start)
		default:
			l.at++
			l.emit(symbol, rest[:1], start)
		}
	}
	return l.tokens
}

func isNameByte(char byte) bool {
	return char == '_' || char == '$' || char >= 0x80 ||
		char >= '0' && char <= '9' || char|0x20 >= 'a' && char|0x20 <= 'z'
}

func (l *lexer) emit(kind tokenKind, value string, start int) {
	l.tokens = append(l.tokens, token{kind, value, start, l.at})
}

func (l *lexer) skipPast(end string) {
	if i := strings.Index(l.code[l.at:], end); i >= 0 {
		l.at += i + len(end)
	} else {
		l.at = len(l.code)
	}
}

func (l *lexer) word(start int) {
	for l.at < len(l.code) && isNameByte(l.code[l.at]) {
		l.at++
	}
	word, rest := l.code[start:l.at], l.code[l.at:]
	switch {
	case l.language == Python && len(word) <= 2 && strings.Trim(word, "rbfuRBFU") == "" &&
		strings.IndexAny(rest[:min(1, len(rest))], `"'`) == 0:
		l.quoted(start, strings.ToLower(word))
	case l.language == Perl && word == "qx":
		l.bracketed(start)
	default:
		l.emit(name, word, start)
	}
}

// expectsValue tells the slash that opens a regular expression from a division.
func (l *lexer) expectsValue() bool {
	if len(l.tokens) == 0 {
		return true
	}
	last := l.tokens[len(l.tokens)-1]
	return last.kind == symbol && !last.is(")") && !last.is("]") ||
		last.kind == name && slices.Contains([]string{"return", "if", "unless", "s", "m", "split"}, last.value)
}

func (l *lexer) pattern() bool {
	const longest = 500
	for i := l.at + 1; i < min(len(l.code), l.at+longest) && l.code[i] != '\n'; i++ {
		switch l.code[i] {
		case '\\':
			i++
		case '/':
			l.at = i + 1
			return true
		}
	}
	return false
}

// bracketed reads the text of %x(...) or qx{...}.
func (l *lexer) bracketed(start int) {
	if l.at < len(l.code) {
		closer := strings.NewReplacer("(", ")", "{", "}", "[", "]").Replace(l.code[l.at : l.at+1])
		l.at++
		l.emit(backtick, l.body(closer, false, l.opener('"', "")), start)
	}
}

func (l *lexer) quoted(start int, prefix string) {
	quote := l.code[l.at]
	closer := string(quote)
	if triple := strings.Repeat(closer, 3); l.language == Python && strings.HasPrefix(l.code[l.at:], triple) {
		closer = triple
	}
	l.at += len(closer)
	// Ending at the line keeps a stray quote from swallowing the code after it.
	if oneLine := len(closer) == 1 && quote != '`' && l.language != Ruby && !l.language.isPerlish(); oneLine {
		closer += "\n"
	}
	kind := text
	if quote == '`' && (l.language == Ruby || l.language.isPerlish() ||
		len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].is("$")) {
		kind = backtick
	}
	l.emit(kind, l.body(closer, strings.Contains(prefix, "r"), l.opener(quote, prefix)), start)
}

// opener returns what starts an interpolation in this kind of string, or "".
func (l *lexer) opener(quote byte, prefix string) string {
	switch {
	case l.language == Python && strings.Contains(prefix, "f"):
		return "{"
	case l.language == JavaScript && quote == '`':
		return "${"
	case l.language == Ruby && quote != '\'':
		return "#{"
	case l.language.isPerlish() && quote != '\'':
		return "$"
	}
	return ""
}

// body decodes a string up to its closer. A closer that ends in a newline means "or at the end of the line".
func (l *lexer) body(closer string, raw bool, opener string) string {
	closer, oneLine := strings.CutSuffix(closer, "\n")
	var b strings.Builder
	for l.at < len(l.code) {
		switch rest := l.code[l.at:]; {
		case oneLine && rest[0] == '\n':
			return b.String()
		case strings.HasPrefix(rest, closer):
			l.at += len(closer)
			return b.String()
		case rest[0] == '\\' && len(rest) > 1:
			l.at += 2
			switch {
			case raw:
				b.WriteString(rest[:2])
			case rest[1] == 'n':
				b.WriteByte('\n')
			case rest[1] == 't' || rest[1] == '\n':
				b.WriteByte(' ')
			default:
				b.WriteByte(rest[1])
			}
		case opener != "" && strings.HasPrefix(rest, opener):
			b.WriteString(l.interpolation(opener))
		default:
			b.WriteByte(rest[0])
			l.at++
		}
	}
	return b.String()
}

func (l *lexer) interpolation(opener string) string {
	start := l.at
	l.at += len(opener)
	if opener == "$" {
		for l.at < len(l.code) && isNameByte(l.code[l.at]) {
			l.at++
		}
		return interpolated + l.code[start:l.at] + interpolated
	}
	rest := l.code[l.at:min(len(l.code), l.at+200)]
	end := strings.IndexAny(rest, "}\n")
	if end < 0 || rest[end] != '}' {
		return hole.Any
	}
	l.at += end + 1
	return interpolated + rest[:end] + interpolated
}
