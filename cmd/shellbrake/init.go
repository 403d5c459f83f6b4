package main

import (
	_ "embed"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
)

// starter is a configuration in which every setting is commented out, with "#" and no space.
// The key `rules` is not, since `allow --always` would add a second one.
//
//go:embed init.yml
var starter string

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a starting configuration, with comments",
		Args:  atMost(0),
	}
	flags := cmd.Flags()
	forUser := flags.Bool("user", false, "write your own file, which holds in every project")
	local := flags.Bool("local", false, "write the project's local file, which stays out of git")
	toOutput := flags.Bool("print", false, "print the text, and write nothing")
	cmd.RunE = func(*cobra.Command, []string) error {
		layer := config.Shared
		next := "Commit it for your team. It can loosen the guard only for those who run `shellbrake trust`."
		switch {
		case *toOutput:
			fmt.Print(starter)
			return nil
		case *forUser && *local:
			return errors.New("give either --user or --local, not both")
		case *forUser:
			layer, next = config.User, "It holds in every project."
		case *local:
			layer, next = config.Local, "It is yours alone, and git ignores it."
		}
		if err := requirePerson(); err != nil {
			return err
		}
		c := guard.New(guard.Options{}).Config
		source := c.Own(layer)
		if source.Found {
			return fmt.Errorf("%s is there already, and was not changed; see `shellbrake init --print`",
				source.Path)
		}
		if err := c.Edit(source, func(string) (string, error) { return starter, nil }); err != nil {
			return err
		}
		fmt.Printf("Wrote %s, with every setting commented out.\n%s\n`shellbrake rules` checks your changes.\n",
			display.Line(source.Path, 400), next)
		return nil
	}
	return cmd
}
