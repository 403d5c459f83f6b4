package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/session"
)

func allowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "allow [CODE]",
		Short: "List the stopped calls, or let one through once or from now on",
		Args:  atMost(1),
	}
	flags := cmd.Flags()
	always := flags.Bool("always", false, "allow it from now on, with an exception in the project's local file")
	forUser := flags.Bool("user", false, "with --always: write to your own file, which holds in every project")
	var options guard.Options
	configFlag(flags, &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case *forUser && !*always:
			return errors.New("--user goes with --always")
		case *always && len(args) == 0:
			return errors.New("--always needs a code; `shellbrake allow` lists them")
		}
		store := session.Open()
		if len(args) == 0 {
			printPending(store.Pending())
			return nil
		}
		if err := requirePerson(); err != nil {
			return err
		}
		stop, err := store.Lookup(args[0])
		if err != nil {
			return err
		}
		if *always {
			return allowAlways(stop, options, *forUser)
		}
		if err := store.Grant(stop); err != nil {
			return err
		}
		fmt.Printf("Allowed once, within the hour, in %s:\n  %s\nTell the agent to try again.\n",
			display.Line(stop.Dir, 400), display.Line(redact.Secrets(stop.Call), 2000))
		return nil
	}
	return cmd
}

func printPending(stops []session.Stop) {
	if len(stops) == 0 {
		fmt.Println("No stop from the last hour is waiting. `shellbrake log` shows older ones.")
		return
	}
	for _, stop := range stops {
		age := fmt.Sprintf("%d min ago", int(time.Since(stop.At).Minutes()))
		details := strings.Join(append(stop.Rules, "in "+stop.Dir, age), ", ")
		fmt.Printf("%s  %s\n        %s\n", bold.paint(stop.Code), display.Line(stop.Call, maxShown),
			dim.paint(display.Line(details, 2*maxShown)))
	}
	fmt.Printf("\n`shellbrake allow %s` lets that call through once. Add --always to allow it from now on.\n",
		stops[0].Code)
}

// requirePerson backs up the rule guard.subcommand, for an agent that reaches the binary by a route
// that the hook does not see.
func requirePerson() error {
	if mark := agent.Mark(); mark != "" && !isTerminal(os.Stdin) {
		return fmt.Errorf("only the user may do this, in a terminal of their own, "+
			"and %s shows that an agent started this process", mark)
	}
	return nil
}
