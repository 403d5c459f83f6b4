package detectors_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/gitscene"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

func TestMain(m *testing.M) { verdict.Run(m) }

// TestLossClaims covers what FuzzGit has found, and what its grammar does not spell. These lines are only judged.
func TestLossClaims(t *testing.T) {
	const (
		passes   = "(passes)"
		erases   = "It would erase uncommitted changes in "
		oddNames = "> -f; > new␣line\x01; > :(top)x; > src/[ab].txt; add .; commit -qm odd; " +
			"> -f; > :(top)x; > src/[ab].txt; > un\x01\"é"
		worktree = "worktree add -q ../wt spike; worktree add -q ../tidy merged; " +
			"> ../wt/a.txt; > ../wt/b.txt; -C ../wt add b.txt"
		submodule  = "submodule add -q -b main ../project ./src/lib; commit -qm lib; > src/lib/a.txt"
		untracking = "update-index --force-remove a.txt; > a.txt"
	)
	stage := gitscene.NewStage(t)
	for _, c := range []struct{ recipe, profile, line, want string }{
		{gitscene.Edits, "", "cd src && git restore .", erases + `2 files: src/c.txt, src/é "*.txt.`},
		{gitscene.Edits, "", "git fetch && git status && git checkout -- a.txt gone.txt", erases + "1 file: a.txt."},
		{gitscene.Edits, "", "cd src && git clean -fX", "It would delete 1 untracked path: old.db."},
		{gitscene.Edits, "", "git stash drop stash@{1}", "It would discard 1 stash: WIP on feature: "},
		{gitscene.Edits, "", "git branch -D rival twin", "It would leave on no branch 1 commit: "},
		{gitscene.Edits, "", "git checkout -- *.txt", ""},
		{gitscene.Edits, "", "git stash && git reset --hard", ""},
		{gitscene.Edits, "", "npm run format; git restore .", ""},
		{gitscene.Edits, "", "git --git-dir=../remote.git branch -D theirs", ""},
		{gitscene.Edits, "", "ssh build git reset --hard", ""},
		{gitscene.Edits, "", "git reset -q && git restore docs/e.txt", passes},
		{gitscene.Edits, "", "echo x >> docs/e.txt && git restore docs/e.txt", ""},
		{gitscene.Edits, "", "git add -A && git restore --staged --worktree new.txt", ""},
		{gitscene.Edits, "", "git add -A && git restore --staged --worktree docs/e.txt", passes},
		{gitscene.Edits, "", "git checkout -- app/unknown.rb", ""},
		{gitscene.Edits, "", "git checkout spike -- cache/x.txt", passes},
		{gitscene.Edits, "", "git checkout --theirs spike -- b.txt", erases + "1 file: b.txt."},
		{gitscene.Edits, "", "git reset --hard --no-keep", ""},
		{gitscene.Edits, "", "git -C src rm -rf ':!c.txt'", ""},
		{gitscene.Edits, "", "git switch -f -c next", ""},
		{gitscene.Edits, "", "git restore -SW --overlay src", erases + `2 files: src/c.txt, src/é "*.txt.`},
		{"> main", "", "git checkout main && git push --force-with-lease", ""},
		{gitscene.Untracked, "", "git checkout spike -- new.txt", erases + "1 file: new.txt."},
		{untracking, "", "git checkout HEAD -- a.txt", erases + "1 file: a.txt."},
		{"update-index --assume-unchanged a.txt; > a.txt", "", "git checkout a.txt", ""},
		{"> cache", "relaxed", "git checkout -f spike", erases + "1 file: cache."},

		{oddNames, "", "git reset --hard", erases + "3 files: -f, :(top)x, src/[ab].txt."},
		{oddNames, "", "git restore -- -f", erases + "1 file: -f."},
		{oddNames, "", "git clean -f", "It would delete 1 untracked path: un\x01\"é."},
		{worktree, "", "git -C ../wt reset --hard", erases + "2 files: a.txt, b.txt."},
		{worktree, "", "git worktree remove -f ../wt", "Git could not bring back 2 files: a.txt, b.txt."},
		{worktree, "relaxed", "git worktree remove -f wt", "Git could not bring back 2 files: a.txt, b.txt."},
		{worktree, "relaxed", "git worktree remove -f ../tidy", passes},
		{submodule, "", "git -C src/lib restore .", erases + "1 file: a.txt."},
		{submodule, "relaxed", "git reset --hard", passes},
		{submodule, "relaxed", "git rm -rf src", ""},
		{submodule, "relaxed", "rm -r src", ""},
		{"> src/node_modules/a/b.js; > src/node_modules.txt; > src/c.pyc", "", "rm -r src", "Git could not bring back 1 file: src/node_modules.txt."},
		{"init -q src/clone; > src/clone/a.txt", "relaxed", "rm -r src", ""},

		{"", "relaxed", "git reset --hard && git clean -fdx && git checkout -f main && git restore .", passes},
		{"", "relaxed", "git switch main && git pull && git branch -D merged docs", passes},
		{"", "relaxed", "git branch -D rival", passes},
		{"", "relaxed", "git branch -D rival; git branch -D twin", ""},
		{"", "relaxed", "git switch merged && git commit --allow-empty -m x && git switch main && git branch -D merged", ""},
		{"", "relaxed", "git reset --hard HEAD~1", ""},
		{"branch copy", "relaxed", "git reset --hard HEAD~1", passes},
		{"branch copy", "relaxed", "git switch spike && git reset --hard main", ""},
		{"", "", "git worktree add ../new main && cd ../new && git reset --hard", passes},
		{"", "", "git worktree add ../new main && cd ../new && git stash clear", ""},
	} {
		s := stage.Scene(t, c.recipe)
		got := passes
		options := detectors.Options{Facts: s.Facts, Profile: catalog.Profile(c.profile)}
		if found := verdict.Detect(c.line, s.Sandbox, options).Findings; len(found) > 0 {
			got = found[0].Loss()
		}
		// What follows a final colon holds commit ids, which differ from run to run.
		if got != c.want && (!strings.HasSuffix(c.want, ": ") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s (%s)\n got %q\nwant %q", c.line, c.profile, got, c.want)
		}
	}

	t.Run("rm -r names the files that git holds no copy of", func(t *testing.T) {
		for _, recipe := range []string{gitscene.Edits, gitscene.Untracked, untracking, oddNames} {
			s := stage.Scene(t, recipe)
			for _, dir := range []string{"src", "docs", "notes"} {
				checkDeletionClaim(t, s, dir)
			}
		}
	})
}

func checkDeletionClaim(t *testing.T, s *gitscene.Scene, dir string) {
	t.Helper()
	after := s.Made
	after.OnDisk = maps.Clone(after.OnDisk)
	maps.DeleteFunc(after.OnDisk, func(file, _ string) bool { return strings.HasPrefix(file, dir+"/") })
	lost := s.Made.Damage(after).Files
	slices.Sort(lost)

	found := verdict.Detect("rm -r "+dir, s.Sandbox, detectors.Options{Facts: s.Facts, Profile: "relaxed"}).Findings
	if len(found) != min(1, len(lost)) {
		t.Errorf("rm -r %s would lose %q, and has the findings %v", dir, lost, verdict.IDs(found))
	} else if len(found) > 0 && !strings.HasSuffix(found[0].Loss(), ": "+strings.Join(lost, ", ")+".") {
		t.Errorf("rm -r %s would lose %q, but the claim is %q", dir, lost, found[0].Loss())
	}
}
