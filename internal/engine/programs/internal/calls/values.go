package calls

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

const (
	maxTokens  = 400 // of one argument list or expression
	maxDepth   = 6   // of variables and calls within an expression
	maxSteps   = 500_000
	maxTurns   = 32 // of a loop over the script's arguments
	maxImports = 512
)

// reader works out arguments: literals, the script's own arguments, paths built from those, and variables assigned once.
type reader struct {
	tokens    []token
	language  Language
	place     Runtime
	aliases   map[string]string
	variables map[string][]token // nil for one that is assigned twice
	mentioned map[string]bool
	aws       []string // the result of awsClient, once it is needed
	steps     int
	// A call in a loop over the script's arguments is read once for each turn.
	turn, turns int
}

func (r *reader) at(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{}
	}
	return r.tokens[i]
}

// bind collects import aliases and assignments.
func (r *reader) bind() {
	r.aliases, r.variables = map[string]string{}, map[string][]token{}
	assign := func(variable string, expression []token) {
		if _, again := r.variables[variable]; again {
			expression = nil
		}
		r.variables[variable] = expression
	}
	for i, t := range r.tokens {
		before, after := r.at(i-1), r.at(i+1)
		switch {
		case t.kind != name:
		case r.takenFromArguments(i) != nil:
			assign(t.value, r.takenFromArguments(i))
		case before.is("as") && r.at(i-2).is(")"): // with TemporaryDirectory() as d
			assign(t.value, r.receiver(i))
		case before.is("as"), before.is(":") && r.language == JavaScript && (after.is("}") || after.is(",")):
			if slices.Contains(known, r.at(i-2).value) {
				r.aliases[t.value] = r.at(i - 2).value
			}
		case before.is("for") && after.is("in") && !r.at(i+2).is("["):
			assign(t.value, r.listing(i+2))
		case before.is("for") && r.at(i+5).is("in") && r.at(i+8).is("walk"): // for root, dirs, files in os.walk(top)
			assign(t.value, r.listing(i+6))
			assign(r.at(i+4).value, []token{{kind: text, value: hole.Star}})
		case before.is("for"), after.is("+") && r.at(i+2).is("="):
			assign(t.value, nil)
		case after.is(":") && r.at(i+2).kind == name && r.at(i+3).is("=") &&
			!before.is("(") && !before.is(",") && slices.Contains([]string{"str", "string", "Path"}, r.at(i+2).value):
			expression, _ := r.split(i+4, "")
			assign(t.value, append(expression, nil)[0])
		case after.is("=") && !r.at(i+2).is("=") && !r.at(i+2).is(">") &&
			!before.is("(") && !before.is(",") && !before.is("."):
			expression, _ := r.split(i+2, "")
			assign(t.value, append(expression, nil)[0])
		}
	}
}

// listing returns what a loop goes through, unless the code picks among files by a test that is not followed.
func (r *reader) listing(i int) []token {
	parts, _ := splitTokens(r.tokens[min(i, len(r.tokens)):min(i+maxTokens, len(r.tokens))], ":]\n", "]")
	if len(parts) == 0 || r.mentions("endswith", "startswith", "suffix", "match", "fnmatch", "search", "stat",
		"getmtime", "getsize") {
		return nil
	}
	return parts[0]
}

// split reads comma-separated expressions from i up to closer, or with no closer to the end of the statement.
func (r *reader) split(i int, closer string) (parts [][]token, end int) {
	parts, taken := splitTokens(r.tokens[min(i, len(r.tokens)):min(i+maxTokens, len(r.tokens))], ",", closer)
	return parts, i + taken
}

func splitTokens(tokens []token, separators, closer string) (parts [][]token, taken int) {
	var current []token
	depth := 0
	for _, t := range tokens {
		taken++
		if t.kind == symbol {
			if depth == 0 && (t.value == closer || closer == "" && strings.ContainsAny(t.value, ";\n)}")) {
				break
			}
			if depth == 0 && strings.Contains(separators, t.value) {
				if current != nil {
					parts, current = append(parts, current), nil
				}
				continue
			}
			depth += strings.Count("([{", t.value) - strings.Count(")]}", t.value)
		}
		if !t.is("\n") {
			current = append(current, t)
		}
	}
	if current != nil {
		parts = append(parts, current)
	}
	return parts, taken
}

// arguments reads the arguments that start at the ith token, if a call's do.
func (r *reader) arguments(i int) (args [][]token, end int, isCall bool) {
	switch next := r.at(i); {
	case next.is("("):
		args, end = r.split(i+1, ")")
	case r.language == JavaScript && next.kind == text: // a tagged template
		args, end = [][]token{{next}}, i+1
	case r.language == Ruby, r.language == Perl && (next.kind == text || next.kind == name):
		args, end = r.split(i, "")
	default:
		return nil, i, false
	}
	return args, end, true
}

// receiver returns the expression that ends two tokens before the ith, as in `Path("x").unlink`.
func (r *reader) receiver(i int) []token {
	start := i - 2
	for depth := 0; start > 0 && start > i-maxTokens; start-- {
		t := r.tokens[start]
		if t.kind == symbol {
			depth += strings.Count(")", t.value) - strings.Count("(", t.value)
		}
		before := r.tokens[start-1]
		if depth == 0 && !t.is(".") && !before.is(".") && (!t.is("(") || before.kind != name) {
			break
		}
	}
	return r.tokens[max(0, start):max(0, i-1)]
}

