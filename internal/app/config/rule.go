package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Rule is a configured rule, or the settings of a built-in one.
type Rule struct {
	ID, Type         string
	File             string
	Line             int
	Action           catalog.Action
	Message, Instead string
	Priority         int
	Enabled          bool
	OncePer          string
	Scope            match.Scope
	Patterns         []Pattern
	// Excluded are a path rule's globs that start with `!`.
	Excluded []string
	Match    []tools.Spec
	// Profiles are those in which the rule is on, or nil for all.
	Profiles []catalog.Profile
	Critical bool
	// Name holds the globs of a rule of type tool.
	Name          string
	Except        []schema.Exception
	Stops, Passes []string
	// LockedBy is the policy file that holds the rule in place. Only Config.InForce sets it.
	LockedBy string

	tools []string
	// actionSet is whether a file has given the action.
	actionSet bool
}

// Pattern is a path glob or a regular expression.
type Pattern struct {
	schema.Pattern
	regex *regex
}

func (p *Policy) addRule(s reporter, given schema.Rule) {
	builtins := selected(given.ID)
	switch {
	case given.Type == schema.Detector:
		s.fault(given.Line, "rule %s: only a built-in rule can be a detector", given.ID)
		return
	case len(builtins) > 0 && (given.Critical || given.Profiles != nil):
		s.fault(given.Line, "rule %s is built in, so `critical` and `profiles` cannot be changed", given.ID)
		return
	case given.Traits != nil:
		s.warn(given.Line, "rule %s: traits are ignored, so the rule holds in every script and is never lifted by a save", given.ID)
	}
	hasMatchers := given.Patterns != nil || given.Match != nil || given.Name != ""
	if len(builtins) > 0 {
		p.overrides = append(p.overrides, override{given, !s.Layer.InProject()})
		if builtin := builtins[0]; builtin.Critical && builtin.ID == given.ID && s.Layer.InProject() && loosens(given) {
			p.refuse(given)
		}
		// Naming an opt-in rule looks as if it did something, above all in a policy file.
		expectsEffect := given.Enabled == nil && (given.Action != nil || s.Layer == Organisation)
		isInForce := func(builtin *catalog.Rule) bool { return !builtin.OptIn || p.Builtin(builtin).Enabled }
		if s.on && expectsEffect && !hasMatchers && !slices.ContainsFunc(builtins, isInForce) {
			s.warn(given.Line, "%s is opt-in, and stays off without `enabled: true`", given.ID)
		}
		// claude-code-guardian's users can give a built-in rule patterns, which here add to it.
		if !hasMatchers {
			return
		}
	}

	i := slices.IndexFunc(p.Rules, func(r *Rule) bool { return r.ID == given.ID })
	rule := &Rule{ID: given.ID, Type: given.Type, Priority: defaultPriority, Enabled: true, tools: s.tools[given.ID]}
	switch {
	case i >= 0 && p.Rules[i].Critical && s.Layer.InProject():
		p.refuse(given)
		return
	case i >= 0:
		*rule = *p.Rules[i]
	case len(builtins) > 0:
		rule.Action, rule.Priority, rule.Message = builtins[0].Action, builtinPriority, builtins[0].Message
		rule.Type = cmp.Or(given.Type, typeOf(builtins[0], given))
	case given.Type == "" && !hasMatchers: // a change to a rule that another version of shellbrake may have
		if s.on {
			s.warn(given.Line, "this version has no rule %s, so the entry is ignored%s", given.ID,
				p.SuggestID(given.ID))
		}
		return
	case given.Type != schema.Regex:
		rule.Action = catalog.Deny
	}
	rule.File, rule.Line = given.File, given.Line
	rule.apply(given)
	if cause := rule.takeMatchers(given, s); cause != "" {
		if rule.Type == "" {
			cause += p.SuggestID(given.ID)
		}
		if !given.Broken {
			s.fault(given.Line, "rule %s %s", given.ID, cause)
		}
	} else if i >= 0 {
		p.Rules[i] = rule
	} else {
		p.Rules = append(p.Rules, rule)
	}
}

