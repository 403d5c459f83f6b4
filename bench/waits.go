//go:build unix

package main

// The headline is the time that a hook adds to a call: the event before it plus the event after it. A few calls
// cost many times what the rest do, so it is a mean over a mix of commands, where a median would hide them.

import (
	"fmt"
	"strings"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// waits are the headline's subjects in one repository. rival may be nil.
type waits struct {
	title                     string
	mix, rival, sweep, status *subject
}

func (b *bench) newWaits(title string, at fixture.Sandbox) waits {
	mix, runs := shellCalls("Bash", b.commands...), b.rounds*callsPerRound
	whole := func(name string, calls []call, runs int) *subject {
		return &subject{name: name, argv: b.hook, at: at, calls: calls, runs: runs, edits: true, events: bothEvents}
	}
	w := waits{
		title: title,
		mix:   whole("shellbrake", mix, max(runs/len(mix), 1)*len(mix)), // each command counts as often as the others
		sweep: whole("shellbrake's sweep", unknownCalls(), runs/4),
		status: &subject{
			name: "git status", argv: []string{"git", "--no-optional-locks", "status", "--porcelain"},
			at: at, calls: unknownCalls(), runs: runs / 4, want: "src/app.py",
		},
	}
	if b.withRival { // it asks for no event after a call, and stops some commands that shellbrake passes
		w.rival = &subject{name: rival, argv: b.rivalHook(), at: at, calls: mix, runs: runs / 10, want: anyReply}
	}
	return w
}

func (w waits) subjects() []*subject {
	if w.rival == nil {
		return []*subject{w.mix, w.sweep, w.status}
	}
	return []*subject{w.mix, w.sweep, w.status, w.rival}
}

func printWaits(columns []waits) {
	row := func(name string, cell func(waits) string) {
		fmt.Printf("| %s |", name)
		for _, w := range columns {
			fmt.Printf(" %s |", cell(w))
		}
		fmt.Println()
	}
	ms := func(value float64) string { return fmt.Sprintf("%.1f ms", value) }
	row("Wait for one call", func(w waits) string { return w.title })
	fmt.Println("|---|" + strings.Repeat("--:|", len(columns)))
	row("**shellbrake, mean of both events**", func(w waits) string { return ms(w.mix.times.mean()) })
	if columns[0].rival != nil {
		row(rival+", mean of its one event", func(w waits) string { return ms(w.rival.times.mean()) })
	}
	row("shellbrake, 95th percentile", func(w waits) string { return ms(w.mix.times.percentile(95)) })
	row("Mean time in the background, not waited for", func(w waits) string { return ms(w.mix.lingering.mean()) })
	row("A sweep's two events, median", func(w waits) string { return ms(w.sweep.times.percentile(50)) })
	row("`git status`, median", func(w waits) string { return ms(w.status.times.percentile(50)) })
	row("The sweep, as a multiple of `git status`", func(w waits) string {
		return fmt.Sprintf("%.2f", w.sweep.times.percentile(50)/w.status.times.percentile(50))
	})
}
