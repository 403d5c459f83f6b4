package config

// A call may be judged several times, each time by a Policy that merges other files, and the verdicts are then laid
// over one another. Merging the files once would not do: whether a key loosens depends on the call, as a description
// of a program or a rule's priority does. Comparing outcomes needs no such knowledge.

import (
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/parse"
)

// Decide judges a call. A file that is not trusted can only make the outcome stronger,
// and nothing makes it weaker than a policy file's.
func (c *Config) Decide(subject Subject, options detectors.Options) Decision {
	// The floors go first, while git has all of its time.
	var locked []Decision
	for _, f := range c.floors {
		locked = append(locked, f.decide(subject, options))
	}
	d := c.decideByTrust(subject, options)
	for _, held := range slices.Backward(locked) {
		d.tighten(held, catalog.Continue)
	}
	return d
}

func (c *Config) decideByTrust(subject Subject, options detectors.Options) Decision {
	all := c.All.Decide(subject, options)
	if c.confirmed == c.All {
		return all
	}
	trusted := c.confirmed.Decide(subject, options)
	isApproved := trusted.Action == catalog.Allow && all.Action == catalog.Allow
	// Git is asked about a local file only when its answer can matter.
	if all.lifts(trusted) {
		trusted = c.Trusted().Decide(subject, options)
	}
	if all.lifts(trusted) {
		file, kept := c.firstIgnored(), all.strengths()
		for i, v := range trusted.Verdicts {
			if kept[v.key()] < min(v.Action, catalog.Ask) {
				trusted.Verdicts[i].IgnoredFile = file
			}
		}
	}
	// An untrusted `continue` counts only to take back an approval. Otherwise it would keep the judge away.
	weakest := catalog.Warn
	if trusted.Action == catalog.Allow {
		weakest = catalog.Continue
	}
	if !isApproved {
		trusted.Action = max(trusted.Action, catalog.Continue)
	}
	trusted.Partial = append(trusted.Partial, all.Partial...)
	trusted.tighten(all, weakest)
	return trusted
}

// verdictKey identifies a verdict across policies, each of which may have parsed the line for itself.
type verdictKey struct{ rule, command, path string }

func (v Verdict) key() verdictKey { return verdictKey{v.RuleID, commandKey(v.Command), v.path} }

func commandKey(c *parse.Command) string {
	if c == nil {
		return ""
	}
	return c.Dir + "\x00" + c.Source + "\x00" + c.String()
}

// strengths returns the strongest action of each verdict that objects.
func (d Decision) strengths() map[verdictKey]catalog.Action {
	actions := map[verdictKey]catalog.Action{}
	for _, v := range d.Verdicts {
		actions[v.key()] = max(actions[v.key()], v.Action)
	}
	return actions
}

// lifts reports whether d lacks one of other's objections, or has it in a weaker form.
func (d Decision) lifts(other Decision) bool {
	if other.Action <= catalog.Continue {
		return false
	}
	kept := d.strengths()
	return slices.ContainsFunc(other.Verdicts, func(v Verdict) bool { return kept[v.key()] < v.Action })
}

// tighten adds other's verdicts from the action weakest up. None of d's is lost, since a code, a deferral
// or a save that settles one verdict must not settle the call.
func (d *Decision) tighten(other Decision, weakest catalog.Action) {
	if len(other.Verdicts) == 0 {
		return
	}
	places := map[verdictKey]int{}
	for i, v := range slices.Backward(d.Verdicts) {
		places[v.key()] = i
	}
	for _, v := range other.Verdicts {
		if v.Action < weakest {
			continue
		}
		d.Action = max(d.Action, v.Action)
		switch i, known := places[v.key()]; {
		case !known:
			d.Verdicts = append(d.Verdicts, v)
		case v.LockedBy != "": // the organisation's wording stands, at the stronger action
			v.Action, v.lockedAt = max(v.Action, d.Verdicts[i].Action), max(v.lockedAt, d.Verdicts[i].lockedAt)
			d.Verdicts[i] = v
		case v.Action > d.Verdicts[i].Action:
			d.Verdicts[i] = v
		case v.file == d.Verdicts[i].file: // a file may reword its own rules without being trusted again
			d.Verdicts[i].Message, d.Verdicts[i].Instead = v.Message, v.Instead
		}
	}
	sortVerdicts(d.Verdicts)
}
