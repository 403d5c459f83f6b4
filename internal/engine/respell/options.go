package respell

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// options rewrites one option of a command in a way that its tool reads as the same.
func (s speller) options(words []word) []word {
	call := s.read(words)
	tool := call.Tool
	// The arguments of a wrapper belong, from some point on, to another program.
	if tool.Name == "" || len(parse.Parse(spell(words), parse.Env{}).Commands) != 1 {
		return words
	}
	args, entries := call.Args, entriesOf(tool.Grammar)
	if len(args.Options) == 0 || s.IntN(5) == 0 {
		return slices.Insert(words, 1, s.globalOption(words[0].text, tool)...)
	}

	option := pick(s, args.Options)
	at, end := option.Word.Start, max(option.Word.Start, option.Value.Start)+1
	isKnown := func(o argv.Option) bool {
		return slices.ContainsFunc(entries, func(entry string) bool {
			return strings.TrimRight(entry, "=?") == o.Names
		})
	}
	isFlag := func(o argv.Option) bool {
		return isKnown(o) && !slices.Contains(entries, o.Names+"=") && o.Value.Text == ""
	}
	cluster := slices.DeleteFunc(slices.Clone(args.Options), func(o argv.Option) bool { return o.Word.Start != at })
	next := slices.IndexFunc(args.Options, func(o argv.Option) bool { return o.Word.Start == end })

	switch choice := s.IntN(3); {
	case !isKnown(option) || !words[at].plain || !words[end-1].plain:
	case len(cluster) > 1:
		if !slices.ContainsFunc(cluster, func(o argv.Option) bool { return !isFlag(o) }) {
			var apart []word
			for _, letter := range words[at].text[1:] {
				apart = append(apart, plainWord("-"+string(letter)))
			}
			return slices.Replace(words, at, end, apart...)
		}
	case choice == 0 && next >= 0 && !tool.Grammar.SingleDash && isFlag(option) && isKnown(args.Options[next]) &&
		isShort(words[at].text) && isShort(words[end].text):
		return slices.Replace(words, at, end+1, plainWord(words[at].text+words[end].text[1:]))
	case choice == 1 && canMove(option, args, tool.Grammar, words):
		return slices.Concat(words[:at], words[end:], words[at:end])
	default:
		return slices.Replace(words, at, end, s.synonym(option, end-at == 2, tool.Grammar, entries)...)
	}
	return words
}

func isShort(option string) bool { return len(option) == 2 && option != "--" }

// entriesOf lists the options of a tool and of all its subcommands.
func entriesOf(g argv.Grammar) []string {
	entries := strings.Fields(g.Options)
	for _, sub := range g.Subcommands {
		entries = append(entries, entriesOf(sub)...)
	}
	return entries
}

// canMove reports whether an option means the same at the end of the command.
func canMove(option argv.Option, args argv.Args, g argv.Grammar, words []word) bool {
	undone := slices.ContainsFunc(words, func(w word) bool {
		return w.text == "--" || strings.HasPrefix(w.text, "--no-")
	})
	isGlobal := len(args.Operands) == 0 || option.Word.Start < args.Operands[0].Start
	return !undone && len(args.Values(option.Names)) == 1 && !option.Is("--help") && (!g.OptionsFirst || !isGlobal)
}

// synonym spells an option by another of its names, abbreviated if the tool allows it,
// with its value apart or attached.
func (s speller) synonym(option argv.Option, valueApart bool, g argv.Grammar, entries []string) []word {
	name := pick(s, strings.Split(option.Names, "|"))
	switch {
	case g.SingleDash && s.IntN(2) == 0:
		name = "-" + name
	case g.Abbreviations && len(name) > 3:
		prefix := name[:3+s.IntN(len(name)-2)]
		if !slices.ContainsFunc(entries, func(entry string) bool {
			return strings.TrimRight(entry, "=?") != option.Names && strings.Contains("|"+entry, "|"+prefix)
		}) {
			name = prefix
		}
	}
	switch value := option.Value.Text; {
	case valueApart && (value == "" || s.IntN(2) == 0):
		return []word{plainWord(name), plainWord(value)}
	case value == "" && !strings.HasSuffix(option.Word.Text, "="):
		return []word{plainWord(name)}
	case g.SingleDash || !isShort(name):
		return []word{plainWord(name + "=" + value)}
	case valueApart:
		return []word{plainWord(name + value)}
	}
	return []word{plainWord(option.Word.Text)}
}

// globalOption returns an option, with its value, that can stand in front of a subcommand and that no rule cares about.
func (s speller) globalOption(program string, tool *tools.Tool) []word {
	if path.Base(program) == "git" { // most of git's own change which repository is meant
		return []word{{source: pick(s, []string{"--no-pager", "-c color.ui=never", "-C .", "--no-optional-locks"})}}
	}
	named := targetOptions(tool)
	hasSubcommands := false
	for _, rule := range match.RulesFor(tool) {
		for _, m := range rule.Specs {
			named = slices.Concat(named, m.Options, m.UnlessOptions)
			hasSubcommands = hasSubcommands || m.Subcommand != ""
		}
	}
	var free []string
	for entry := range strings.FieldsSeq(tool.Grammar.Options) {
		names := strings.Split(strings.TrimSuffix(entry, "="), "|")
		if strings.HasSuffix(entry, "=") && !slices.ContainsFunc(named, func(spec string) bool {
			globs, _, _ := strings.Cut(spec, "=")
			return slices.ContainsFunc(names, func(name string) bool { return glob.Any(globs, name) })
		}) {
			free = append(free, names...)
		}
	}
	if !hasSubcommands || len(free) == 0 {
		return nil
	}
	return []word{plainWord(pick(s, free)), plainWord("x")}
}

// targetOptions lists the options that send a command somewhere else.
func targetOptions(tool *tools.Tool) (options []string) {
	for _, target := range tool.Target {
		for _, name := range target.Names {
			for _, source := range name.Sources {
				options = append(options, source.Option)
			}
		}
	}
	return options
}
