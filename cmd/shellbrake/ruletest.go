package main

import (
	"fmt"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// testRules runs the examples of the configured rules whose ids fit a glob. Trust plays no part,
// so that a project's file can be tested in its CI.
func testRules(g *guard.Guard, pattern string) error {
	policy := g.Config.All
	tested, failed := 0, 0
	for _, rule := range policy.Rules {
		switch id := display.Line(rule.ID, maxShown); {
		case !glob.Match(pattern, rule.ID):
			continue
		case !rule.Enabled:
			fmt.Println(dim.paint("off "), id)
		case len(rule.Stops)+len(rule.Passes) == 0:
			fmt.Println(dim.paint("none"), id, dim.paint("has no examples"))
		default:
			faults := g.ExampleFaults(rule)
			tested++
			if len(faults) == 0 {
				fmt.Println(green.paint("ok  "), id)
				continue
			}
			failed++
			fmt.Println(red.paint("FAIL"), id, dim.paint(display.Line(fmt.Sprintf("%s:%d", rule.File, rule.Line), 400)))
			for _, fault := range faults {
				fmt.Println("    ", display.Line(fault, 1000))
			}
		}
	}
	isSelected := func(r *config.Rule) bool { return glob.Match(pattern, r.ID) }
	if pattern != "*" && !slices.ContainsFunc(policy.Rules, isSelected) {
		return fmt.Errorf("no rule of your own matches %q%s", pattern, policy.SuggestID(pattern))
	}
	fmt.Printf("%s with examples, %d failed.\n", display.Count(tested, "rule"), failed)
	if failed > 0 {
		return errNegative
	}
	return nil
}
