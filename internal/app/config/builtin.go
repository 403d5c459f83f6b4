package config

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/match"
)

// Selects reports whether an id or a glob from a configuration stands for a built-in rule.
// claude-code-guardian's ids are other names for ours, and its `security.*` is every rule that protects.
func Selects(pattern string, rule *catalog.Rule) bool {
	switch {
	case pattern == "*", pattern == "*.*":
		return !isTeamChoice(rule)
	case glob.Match(pattern, rule.ID):
		return true
	case pattern == "security.*":
		return !match.Has(rule.ID, match.Advisory) && !isTeamChoice(rule)
	}
	id := guardiansID(rule)
	return id != "" && glob.Match(pattern, id)
}

// guardiansID returns claude-code-guardian's id for one of its four rules, and "" for any other.
func guardiansID(rule *catalog.Rule) string {
	switch rule.ID {
	case "git.write-internals":
		return "security.git_access"
	case "git.push-force":
		return "security.git_commands"
	case "performance.grep_suggestion", "performance.find_suggestion":
		return rule.ID
	}
	return ""
}

// isTeamChoice reports whether a rule is about how a team works. Such rules stop everyday commands,
// so a file that asks for all rules does not get them unless it names their group.
func isTeamChoice(rule *catalog.Rule) bool {
	return rule.OptIn && glob.MatchAny([]string{"ship.*", "process.*"}, rule.ID)
}

func selected(pattern string) (found []*catalog.Rule) {
	if !strings.ContainsAny(pattern, "*?[") && !strings.HasPrefix(pattern, "security.") {
		if rule := catalog.Find(pattern); rule != nil {
			found = append(found, rule)
		}
		return found
	}
	rules := catalog.Rules()
	for i := range rules {
		if Selects(pattern, &rules[i]) {
			found = append(found, &rules[i])
		}
	}
	return found
}

// Builtin returns a built-in rule as the files have set it. Its Message and Instead are empty unless they set them.
func (p *Policy) Builtin(builtin *catalog.Rule) Rule {
	r := Rule{ID: builtin.ID, Action: builtin.Action, Priority: builtinPriority, Enabled: !builtin.OptIn}
	selection := p.selection
	if guardiansID(builtin) != "" {
		selection = p.guardiansSelection
	}
	if selection != nil && !builtin.Critical {
		r.Enabled = slices.ContainsFunc(selection, func(pattern string) bool { return Selects(pattern, builtin) })
	}
	for _, o := range p.overrides {
		if !Selects(o.ID, builtin) {
			continue
		}
		exceptions := r.Except
		r.apply(o.Rule)
		if builtin.Critical && (o.ID != builtin.ID || !o.byUser) && loosens(o.Rule) {
			r.Enabled, r.Action, r.Except = true, max(r.Action, builtin.Action), exceptions
		}
		r.File, r.Line = o.File, o.Line
	}
	r.Enabled = r.Enabled && (!p.onlyNamed || p.locks(builtin))
	return r
}

// isWaived reports whether a built-in rule only defers, which the lenient profiles do not unless a file says so.
func (r *Rule) isWaived(profile catalog.Profile) bool {
	return r.Action == catalog.Defer && !r.actionSet && (profile == catalog.Relaxed || profile == catalog.Undoable)
}

func loosens(r schema.Rule) bool {
	isOff := r.Enabled != nil && !*r.Enabled
	isMilder := r.Action != nil && *r.Action < catalog.Deny
	return isOff || isMilder || r.Except != nil || r.Profiles != nil
}
