package workspace_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestGitProblemNamesTheCause(t *testing.T) {
	fixture.NeedUnix(t, "executable shell scripts")
	place := fixture.Enter(t)
	program, err := exec.LookPath("git")
	must(t, err)
	// With this variable git takes every repository for another user's. The guard does not pass it on.
	must(t, fixture.Write(place.Home, map[string]string{
		"foreign/git": "#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec '" + program + "' \"$@\"\n",
	}))

	for _, c := range []struct {
		name, path string
		facts      *workspace.Workspace
		want       error
	}{
		{"git answers", os.Getenv("PATH"), patient(), nil},
		{"missing", t.TempDir(), patient(), workspace.ErrGitMissing},
		{"refused", filepath.Join(place.Home, "foreign"), patient(), workspace.ErrGitRefused},
		{"out of time", os.Getenv("PATH"), &workspace.Workspace{}, workspace.ErrGitSlow},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("PATH", c.path)
			c.facts.Git(place.Project, "rev-parse", "--verify", "no-such-branch") // a plain no is not a problem
			if got := c.facts.GitProblem(); !errors.Is(got, c.want) {
				t.Errorf("GitProblem() = %v, want %v", got, c.want)
			}
			if got := c.facts.CheckGit(place.Project); !errors.Is(got, c.want) {
				t.Errorf("CheckGit() = %v, want %v", got, c.want)
			}
		})
	}
}

func TestResetGitAsksAgainWhatWasLate(t *testing.T) {
	place, facts := fixture.Enter(t), &workspace.Workspace{}
	facts.Git(place.Project, "ls-files")
	facts.ResetGit()
	facts.GitBudget = patient().GitBudget
	if _, ok := facts.Git(place.Project, "ls-files"); !ok || facts.GitProblem() != nil {
		t.Errorf("git has no answer, because %v", facts.GitProblem())
	}
}

func TestCheckGitQuotesGitOnABrokenRepository(t *testing.T) {
	place := fixture.Enter(t)
	must(t, fixture.Write(place.Project, map[string]string{".git/index": "torn"}))
	if err := patient().CheckGit(place.Project); err == nil || !strings.Contains(err.Error(), "index") {
		t.Errorf("CheckGit() = %v, want git's complaint about the index", err)
	}
}
