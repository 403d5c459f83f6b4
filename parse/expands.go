package parse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// Expands reports whether a POSIX shell puts all of a variable's value in the command's words. It does not for
// a length or a slice, in single quotes, or where the variable is only handed to a substitution.
func (c *Command) Expands(variable string) bool {
	return slices.ContainsFunc(c.writtenCall(variable).Args, func(word *syntax.Word) bool {
		return expandsWhole(word.Parts, variable)
	})
}

// Replaces reports whether the command only assigns, and gives a variable a value without all of its old one.
func (c *Command) Replaces(variable string) bool {
	call := c.writtenCall(variable)
	return len(call.Args) == 0 && slices.ContainsFunc(call.Assigns, func(a *syntax.Assign) bool {
		keepsOld := a.Append || a.Value != nil && expandsWhole(a.Value.Parts, variable)
		return a.Name.Value == variable && !keepsOld
	})
}

// writtenCall returns the command before expansion, or an empty call if it does not mention a variable.
func (c *Command) writtenCall(variable string) *syntax.CallExpr {
	if variable != "" && strings.Contains(c.Source, variable) {
		for _, statement := range shellsrc.Parse(c.Source).Stmts {
			if call, isCall := statement.Cmd.(*syntax.CallExpr); isCall {
				return call
			}
		}
	}
	return new(syntax.CallExpr)
}

func expandsWhole(parts []syntax.WordPart, variable string) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return expandsWhole(part.Parts, variable)
		case *syntax.ParamExp:
			return part.Param != nil && part.Param.Value == variable && givesWholeValue(part)
		}
		return false
	})
}

func givesWholeValue(p *syntax.ParamExp) bool {
	whole := []syntax.ParExpOperator{syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull}
	return !p.Length && !p.Excl && p.Slice == nil && p.Repl == nil && (p.Exp == nil || slices.Contains(whole, p.Exp.Op))
}
