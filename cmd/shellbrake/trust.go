package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

func trustCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trust [DIR]",
		Short: "Let a project's configuration loosen the guard",
		Args:  atMost(1),
	}
	flags := cmd.Flags()
	revoke := flags.Bool("revoke", false, "stop trusting the project")
	var options guard.Options
	configFlag(flags, &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := requirePerson(); err != nil {
			return err
		}
		options.Dir = cmp.Or(strings.Join(args, ""), ".")
		options.Started = options.Dir // an agent that is started there reads that folder's files too
		g, err := newGuard(options)
		if err != nil {
			return err
		}
		if *revoke {
			return distrust(g)
		}
		return trust(g)
	}
	return cmd
}

func trust(g *guard.Guard) error {
	files := g.Config.Trustable()
	if err := g.Config.Trust(); err != nil {
		return err
	}
	g.LogChange(audit.Trust, "shellbrake trust")
	for _, source := range files {
		fmt.Println(display.Line(source.Path, 400), "is trusted as it is now.")
		if names := config.Loosening(source.File); len(names) > 0 {
			fmt.Println("  It loosens:", display.Line(strings.Join(names, ", "), 2000))
		}
	}
	reportProblems(g)
	if len(files) == 0 {
		fmt.Println(display.Line(g.Project.Root, 400), "has no valid configuration file, so nothing is trusted.")
		return nil
	}
	fmt.Println("A later change that loosens the guard waits until you run this again. " +
		"`shellbrake trust --revoke` undoes it.")
	return nil
}

func distrust(g *guard.Guard) error {
	project := workspace.RealPath(g.Project.Main)
	if err := g.Store.Distrust(project); err != nil {
		return err
	}
	g.LogChange(audit.Trust, "shellbrake trust --revoke")
	fmt.Println(display.Line(project, 400), "is not trusted: its shared configuration can only tighten the guard.")
	return nil
}
