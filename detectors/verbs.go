package detectors

// Most programs that the catalog lacks say in their subcommand that they delete something, and so do the actions of
// web services. Here a subcommand is taken apart into plain words, so that `tenants:delete`, `delete-tenant` and
// `deleteTenant` read alike. Which words delete, and which excuse them, is in the catalog's rule.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/mcp"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// anyUnknownProgram is the name under which the catalog describes the programs that it lacks.
const anyUnknownProgram = "(unknown)"

// hasDeletingVerb reports whether a program's subcommand says that it deletes something.
func hasDeletingVerb(command []argv.Word) bool {
	call := tools.Read(command, tools.Find(anyUnknownProgram), nil)
	program := command[0].Text[strings.LastIndexByte(command[0].Text, '/')+1:]
	call.Operands = append([]argv.Operand{{Word: argv.Word{Text: program}}}, subcommandWords(call.Operands)...)
	return !call.WantsHelp() && slices.ContainsFunc(match.RulesFor(call.Tool), func(rule match.CommandRule) bool {
		_, fits := call.First(rule.Specs)
		return fits
	})
}

// subcommandWords returns the words of the operands that could be a subcommand. That ends at the first file, address
// or text, unless this may be an option's value.
func subcommandWords(operands []argv.Operand) (words []argv.Operand) {
	const deepest = 4 // as in `acmectl cloud storage buckets delete`
	depth := 0
	for _, operand := range operands {
		isValue := operand.Doubtful || hole.Only(operand.Text)
		if operand.AfterDashes || depth == deepest || !isSubcommandName(operand.Text) && !isValue {
			break
		}
		if !isValue {
			depth++
		}
		if isSubcommandName(operand.Text) {
			for _, operand.Text = range outerWords(operand.Text) {
				words = append(words, operand)
			}
		}
	}
	return words
}

func isSubcommandName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_:", r)
	})
}

// outerWords returns the first and the last word of each part of a name. A verb between them, as in the branch
// fix-delete-button, is only talked about.
func outerWords(name string) (words []string) {
	for part := range strings.SplitSeq(name, ":") {
		all := strings.Split(mcp.SnakeCase(part), "_")
		words = append(words, all[0])
		if len(all) > 1 {
			words = append(words, all[len(all)-1])
		}
	}
	return words
}
