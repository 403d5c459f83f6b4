package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "rules [GLOB | test]",
		Short:     "List the rules in force, or test the examples of your own",
		Args:      atMost(2),
		ValidArgs: []string{"test"},
	}
	flags := cmd.Flags()
	verbose := flags.BoolP("verbose", "v", false,
		"also show each rule's message and patterns, and the rules that are off")
	var options guard.Options
	configFlag(flags, &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		g, err := newGuard(options)
		if err != nil {
			return err
		}
		args = append(args, "", "")
		switch {
		case args[0] == "test":
			err = testRules(g, cmp.Or(args[1], "*"))
		case args[1] != "":
			err = fmt.Errorf("unexpected argument %q; put a glob in quotes", args[1])
		default:
			err = listRules(g.Config, args[0], *verbose)
		}
		// In use, a mistyped id is only a warning, since it may be of a newer version. A test is where it should fail.
		failsTest := args[0] == "test" && len(g.Config.Warnings()) > 0
		if isBroken := reportProblems(g); err == nil && (isBroken || failsTest) {
			return errNegative
		}
		return err
	}
	return cmd
}

func listRules(c *config.Config, pattern string, verbose bool) error {
	rules := c.InForce()
	if pattern != "" {
		rules = slices.DeleteFunc(rules, func(r config.Rule) bool {
			builtin := catalog.Find(r.ID)
			return !glob.Match(pattern, r.ID) && (builtin == nil || !config.Selects(pattern, builtin))
		})
	}
	if len(rules) == 0 {
		return fmt.Errorf("no rule matches %q%s", pattern, c.All.SuggestID(pattern))
	}

	printSources(c)
	printLocks(c)
	active := len(slices.DeleteFunc(slices.Clone(rules), func(r config.Rule) bool { return !r.Enabled }))
	fmt.Printf("\n%s %s\n%s %d in all, %d active, %d disabled. In the order of evaluation:\n",
		bold.paint("Profile:"), c.Profile(), bold.paint("Rules:"), len(rules), active, len(rules)-active)
	for _, rule := range rules {
		if rule.Enabled || verbose || pattern != "" || rule.File != "" {
			printRule(rule, verbose)
		}
	}
	for _, notice := range c.Notices() {
		fmt.Println("\n"+yellow.paint("Note:"), display.Line(notice, 1000))
	}
	return nil
}

func printSources(c *config.Config) {
	fmt.Println(bold.paint("Sources,"), "later over earlier:")
	for _, source := range c.Sources {
		state, colour := "found", green
		switch {
		case !source.Found && len(source.Problems) == 0:
			state, colour = "missing", dim
		case len(source.Problems) > 0:
			state, colour = "found, broken", red
		case !c.Trusts(source):
			state, colour = "found, untrusted", yellow
		}
		state = colour.paint(fmt.Sprintf("%-16s", state))
		fmt.Printf("  %-6s  %s  %s\n", source.Layer, state, display.Line(source.Path, 400))
	}
}

func printLocks(c *config.Config) {
	for _, lock := range c.Locks() {
		locked := append(slices.Clone(lock.Settings), display.Count(len(lock.Rules), "rule"))
		fmt.Println("\n"+bold.paint("Locked"), "by", display.Line(lock.File, 400)+":", strings.Join(locked, ", "))
	}
}

func printRule(rule config.Rule, verbose bool) {
	var origin []string
	builtin := catalog.Find(rule.ID)
	if builtin != nil && builtin.Critical {
		origin = append(origin, "critical")
	}
	if rule.LockedBy != "" {
		origin = append(origin, "locked by "+rule.LockedBy)
	}
	if rule.Except != nil {
		origin = append(origin, display.Count(len(rule.Except), "exception"))
	}
	if rule.File != "" && rule.File != rule.LockedBy {
		origin = append(origin, fmt.Sprintf("%s:%d", rule.File, rule.Line))
	}
	action := actionColumn(rule.Action.String())
	if !rule.Enabled {
		action = dim.paint("off     ")
	}
	fmt.Println(strings.TrimRight(fmt.Sprintf("  %3d  %s  %-34s %s", rule.Priority, action, display.Line(rule.ID, 100),
		dim.paint(display.Line(strings.Join(origin, ", "), 400))), " "))
	if !verbose {
		return
	}
	details := []string{rule.Message}
	if builtin != nil {
		details[0] = cmp.Or(rule.Message, builtin.Message)
	}
	if rule.Name != "" {
		details = append(details, "tool: "+rule.Name)
	}
	for _, p := range rule.Patterns {
		detail := cmp.Or(p.Field, "pattern") + ": " + p.Text
		if p.Action != nil {
			detail += " (" + p.Action.String() + ")"
		}
		details = append(details, detail)
	}
	for _, m := range rule.Match {
		words := slices.Concat([]string{m.Program}, strings.Fields(m.Subcommand), m.Options, m.Arguments)
		if m.Target != "" {
			words = append(words, "on", m.Target)
		}
		details = append(details, "command: "+strings.Join(words, " "))
	}
	for _, detail := range details {
		if detail != "" {
			fmt.Printf("%17s%s\n", "", dim.paint(display.Line(detail, 400)))
		}
	}
}
