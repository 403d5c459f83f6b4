package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

const (
	builtinPriority = 30
	defaultPriority = 50
)

// Policy is a set of files, merged.
type Policy struct {
	Profile           catalog.Profile
	Log               string
	ProtectedBranches []string
	Disposable        []string
	Production        []string
	Judge             schema.Judge
	AutoApprove       bool
	// Rules are the configured ones, highest priority first.
	Rules []*Rule

	tools    []schema.Tool
	readOnly []tools.Spec
	// selection is default_rules, or nil. That of claude-code-guardian's files chooses only among its own rules.
	selection, guardiansSelection []string
	overrides                     []override
	// lowestProfile is the most lenient profile that the policy files permit, or "".
	lowestProfile catalog.Profile
	// isFloor is set for a policy file on its own. With onlyNamed, a built-in rule is off unless the file names it.
	isFloor, onlyNamed bool
	// refused says which changes to critical rules were not made.
	refused []string
}

// override changes the built-in rules that an id or a glob selects.
type override struct {
	schema.Rule
	// byUser is set for the files that may loosen a critical rule: the user's own and a policy file.
	byUser bool
}

// merge lays files over one another, and raises the settings to the floors'.
func merge(sources []*Source, floors []floor) *Policy {
	p := new(Policy)
	for _, s := range sources {
		p.add(reporter{Source: s}, withoutFixed(s, floors))
	}
	for _, f := range floors {
		p.raiseTo(f)
	}
	return p.sorted()
}

// mergeAndCheck is merge without floors, and adds what does not fit to its file's problems or warnings.
func mergeAndCheck(sources []*Source) *Policy {
	p := new(Policy)
	for _, s := range sources {
		p.add(reporter{Source: s, on: true}, s.File)
	}
	return p.sorted()
}

func (p *Policy) sorted() *Policy {
	slices.SortStableFunc(p.Rules, func(a, b *Rule) int { return cmp.Compare(b.Priority, a.Priority) })
	return p
}

func (p *Policy) add(r reporter, file schema.File) {
	p.addSettings(file, r.Source)
	p.checkSelection(r)
	// Within a file, an id outranks a glob wherever it stands.
	for _, globs := range [...]bool{true, false} {
		for _, rule := range file.Rules {
			if strings.Contains(rule.ID, "*") == globs {
				p.addRule(r, rule)
			}
		}
	}
}

// reporter notes what is wrong with a file, if it is on.
type reporter struct {
	*Source
	on bool
}

func (r reporter) fault(line int, format string, args ...any) {
	if r.on {
		r.Problems = append(r.Problems, schema.Problem{File: r.Path, Line: line, Cause: fmt.Sprintf(format, args...)})
	}
}

func (r reporter) warn(line int, format string, args ...any) {
	if r.on {
		r.Warnings = append(r.Warnings, schema.Problem{File: r.Path, Line: line, Cause: fmt.Sprintf(format, args...)})
	}
}

func (p *Policy) addSettings(f schema.File, s *Source) {
	p.Profile, p.Log = cmp.Or(f.Profile, p.Profile), cmp.Or(f.Log, p.Log)
	p.Disposable, p.Production = append(p.Disposable, f.Disposable...), append(p.Production, f.Production...)
	p.tools = append(p.tools, f.Tools...)
	if f.ProtectedBranches != nil {
		p.ProtectedBranches = f.ProtectedBranches
	}
	for _, entry := range f.ReadOnly {
		p.readOnly = append(p.readOnly, entry.Match...)
	}
	if f.Judge != nil && !s.Layer.InProject() {
		p.Judge = *f.Judge
	}
	if f.AutoApprove != nil && !s.Layer.InProject() {
		p.AutoApprove = *f.AutoApprove
	}
	if f.DefaultRules != nil {
		p.guardiansSelection = f.DefaultRules
		if !s.isGuardians {
			p.selection = f.DefaultRules
		}
	}
}

// checkSelection reports the entries of default_rules that match nothing. Such an entry may be for a newer
// version, but a list of nothing else is taken for a mistake, since it would switch every rule off.
func (p *Policy) checkSelection(r reporter) {
	if !r.on {
		return
	}
	unknown := slices.DeleteFunc(slices.Clone(r.File.DefaultRules), func(id string) bool {
		return len(selected(id)) > 0
	})
	report := r.warn
	if len(unknown) == len(r.File.DefaultRules) {
		report = r.fault
	}
	for _, id := range unknown {
		report(r.File.DefaultRulesLine, "default_rules: no built-in rule matches %q%s", id, p.SuggestID(id))
	}
}

// SuggestID returns a hint at the id that was probably meant, or "".
func (p *Policy) SuggestID(id string) string {
	candidates := []string{"security.*", "security.git_access", "security.git_commands"}
	for _, rule := range p.Rules {
		candidates = append(candidates, rule.ID)
	}
	for _, rule := range catalog.Rules() {
		group, _, _ := strings.Cut(rule.ID, ".")
		candidates = append(candidates, rule.ID, group+".*")
	}
	return schema.Suggest(id, candidates)
}
