package main

import (
	"fmt"

	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/session"
)

// allowAlways writes a stop's exceptions to the local file of the project in which it came up, or to the user's.
func allowAlways(stop session.Stop, options guard.Options, forUser bool) error {
	if len(stop.Exceptions) == 0 {
		return fmt.Errorf("no permanent exception can be made, because %s.\nTo allow it once: shellbrake allow %s",
			stop.NoException, stop.Code)
	}
	options.Dir = stop.Project
	g, err := newGuard(options)
	if err != nil {
		return err
	}
	layer := config.Local
	if forUser {
		layer = config.User
		for i, e := range stop.Exceptions {
			stop.Exceptions[i].Entry = e.UserEntry
		}
	}
	source := g.Config.Own(layer)
	if err := g.AddExceptions(source, stop.Exceptions); err != nil {
		return err
	}
	g.Store.Dismiss(stop)

	fmt.Printf("Added to %s:\n", display.Line(source.Path, 400))
	for _, e := range stop.Exceptions {
		fmt.Printf("  %s:\n    except:\n      - %s\n", display.Line(e.Rule, maxShown), display.Line(e.Entry, 2000))
	}
	fmt.Println("Tell the agent to try again. To take it back, delete the entry.")
	return nil
}
