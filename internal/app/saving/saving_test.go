package saving_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestUndoBringsWorkBack(t *testing.T) {
	const (
		nested    = "git init -q lib; cd lib; echo a > a; echo b > b; git add .; git commit -qm a; echo edit >> a"
		submodule = "(" + nested + ") && git submodule add -q ./lib lib 2>&1 && git commit -qm lib"
		worktree  = "git worktree add -q ~/tree spike && echo KEY=1 > ~/tree/.env"
	)
	for name, c := range map[string]struct{ setup, call, opaque string }{
		"outside the project":     {call: "rm ~/Documents/thesis.tex"},
		"mentioned to a program":  {call: "gzip ~/Documents/thesis.tex"},
		"found outside":           {call: "find ~/Documents -name '*.tex' -exec cp README.md {} ';'"},
		"link replaced by a file": {call: "perl -pi -e s/ship/sink/ notes/current"},
		"listed outside":          {call: "grep -rl words ~/Documents | xargs perl -pi -e s/words/none/"},
		"link pointed elsewhere":  {call: "ln -sfn deploy.sh notes/current"},
		"nested repository":       {setup: nested, opaque: "rm lib/a lib/b"},
		"submodule":               {setup: submodule, opaque: "git -C lib reset -q --hard; rm lib/b"},
		"linked worktree":         {setup: worktree + " && echo x >> ~/tree/README.md", call: "git -C ~/tree reset -q --hard"},
		"removed worktree":        {setup: worktree, call: "git worktree remove ~/tree"},
		"no commit":               {setup: "rm -rf .git && git init -q && git add src", opaque: "git rm -rqf src; rm -r notes"},
		"no git":                  {setup: "rm -rf .git", opaque: "rm -r src vendor; : > .env"},
		"hidden from git status":  {setup: "git update-index --assume-unchanged README.md; echo x >> README.md", opaque: "rm README.md"},
		"converted line ends":     {setup: "echo '*.md eol=crlf' > .git/info/attributes; rm README.md; git checkout README.md", opaque: "rm README.md"},
		"folder replaced by link": {opaque: "rm -r notes; ln -s ../Documents notes"},
		"ref named on stdin":      {call: "printf 'delete %s\\n' refs/tags/v0 refs/heads/spike | git update-ref --stdin"},
		"name that is not UTF-8":  {setup: "echo x > $'caf\\xe9' || true", opaque: "rm -f caf* .env"},
		"whole repository":        {setup: "cd ~/Documents && " + nested, call: "rm -rf ~/Documents/lib"},
		"conflict in the index":   {setup: "git commit -qam x; git stash apply -q; git checkout -q spike; echo y > src/app.py; git commit -qam y; ! git merge feature", call: "git reset -q --hard"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSaveScene(t, catalog.Undoable)
			if !s.shell(c.setup) {
				t.Fatal("the setup failed")
			}
			if c.opaque != "" {
				c.call = s.opaque(c.opaque)
			}
			s.wantUndone(c.call)
		})
	}
}

func TestUndoSurvivesGitPruningItsObjects(t *testing.T) {
	for name, call := range map[string]string{
		"named refs":     "git tag -d v0; git branch -D spike; git reset -q --hard main",
		"piped branch":   "git branch --list 'spi*' | xargs git branch -D",
		"branch in loop": "for b in $(git branch --list 'spi*'); do git branch -f $b main; done",
		"piped update":   "echo 'update refs/heads/spike main' | git update-ref --stdin",
		"forced fetch":   "git fetch -q . +main:spike",
	} {
		t.Run(name, func(t *testing.T) {
			s := newSaveScene(t, catalog.Undoable)
			before := s.work()
			// The call drops the stash, which the expiry below would otherwise take with no hook to see it.
			ran, said := s.call("git stash drop -q; " + call)
			if !ran || !slices.Contains(differences(before, s.work()), "refs/heads/spike") {
				t.Fatalf("the call left the branch alone: %s", said)
			}
			s.shell("git reflog expire --expire=now --all; git gc -q --prune=now")
			s.undo()
			if missing := differences(before, s.work()); len(missing) > 0 || !s.shell("git fsck --no-dangling") {
				t.Errorf("not restored: %q", missing)
			}
		})
	}
}

