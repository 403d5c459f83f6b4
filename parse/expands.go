package parse

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// Expands reports whether a POSIX shell may put more than limit characters of a variable's value in one of c's words.
// It does not for a length or a short slice, in single quotes, or where the variable is only handed to a substitution.
func (c *Command) Expands(word Word, variable string, limit int) bool {
	call, _ := callThatMentions(c.asArgument(word), variable)
	return expandsOver(call.Args, variable, limit)
}

// Substitutes reports whether one of c's words holds the output of an earlier command, by a substitution.
func (c *Command) Substitutes(word Word, earlier *Command) bool {
	call, source := callThatMentions(c.asArgument(word), earlier.Source)
	endsInEarlier := func(statement *syntax.Stmt) bool { // as a pipeline does in its last stage
		return strings.HasSuffix(strings.TrimRight(slice(source, 0, int(statement.End().Offset())), "; "), earlier.Source)
	}
	return hasPart(call.Args, func(part syntax.WordPart) bool {
		substitution, _ := part.(*syntax.CmdSubst)
		return substitution != nil && slices.ContainsFunc(substitution.Stmts, endsInEarlier)
	})
}

// Replaces reports whether the command only assigns, and leaves a variable at most limit characters of its old value.
func (c *Command) Replaces(variable string, limit int) bool {
	call, _ := callThatMentions(c.Source, variable)
	return len(call.Args) == 0 && slices.ContainsFunc(call.Assigns, func(a *syntax.Assign) bool {
		keepsOld := a.Append || a.Value != nil && expandsOver([]*syntax.Word{a.Value}, variable, limit)
		return a.Name.Value == variable && !keepsOld
	})
}

// asArgument puts a word as it was written after a command, so that it cannot be read as an assignment.
func (c *Command) asArgument(word Word) string { return ": " + slice(c.Source, word.Start, word.End) }

// callThatMentions parses a command, and returns the source that its offsets are in.
// The call is empty if the command does not mention a text.
func callThatMentions(command, text string) (call *syntax.CallExpr, source string) {
	if text != "" && strings.Contains(command, text) {
		parsed := shellsrc.Parse(command)
		for _, statement := range parsed.Stmts {
			if call, isCall := statement.Cmd.(*syntax.CallExpr); isCall {
				return call, parsed.Text
			}
		}
	}
	return new(syntax.CallExpr), ""
}

// hasPart looks at the parts that make up the text of words: in double quotes and defaults too, but not in substitutions.
func hasPart(words []*syntax.Word, matches func(syntax.WordPart) bool) bool {
	var holds func(part syntax.WordPart) bool
	holds = func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return slices.ContainsFunc(part.Parts, holds)
		case *syntax.ParamExp:
			return matches(part) || slices.ContainsFunc(otherValue(part), holds)
		}
		return matches(part)
	}
	return slices.ContainsFunc(words, func(word *syntax.Word) bool { return slices.ContainsFunc(word.Parts, holds) })
}

// otherValue returns the word of ${NAME:-word}, ${NAME:=word} or ${NAME:+word}.
func otherValue(p *syntax.ParamExp) []syntax.WordPart {
	giving := []syntax.ParExpOperator{
		syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull,
		syntax.AlternateUnset, syntax.AlternateUnsetOrNull,
	}
	if p.Exp == nil || p.Exp.Word == nil || !slices.Contains(giving, p.Exp.Op) {
		return nil
	}
	return p.Exp.Word.Parts
}

func expandsOver(words []*syntax.Word, variable string, limit int) bool {
	return hasPart(words, func(part syntax.WordPart) bool {
		p, _ := part.(*syntax.ParamExp)
		return p != nil && p.Param != nil && p.Param.Value == variable && (givesWholeValue(p) || isLongSlice(p.Slice, limit))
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
	if length == nil {
		length = distanceFromEnd(slice.Offset)
	}
	word, isWord := length.(*syntax.Word)
	if !isWord {
		return true
	}
	n, err := strconv.Atoi(word.Lit())
	return err != nil || n > limit
}

// distanceFromEnd returns the N of an offset that is -N, (-N), 0-N or ${#NAME}-N, and nil for any other.
func distanceFromEnd(offset syntax.ArithmExpr) syntax.ArithmExpr {
	switch offset := offset.(type) {
	case *syntax.ParenArithm:
		return distanceFromEnd(offset.X)
	case *syntax.UnaryArithm:
		if offset.Op == syntax.Minus {
			return offset.X
		}
	case *syntax.BinaryArithm:
		if end, isWord := offset.X.(*syntax.Word); isWord && offset.Op == syntax.Sub && isEnd(end) {
			return offset.Y
		}
	}
	return nil
}

func isEnd(word *syntax.Word) bool {
	p, _ := word.Parts[0].(*syntax.ParamExp)
	return word.Lit() == "0" || p != nil && p.Length
}
