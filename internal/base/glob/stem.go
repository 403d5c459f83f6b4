package glob

import "strings"

// Stem matches a pattern with at most one wildcard, as refspecs and make's rules have, and returns what that stands for.
func Stem(pattern, wildcard, text string) (stem string, matches bool) {
	prefix, suffix, hasWildcard := strings.Cut(pattern, wildcard)
	if !hasWildcard {
		return "", pattern == text
	}
	stem, hasPrefix := strings.CutPrefix(text, prefix)
	stem, hasSuffix := strings.CutSuffix(stem, suffix)
	return stem, hasPrefix && hasSuffix
}
