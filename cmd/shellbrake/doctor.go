package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/setup"
)

// doctorReport is what doctor has found, as --json prints it.
type doctorReport struct {
	// OK is set if some agent has the hook, nothing has failed and nothing is left to do.
	OK       bool            `json:"ok"`
	Sections []doctorSection `json:"sections"`
	// NotFound lists the agents that are not on this machine.
	NotFound []agent.Client `json:"not_found"`
	Policies []config.Lock  `json:"policies"`
	Version  string         `json:"version"`
	Host     string         `json:"host"`
}

// doctorSection is the findings on one agent, or on a part of shellbrake.
type doctorSection struct {
	Title      string          `json:"title"`
	Agent      agent.Client    `json:"agent,omitempty"`
	Registered bool            `json:"registered,omitempty"`
	Findings   []setup.Finding `json:"findings"`
}

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find out whether the hook is really on",
		Args:  atMost(0),
	}
	flags := cmd.Flags()
	var clients clientList
	var options guard.Options
	clients.define(flags)
	configFlag(flags, &options)
	asJSON := flags.Bool("json", false, "print the findings as JSON")
	cmd.RunE = func(*cobra.Command, []string) error {
		g, err := newGuard(options)
		if err != nil {
			return err
		}
		place, err := findPlace(g)
		if err != nil {
			return err
		}
		report := diagnose(g, place, clients)
		if *asJSON {
			err = display.JSON(os.Stdout, report)
		} else {
			report.print()
		}
		if err == nil && !report.OK {
			return errNegative
		}
		return err
	}
	return cmd
}

func diagnose(g *guard.Guard, place setup.Machine, clients clientList) doctorReport {
	r := doctorReport{NotFound: []agent.Client{}, Policies: append([]config.Lock{}, g.Config.Locks()...)}
	r.Version = currentVersion()
	r.Host, _ = os.Hostname() // the report is of use without it
	var files []string
	var given []setup.EntryFiles
	for _, a := range clients.in(place) {
		findings, registered := a.Diagnose()
		// A client that is not there is of no interest, unless the hook has been put in files that are its alone.
		isAbsent := !a.IsFound() && (!registered || slices.Contains(files, a.File(setup.Project)))
		files = append(files, a.File(setup.Project))
		if isAbsent && len(clients) == 0 {
			r.NotFound = append(r.NotFound, a.Name)
			continue
		}
		r.Sections = append(r.Sections, doctorSection{a.Title, a.Name, registered, findings})
		for _, named := range a.EntryFiles() {
			if !slices.Contains(given, named) {
				given = append(given, named)
			}
		}
	}
	r.Sections = append(r.Sections, doctorSection{Title: "Configuration", Findings: configFindings(g.Config)})
	for _, named := range given {
		r.addConfiguration(named)
	}
	r.Sections = append(r.Sections,
		doctorSection{Title: "Git", Findings: gitFindings(g)},
		doctorSection{Title: "Undo", Findings: append(undoFindings(g), databaseFindings(g)...)},
	)
	r.OK = r.isRegistered() && r.count(setup.Failed)+r.count(setup.ToDo) == 0
	return r
}

// addConfiguration examines the configuration of a hook whose entry names files of its own.
func (r *doctorReport) addConfiguration(named setup.EntryFiles) {
	c := guard.New(guard.Options{ConfigFile: named.Config, PolicyFile: named.Policy}).Config
	title := "Configuration with " + display.Line(strings.TrimSpace(named.Config+" "+named.Policy), 600)
	r.Sections = append(r.Sections, doctorSection{Title: title, Findings: configFindings(c)})
	for _, lock := range c.Locks() {
		if !slices.ContainsFunc(r.Policies, func(known config.Lock) bool { return known.File == lock.File }) {
			r.Policies = append(r.Policies, lock)
		}
	}
}

