package saving_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
)

// promised runs a command whose stop is lifted, for an agent that sends no after-call events, and returns its id.
func (s *saveScene) promised(command string) string {
	s.t.Helper()
	s.withoutAfterEvents, s.hasPromise = true, true
	if ran, said := s.call(command); !ran || !strings.Contains(said, "shellbrake undo "+s.latestID()) {
		s.t.Fatalf("nothing was promised: %s", said)
	}
	return s.latestID()
}

func TestPromiseHoldsWithoutAnAfterCallEvent(t *testing.T) {
	for _, command := range []string{
		"git reset -q --hard", "git reset -q --hard main", "git checkout -q -f spike", "git restore .", "git tag -d v0 && git branch -D spike",
		"git stash clear", "git clean -qfdx", "rm -r docs && mkdir docs && echo new > docs/guide.md",
	} {
		t.Run(command, func(t *testing.T) {
			s := newSaveScene(t, catalog.Undoable)
			before := s.work()
			id := s.promised(command)
			s.call(s.opaque("echo later > later.md; git tag later main"))
			s.call(s.opaque("echo latest > later.md; git tag -d later"))
			s.undo(id)
			after := s.work()
			if missing := differences(before, after); len(missing) > 0 {
				t.Errorf("not restored: %q", missing)
			}
			if !strings.Contains(after["/project/later.md"], "latest") || after["refs/tags/later"] != "" {
				t.Error("a later call was taken back too")
			}
		})
	}
}

func TestPromiseSparesWhatThePersonDidNext(t *testing.T) {
	for _, c := range []struct{ command, person, restored string }{
		{"git reset -q --hard", "echo mine > notes/todo.md; echo mine > src/util.py", "/project/src/app.py"},
		{"git reset -q --hard main", "echo mine > src/util.py; git commit -qam mine", "/project/src/app.py"},
		{"git tag -d v0 && git branch -D spike", "echo mine > src/app.py; git switch -qc mine", "refs/heads/spike"},
	} {
		t.Run(c.command, func(t *testing.T) {
			s := newSaveScene(t, catalog.Undoable)
			before := s.work()
			id := s.promised(c.command)
			left := s.work()
			s.shell(c.person)
			worked := s.work()
			s.undo(id)
			after := s.work()
			isPersons := func(name string) bool { return worked[name] != left[name] }
			if changed := differences(worked, after); slices.ContainsFunc(changed, isPersons) || after[c.restored] != before[c.restored] {
				t.Errorf("the undo changed %q", changed)
			}
		})
	}
}

func TestNotesAndOtherLocalRefsComeBack(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell("git notes add -m reviewed && git update-ref refs/keep/idea spike && git update-ref refs/prefetch/x main")
	s.wantUndone(s.opaque("git update-ref -d refs/notes/commits; git update-ref -d refs/keep/idea; git gc -q --prune=now"))
	s.call(s.opaque("git update-ref -d refs/prefetch/x; git notes add -m more main"))
	for _, e := range s.history().Call(s.latestID()).Changes {
		if e.IsLoss() {
			t.Errorf("%s is taken for a loss", e.Name)
		}
	}
}
