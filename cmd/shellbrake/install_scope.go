package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/setup"
)

// scope says which settings install and uninstall work on.
type scope struct {
	clients                  clientList
	project, managed, dryRun bool
}

func (s *scope) layer() setup.Layer {
	switch {
	case s.project:
		return setup.Project
	case s.managed:
		return setup.Managed
	}
	return setup.User
}

func scopeFlags(cmd *cobra.Command) *scope {
	s, flags := new(scope), cmd.Flags()
	s.clients.define(flags)
	flags.BoolVar(&s.project, "project", false, "edit this project's settings, and not the user's")
	flags.BoolVar(&s.managed, "managed", false, "edit the managed settings, which hold for every user of this machine")
	cmd.MarkFlagsMutuallyExclusive("project", "managed")
	flags.BoolVar(&s.dryRun, "dry-run", false, "show the diff, and change nothing")
	return s
}

// apply makes the changes or shows them, and says what has become of the agent's settings.
func (s *scope) apply(a setup.Agent, changes []setup.Change, done, nothingToDo string) error {
	path := a.File(s.layer())
	if !slices.ContainsFunc(changes, func(c setup.Change) bool { return !c.IsReceipt && !c.IsRules }) {
		done = nothingToDo
	} else if s.dryRun {
		done = "would be " + done
	}
	if s.managed {
		setup.ShareNewFiles()
	}
	details := ""
	for _, change := range changes {
		if !s.dryRun {
			if err := change.Apply(); err != nil {
				return err
			}
		}
		switch {
		case change.IsReceipt:
		case s.dryRun:
			details += change.Diff()
		case change.IsRules:
			details += "  Added rules to " + display.Line(change.Path, 400) + "\n"
		case change.Path != path:
			details += "  and " + display.Line(change.Path, 400) + "\n"
		}
	}
	fmt.Print(bold.paint(a.Title), ": ", done, " ", display.Line(path, 400), "\n", details)
	return nil
}

func leftAlone(a setup.Agent, cause error) error {
	return fmt.Errorf("the settings of %s are left as they were: %w", a.Title, cause)
}

// clientList is an --agent flag that may be repeated.
type clientList []agent.Client

func (l *clientList) define(flags *pflag.FlagSet) {
	flags.Var(l, "agent", "only this agent, which may be repeated: "+strings.Join(l.Names(), ", "))
}

func (l *clientList) String() string { return "" }
func (l *clientList) Type() string   { return "NAME" }

// Names lists what the flag takes.
func (l *clientList) Names() []string { return choice[agent.Client]{nil, agent.Clients[:]}.Names() }

func (l *clientList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		var client agent.Client
		if err := (choice[agent.Client]{&client, agent.Clients[:]}).Set(name); err != nil {
			return err
		}
		*l = append(*l, client)
	}
	return nil
}

// in returns the agents that were named, or all if none was.
func (l *clientList) in(place setup.Machine) (agents []setup.Agent) {
	for _, client := range agent.Clients {
		if len(*l) == 0 || slices.Contains(*l, client) {
			agents = append(agents, place.Agent(client))
		}
	}
	return agents
}
