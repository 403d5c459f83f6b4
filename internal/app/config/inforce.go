package config

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
)

// Profile returns the profile that the files put in force.
func (c *Config) Profile() catalog.Profile { return c.ProfileWith("") }

// ProfileWith returns the profile in force when a flag or a mode has chosen one: the stricter
// of those with and without the untrusted files, and no more lenient than a policy file permits.
func (c *Config) ProfileWith(chosen catalog.Profile) catalog.Profile {
	all := c.All.profile(chosen)
	if c.Confirmed().profile(chosen) == all {
		return all
	}
	return stricter(all, c.Trusted().profile(chosen))
}

// LogLevel returns stops, all, off, or "" for the default. It may run git.
func (c *Config) LogLevel() string {
	if c.All.Log == c.confirmed.Log {
		return c.All.Log
	}
	return c.Trusted().Log
}

// InForce lists every rule in the order of evaluation, each in the strongest form that any layer gives it.
func (c *Config) InForce() []Rule {
	profile := c.Profile()
	rules := c.All.list(profile)
	others := c.Trusted().list(profile)
	for _, f := range slices.Backward(c.floors) {
		others = append(others, f.rules()...)
	}
	for _, other := range others {
		i := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == other.ID && r.Type == other.Type })
		if !other.Enabled {
			continue
		}
		if i < 0 { // only the trusted version of a file has it
			rules = append(rules, other)
			continue
		}
		if !rules[i].Enabled || other.Action >= rules[i].Action {
			rules[i] = other
		}
		rules[i].LockedBy = other.LockedBy
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(b.Priority, a.Priority) })
	return rules
}

// list returns the configured rules and the built-in ones, as they stand in a profile.
func (p *Policy) list(profile catalog.Profile) (rules []Rule) {
	for _, rule := range p.Rules {
		listed := *rule
		listed.Enabled = rule.isOnIn(profile)
		rules = append(rules, listed)
	}
	builtins := catalog.Rules()
	for i := range builtins {
		rule := p.Builtin(&builtins[i])
		inProfile := builtins[i].Profiles == nil || slices.Contains(builtins[i].Profiles, profile)
		rule.Enabled = rule.Enabled && inProfile && !rule.isWaived(profile)
		rules = append(rules, rule)
	}
	return rules
}
