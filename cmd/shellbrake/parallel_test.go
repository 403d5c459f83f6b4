package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

const processes = 40

func newPlace(t testing.TB) fixture.Sandbox {
	t.Helper()
	place, err := fixture.New(t.TempDir())
	must(t, err)
	return place
}

func send(t *testing.T, place fixture.Sandbox, session, command string) string {
	t.Helper()
	payload, _ := json.Marshal(map[string]any{"session_id": session, "tool_name": "Bash", "tool_input": map[string]string{"command": command}})
	return runHook(t, place, payload)
}

func person(t *testing.T, place fixture.Sandbox, args ...string) (string, error) {
	t.Helper()
	cmd := exec.Command(binary(t), args...)
	cmd.Dir, cmd.Env = place.Project, place.Environ()
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// denials starts all the processes at once, and counts those that deny.
func denials(t *testing.T, place fixture.Sandbox, command func(i int) string) int {
	t.Helper()
	var group sync.WaitGroup
	var denied atomic.Int32
	for i := range processes {
		group.Go(func() {
			if strings.Contains(send(t, place, "one", command(i)), `"deny"`) {
				denied.Add(1)
			}
		})
	}
	group.Wait()
	return int(denied.Load())
}

func codeIn(reply string) string {
	return regexp.MustCompile(`shellbrake allow (\w+)`).FindStringSubmatch(reply)[1]
}

// age makes all state look older.
func age(t *testing.T, place fixture.Sandbox, by time.Duration) {
	t.Helper()
	then := time.Now().Add(-by)
	must(t, filepath.Walk(filepath.Join(place.Home, ".local/state/shellbrake"), func(file string, _ os.FileInfo, _ error) error {
		return os.Chtimes(file, then, then)
	}))
}

func TestOneOfManyIsDeferred(t *testing.T) {
	if got := denials(t, newPlace(t), func(int) string { return "gh api user" }); got != 1 {
		t.Errorf("%d of the same call were deferred, want 1", got)
	}
}

func TestNoDeferralIsForgotten(t *testing.T) {
	place := newPlace(t)
	command := func(i int) string { return fmt.Sprint("gh api users/", i) }
	if first, second := denials(t, place, command), denials(t, place, command); first != processes || second != 0 {
		t.Errorf("%d were deferred and then %d, want %d and then 0", first, second, processes)
	}
}

func TestCodeIsSpentOnce(t *testing.T) {
	place := newPlace(t)
	_, err := person(t, place, "allow", strings.ToLower(codeIn(send(t, place, "one", "crontab -r"))))
	must(t, err)
	if got := denials(t, place, func(int) string { return "crontab -r" }); got != processes-1 {
		t.Errorf("%d were let through, want 1", processes-got)
	}
}

func TestCodeAndGrantExpire(t *testing.T) {
	place := newPlace(t)
	late, timely := codeIn(send(t, place, "one", "git push -f")), codeIn(send(t, place, "one", "git push -f"))
	_, err := person(t, place, "allow", timely)
	must(t, err)
	age(t, place, 61*time.Minute)
	if output, err := person(t, place, "allow", late); err == nil || !strings.Contains(output, "more than an hour old") {
		t.Errorf("an old code got %q", output)
	}
	if send(t, place, "one", "git push -f") == "" {
		t.Error("an old grant let the call through")
	}
}

func TestConversationsExpire(t *testing.T) {
	place := newPlace(t)
	send(t, place, "one", "gh api user")
	age(t, place, 29*24*time.Hour)
	if reply := send(t, place, "one", "gh api user"); reply != "" {
		t.Errorf("after 29 days the repeat got %s", reply)
	}
	age(t, place, 31*24*time.Hour)
	send(t, place, "two", "gh api user")
	if kept, _ := os.ReadDir(filepath.Join(place.Home, ".local/state/shellbrake/v1/conversations")); len(kept) != 1 {
		t.Errorf("after 31 days %d conversations are kept, want only the new one", len(kept))
	}
}

func TestRotationLosesNoLine(t *testing.T) {
	place := newPlace(t)
	state := filepath.Join(place.Home, ".local/state/shellbrake")
	// A few lines short of full, so that it rotates while the processes write.
	files := map[string]string{"log.jsonl": strings.Repeat(" ", 10<<20-3000) + "\n"}
	for n := 1; n <= 5; n++ {
		files[fmt.Sprint("log.jsonl.", n)] = fmt.Sprintf(`{"command":"generation %d"}`+"\n", n)
	}
	must(t, fixture.Write(state, files))
	denials(t, place, func(i int) string { return fmt.Sprint("crontab -r -u user", i) })

	output, err := person(t, place, "log", "--json")
	must(t, err)
	if got := strings.Count(output, "files.crontab-remove"); got != processes {
		t.Errorf("the log has %d stops, want %d", got, processes)
	}
	if got := regexp.MustCompile(`generation \d`).FindAllString(output, -1); fmt.Sprint(got) != "[generation 4 generation 3 generation 2 generation 1]" {
		t.Errorf("the old files are %v, want all but the fifth, oldest first", got)
	}
}
