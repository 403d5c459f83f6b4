package powershell

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// narrow keeps what a condition that holds says about the name of a listed file, as `$_.Name -like '*.log'` does.
func (in *interpreter) narrow(condition syntax.Node) {
	if variable, patterns := in.nameTest(condition); patterns != nil {
		if v, k, found := in.lookup(variable); found && slices.ContainsFunc(v.items, item.isPath) {
			kept := narrowed(v, patterns)
			kept.vague = v.vague || len(kept.items) > 1
			in.at.variables[k] = kept
		}
	}
}

// nameTest returns the variable that a condition is about, and patterns of which its name must fit one, or nil.
func (in *interpreter) nameTest(condition syntax.Node) (variable string, patterns []string) {
	call, isCall := unwrapped(condition).(*syntax.Member)
	if isCall && len(call.Args) == 1 && isConstant(call.Args[0]) {
		method, _ := call.Name.(*syntax.Text)
		if method != nil && strings.EqualFold(method.Value, "EndsWith") {
			return in.propertyTest(call.Of, "-like", textValue("*"+in.eval(call.Args[0]).String()))
		}
	}
	test, isOperation := unwrapped(condition).(*syntax.Operation)
	if !isOperation || !in.spend(1) {
		return "", nil
	}
	if test.Op == "-and" || test.Op == "-or" {
		variable, patterns = in.nameTest(test.Left)
		other, more := in.nameTest(test.Right)
		switch {
		case test.Op == "-or" && (patterns == nil || more == nil || variable != other):
			return "", nil
		case test.Op == "-or":
			return variable, append(patterns, more...)
		case patterns == nil:
			return other, more
		}
		return variable, patterns
	}
	subject, op, wanted := test.Left, test.Op, test.Right
	if op == "-contains" {
		subject, op, wanted = wanted, "-in", subject
	}
	if !isConstant(wanted) {
		return "", nil
	}
	return in.propertyTest(subject, op, in.eval(wanted))
}

// propertyTest is nameTest for one comparison, whose subject may be a property such as `$_.Name`.
func (in *interpreter) propertyTest(subject syntax.Node, op string, wanted value) (variable string, patterns []string) {
	member, isMember := unwrapped(subject).(*syntax.Member)
	if !isMember {
		return "", nil
	}
	holder, isVariable := member.Of.(*syntax.Variable)
	name, isName := member.Name.(*syntax.Text)
	if !isVariable || !isName {
		return "", nil
	}
	return holder.Name, namePatterns(name.Value, op, wanted)
}

// unwrapped returns the expression that parentheses or a statement hold, if that is all that they hold.
func unwrapped(node syntax.Node) syntax.Node {
	switch e := node.(type) {
	case *syntax.Group:
		if len(e.Body) == 1 {
			return unwrapped(e.Body[0])
		}
	case *syntax.Pipeline:
		if len(e.Stages) == 1 {
			return unwrapped(e.Stages[0].Expression)
		}
	}
	return node
}

// isConstant reports whether evaluating an expression once more runs nothing.
func isConstant(node syntax.Node) bool {
	switch unwrapped(node).(type) {
	case *syntax.Text, *syntax.Variable, *syntax.List:
		return true
	}
	return false
}

// namePatterns restates a comparison of a file's property as wildcards for its name. It returns nil if it cannot.
func namePatterns(property, op string, wanted value) (patterns []string) {
	property, op = strings.ToLower(property), strings.ToLower(op)
	if !slices.Contains([]string{"name", "extension", "fullname"}, property) || wanted.vague ||
		!hole.None(wanted.String()) {
		return nil
	}
	switch op {
	case "-eq", "-ceq", "-in", "-like", "-clike":
		patterns = wanted.texts()
	case "-match":
		patterns = regexPatterns(wanted.String())
	}
	for i, pattern := range patterns {
		if property == "fullname" {
			pattern = lastName(pattern)
		}
		if pattern == "" {
			return nil
		}
		if property == "extension" && !strings.HasPrefix(pattern, "*") {
			pattern = "*" + pattern
		}
		patterns[i] = hole.Glob(pattern)
	}
	return patterns
}

// lastName returns what a pattern for a whole path tells about a name, or "".
func lastName(pattern string) string {
	if folder := strings.Trim(pattern, `\/*`); junk.IsGenerated(folder) { // what is in it counts as the folder
		return folder
	}
	last := strings.LastIndexAny(pattern, `\/*`)
	if last == len(pattern)-1 {
		return ""
	}
	return strings.TrimLeft(pattern[max(last, 0):], `\/`)
}

// regexPatterns restates a regular expression such as `\.(log|tmp)$` as wildcards. It returns nil for any less plain.
func regexPatterns(regex string) (patterns []string) {
	prefix, alternatives, suffix := "", regex, ""
	if before, rest, grouped := strings.Cut(regex, "("); grouped {
		prefix = before
		alternatives, suffix, _ = strings.Cut(rest, ")")
	}
	for alternative := range strings.SplitSeq(alternatives, "|") {
		pattern := "*" + prefix + alternative + suffix + "*"
		pattern = strings.NewReplacer("*^", "", "$*", "", `\.`, ".", `\\`, "/").Replace(pattern)
		inner := strings.Trim(pattern, "*")
		if inner == "" || inner == "." || strings.ContainsAny(inner, `\*+?()[]{}|^$`) {
			return nil
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

// narrowed keeps, of a listing that takes every name, those that fit one of the patterns.
func narrowed(objects value, patterns []string) value {
	const mostPatterns = 64
	kept := objects.each(func(it item) value {
		dir, last := path.Split(it.text)
		if patterns == nil || len(patterns) > mostPatterns || !isEverything(last) {
			return it.value()
		}
		return listing(dir, "", patterns, it.kind)
	})
	kept.vague = true
	return kept
}
