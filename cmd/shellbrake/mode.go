package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

func modeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "mode [relaxed | standard | strict | undoable]",
		Short:     "Show or switch a conversation's profile",
		Args:      atMost(1),
		ValidArgs: choice[catalog.Profile]{allowed: schema.Profiles[:]}.Names(),
	}
	flags := cmd.Flags()
	var mode session.Mode
	flags.StringVar(&mode.Task, "task", "", "tell the judge the `TEXT` of what the agent is to get done")
	id := flags.String("session", "", "the conversation's `ID` (default: the latest in this project)")
	var options guard.Options
	configFlag(flags, &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			if err := (choice[catalog.Profile]{&mode.Profile, schema.Profiles[:]}).Set(args[0]); err != nil {
				return fmt.Errorf("unknown mode %q: %w", args[0], err)
			}
		}
		if mode.Task != "" && mode.Profile != catalog.Relaxed && mode.Profile != catalog.Undoable {
			return errors.New("--task goes with `mode relaxed` or `mode undoable`")
		}
		g, err := newGuard(options)
		if err != nil {
			return err
		}
		conversation, err := g.Store.Find(*id, workspace.RealPath(g.Project.Main))
		if err == nil && mode.Profile != "" {
			err = setMode(g, conversation, mode)
		}
		if err != nil {
			return err
		}
		mode = conversation.Mode()
		profile := g.Config.ProfileWith(mode.Profile)
		fmt.Printf("Conversation %s has the %s profile.\n", display.Line(conversation.ID, 100), profile)
		if mode.Task != "" {
			fmt.Println("Task:", display.Line(mode.Task, 1000))
		}
		if mode.Profile == profile { // a policy file may have overruled the mode
			fmt.Println("This ends with the conversation, or with `shellbrake mode standard`.")
		}
		return nil
	}
	return cmd
}

func setMode(g *guard.Guard, conversation session.Conversation, mode session.Mode) error {
	if err := requirePerson(); err != nil {
		return err
	}
	command := "shellbrake mode " + string(mode.Profile) + " --session " + conversation.ID
	if mode.Profile == catalog.Standard { // which ends the mode, and leaves the profile to the configuration
		mode.Profile = ""
	} else if lowest := g.Config.ProfileWith(mode.Profile); lowest != mode.Profile {
		return fmt.Errorf("a policy file permits no profile more lenient than %s; see `shellbrake rules`", lowest)
	}
	if err := conversation.SetMode(mode); err != nil {
		return err
	}
	g.LogChange(audit.Mode, command)
	return nil
}
