package batch

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// execute follows one statement, and returns the states that it leads to.
func (in *interpreter) execute(statement node, s state) []state {
	in.depth++
	defer func() { in.depth-- }()
	if s.jump != "" || !in.host.Spend(1+len(s.env)*len(s.env)/32+len(s.missing)/4, in.depth) {
		return []state{s}
	}
	switch statement := statement.(type) {
	case *simple:
		return in.simple(statement, s)
	case *sequence:
		return in.sequence(statement, s)
	case *ifStatement:
		return in.ifStatement(statement, s)
	case *forStatement:
		return in.forStatement(statement, s)
	}
	return []state{s}
}

func (in *interpreter) sequence(q *sequence, from state) []state {
	states, input := []state{from}, in.input
	for i, part := range q.parts {
		operator := "&"
		if i > 0 {
			operator = q.operators[i-1]
		}
		in.input = input
		if operator == "|" {
			in.input = in.output
		}
		if !in.host.Spend(len(states), in.depth) {
			break
		}
		var after []state
		for _, s := range states {
			skipped := s
			skipped.failed, skipped.succeeded = operator == "&&", operator == "||"
			if skipped.failed && !s.succeeded || skipped.succeeded && !s.failed {
				after = append(after, skipped)
			}
			if !s.equal(skipped) || !s.failed && !s.succeeded {
				after = append(after, in.execute(part, s)...)
			}
		}
		states = merge(after)
	}
	in.input = input
	return states
}

func (in *interpreter) ifStatement(statement *ifStatement, s state) []state {
	operands := slices.Clone(statement.test[1:])
	for i, operand := range operands {
		operands[i] = in.expand(operand, s)
	}
	holds, fails := []state{s}, []state{s}
	decide := func(truth bool) {
		if truth {
			fails = nil
		} else {
			holds = nil
		}
	}
	switch test := statement.test[0]; {
	case test == "exist":
		fails[0].missing = append(slices.Clip(s.missing), paths.Resolve(s.dir, pathOf(operands[0])))
	case test == "errorlevel" && operands[0] == "1" && s.failed != s.succeeded:
		decide(s.failed)
	case test == "defined" && hole.None(in.getenv(operands[0], s)):
		decide(in.getenv(operands[0], s) != "")
	case slices.Contains([]string{"equ", "neq"}, test) && hole.None(operands[0]+operands[1]):
		same := operands[0] == operands[1] || statement.folds && strings.EqualFold(operands[0], operands[1])
		decide(same == (test == "equ"))
	}
	if statement.negated {
		holds, fails = fails, holds
	}
	var after []state
	for _, s := range holds {
		after = in.execute(statement.yes, s)
	}
	for _, s := range fails {
		after = append(after, in.execute(statement.no, s)...)
	}
	return after
}

func (in *interpreter) forStatement(statement *forStatement, from state) []state {
	states := []state{from}
	defer delete(in.loops, statement.variable)
	for _, item := range in.loopItems(statement, from) {
		in.loops[statement.variable] = item
		var after []state
		for _, s := range states {
			after = append(after, in.execute(statement.body, s)...)
			if !hole.None(item) {
				after = append(after, s) // there may be none
			}
		}
		states = merge(after)
	}
	return states
}

// loopItems returns the values of a for's variable. Those that come from the disk are patterns.
func (in *interpreter) loopItems(statement *forStatement, s state) (items []string) {
	root := ""
	for i, option := range statement.options {
		switch strings.ToLower(option) {
		case "/l":
			return []string{hole.Some}
		case "/f":
			return in.readLines(statement, s)
		case "/r":
			root = hole.Below + "/"
			if rest := statement.options[i+1:]; len(rest) > 0 && !isSwitch(rest[0]) {
				root = strings.TrimSuffix(pathOf(in.expand(rest[0], s)), "/") + "/" + root
			}
		}
	}
	for _, item := range tokens(in.expand(statement.set, s)) {
		if root != "" || strings.ContainsAny(item, "*?") {
			item = root + pathOf(item)
		}
		items = append(items, item)
	}
	return items
}

// readLines follows the command whose output a `for /f` reads.
func (in *interpreter) readLines(statement *forStatement, s state) []string {
	code := strings.Trim(statement.set, "'`")
	if code == statement.set {
		return []string{hole.Any}
	}
	lines, _ := parse(strings.ReplaceAll(code, "^", ""))
	for _, line := range lines {
		in.execute(line, s)
	}
	if !strings.Contains(in.output, hole.Star) && !strings.Contains(in.output, hole.Below) {
		return []string{hole.Any}
	}
	return strings.Split(strings.TrimSpace(in.output), "\n")
}
