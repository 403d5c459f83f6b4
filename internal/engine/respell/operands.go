package respell

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// read scans a call. The Start of each scanned word is its place among the words.
func (s speller) read(words []word) tools.Invocation {
	scanned := make([]argv.Word, len(words))
	for i, w := range words {
		scanned[i] = argv.Word{Text: w.text, Start: i}
	}
	return tools.Read(scanned, s.tools(path.Base(words[0].text)), nil)
}

// firstFit finds what a built-in rule matches in a call.
func firstFit(call *tools.Invocation) (tools.Spec, tools.Hit, bool) {
	for _, rule := range match.RulesFor(call.Tool) {
		for _, spec := range rule.Specs {
			if hit, fits := call.Fit(&spec); fits {
				return spec, hit, true
			}
		}
	}
	return tools.Spec{}, tools.Hit{}, false
}

// subcommand spells one word of a subcommand by another of its names, cut short or in capitals, as its tool allows.
func (s speller) subcommand(words []word) []word {
	call := s.read(words)
	spec, hit, fits := firstFit(&call)
	if !fits || spec.Subcommand == "" {
		return words
	}
	operand := pick(s, call.Operands[:len(call.Operands)-len(hit.Rest)])
	text := operand.Text
	switch synonyms := call.Tool.SynonymsOf(text); {
	case !argv.Spells(strings.ReplaceAll(spec.Subcommand, " ", "|"), text): // only a wildcard stands for it
		return words
	case synonyms != nil:
		text = pick(s, synonyms)
	case call.Tool.Prefixes && s.IntN(2) == 0:
		parts := strings.Split(text, ":")
		for i, part := range parts {
			parts[i] = part[:(len(part)+1)/2+s.IntN(len(part)/2+1)]
		}
		text = strings.Join(parts, ":")
	case call.Tool.IgnoreCase:
		text = strings.ToUpper(text)
	}
	words[operand.Start] = plainWord(text)
	return words
}

// switchFirst moves a Windows program's last switch, such as /q, in front of the drive or folder that it is for.
func (s speller) switchFirst(words []word) []word {
	last := len(words) - 1
	isSwitch := glob.MatchAny([]string{"/?", "/??:*", "/???"}, words[last].text)
	if tool := s.read(words).Tool; !tool.IgnoreCase || !isSwitch || !glob.Match("?:*", words[min(1, last)].text) {
		return words
	}
	return slices.Concat(words[:1], words[last:], words[1:last])
}

// harmlessName adds one more thing to delete, whose name is that of a subcommand that only reads or creates.
func (s speller) harmlessName(words []word) []word {
	call := s.read(words)
	spec, _, fits := firstFit(&call)
	hasExcuses := spec.UnlessArguments != nil || spec.UnlessAfter != nil
	hasVerb := spec.Subcommand != "" || spec.Arguments != nil // or else the name would be the subcommand
	if !fits || !hasExcuses || !hasVerb || spec.FewerArgumentsThan > 0 {
		return words
	}
	return append(words, plainWord(pick(s, []string{"list", "show", "get", "describe", "create", "config"})))
}