// words flattens arguments into a program's words, leaving out keyword arguments and option objects.
func (r *reader) words(args [][]token) []string {
	var words []string
	for _, arg := range args {
		if len(arg) > 2 && arg[0].is("args") && arg[1].is("=") {
			arg = arg[2:]
		}
		if len(arg) == 1 && len(r.variables[arg[0].value]) > 1 && r.variables[arg[0].value][0].is("[") {
			arg = r.variables[arg[0].value]
		}
		switch {
		case arg[0].is("["):
			items, _ := splitTokens(arg[1:], ",", "]")
			for _, item := range items {
				words = append(words, r.value(item, 0))
			}
		case len(arg) > 2 && arg[0].is("mode"):
			words = append(words, r.value(arg[2:], 0))
		case !arg[0].is("{") && (len(arg) == 1 || !arg[1].is("=") && !arg[1].is(":")):
			words = append(words, r.value(arg, 0))
		}
	}
	return words
}

// value evaluates an expression as a string.
func (r *reader) value(expression []token, depth int) string {
	r.steps += len(expression)
	if len(expression) == 0 || depth > maxDepth || r.steps > maxSteps {
		return hole.Any
	}
	join := func(parts [][]token, separator string) string {
		values := make([]string, len(parts))
		for i, part := range parts {
			values[i] = r.value(part, depth+1)
		}
		return strings.Join(values, separator)
	}
	concatenation := "+"
	if r.language.isPerlish() {
		concatenation = "."
	}
	if parts, _ := splitTokens(expression, concatenation, "\x00"); len(parts) > 1 {
		return join(parts, "")
	}
	if parts, _ := splitTokens(expression, "/", "\x00"); len(parts) > 1 {
		return join(parts, "/")
	}

	if value, isArgument := r.argument(expression, depth); isArgument {
		return value
	}
	first, last := expression[0], expression[len(expression)-1]
	switch {
	case len(expression) > 2 && first.kind == name && expression[1].is("="): // a keyword argument
		return r.value(expression[2:], depth+1)
	case len(expression) == 2 && first.is("glob"): // Perl needs no parentheses
		return hole.Glob(last.value)
	case first.kind == text && len(expression) == 1:
		return r.interpolate(first.value, depth)
	case first.kind == text && (expression[1].kind != symbol):
		return r.interpolate(first.value, depth) + r.value(expression[1:], depth+1)
	case first.kind == text && expression[1].is("%"):
		return strings.ReplaceAll(first.value, "%s", hole.Any)
	case first.kind == text && len(expression) > 2 && expression[2].is("format"):
		return strings.ReplaceAll(first.value, "{}", hole.Any)
	case first.kind == text && len(expression) > 2 && expression[2].is("split"):
		return first.value
	case len(expression) == 1:
		return r.value(r.variables[first.value], depth+1)
	case last.is("HOME"), len(expression) > 2 && expression[len(expression)-2].value == "HOME":
		return r.place.Home
	}

	// What is left is a call, whose name is the last one in front of its arguments.
	open := len(expression)
	for i, nested := len(expression)-1, 0; last.is(")") && i >= 0 && open == len(expression); i-- {
		if t := expression[i]; t.kind == symbol {
			nested += strings.Count(")", t.value) - strings.Count("(", t.value)
			if nested == 0 {
				open = i
			}
		}
	}
	args, _ := splitTokens(expression[min(open+1, len(expression)):], ",", ")")
	function := "str"
	if open > 0 {
		function = expression[open-1].value
	}
	switch {
	case slices.Contains([]string{"mkdtemp", "mkdtempSync", "mktmpdir", "TemporaryDirectory", "tempdir"}, function):
		return path.Join(r.place.Temp, hole.Fresh(first.start))
	case slices.Contains([]string{"tmpdir", "gettempdir", "sys_get_temp_dir"}, function):
		return r.place.Temp
	case slices.Contains([]string{"home", "homedir"}, function):
		return r.place.Home
	case slices.Contains([]string{"getcwd", "cwd", "pwd"}, function):
		return "."
	case function == "listdir":
		return hole.Star
	case function == "walk":
		return join(args[:min(1, len(args))], "") + "/" + hole.Below
	case slices.Contains([]string{"glob", "iglob", "rglob", "iterdir"}, function):
		return r.found(function, expression[:max(0, open-2)], join(args[:min(1, len(args))], ""), depth)
	case !slices.Contains([]string{
		"join", "resolve", "Path", "str", "abspath", "realpath", "expanduser", "expand_path", "text",
		"split",
	}, function):
		return hole.Any
	case len(args) == 0 && open > 2:
		args = [][]token{expression[:open-2]}
	}
	joined := join(args, "/")
	if rest, ok := strings.CutPrefix(joined, "~"); ok && strings.HasPrefix(function, "expand") {
		return r.place.Home + rest
	}
	return joined
}

// found returns the pattern for what a search lists, below the folder that it is a method of, if any.
func (r *reader) found(function string, folder []token, pattern string, depth int) string {
	pattern = strings.ReplaceAll(hole.Glob(cmp.Or(pattern, "*")), hole.Star+hole.Star, hole.Below)
	if function == "rglob" {
		pattern = hole.Below + "/" + pattern
	}
	if len(folder) == 0 || len(folder) == 1 && slices.Contains([]string{"glob", "Dir"}, folder[0].value) {
		return pattern
	}
	return r.value(folder, depth+1) + "/" + pattern
}

func (r *reader) interpolate(value string, depth int) string {
	r.steps += len(value) / 16
	if !strings.Contains(value, interpolated) {
		return value
	}
	pieces := strings.Split(value, interpolated)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = r.value(r.variables[pieces[i]], depth+1)
	}
	return strings.Join(pieces, "")
}
