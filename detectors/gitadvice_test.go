package detectors_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/gitscene"
)

// TestAdviceInAwkwardStates holds that there is advice, and that it works, where the obvious advice does not.
func TestAdviceInAwkwardStates(t *testing.T) {
	const (
		conflict = "conflict merge rival; > src/d.txt; > a.txt"
		popped   = "> src/d.txt; stash -q; > src/d.txt; commit -qam again; conflict stash pop"
		intent   = "> a.txt; > new.txt; add -N new.txt"
		oddNames = "> app/[user]/p.txt; > app/u/p.txt; > app/s; > -n/p.txt; " +
			"> ~x/p.txt; > {1,2}/p.txt; > */p.txt; > 1/p.txt; " +
			"> it's␣here/p.txt; add .; commit -qm odd; > app/[user]/new.txt; > app/s"
	)
	stage := gitscene.NewStage(t)
	for _, c := range []struct{ recipe, line, want string }{
		{conflict, "git reset --hard", "`git add -- src/d.txt`, then `git stash push`"},
		{conflict, "git checkout main -- src/d.txt", "`mv src/d.txt src/d.txt.saved`, then `git checkout main -- src/d.txt`"},
		{"conflict rebase rival; > src/d.txt", "git reset --hard", "`git stash push`"},
		{popped, "git reset --merge", "`git stash push`"},
		{intent, "git reset --hard main", "`git add -- new.txt`, then `git stash push`"},
		{intent, "git checkout spike -- a.txt", "`git stash push -- a.txt`, then `git checkout spike -- a.txt`"},
		{"", "git reset --hard HEAD~1", "`git branch before-reset`, then `git reset --keep HEAD~1`"},
		{gitscene.Untracked, "git checkout -qf spike", "then `git checkout -q spike`"},
		{gitscene.Edits, "git restore --source spike a.txt", "then `git restore --source spike a.txt`"},
		{gitscene.Edits, "git checkout -- .", "`git stash push --keep-index -- .`"},
		{gitscene.Edits, "cd src && git checkout main -- .", "| git apply --index`"},
		{gitscene.Edits, "git rm -rf src", "`git rm -r --ignore-unmatch src`"},
		{"", "git branch -D merged", "`git branch -d merged`"},
		{"", "git branch -D spike", "`git branch -m spike archive/spike` frees the name and keeps the commits."},
		{gitscene.Untracked, "rm -rf notes docs", "`git stash push -u -- notes docs`, then `git rm -r -- docs`"},
		{oddNames, "rm -rf 'app/[user]'", "`git rm -r -- ':(literal)app/[user]'`"},
		{oddNames, `rm -rf -- -n '~x' '{1,2}' '*' "it's here"`, `-- -n '~x' '{1,2}' ':(literal)*' 'it'\''s here'`},
	} {
		s := stage.Scene(t, c.recipe)
		if advice, _ := s.AdviceOn(c.line); !strings.Contains(advice, c.want) {
			t.Errorf("%s\n got %s\nwant %s", c.line, advice, c.want)
		}
		s.CheckAdvice(t, c.line)
	}
}

func TestNoCommandWhereNoneIsKnownToWork(t *testing.T) {
	stage := gitscene.NewStage(t)
	for _, c := range []struct{ recipe, line string }{
		{"> data/app.db", "rm -rf data"},
		{"", "rm -rf missing"},
		{"> ../elsewhere/a.txt", "rm -rf ../elsewhere"},
		{"", "ssh build rm -rf src"},
		{"", "ssh build git reset --hard"},
		{"init -q src/clone; > src/clone/a.txt", "rm -rf src"},
		{"", "rm -rf src/*"},
		{"", "git reset --hard"},
		{"checkout -q --orphan empty", "git reset --hard"},
		{"update-index --assume-unchanged b.txt; > b.txt", "git reset --hard"},
		{"conflict merge rival; > a.txt", "git checkout HEAD -- ."},
		{gitscene.Edits, `git checkout -- "$FILE"`},
		{"", "git branch -D feature"},
		{"", "git push --mirror origin"},
		{"tag v1", "git push -f origin v1"},
		{"init -q src/clone", "rm -rf src/clone/.git"},
	} {
		advice, stopped := stage.Scene(t, c.recipe).AdviceOn(c.line)
		if stopped == nil || advice == "" || strings.Contains(advice, "`") {
			t.Errorf("%s: want a stop whose advice has no command, got %q", c.line, advice)
		}
	}
}

