package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/setup"
)

func uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Take the hook out of the agents' settings",
		Args:  atMost(0),
	}
	s := scopeFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		place, err := findPlace(guard.New(guard.Options{}))
		if err == nil && !s.dryRun {
			err = requirePerson()
		}
		if err != nil {
			return err
		}
		err = s.uninstall(place)
		for _, a := range s.clients.in(place) {
			if files := a.Registrations(setup.Managed); len(files) > 0 && !s.managed {
				fmt.Printf("%s still calls shellbrake, by its managed settings in %s.\n", a.Title, display.Line(files[0], 400))
			}
		}
		if remaining := s.remainingProjectFiles(place); len(remaining) > 0 {
			fmt.Println("\nThese projects still call shellbrake, and their agents stop every call if it is missing:")
			for _, file := range remaining {
				fmt.Println(" ", display.Line(file, 400))
			}
			fmt.Println("`shellbrake uninstall --project` in each takes it out.")
		}
		return err
	}
	return cmd
}

func (s *scope) uninstall(place setup.Machine) error {
	var failures []error
	var seen []string
	for _, a := range s.clients.in(place) {
		if !a.HasScope(s.layer()) || slices.Contains(seen, a.File(s.layer())) { // two clients may share a file
			continue
		}
		changes, err := a.Uninstall(s.layer())
		if err == nil && len(changes) == 0 && len(s.clients) == 0 && !a.IsFound() {
			continue
		}
		seen = append(seen, a.File(s.layer()))
		if err == nil {
			err = s.apply(a, changes, "removed from", "not installed in")
		}
		if err != nil {
			failures = append(failures, leftAlone(a, err))
		}
	}
	if len(seen) == 0 {
		fmt.Println("shellbrake is not installed for any agent.")
	}
	return errors.Join(failures...)
}

// remainingProjectFiles lists the files of known projects in which the hook is still registered.
func (s *scope) remainingProjectFiles(place setup.Machine) (files []string) {
	current := place.Project
	for _, place.Project = range place.Projects() {
		if s.project && s.dryRun && place.Project == current {
			continue
		}
		for _, a := range s.clients.in(place) {
			files = append(files, a.Registrations(setup.Project)...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
