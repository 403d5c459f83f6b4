package batch

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

// node is one of the types below. Its texts are as written, since cmd expands variables before it reads quotes.
type node any

type (
	// simple is a command with its redirects.
	simple struct {
		text   string
		offset int
	}
	label string
	// sequence has an operator between each two of its parts: "&", "&&", "||" or "|".
	sequence struct {
		parts     []node
		operators []string
	}
	ifStatement struct {
		// test holds the words of the condition, without /i and not.
		test           []string
		negated, folds bool
		yes, no        node
	}
	forStatement struct {
		// options are those before the variable, such as /d, or /r and its directory.
		options       []string
		variable, set string
		body          node
		offset        int
	}
)

type parser struct {
	code       string
	pos, depth int
	// open counts the parentheses around the position. Only within some does `)` end a command.
	open    int
	tooDeep bool
}

// parse returns the statements of a script. cmd finds some meaning in any text, so there are no errors.
func parse(code string) (lines []node, tooDeep bool) {
	p := &parser{code: code}
	return p.lines(), p.tooDeep
}

func (p *parser) rest() string { return p.code[p.pos:] }

func (p *parser) skip(chars string) { p.pos = len(p.code) - len(strings.TrimLeft(p.rest(), chars)) }

func (p *parser) take(prefix string) bool {
	found := strings.HasPrefix(p.rest(), prefix)
	if found {
		p.pos += len(prefix)
	}
	return found
}

// until reads up to one of the characters, where it is neither quoted nor escaped, or to the end of the line.
func (p *parser) until(chars string) string {
	start, quoted := p.pos, false
	for ; p.pos < len(p.code) && p.code[p.pos] != '\n'; p.pos++ {
		switch char := p.code[p.pos]; {
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '^', char == '>' && strings.HasPrefix(p.rest(), ">&"):
			p.pos = min(p.pos+1, len(p.code)-1)
		case strings.IndexByte(chars, char) >= 0:
			return p.code[start:p.pos]
		}
	}
	return p.code[start:p.pos]
}

func (p *parser) word() string {
	p.skip(" \t")
	return p.until(" \t&|()")
}

// takeWord consumes a word, in any letter case, if it comes next.
func (p *parser) takeWord(wanted string) bool {
	start := p.pos
	found := strings.EqualFold(p.word(), wanted)
	if !found {
		p.pos = start
	}
	return found
}

func (p *parser) lines() (lines []node) {
	for p.skip(" \t\n"); p.pos < len(p.code) && (p.open == 0 || p.code[p.pos] != ')'); p.skip(" \t\n") {
		lines = append(lines, p.sequence())
	}
	return lines
}

func (p *parser) sequence() node {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > frontend.MaxDepth {
		p.tooDeep, p.pos = true, len(p.code)
		return nil
	}
	s := &sequence{parts: []node{p.command()}}
	for operator := p.operator(); operator != ""; operator = p.operator() {
		s.operators, s.parts = append(s.operators, operator), append(s.parts, p.command())
	}
	if len(s.parts) == 1 {
		return s.parts[0]
	}
	return s
}

func (p *parser) operator() string {
	p.skip(" \t")
	for _, operator := range [...]string{"&&", "||", "&", "|"} {
		if p.take(operator) {
			return operator
		}
	}
	return ""
}

func (p *parser) command() node {
	p.skip(" \t@;,")
	start := p.pos
	switch {
	case p.take("("):
		return p.group()
	case p.take(":"):
		name := p.word()
		p.restOfLine()
		return label(strings.ToLower(name))
	case p.takeWord("rem"):
		p.restOfLine()
		return nil
	case p.takeWord("if"):
		return p.ifStatement()
	case p.takeWord("for"):
		return p.forStatement(start)
	}
	return p.simple()
}

func (p *parser) restOfLine() {
	line, _, _ := strings.Cut(p.rest(), "\n")
	p.pos += len(line)
}

func (p *parser) simple() *simple {
	start, ends := p.pos, "&|"
	if p.open > 0 {
		ends = "&|)"
	}
	return &simple{p.until(ends), start}
}

func (p *parser) group() node {
	p.open++
	s := &sequence{parts: p.lines()}
	p.open--
	p.take(")")
	p.skip(" \t")
	if strings.HasPrefix(strings.TrimLeft(p.rest(), "12"), ">") {
		s.parts = append(s.parts, p.simple()) // the group's redirects
	}
	for i := 1; i < len(s.parts); i++ {
		s.operators = append(s.operators, "&")
	}
	return s
}

func (p *parser) ifStatement() node {
	s := &ifStatement{}
	s.folds, s.negated = p.takeWord("/i"), p.takeWord("not")
	p.skip(" \t")
	first := p.until(" \t&|()=")
	p.skip(" \t")
	switch {
	case slices.Contains([]string{"exist", "defined", "errorlevel"}, strings.ToLower(first)):
		s.test = []string{strings.ToLower(first), p.word()}
	case p.take("=="):
		s.test = []string{"equ", first, p.word()}
	default:
		s.test = []string{strings.ToLower(p.word()), first, p.word()}
	}
	s.yes = p.sequence()
	if p.takeWord("else") {
		s.no = p.sequence()
	}
	return s
}

func (p *parser) forStatement(start int) node {
	s := &forStatement{offset: start}
	for word := p.word(); word != "" && !strings.EqualFold(word, "in"); word = p.word() {
		s.options = append(s.options, word)
	}
	p.skip(" \t")
	if len(s.options) == 0 || !p.take("(") {
		return nil
	}
	last := len(s.options) - 1
	s.options, s.variable = s.options[:last], strings.TrimLeft(s.options[last], "%")
	lines := []string{p.until(")")}
	for p.take("\n") {
		lines = append(lines, p.until(")"))
	}
	s.set = strings.TrimSpace(strings.Join(lines, " "))
	p.take(")")
	p.takeWord("do")
	s.body = p.sequence()
	return s
}
