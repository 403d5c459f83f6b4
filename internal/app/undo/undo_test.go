package undo_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// unsaved adds a branch, a tag, a stash, a staged edit and more untracked files.
const unsaved = `
git switch -qc spike; echo idea >docs/spike.md; git add docs; git commit -qm spike; git tag v0; git switch -q feature
put b.txt 9 shelved; git stash -q; put a.txt 2 staged; git add a.txt; put a.txt 20 unstaged
echo deploy >notes/deploy.sh; chmod 750 notes/deploy.sh; ln -s todo.md notes/current; echo odd >$'odd\nname'`

func TestUndoBringsBackALoss(t *testing.T) {
	for _, script := range []string{
		"rm -r notes", ": >a.txt", "chmod 600 notes/deploy.sh", "rm -r notes; echo file >notes", "rm .env; ln -s a.txt .env",
		"git reset -q --hard HEAD~1", "git checkout -q .", "git clean -qfd", "git reset -q", "git stash clear",
		"git branch -D spike; git tag -d v0; git reflog expire --expire=now --all; git gc -q --prune=now",
		"git commit -q --amend -m other", "git checkout -qf spike", "rm -rf .git", "rm -rf .git a.txt src",
	} {
		t.Run(script, func(t *testing.T) {
			s := newScene(t)
			s.person(unsaved)
			before := s.work()
			s.program(script)
			s.wantWhole("undo")
			s.wantWork("after the undo", before)
			s.person("git fsck --no-dangling")
			s.wantLeft("undo", undo.ErrNothing.Error())
		})
	}
}

func TestUndoDeletesNothingAndKeepsCommits(t *testing.T) {
	s := newScene(t)
	s.program("rm notes/todo.md; echo new >new.txt; put a.txt 1 work; git commit -qm work a.txt; git branch more")
	s.wantWhole("undo")
	s.person("test -f notes/todo.md -a -f new.txt; grep work a.txt; git log --format=%s | grep work; git rev-parse more")
	s.wantLeft("undo", undo.ErrNothing.Error())
}

func TestUndoMergesAroundLaterEdits(t *testing.T) {
	s := newScene(t)
	s.program("put a.txt 2 wrong")
	s.person("put a.txt 20 mine")
	id := s.wantWhole("undo")
	s.person("grep mine a.txt; test $(grep -c wrong a.txt) = 0")
	s.wantWhole("undo " + id)
	s.person("grep mine a.txt; grep wrong a.txt")
}

func TestUndoPassesOverAConflict(t *testing.T) {
	s := newScene(t)
	s.call("rm notes/todo.md")
	s.program("put a.txt 3 three")
	s.person("put a.txt 3 mine")
	s.wantWhole("undo")
	s.wantLeft("undo", "the same lines have changed since")
	s.person("test -f notes/todo.md; grep mine a.txt")
	s.wantWhole("undo --force")
	s.person("git diff --quiet a.txt")
}

func TestUndoOfAPathIsWhoeverLostIt(t *testing.T) {
	s := newScene(t)
	s.call("echo two hours > notes/todo.md")
	s.person("rm notes/todo.md")
	s.wantWhole("undo notes/todo.md")
	s.person("grep hours notes/todo.md")
}

func TestOwners(t *testing.T) {
	const lose, edit = "rm notes/todo.md", "put a.txt 1 other"
	for name, play := range map[string]func(s *scene){
		"a declined call":         func(s *scene) { s.call(lose); s.begin(opaque); s.person(edit) },
		"a declined write":        func(s *scene) { s.call(lose); s.begin("echo > a.txt"); s.person(edit) },
		"a server left running":   func(s *scene) { s.call(lose); s.begin(opaque)(true); s.person(edit) },
		"a job with &":            func(s *scene) { s.call(lose); s.begin(opaque + " &")(false); s.person(edit) },
		"a background job's loss": func(s *scene) { s.begin(opaque)(true); s.person(lose + "; " + edit) },
		"a write beside a long call": func(s *scene) {
			endWrite := s.begin("echo > a.txt")
			end := s.begin(opaque)
			s.person(edit)
			endWrite(false)
			s.person(lose)
			end(false)
		},
		"calls of two conversations that overlap": func(s *scene) {
			endFirst := s.begin(opaque)
			s.session = "two"
			end := s.begin(opaque)
			s.person(lose + "; " + edit)
			endFirst(false)
			end(false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			play(s)
			s.wantWhole("undo")
			s.person("test -f notes/todo.md; grep other a.txt")
		})
	}
}