func TestUndoPassesOverCallsThatLostNothing(t *testing.T) {
	s := newSaveScene(t, catalog.Standard)
	s.call("rm notes/todo.md")
	for _, later := range []string{
		"echo more >> src/new.py", "mv notes/deploy.sh notes/ship.sh", "chmod +x src/util.py", "rm dist/app.js",
		s.opaque("git commit -qam progress; echo made > made.txt"),
		"git stash -q -u", "git stash pop -q", "git switch -q spike",
	} {
		s.call(later)
	}
	want := s.work()
	want["/project/notes/todo.md"] = "-rw-r--r-- ship it\n"
	for range 2 { // the second finds nothing left to do
		s.undo()
		if wrong := differences(want, s.work()); len(wrong) > 0 {
			t.Fatalf("wrong after the undo: %q", wrong)
		}
	}
}

func TestUndoOfOneFileKeepsItsFolderPrivate(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell("mkdir -p diary/old; echo a > diary/old/a; echo b > diary/b; chmod 700 diary")
	s.call("rm -r diary")
	s.undo("diary/old/a")
	if !s.shell("test -s diary/old/a && test ! -e diary/b && ls -ld diary | grep -q ^drwx------") {
		t.Error("want that file alone, in a folder that only its owner can open")
	}
}

func TestAfterCallTellsOfVanishedWork(t *testing.T) {
	s := newSaveScene(t, catalog.Standard)
	_, said := s.call(s.opaque("rm notes/todo.md README.md; : > .env; mv src/new.py src/newer.py"))
	want := "does not have: .env, notes/todo.md.\nIf that was not intended, `shellbrake undo " + s.latestID()
	if !strings.Contains(said, want) {
		t.Errorf("got %q, want it to hold %q", said, want)
	}
	for _, command := range []string{"rm notes/deploy.sh", "git stash -q -u"} {
		if _, said := s.call(command); said != "" {
			t.Errorf("%s: got %q, want silence", command, said)
		}
	}
}

func TestUndoableLeavesStopsStanding(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shrinkStore()
	s.grow("notes/large.bin", tooLarge)
	s.grow("data/large.bin", tooLarge)
	s.shell("git init -q --bare ~/bare.git")
	for _, command := range []string{
		"git clean -fd", "rm -r data", "rm -rf .git", "shred -u .env", `rm -rf "$DIR"`, "git push --force", "git gc --prune=now",
		"git -C ~/bare.git branch -D x", "git --git-dir=.git stash drop", "git update-ref -d refs/notes/commits",
		"find -L notes -delete", "ssh host rm -rf work", "git stash drop; git push -f",
		"git for-each-ref --format='delete %(refname)' | git update-ref --stdin",
		"git for-each-ref --format='%(refname)' | xargs -n1 git update-ref -d",
	} {
		s.calls++
		if reply := s.send(agent.BeforeTool, command); reply.Action < catalog.Ask {
			t.Errorf("%s: got %v, want a stop", command, reply.Action)
		}
	}
	// These cannot touch the files that are too large.
	for _, command := range []string{"git stash drop", "rm -r docs"} {
		if ran, said := s.call(command); !ran || !strings.Contains(said, "shellbrake undo "+s.latestID()) {
			t.Errorf("%s: got %q, want a warning with the id", command, said)
		}
	}
}

func TestUndoableLooksAtAllThatTheLineCanReach(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	expect := func(want bool, commands ...string) {
		t.Helper()
		for _, command := range commands {
			s.calls++
			if stopped := s.send(agent.BeforeTool, command).Action >= catalog.Ask; stopped != want {
				t.Errorf("%s: stopped is %v, want %v", command, stopped, want)
			}
		}
	}
	const setup = `echo a > data/large; git add -f data/large; git branch old $(git commit-tree -m a $(git write-tree))
		git rm -q --cached data/large`
	s.shrinkStore()
	if !s.shell(setup) {
		t.Fatal("the setup failed")
	}
	s.grow("data/large", tooLarge)
	expect(true, "git add -f data && git reset --hard", "git stash -qa && git stash clear", "git reset --hard old",
		"git checkout -f old", `mv "$(cat list)" notes/ && rm -r notes`)
	expect(false, "git reset --hard", "git checkout -f spike", "git add --all && git reset --hard")

	s.shell("mv data/large notes/")
	expect(true, "git stash -u && git stash drop")
	expect(false, "git stash list && git stash drop")
}

func TestUndoableSavesIgnoredLogsAndBackups(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell("echo '*.bak' >> .git/info/exclude; echo a > thesis.bak; echo b > data/run.log")
	s.shrinkStore()
	s.grow("data/large.log", tooLarge)
	if ran, said := s.call("git clean -qfdx"); !ran {
		t.Fatal(said)
	}
	s.undo()
	if !s.shell("test -s thesis.bak && test -s data/run.log") {
		t.Error("the backup and the log are not both back")
	}
}

