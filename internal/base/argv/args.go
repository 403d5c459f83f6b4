package argv

import (
	"slices"
	"strconv"
	"strings"
)

// Args is a command's arguments, sorted into options and operands.
type Args struct {
	Options []Option
	// Operands includes the subcommand.
	Operands []Operand
}

// Option is one option as given. A cluster such as -rf yields one for each letter.
type Option struct {
	// Names holds every spelling of the option, separated by `|`.
	Names string
	// Word is the argument that gave the option, and Value its value, if it has one.
	Word, Value Word
	// Next is the position, among the scanned words, of the one that follows the option and its value.
	Next int

	needsValue bool
}

// Operand is an argument that is not an option.
type Operand struct {
	Word
	// Position is its place among the scanned words.
	Position int
	// AfterDashes is set for what follows `--`.
	AfterDashes bool
	// Doubtful is set when the word may be the value of an option that the grammar lacks,
	// or may expand to nothing.
	Doubtful bool
}

// Is reports whether the option has one of these spellings, which are separated by `|`.
func (o Option) Is(names string) bool {
	for name := range strings.SplitSeq(names, "|") {
		if Spells(o.Names, name) {
			return true
		}
	}
	return false
}

// Has reports whether an option is in force: given, and not switched off by its last value.
func (a Args) Has(names string) bool {
	last, given := a.last(names)
	return given && !last.isOff()
}

// isOff reads a switch's value as pflag does. For an option that must have a value, 0 or f is just that value.
func (o Option) isOff() bool {
	if o.Value.Text == "" {
		return false
	}
	on, err := strconv.ParseBool(o.Value.Text)
	isSwitchedOff := err == nil && !on && !o.needsValue
	return isSwitchedOff || strings.EqualFold(o.Value.Text, "false") || o.Value.Text == "none"
}

// Values returns the value of each use of an option.
func (a Args) Values(names string) []Word {
	var values []Word
	for _, option := range a.Options {
		if option.Is(names) {
			values = append(values, option.Value)
		}
	}
	return values
}

func (a Args) last(names string) (Option, bool) {
	for _, option := range slices.Backward(a.Options) {
		if option.Is(names) {
			return option, true
		}
	}
	return Option{}, false
}

// Value returns the value of the last use of an option.
func (a Args) Value(names string) (string, bool) {
	option, given := a.last(names)
	return option.Value.Text, given
}

// Operand returns the text of the nth operand, or "".
func (a Args) Operand(n int) string {
	if n >= len(a.Operands) {
		return ""
	}
	return a.Operands[n].Text
}

// From returns the operands from the nth on.
func (a Args) From(n int) []Word { return Words(a.Operands[min(n, len(a.Operands)):]) }

// Words returns the operands' words.
func Words(operands []Operand) []Word {
	words := make([]Word, len(operands))
	for i, operand := range operands {
		words[i] = operand.Word
	}
	return words
}

// Spells reports whether name is one of the spellings, written as the catalog writes them: `-f|--force`.
func Spells(spellings, name string) bool {
	for spelling := range strings.SplitSeq(spellings, "|") {
		if spelling == name {
			return name != ""
		}
	}
	return false
}
