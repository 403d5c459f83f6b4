package session

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// answer runs one step in each of the registrations at once. It returns the results, and how often the step ran.
func answer(c Conversation, id string, registrations ...string) (results []string, runs int) {
	var count atomic.Int32
	var group sync.WaitGroup
	results = make([]string, len(registrations))
	for i, registration := range registrations {
		group.Go(func() {
			results[i] = c.Call(id, "rm x", registration).Once("save", func() string {
				return fmt.Sprint(count.Add(1))
			})
		})
	}
	group.Wait()
	return results, int(count.Load())
}

func TestStepRunsOnceForEachCall(t *testing.T) {
	c := Store{t.TempDir()}.Conversation("one")
	for i, call := range []struct {
		id            string
		registrations []string
		runs          int
	}{
		{"a", []string{"plugin", "settings", "settings"}, 1},
		{"a", []string{"settings"}, 0},
		{"b", []string{"plugin", "settings"}, 1},
		{"", []string{"plugin", "settings"}, 1},
		{"", []string{"plugin", "settings"}, 1}, // the agent tries again
		{"", []string{"plugin"}, 1},             // the client stops at the first entry that denies
		{"", []string{"plugin"}, 1},
		{"", []string{"settings"}, 0},
	} {
		results, runs := answer(c, call.id, call.registrations...)
		if runs != call.runs || results[0] != "1" || results[len(results)-1] != "1" {
			t.Errorf("call %d ran its step %d times, want %d, with the results %q", i, runs, call.runs, results)
		}
	}
}

func TestIDCanBeUsedAgain(t *testing.T) {
	c := Store{t.TempDir()}.Conversation("one")
	call := c.Call("a", "rm x", "")
	then := time.Now().Add(-2 * sameCallWithID)
	age := func() { _ = os.Chtimes(call.file, then, then) }
	for name, pass := range map[string]func(){"ended": call.End, "old": age} {
		answer(c, "a", "settings")
		pass()
		if _, runs := answer(c, "a", "settings"); runs != 1 {
			t.Errorf("the %s call was joined", name)
		}
	}
}

func TestStepRunsWithoutState(t *testing.T) {
	if _, runs := answer(Store{os.DevNull}.Conversation("one"), "a", "plugin", "settings"); runs != 2 {
		t.Errorf("the step ran %d times, want once in each process", runs)
	}
}
