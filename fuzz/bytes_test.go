package fuzz

import (
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// hang is far beyond what the work budget allows, even on a busy machine.
const hang = 2 * time.Minute

// FuzzParse gives arbitrary bytes to parse and the detectors. They are only judged, never run.
func FuzzParse(f *testing.F) {
	for _, rule := range catalog.Rules() {
		for _, line := range rule.Stops {
			f.Add(line)
		}
		for _, line := range rule.Passes {
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		watchdog := time.AfterFunc(hang, func() { panic("no answer within " + hang.String()) })
		defer watchdog.Stop()

		// Without facts, no path that the fuzzer makes up reaches the disk or git.
		report := verdict.Detect(line, verdict.Shared, detectors.Options{})
		for _, found := range report.Findings {
			if found.Rule == nil || found.Command == nil {
				t.Fatalf("a finding lacks its rule or command: %+v", found)
			}
			// Replies are built from these.
			_, _, _ = found.Command.String(), found.Loss(), found.Deletes()
			for _, word := range found.Words {
				if word.Start < 0 || word.Start > word.End || word.End > len(found.Command.Source) {
					t.Errorf("%s places %q at %d to %d in %q", found.Rule.ID, word, word.Start, word.End, found.Command.Source)
				}
			}
		}
		_ = report.ReadOnly()
	})
}
