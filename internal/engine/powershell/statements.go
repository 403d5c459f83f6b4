package powershell

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// run follows statements from each of the states, which it uses up, and returns the states that they lead to.
func (in *interpreter) run(body []syntax.Node, states ...*state) []*state {
	for _, node := range body {
		states = in.step(states, func() []*state { return in.execute(node) })
	}
	return states
}

// step does something in each state that is not jumping.
func (in *interpreter) step(states []*state, do func() []*state) (after []*state) {
	in.depth++
	outer := in.forks
	for _, s := range states {
		if s.jump != "" || !in.spend(1) {
			after = append(after, s)
			continue
		}
		in.at, in.forks = s, nil
		after = append(after, do()...)
		after = append(after, in.forks...)
	}
	in.forks = outer
	in.depth--
	return in.merge(after)
}

// execute follows one statement from the current state.
func (in *interpreter) execute(node syntax.Node) []*state {
	switch s := node.(type) {
	case *syntax.Pipeline:
		in.write(in.pipeline(s))
	case *syntax.Chain:
		return in.chain(s)
	case *syntax.Assignment:
		return in.assignment(s)
	case *syntax.If:
		return in.ifStatement(s)
	case *syntax.Switch:
		return in.switchStatement(s)
	case *syntax.Loop:
		return in.loop(s)
	case *syntax.ForEach:
		states := in.forEach(in.eval(s.Items), func(it item) []*state {
			in.setVariable(s.Name, it.value())
			return land(in.run(s.Body, in.at), "continue")
		})
		return land(states, "break")
	case *syntax.Try:
		return in.try(s)
	case *syntax.Function:
		in.noteUnknown(s.Span, "function")
		in.define("function", s.Name, in.eval(s.Body))
	case *syntax.Declaration:
		in.noteUnknown(s.Span, s.Keyword)
		for _, body := range s.Blocks {
			in.mayRun(in.eval(body), unknown())
		}
	case *syntax.Jump:
		return in.jump(s)
	default:
		in.write(in.eval(node))
	}
	return []*state{in.at}
}

// write adds to the output.
func (in *interpreter) write(v value) {
	if in.capturing && len(v.items) > 0 && in.spend((in.at.output.size()/16+v.size())/frontend.BytesPerStep) {
		// A value that is all of the output keeps its shape.
		if len(in.at.output.items) > 0 {
			v = in.at.output.plus(v)
		}
		in.at.output = v
	}
}

// collect runs something with its output captured. In each state that it leads to, it hands that output to take.
func (in *interpreter) collect(run func() []*state, take func(output value)) []*state {
	before, capturing := in.at.output, in.capturing
	in.at.output, in.capturing = value{}, true
	states := in.step([]*state{in.at}, run)
	in.capturing = capturing
	for _, in.at = range states {
		output := in.at.output
		in.at.output = before
		if in.at.jump == "" {
			take(output)
		} else {
			in.write(output) // such as what `return` gives
		}
	}
	return states
}

// capture is collect within an expression, which goes on in one state.
func (in *interpreter) capture(run func() []*state) value {
	var outputs []value
	in.settle(in.collect(run, func(output value) { outputs = append(outputs, output) }))
	if len(outputs) == 0 {
		return value{}
	}
	for _, other := range outputs[1:] {
		outputs[0] = outputs[0].or(other)
	}
	return outputs[0]
}

// land ends the jumps that one of the keywords began.
func land(states []*state, keywords ...string) []*state {
	for _, s := range states {
		if slices.Contains(keywords, s.jump) {
			s.jump = ""
		}
	}
	return states
}

func (in *interpreter) jump(s *syntax.Jump) []*state {
	execute := func() []*state { return in.execute(s.Value) }
	var states []*state
	if s.Keyword == "return" {
		states = execute()
	} else {
		states = in.collect(execute, func(value) {})
	}
	for _, after := range states {
		if after.jump == "" {
			after.jump = s.Keyword
		}
	}
	return states
}

// split returns the current state as the one in which a test holds, or does not, or a copy for each.
func (in *interpreter) split(t truth) (holds, fails []*state) {
	switch t {
	case yes:
		return []*state{in.at}, nil
	case no:
		return nil, []*state{in.at}
	default:
		return []*state{in.clone(in.at)}, []*state{in.at}
	}
}

// test is split for a condition. Each side keeps what the condition has revealed about files.
func (in *interpreter) test(condition syntax.Node) (holds, fails []*state) {
	if condition == nil {
		return in.split(yes)
	}
	v := in.eval(condition)
	holds, fails = in.split(v.truth())
	if it, ok := v.single(); ok && it.kind == exists {
		fails[0].missing = append(slices.Clip(fails[0].missing), it.text)
	} else if ok && it.kind == absent {
		holds[0].missing = append(slices.Clip(holds[0].missing), it.text)
	}
	for _, in.at = range holds {
		in.narrow(condition)
	}
	return holds, fails
}

func (in *interpreter) chain(s *syntax.Chain) []*state {
	// Thousands of links would otherwise count as that many levels of nesting.
	links := []*syntax.Chain{s}
	for left, more := s.Left.(*syntax.Chain); more; left, more = left.Left.(*syntax.Chain) {
		links = append(links, left)
	}
	states := in.run([]syntax.Node{links[len(links)-1].Left}, in.at)
	for _, link := range slices.Backward(links) {
		states = in.step(states, func() []*state {
			failed, succeeded := in.split(in.at.failed)
			setFailed(failed, yes)
			setFailed(succeeded, no)
			if link.Or {
				return append(in.run([]syntax.Node{link.Right}, failed...), succeeded...)
			}
			return append(in.run([]syntax.Node{link.Right}, succeeded...), failed...)
		})
	}
	return states
}

func setFailed(states []*state, failed truth) {
	for _, s := range states {
		s.failed = failed
	}
}

func (in *interpreter) ifStatement(s *syntax.If) (after []*state) {
	undecided := []*state{in.at}
	for _, clause := range s.Clauses {
		undecided = in.step(undecided, func() []*state {
			holds, fails := in.test(clause.Test)
			after = in.merge(append(after, in.run(clause.Body, holds...)...))
			return fails
		})
	}
	return append(after, undecided...)
}

// try follows each catch from every point in the body, since any statement may throw.
func (in *interpreter) try(s *syntax.Try) []*state {
	states := []*state{in.at}
	var thrown []*state
	for _, node := range s.Body {
		for _, before := range states {
			if len(s.Catches) > 0 && before.jump == "" {
				thrown = append(thrown, in.clone(before))
			}
		}
		thrown, states = in.merge(thrown), in.run([]syntax.Node{node}, states...)
	}
	if len(s.Catches) > 0 {
		states = slices.DeleteFunc(states, func(after *state) bool {
			if after.jump == "throw" {
				thrown = append(thrown, after)
			}
			return after.jump == "throw"
		})
	}
	for _, catch := range s.Catches {
		for _, before := range land(thrown, "throw") {
			in.at = in.clone(before)
			in.setVariable("_", unknown())
			states = in.merge(append(states, in.run(catch, in.at)...))
		}
	}
	var after []*state
	for _, before := range states {
		jump := before.jump
		before.jump = ""
		for _, finished := range in.run(s.Finally, before) {
			if finished.jump == "" {
				finished.jump = jump
			}
			after = append(after, finished)
		}
	}
	return after
}
