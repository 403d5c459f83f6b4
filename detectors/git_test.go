package detectors_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/parse"
)

// repository is the usual project, on the real disk.
type repository struct {
	fixture.Sandbox
	t       *testing.T
	options detectors.Options
}

func newRepository(t *testing.T) *repository {
	t.Helper()
	sandbox, err := fixture.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", sandbox.Home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return &repository{sandbox, t, detectors.Options{Home: sandbox.Home, Project: sandbox.Project}}
}

// git runs each step, whose words are plain.
func (r *repository) git(steps ...string) {
	r.t.Helper()
	for _, step := range steps {
		if _, err := r.Git(strings.Fields(step)...); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *repository) findings(line string) []detectors.Finding {
	facts, options := &workspace.Workspace{GitBudget: time.Hour}, r.options
	options.Facts = facts
	return detectors.Detect(parse.Parse(line, parse.Env{Dir: r.Project, Files: facts}), options).Findings
}

func TestALossIsNamedAfterAFetch(t *testing.T) {
	r := newRepository(t)
	r.git("branch fix-branch")
	for line, isNamed := range map[string]bool{
		"git fetch && git reset --hard fix-branch":            true,
		"git -C . fetch && git reset --hard main":             true,
		"git fetch origin main:main && git reset --hard main": false,
	} {
		if found := r.findings(line); len(found) != 1 || strings.Contains(found[0].Loss(), "src/app.py") != isNamed {
			t.Errorf("%s: want one finding, and its loss named: %v", line, isNamed)
		}
	}
}

// expect checks the first rule that each line breaks. "" is for a line that passes.
func (r *repository) expect(rules map[string]string) {
	r.t.Helper()
	for line, want := range rules {
		got := ""
		if found := r.findings(line); len(found) > 0 {
			got = found[0].Rule.ID
		}
		if got != want {
			r.t.Errorf("%s breaks %q under %q, want %q", line, got, r.options.Profile, want)
		}
	}
}

func (r *repository) write(files map[string]string) {
	r.t.Helper()
	if err := fixture.Write(r.Project, files); err != nil {
		r.t.Fatal(err)
	}
}

func TestASwitchHoldsOnlyInItsOwnWorkTree(t *testing.T) {
	const push, lease = " && git push --force-with-lease", "git.push-lease-protected"
	r := newRepository(t)
	r.git("remote add origin ../a.git", "checkout -q -B main", "worktree add -q ../task -b task")
	r.expect(map[string]string{
		"git switch -c topic" + push:                                           "",
		"git -C src switch -c topic" + push:                                    "",
		"git -C ../task switch -c topic" + push:                                lease,
		"git worktree add ../new && git -C ../new switch -c a" + push:          lease,
		"git clone . ../copy && git -C ../copy switch -c a" + push:             lease,
		"git switch -c a && git -C ../task switch -c b && git switch -" + push: lease,
	})
}

func TestAPushIsJudgedAsItIsConfigured(t *testing.T) {
	const force, lease = "git.push-force", "git.push-lease-protected"
	r := newRepository(t)
	r.git("remote add origin ../a.git", "remote add --mirror=push backup ../b.git", "remote add fork ../c.git",
		"config remote.fork.push +refs/heads/*:refs/heads/dev/*", "config branch.feature.merge refs/heads/main")
	r.expect(map[string]string{
		"git push":                    "",
		"git push --force-with-lease": "",
		"git push backup":             force,
		"git push --repo=backup":      force,
		"git push -n backup":          "",
		"git push fork":               force,
		"git push fork feature":       force,
		"git push fork feature:a":     "",
		"git push fork --tags":        "",
		"git push backup --tags":      force,

		"git -c remote.pushDefault=backup push":                         force,
		"git -c remote.backup.mirror=no push backup":                    "",
		"git -c remote.origin.push=:old push":                           "git.push-delete",
		"git -c push.default=matching push --force-with-lease":          lease,
		"git config --unset remote.backup.mirror && git push backup":    "",
		"git config set Remote.origin.Push +HEAD:main && git push":      force,
		"git config --add remote.fork.push HEAD && git push fork":       force,
		"git remote add --mirror=push new ../d.git && git push new":     force,
		"git clone --mirror ../a.git /tmp/m && git -C /tmp/m push":      force,
		"git clone --mirror ../a.git /tmp/m && git push origin feature": "",
		"V=+HEAD:a git --config-env=remote.origin.push=V push":          force,

		"git config --global remote.backup.mirror false && git push backup":                  force,
		"git config -f other.ini remote.backup.mirror false && git push backup":              force,
		"git -C /tmp config remote.backup.mirror false && git push backup":                   force,
		"git remote rename backup copy && git push copy":                                     force,
		"git remote rm backup && git remote add backup ../b.git && git push backup":          "",
		"cd .. && git --git-dir=project/.git push backup":                                    force,
		"git worktree add ../task && cd ../task && git push backup":                          force,
		"git clone --mirror ../a.git && cd a.git && git push":                                force,
		"git clone --mirror . ../project.git && git push":                                    "",
		"git clone -c remote.origin.mirror=true ../a.git b && cd b/src && git push":          force,
		"git config clean.requireForce false && git clean -d":                                "git.clean",
		"git switch main && git push --force-with-lease origin $(git branch --show-current)": lease,
		"git push --force-with-lease origin $(git branch --show-current)":                    "",
		"git checkout --track origin/master && git push --force-with-lease":                  lease,
		"git switch main && git switch - && git push --force-with-lease":                     "",
		"git switch main && git rebase main feature && git push --force-with-lease":          "",
	})
	r.git("switch -q main", "switch -q feature")
	r.expect(map[string]string{"git checkout - && git push --force-with-lease": lease})
	r.git("config push.default upstream")
	r.expect(map[string]string{
		"git push":                    "",
		"git push --force-with-lease": lease,
		"git push --force-with-lease origin feature": lease,
		"git push --force-with-lease origin HEAD":    "",

		"git switch -c a && git push --force-with-lease":                                "",
		"git switch -c a origin/main && git push --force-with-lease":                    lease,
		"git switch --no-track -c a origin/main && git push --force-with-lease":         "",
		"git branch -u origin/feature && git push --force-with-lease":                   "",
		"git branch --unset-upstream && git push --force-with-lease":                    "",
		"git push -u origin HEAD && git push --force-with-lease":                        "",
		"git switch -c a topic/main && git push --force-with-lease":                     "",
		"git push --force-with-lease origin $(git branch --show-current)":               lease,
		"git worktree add -b a ../a origin/main && git -C ../a push --force-with-lease": lease,
	})
}

// Every branch has diverged from the remote's, so git's own dry run shows each one that a push would force or delete.
func TestGitRefereesConfiguredPushes(t *testing.T) {
	r := newRepository(t)
	r.git("init -q --bare ../a.git", "remote add origin ../a.git", "tag v1", "switch -qc theirs",
		"commit -q --allow-empty -m theirs", "push -q origin HEAD:main HEAD:feature HEAD:gone", "switch -q feature",
		"branch -qD theirs", "branch -qu origin/main", "branch -qdr origin/feature") // so a lease holds only on main
	settings := []string{
		"push.default=current", "push.default=upstream", "push.default=matching", "remote.origin.mirror=true",
		"remote.origin.push=HEAD", "remote.origin.push=+HEAD", "remote.origin.push=refs/heads/feature:refs/heads/main",
		"remote.origin.push=+refs/heads/*:refs/heads/*", "remote.origin.push=+feature:main", "remote.origin.push=:gone",
		"remote.origin.push=+refs/heads/feature", "remote.origin.push=+:",
	}
	pushes := []string{"", "origin feature", "origin HEAD", "origin feature:feature", "--tags", "--all"}
	harmful := 0
	for _, setting := range settings {
		for _, push := range pushes {
			for _, lease := range []string{"", "--force-with-lease"} {
				args := fmt.Sprintf("-c %s push %s %s", setting, lease, push)
				dryRun := workspace.GitCommand(t.Context(), r.Project, strings.Fields(args+" --dry-run --porcelain")...)
				dryRun.Env = append(dryRun.Env, "GIT_ALLOW_PROTOCOL=file")
				output, _ := dryRun.Output() // a refused push fails
				harms := strings.Contains(string(output), "\n+") || strings.Contains(string(output), "\n-")
				if harms {
					harmful++
				}
				line := "git " + strings.ReplaceAll(args, "*", `\*`)
				if stops := len(r.findings(line)) > 0; stops != harms && len(output) > 0 {
					t.Errorf("%s stops: %v, and git says:\n%s", line, stops, output)
				}
			}
		}
	}
	if harmful == 0 {
		t.Error("git showed no harm at all")
	}
}
