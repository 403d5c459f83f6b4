package hole

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// Matcher returns the shell's test of whether a text fits a word. A hole that is no wildcard fits any text.
func Matcher(word string) func(text string) bool { return matcher(word, 0) }

// AnyCaseMatcher is a Matcher that ignores letter case.
func AnyCaseMatcher(word string) func(text string) bool {
	fits := matcher(strings.ToLower(word), pattern.NoGlobCase)
	return func(text string) bool { return fits(strings.ToLower(text)) }
}

func matcher(word string, mode pattern.Mode) func(string) bool {
	if first := strings.Index(word, Bracket); first >= 0 {
		quote := func(char string) string { return pattern.QuoteMeta(char, 0) }
		expression, err := pattern.Regexp(render(word, "*", quote), mode|pattern.EntireString)
		if err == nil {
			if compiled, err := regexp.Compile(expression); err == nil {
				return compiled.MatchString
			}
		}
		// A class that cannot be read, such as [[=e=]], may fit anything.
		word = word[:first] + Star + word[max(first+len(Bracket), strings.LastIndexByte(word, ']')+1):]
	}
	plain := Pattern(word) // without a class, the shell's patterns are fnmatch's
	return func(text string) bool { return glob.Match(plain, text) }
}
