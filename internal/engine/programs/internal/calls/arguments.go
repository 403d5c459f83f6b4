package calls

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// startsWith reports whether tokens start with these names and symbols, and returns the rest.
func startsWith(tokens []token, values ...string) (rest []token, ok bool) {
	if len(tokens) < len(values) || !slices.EqualFunc(tokens[:len(values)], values, token.is) {
		return tokens, false
	}
	return tokens[len(values):], true
}

// cutNumber reads a number between some tokens and others, as in `[ 1 : ]`.
func cutNumber(tokens []token, before []string, after ...string) (n int, rest []token, ok bool) {
	rest, ok = startsWith(tokens, before...)
	if !ok || len(rest) == 0 {
		return 0, tokens, false
	}
	n, err := strconv.Atoi(rest[0].value)
	if rest, ok = startsWith(rest[1:], after...); !ok || err != nil || n < 0 {
		return 0, tokens, false
	}
	return n, rest, true
}

// cutArgv reads the name that a language has for its arguments.
// before counts the entries in front of them, such as the interpreter and the script's name.
func (r *reader) cutArgv(expression []token) (before int, rest []token, ok bool) {
	inNode := 2
	if r.place.IsInline {
		inNode = 1
	}
	for _, spelling := range []struct {
		tokens []string
		before int
	}{
		{[]string{"sys", ".", "argv"}, 1},
		{[]string{"$argv"}, 1},
		{[]string{"process", ".", "argv"}, inNode},
		{[]string{"Bun", ".", "argv"}, inNode},
		{[]string{"Deno", ".", "args"}, 0},
		{[]string{"ARGV"}, 0},
		{[]string{"$ARGV"}, 0},
	} {
		if rest, ok = startsWith(expression, spelling.tokens...); ok {
			return spelling.before, rest, true
		}
	}
	return 0, nil, false
}

// argumentList reads the start of an expression as the script's arguments, or the later ones of them.
func (r *reader) argumentList(expression []token, depth int) (list []string, rest []token, ok bool) {
	if len(expression) == 0 || expression[0].kind != name || depth > maxDepth {
		return nil, nil, false
	}
	before, rest, ok := r.cutArgv(expression)
	if ok {
		list = append(slices.Repeat([]string{hole.Any}, before), r.place.Args...)
	} else {
		if list, rest, ok = r.argumentList(r.variables[expression[0].value], depth+1); !ok || len(rest) > 0 {
			return nil, nil, false
		}
		rest = expression[1:]
	}
	from, rest, isSliced := cutNumber(rest, []string{"["}, ":", "]")
	if !isSliced {
		from, rest, _ = cutNumber(rest, []string{".", "slice", "("}, ")")
	}
	return list[min(from, len(list)):], rest, true
}

// argument evaluates an expression that is one of the script's arguments. A whole list stands for each in turn.
func (r *reader) argument(expression []token, depth int) (value string, isArgument bool) {
	if len(expression) == 3 && expression[1].is(".") && r.isParsedArguments(expression[0]) {
		return r.declaredArgument(expression[2].value), true
	}
	list, rest, ok := r.argumentList(expression, depth)
	if !ok {
		return "", false
	}
	n, after, isIndexed := cutNumber(rest, []string{"["}, "]")
	switch {
	case len(rest) == 0:
		n, r.turns = r.turn, max(r.turns, len(list))
	case len(rest) == 2 && (rest[1].is("first") || rest[1].is("shift")):
	case !isIndexed:
		return "", false
	case len(after) > 0 && !slices.ContainsFunc([]string{"|", "?", "or", "if"}, after[0].is): // which bring a default
		return "", false
	}
	if n >= len(list) {
		return hole.Any, true
	}
	if earlier := r.place.Args[:max(0, len(r.place.Args)-len(list)+n)]; isIndexed && slices.ContainsFunc(earlier, hole.Uncounted) {
		return hole.Any, true
	}
	return list[n], true
}

func (r *reader) isParsedArguments(variable token) bool {
	return slices.ContainsFunc(r.variables[variable.value], func(t token) bool { return t.is("parse_args") })
}

// declarations are those that a script makes to Python's argparse.
type declarations struct {
	positional, switches []string
	options              [][]string
}

func (r *reader) declarations() (d declarations) {
	r.steps += len(r.tokens)
	for i, t := range r.tokens {
		if t.is("add_subparsers") {
			return declarations{}
		}
		if !t.is("add_argument") {
			continue
		}
		args, _, _ := r.arguments(i + 1)
		var names []string
		for _, arg := range args {
			switch {
			case len(arg) == 1 && arg[0].kind == text:
				names = append(names, arg[0].value)
			case arg[0].is("action") && arg[len(arg)-1].value != "append":
				d.switches = append(d.switches, names...)
			}
		}
		if len(names) > 0 && !strings.HasPrefix(names[0], "-") {
			d.positional = append(d.positional, names[0])
		} else {
			d.options = append(d.options, names)
		}
	}
	return d
}

// declaredArgument returns what argparse would put in an attribute.
func (r *reader) declaredArgument(attribute string) string {
	d := r.declarations()
	long := "--" + strings.ReplaceAll(attribute, "_", "-")
	for words := r.place.Args; len(words) > 0 && !hole.Uncounted(words[0]); words = words[1:] {
		option, value, hasValue := strings.Cut(words[0], "=")
		isOption := strings.HasPrefix(option, "-")
		if isOption && !hasValue && !slices.Contains(d.switches, option) && len(words) > 1 {
			value, words = words[1], words[1:]
		}
		isWanted := func(names []string) bool { return slices.Contains(names, option) && slices.Contains(names, long) }
		switch {
		case isOption && slices.ContainsFunc(d.options, isWanted):
			return value
		case isOption || len(d.positional) == 0:
		case d.positional[0] == attribute:
			return words[0]
		default:
			d.positional = d.positional[1:]
		}
	}
	return hole.Any
}

// takenFromArguments returns what the ith token stands for where JavaScript takes a name from the script's arguments,
// as `for (const dir of args)` and `const [, , dir] = process.argv` do. It returns nil for any other token.
func (r *reader) takenFromArguments(i int) []token {
	if r.language != JavaScript {
		return nil
	}
	var parts [][]token
	var index []token
	if r.at(i + 1).is("of") {
		parts, _ = r.split(i+2, ")")
	} else {
		const longest = 16
		isInPattern := func(j int) bool { return (r.at(j).is(",") || r.at(j).kind == name) && max(i-j, j-i) < longest }
		start, end, position := i, i, 0
		for ; isInPattern(start); start-- {
			position += strings.Count(r.at(start).value, ",")
		}
		for isInPattern(end) {
			end++
		}
		if !r.at(start).is("[") || !r.at(end).is("]") || !r.at(end+1).is("=") {
			return nil
		}
		parts, _ = r.split(end+2, "")
		index = []token{{value: "["}, {kind: name, value: strconv.Itoa(position)}, {value: "]"}}
	}
	expression := append(parts, nil)[0]
	if _, rest, ok := r.argumentList(expression, 0); !ok || len(rest) > 0 {
		return nil
	}
	return slices.Concat(expression, index)
}
