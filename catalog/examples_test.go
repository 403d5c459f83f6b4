package catalog_test

import (
	"slices"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

func TestMain(m *testing.M) { verdict.Run(m) }

func TestRuleExamples(t *testing.T) {
	verdict.EachRule(t, func(t *testing.T, rule *catalog.Rule) {
		for _, line := range rule.Passes {
			if found := verdict.Findings(line, rule); len(found) > 0 {
				t.Errorf("%q should pass, but is stopped by %v", line, verdict.IDs(found))
			}
		}
		for _, line := range rule.Stops {
			found := verdict.Findings(line, rule)
			i := slices.Index(verdict.IDs(found), rule.ID)
			if i < 0 {
				t.Errorf("%q is not stopped by this rule; it has %v", line, verdict.IDs(found))
				continue
			}
			for j, other := range found {
				if other.Action > rule.Action || other.Action == rule.Action && j < i && !rule.Critical {
					t.Errorf("%q is decided by the rule %s instead", line, other.Rule.ID)
				}
			}
			for _, advised := range verdict.QuotedCommands(found[i].Instead) {
				if found := verdict.Findings(advised, rule); len(found) > 0 {
					t.Errorf("the advice %q for %q is itself stopped by %v", advised, line, verdict.IDs(found))
				}
			}
		}
	})
}

func TestReadOnlyExamples(t *testing.T) {
	for _, entry := range verdict.ReadOnlyEntries(t) {
		for _, line := range entry.Accept {
			if !verdict.IsReadOnly(line) {
				t.Errorf("%q should be read-only", line)
			}
		}
		for _, line := range entry.Reject {
			if verdict.IsReadOnly(line) {
				t.Errorf("%q is taken for read-only", line)
			}
		}
	}
}

func TestEveryStopHasAWayForward(t *testing.T) {
	verdict.EachRule(t, func(t *testing.T, rule *catalog.Rule) {
		for _, line := range rule.Stops {
			for _, f := range verdict.Findings(line, rule) {
				if f.Rule == rule && (f.Advice() == "" || f.Instead == "") {
					t.Errorf("%q has no advice", line)
				}
			}
		}
	})
}