func (p *Policy) refuse(change schema.Rule) {
	p.refused = append(p.refused, fmt.Sprintf("%s:%d: %s is critical, and only the user's own file can loosen it.",
		change.File, change.Line, change.ID))
}

// isOnIn reports whether the rule applies under a profile, or under the one that that builds on.
func (r *Rule) isOnIn(profile catalog.Profile) bool {
	base := map[catalog.Profile]catalog.Profile{catalog.Undoable: catalog.Relaxed, catalog.GitGuardian: catalog.Standard}
	inProfile := r.Profiles == nil || slices.Contains(r.Profiles, profile) || slices.Contains(r.Profiles, base[profile])
	return r.Enabled && inProfile
}

func typeOf(builtin *catalog.Rule, given schema.Rule) string {
	switch {
	case given.Match != nil:
		return schema.Command
	case match.IsPathRule(builtin.ID):
		return schema.Path
	}
	return schema.Regex
}

// apply takes over the fields that a file gives.
func (r *Rule) apply(given schema.Rule) {
	r.Message, r.Instead = cmp.Or(given.Message, r.Message), cmp.Or(given.Instead, r.Instead)
	r.OncePer, r.Scope = cmp.Or(given.OncePer, r.OncePer), cmp.Or(given.Scope, r.Scope)
	r.Name, r.Except = cmp.Or(given.Name, r.Name), slices.Concat(r.Except, given.Except)
	if given.Action != nil {
		r.Action, r.actionSet = *given.Action, true
	}
	if given.Priority != nil {
		r.Priority = *given.Priority
	}
	if given.Enabled != nil {
		r.Enabled = *given.Enabled
	}
	if given.Profiles != nil {
		r.Profiles = given.Profiles
	}
	r.Critical = r.Critical || given.Critical
	if given.Stops != nil || given.Passes != nil {
		r.Stops, r.Passes = given.Stops, given.Passes
	}
}

// takeMatchers takes over what the rule matches by, and says what keeps the rule from working, if anything.
func (r *Rule) takeMatchers(given schema.Rule, s reporter) (cause string) {
	switch {
	case r.Type == "":
		return "has no type, and is not a built-in or earlier rule"
	case given.Type != "" && given.Type != r.Type:
		return "is of type " + r.Type + " in an earlier file, which cannot be changed"
	case given.Match != nil && r.Type != schema.Command, given.Patterns != nil && r.Type == schema.Command:
		return "mixes keys: type command matches by program, and the other types by pattern"
	case r.Type == schema.ToolCall && r.Name == "":
		return "has no name of a tool to match"
	case r.Type != schema.ToolCall && (given.Name != "" || given.HasInput):
		return "mixes keys: only type tool has a name and input"
	case given.Match != nil:
		r.Match = given.Match
	case given.Patterns != nil:
		r.Patterns, r.Excluded = nil, nil
		for _, p := range given.Patterns {
			if r.Type == schema.Path && strings.HasPrefix(p.Text, "!") {
				r.Excluded = append(r.Excluded, p.Text)
				continue
			}
			pattern := Pattern{Pattern: p}
			var err error
			if r.Type != schema.Path {
				pattern.regex, err = compile(p.Text)
			}
			if err != nil {
				s.fault(p.Line, "rule %s: not a valid regular expression: %v", r.ID, err)
			} else if p.Text != "" {
				r.Patterns = append(r.Patterns, pattern)
			}
		}
		if r.Patterns == nil && r.Excluded != nil {
			s.warn(given.Line, "rule %s has no glob for its `!` to make an exception to; use `except: {path: GLOB}`", r.ID)
		}
	case r.Match == nil && r.Patterns == nil && r.Name == "" && r.Enabled:
		return "has no pattern or program to match"
	}
	return ""
}
