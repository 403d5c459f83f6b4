package undo_test

import "testing"

// diverged leaves feature and main with different first lines in a.txt.
const diverged = `git branch -f main; put a.txt 1 feature; git commit -qam feature
git switch -q main; put a.txt 1 main; echo fix >fix.txt; git add a.txt fix.txt; git commit -qm main; git switch -q feature`

func TestARebaseGoesBackWhole(t *testing.T) {
	steps := []string{"git rebase main", "git checkout --ours a.txt; put a.txt 1 both", "git add a.txt; git rebase --continue"}
	for _, calls := range []int{1, 3} {
		s := newScene(t)
		s.person(diverged)
		before := s.work()
		for _, step := range steps[:calls] {
			s.program(step)
		}
		during := s.work()
		id := s.wantWhole("undo")
		s.wantWork("after the undo", before)
		s.wantWhole("undo " + id)
		s.wantWork("after undoing that", during)
	}
}

func TestAnAbortGivesTheResolutionBack(t *testing.T) {
	s := newScene(t)
	s.person(diverged)
	s.program("git merge main")
	s.person("git checkout -q --ours a.txt; put a.txt 1 'an hour of thought'")
	before := s.work()
	s.program("git merge --abort")
	s.wantWhole("undo")
	s.wantWork("after the undo", before)
}

func TestAFileStaysMarkedWhenItsIndexEntryGoesBack(t *testing.T) {
	for marking, tag := range map[string]string{
		"git update-index --assume-unchanged a.txt":                                         "h",
		"git update-index --skip-worktree a.txt":                                            "S",
		"git update-index --assume-unchanged a.txt; git update-index --skip-worktree a.txt": "s",
	} {
		s := newScene(t)
		entry := s.person("git ls-files --stage a.txt")
		s.prompt("change it")
		s.program("put a.txt 1 changed; git add a.txt")
		s.person(marking)
		s.wantWhole("rewind")
		if got, want := s.person("git ls-files -v --stage a.txt"), tag+" "+entry; got != want {
			t.Errorf("%s: the index has %q, want %q", marking, got, want)
		}
	}
}

func TestAFileOutsideASparseCheckoutDoesNotComeBackDeleted(t *testing.T) {
	s := newScene(t)
	s.person(diverged)
	s.person("git switch -q main; mkdir far; echo new >far/new.txt; git add far; git commit -qm far; git switch -q feature")
	s.person("git sparse-checkout set --cone near; git merge main || true")
	before := s.person("git status --short")
	s.program("git merge --abort")
	s.wantWhole("undo")
	if got := s.person("git status --short"); got != before {
		t.Errorf("git status says %q, want %q", got, before)
	}
}

func TestAnOperationThatCannotGoBackWholeStays(t *testing.T) {
	for why, later := range map[string]string{
		"another commit has been made": "echo more >more.txt; git add more.txt; git commit -qm more",
		"the same lines have changed":  "echo mine >fix.txt",
		"git is at work":               "touch .git/index.lock",
	} {
		t.Run(why, func(t *testing.T) {
			s := newScene(t)
			s.person("git branch -f main; echo fix >fix.txt; git add fix.txt; git commit -qm fix; echo v2 >fix.txt; git commit -qm v2 fix.txt")
			s.program("git reset -q --hard HEAD~1")
			s.person(later)
			before := s.work()
			s.wantLeft("undo", why)
			s.wantWork("after the undo", before)
		})
	}
}

func TestNoBranchMovesUnderAWorkTree(t *testing.T) {
	for why, later := range map[string]string{
		"is checked out in":      "git worktree add -q ~/other spike",
		"another commit's files": "git switch -q spike",
	} {
		s := newScene(t)
		s.person("git branch spike")
		s.program("git branch -f spike HEAD~1")
		s.person(later)
		s.wantLeft("undo --force", why)
	}
}

func TestRewindKeepsCommitsThatOthersHave(t *testing.T) {
	for why, later := range map[string]string{
		"have been pushed": "git init -q --bare ~/remote; git remote add backup ~/remote; git push -q backup HEAD",
		"are in heads/on":  "git branch on",
	} {
		s := newScene(t)
		s.prompt("work")
		s.program("put a.txt 1 work")
		s.program("GIT_COMMITTER_DATE= git commit -qam work; rm notes/todo.md")
		s.person(later)
		s.wantLeft("rewind", why)
		s.person("git log -1 --format=%s | grep work; git diff --cached --quiet; test -f notes/todo.md")
	}
}

