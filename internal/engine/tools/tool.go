// Package tools describes programs: their names and options, what they run and which files they touch.
// The table is generated from the catalog's YAML and holds no rules, so parse and detectors both read it.
package tools

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// Tool is what is known about one program.
type Tool struct {
	// Name is the program's usual name in lower case, whichever alias it was found by.
	Name    string
	Grammar argv.Grammar
	// IgnoreCase is set when the program reads its operands in any letter case.
	IgnoreCase bool
	// Prefixes is set when a subcommand can be cut short, and so can each of its parts between colons.
	Prefixes bool
	// Synonyms holds the names of each word in a subcommand that has several.
	Synonyms [][]string
	// Secrets names the options whose value is a password or a token, separated by `|`.
	Secrets string
	// Runs are the ways in which it runs a command, code or SQL. The first that fits is used.
	Runs []Run
	// Files lists all that it does to local files, and every entry that fits applies.
	// If it is nil, the program may change any file.
	Files []FileUse
	// Prints says what its standard output is.
	Prints Output
	// Target says where it acts.
	Target []Target
	// ReadOnly are the uses of the program that change nothing.
	ReadOnly []Spec
	// OnlyReads are those that change no file either, but may run the project's code, as a linter does.
	OnlyReads []Spec
	// IsOnlyNamed is set for a program that rules name and nothing describes. In all else it is unknown.
	IsOnlyNamed bool
}

// Output is a kind of text that a program prints. The zero value is any text.
type Output string

// The kinds of output, as the catalog spells them.
const (
	PrintsNothing Output = "nothing"
	// PrintsName is one word without a slash, such as a date or a user's name.
	PrintsName Output = "name"
	// PrintsFetched is text from the network or from a decoder.
	PrintsFetched Output = "fetched"
	// PrintsDecoded is like PrintsFetched, if the option -d, -D, --decode or -r is given.
	PrintsDecoded Output = "decoded"
	// PrintsSelection is some of the lines of its input.
	PrintsSelection Output = "selection"
)

// alias is another name for a program. It may be a glob.
type alias struct{ name, of string }

// Find returns the catalog's description of a program, or nil. Letter case is ignored, as macOS and
// Windows ignore it, and so is the extension of a Windows program.
func Find(program string) *Tool {
	name := strings.ToLower(program)
	if tool := named(name); tool != nil {
		return tool
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && (name[dot:] == ".exe" || name[dot:] == ".cmd") {
		return Find(name[:dot])
	}
	for _, family := range families {
		if glob.Match(family.name, name) {
			return named(family.of)
		}
	}
	return nil
}

func named(name string) *Tool {
	i, found := slices.BinarySearchFunc(aliases[:], name, func(a alias, name string) int {
		return strings.Compare(a.name, name)
	})
	if found {
		name = aliases[i].of
	}
	i, found = slices.BinarySearchFunc(table[:], name, func(e entry, name string) int {
		return strings.Compare(e.name, name)
	})
	if !found {
		return nil
	}
	return at(i)
}

// entry builds a description when it is first asked for. As plain data the catalog would take a megabyte,
// through all of which the runtime goes at every start to note where the pointers are.
type entry struct {
	name  string
	build func() *Tool
}

var built [len(table)]atomic.Pointer[Tool]

func at(i int) *Tool {
	if built[i].Load() == nil {
		built[i].CompareAndSwap(nil, table[i].build())
	}
	return built[i].Load()
}

// Aliases returns a program's other names.
func (t *Tool) Aliases() (names []string) {
	for _, a := range aliases {
		if a.of == t.Name {
			names = append(names, a.name)
		}
	}
	return names
}

// All returns the catalog's programs, sorted by name.
func All() []Tool {
	all := make([]Tool, len(table))
	for i := range all {
		all[i] = *at(i)
	}
	return all
}

// Finder may be implemented by parse.Files and detectors.Facts, to add the programs that a user has described.
type Finder interface {
	// Tool returns nil for a program that neither the user nor the catalog describes.
	Tool(program string) *Tool
}

// FindWith is Find, unless facts is a Finder.
func FindWith(facts any, program string) *Tool {
	if finder, ok := facts.(Finder); ok {
		return finder.Tool(program)
	}
	return Find(program)
}

// Extend adds a user's description to the catalog's, which may be nil. The catalog's keeps precedence.
func Extend(builtin, user *Tool) *Tool {
	if builtin == nil {
		return user
	}
	both := *builtin
	both.IsOnlyNamed = false
	both.Grammar.Options += " " + user.Grammar.Options
	both.Grammar.Subcommands = slices.Concat(builtin.Grammar.Subcommands, user.Grammar.Subcommands)
	both.Synonyms = slices.Concat(builtin.Synonyms, user.Synonyms)
	both.Secrets = strings.Trim(builtin.Secrets+"|"+user.Secrets, "|")
	both.Runs = slices.Concat(builtin.Runs, user.Runs)
	both.Target = slices.Concat(builtin.Target, user.Target)
	both.OnlyReads = slices.Concat(builtin.OnlyReads, user.OnlyReads)
	both.Files = slices.Concat(builtin.Files, user.Files)
	if builtin.Files == nil && user.Files != nil {
		both.Files = append(both.Files, FileUse{IsUnknown: true})
	}
	return &both
}
