package tools

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// maxSubcommand is how far among the operands a subcommand is looked for.
const maxSubcommand = 12

// subcommandSearch finds a Spec's subcommand among the operands of a call.
type subcommandSearch struct {
	*Invocation
	unlessAfter []string
	// takesPrefixes lets a word be cut short.
	takesPrefixes bool
}

// rest matches the leading operands, stepping over those that may not be operands at all, and returns the others.
func (s subcommandSearch) rest(spec string, operands []argv.Operand) ([]argv.Operand, bool) {
	word, more, _ := strings.Cut(spec, " ")
	switch {
	case spec == "":
		return operands, true
	case len(operands) == 0 || len(s.Operands)-len(operands) > maxSubcommand:
		return nil, false
	}
	first := operands[0]
	isBarrier := slices.ContainsFunc(s.unlessAfter, func(globs string) bool { return s.fits(globs, first.Text) })
	switch {
	case word == "**":
		if rest, ok := s.rest(more, operands); ok {
			return rest, true
		}
	case s.isWord(word, first.Text) && (!isBarrier || more == ""):
		if rest, ok := s.rest(more, operands[1:]); ok {
			return rest, true
		}
	}
	if word == "**" && !isBarrier || first.Doubtful {
		return s.rest(spec, operands[1:])
	}
	return nil, false
}

// isWord reports whether the program would take what is typed for a word that fits the globs.
func (s subcommandSearch) isWord(globs, typed string) bool {
	if synonyms := s.Tool.SynonymsOf(typed); synonyms != nil {
		return slices.ContainsFunc(synonyms, func(name string) bool { return s.fits(globs, name) })
	}
	if s.fits(globs, typed) {
		return true
	}
	if !s.takesPrefixes || typed == "" {
		return false
	}
	if s.Tool.IgnoreCase {
		globs, typed = strings.ToLower(globs), strings.ToLower(typed)
	}
	return slices.ContainsFunc(strings.Split(globs, "|"), func(name string) bool {
		return slices.EqualFunc(strings.Split(name, ":"), strings.Split(typed, ":"), strings.HasPrefix)
	})
}

// SynonymsOf returns all the names of a word in a subcommand, or nil if it has just the one.
func (t *Tool) SynonymsOf(word string) []string {
	for _, names := range t.Synonyms {
		if slices.Contains(names, word) {
			return names
		}
	}
	return nil
}