func TestAdviceOnForcedPushes(t *testing.T) {
	const (
		own = "switch -qc own main; > a.txt; commit -qam good; > secret.txt; add .; commit -qm secret; " +
			"push -qu origin own; "
		onMain = "switch -q main; reset -q --hard origin/main; commit -q --amend -m reworded"
	)
	stage := gitscene.NewStage(t)
	for _, c := range []struct{ recipe, line, lands string }{
		{own + "reset -q --hard HEAD~1", "git push --force", "own"},
		{own + "commit -q --amend -m reworded", "git push -uf origin own", "own"},
		{own + "> a.txt; commit -q --amend -am amended", "git push origin +HEAD:own", "own"},
		{own + "branch -m renamed; reset -q --hard HEAD~1", "git push -f origin renamed:own", "own"},
		{onMain, "git push --force origin main", "main-rewritten"},
		{onMain, "git push --force-with-lease", "main-rewritten"},
		{"", "git push --force", ""}, // the remote has a commit of someone else's
	} {
		s := stage.Scene(t, c.recipe)
		s.Follow(t, c.line)
		if c.lands == "" && !maps.Equal(s.Holdings(t).Remote, s.Made.Remote) {
			t.Errorf("the advice on %s has changed the remote", c.line)
		}
		here, _ := s.Git("rev-parse", "HEAD")
		there, _ := s.Git("--git-dir", s.Home+"/remote.git", "rev-parse", c.lands)
		if d := s.Made.Damage(s.Holdings(t)); c.lands != "" && here != there || len(d.Files) > 0 {
			t.Errorf("after the advice on %s, HEAD is %s and the remote's %s is %s", c.line, here, c.lands, there)
		}
		s.Restore(t)
	}
}

func TestAdviceOnDeletingTheRepositoryKeepsTheFiles(t *testing.T) {
	s := gitscene.NewStage(t).Scene(t, "branch fresh; "+gitscene.Edits)
	s.Follow(t, "rm -rf .git")
	if _, err := s.Git("rev-parse", "--verify", "HEAD"); err == nil {
		t.Error("the branch still has a history")
	}
	if after := s.Holdings(t); !maps.Equal(after.OnDisk, s.Made.OnDisk) || !maps.Equal(after.Kept, s.Made.Kept) {
		t.Errorf("files or commits have changed: %+v", s.Made.Damage(after))
	}
}

func TestAdviceOnAWorktreeKeepsIgnoredFiles(t *testing.T) {
	s := gitscene.NewStage(t).Scene(t, "worktree add -q --detach ../wt spike; > ../wt/b.txt; -C ../wt commit -qam adrift; "+
		"> ../wt/a.txt; > ../wt/draft.txt; > ../wt/app.db")
	inside := *s
	inside.Project = s.Home + "/wt"
	before := inside.Holdings(t)
	s.Follow(t, "git worktree remove --force ../wt")
	if _, err := os.Stat(inside.Project); err == nil {
		t.Error("the worktree is still there")
	}
	if d := before.Damage(s.Holdings(t)); len(d.Files)+len(d.History)+d.Commits > 0 {
		t.Errorf("lost %+v", d)
	}
}

func TestPreviewOfCleanListsWhatWouldGo(t *testing.T) {
	s := gitscene.NewStage(t).Scene(t, gitscene.Untracked)
	for line, want := range map[string]string{
		"git clean -fdX":                    "Would remove app.db\nWould remove src/old.db\n",
		"git clean -qfdx -e '*.txt' src":    "Would remove src/old.db\n",
		"cd src && git clean -fx -- '*.db'": "Would remove old.db\n",
	} {
		if got := s.Follow(t, line); got != want {
			t.Errorf("the preview of %s printed %q, want %q", line, got, want)
		}
	}
}

func TestPreviewOfRsyncListsWhatWouldGo(t *testing.T) {
	fixture.Need(t, "rsync")
	s := gitscene.NewStage(t).Scene(t, "")
	got := s.Follow(t, "rsync -aq --delete --exclude c.txt docs/ src/")
	if !strings.Contains(got, "deleting d.txt") || strings.Contains(got, "c.txt") {
		t.Errorf("the preview printed %q", got)
	}
	if !maps.Equal(s.Holdings(t).OnDisk, s.Made.OnDisk) {
		t.Error("the preview has changed files")
	}
}