func configFindings(c *config.Config) (findings []setup.Finding) {
	for _, problem := range c.Problems() {
		const fix = "Correct the file. Until then it can only tighten the guard."
		findings = append(findings, setup.Finding{Level: setup.Failed, Text: problem.Error(), Fix: fix})
	}
	if len(findings) == 0 {
		on := slices.DeleteFunc(c.InForce(), func(rule config.Rule) bool { return !rule.Enabled })
		text := fmt.Sprintf("valid, with %s on in the %s profile", display.Count(len(on), "rule"), c.Profile())
		findings = append(findings, setup.Finding{Level: setup.OK, Text: text})
	}
	for _, lock := range c.Locks() {
		locked := strings.Join(append([]string{display.Count(len(lock.Rules), "rule")}, lock.Settings...), ", ")
		findings = append(findings, setup.Finding{Level: setup.OK,
			Text: "the policy file " + lock.File + " locks " + locked})
		if lock.IsOpenToAll() {
			findings = append(findings, setup.Finding{Level: setup.Failed, Text: "anyone can change " + lock.File,
				Fix: "Let only an administrator write to the file and its folder."})
		}
	}
	for _, warning := range c.Warnings() {
		findings = append(findings, setup.Finding{Level: setup.Note, Text: warning.Error()})
	}
	for _, notice := range c.Notices() {
		findings = append(findings, setup.Finding{Level: setup.Note, Text: notice})
	}
	return findings
}

func gitFindings(g *guard.Guard) []setup.Finding {
	if err := g.Facts.CheckGit(g.Project.Root); err != nil {
		return []setup.Finding{{
			Level: setup.Note, Text: "what a call would lose here cannot be checked, because " + err.Error(),
			Fix: "Until `git status` answers promptly in this folder, shellbrake stops more than it needs to.",
		}}
	}
	return []setup.Finding{{Level: setup.OK, Text: "git answers in time"}}
}

func undoFindings(g *guard.Guard) []setup.Finding {
	summary, gaps, err := g.UndoHealth()
	if err != nil {
		return []setup.Finding{{Level: setup.Failed, Text: err.Error(),
			Fix: "Until that is put right, lost work may not come back."}}
	}
	findings := []setup.Finding{{Level: setup.OK, Text: summary}}
	for _, gap := range gaps {
		findings = append(findings, setup.Finding{Level: setup.Note, Text: gap})
	}
	return findings
}

func databaseFindings(g *guard.Guard) (findings []setup.Finding) {
	if !g.Undo().Enabled {
		return nil
	}
	if !g.Config.Databases().Saved {
		return []setup.Finding{{Level: setup.OK, Text: "databases are not saved, as undo.databases is false"}}
	}
	for _, db := range g.DatabasesHealth() {
		f := setup.Finding{Level: setup.OK, Text: "the database " + db.Name + " is saved before a call that may write to it"}
		if db.Obstacle != nil {
			f = setup.Finding{Level: setup.Note, Text: "the database " + db.Name + " is not saved: " + db.Obstacle.Error()}
		}
		findings = append(findings, f)
	}
	if findings == nil {
		return []setup.Finding{{Level: setup.OK, Text: "no .env or database.yml here names a PostgreSQL or MySQL database for development"}}
	}
	return findings
}

func (r doctorReport) isRegistered() bool {
	return slices.ContainsFunc(r.Sections, func(s doctorSection) bool { return s.Registered })
}

func (r doctorReport) count(level setup.Level) (n int) {
	for _, section := range r.Sections {
		for _, f := range section.Findings {
			if f.Level == level {
				n++
			}
		}
	}
	return n
}

func (r doctorReport) print() {
	labels := map[setup.Level]string{
		setup.OK: green.paint("ok   "), setup.Note: yellow.paint("note "), setup.ToDo: yellow.paint("to do"),
		setup.Failed: red.paint("FAIL "),
	}
	for _, section := range r.Sections {
		fmt.Println(bold.paint(section.Title))
		for _, f := range section.Findings {
			fmt.Println(" ", labels[f.Level], display.Line(f.Text, 600))
			if f.Fix != "" {
				fmt.Println("       ", display.Line(f.Fix, 600))
			}
		}
	}
	if len(r.NotFound) > 0 {
		names := choice[agent.Client]{nil, r.NotFound}.Names()
		fmt.Println(dim.paint("Not found on this machine: " + strings.Join(names, ", ")))
	}
	fmt.Println()
	switch failures, steps := r.count(setup.Failed), r.count(setup.ToDo); {
	case failures > 0:
		fmt.Println(red.paint(display.Count(failures, "check") + " failed."))
	case steps > 0:
		fmt.Println(yellow.paint("You have " + display.Count(steps, "step") + " left to do."))
	case !r.isRegistered():
		fmt.Println(red.paint("No agent calls shellbrake."), "Run `shellbrake install`.")
	default:
		fmt.Println(green.paint("shellbrake is on."))
	}
}
