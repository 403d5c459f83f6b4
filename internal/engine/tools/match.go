package tools

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Spec describes commands. Each text is a glob, or several separated by `|`.
type Spec struct {
	// Program is empty in a Tool, which is found by its name already.
	Program string
	// Subcommand has one glob for each leading operand. `**` stands for any number of them.
	Subcommand string
	// UnlessAfter are operands that cannot stand in front of the last word of Subcommand, as `help` or another verb.
	UnlessAfter []string
	// Options must all be given. `--name=glob` also constrains the value.
	Options []string
	// Arguments must each fit an operand after the subcommand.
	Arguments []string
	// The spec does not fit if any of UnlessOptions is given, or any operand fits one of UnlessArguments.
	UnlessOptions, UnlessArguments []string
	// Environment must each fit a NAME=value that the line gives the program, and UnlessEnvironment must not.
	Environment, UnlessEnvironment []string
	// Target must fit what the call acts on, and UnlessTarget must not. A target that is not known fits neither.
	Target, UnlessTarget string
	// FewerArgumentsThan, if not 0, bounds the operands after the subcommand.
	FewerArgumentsThan int
}

// Invocation is a program's command line with its options read.
type Invocation struct {
	argv.Args
	// Argv is the program and its arguments.
	Argv []argv.Word
	// Tool is never nil. It is empty for a program that nothing describes.
	Tool *Tool
	// Process may be nil.
	Process Process
	// Targets may be nil, which leaves the call's target unknown.
	Targets TargetMatcher
}

// Process is the environment of a call. *parse.Command implements it.
type Process interface {
	Environ() (pairs []string, inherits bool)
}

var undescribed Tool

// Read scans a command line with a tool's grammar. The tool and the process may be nil.
func Read(words []argv.Word, tool *Tool, process Process) Invocation {
	if tool == nil {
		tool = &undescribed
	}
	return Invocation{Args: tool.Grammar.Scan(words[1:]), Argv: words, Tool: tool, Process: process}
}

// WantsHelp reports whether the program would only describe itself.
func (c *Invocation) WantsHelp() bool {
	return c.Has("--help|-help") || len(c.Operands) == 0 && c.Has("--version|-version")
}

// Hit is how a Spec fits a call.
type Hit struct {
	// Words are those that the Spec names.
	Words []argv.Word
	// Rest are the operands after the subcommand.
	Rest []argv.Operand
	// Whole is set when the Spec accounts for every word of the call.
	Whole bool
}

// First returns the hit of the first Spec that fits.
func (c *Invocation) First(specs []Spec) (Hit, bool) {
	for i := range specs {
		if hit, ok := c.Fit(&specs[i]); ok {
			return hit, true
		}
	}
	return Hit{}, false
}

// SurelyFits reports whether one of the specs fits, whatever the unknown words turn out to be.
func (c *Invocation) SurelyFits(specs []Spec) bool {
	return slices.ContainsFunc(specs, func(m Spec) bool {
		_, fits := c.Fit(&m)
		return fits && !c.hasDoubtfulWord(&m) && c.fitsStrictly(&m)
	})
}

// IsExempt reports whether one of the specs of an exception fits.
func (c *Invocation) IsExempt(specs []Spec) bool {
	return slices.ContainsFunc(specs, func(m Spec) bool {
		_, fits := c.Fit(&m)
		return fits && c.fitsStrictly(&m)
	})
}

// fitsStrictly holds a Spec that fits to what it takes to let a call through: the stricter reading of its Target,
// and a subcommand in full, since a prefix may be the whole name of another.
func (c *Invocation) fitsStrictly(m *Spec) bool {
	if c.Tool.Prefixes {
		if _, isInFull := (subcommandSearch{Invocation: c}).rest(m.Subcommand, c.Operands); !isInFull {
			return false
		}
	}
	return m.Target == "" || c.Targets.Exempts(c.Process, m.Target)
}

func (c *Invocation) fitsTarget(m *Spec) bool {
	if c.Targets == nil {
		return m.Target == ""
	}
	return (m.Target == "" || c.Targets.Matches(c.Process, m.Target)) &&
		(m.UnlessTarget == "" || !c.Targets.Exempts(c.Process, m.UnlessTarget))
}

// hasDoubtfulWord reports whether a word that is not known could change what a command does or reads.
func (c *Invocation) hasDoubtfulWord(m *Spec) bool {
	// An option that the grammar lacks may hide the real subcommand behind its value.
	if m.Subcommand != "" && c.Operands[0].Doubtful {
		return true
	}
	return c.Tool.Name != "echo" && slices.ContainsFunc(c.Argv[1:], func(word argv.Word) bool {
		switch {
		case hole.None(word.Text):
			return false
		case hole.Open(word.Text), m.UnlessArguments != nil, m.FewerArgumentsThan > 0:
			return true
		}
		// It could turn out to be an option, if a file has a name like one.
		return m.UnlessOptions != nil && (hole.Index(word.Text) == 0 || word.Text[0] == '-')
	})
}

