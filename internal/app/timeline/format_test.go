package timeline

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// TestStoredFormat opens a store as format 2 was first written. Do not change testdata/v2: people have stores like it.
func TestStoredFormat(t *testing.T) {
	fixture.NeedUnix(t, "paths like the fixture's")
	s := newScene(t, 1<<30)
	must(t, os.CopyFS(s.Dir(), os.DirFS("testdata/v2")))
	s.checkSound()
	p := s.project("/tmp/store2/shop")
	log, err := os.ReadFile(p.file("log"))
	must(t, err)
	for line := range strings.Lines(string(log)) {
		wantSameAgain(t, line, new(event))
	}
	stored, err := os.ReadFile(p.file("state"))
	must(t, err)
	wantSameAgain(t, string(stored), new(state))

	h, err := s.History(string(p.root))
	must(t, err)
	defer h.Close()
	want := []string{
		`ref "refs/heads/spike" 0 ""`, `stash "WIP on main" 0 ""`, `index "staged.md" 0 ""`,
		`file ".env" 600 "K=1\n"`, `file "caf\xe9" 644 "odd\n"`, `file "made.txt" 0 ""`, `file "notes" 755 ""`,
		`file "notes/current" 0 "todo.md"`, `file "notes/todo.md" 644 "todo\n"`, `file "staged.md" 644 "staged\n"`,
	}
	if got := describe(t, h, "684g85"); !slices.Equal(got, want) {
		t.Errorf("the program has changed\n%s", strings.Join(got, "\n"))
	}
	if turn := h.Turn("4wtaez"); turn.Prompt != "tidy up" || h.Call("7h24df").Changes[0].UndoneBy != h.Call("9v6tsa") {
		t.Error("the prompt or the undo is not there")
	}
	if known := h.Known(p.root.child("na\xefve")); len(known) != 1 {
		t.Errorf("the state has %v for a name that is not UTF-8", known)
	}
}

// wantSameAgain fails if reading and writing a record loses or renames anything in it.
func wantSameAgain(t *testing.T, stored string, record any) {
	t.Helper()
	must(t, json.Unmarshal([]byte(stored), record))
	again, err := json.Marshal(record)
	must(t, err)
	var before, after any
	must(t, json.Unmarshal([]byte(stored), &before))
	must(t, json.Unmarshal(again, &after))
	if !reflect.DeepEqual(before, after) {
		t.Errorf("read\n%s\nas\n%s", stored, again)
	}
}
