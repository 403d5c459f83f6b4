package saving_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/saving"
)

func TestWhatOutlivesItsLine(t *testing.T) {
	g := newSaveScene(t, catalog.Standard).guard()
	for command, want := range map[string]bool{
		"tool &": true, "(tool &); ls": true, "sh -c 'tool &'": true, "nohup tool": true, "setsid tool": true,
		"tmux new -d tool": true, "docker run -dit img": true, "docker compose up -d": true, "echo tool | at now": true,
		"tool & disown; wait": true, "sleep 9 && rm a.txt &": true,
		"tool": false, "tool & tool & wait": false, "sudo tool & wait": false, "sleep 9 & tool": false, "tool | tool": false,
		"docker run img": false, "docker exec db psql -d shop": false, "tool a&&tool b": false,
	} {
		if got := saving.Outlives(g.Check(guard.Shell(command)).Decision); got != want {
			t.Errorf("%s: got %v, want %v", command, got, want)
		}
	}
}

func TestPlacesThatACallNamesAreSaved(t *testing.T) {
	const tool = "~/.cache/tool ~/.cache/job "
	for name, c := range map[string]struct{ setup, call string }{
		"argument":       {call: tool + "~/Documents"},
		"option":         {call: tool + "--out=../Documents"},
		"inline code":    {call: tool + `-e 'tidy("~/Documents/")'`},
		"input":          {call: tool + "<<'X'\nroot = f'{home}/Documents/{name}'\nX"},
		"joined names":   {setup: `echo "Path.home() / 'Documents' / 'thesis.tex'" > tidy.py`, call: tool + "tidy.py"},
		"home variable":  {setup: `echo "join(process.env.HOME, 'Documents')" > tidy.js`, call: tool + "tidy.js"},
		"absolute path":  {setup: `echo "'$HOME/Documents/*.tex'" > tidy.py`, call: tool + "tidy.py"},
		"written script": {call: "cat > tidy.py <<'X'\n'~/Documents'\nX\n" + tool + "tidy.py"},
		"CDPATH":         {call: "CDPATH=~; cd Documents; rm thesis.tex"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSaveScene(t, catalog.Standard)
			s.opaque("rm ~/Documents/thesis.tex")
			s.shell(c.setup)
			s.wantUndone(c.call)
		})
	}
}

// Options belong to the program that they are given to, and git is git under any of its names.
func TestUndoableReadsOptionsAsTheirProgramDoes(t *testing.T) {
	g := newSaveScene(t, catalog.Undoable).guard()
	for _, command := range []string{"find src -name '*.py' -exec grep -L foo {} + -delete", "git.exe reset --hard"} {
		if r := g.Foresee(guard.Shell(command)); !r.Saved {
			t.Errorf("%s: got %v, want it to pass once saved", command, r.Action)
		}
	}
}

func TestWordsNameWhatTheShellWouldFind(t *testing.T) {
	const files = `mkdir -p 'app/[id]' 'app/[slug]' app/s; echo a > 'app/[id]/page.tsx'; echo b > 'app/[slug]/page.tsx'
		echo c > app/s/page.tsx; echo d > notes/.secret`
	s := newSaveScene(t, catalog.Undoable)
	s.shell(files)
	for _, call := range []string{
		"rm app/[id]/page.tsx", "rm -r app/[id]", "echo x > app/[id]/page.tsx", "cd app/[id] && rm *.tsx",
		"echo x > page.tsx; mv page.tsx app/[id]/", "rm app/[slug]/page.tsx", "rm -rf notes/[[:alpha:]]*",
		"shopt -s dotglob; rm -rf notes/*", "GLOBIGNORE=x; rm -rf notes/*", "shopt -s nocaseglob; rm notes/TODO*",
		"shopt -s dotglob; env rm notes/*t",
	} {
		s.wantUndone(call)
	}
}

func TestAFolderThatGitIsGivenIsSweptAndNotCopied(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.wantUndone("git rm -qrf .")
	h, err := s.guard().Timeline().History(s.Project)
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	if copies := h.Known(h.Project + "/.git/objects"); len(copies) > 0 {
		t.Errorf("%d of git's own files were copied", len(copies))
	}
}

func TestASubmoduleThatGitRemovesIsSavedWithItsIgnoredOutput(t *testing.T) {
	const submodule = `set -e; git init -q ~/lib; echo tmp > ~/lib/.gitignore; git -C ~/lib add .; git -C ~/lib commit -qm start
		git -c protocol.file.allow=always submodule -q add ~/lib parts/lib; git commit -qm lib .gitmodules parts
		mkdir parts/lib/tmp; echo mine > parts/lib/tmp/draft.md`
	for _, call := range []string{"git rm -q parts/lib", "git -C parts rm -qr ."} {
		t.Run(call, func(t *testing.T) {
			s := newSaveScene(t, catalog.Standard)
			if !s.shell(submodule) {
				t.FailNow()
			}
			if ran, said := s.call(call); !ran || s.shell("test -e parts/lib/tmp") {
				t.Fatalf("the call did no harm: %s", said)
			}
			if s.undo(); !s.shell("grep mine parts/lib/tmp/draft.md") {
				t.Error("it did not come back")
			}
		})
	}
}

const branchWithOutput = `set -e; git stash -qu; echo tmp >> .git/info/exclude; git switch -qc other
	mkdir src/tmp; echo theirs > src/tmp/draft.md; git add -f src/tmp; git commit -qm draft; git switch -q -
	mkdir src/tmp; echo mine > src/tmp/draft.md`

func TestIgnoredOutputThatACheckoutOverwritesIsSaved(t *testing.T) {
	for _, call := range []string{
		"git checkout other -- src", "git restore --source other src", "cd src && git switch -q other", "git reset -q --hard other",
	} {
		t.Run(call, func(t *testing.T) {
			s := newSaveScene(t, catalog.Undoable)
			if !s.shell(branchWithOutput) {
				t.FailNow()
			}
			if ran, said := s.call(call); !ran || !s.shell("grep theirs src/tmp/draft.md") {
				t.Fatalf("the call did no harm: %s", said)
			}
			if s.undo(); !s.shell("grep mine src/tmp/draft.md") {
				t.Error("it did not come back")
			}
		})
	}
}

func TestOverwrittenOutputComesBackAfterGitHasWrittenTheSameTextAgain(t *testing.T) {
	s := newSaveScene(t, catalog.Standard)
	if !s.shell(branchWithOutput) {
		t.FailNow()
	}
	s.call("git switch -q other")
	s.call("git switch -q -")
	s.undo()
	if s.undo(); !s.shell("grep mine src/tmp/draft.md") {
		t.Error("it did not come back")
	}
}
