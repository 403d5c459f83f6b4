package argv

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Grammar says how a program or one of its subcommands reads options.
// The zero value takes every option for a flag.
type Grammar struct {
	// Name holds a subcommand's spellings, separated by `|`.
	Name string
	// Options is a space-separated list such as "-f|--force -o|--output= --color=?".
	// `=` marks an option that takes a value, and `=?` one whose value must be attached.
	Options string
	// Abbreviations accepts a unique prefix of a long option.
	Abbreviations bool
	// SingleDash reads `-name` and `--name` as the same long option, and knows no clusters.
	SingleDash bool
	// OptionsFirst ends these options at the first operand.
	OptionsFirst bool
	Subcommands  []Grammar
}

// Scan reads the arguments that follow a program's name.
func (g *Grammar) Scan(words []Word) Args {
	s := scanner{root: g, rest: words, total: len(words), inForce: [maxLevels]*Grammar{g}, levels: 1}
	current, open, dashes, doubtful := g, true, false, false
	for len(s.rest) > 0 {
		word := s.next()
		switch isOption := open && len(word.Text) > 1 && word.Text[0] == '-'; {
		case isOption && word.Text == "--":
			open, dashes, doubtful = false, true, false
		case isOption:
			doubtful = !s.option(word)
		default:
			doubtful = doubtful || hole.Only(word.Text) && hole.StartsOpen(word.Text)
			operand := Operand{Word: word, Position: s.total - len(s.rest) - 1, AfterDashes: dashes, Doubtful: doubtful}
			s.args.Operands = append(slices.Grow(s.args.Operands, 1+len(s.rest)), operand)
			if current != nil {
				sub := current.subcommand(word.Text)
				if current.OptionsFirst && len(current.Subcommands) == 0 {
					open = false
				}
				if sub != nil || !doubtful {
					s.enter(current, sub)
					current = sub
				}
			}
			doubtful = false
		}
	}
	return s.args
}

// Scan reads arguments for a tool that has no subcommands.
func Scan(options string, words []Word) Args {
	return (&Grammar{Options: options, Abbreviations: true}).Scan(words)
}

// ScanLeading reads the options in front of the first operand and returns the words from there on.
func ScanLeading(options string, words []Word) (Args, []Word) {
	if len(words) == 0 || !strings.HasPrefix(words[0].Text, "-") {
		return Args{}, words
	}
	args := (&Grammar{Options: options, OptionsFirst: true}).Scan(words)
	return args, words[len(words)-len(args.Operands):]
}

func (g *Grammar) subcommand(name string) *Grammar {
	for i := range g.Subcommands {
		if Spells(g.Subcommands[i].Name, name) {
			return &g.Subcommands[i]
		}
	}
	return nil
}

// maxLevels is how many nested subcommands can have options of their own.
const maxLevels = 8

type scanner struct {
	root    *Grammar
	inForce [maxLevels]*Grammar // outermost first
	levels  int
	rest    []Word
	total   int
	args    Args
}

func (s *scanner) next() Word {
	if len(s.rest) == 0 {
		return Word{}
	}
	word := s.rest[0]
	s.rest = s.rest[1:]
	return word
}

func (s *scanner) enter(from, sub *Grammar) {
	if from.OptionsFirst {
		s.levels = max(0, s.levels-1)
	}
	if sub != nil && s.levels < maxLevels {
		s.inForce[s.levels] = sub
		s.levels++
	}
}

// option reads one argument that starts with a dash. It reports false if the next
// argument could be its value for all that the grammar says.
func (s *scanner) option(word Word) (settled bool) {
	if s.root.SingleDash || word.Text[1] == '-' {
		return s.long(word)
	}
	for letters := word.Text[1:]; letters != ""; {
		_, size := utf8.DecodeRuneInString(letters)
		name := "-" + letters[:size]
		letters = letters[size:]
		names, takes := s.lookup(name)
		settled = names != ""
		if !settled {
			names = name
		}
		if takes != flag {
			s.add(names, takes, word, letters, letters != "")
			break
		}
		s.add(names, flag, word, "", false)
	}
	return settled
}

func (s *scanner) long(word Word) (settled bool) {
	name, value, attached := strings.Cut(word.Text, "=")
	if s.root.SingleDash {
		name = "-" + strings.TrimLeft(name, "-")
	}
	names, takes := s.lookup(name)
	if positive, negated := strings.CutPrefix(name, "--no-"); negated && names == "" {
		if undone, _ := s.lookup("--" + positive); undone != "" {
			s.args.Options = slices.DeleteFunc(s.args.Options, func(o Option) bool { return o.Names == undone })
			return true
		}
	}
	settled = names != "" || attached
	if names == "" {
		names = name
	}
	s.add(names, takes, word, value, attached)
	return settled
}

func (s *scanner) add(names string, takes arity, word Word, value string, attached bool) {
	option := Option{Names: names, Word: word, needsValue: takes == valued}
	if attached {
		option.Value = Word{value, word.Start, word.End}
	} else if takes == valued {
		option.Value = s.next()
	}
	option.Next = s.total - len(s.rest)
	s.args.Options = append(s.args.Options, option)
}

type arity uint8

const (
	flag arity = iota
	valued
	attachedOnly
)

// lookup finds an option in the innermost grammar that has it. names is "" if none does.
func (s *scanner) lookup(name string) (names string, takes arity) {
	abbreviates := s.root.Abbreviations && strings.HasPrefix(name, "--")
	candidates := 0
	for _, g := range slices.Backward(s.inForce[:s.levels]) {
		if !strings.Contains(g.Options, name) {
			continue
		}
		for entry := range strings.FieldsSeq(g.Options) {
			spellings, kind := strings.TrimRight(entry, "=?"), flag
			switch entry[len(spellings):] {
			case "=":
				kind = valued
			case "=?":
				kind = attachedOnly
			}
			if Spells(spellings, name) {
				return spellings, kind
			}
			if abbreviates && (strings.HasPrefix(spellings, name) || strings.Contains(spellings, "|"+name)) {
				names, takes = spellings, kind
				candidates++
			}
		}
	}
	if candidates != 1 {
		return "", flag
	}
	return names, takes
}
