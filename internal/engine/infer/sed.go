package infer

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// sed notes that a script may write files of its own, or run programs.
func sed(e *Effects, call *tools.Invocation, _ Resolver) {
	if call.Has("--file") || !sedOnlyPrints(call) {
		e.Reach = effect.Anything
	}
}

// sedOnlyPrints reports whether sed's scripts keep to the commands that neither write files nor run programs.
func sedOnlyPrints(call *tools.Invocation) bool {
	scripts := call.Values("--expression")
	if len(scripts) == 0 {
		scripts = argv.Words(call.Operands[:min(1, len(call.Operands))])
	}
	return !slices.ContainsFunc(scripts, func(word argv.Word) bool {
		return !hole.None(word.Text) || !isPrintingScript(word.Text)
	})
}

func isPrintingScript(script string) bool {
	for script != "" {
		sections, delimiter := 0, script[0]
		switch {
		case strings.IndexByte("0123456789$,+~!{}; \npPdDqQnNgGhHx=lI", script[0]) >= 0:
			script = script[1:]
		case script[0] == '/':
			sections, script = 1, script[1:]
		case (script[0] == 's' || script[0] == 'y') && len(script) > 1:
			sections, delimiter, script = 2, script[1], script[2:]
		default:
			return false
		}
		for i := range sections {
			var closed bool
			script, closed = pastDelimiter(script, delimiter, i == 0)
			if !closed {
				return false
			}
		}
		if sections == 2 {
			script = strings.TrimLeft(script, "gpiImM0123456789")
		}
	}
	return true
}

// pastDelimiter skips one section of a sed command. In a pattern, seds disagree on a delimiter within brackets.
func pastDelimiter(script string, delimiter byte, isPattern bool) (rest string, closed bool) {
	for i := 0; i < len(script); i++ {
		switch script[i] {
		case '\\':
			i++
		case delimiter:
			unescaped := strings.NewReplacer(`\\`, "", `\[`, "", `\]`, "", "[]", "[", "[^]", "[").Replace(script[:i])
			return script[i+1:], !isPattern || strings.Count(unescaped, "[") <= strings.Count(unescaped, "]")
		}
	}
	return "", false
}
