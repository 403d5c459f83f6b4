package argv

import (
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Quote spells text as one word, for bash, zsh and fish alike.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Quoted spells words as shell text, each after a space.
func Quoted(words []Word) string {
	var b strings.Builder
	for _, word := range words {
		b.WriteString(" " + Quote(word.Text))
	}
	return b.String()
}

// QuoteIfNeeded is Quote for what people read: it leaves bare a word that no shell takes for syntax or expands.
func QuoteIfNeeded(text string) string {
	if isPlain(text) {
		return text
	}
	return Quote(text)
}

// Line spells a command as it can be typed.
func Line(words ...string) string {
	spelled := make([]string, len(words))
	for i, word := range words {
		spelled[i] = QuoteIfNeeded(word)
	}
	return strings.Join(spelled, " ")
}

// Spell is QuoteIfNeeded for a word that may hold holes. Its wildcards stay bare, and "…" stands for the unknown.
func Spell(word Word) string {
	if hole.None(word.Text) {
		return QuoteIfNeeded(word.Text)
	}
	var b strings.Builder
	for rest := word.Text; rest != ""; {
		length := wildcardLength(rest)
		if length > 0 {
			b.WriteString(hole.Show(rest[:length]))
		} else {
			if length = strings.IndexFunc(rest, hole.IsGlob); length < 0 {
				length = len(rest)
			}
			b.WriteString(hole.Show(QuoteIfNeeded(rest[:length])))
		}
		rest = rest[length:]
	}
	return b.String()
}

// wildcardLength measures the wildcard that a text starts with, if any. A class goes as far as it can be left bare.
func wildcardLength(text string) int {
	if strings.IndexFunc(text[:min(len(text), len(hole.Star))], hole.IsGlob) != 0 {
		return 0
	}
	if !strings.HasPrefix(text, hole.Bracket) {
		return len(hole.Star)
	}
	end := strings.IndexFunc(text, func(r rune) bool { return needsQuotes(r) && !strings.ContainsRune("!^]", r) })
	if end < 0 {
		end = len(text)
	}
	return max(len(hole.Bracket), strings.LastIndexByte(text[:end], ']')+1)
}

// isPlain minds that zsh expands a leading `=` as well as a leading `~`.
func isPlain(text string) bool {
	return text != "" && text[0] != '~' && text[0] != '=' && !strings.ContainsFunc(text, needsQuotes)
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !hole.Is(r) && !strings.ContainsRune("-_./:@%+=,~", r)
}