func TestAnAgentGetsOnlyItsOwnConversation(t *testing.T) {
	s := newScene(t)
	s.call("rm notes/todo.md")
	s.session = "two"
	s.program("put b.txt 7 seven")
	by := s.caller()
	by.Conversations = []string{"one"}
	plan, err := (&undo.Command{}).Plan(t.Context(), by)
	must(t, err)
	defer plan.Close()
	plan.Apply(by.Store, "undo", "")
	s.person("test -f notes/todo.md; grep seven b.txt")
}

func TestARenamedProjectKeepsItsTimeline(t *testing.T) {
	s := newScene(t)
	s.program("rm notes/todo.md; git reset -q --hard HEAD~1")
	former := s.Project
	s.Project = filepath.Join(s.Home, "store")
	must(t, os.Rename(former, s.Project))
	s.wantWhole("undo")
	s.person("test -f notes/todo.md -a -f a.txt -a ! -e " + former)
}

func TestRestoreFollowsNoLink(t *testing.T) {
	s := newScene(t)
	s.call("rm notes/todo.md")
	s.person("rmdir notes; mkdir ~/elsewhere; ln -s ~/elsewhere notes")
	s.wantLeft("undo", "is a link now")
	s.person(`test -z "$(ls -A ~/elsewhere)"`)
}

func TestTheNoticeNamesWhatVanished(t *testing.T) {
	for script, want := range map[string]string{
		"rm notes/todo.md README.md": "git does not have: notes/todo.md.",
		"rm -rf .git":                "git does not have: .git.",
		"mv notes/todo.md done.md":   "",
		"git stash -qu":              "",
		"git add -A; git commit -qm all; git switch -q main": "",
		"git worktree add -q wt; git worktree remove wt":     "",
	} {
		if got := newScene(t).program(script); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("after %s the guard says %q", script, got)
		}
	}
}

func TestSQLiteGoesBackWithItsLogAndNotWhileOpen(t *testing.T) {
	fixture.Need(t, "sqlite3")
	s := newScene(t)
	s.person("rm app.db; sqlite3 app.db 'pragma journal_mode=wal; create table t(n); insert into t values (1)'")
	s.program(`sqlite3 app.db '.dbconfig no_ckpt_on_close on' 'delete from t'; test -s app.db-wal`)
	file, err := os.Open(filepath.Join(s.Project, "app.db"))
	must(t, err)
	s.wantLeft("undo", "has the database open")
	must(t, file.Close())
	s.wantWhole("undo")
	if rows := s.person("sqlite3 app.db 'select count(*) from t'"); rows != "1" {
		t.Errorf("the table has %s rows", rows)
	}
}

func TestAnotherProgramsFolderIsNeverRestoredInPart(t *testing.T) {
	s := newScene(t)
	s.person("mkdir -p data/pg/base .jj/repo; echo 15 >data/pg/PG_VERSION; echo old | tee data/pg/base/1 .jj/repo/op")
	s.program("echo new | tee data/pg/base/1 .jj/repo/op; rm notes/todo.md")
	s.wantWhole("undo")
	s.person("test -f notes/todo.md; grep new data/pg/base/1; grep new .jj/repo/op")

	s.profile = catalog.Undoable
	s.call("rm -r data/pg")
	s.wantWhole("undo")
	s.person("grep 15 data/pg/PG_VERSION")
}

func TestTheHookSavesForAnUndoInASandbox(t *testing.T) {
	s := newScene(t)
	s.prompt("work")
	s.program("put a.txt 1 one; echo new >new.txt; git add -A; git commit -qm work; rm notes/todo.md")
	before := s.work()
	end := s.begin("shellbrake rewind --yes")
	by := s.caller()
	plan, err := (&undo.Command{IsRewind: true}).Plan(t.Context(), by)
	must(t, err)
	defer plan.Close()
	savedAs := guard.AgentNotes(s.Project, true)[0].SavedAs
	unwritable := timeline.Open(filepath.Join(s.Project, "a.txt"), s.Home, by.Store.Settings)
	if id := plan.Apply(unwritable, "rewind", savedAs); id != savedAs || !plan.IsDone() || !regexp.MustCompile(`^\w{6}$`).MatchString(id) {
		t.Fatalf("got the id %q, and %d steps blocked", id, plan.Count(undo.Blocked))
	}
	end(false)
	s.person("test ! -e new.txt -a -f notes/todo.md")
	s.wantLeft("rewind", undo.ErrNothing.Error())
	s.wantWhole("undo " + savedAs)
	s.wantWork("after undoing the rewind", before)
}
