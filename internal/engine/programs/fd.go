package programs

// fd is find with a regular expression for a name. The expression is widened into wildcards that match at least the
// same names, so `\.log$` narrows the search to *.log, while `.log` is *?log* and also finds catalog.go.

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

func (p *program) fd() {
	own, command := p.args(), []argv.Word(nil)
	startsCommand := func(word argv.Word) bool {
		return slices.Contains([]string{"-x", "-X", "--exec", "--exec-batch"}, word.Text)
	}
	if i := slices.IndexFunc(own, startsCommand); i >= 0 {
		own, command = own[:i], own[i+1:]
	}
	args := p.tool.Grammar.Scan(own)
	f, names := finder{program: p, roots: fdRoots(args)}, fdNames(args)
	if command == nil {
		f.list(names)
		return
	}
	if !strings.Contains(argv.Joined(command), "{}") {
		command = append(slices.Clip(command), argv.Word{Text: "{}"})
	}
	f.run(command, names)
}

func fdRoots(args argv.Args) []string {
	roots := argv.Texts(slices.Concat(args.From(1), args.Values("--search-path")))
	if len(roots) == 0 {
		roots = []string{"."}
	}
	if base, isGiven := args.Value("--base-directory"); isGiven {
		for i, root := range roots {
			roots[i] = paths.Resolve(base, root)
		}
	}
	return roots
}

// fdNames returns patterns for the names that fd finds. nil stands for any name.
func fdNames(args argv.Args) (names []string) {
	for _, extension := range args.Values("--extension") {
		names = append(names, hole.Star+"."+strings.TrimPrefix(extension.Text, "."))
	}
	switch pattern := args.Operand(0); {
	case names != nil, pattern == "", !hole.None(pattern), args.Has("--full-path"):
		return names
	case args.Has("--fixed-strings"):
		return []string{hole.Star + pattern + hole.Star}
	case args.Has("--glob") && strings.Contains(pattern, "{"):
		return nil
	case args.Has("--glob"):
		return []string{hole.Glob(pattern)}
	default:
		return namesMatching(pattern)
	}
}

// anchor stands for ^ or $ while an expression is widened.
const anchor = "\x00"

func namesMatching(expression string) []string {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil
	}
	names := widened(tree)
	for i, name := range names {
		name = strings.TrimSuffix(strings.TrimPrefix(hole.Star+name+hole.Star, hole.Star+anchor), anchor+hole.Star)
		if strings.Trim(name, hole.Star+hole.Single) == "" || strings.Contains(name, anchor) {
			return nil
		}
		names[i] = strings.ReplaceAll(name, hole.Star+hole.Star, hole.Star)
	}
	return names
}

// widened returns wildcard patterns, of which one matches whatever the expression does.
func widened(e *syntax.Regexp) (patterns []string) {
	const most = 16
	switch e.Op {
	case syntax.OpLiteral:
		return []string{string(e.Rune)}
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpBeginText, syntax.OpEndText:
		return []string{anchor}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{hole.Single}
	case syntax.OpCharClass:
		for span := range slices.Chunk(e.Rune, 2) {
			for r := span[0]; r <= span[1] && len(patterns) <= most; r++ {
				patterns = append(patterns, string(r))
			}
		}
	case syntax.OpCapture, syntax.OpAlternate:
		for _, choice := range e.Sub {
			patterns = append(patterns, widened(choice)...)
		}
	case syntax.OpConcat:
		patterns = []string{""}
		for _, part := range e.Sub {
			if patterns = product(patterns, widened(part)); len(patterns) > most {
				break
			}
		}
	}
	if len(patterns) == 0 || len(patterns) > most {
		return []string{hole.Star}
	}
	return patterns
}

func product(starts, ends []string) (joined []string) {
	for _, start := range starts {
		for _, end := range ends {
			joined = append(joined, start+end)
		}
	}
	return joined
}
