package shellsrc

import (
	"iter"
	"strings"

	"github.com/google/shlex"
	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// Salvage cuts text that does not parse into simple commands, each parsed on its own.
func Salvage(text string) iter.Seq[Parsed] {
	return func(yield func(Parsed) bool) {
		s := splitter{text: text}
		s.split()
		for _, piece := range s.pieces {
			piece = withoutKeywords(piece)
			parsed, _ := attempt(piece)
			if parsed.Err != nil {
				parsed, _ = attempt(requoted(piece))
			}
			if !yield(parsed) {
				return
			}
		}
	}
}

func withoutKeywords(piece string) string {
	for {
		word, rest, _ := strings.Cut(strings.TrimSpace(piece), " ")
		if !syntax.IsKeyword(strings.TrimSuffix(word, CarriageReturn)) && word != "else" && word != "elif" {
			return piece
		}
		piece = rest
	}
}

// requoted spells a piece's words as literals, whatever they were meant to be.
func requoted(piece string) string {
	words, err := shlex.Split(piece)
	if err != nil {
		words = strings.Fields(strings.NewReplacer(`"`, " ", `'`, " ").Replace(piece))
	}
	var b strings.Builder
	for _, word := range words {
		if name, _, assigns := strings.Cut(word, "="); b.Len() == 0 && assigns && syntax.ValidName(name) {
			continue
		}
		b.WriteString(argv.Quote(word) + " ")
	}
	return b.String()
}

// splitter finds where commands start. It respects quotes, comments and here-documents,
// so that text which only mentions a command stays text.
type splitter struct {
	text   string
	pieces []string
}

func (s *splitter) split() {
	start, delimiter, literal := 0, "", false
	cut := func(end int) {
		if piece := s.text[start:end]; strings.TrimSpace(piece) != "" {
			s.pieces = append(s.pieces, piece)
		}
		start = end + 1
	}
	for i := 0; i < len(s.text); i++ {
		switch char := s.text[i]; {
		case char == '\\':
			i++
		case char == '\'' || char == '"':
			if end := closingQuote(s.text[i:]); end > 0 {
				if char == '"' {
					s.substitutions(s.text[i : i+end])
				}
				i += end
			}
		case char == '#' && (i == 0 || strings.IndexByte(" \t\n;", s.text[i-1]) >= 0):
			cut(i)
			line, _, _ := strings.Cut(s.text[i:], "\n")
			i += len(line) - 1
			start = i + 1
		case strings.HasPrefix(s.text[i:], "<<") && delimiter == "":
			delimiter, literal = hereDelimiter(s.text[i:min(len(s.text), i+200)])
			i += len("<<")
		case char == '\n' && delimiter != "":
			end := documentEnd(s.text, i, delimiter)
			if parsed, _ := attempt(s.text[start:end]); parsed.Err == nil {
				cut(end)
			} else if cut(i); !literal {
				s.substitutions(s.text[i:end])
			}
			i, start, delimiter = end, min(end+1, len(s.text)), ""
		case char == '(' && i > start && s.text[i-1] == ' ':
			s.fishSubstitution(s.text[start:i], s.text[i:min(len(s.text), i+200)])
			cut(i)
		case strings.IndexByte("\n;|()`", char) >= 0, char == '&' && (i == 0 || s.text[i-1] != '>'):
			cut(i)
		}
	}
	if start < len(s.text) {
		cut(len(s.text))
	}
}

// fishSubstitution keeps the argument of `rm -rf (pwd)`, which is fish's way to write $(pwd).
func (s *splitter) fishSubstitution(command, rest string) {
	if code, _, isClosed := strings.Cut(rest, ")"); isClosed && strings.TrimSpace(withoutKeywords(command)) != "" {
		s.pieces = append(s.pieces, command+"$"+code+")")
	}
}

// substitutions takes the commands out of text in which only they are live.
func (s *splitter) substitutions(text string) {
	for i := 0; i < len(text); i++ {
		closer := "`"
		switch {
		case text[i] == '\\':
			i++
			continue
		case strings.HasPrefix(text[i:], "$("):
			i, closer = i+1, ")"
		case text[i] != '`':
			continue
		}
		code, _, closed := strings.Cut(text[i+1:], closer)
		// Flattening the quotes and inner substitutions keeps this from recursing.
		if inner := (splitter{text: strings.NewReplacer(`"`, " ", "$(", "; ").Replace(code)}); closed {
			inner.split()
			s.pieces = append(s.pieces, inner.pieces...)
		}
		i += len(code) + 1
	}
}

func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return i
		}
		if text[i] == '\\' && text[0] == '"' {
			i++
		}
	}
	return 0
}

// documentEnd returns the end of the line that closes the here-document whose body follows newline.
func documentEnd(text string, newline int, delimiter string) int {
	end := newline + 1
	for line := range strings.Lines(text[end:]) {
		if content := strings.TrimSuffix(line, "\n"); strings.TrimLeft(content, "\t") == delimiter {
			return end + len(content)
		}
		end += len(line)
	}
	return len(text)
}
