// Package glob matches text as Python's fnmatch and the shell's `case` do: `*` crosses `/`.
package glob

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Match reports whether all of text fits pattern. It backtracks to the last star only,
// so no pattern takes more than len(pattern) × len(text) steps.
func Match(pattern, text string) bool {
	// Most patterns that do not fit end in a letter that the text does not.
	if last := len(pattern) - 1; last >= 0 && !isSpecial(pattern[last]) && !strings.HasSuffix(text, pattern[last:]) {
		return false
	}
	var afterStar, retry string
	starred := false
	for {
		if rest, ok := strings.CutPrefix(pattern, "*"); ok {
			if rest == "" {
				return true
			}
			pattern, afterStar, retry, starred = rest, rest, text, true
			continue
		}
		if text == "" {
			return pattern == ""
		}
		r, size := utf8.DecodeRuneInString(text)
		if rest, ok := matchRune(pattern, r); ok {
			pattern, text = rest, text[size:]
			continue
		}
		if !starred {
			return false
		}
		_, size = utf8.DecodeRuneInString(retry)
		if retry = retry[size:]; !isSpecial(afterStar[0]) {
			next := strings.IndexByte(retry, afterStar[0])
			if next < 0 {
				return false
			}
			retry = retry[next:]
		}
		pattern, text = afterStar, retry
	}
}

func isSpecial(char byte) bool { return char == '*' || char == '?' || char == '[' || char == ']' }

// MatchAny reports whether text fits one of the patterns.
func MatchAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Match(pattern, text) })
}

// Any reports whether text fits one of the alternatives, written as the catalog and the shell's `case` write them: `a*|b`.
func Any(alternatives, text string) bool {
	for pattern := range strings.SplitSeq(alternatives, "|") {
		if Match(pattern, text) {
			return true
		}
	}
	return false
}

// matchRune matches r against the first element of pattern and returns the elements after it.
func matchRune(pattern string, r rune) (rest string, ok bool) {
	head, size := utf8.DecodeRuneInString(pattern)
	rest = pattern[size:]
	if head != '[' {
		return rest, size > 0 && (head == r || head == '?')
	}
	class, negated := strings.CutPrefix(rest, "!")
	// A `]` in first place is a member, and a `[` that never closes is itself.
	end := strings.IndexByte(class[min(1, len(class)):], ']') + 1
	if end == 0 {
		return rest, r == '['
	}
	members := []rune(class[:end])
	for i := 0; i < len(members); i++ {
		low, high := members[i], members[i]
		if i+2 < len(members) && members[i+1] == '-' {
			high = members[i+2]
			i += 2
		}
		ok = ok || low <= r && r <= high
	}
	return class[end+1:], ok != negated
}
