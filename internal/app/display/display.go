// Package display makes text from commands and files safe to show in a reply, a log or a terminal.
package display

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Line escapes whatever could move a cursor, break a line or reorder text, and keeps to about limit characters.
// The parser's marks for what it does not know become "…".
func Line(text string, limit int) string {
	var b strings.Builder
	length := 0
	for _, r := range hole.Show(text) {
		if length >= limit {
			return b.String() + "…"
		}
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
			length++
			continue
		}
		quoted := strconv.QuoteRuneToASCII(r)
		b.WriteString(quoted[1 : len(quoted)-1])
		length += len(quoted) - 2
	}
	return b.String()
}

// Lines is Line for prose whose line breaks are meant.
func Lines(text string, limit int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = Line(line, limit)
		if len(line) > limit {
			return strings.Join(lines[:i+1], "\n")
		}
		limit -= len(line) + 1
	}
	return strings.Join(lines, "\n")
}

// Count writes "1 file" or "2 files".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Few lists the first few items, and counts the rest.
func Few[T any](items []T, spell func(T) string) string {
	const most = 5
	var parts []string
	for _, item := range items[:min(len(items), most)] {
		parts = append(parts, spell(item))
	}
	if len(items) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(parts, ", ")
}

// JSON writes a value on one line, in one write, with `<`, `>` and `&` as they were typed.
// The parser's marks for what it does not know become "…".
func JSON(w io.Writer, value any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, hole.Show(line.String()))
	return err
}
