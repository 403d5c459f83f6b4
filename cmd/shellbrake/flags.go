package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/base/duration"
)

// choice is a flag that takes one of a few names, in any letter case.
type choice[T ~string] struct {
	value   *T
	allowed []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "NAME" }

// Names lists what the flag takes.
func (c choice[T]) Names() (names []string) {
	for _, name := range c.allowed {
		names = append(names, string(name))
	}
	return names
}

func (c choice[T]) Set(text string) error {
	*c.value = T(strings.ToLower(text))
	if !slices.Contains(c.allowed, *c.value) {
		return fmt.Errorf("it must be one of %s%s", strings.Join(c.Names(), ", "), schema.Suggest(text, c.Names()))
	}
	return nil
}

func agentFlag(flags *pflag.FlagSet, client *agent.Client) {
	names := choice[agent.Client]{client, agent.Clients[:]}
	flags.Var(names, "agent", "the agent: "+strings.Join(names.Names(), ", "))
}

func configFlag(flags *pflag.FlagSet, o *guard.Options) {
	flags.StringVar(&o.ConfigFile, "config", "", "read this YAML or TOML `FILE` in place of the user's own")
	flags.StringVar(&o.PolicyFile, "policy", "", "add this policy `FILE`, whose rules and settings nothing can weaken")
}

// policyFlags declares the flags that choose the policy.
func policyFlags(flags *pflag.FlagSet) *guard.Options {
	o := &guard.Options{DropIn: isDropIn()}
	configFlag(flags, o)
	flags.Var(choice[catalog.Profile]{&o.Profile, schema.Profiles[:]}, "profile",
		"standard, strict, relaxed or undoable, in place of the configured profile")
	return o
}

// newGuard is guard.New for a command that a person types, and so can be told about a wrong path at once.
func newGuard(o guard.Options) (*guard.Guard, error) {
	if info, err := os.Stat(o.Dir); o.Dir != "" && (err != nil || !info.IsDir()) {
		return nil, fmt.Errorf("%s is not a directory", o.Dir)
	}
	if _, err := os.Stat(o.ConfigFile); o.ConfigFile != "" && err != nil {
		return nil, fmt.Errorf("--config %s: %w", o.ConfigFile, errors.Unwrap(err))
	}
	if _, err := os.Stat(o.PolicyFile); o.PolicyFile != "" && err != nil {
		return nil, fmt.Errorf("--policy %s: %w", o.PolicyFile, errors.Unwrap(err))
	}
	o.Version = currentVersion()
	return guard.New(o), nil
}

// reportProblems writes faults and warnings to standard error, and reports whether a file is broken.
func reportProblems(g *guard.Guard) bool {
	problems := g.Config.Problems()
	for _, problem := range problems {
		fmt.Fprintln(os.Stderr, "shellbrake:", display.Line(problem.Error(), 600))
	}
	for _, warning := range g.Config.Warnings() {
		fmt.Fprintln(os.Stderr, "shellbrake: warning:", display.Line(warning.Error(), 600))
	}
	return len(problems) > 0
}

// moment is a flag that takes a date, a time, or an age such as 2h or 7d.
type moment struct{ time.Time }

func (m *moment) String() string { return "" }
func (m *moment) Type() string   { return "WHEN" }

func (m *moment) Set(text string) error {
	if age, err := duration.Parse(text); err == nil {
		m.Time = time.Now().Add(-age)
		return nil
	}
	for _, layout := range [...]string{time.DateOnly, "2006-01-02 15:04", time.DateTime, time.RFC3339} {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			m.Time = at
			return nil
		}
	}
	return errors.New("write an age such as 30m, 2h or 7d, or a date such as 2026-03-01")
}
