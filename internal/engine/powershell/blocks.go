package powershell

import (
	"maps"
	"slices"
	"strings"
)

// scoping says how a block relates to its caller.
type scoping uint8

const (
	sameScope    scoping = iota // it shares the caller's variables
	newScope                    // it reads them, and assigns to its own
	dottedScript                // sameScope for a file, which `exit` leaves
	newScript                   // newScope for a file
)

func isBlock(it item) bool { return it.kind == block }

// call runs a block, and returns its output.
func (in *interpreter) call(c *closure, args []argument, input value, mode scoping) value {
	outer := in.frame
	defer func() { in.frame = outer }()
	in.source = c.source
	ownScope, ends := mode == newScope || mode == newScript, []string{"return"}
	if mode == dottedScript || mode == newScript {
		ends = append(ends, "exit")
	}
	if ownScope {
		in.scope++
	}
	if mode == newScript {
		in.scriptScope = in.scope
	}
	run := func() []*state {
		if ownScope || len(c.Params) > 0 {
			in.bindParams(c, args, input)
		}
		states := land(in.runParts(c, input), ends...)
		for _, s := range states {
			if ownScope && in.spend(s.cost()) {
				maps.DeleteFunc(s.variables, func(k key, _ value) bool { return k.scope >= in.scope })
			}
		}
		return states
	}
	if !in.capturing {
		in.settle(in.step([]*state{in.at}, run))
		return value{}
	}
	return in.capture(run)
}

// runParts runs a block's begin, process and end.
func (in *interpreter) runParts(c *closure, input value) []*state {
	states := in.run(c.Begin, in.at)
	if c.Process != nil {
		states = in.step(states, func() []*state {
			if len(input.items) == 0 {
				return in.run(c.Process, in.at)
			}
			return in.forEach(input, func(it item) []*state {
				in.setVariable("_", it.value())
				for _, param := range c.Params {
					if param.Piped {
						in.setVariable(param.Name, it.value())
					}
				}
				return land(in.run(c.Process, in.at), "return")
			})
		})
	}
	return in.run(c.Body, states...)
}

// bindParams gives a block's parameters their values.
func (in *interpreter) bindParams(c *closure, args []argument, input value) {
	var signature []parameter
	position := 0
	for _, param := range c.Params {
		p := parameter{names: param.Name, isSwitch: param.Switch}
		if !param.Switch {
			position++
			p.position = position
		}
		signature = append(signature, p)
	}
	if !in.spend(len(signature) * (len(signature) + len(args)) / 32) {
		return
	}
	b := bind(signature, args)
	for _, param := range c.Params {
		v, given := b.lookup(param.Name)
		switch {
		case given:
		case b.incomplete:
			v = unknown()
		case param.Switch:
			v = boolValue(false)
		default:
			v = in.eval(param.Default)
		}
		in.setVariable(param.Name, v)
	}
	rest := value{array: true}
	for _, a := range b.rest {
		if a.parameter != "" {
			rest.items = append(rest.items, item{kind: parameterName, text: "-" + a.parameter})
		}
		rest.items, rest.vague = append(rest.items, a.value.items...), rest.vague || a.value.vague
		if c.SupportsWhatIf && strings.EqualFold(a.parameter, "WhatIf") && (!a.attached || a.value.truth() == yes) {
			in.setVariable("WhatIfPreference", boolValue(true))
		}
	}
	in.setVariable("args", rest)
	in.setVariable("input", input)
}

// callAny runs each of the blocks that a value may be.
func (in *interpreter) callAny(blocks value, args []argument, input value, mode scoping) value {
	return blocks.each(func(it item) value {
		if !isBlock(it) {
			return unknown()
		}
		if !blocks.vague {
			return in.call(it.block, args, input, mode)
		}
		skipped := in.clone(in.at)
		output := in.call(it.block, args, input, mode)
		in.settle([]*state{skipped, in.at})
		return output
	})
}

func (in *interpreter) mayRunAll(c *command) {
	for _, a := range c.args {
		in.mayRun(a.value, c.input)
	}
}

// mayRun follows the blocks in an argument of something that may run them for each of its input objects.
func (in *interpreter) mayRun(argument, input value) {
	if len(input.items) == 0 {
		input = unknown()
	}
	for _, it := range argument.items {
		if isBlock(it) {
			in.forEachObject(it.value(), value{items: input.items, vague: true})
		}
		for _, name := range slices.Sorted(maps.Keys(it.table)) {
			if in.spend(1) {
				in.mayRun(it.table[name], input)
			}
		}
	}
}

// forEachObject runs a block with $_ set to each object, or takes the property that it names.
func (in *interpreter) forEachObject(body, input value) value {
	if !slices.ContainsFunc(body.items, isBlock) {
		return property(input, strings.ToLower(body.String()))
	}
	return in.eachObject(input, func() { in.write(in.callAny(body, nil, value{}, sameScope)) })
}

// whereObject keeps the objects that may pass a test.
func (in *interpreter) whereObject(test, input value) value {
	kept := in.eachObject(input, func() {
		in.callAny(test, nil, value{}, sameScope)
		if it, isSingle := test.single(); isSingle && isBlock(it) && len(it.block.Body) == 1 {
			in.narrow(it.block.Body[0])
		}
		in.write(in.variable("_"))
	})
	kept.vague = true
	return kept
}

// eachObject does something with $_ set to each object, and returns the output.
func (in *interpreter) eachObject(input value, do func()) value {
	outer := in.variable("_")
	defer func() { in.setVariable("_", outer) }()
	return in.capture(func() []*state {
		return in.forEach(input, func(it item) []*state {
			in.setVariable("_", it.value())
			do()
			return []*state{in.at}
		})
	})
}
