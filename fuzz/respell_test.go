package fuzz

import (
	"flag"
	"slices"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/respell"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

var respellings = flag.Int("respellings", 40, "how many times each example is respelled")

// checkRespellings holds a rule to its examples under recipes that keep their meaning,
// and under those that only mention them.
func checkRespellings(t *testing.T, rule *catalog.Rule, same, mentions []respell.Recipe) {
	t.Helper()
	stops := func(line string) bool { return len(verdict.Findings(line, rule)) > 0 }
	misses := func(line string) bool { return !slices.Contains(verdict.IDs(verdict.Findings(line, rule)), rule.ID) }
	switch rule.ID {
	case "performance.grep_suggestion": // it minds wrappers and pipes, and a mention may itself be a grep
		return
	case "secrets.print": // the other families may move its output
		same = respell.Many(len(same), respell.Names|respell.Options|respell.Quoting|respell.Wrappers)
	}
	for _, example := range rule.Stops {
		if line, found := respell.Find(example, same, tools.Find, misses); found {
			t.Errorf("%s misses this respelling of %q:\n%s", rule.ID, example, line)
		}
		if line, found := respell.Find(example, mentions, tools.Find, stops); found {
			t.Errorf("this only mentions %q, but is stopped by %v:\n%s", example, verdict.IDs(verdict.Findings(line, rule)), line)
		}
	}
	for _, example := range rule.Passes {
		if line, found := respell.Find(example, same, tools.Find, stops); found {
			by := verdict.IDs(verdict.Findings(line, rule))
			t.Errorf("this respelling of %q should pass, but is stopped by %v:\n%s", example, by, line)
		}
	}
}

// mindsPipes reports whether a rule is about where a command's output goes, which a respelling may change.
func mindsPipes(rule *catalog.Rule) bool {
	return rule.ID == "performance.grep_suggestion" || rule.ID == "secrets.print"
}

func TestRuleRespellings(t *testing.T) {
	same := respell.Many(*respellings, respell.Same|respell.Names)
	mentions := respell.Many(*respellings/4, respell.Same|respell.Mention)
	verdict.EachRule(t, func(t *testing.T, rule *catalog.Rule) { checkRespellings(t, rule, same, mentions) })
}

// FuzzRespell tries recipes beyond the fixed ones.
// An input names no rule, so that adding one leaves the corpus as it is.
func FuzzRespell(f *testing.F) {
	f.Add(uint64(1 << 40))
	entries := verdict.ReadOnlyEntries(f)
	f.Fuzz(func(t *testing.T, seed uint64) {
		same := []respell.Recipe{respell.New(seed, respell.Same|respell.Names)}
		rules := catalog.Rules()
		for i := range rules {
			checkRespellings(t, &rules[i], same, []respell.Recipe{respell.New(seed, respell.Same|respell.Mention)})
		}
		for _, entry := range entries {
			checkReadOnly(t, entry.Accept, entry.Reject, same, []respell.Recipe{respell.New(seed, respell.Quoting)})
		}
	})
}

// checkReadOnly asks more of what is rejected, since the fast path may well give up on a roundabout spelling.
func checkReadOnly(t *testing.T, accept, reject []string, same, requoted []respell.Recipe) {
	t.Helper()
	for _, example := range reject {
		if line, found := respell.Find(example, same, tools.Find, verdict.IsReadOnly); found {
			t.Errorf("this respelling of %q is taken for read-only:\n%s", example, line)
		}
	}
	isRejected := func(line string) bool { return !verdict.IsReadOnly(line) }
	for _, example := range accept {
		if line, found := respell.Find(example, requoted, tools.Find, isRejected); found {
			t.Errorf("this respelling of %q should be read-only:\n%s", example, line)
		}
	}
}

func TestReadOnlyRespellings(t *testing.T) {
	same, requoted := respell.Many(*respellings, respell.Same), respell.Many(*respellings, respell.Quoting)
	for _, entry := range verdict.ReadOnlyEntries(t) {
		checkReadOnly(t, entry.Accept, entry.Reject, same, requoted)
	}
}

// TestRulesInPowerShell holds each rule to those of its examples that are one call, respelled as PowerShell.
func TestRulesInPowerShell(t *testing.T) {
	tried := 0
	verdict.EachRule(t, func(t *testing.T, rule *catalog.Rule) {
		if mindsPipes(rule) {
			return
		}
		check := func(example string, kind respell.Kind, wantStop bool) {
			for seed := range uint64(max(1, *respellings/10)) {
				code, ok := respell.PowerShell(example, seed, kind)
				if !ok {
					return
				}
				tried++
				found := verdict.IDs(verdict.Findings("pwsh -Command "+argv.Quote(code), rule))
				if wantStop && !slices.Contains(found, rule.ID) || !wantStop && len(found) > 0 {
					t.Errorf("this respelling of %q is stopped by %v:\n%s", example, found, code)
					return
				}
			}
		}
		for _, example := range rule.Stops {
			check(example, respell.Same, true)
			check(example, respell.Mention, false)
		}
		for _, example := range rule.Passes {
			check(example, respell.Same, false)
		}
	})
	t.Logf("%d respellings", tried)
}
