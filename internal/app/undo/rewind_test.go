package undo_test

import (
	"path/filepath"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/undo"
)

func TestEachRewindGoesOneTurnFurther(t *testing.T) {
	s := newScene(t)
	var states []work
	for _, script := range []string{"echo one >new.txt", "echo two >new.txt; git add -A; git commit -qm two", "rm new.txt; mkdir -p x/y"} {
		states = append(states, s.work())
		s.prompt("a question")
		s.prompt(script)
		s.call(script)
	}
	for i := range states {
		s.wantWhole("rewind")
		s.wantWork("after a rewind", states[len(states)-1-i])
	}
	s.wantLeft("rewind", undo.ErrNothing.Error())
}

func TestRewindGoesPastAConflictOnlyOnceItIsShown(t *testing.T) {
	s := newScene(t)
	s.prompt("first")
	s.program("put b.txt 1 first")
	s.prompt("second")
	s.program("put a.txt 1 second; echo new >new.txt; echo new >adopted.txt")
	s.person("put a.txt 1 mine; echo more >>adopted.txt")
	s.wantLeft("rewind", "someone else has changed it")
	s.person("grep first b.txt; test ! -e new.txt")
	s.wantWhole("rewind")
	s.person("git diff --quiet b.txt; grep mine a.txt; grep more adopted.txt")
}

func TestRewindByAgeAndKeepingNewFiles(t *testing.T) {
	s := newScene(t)
	for _, script := range []string{"put a.txt 1 one; echo one >new.txt", "echo two >new.txt; git add new.txt; git commit -qm two"} {
		s.prompt("go on")
		s.program(script)
	}
	s.wantWhole("rewind 1h --keep-new")
	s.person("git diff --quiet HEAD; grep two new.txt; git log -1 --format=%s | grep start")
}

func TestRewindStaysInItsConversation(t *testing.T) {
	s := newScene(t)
	s.program("put a.txt 1 one")
	s.session = "two"
	s.program("put a.txt 9 two")
	s.wantWhole("rewind --session on")
	s.person("grep two a.txt; test $(grep -c one a.txt) = 0")
	s.wantLeft("rewind --session three", "no saved conversation")
}

func TestRewindRemovesOnlyWhatItSawMade(t *testing.T) {
	s := newScene(t)
	s.person("mkdir -p out empty; echo mine >out/result.txt; echo out/ >>.git/info/exclude; sleep 0.05")
	s.prompt("go on")
	s.program(": >.git/info/exclude; touch out/result.txt; echo new >empty/new.txt; git init -q nested; echo x >nested/x")
	s.wantWhole("rewind")
	s.person("grep mine out/result.txt; test -d empty -a ! -e empty/new.txt -a -f nested/.git/config")
}

// latestID is that of the latest call.
func (s *scene) latestID() string {
	calls := s.history().Calls
	return calls[len(calls)-1].ID
}

func TestRewindDoesNotJamOnATurnThatStays(t *testing.T) {
	s := newScene(t)
	s.prompt("first")
	s.program("put b.txt 1 first")
	s.prompt("second")
	s.program("put b.txt 9 second")
	second := s.history().Turns[1].ID
	s.prompt("a question")
	s.prompt("third")
	s.program("put a.txt 1 third")
	s.person("put a.txt 1 mine")
	plan, err := s.plan("rewind")
	must(t, err)
	defer plan.Close()
	if plan.Count(undo.Ready) > 0 || plan.Earlier.ID != second {
		t.Fatalf("the plan has %d steps and leads on to %q", plan.Count(undo.Ready), plan.Earlier.Prompt)
	}
	s.wantLeft("rewind "+second, "the same lines")
	s.wantWhole("rewind")
	s.person("git diff --quiet b.txt; grep mine a.txt")
}

func TestRewindFinishesATurnThatWasRewoundInPart(t *testing.T) {
	s := newScene(t)
	s.prompt("first")
	s.program("put b.txt 1 first")
	s.prompt("second")
	s.program("echo new >new.txt")
	s.program("put a.txt 1 second")
	s.wantWhole("rewind " + s.latestID())
	s.wantWhole("rewind")
	s.person("grep first b.txt; test ! -e new.txt")
}

func TestRewindTakesNoEarlierTurnInPlaceOfTheLatest(t *testing.T) {
	for name, latest := range map[string]func(*scene){
		"interrupted":  func(s *scene) { s.begin(opaque); s.person("put a.txt 1 mess") },
		"in another":   func(s *scene) { s.session = "two"; s.begin(opaque); s.person("put a.txt 1 mess") },
		"only a clone": func(s *scene) { s.program("sleep 0.05; git clone -q . copy") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.prompt("good")
			s.program("put b.txt 1 good")
			s.prompt("bad")
			latest(s)
			s.goBack("rewind")
			s.person("grep good b.txt")
		})
	}
}

func TestRewindLeavesAMovedFileThatCannotGoBack(t *testing.T) {
	s := newScene(t)
	s.call("mv notes/todo.md one.md")
	s.call("mv one.md two.md")
	s.person("cp two.md ~/was; echo another >notes/todo.md")
	s.wantLeft("rewind", "two.md: it cannot be moved back")
	s.person("cmp two.md ~/was")
}

func TestAConversationInTheFolderAboveCountsWhereItChangedTheProject(t *testing.T) {
	s := newScene(t)
	above, other := *s, *s
	above.Project, above.session = s.person("cd ..; pwd"), "two"
	other.Project = s.person("git init -q ../other; cd ../other; pwd")
	s.program("put b.txt 1 own")
	above.call("echo above >" + s.Project + "/a.txt")
	other.wantLeft("rewind", undo.ErrNothing.Error())
	other.wantLeft("undo", undo.ErrNothing.Error())
	for _, line := range []string{"undo", "rewind"} {
		id := s.wantWhole(line)
		s.person("git diff --quiet a.txt; grep own b.txt")
		s.wantWhole("undo " + id)
	}
}

func TestRewindNamesANewFolderThatItCannotEmpty(t *testing.T) {
	s := newScene(t)
	s.person("mkdir -p web/node_modules; echo dependency >web/node_modules/a.js; echo page >web/index.html")
	s.call("mv web app")
	plan, err := s.plan("rewind")
	must(t, err)
	defer plan.Close()
	if folders := plan.FilledFolders(); len(folders) != 1 || filepath.Base(string(folders[0])) != "app" {
		t.Errorf("got %q, want app", folders)
	}
}
