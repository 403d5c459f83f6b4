package suggest

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/parse"
)

// Fill replaces the placeholders in the commands of a rule's advice, which catalog.Rule describes.
// It leaves out each sentence with a command that cannot be spelled.
func (s Stopped) Fill(advice string) string {
	if !strings.Contains(advice, "{") {
		return advice
	}
	var kept, sentence string
	complete := true
	endSentence := func() {
		if complete {
			kept += sentence
		}
		sentence, complete = "", true
	}
	for i, piece := range strings.Split(advice, "`") {
		if isCommand := i%2 == 1; isCommand {
			command := s.command(piece)
			sentence, complete = sentence+"`"+command+"`", complete && command != ""
			continue
		}
		for prose := range strings.SplitAfterSeq(piece, ". ") {
			sentence += prose
			if strings.HasSuffix(prose, ". ") {
				endSentence()
			}
		}
	}
	endSentence()
	return strings.TrimSpace(kept)
}

// command fills in one command, or returns "".
func (s Stopped) command(template string) string {
	var line string
	filled := false
	for rest := template; rest != ""; {
		literal, after, opens := strings.Cut(rest, "{")
		inside, after, closes := strings.Cut(after, "}")
		words, isPlaceholder := s.placeholder(inside, line+literal)
		switch spelled := Spell(words...); {
		case !opens || !closes:
			line, after = line+rest, ""
		case !isPlaceholder: // such as JSON
			line += literal + "{" + inside + "}"
		case len(words) == 0:
			line += strings.TrimSuffix(literal, " ")
		case spelled == "":
			return ""
		default:
			line, filled = line+literal+spelled, true
		}
		rest = after
	}
	switch {
	case !filled:
		return line
	case strings.HasPrefix(template, "{"):
		return s.launched(line)
	case s.Command.Remote: // the operands name what is there, and the program would run here
		return ""
	}
	return s.inDir(s.Command.Dir, line)
}

// placeholder returns the words that a placeholder stands for. before is the command so far.
func (s Stopped) placeholder(text, before string) (words []parse.Word, isPlaceholder bool) {
	name, details, _ := strings.Cut(text, " ")
	switch name {
	case "program":
		return s.Program(), true
	case "group":
		return s.upTo(s.Subcommand - 1), true
	case "options":
		return s.options(details), true
	case "command":
		with, without, _ := strings.Cut(details, "without ")
		added := strings.Fields(strings.TrimPrefix(with, "with "))
		return s.Edited(strings.Join(strings.Fields(without), "|"), added...), true
	case "args":
		looksLikeOption := func(word parse.Word) bool { return len(word.Text) > 1 && word.Text[0] == '-' }
		if slices.ContainsFunc(s.Rest, looksLikeOption) && !strings.Contains(before, " -- ") {
			return append([]parse.Word{{Text: "--"}}, s.Rest...), true
		}
		return s.Rest, true
	}
	return nil, false
}

// Program returns the program, and the options in front of its subcommand.
func (s Stopped) Program() []parse.Word { return s.upTo(0) }

// upTo returns the words in front of the nth word of the subcommand, or the program alone if there is no subcommand.
func (s Stopped) upTo(n int) []parse.Word {
	end := min(1, len(s.Command.Words))
	if s.Subcommand > 0 {
		for !s.isSure(n) && n < s.Subcommand-1 {
			n++
		}
		end += s.Args.Operands[n].Position
	}
	return s.Command.Words[:end:end]
}

// isSure reports whether an operand cannot be the value of an option that the grammar lacks.
func (s Stopped) isSure(n int) bool { return !s.Args.Operands[n].Doubtful }

// options returns the options with these names that are not a part of Program.
func (s Stopped) options(names string) (words []parse.Word) {
	for _, option := range s.Args.Options {
		if !option.Is(names) || option.Next < len(s.Program()) {
			continue
		}
		typed := slices.Clone(s.Command.Words[1:][s.positionOf(option):option.Next])
		if len(s.clusterOf(option)) > 1 {
			typed[0].Text = "-" + s.inCluster(option)
		}
		words = append(words, typed...)
	}
	return words
}

// positionOf returns the place among the arguments of the word that gives an option.
func (s Stopped) positionOf(option argv.Option) int {
	if s.Command.Words[option.Next] == option.Word {
		return option.Next - 1
	}
	return option.Next - 2 // its value follows it
}

// clusterOf lists the options that one word gives, as -fdx gives three.
func (s Stopped) clusterOf(option argv.Option) []argv.Option {
	return slices.DeleteFunc(slices.Clone(s.Args.Options), func(other argv.Option) bool {
		return s.positionOf(other) != s.positionOf(option)
	})
}

// inCluster returns the part of its cluster that gives an option: a letter, and the value if that is attached.
func (s Stopped) inCluster(option argv.Option) (part string) {
	for name := range strings.SplitSeq(option.Names, "|") {
		if letter := name[1:]; letter[0] != '-' && strings.Contains(option.Word.Text, letter) {
			part = letter
		}
	}
	if s.positionOf(option) == option.Next-1 {
		part += option.Value.Text
	}
	return part
}

// Edited returns the stopped command without the options that have these names, and with more.
func (s Stopped) Edited(without string, with ...string) []parse.Word {
	if len(s.Command.Words) == 0 {
		return nil
	}
	args := slices.Clone(s.Command.Words[1:])
	dropped := make([]bool, len(args))
	for _, option := range s.Args.Options {
		if !option.Is(without) {
			continue
		}
		at := s.positionOf(option)
		dropped[option.Next-1] = true // its word, or its value
		dropped[at] = true
		if others := s.clusterWithout(option, without); others != "" {
			args[at].Text, dropped[at] = "-"+others, false
		}
	}

	words, rest := s.Command.Words[:1:1], []parse.Word(nil)
	for i, word := range args {
		switch {
		case dropped[i]:
		case rest != nil || s.takesNoOptionsFrom(i):
			rest = append(rest, word)
		default:
			words = append(words, word)
		}
	}
	for _, option := range with {
		words = append(words, parse.Word{Text: option})
	}
	return append(words, rest...)
}

// clusterWithout spells what is left of an option's cluster, without its dash.
func (s Stopped) clusterWithout(option argv.Option, without string) (letters string) {
	for _, other := range s.clusterOf(option) {
		if !other.Is(without) {
			letters += s.inCluster(other)
		}
	}
	return letters
}

// takesNoOptionsFrom reports whether the ith argument is `--` or the first operand after the subcommand.
// Some programs read no option after an operand, so an added one goes in front of those.
func (s Stopped) takesNoOptionsFrom(i int) bool {
	if s.Command.Words[1+i].Text == "--" {
		return true
	}
	operands := s.Args.Operands[s.Subcommand:]
	return len(operands) > 0 && operands[0].Position == i && !operands[0].Doubtful
}