// Fit matches one Spec.
func (c *Invocation) Fit(m *Spec) (Hit, bool) {
	if len(m.Options) > 0 && len(c.Options) == 0 {
		return Hit{}, false
	}
	rest, ok := subcommandSearch{c, m.UnlessAfter, c.Tool.Prefixes}.rest(m.Subcommand, c.Operands)
	if !ok || m.Program != "" && !c.IsProgram(m.Program) || !c.fitsEnvironment(m) {
		return Hit{}, false
	}
	if m.FewerArgumentsThan > 0 && len(rest) >= m.FewerArgumentsThan ||
		slices.ContainsFunc(m.UnlessOptions, func(spec string) bool { return len(c.options(spec)) > 0 }) ||
		slices.ContainsFunc(m.UnlessArguments, func(spec string) bool { return len(c.operands(spec, rest)) > 0 }) {
		return Hit{}, false
	}

	hit := Hit{Words: c.Argv[:1:1], Rest: rest}
	for _, operand := range c.Operands[:len(c.Operands)-len(rest)] {
		hit.Words = append(hit.Words, operand.Word)
	}
	for _, spec := range m.Options {
		words := c.options(spec)
		if len(words) == 0 {
			return Hit{}, false
		}
		hit.Words = append(hit.Words, words...)
	}
	for _, spec := range m.Arguments {
		words := c.operands(spec, rest)
		if len(words) == 0 {
			return Hit{}, false
		}
		hit.Words = append(hit.Words, words...)
	}
	if !c.fitsTarget(m) { // last, since it may read files
		return Hit{}, false
	}
	hit.Whole = c.fitsStrictly(m) && !slices.ContainsFunc(c.Options, func(o argv.Option) bool {
		return !slices.ContainsFunc(m.Options, func(spec string) bool { return optionFits(spec, o) })
	}) && !slices.ContainsFunc(rest, func(o argv.Operand) bool {
		return !slices.ContainsFunc(m.Arguments, func(spec string) bool {
			return hole.None(o.Text) && c.fits(spec, o.Text)
		})
	})
	return hit, true
}

// IsProgram reports whether the program, by the name it was called or by its usual one, fits one of the globs.
func (c *Invocation) IsProgram(globs string) bool {
	globs = strings.ToLower(globs)
	return glob.Any(globs, strings.ToLower(path.Base(c.Argv[0].Text))) ||
		c.Tool.Name != "" && glob.Any(globs, c.Tool.Name)
}

func (c *Invocation) fitsEnvironment(m *Spec) bool {
	if m.Environment == nil && m.UnlessEnvironment == nil {
		return true
	}
	var pairs []string
	if c.Process != nil {
		pairs, _ = c.Process.Environ()
	}
	isSet := func(globs string) bool {
		return slices.ContainsFunc(pairs, func(pair string) bool { return glob.Any(globs, hole.Show(pair)) })
	}
	return !slices.ContainsFunc(m.UnlessEnvironment, isSet) &&
		!slices.ContainsFunc(m.Environment, func(globs string) bool { return !isSet(globs) })
}

func (c *Invocation) fits(globs, text string) bool {
	if c.Tool.IgnoreCase {
		globs, text = strings.ToLower(globs), strings.ToLower(text)
	}
	return glob.Any(globs, hole.Show(text))
}

func (c *Invocation) operands(spec string, among []argv.Operand) (words []argv.Word) {
	for _, operand := range among {
		if c.fits(spec, operand.Text) {
			words = append(words, operand.Word)
		}
	}
	return words
}

func (c *Invocation) options(spec string) (words []argv.Word) {
	for _, option := range c.Options {
		if optionFits(spec, option) && (strings.Contains(spec, "=") || c.Has(option.Names)) {
			words = append(words, option.Word, option.Value)
		}
	}
	return slices.DeleteFunc(words, func(word argv.Word) bool { return word.Text == "" })
}

// optionFits tries a spec such as "-f|--force" or "-X|--request=DELETE|PUT". Values match in any letter case.
func optionFits(spec string, option argv.Option) bool {
	names, values, constrained := strings.Cut(spec, "=")
	for name := range strings.SplitSeq(option.Names, "|") {
		if glob.Any(names, name) {
			return !constrained || glob.Any(strings.ToLower(values), strings.ToLower(option.Value.String()))
		}
	}
	return false
}
