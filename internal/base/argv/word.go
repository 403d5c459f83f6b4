// Package argv holds a command's words, and the one scanner that sorts them into options and operands.
package argv

import (
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Word is one expanded argument. Package parse exports it.
type Word struct {
	// Text may hold holes.
	Text string
	// Start and End locate the word in its command's source. Both are 0 if it is not there.
	Start, End int
}

// Value returns the word's text, or false if only running the command would reveal it.
func (w Word) Value() (text string, known bool) {
	if !hole.None(w.Text) {
		return "", false
	}
	return w.Text, true
}

// String shows the word to people, with "…" for what is unknown.
func (w Word) String() string { return hole.Show(w.Text) }

// Of makes words that are in no source.
func Of(texts ...string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i].Text = text
	}
	return words
}

// Joined returns the words' texts with a space between them.
func Joined(words []Word) string { return strings.Join(Texts(words), " ") }

// Texts returns the words' texts.
func Texts(words []Word) []string {
	out := make([]string, len(words))
	for i, word := range words {
		out[i] = word.Text
	}
	return out
}
