package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// describedFacts lets parse and the detectors see the programs that a policy describes. It is a tools.Finder.
type describedFacts struct {
	*workspace.Workspace
	policy *Policy
}

// Tool adds the policy's description to the catalog's, whose options keep their meaning for the built-in rules.
func (f describedFacts) Tool(program string) *tools.Tool {
	builtin, own := f.policy.descriptions(program)
	if own == nil {
		return builtin
	}
	// Options alone do not say what a program does, so it stays unknown, and its arguments are still checked.
	hasOnlyOptions := own.Runs == nil && own.Files == nil && own.Target == nil && own.Prints == ""
	if builtin == nil && hasOnlyOptions {
		return nil
	}
	return tools.Extend(builtin, own)
}

// Tool returns the description that configured rules go by, in which the user's options come first. It may be nil.
func (p *Policy) Tool(program string) *tools.Tool {
	builtin, own := p.descriptions(program)
	if own == nil || builtin == nil {
		return cmp.Or(own, builtin)
	}
	both := tools.Extend(builtin, own)
	if own.Grammar.Options != "" || own.Grammar.Subcommands != nil {
		both.Grammar = tools.Extend(own, builtin).Grammar
	}
	both.IgnoreCase = both.IgnoreCase || own.IgnoreCase
	return both
}

// DescribesPrograms reports whether the files have entries under `tools`.
func (p *Policy) DescribesPrograms() bool { return p.tools != nil }

// descriptions returns the catalog's entry for a program and the policy's last one. Either may be nil.
func (p *Policy) descriptions(program string) (builtin, own *tools.Tool) {
	builtin = tools.Find(program)
	name := strings.TrimSuffix(strings.ToLower(program), ".exe")
	for _, entry := range slices.Backward(p.tools) {
		names := strings.ToLower(entry.Names)
		switch {
		case entry.Aliases != "" && glob.Any(strings.ToLower(entry.Aliases), name):
			name, _, _ = strings.Cut(names, "|")
			builtin = cmp.Or(builtin, tools.Find(name)) // an alias never hides a program that the catalog knows
		case !glob.Any(names, name) && (builtin == nil || !glob.Any(names, builtin.Name)):
			continue
		}
		tool := entry.Tool
		tool.Name = name
		return builtin, &tool
	}
	return builtin, nil
}
