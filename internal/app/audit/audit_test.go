package audit

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

func TestMain(m *testing.M) {
	timelimit.Factor = "60"
	os.Exit(m.Run())
}

func TestTornLineKeepsTheNext(t *testing.T) {
	log := Log{Dir: t.TempDir()}
	const torn = `{"v":1,"time":"2026-03-01T10:00:00Z","command":"git pu`
	const joined = torn + `{"v":1,"time":"2026-03-01T10:00:01Z","command":"joined"}` + "\n"
	if err := os.WriteFile(log.Path(), []byte(joined+torn), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := log.Append(Entry{Command: "appended"}); err != nil {
		t.Fatal(err)
	}

	var commands []string
	damaged, err := log.Read(func(e Entry) { commands = append(commands, e.Command) })
	if err != nil || damaged != 2 || !slices.Equal(commands, []string{"joined", "appended"}) {
		t.Errorf("read %q and %d damaged lines, error %v", commands, damaged, err)
	}
	data, _ := os.ReadFile(log.Path())
	if lines := strings.Split(string(data), "\n"); len(lines) != 4 || !json.Valid([]byte(lines[2])) {
		t.Errorf("other readers would not find the new entry on a line of its own:\n%s", data)
	}
}

func TestRotationGivesUpAFileOnlyWhenAllAreTaken(t *testing.T) {
	for _, test := range []struct{ name, before, after string }{
		{"all are taken", "abcde", "0abcd"},
		{"the last rotation could not rename the current file", "-abcd", "0abcd"},
		{"it could not rename an older one", "ab-cd", "0abcd"},
	} {
		log := Log{Dir: t.TempDir()}
		// Each file starts with a letter, and - stands for a missing one.
		for n, letter := range "0" + test.before {
			if letter == '-' {
				continue
			}
			if err := os.WriteFile(log.generation(n), []byte{byte(letter)}, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := errors.Join(os.Truncate(log.Path(), maxSize), log.Append(Entry{})); err != nil {
			t.Fatal(err)
		}
		after := ""
		for n := 1; n <= keptFiles; n++ {
			data, _ := os.ReadFile(log.generation(n))
			after += string(append(data, '-')[0])
		}
		if after != test.after {
			t.Errorf("%s: the older files are %s, want %s", test.name, after, test.after)
		}
	}
}

func TestParallelWritersLoseNothingToARotation(t *testing.T) {
	for range 20 {
		log := Log{Dir: t.TempDir()}
		if err := errors.Join(os.WriteFile(log.Path(), nil, 0o600), os.Truncate(log.Path(), maxSize)); err != nil {
			t.Fatal(err)
		}
		errs := make([]error, 6)
		var writers sync.WaitGroup
		for i := range errs {
			writers.Go(func() { errs[i] = log.Append(Entry{}) })
		}
		writers.Wait()
		entries := 0
		_, readErr := log.Read(func(Entry) { entries++ })
		if err := errors.Join(append(errs, readErr)...); err != nil || entries != len(errs) {
			t.Fatalf("the log has %d of %d entries (%v)", entries, len(errs), err)
		}
	}
}

func TestEntryIsWrittenWithoutItsTurn(t *testing.T) {
	log := Log{Dir: t.TempDir()}
	unusableLock := os.Mkdir(filepath.Join(log.Dir, "log.lock"), 0o700)
	if err := errors.Join(unusableLock, log.Append(Entry{Command: "appended"})); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(log.Path()); !strings.Contains(string(data), "appended") {
		t.Errorf("the log holds %q", data)
	}
}
