package makefile

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// conditional is one open ifeq, ifneq, ifdef or ifndef.
type conditional struct {
	// skipping is set while the present arm is known not to count.
	skipping bool
	// settled is set once an arm is known to count, which rules out the later ones.
	settled bool
}

// conditionals holds the open conditionals, outermost first.
type conditionals []conditional

func isConditional(word string) bool {
	return slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"}, word)
}

func (c conditionals) active() bool { return len(c) == 0 || !c[len(c)-1].skipping }

// after returns the conditionals that are open after a directive.
func (c conditionals) after(f *File, word, rest string) conditionals {
	if word != "else" && word != "endif" {
		c = append(c, conditional{settled: !c.active()})
	}
	if len(c) == 0 {
		return nil
	}
	if word == "endif" {
		return c[:len(c)-1]
	}
	if word == "else" {
		word, rest = firstWord(rest)
	}
	holds, known := f.test(word, rest)
	last := &c[len(c)-1]
	last.skipping = last.settled || known && !holds
	last.settled = last.settled || known && holds
	return c
}

// test evaluates a condition. That of a bare `else` is empty, and holds.
func (f *File) test(word, condition string) (holds, known bool) {
	switch word {
	case "ifdef", "ifndef":
		// A variable that nothing here defines may still be in the environment.
		value, defined := f.definition(f.expand(condition, nil), nil)
		return (value != "") == (word == "ifdef"), defined && hole.None(value)
	case "ifeq", "ifneq":
		left, right, ok := cutOutside(strings.TrimSuffix(strings.TrimPrefix(condition, "("), ")"), ',')
		left, right = strings.TrimSpace(f.expand(left, nil)), strings.TrimSpace(f.expand(right, nil))
		return (left == right) == (word == "ifeq"), ok && isKnown(left+right)
	}
	return true, true
}
