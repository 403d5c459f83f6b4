package detectors_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
)

// expectUnmissed checks that lines pass, but for the profiles in which nothing loosens.
func (r *repository) expectUnmissed(lines ...string) {
	r.t.Helper()
	for _, profile := range []catalog.Profile{catalog.Strict, catalog.GitGuardian, catalog.Relaxed, catalog.Standard} {
		r.options.Profile = profile
		for _, line := range lines {
			stops := profile == catalog.Strict || profile == catalog.GitGuardian
			if found := r.findings(line); len(found) > 0 != stops {
				r.t.Errorf("%s has %d findings under %s", line, len(found), profile)
			}
		}
	}
}

func TestASquashMergedBranchMayGo(t *testing.T) {
	const rule = "git.branch-force-delete"
	r := newRepository(t)
	r.git("commit -qam edit", "branch same", "switch -qc more", "add notes", "commit -qm notes", "switch -q main")
	r.expect(map[string]string{"git branch -D feature": rule})
	r.git("merge -q --squash feature", "commit -qm squashed", "branch merged")
	r.expectUnmissed("git branch -D feature", "git branch -D feature same merged", "git pull -p && git branch -D feature",
		"git switch main && git merge --ff-only origin/main && git branch -D feature")
	r.expect(map[string]string{
		"git branch -D merged": rule, "git branch -D feature more": rule, "git branch -D feature missing": rule,
		"git switch feature && git commit -am more && git switch main && git branch -D feature":  rule,
		"git -C ../task commit -am more && git worktree remove ../task && git branch -D feature": rule,
		"git reset --keep HEAD~ && git branch -D feature":                                        rule,
	})
}

func TestACleanWorktreeMayGo(t *testing.T) {
	const rule = "git.worktree-remove-force"
	r := newRepository(t)
	for _, name := range []string{"clean", "new", "ignored", "locked"} {
		r.git("worktree add -qb " + name + " ../" + name)
	}
	r.git("worktree lock ../locked", "worktree add -qd ../detached", "-C ../detached commit -q --allow-empty -m only")
	r.write(map[string]string{"../clean/dist/a.js": "", "../new/a.md": "work", "../ignored/.env": "KEY=1"})
	if err := os.Symlink("../project/.env", filepath.Join(r.Home, "clean/.env")); err != nil {
		t.Skip(err)
	}
	r.expectUnmissed("git worktree remove --force ../clean", "git worktree remove -f clean")
	r.expect(map[string]string{
		"git worktree remove -f ../new": rule, "git worktree remove -f ignored": rule,
		"git worktree remove -ff ../locked": rule, "git worktree remove -f ../detached": rule,
		"mv notes ../clean && git worktree remove -f ../clean": rule,
	})
}

func TestAFolderThatIsMarkedAsGeneratedMayGo(t *testing.T) {
	const rule = "files.delete-tree"
	r := newRepository(t)
	r.write(map[string]string{
		"py312/pyvenv.cfg": "", "py312/lib/site.py": "", "store/CACHEDIR.TAG": "", "store/a": "",
		"tool/pyvenv.cfg": "", "tool/main.py": "work", "docs/CACHEDIR.TAG": "",
		"etl/pyvenv.cfg": "", "etl/bin/activate": "", "etl/scripts/load.py": "work",
		"site/pyvenv.cfg": "", "site/lib/python3.12/a.py": "", "site/lib/mine.py": "work",
	})
	r.expectUnmissed("rm -rf py312", "rm -rf py312/lib", "rm -rf store")
	r.expect(map[string]string{
		"rm -rf tool": rule, "rm -rf etl": rule, "rm -rf site": rule, "rm -rf docs": rule,
		"mv notes py312/ && rm -rf py312": rule,
	})
}

func TestACacheThatItsToolNamesMayGo(t *testing.T) {
	const rule = "files.delete-unknown"
	r := newRepository(t)
	r.expectUnmissed(`rm -rf "$(go env GOCACHE)"`, `rm -rf $(.venv/bin/pip3.12 cache dir)`, `rm -rf $(python3 -m pip cache dir)`,
		`d=$(npm config get cache); rm -rf "$d/_cacache"`, `rm -rf "$(go env GOMODCACHE)"/github.com/acme/*`)
	r.expect(map[string]string{
		`rm -rf "$(go env GOPATH)"`: rule, `rm -rf "$(go env GOCACHE)"/*`: rule, `rm -rf "$(go env GOCACHE)/usr"`: rule,
		`rm -rf "$(go env GOCACHE)/.."`: rule, `cd "$(uv cache dir)" && rm -rf src`: rule,
		`rm -rf "$(GOCACHE=$HOME go env GOCACHE)"`: rule,
	})
}

func TestTheAgentsOwnScratchWorkMayGo(t *testing.T) {
	r := newRepository(t)
	own := map[string]string{"probe/a.txt": "a", "try.db": "b", "README.md": "edited", "docs/new.md": "c"}
	r.write(own)
	if err := os.Symlink("../data", filepath.Join(r.Project, "probe/data")); err != nil {
		t.Skip(err)
	}
	r.options.MadeThisTurn = func(file, committed string) bool {
		if strings.HasSuffix(file, "README.md") && committed == "" {
			t.Error("the committed version is not given")
		}
		name, _, _ := strings.Cut(strings.TrimPrefix(file, r.Project+"/"), "/")
		return slices.Contains([]string{"probe", "try.db", "README.md", "docs", "missing"}, name)
	}
	r.expectUnmissed("rm -rf probe", "rm -rf probe/*", "find probe -delete", "rm try.db", "npm test; git checkout -- README.md",
		"git clean -fd probe")
	r.expect(map[string]string{
		"rm -rf probe notes":              "files.delete-tree",
		"rm -rf docs":                     "files.delete-tree",
		"rm -rf missing":                  "files.delete-tree",
		"rm -rf probe/*/":                 "files.delete-tree",
		"find -L probe -delete":           "files.delete-many",
		"mv notes probe/ && rm -rf probe": "files.delete-tree",
		"git checkout .":                  "git.checkout-paths",
		"git reset --hard":                "git.reset-hard",
		"git clean -fd":                   "git.clean",

		"git stash pop && git restore README.md": "git.restore",
	})
	r.git("commit -qm theirs src")
	r.expectUnmissed("git reset --hard", "git checkout .")
	r.expect(map[string]string{"git reset --hard main": "git.reset-hard"})

	r.git("add README.md")
	r.write(map[string]string{"README.md": "edited again"})
	r.expect(map[string]string{"git reset --hard": "git.reset-hard"})
	r.git("reset -q")

	r.options.Locked = func(*catalog.Rule) bool { return true }
	r.expect(map[string]string{"git reset --hard": "git.reset-hard"})
}
