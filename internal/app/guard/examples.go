package guard

import (
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/engine/respell"
)

const respellingsPerExample = 200

// ExampleFaults says which of a configured rule's examples, as written or respelled, get the wrong verdict.
func (g *Guard) ExampleFaults(rule *config.Rule) (faults []string) {
	policy := g.Config.All
	// An example that stops must get at least the rule's action; for a rule that approves, it must be matched.
	action := func(line string) (strongest catalog.Action, matched bool) {
		verdicts := g.CheckBy(policy, Shell(line)).Verdicts
		if i := slices.IndexFunc(verdicts, func(v config.Verdict) bool { return v.RuleID == rule.ID }); i >= 0 {
			return verdicts[i].Action, true
		}
		return catalog.Continue, false
	}
	approves := rule.Action <= catalog.Continue &&
		!slices.ContainsFunc(rule.Patterns, func(p config.Pattern) bool { return p.Action != nil })
	hits := func(line string) bool {
		got, matched := action(line)
		return matched && (approves || got > catalog.Continue)
	}
	misses := func(line string) bool { return !hits(line) }

	// A pattern is about text, so it is not held to other spellings of an option. Nor are its near misses
	// respelled or its examples mentioned, since it is also searched in the line as typed.
	same := respell.Many(respellingsPerExample, respell.Same)
	mentions := respell.Many(respellingsPerExample/4, respell.Mention)
	nearMisses := same
	switch {
	case approves:
		same, mentions, nearMisses = nil, nil, nil
	case rule.Type == schema.Regex:
		same, mentions, nearMisses = respell.Many(respellingsPerExample, respell.Same&^respell.Options), nil, nil
	}
	check := func(example, fault string, isWrong func(string) bool, recipes []respell.Recipe) {
		if line, found := respell.Find(example, recipes, policy.Tool, isWrong); found {
			faults = append(faults, fault+": "+line)
		}
	}
	asWritten := []respell.Recipe{nil}
	for _, example := range rule.Stops {
		check(example, "does not stop", misses, slices.Concat(asWritten, same))
		check(example, "stops a mere mention", hits, mentions)
	}
	for _, example := range rule.Passes {
		check(example, "does not pass", hits, slices.Concat(asWritten, nearMisses))
	}
	return faults
}
