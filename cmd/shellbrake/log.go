package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// entryFilter picks entries of the log, or of a replay.
type entryFilter struct {
	since, until           moment
	project, session, rule string
	text                   string
}

func filterFlags(flags *pflag.FlagSet) *entryFilter {
	f := new(entryFilter)
	flags.Var(&f.since, "since", "only from this age (2h, 7d) or date (2026-03-01) on")
	flags.Var(&f.until, "until", "only before this age or date")
	flags.StringVar(&f.project, "project", "", "only in this `DIR` or below it, or in a project of this name")
	flags.StringVar(&f.session, "session", "", "only in the conversation whose `ID` starts with this")
	flags.StringVar(&f.rule, "rule", "", "only by the rules that match this `GLOB`")
	flags.StringVar(&f.text, "grep", "", "only where the command or reason holds this `TEXT`, in any letter case")
	return f
}

// fitsPlace tries the filters that do not depend on a verdict.
func (f *entryFilter) fitsPlace(e audit.Entry) bool {
	isTooLate := !f.until.IsZero() && !e.Time.Before(f.until.Time)
	if e.Time.Before(f.since.Time) || isTooLate || !strings.HasPrefix(e.Session, f.session) {
		return false
	}
	if f.project == "" || f.project == filepath.Base(e.Project) {
		return true
	}
	dir, _ := filepath.Abs(f.project)
	return workspace.IsWithin(e.Project, dir) || workspace.IsWithin(e.Dir, dir)
}

func (f *entryFilter) fits(e audit.Entry) bool {
	return glob.Match(cmp.Or(f.rule, "*"), e.Rule) &&
		strings.Contains(strings.ToLower(e.Command+"\n"+e.Reason), strings.ToLower(f.text)) && f.fitsPlace(e)
}

func logCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log [TEXT]",
		Short: "Show what was stopped",
		Args:  atMost(1),
	}
	flags := cmd.Flags()
	filter := filterFlags(flags)
	limit := flags.UintP("limit", "n", 0, "only the last `N` entries")
	summary := flags.Bool("summary", false, "count the entries by rule")
	asJSON := flags.Bool("json", false, "print JSON lines")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		filter.text = cmp.Or(filter.text, strings.Join(args, ""))
		log := audit.Log{Dir: session.Open().Dir}
		var entries []audit.Entry
		damaged, err := log.Read(func(e audit.Entry) {
			if filter.fits(e) {
				entries = append(entries, e)
			}
		})
		if err != nil {
			return err
		}
		if damaged > 0 {
			fmt.Fprintf(os.Stderr, "shellbrake: skipped %s in %s\n", display.Count(damaged, "unreadable line"),
				display.Line(log.Path(), 400))
		}
		if *limit > 0 && *limit < uint(len(entries)) {
			entries = entries[uint(len(entries))-*limit:]
		}
		switch {
		case *summary && *asJSON:
			return display.JSON(os.Stdout, countByRule(entries))
		case *asJSON:
			return printJSONLines(entries)
		case len(entries) == 0, *summary && len(countByRule(entries)) == 0:
			fmt.Println("No entries in", display.Line(log.Path(), 400), "match.")
		case *summary:
			printBars(countByRule(entries), nil)
		default:
			for _, e := range entries {
				fmt.Printf("%s  %s  %s  %s\n    %s\n", e.Time.Local().Format(time.DateTime), actionColumn(e.Action),
					bold.paint(display.Line(e.Rule, 100)), dim.paint(display.Line(e.Dir, 200)),
					display.Line(e.Command, 2*maxShown))
			}
		}
		return nil
	}
	return cmd
}

func printJSONLines(entries []audit.Entry) error {
	for _, e := range entries {
		if err := display.JSON(os.Stdout, e); err != nil {
			return err
		}
	}
	return nil
}

func countByRule(entries []audit.Entry) map[string]int {
	counts := map[string]int{}
	for _, e := range entries {
		if e.IsVerdict() {
			counts[cmp.Or(e.Rule, "(passed)")]++
		}
	}
	return counts
}