func TestRewindTakesBackAPull(t *testing.T) {
	s := newScene(t)
	s.person(`git clone -q . ~/peer; git remote add peer ~/peer
		(cd ~/peer; for n in $(count 30); do echo $n >src/f$n; done; git add -A; git commit -qm theirs)`)
	before := s.work()
	s.prompt("update")
	s.program("git pull -q --ff-only peer feature")
	s.wantWhole("rewind")
	s.wantWork("after the rewind", before)
}

func TestRewindStagesNoRevertOfACommitThatStays(t *testing.T) {
	s := newScene(t)
	s.program("put a.txt 1 work; echo new >new.txt")
	s.program("git add a.txt new.txt")
	s.person("git commit -qm mine")
	s.program("put a.txt 1 more")
	s.program("git add a.txt")
	s.program("git commit -qm more")
	s.wantWhole("rewind")
	s.person("git log -1 --format=%s | grep mine; git diff --cached --quiet; git diff --quiet HEAD~1")
}

func TestRewindKeepsOutputThatWasOnlyCommitted(t *testing.T) {
	s := newScene(t)
	s.person("mkdir -p dist; echo built >dist/app.js; echo dist/ >>.git/info/exclude; sleep 0.05")
	before := s.work()
	s.program("git add -f dist; git commit -qm dist")
	s.wantWhole("rewind")
	s.wantWork("after the rewind", before)
}

func TestRewindLeavesANewRepositoryWhole(t *testing.T) {
	for _, command := range []string{
		"git clone -q . lib", "git worktree add -qb task lib", "cp -r ~/peer lib", "git -c protocol.file.allow=always submodule add -q ~/peer lib",
	} {
		t.Run(command, func(t *testing.T) {
			s := newScene(t)
			s.person("git clone -q . ~/peer")
			s.call(command)
			s.program("put a.txt 1 work")
			s.wantWhole("rewind")
			s.person(`git diff --quiet a.txt; test -e lib/.git -a -z "$(git -C lib status -s)"; git -C lib config --local core.bare`)
		})
	}
}

func TestRewindLeavesTheRefsOfAnotherWorkTree(t *testing.T) {
	s := newScene(t)
	s.person("git worktree add -q --detach ~/task")
	other := *s
	other.Project, other.session = s.person("cd ~/task; pwd"), "two"
	end := s.begin(opaque)
	other.program("put b.txt 1 two; git stash -q; git tag two; git branch spike")
	s.person("put a.txt 1 one; git commit -qam one")
	end(false)
	s.wantWhole("rewind")
	s.person("git rev-parse refs/stash two spike; git log -1 --format=%s | grep start")
}

func TestADeletedRepositoryComesBackWholeByItsPath(t *testing.T) {
	for name, run := range map[string]func(*scene, string) string{"by a call": (*scene).program, "by the person": (*scene).person} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.person("git init -q lib; cd lib; echo x >x; git add x; git commit -qm only")
			s.program("true")
			run(s, "rm -rf lib")
			s.wantWhole("undo lib")
			s.person(`cd lib; git log --format=%s | grep only; test -z "$(git status -s)"`)
		})
	}
}

func TestRewindRemovesNoFileOfALostHistory(t *testing.T) {
	const pushed = "git init -q --bare ~/remote; git remote add backup ~/remote; git push -q backup --all; sleep 0.05"
	for _, script := range []string{"rm -rf .git", "rm -rf .git; git init -q", "rm -rf .git; git init -q; git add -A"} {
		for _, setup := range []string{"sleep 0.05", pushed} {
			s := newScene(t)
			s.person(setup)
			s.program(script)
			s.goBack("rewind")
			s.person("test -f a.txt -a -f b.txt -a -f notes/todo.md")
		}
	}
}

func TestRewindOfACallThatNamesTheWholeProject(t *testing.T) {
	s := newScene(t)
	s.person("mkdir ~/template; echo theirs >~/template/a.txt")
	before := s.work()
	s.call("cp -r ~/template/. . && git commit -qam template")
	s.wantWhole("rewind")
	s.wantWork("after the rewind", before)
}

func TestAFetchedCommitIsNotAPushedOne(t *testing.T) {
	s := newScene(t)
	s.person(`git clone -q . ~/peer; git remote add peer ~/peer; put a.txt 1 mine; git commit -qm mine a.txt
		cd ~/peer; put b.txt 1 theirs; GIT_COMMITTER_DATE= git commit -qam theirs`)
	before := s.work()
	s.program("GIT_COMMITTER_DATE= git pull -q --rebase --autostash peer feature")
	s.wantWhole("rewind")
	s.wantWork("after the rewind", before)
}
