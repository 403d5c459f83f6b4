package syntax

import (
	"slices"
	"strings"
	"unicode"
)

// The binary operators, from those that bind least.
const (
	logical = iota + 1
	bitwise
	comparison
	coalescing
	additive
	multiplicative
	format
	numberRange
)

// expression reads an expression. Without commas, it ends at one, as a method's argument does.
func (p *parser) expression(commas bool) Node {
	test := p.binary(logical, commas)
	p.skipSpace()
	if p.peek() != '?' || p.at("??") {
		return test
	}
	p.descend()
	defer p.ascend()
	p.next()
	p.skipLines()
	yes := p.expression(false)
	p.expect(":")
	p.skipLines()
	return &Group{Body: []Node{&If{[]Clause{{test, []Node{yes}}, {nil, []Node{p.expression(false)}}}}}}
}

func (p *parser) binary(weakest int, commas bool) Node {
	left := p.list(commas)
	for {
		p.skipSpace()
		start := p.pos
		op, strength := p.operator()
		if strength < weakest {
			p.pos = start
			return left
		}
		p.skipLines()
		left = &Operation{op, left, p.binary(strength+1, commas)}
	}
}

// operator consumes a binary operator. Its strength is 0 if there is none.
func (p *parser) operator() (op string, strength int) {
	switch {
	case p.peek() == '-' && unicode.IsLetter(p.second()):
		p.next()
		op = "-" + strings.ToLower(p.takeWhile(unicode.IsLetter))
	case p.second() == '=', p.at("??="), p.at("*>"): // an assignment or a redirect
		return "", 0
	case p.take(".."):
		return "..", numberRange
	case p.take("??"):
		return "??", coalescing
	default:
		op = string(p.peek())
		p.next()
	}
	switch op {
	case "-and", "-or", "-xor":
		return op, logical
	case "-band", "-bor", "-bxor":
		return op, bitwise
	case "+", "-":
		return op, additive
	case "*", "/", "%":
		return op, multiplicative
	case "-f":
		return op, format
	}
	if op[0] == '-' {
		return op, comparison
	}
	return "", 0
}

func (p *parser) list(commas bool) Node {
	items := []Node{p.unary()}
	for p.skipSpace(); commas && p.peek() == ','; p.skipSpace() {
		p.next()
		p.skipLines()
		items = append(items, p.unary())
	}
	if len(items) == 1 {
		return items[0]
	}
	return &List{items}
}

func (p *parser) unary() Node {
	if !p.atAny("-+!,[") {
		return p.increment(p.pos, p.postfix())
	}
	p.descend()
	defer p.ascend()
	start, op := p.pos, string(p.peek())
	if op == "[" {
		return p.typed()
	}
	if p.take("++") || p.take("--") {
		return &Assignment{Span{start, p.pos}, p.unary(), &Number{"1"}, op}
	}
	p.next()
	if op == "-" {
		op += strings.ToLower(p.takeWhile(unicode.IsLetter))
	}
	p.skipLines()
	switch operand := p.unary(); op {
	case ",":
		return &List{[]Node{operand}}
	case "!":
		return &Operation{Op: "-not", Right: operand}
	default:
		return &Operation{Op: op, Right: operand}
	}
}

// increment reads the `++` or `--` after an operand, if there is one.
func (p *parser) increment(start int, operand Node) Node {
	if !p.at("++") && !p.at("--") {
		return operand
	}
	p.pos += 2
	return &Assignment{Span{start, p.pos}, operand, &Number{"1"}, p.code[p.pos-1 : p.pos]}
}

// typed reads a type by itself, a use of one of its members, or a conversion.
func (p *parser) typed() Node {
	start := p.pos
	t := &Type{Name: p.typeName()}
	t.Span = Span{start, p.pos}
	if p.atAny(":.") {
		return p.members(start, t)
	}
	p.skipSpace()
	if p.atAny(`$"'(@[{`) || unicode.IsDigit(p.peek()) {
		t.Operand = p.unary()
	}
	return t
}

