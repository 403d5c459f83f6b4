package syntax

import (
	"slices"
	"strings"
	"unicode"
)

// statements reads up to a closing bracket, which it leaves, or to the end if closer is 0.
func (p *parser) statements(closer rune) []Node {
	var body []Node
	for p.skipSeparators(); !p.atEnd() && p.peek() != closer; p.skipSeparators() {
		start := p.pos
		body = append(body, p.statement())
		if p.pos == start {
			p.fail("`" + string(p.peek()) + "` is out of place")
			p.next()
		}
	}
	return body
}

// braces reads `{ statements }`.
func (p *parser) braces() []Node {
	if !p.expect("{") {
		return nil
	}
	defer p.expect("}")
	return p.statements('}')
}

// parentheses reads the `( pipeline )` after a keyword.
func (p *parser) parentheses() Node {
	if !p.expect("(") {
		return nil
	}
	defer p.expect(")")
	return &Group{Body: p.statements(')')}
}

func (p *parser) statement() Node {
	p.descend()
	defer p.ascend()
	if p.peek() == ':' && isNameChar(p.second()) { // a loop's label
		p.next()
		p.takeWhile(isNameChar)
		p.skipLines()
	}
	start, keyword := p.pos, p.keyword()
	if !slices.Contains([]string{
		"if", "switch", "foreach", "for", "while", "do", "try", "function", "filter", "class", "enum",
		"trap", "break", "continue", "return", "throw", "exit",
	}, keyword) {
		return p.chain()
	}
	p.takeWhile(unicode.IsLetter)
	p.skipSpace()
	switch keyword {
	case "if":
		return p.ifStatement()
	case "switch":
		return p.switchStatement()
	case "foreach":
		return p.forEach()
	case "for":
		return p.forLoop()
	case "while":
		return &Loop{Test: p.parentheses(), Body: p.braces()}
	case "do":
		return p.doLoop()
	case "try":
		return p.try()
	case "function", "filter":
		return p.function(start, keyword == "filter")
	case "class", "enum", "trap":
		return p.declaration(start, keyword)
	}
	if p.atCommandEnd() {
		return &Jump{Keyword: keyword}
	}
	if keyword == "break" || keyword == "continue" {
		return &Jump{keyword, p.argument()} // a label
	}
	return &Jump{keyword, p.chain()}
}

func (p *parser) ifStatement() Node {
	s := &If{[]Clause{{p.parentheses(), p.braces()}}}
	for p.takeKeyword("elseif") {
		s.Clauses = append(s.Clauses, Clause{p.parentheses(), p.braces()})
	}
	if p.takeKeyword("else") {
		s.Clauses = append(s.Clauses, Clause{Body: p.braces()})
	}
	return s
}

func (p *parser) switchStatement() Node {
	s := &Switch{}
	for ; p.peek() == '-'; p.skipSpace() {
		p.next()
		p.takeWhile(unicode.IsLetter)
		s.Patterns = true
	}
	s.Subject = p.argument()
	if !p.expect("{") {
		return s
	}
	for p.skipSeparators(); !p.atCommandEnd(); p.skipSeparators() {
		var clause Clause
		if !p.takeKeyword("default") {
			clause.Test = p.argument()
		}
		p.skipLines()
		if p.peek() != '{' {
			break
		}
		clause.Body = p.braces()
		s.Clauses = append(s.Clauses, clause)
	}
	p.expect("}")
	return s
}

func (p *parser) forEach() Node {
	if !p.expect("(") {
		return nil
	}
	s := &ForEach{}
	p.skipLines()
	if name, ok := p.variable().(*Variable); ok {
		s.Name = name.Name
	}
	if !p.takeKeyword("in") {
		p.fail("`in` is missing")
	}
	s.Items = &Group{Body: p.statements(')')}
	p.expect(")")
	s.Body = p.braces()
	return s
}

func (p *parser) forLoop() Node {
	if !p.expect("(") {
		return nil
	}
	s := &Loop{}
	for _, part := range []*Node{&s.Init, &s.Test, &s.Step} {
		p.skipLines()
		if !p.atAny(";)") {
			*part = &Group{Body: []Node{p.statement()}}
		}
		p.skipSpace()
		p.take(";")
	}
	p.expect(")")
	s.Body = p.braces()
	return s
}