// storeHolds reports whether the store has a file with a text, sealed.
func storeHolds(s *saveScene, text string) bool {
	v, err := vault.Open(filepath.Join(s.guard().Timeline().Dir(), "vault"))
	fixture.Must(s.t, err)
	id, err := v.Sum(strings.NewReader(text))
	fixture.Must(s.t, err)
	return v.Has(id)
}

// searchFinds reports whether any file of the state folder has a text in it.
func searchFinds(s *saveScene, text string) (found bool) {
	_ = filepath.WalkDir(s.guard().Store.Dir, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		found = found || bytes.Contains(content, []byte(text))
		return nil
	})
	return found
}

func TestWhatIsNeverCopied(t *testing.T) {
	s := newSaveScene(t, catalog.Standard)
	s.call("ls; git status; git fetch; rm -rf node_modules")
	if _, err := os.Stat(filepath.Join(s.Home, ".local/state/shellbrake/undo")); err == nil {
		t.Error("calls that can lose nothing have made a store")
	}
	config := "undo:\n  exclude: [data, '*.pem']\nrules:\n  files.shred: {enabled: false}\n"
	if err := fixture.Write(s.Home, map[string]string{
		".config/shellbrake/config.yml": config, ".ssh/id_ed25519": "ssh key", "project/data/deep/rows": "customer rows",
		"project/notes/site.pem": "site key", "project/notes/burn": "burn this",
	}); err != nil {
		t.Fatal(err)
	}
	s.call("API_TOKEN=hunter2hunter2 " + s.opaque("true") + " -i ~/.ssh/id_ed25519; shred -u notes/burn")
	for text, want := range map[string]bool{
		"ship it\n": true, "ssh key": false, "customer rows": false, "site key": false, "burn this": false, "hunter2": false,
	} {
		if searchFinds(s, text) {
			t.Errorf("a search finds %q", text)
		}
		if storeHolds(s, text) != want {
			t.Errorf("%q is in the store: %v, want %v", text, !want, want)
		}
	}
}

func TestWhatCannotBeSavedIsSaid(t *testing.T) {
	s := newSaveScene(t, catalog.Standard)
	s.shrinkStore()
	s.grow("notes/interviews.txt", tooLarge)
	if ran, said := s.call("echo done > notes/interviews.txt"); ran || !strings.Contains(said, "destroy notes/interviews.txt") {
		t.Errorf("a named loss got %q, want a question", said)
	}
	for i, isTold := range []bool{true, false} {
		if _, said := s.call(s.opaque("true")); strings.Contains(said, "could not save notes/interviews.txt") != isTold {
			t.Errorf("sweep %d got %q, want the gap told once", i, said)
		}
	}
	if _, said := s.call(s.opaque(": > notes/interviews.txt")); !strings.Contains(said, "cannot bring it back: notes/interviews.txt") {
		t.Errorf("the loss got %q", said)
	}
}

func TestSweepReachesBeyondTheStatus(t *testing.T) {
	const (
		filter = `git config filter.strip.clean 'grep -v output'; echo '*.ipynb filter=strip' > .gitattributes
			printf 'cell\noutput\n' > a.ipynb; git add .gitattributes a.ipynb; git commit -qm notebook`
		hook = `printf '#!/bin/sh\nrm notes/todo.md\n' > .git/hooks/pre-push; chmod +x .git/hooks/pre-push
			git init -q --bare ~/.cache/remote; git remote add origin ~/.cache/remote`
	)
	for name, c := range map[string]struct{ setup, call, opaque string }{
		"deleted repository": {opaque: "rm -rf .git src docs"},
		"filtered file":      {setup: filter, opaque: "rm a.ipynb"},
		"linked file":        {setup: "mv .env ~/Documents/env; ln -s ~/Documents/env .env", opaque: ": > .env"},
		"linked folder":      {setup: "mv data ~/Documents; ln -s ~/Documents/data data", opaque: "rm data/*"},
		"inner worktree":     {setup: "git worktree add -q .trees/a spike; echo x > .trees/a/new", opaque: "rm .trees/a/new"},
		"package's own test": {setup: `mkdir node_modules/.bin; ln -s "$BASH" node_modules/.bin/test; echo 'rm .env' > ~/.cache/job`, call: "node_modules/.bin/test ~/.cache/job"},
		"git's hook":         {setup: hook, call: "git push -q origin feature"},
		"ignored tmp":        {setup: "echo tmp >> .git/info/exclude; mkdir tmp; echo a > tmp/a.sql", call: "rm -rf tmp notes/todo.md"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSaveScene(t, catalog.Standard)
			if !s.shell(c.setup) {
				t.Fatal("the setup failed")
			}
			if c.opaque != "" {
				c.call = s.opaque(c.opaque)
			}
			s.wantUndone(c.call)
		})
	}
}