// typeName reads what stands in square brackets: a type, or an attribute with its arguments.
func (p *parser) typeName() string {
	start := p.pos + 1
	for open := 0; !p.atEnd(); {
		switch p.peek() {
		case '\'', '"':
			p.primary()
			continue
		case '[':
			open++
		case ']':
			open--
		}
		p.next()
		if open == 0 {
			return strings.TrimPrefix(strings.ToLower(p.code[start:p.pos-1]), "system.")
		}
	}
	p.unclosed("a `[`", start)
	return ""
}

func (p *parser) postfix() Node {
	start := p.pos
	return p.members(start, p.primary())
}

func (p *parser) atMember() bool {
	return p.at("[") || p.at("::") || p.at("?.") ||
		p.peek() == '.' && (isNameChar(p.second()) || strings.ContainsRune("$'\"(\n", p.second()))
}

// members reads the properties, indexes and method calls that follow an operand.
func (p *parser) members(start int, of Node) Node {
	for p.atMember() {
		m := &Member{Of: of}
		if p.take("[") {
			m.Name, m.Indexed = p.index(), true
		} else {
			p.takeWhile(func(char rune) bool { return strings.ContainsRune("?.:", char) })
			p.skipLines()
			m.Name = p.key()
			m.Called = p.atAny("({")
		}
		if m.Called {
			m.Args = p.methodArgs()
		}
		m.Span, of = Span{start, p.pos}, m
	}
	return of
}

func (p *parser) index() Node {
	p.descend()
	defer p.ascend()
	defer p.expect("]")
	p.skipLines()
	return p.expression(true)
}

// key reads the name of a member.
func (p *parser) key() Node {
	if isNameChar(p.peek()) {
		return &Text{p.takeWhile(isNameChar)}
	}
	return p.primary()
}

func (p *parser) methodArgs() []Node {
	if !p.take("(") {
		return []Node{p.block()} // as in .Where{...}
	}
	p.descend()
	defer p.ascend()
	defer p.expect(")")
	var args []Node
	for p.skipLines(); !p.atCommandEnd(); p.skipLines() {
		args = append(args, p.expression(false))
		p.skipLines()
		if !p.take(",") {
			break
		}
	}
	return args
}

func (p *parser) primary() Node {
	switch {
	case p.at("("), p.at("$("), p.at("@("):
		return p.group()
	case p.at("@{"):
		return p.table()
	case p.at("{"):
		return p.block()
	case p.atAny(`'"`):
		var t template
		p.quoted(&t)
		return t.node()
	case p.peek() == '@' && (p.second() == '\'' || p.second() == '"'):
		return p.hereString()
	case p.atVariable():
		return p.variable()
	}
	number := p.number()
	if number == nil {
		p.fail("a value is missing")
		p.take("@")
	}
	return number
}

func (p *parser) group() Node {
	g := &Group{Array: p.at("@")}
	p.pos += strings.IndexByte(p.rest(), '(') + 1
	g.Body = p.statements(')')
	p.expect(")")
	return g
}

func (p *parser) table() Node {
	p.descend()
	defer p.ascend()
	defer p.expect("}")
	p.take("@{")
	t := &Table{}
	for p.skipSeparators(); !p.atCommandEnd(); p.skipSeparators() {
		key := p.key()
		if !p.expect("=") {
			break
		}
		p.skipLines()
		t.Keys, t.Values = append(t.Keys, key), append(t.Values, &Group{Body: []Node{p.statement()}})
	}
	return t
}

// number reads a number such as 7, 1.5, 0xff or 10MB. If something else comes next, it returns nil.
func (p *parser) number() Node {
	start := p.pos
	digits := p.takeWhile(unicode.IsDigit)
	if p.peek() == '.' && unicode.IsDigit(p.second()) {
		digits += p.next() + p.takeWhile(unicode.IsDigit)
	}
	suffix := strings.ToLower(p.takeWhile(isNameChar))
	isNumber := suffix == "" || slices.Contains([]string{"kb", "mb", "gb", "tb", "pb", "l", "d"}, suffix) ||
		slices.Contains([]byte("xe"), suffix[0])
	if digits == "" || !isNumber {
		p.pos = start
		return nil
	}
	return &Number{p.code[start:p.pos]}
}
