package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/setup"
)

// installer carries out `shellbrake install`.
type installer struct {
	*scope
	replace bool
	profile catalog.Profile
	options guard.Options
}

func installCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register the hook with the agents on this machine",
		Args:  atMost(0),
	}
	flags := cmd.Flags()
	in := installer{scope: scopeFlags(cmd)}
	flags.BoolVar(&in.replace, "replace", false, "remove the hooks that shellbrake takes over from, without asking")
	flags.Var(choice[catalog.Profile]{&in.profile, schema.Profiles[:]}, "profile",
		"put standard, strict, relaxed or undoable in your configuration, or with --project in the project's")
	flags.StringVar(&in.options.PolicyFile, "policy", "", "have the hook add this policy `FILE`")
	cmd.RunE = func(*cobra.Command, []string) error { return in.run() }
	return cmd
}

func (in *installer) run() error {
	g, err := newGuard(in.options)
	if err != nil {
		return err
	}
	place, err := findPlace(g)
	if err != nil {
		return err
	}
	if strings.Contains(place.Binary, "/go-build") || isDropIn() {
		return fmt.Errorf("%s is not a lasting shellbrake; install the binary under that name, and run that",
			place.Binary)
	}
	request, err := in.request(place)
	if err != nil {
		return err
	}
	agents, err := in.agents(place)
	if err != nil {
		return err
	}
	reportProblems(g)
	if err := in.copyBinary(place); err != nil {
		return err
	}
	if err := in.setProfile(g.Config); err != nil {
		return err
	}
	var failures []error
	for _, a := range agents {
		failures = append(failures, in.install(a, request))
	}
	if err := errors.Join(failures...); err != nil || in.dryRun {
		return err
	}
	if in.project {
		fmt.Println("You can commit these files. A teammate who lacks shellbrake is stopped, and told how to get it.")
	}
	fmt.Println("Restart any session that is under way. `shellbrake doctor` shows whether the hook is really on.")
	return nil
}

func (in *installer) request(place setup.Machine) (r setup.Request, err error) {
	r = setup.Request{Layer: in.layer(), Profile: in.profile}
	if in.options.PolicyFile != "" {
		if r.PolicyFile, err = filepath.Abs(in.options.PolicyFile); err != nil {
			return r, err
		}
	}
	switch {
	case in.project && strings.HasPrefix(r.PolicyFile, place.Home+string(filepath.Separator)):
		return r, fmt.Errorf("--policy %s is in your home directory, where a teammate would not have it", r.PolicyFile)
	case in.managed && in.profile != "":
		return r, fmt.Errorf("to choose every user's profile, write `profile: %s` in %s", in.profile, config.SystemPolicyFile())
	case in.managed:
		return r, errors.Join(place.CheckShared(place.Binary), place.CheckShared(r.PolicyFile))
	}
	return r, nil
}

// setProfile writes the profile where the hook and every other command find it.
func (in *installer) setProfile(c *config.Config) error {
	if in.profile == "" {
		return nil
	}
	file := c.Own(config.User)
	if in.project {
		file = c.Own(config.Shared)
	}
	path := display.Line(file.Path, 400)
	if in.dryRun {
		fmt.Printf("The %s profile would be set in %s.\n", in.profile, path)
		return nil
	}
	if err := c.Edit(file, func(text string) (string, error) { return schema.SetProfile(text, in.profile) }); err != nil {
		return fmt.Errorf("the profile cannot be set in %s: %w", path, err)
	}
	fmt.Printf("The %s profile is set in %s, for every agent.\n", in.profile, path)
	if here := guard.New(in.options).Config.Profile(); here != in.profile {
		fmt.Printf("  Here another file keeps the %s profile in force; `shellbrake rules` lists the files.\n", here)
	}
	return nil
}

