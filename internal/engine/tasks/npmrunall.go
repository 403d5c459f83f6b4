package tasks

import (
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// npmRunAll is also run-s and run-p. Each operand is a glob for scripts, which arguments may follow in the same word.
func npmRunAll(s *search) bool {
	if s.call.Has("--help|--version") {
		return false
	}
	patterns, args := s.operands(0)
	packages := s.currentPackage()
	for _, operand := range patterns {
		pattern, extra, _ := strings.Cut(operand.Text, " ")
		which := scripts{match: func(name string) bool { return scriptMatches(globOf(pattern), name) }}
		for word := range strings.FieldsSeq(extra) {
			which.args = append(which.args, placeholderWords(word, args)...)
		}
		which.args = withoutDashes(which.args)
		s.runScripts(packages, which)
	}
	return true
}

// placeholderWords fills in {1}, {@} or {*} from the arguments. Any other word stands for itself.
func placeholderWords(word string, args []argv.Word) []argv.Word {
	inside := strings.Trim(word, "{}")
	n, err := strconv.Atoi(inside)
	switch {
	case inside == word:
		return argv.Of(word)
	case inside == "@" || inside == "*":
		return args
	case err == nil && n >= 1 && n <= len(args):
		return args[n-1 : n]
	}
	return argv.Of(hole.Any)
}
