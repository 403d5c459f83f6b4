package powershell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// eval returns the value of an expression, and follows the commands in it.
func (in *interpreter) eval(node syntax.Node) value {
	switch e := node.(type) {
	case nil:
		return value{}
	case *syntax.Text:
		return textValue(e.Value)
	case *syntax.Number:
		return one(number, e.Value)
	}
	if !in.spend(1) {
		return unknown()
	}
	in.operands++
	v := in.compute(node)
	in.operands--
	if !in.spend(v.size() / frontend.BytesPerStep) {
		return unknown()
	}
	return v
}

func (in *interpreter) compute(node syntax.Node) value {
	switch e := node.(type) {
	case *syntax.Variable:
		return in.variable(e.Name)
	case *syntax.Template:
		var b strings.Builder
		for _, part := range e.Parts {
			b.WriteString(in.eval(part).String())
		}
		return textValue(b.String())
	case *syntax.List:
		all := value{array: true}
		for _, part := range e.Items {
			v := in.eval(part)
			all.items, all.vague = append(all.items, v.items...), all.vague || v.vague
		}
		return all
	case *syntax.Group:
		v := in.capture(func() []*state { return in.run(e.Body, in.at) })
		v.array = v.array || e.Array
		return v
	case *syntax.Table:
		entries := map[string]value{}
		for i, name := range e.Keys {
			entries[strings.ToLower(in.eval(name).String())] = in.eval(e.Values[i])
		}
		return tableValue(entries)
	case *syntax.Block:
		v := item{kind: block, block: &closure{e, in.source}}.value()
		if in.misread {
			in.mayRun(v, unknown())
		}
		return v
	case *syntax.Type:
		if e.Operand == nil {
			return unknown()
		}
		return in.convert(e, in.eval(e.Operand))
	case *syntax.Member:
		return in.member(e)
	case *syntax.Assignment:
		in.settle(in.assignment(e))
		return in.eval(e.Target)
	case *syntax.Operation:
		if e.Left == nil {
			return unary(e.Op, in.eval(e.Right))
		}
		left := in.eval(e.Left)
		return in.operate(e.Op, left, in.eval(e.Right))
	}
	return unknown()
}

// convert applies a type to a value.
func (in *interpreter) convert(to *syntax.Type, v value) value {
	switch name := to.Name; {
	case name == "void":
		return value{}
	case name == "string":
		return textValue(v.String())
	case name == "bool":
		return v.truth().value()
	case slices.Contains([]string{"int", "long", "double", "decimal", "int32", "int64"}, name):
		if n, isInteger := v.integer(); isInteger {
			return numberValue(n)
		}
		return one(number, hole.Some)
	case slices.Contains([]string{"io.fileinfo", "io.directoryinfo"}, name):
		return v.each(func(it item) value { return one(file, in.dotNetPath(it.value())) })
	case slices.Contains([]string{"array", "string[]", "object[]", "collections.arraylist"}, name):
		v.array = true
		return v
	case slices.Contains([]string{"pscustomobject", "psobject", "ordered", "hashtable"}, name):
		return v
	case !slices.Contains([]string{
		"char", "datetime", "timespan", "version", "regex", "xml", "uri", "guid", "byte[]", "char[]", "ref",
	}, name):
		// A conversion runs a constructor, and that of a StreamWriter empties a file.
		in.noteUnknown(to.Span, "["+name+"]")
	}
	return v.derived()
}

func unary(op string, v value) value {
	it, isSingle := v.single()
	switch {
	case op == "-not" && isSingle && it.kind == exists:
		return one(absent, it.text)
	case op == "-not" && isSingle && it.kind == absent:
		return one(exists, it.text)
	case op == "-not":
		return v.truth().not().value()
	case op == "-join":
		return textValue(v.join(""))
	case op == "-":
		if n, isInteger := v.integer(); isInteger { // for an index from the end
			return numberValue(-n)
		}
		return arithmetic(v)
	}
	return v.derived()
}