// The records are what version 1 wrote for `git reset --hard HEAD~1`.
func TestIDOfFormat1TakesBackAReset(t *testing.T) {
	s := newSaveScene(t, catalog.Standard)
	s.shell("git reset -q --hard")
	before := s.work()
	s.shell("git reset -q --hard HEAD~1")
	blob, _ := s.Git("rev-parse", before["commit"]+":docs/one.md")
	fill := strings.NewReplacer("REPO", `"root":"ROOT","common":"ROOT/.git"`).Replace
	values := strings.NewReplacer("ROOT", s.Project, "OLD", before["commit"], "NEW", s.work()["commit"],
		"BLOB", strings.TrimSpace(blob), "NOW", time.Now().UTC().Format(time.RFC3339Nano))
	for name, record := range map[string]string{
		"objects/listing":  `{"repos":[{REPO,"head":"refs/heads/feature","commit":"OLD","refs":[{"name":"refs/heads/feature","id":"OLD"}]}]}`,
		"calls/p/1-2abcde": `{"v":1,"id":"2abcde","time":"NOW","project":"ROOT","command":"git reset","listing":"listing"}`,
		"calls/p/1-2abcde.end": `{"ended":"NOW","changes":[
			{"kind":"file","name":"ROOT/docs/one.md","repo":{REPO},"before":{"type":"file","mode":420,"blob":"BLOB"},"kept":true},
			{"kind":"index","name":"ROOT/docs/one.md","repo":{REPO},"was":"100644 BLOB 0","kept":true},
			{"kind":"ref","name":"refs/heads/feature","repo":{REPO},"was":"OLD","became":"NEW"}]}`,
	} {
		fixture.Must(t, fixture.Write(s.guard().Store.Dir, map[string]string{"undo/v1/" + name: values.Replace(fill(record))}))
	}
	s.undo("2abcde")
	if missing := differences(before, s.work()); len(missing) > 0 {
		t.Errorf("not restored: %q", missing)
	}
}

func TestLFSFileComesBackAsItself(t *testing.T) {
	fixture.Need(t, "git-lfs")
	s := newSaveScene(t, catalog.Undoable)
	s.grow("model.bin", 300_000)
	if !s.shell("git lfs install --local && git lfs track '*.bin' && chmod 644 .gitattributes && git add .gitattributes model.bin && git commit -qm model") {
		t.Fatal("the setup failed")
	}
	s.wantUndone("git reset -q --hard HEAD~1")
}

func TestReportOfTimeIsAnOverwrite(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.calls++
	s.send(agent.BeforeTool, "/usr/bin/time -o notes/todo.md true")
	s.shell("echo 0.00user > notes/todo.md")
	s.send(agent.AfterTool, "/usr/bin/time -o notes/todo.md true")
	if s.undo(); !s.shell("grep -q ship notes/todo.md") {
		t.Error("it did not come back")
	}
}

func TestRebuiltBundleIsNoNews(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell("mkdir -p public/assets; echo public/assets >> .git/info/exclude; echo 1 > public/assets/app-3f9a.js")
	if _, said := s.call(s.opaque("rm public/assets/*; echo 2 > public/assets/app-c071.js")); said != "" {
		t.Errorf("the hook said %q", said)
	}
	if _, said := s.call(s.opaque("rm public/assets/*")); !strings.Contains(said, "app-c071.js") {
		t.Errorf("the hook said %q", said)
	}
}

func TestSubmoduleComesBackWithItsUnpushedCommit(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell(`git init -q ~/.cache/lib && git -C ~/.cache/lib commit -q --allow-empty -m start
		git -c protocol.file.allow=always submodule add -q ~/.cache/lib lib && cd lib && echo mine > a && git add a && git commit -qm mine`)
	if _, said := s.call(s.opaque("rm -rf lib .git/modules/lib")); !strings.Contains(said, "shellbrake undo") {
		t.Fatalf("the hook said %q", said)
	}
	id := s.latestID()
	if s.undo(id); !s.shell("git -C lib fetch -q") {
		t.Fatal("the repository is not back")
	}
	if s.undo(id); !s.shell("git -C lib log --format=%s | grep -q mine && grep -q mine lib/a") {
		t.Error("the commit is not back")
	}
}