func (p *parser) doLoop() Node {
	s := &Loop{Body: p.braces(), BodyFirst: true}
	switch {
	case p.takeKeyword("while"):
		s.Test = p.parentheses()
	case p.takeKeyword("until"):
		s.Test = &Operation{Op: "-not", Right: p.parentheses()}
	default:
		p.fail("`while` or `until` is missing")
	}
	return s
}

func (p *parser) try() Node {
	s := &Try{Body: p.braces()}
	for p.takeKeyword("catch") {
		p.takeWhile(func(char rune) bool { return char != '{' }) // the types that it catches
		s.Catches = append(s.Catches, p.braces())
	}
	if p.takeKeyword("finally") {
		s.Finally = p.braces()
	}
	return s
}

func (p *parser) function(start int, isFilter bool) Node {
	name := p.takeWhile(func(rune) bool { return !p.atWordEnd() })
	s := &Function{Span: Span{start, p.pos}, Name: name}
	var params []Param
	p.skipLines()
	if p.peek() == '(' {
		params = p.params()
	}
	s.Body = p.block()
	s.Body.Params = append(params, s.Body.Params...)
	if isFilter {
		s.Body.Process, s.Body.Body = s.Body.Body, nil
	}
	return s
}

// declaration keeps the body of a trap, or those of a class's methods.
func (p *parser) declaration(start int, keyword string) Node {
	p.takeWhile(func(char rune) bool { return char != '{' && char != ';' })
	s := &Declaration{Span: Span{start, p.pos}, Keyword: keyword}
	if keyword == "trap" {
		s.Blocks = []*Block{p.block()}
		return s
	}
	if !p.expect("{") {
		return s
	}
	for p.skipLines(); !p.atEnd() && p.peek() != '}'; p.skipLines() {
		switch {
		case p.peek() == '{':
			s.Blocks = append(s.Blocks, p.block())
		case p.atAny(`'"@`):
			p.argument()
		default:
			p.next()
		}
	}
	p.expect("}")
	return s
}

// block reads `{ script block }`.
func (p *parser) block() *Block {
	if !p.expect("{") {
		return &Block{}
	}
	defer p.expect("}")
	return p.blockBody('}')
}

func (p *parser) blockBody(closer rune) *Block {
	b, start := &Block{}, p.pos
	for p.skipSeparators(); p.atAttribute(); p.skipSeparators() {
		attribute := p.typeName()
		b.SupportsWhatIf = b.SupportsWhatIf || strings.Contains(attribute, "supportsshouldprocess")
	}
	if p.takeKeyword("param") {
		b.Params = p.params()
	}
	for p.skipSeparators(); slices.Contains([]string{"begin", "process", "end", "clean",
		"dynamicparam"}, p.keyword()); p.skipSeparators() {
		switch strings.ToLower(p.takeWhile(unicode.IsLetter)) {
		case "begin":
			b.Begin = p.braces()
		case "process":
			b.Process = p.braces()
		default:
			b.Body = append(b.Body, p.braces()...)
		}
	}
	b.Body = append(b.Body, p.statements(closer)...)
	b.Text = p.code[start:p.pos]
	return b
}

// atAttribute reports whether something like `[CmdletBinding()]` comes next.
func (p *parser) atAttribute() bool {
	ahead := *p
	found := ahead.take("[")
	ahead.takeWhile(func(char rune) bool { return isNameChar(char) || char == '.' })
	return found && ahead.peek() == '('
}

func (p *parser) params() []Param {
	if !p.expect("(") {
		return nil
	}
	defer p.expect(")")
	var params []Param
	for p.skipLines(); p.atAny("[$"); p.skipLines() {
		var param Param
		for ; p.peek() == '['; p.skipLines() {
			name := p.typeName()
			param.Switch = param.Switch || name == "switch"
			param.Piped = param.Piped || strings.Contains(name, "valuefrompipeline")
		}
		name, ok := p.variable().(*Variable)
		if !ok {
			break
		}
		param.Name = name.Name
		p.skipLines()
		if p.take("=") {
			p.skipLines()
			param.Default = p.expression(false)
		}
		params = append(params, param)
		p.skipLines()
		p.take(",")
	}
	return params
}
