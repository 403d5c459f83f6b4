package parse

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// Expands reports whether a POSIX shell may put more than limit characters of a variable's value in the command's words.
// It does not for a length or a short slice, in single quotes, or where the variable is only handed to a substitution.
func (c *Command) Expands(variable string, limit int) bool {
	return slices.ContainsFunc(c.writtenCall(variable).Args, func(word *syntax.Word) bool {
		return expandsOver(word.Parts, variable, limit)
	})
}

// Replaces reports whether the command only assigns, and leaves a variable at most limit characters of its old value.
func (c *Command) Replaces(variable string, limit int) bool {
	call := c.writtenCall(variable)
	return len(call.Args) == 0 && slices.ContainsFunc(call.Assigns, func(a *syntax.Assign) bool {
		keepsOld := a.Append || a.Value != nil && expandsOver(a.Value.Parts, variable, limit)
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

func expandsOver(parts []syntax.WordPart, variable string, limit int) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return expandsOver(part.Parts, variable, limit)
		case *syntax.ParamExp:
			return part.Param != nil && part.Param.Value == variable && (givesWholeValue(part) || isLongSlice(part.Slice, limit))
		}
		return false
	})
}

func givesWholeValue(p *syntax.ParamExp) bool {
	whole := []syntax.ParExpOperator{syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull}
	return !p.Length && !p.Excl && p.Slice == nil && p.Repl == nil && (p.Exp == nil || slices.Contains(whole, p.Exp.Op))
}

// isLongSlice reports whether ${NAME:offset:length} may give more than limit characters.
func isLongSlice(slice *syntax.Slice, limit int) bool {
	if slice == nil {
		return false
	}
	length := slice.Length
	if fromEnd, isSigned := slice.Offset.(*syntax.UnaryArithm); length == nil && isSigned && fromEnd.Op == syntax.Minus {
		length = fromEnd.X
	}
	word, isWord := length.(*syntax.Word)
	if !isWord {
		return true
	}
	n, err := strconv.Atoi(word.Lit())
	return err != nil || n > limit
}
