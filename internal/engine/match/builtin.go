package match

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// CommandRule holds what a built-in rule matches among the uses of one program.
type CommandRule struct {
	Program, ID string
	Specs       []tools.Spec
}

// entry builds a rule's specs when they are first asked for, which keeps them out of every start.
type entry struct {
	program, id string
	specs       func() []tools.Spec
}

// built holds each program's rules, at the place of its first entry.
var built [len(commandRules)]atomic.Pointer[[]CommandRule]

// RulesFor returns the built-in rules that are about a program. They must not be changed.
func RulesFor(tool *tools.Tool) []CommandRule {
	byProgram := func(e entry, name string) int { return strings.Compare(e.program, name) }
	first, found := slices.BinarySearchFunc(commandRules[:], tool.Name, byProgram)
	if !found {
		return nil
	}
	if built[first].Load() == nil {
		var rules []CommandRule
		for _, e := range commandRules[first:] {
			if e.program != tool.Name {
				break
			}
			rules = append(rules, CommandRule{e.program, e.id, e.specs()})
		}
		built[first].Store(&rules)
	}
	return *built[first].Load()
}

// PathRule holds the files that a built-in rule is about.
type PathRule struct {
	ID    string
	Scope Scope
	// Globs are for Roots.Lists.
	Globs []string
}

// PathRules returns the built-in rules that are about files. They must not be changed.
func PathRules() []PathRule { return pathRules[:] }

// IsPathRule reports whether a built-in rule is about files.
func IsPathRule(id string) bool {
	return slices.ContainsFunc(pathRules[:], func(r PathRule) bool { return r.ID == id })
}
