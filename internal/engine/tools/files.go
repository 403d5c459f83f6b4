package tools

import (
	"cmp"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// FileUse says what a program does to the files that some of its arguments name.
type FileUse struct {
	When Spec
	// Op is what happens to the files. If IsUnknown is set instead, the program may change any file in or around them.
	Op        effect.Op
	IsUnknown bool
	// Option names the options whose values are the files, and Operands picks among those after the subcommand.
	Option   string
	Operands Selection
	// Prefix keeps only the words that start with it, and takes it off, as for dd's of=FILE.
	Prefix string
	// Path is a file that no argument names in full. With Option or Operands, each of their words takes the place of {}.
	Path string
	// Wildcards is set if the program expands * and ** itself.
	Wildcards bool
	// Origin says what a written file then holds, in case the line goes on to run it.
	Origin effect.Origin
}

// Selection picks operands. The zero value picks none.
type Selection string

// The selections, as the catalog spells them.
const (
	Every      Selection = "all"
	First      Selection = "first"
	Second     Selection = "second"
	Last       Selection = "last"
	AfterFirst Selection = "after_first"
	BeforeLast Selection = "before_last"
)

// Named returns the files that a use names in a call, and reports whether the use fits the call.
func (c *Invocation) Named(use *FileUse) (files []argv.Word, fits bool) {
	hit, fits := c.Fit(&use.When)
	if !fits {
		return nil, false
	}
	for _, word := range append(c.Values(use.Option), argv.Words(use.Operands.pick(hit.Rest))...) {
		if name, hasPrefix := strings.CutPrefix(word.Text, use.Prefix); hasPrefix {
			word.Text = strings.Replace(cmp.Or(use.Path, "{}"), "{}", name, 1)
			files = append(files, word)
		}
	}
	if use.Path != "" && use.Option == "" && use.Operands == "" {
		files = append(files, argv.Word{Text: use.Path, Start: c.Argv[0].Start, End: c.Argv[0].End})
	}
	return files, true
}

func (s Selection) pick(operands []argv.Operand) []argv.Operand {
	if len(operands) == 0 {
		return nil
	}
	switch last := len(operands) - 1; s {
	case Every:
		return operands
	case First:
		return operands[:1]
	case Second:
		return operands[1:min(2, len(operands))]
	case Last:
		return operands[last:]
	case AfterFirst:
		return operands[1:]
	case BeforeLast:
		return operands[:last]
	default:
		return nil
	}
}