// agents returns those that were named, or else those that read the chosen settings and are on this machine.
// One that has an entry counts too, so that an upgrade reaches it.
func (in *installer) agents(place setup.Machine) ([]setup.Agent, error) {
	var chosen []setup.Agent
	isNamed := len(in.clients) > 0
	for _, a := range in.clients.in(place) {
		switch hasScope := a.HasScope(in.layer()); {
		case !hasScope && isNamed && in.managed:
			return nil, fmt.Errorf("%s has no managed settings that shellbrake can be put in", a.Title)
		case !hasScope && isNamed:
			return nil, fmt.Errorf("%s reads no hooks from a project; install it without --project", a.Title)
		case !isNamed && !hasScope:
		case !isNamed && !a.IsFound() && len(a.Registrations(in.layer())) == 0:
		case !isNamed && in.managed && a.Managed.Caution != "" && len(a.Registrations(setup.Managed)) == 0:
			fmt.Printf("%s is left out unless you add --agent %s. %s\n", a.Title, a.Name, a.Managed.Caution)
		default:
			chosen = append(chosen, a)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("found none of the agents that shellbrake knows; name one with --agent: %s",
			strings.Join(in.clients.Names(), ", "))
	}
	return chosen, nil
}

// copyBinary makes the copy that findPlace has chosen in place of a transient binary.
func (in *installer) copyBinary(place setup.Machine) error {
	running, err := os.Executable()
	if err != nil || !place.IsTransient(running) {
		return err
	}
	verb := "would be copied"
	if !in.dryRun {
		verb, err = "is copied", place.CopyBinary()
	}
	if err == nil {
		fmt.Println("shellbrake", verb, "to", display.Line(place.Binary,
			400)+", since a package's or a cache's files may not last.")
	}
	return err
}

func (in *installer) install(a setup.Agent, request setup.Request) error {
	found, err := a.Predecessors(in.layer())
	if err != nil {
		return leftAlone(a, err)
	}
	var notes []string
	for _, p := range found {
		name := fmt.Sprintf("%s (`%s`)", p.Name, display.Line(p.Command, 200))
		if in.replace || !in.dryRun && confirm(a.Title+" also runs "+name+". "+p.Note+"\nReplace it?") {
			request.Replaced, notes = append(request.Replaced, p), append(notes, "It replaces "+name+". "+p.Note)
		} else {
			notes = append(notes, name+" stays beside it; --replace removes it.")
		}
	}
	changes, err := a.Install(request)
	if err == nil {
		err = in.apply(a, changes, "installed in", "already installed in")
	}
	if err != nil {
		return leftAlone(a, err)
	}
	if a.Tested == "" {
		notes = append(notes, "Support for "+a.Title+" follows its documentation, and has not been tested against it.")
	}
	if in.managed && a.Managed.Caution != "" {
		notes = append(notes, a.Managed.Caution)
	}
	for _, note := range notes {
		fmt.Println(" ", note)
	}
	if !in.dryRun {
		for _, obstacle := range a.Obstacles() {
			fmt.Printf("  %s %s.\n         %s\n", yellow.paint("To do:"), display.Line(obstacle.Text, 600),
				display.Line(obstacle.Fix, 600))
		}
	}
	return nil
}

// confirm asks the person at the terminal. With nobody there, the answer is no.
func confirm(question string) bool {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return false
	}
	fmt.Print(question, " [y/N] ")
	answer, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if err != nil { // Ctrl-D leaves the cursor behind the question
		fmt.Println()
	}
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

func findPlace(g *guard.Guard) (setup.Machine, error) {
	home, noHome := os.UserHomeDir()
	binary, noBinary := os.Executable()
	place := setup.Machine{
		Home: home, Project: g.Project.Root, Binary: binary, Store: g.Store,
		Policy: g.Config.Confirmed(),
	}
	switch named, err := exec.LookPath("shellbrake"); {
	case strings.Contains(binary, "/go-build"): // which install refuses
	case place.IsTransient(binary):
		place.Binary = place.LastingBinary()
	case err == nil && filepath.IsAbs(named) && agent.SameFile(named, binary):
		place.Binary = named // which may be a link that outlasts an upgrade
	}
	return place, errors.Join(noHome, noBinary)
}
