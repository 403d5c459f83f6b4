// Package hole marks the parts of a string that only running a command would reveal.
//
// A hole is a rune from Unicode's last private-use plane. Being ordinary text, it survives
// variables, pipes, quoting and a second round of parsing by a nested shell.
package hole

import (
	"strings"
	"unicode/utf8"
)

// The kinds of hole.
const (
	Any      = "\U00100000" // any text, or none
	Some     = "\U00100001" // a non-empty name without a slash, such as a process id
	Fetched  = "\U00100002" // text from the network or from a decoder
	PathList = "\U00100003" // a list of paths of unknown length, such as xargs reads
	Below    = "\U00100004" // as a path element: every depth that find descends to
	Empty    = "\U00100005" // as a path element: what `find -empty` selects
	Star     = "\U00100006" // an unquoted *
	Single   = "\U00100007" // an unquoted ?
	Bracket  = "\U00100008" // an unquoted [ that opens a class
	Split    = "\U00100009" // like Any, but not quoted, so it may be any number of words
	Cache    = "\U0010000A" // the folder of a tool's cache as the tool prints it, or nothing if the tool is missing
	Branch   = "\U0010000B" // the name of the current branch as git prints it, or nothing if there is none
)

// OrElse is a line of unknown text. It marks text of which only some may be there.
const OrElse = "\n" + Split + Any + "\n"

// Numbered holes stay distinct from one another, so the same one names the same thing twice.
const (
	first        = 0x100000
	firstFresh   = 0x101000
	firstContent = 0x108000
	// Numbers is how many numbered holes there are of each kind.
	Numbers = 0x7000

	leadByte = 0xF4 // in UTF-8, only the last plane starts with this byte
)

// Fresh stands for the random part of the nth name made up by mktemp or the like.
func Fresh(n int) string { return string(rune(firstFresh + n%Numbers)) }

// SameButFresh reports whether two texts differ at most in the numbers of their Fresh holes.
func SameButFresh(a, b string) bool {
	unnumbered := func(r rune) rune {
		if r >= firstFresh && r < firstContent {
			return firstFresh
		}
		return r
	}
	return a == b || len(a) == len(b) && !None(a) && strings.Map(unnumbered, a) == strings.Map(unnumbered, b)
}

// Content stands for the text of the nth file whose reading has been put off.
func Content(n int) string { return string(rune(firstContent + n)) }

// ContentNumber undoes Content.
func ContentNumber(r rune) (n int, ok bool) { return int(r - firstContent), r >= firstContent }

// Is reports whether r is a hole.
func Is(r rune) bool { return r >= first }

// Index returns the offset of the first hole in s, or -1.
func Index(s string) int { return strings.IndexByte(s, leadByte) }

// None reports whether all of s is known.
func None(s string) bool { return Index(s) < 0 }

// Only reports whether s is one hole and nothing else.
func Only(s string) bool { return len(s) == len(Any) && s[0] == leadByte }

// IsGlob reports whether r is a wildcard that the shell or find matches against the disk.
func IsGlob(r rune) bool { return r >= first+4 && r <= first+8 }

// OnlyWildcards reports whether s has no holes but the shell's own wildcards.
func OnlyWildcards(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return Is(r) && !strings.ContainsRune(Star+Single+Bracket, r) })
}

// IsName reports whether r stands for at least one character and no slash.
func IsName(r rune) bool { return r == first+1 || r >= firstFresh && r < firstContent }

// IsOpen reports whether r could stand for anything at all, including nothing.
func IsOpen(r rune) bool { return Is(r) && !IsGlob(r) && !IsName(r) }

// Open reports whether s holds an open hole.
func Open(s string) bool { return !None(s) && strings.ContainsFunc(s, IsOpen) }

// StartsOpen reports whether s starts with an open hole, so that not even its root is known.
func StartsOpen(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return IsOpen(r)
}

// Uncounted reports whether a word may turn out to be no word, or several.
func Uncounted(s string) bool {
	return !None(s) && strings.ContainsFunc(s, func(r rune) bool {
		return IsGlob(r) || string(r) == Split || string(r) == PathList
	})
}

// Glob turns the wildcards of a pattern into holes.
func Glob(pattern string) string { return EndGlob(GlobPiece(pattern)) }

// GlobPiece is Glob for a piece of a pattern, whose `[` a later piece may close.
func GlobPiece(piece string) string {
	if !strings.ContainsAny(piece, "*?[") {
		return piece
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(piece, "*", Star), "?", Single), "[", Bracket)
}

// EndGlob finishes a pattern that was made of pieces: a `[` that no class follows is itself.
func EndGlob(pattern string) string {
	if !strings.Contains(pattern, Bracket) {
		return pattern
	}
	end := len(strings.TrimSuffix(pattern[:max(0, strings.LastIndexByte(pattern, ']'))], Bracket))
	return pattern[:end] + strings.ReplaceAll(pattern[end:], Bracket, "[")
}

// Show renders s for people: wildcards as they were typed, and "…" for the unknown.
func Show(s string) string { return render(s, "…", nil) }

// Pattern renders s as a glob that matches whatever s could turn out to be.
func Pattern(s string) string {
	return render(s, "*", func(char string) string {
		if strings.ContainsAny(char, "*?[") {
			return "[" + char + "]"
		}
		return char
	})
}

// render spells the holes of s. quote, if not nil, respells each known character.
func render(s, unknown string, quote func(char string) string) string {
	if quote == nil && None(s) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch text := string(r); {
		case text == Star, text == Empty:
			b.WriteByte('*')
		case text == Below:
			b.WriteString("**")
		case text == Single:
			b.WriteByte('?')
		case text == Bracket:
			b.WriteByte('[')
		case Is(r):
			b.WriteString(unknown)
		case quote != nil:
			b.WriteString(quote(text))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
