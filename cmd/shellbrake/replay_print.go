package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/replay"
)

func (r *replayReport) print(verbose bool) {
	stops, deferrals := splitDeferrals(r.Stops())
	fmt.Printf("Of %s in %s, shellbrake would have stopped %d, judged by the files as they are today.\n",
		display.Count(r.Calls, "tool call"), display.Count(r.transcripts, "transcript"), len(stops))
	if r.skipped > 0 {
		fmt.Printf("It skipped %s that it could not read as a transcript.\n", display.Count(r.skipped, "file"))
	}
	printBars(countByRule(stops), func(rule string) { printExamples(stops, rule, verbose) })
	if len(deferrals) > 0 {
		fmt.Printf("\nIt would have deferred %d. The agent gets advice and may try again, and nobody is asked.\n",
			len(deferrals))
		printBars(countByRule(deferrals), func(rule string) { printExamples(deferrals, rule, verbose) })
	}
	if len(r.StopsUnder(replay.Profiles[0])) > 0 {
		r.printComparison()
	}
}

func splitDeferrals(entries []audit.Entry) (stops, deferrals []audit.Entry) {
	for _, e := range entries {
		if e.Action == catalog.Defer.String() {
			deferrals = append(deferrals, e)
		} else {
			stops = append(stops, e)
		}
	}
	return stops, deferrals
}

func printExamples(entries []audit.Entry, rule string, all bool) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e audit.Entry) bool { return e.Rule != rule })
	if !all {
		entries = entries[max(0, len(entries)-3):]
	}
	for _, e := range entries {
		fmt.Println("   ", dim.paint(e.Time.Local().Format(time.DateOnly)), display.Line(e.Command, maxShown))
	}
}

// printComparison prints a column for each profile: its stops, in all and by rule, and then its deferrals.
func (r *replayReport) printComparison() {
	type row [len(replay.Profiles)]int
	var stopped, deferred row
	byRule := map[string]row{}
	for column, profile := range replay.Profiles {
		stops, deferrals := splitDeferrals(r.StopsUnder(profile))
		stopped[column], deferred[column] = len(stops), len(deferrals)
		for rule, count := range countByRule(stops) {
			counts := byRule[rule]
			counts[column] = count
			byRule[rule] = counts
		}
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	printRow := func(label string, counts row) {
		fmt.Fprint(table, label)
		for column, count := range counts {
			fmt.Fprintf(table, "\t%*d", len(replay.Profiles[column]), count)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprint(table, "\nBy profile")
	for _, profile := range replay.Profiles {
		fmt.Fprint(table, "\t", profile)
	}
	fmt.Fprintln(table)
	printRow("stopped", stopped)
	for _, rule := range slices.SortedFunc(maps.Keys(byRule), func(a, b string) int {
		return cmp.Or(byRule[b][0]-byRule[a][0], cmp.Compare(a, b))
	}) {
		printRow("  "+display.Line(rule, 60), byRule[rule])
	}
	printRow("deferred", deferred)
	_ = table.Flush() // as with the lines above, nobody is left to tell
}
