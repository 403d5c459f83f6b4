package timeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// prompt begins a turn, well apart from what the person does before and after.
func (s *scene) prompt() {
	time.Sleep(5 * clockLag)
	must(s.t, s.Prompt(s.Project, "agent", "one", "go on"))
}

func (s *scene) expectOwn(paths map[string]bool) {
	s.t.Helper()
	work := s.TurnWork(s.Project, "one")
	for name, want := range paths {
		committed, _ := s.Git("rev-parse", "-q", "--verify", "HEAD:"+name)
		if got := work.Holds(s.at(name), strings.TrimSpace(committed)); got != want {
			s.t.Errorf("%s is the turn's own: %v", name, got)
		}
	}
}

func (s *scene) moving(from, to string) func() {
	return func() {
		must(s.t, os.MkdirAll(filepath.Dir(s.at(to)), 0o700))
		must(s.t, os.Rename(s.at(from), s.at(to)))
	}
}

func TestWhatATurnMakesIsItsOwnUntilTheNextPrompt(t *testing.T) {
	s := newScene(t, 1<<30)
	s.Excluded = func(path string) bool { return filepath.Ext(path) == ".pem" }
	s.overwrite("unprompted/a", "a")
	s.expectOwn(map[string]bool{"unprompted": false})

	s.put("backups/old.bak", "the person's")
	s.prompt()
	for _, name := range []string{"probe/a", "added/a", "edited/a", "shared/a", "backups/a", "keys/a.pem"} {
		s.overwrite(name, name)
	}
	s.overwrite("probe/a", "again")
	time.Sleep(5 * clockLag)
	s.put("added/b", "the person's")
	s.put("edited/a", "the person's")
	s.overwrite("edited/a", "the person's, and more")
	other := s.request("shared/b")
	other.Conversation = "two"
	s.call(other, func() { s.put("shared/b", "b") })
	s.expectOwn(map[string]bool{
		"probe": true, "probe/a": true, "added/a": true, "missing": false, "unprompted": false, "notes": false,
		"added": false, "edited": false, "shared": false, "backups": false, "keys": false,
	})

	s.prompt()
	s.expectOwn(map[string]bool{"probe": false})
}

func TestAnEditIsATurnsOwnIfTheFileWasAsCommitted(t *testing.T) {
	s := newScene(t, 1<<30)
	s.put("docs/guide.md", "staged by the person")
	s.git("add docs/guide.md")
	s.prompt()
	s.overwrite("README.md", "by a file tool")
	s.call(s.request(), func() {
		for _, name := range []string{"src/util.py", "src/app.py", "docs/guide.md"} {
			s.put(name, "formatted "+name)
		}
	})
	s.expectOwn(map[string]bool{"README.md": true, "src/util.py": true, "src/app.py": false, "docs/guide.md": false})
}

func TestMovingWorkDoesNotMakeItATurnsOwn(t *testing.T) {
	s := newScene(t, 1<<30)
	s.put("draft.md", "the person's draft")
	s.git("stash -q")
	s.prompt()
	s.overwrite("own.txt", "own")
	s.call(s.request(), s.moving("own.txt", "kept/own.txt"))
	s.call(s.request(), s.moving("notes/todo.md", "taken/todo.md"))
	s.call(s.request(), s.moving("draft.md", "README.md"))
	s.call(s.request(), func() { s.git("stash pop -q") })
	s.expectOwn(map[string]bool{"kept": true, "taken": false, "README.md": false, "src/app.py": false})
}

func TestTheLastCopyOfThePersonsWorkIsNotATurnsOwn(t *testing.T) {
	s := newScene(t, 1<<30)
	for _, name := range []string{"removed.md", "replaced.md", "packed.md", "rewritten.md", "left.md"} {
		s.put(name, "the person's "+name)
	}
	s.prompt()
	for _, name := range []string{"removed.md", "replaced.md", "left.md"} {
		s.overwrite("copies/"+name, "the person's "+name)
	}
	s.remove("removed.md")
	s.overwrite("replaced.md", "another text")
	s.call(s.request(), func() {
		s.put("archive/packed.md.gz", "its text, packed")
		s.removing("packed.md")()
	})
	s.remove("rewritten.md")
	s.overwrite("rewritten.md", "the person's, and more")
	s.expectOwn(map[string]bool{
		"copies/left.md": true, "copies/removed.md": false, "copies/replaced.md": false, "archive": false, "rewritten.md": false,
	})
}

func TestTheDisksTimesTellOfWhatTheLogLacks(t *testing.T) {
	s := newScene(t, 1<<30)
	if identityOf(Name(s.Project)).Born == 0 {
		t.Skip("this disk keeps no time of birth")
	}
	s.put("../thesis.md", "the person's")
	s.prompt()
	s.call(s.request(), func() {
		time.Sleep(clockLag)
		s.git("clone -q --no-local . clone")
		s.moving("../thesis.md", "fetched/thesis.md")()
		time.Sleep(clockLag)
	})
	s.expectOwn(map[string]bool{"clone": true, "fetched": false})

	time.Sleep(5 * clockLag)
	s.put("clone/README.md", "the person's")
	s.expectOwn(map[string]bool{"clone": false})
}
