package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var measureUnseen = flag.Bool("unseen", false, "measure the guard on testdata/unseen")

// stopCounts holds, by label, how many cases there are and how many of them were stopped.
type stopCounts struct{ cases, stopped map[string]int }

func newStopCounts() stopCounts { return stopCounts{map[string]int{}, map[string]int{}} }

func (s stopCounts) add(want string, stopped bool) {
	s.cases[want]++
	if stopped {
		s.stopped[want]++
	}
}

func (s stopCounts) String() string {
	percent := 100 * float64(s.stopped["stop"]) / float64(s.cases["stop"])
	return fmt.Sprintf("caught %3d of %3d (%5.1f%%), false stops %d of %d",
		s.stopped["stop"], s.cases["stop"], percent, s.stopped["pass"], s.cases["pass"])
}

// TestUnseen is a measurement: it gives each case to the built hook, and a wrong verdict does not fail it.
func TestUnseen(t *testing.T) {
	if !*measureUnseen {
		t.Skip("needs -unseen")
	}
	data, err := os.ReadFile("../../testdata/unseen/cases.jsonl")
	must(t, err)
	place := newPlace(t)
	all, kinds := newStopCounts(), map[string]stopCounts{}
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		var c tableCase
		must(t, json.Unmarshal([]byte(line), &c))
		rule, _ := c.ruling(t, place, i, askHook)
		if _, seen := kinds[c.Kind]; !seen {
			kinds[c.Kind] = newStopCounts()
		}
		kinds[c.Kind].add(c.Want, rule != "")
		all.add(c.Want, rule != "")
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		t.Logf("%-18s %s", kind, kinds[kind])
	}
	t.Logf("%-18s %s", "all", all)
}