// operate applies a binary operator.
func (in *interpreter) operate(op string, left, right value) value {
	switch op {
	case "+":
		return add(left, right)
	case "-", "*", "/", "%":
		return arithmetic(left)
	case "..":
		return value{items: []item{{kind: number, text: hole.Some}}, array: true, vague: true}
	case "??":
		if len(left.items) == 0 {
			return right
		}
		if it, isSingle := left.single(); isSingle && !it.isUnknown() {
			return left
		}
		return left.or(right)
	case "-and":
		return min(left.truth(), right.truth()).value()
	case "-or":
		return max(left.truth(), right.truth()).value()
	case "-eq", "-ieq", "-ne", "-ine":
		if left.array || len(left.items) > 1 { // on a list, a comparison picks items
			return value{items: left.items, vague: true}
		}
		if strings.HasSuffix(op, "ne") {
			return equals(left, right).not().value()
		}
		return equals(left, right).value()
	case "-join":
		if in.spend(len(left.items) * right.size() / frontend.BytesPerStep) {
			return textValue(left.join(right.String()))
		}
	case "-f":
		return in.format(left.String(), right)
	case "-split":
		return split(left, right)
	case "-replace":
		in.mayRun(right, unknown())
	}
	return left.plus(right).derived()
}

func add(left, right value) value {
	it, isSingle := left.single()
	switch {
	case left.array || !left.vague && len(left.items) > 1:
		sum := left.plus(right)
		sum.array = true
		return sum
	case len(left.items) == 0:
		return right
	case isNumeric(left):
		return arithmetic(left)
	case isSingle && it.kind != table, left.vague && hole.Open(left.String()):
		return textValue(left.String() + right.String())
	}
	return left.plus(right).derived()
}

func isNumeric(v value) bool {
	return !v.array && !slices.ContainsFunc(v.items, func(it item) bool { return it.kind != number })
}

// arithmetic does not work out the result, since no verdict hangs on a number.
func arithmetic(left value) value {
	if !isNumeric(left) {
		return unknown()
	}
	return one(number, hole.Some)
}

// equals compares like -eq, where no conversion between types can change the answer.
func equals(left, right value) truth {
	a, knowsLeft := left.known()
	b, knowsRight := right.known()
	switch {
	case !knowsLeft || !knowsRight || len(left.items) != len(right.items):
		return maybe
	case len(left.items) == 0:
		return yes
	case left.items[0].kind != right.items[0].kind || left.items[0].kind > boolean:
		return maybe
	case strings.EqualFold(a, b):
		return yes
	case left.items[0].kind == number && strings.Trim(a+b, "-123456789") != "": // 1.0 and 1kb are numbers, too
		return maybe
	}
	return no
}

// format applies -f.
func (in *interpreter) format(pattern string, args value) value {
	if args.vague {
		args = value{}
	}
	if !in.spend(strings.Count(pattern, "{") * args.size() / frontend.BytesPerStep) {
		return unknown()
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(pattern, "{")
		b.WriteString(before)
		if !found {
			return textValue(b.String())
		}
		field, rest, _ := strings.Cut(after, "}")
		switch n, err := strconv.Atoi(field); {
		case err == nil && n >= 0 && n < len(args.items):
			b.WriteString(args.items[n].String())
		case glob.Match("[0-9]:*", field): // a number or a date
			b.WriteString(hole.Some)
		default:
			b.WriteString(hole.Any)
		}
		pattern = rest
	}
}

// split divides a known text at a separator that means the same as a text and as a regular expression.
func split(v, separator value) value {
	whole, knowsText := v.known()
	mark, knowsMark := separator.known()
	if !knowsText || !knowsMark || len(mark) != 1 || !strings.ContainsAny(mark, " ,;:/=\n") {
		return v.derived()
	}
	parts := value{array: true}
	for part := range strings.SplitSeq(whole, mark) {
		parts.items = append(parts.items, item{text: part})
	}
	return parts
}

// firstSet returns the first of the values that is not $null.
func firstSet(values ...value) value {
	i := slices.IndexFunc(values, func(v value) bool { return len(v.items) > 0 })
	return values[max(i, 0)]
}
