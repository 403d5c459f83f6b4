package workspace_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestRepositoryAt(t *testing.T) {
	place := fixture.Enter(t)
	git(t, place, "worktree add -q ../task main")
	common, task := filepath.Join(place.Project, ".git"), filepath.Join(place.Home, "task")
	for root, want := range map[string]workspace.Repository{
		place.Project: {Root: place.Project, GitDir: common, CommonDir: common},
		task:          {Root: task, GitDir: filepath.Join(common, "worktrees", "task"), CommonDir: common},
		place.Home:    {},
	} {
		if got, _ := workspace.RepositoryAt(root); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if got := patient().FindProject(task, ""); got.Root != task || got.Main != place.Project {
		t.Errorf("the linked work tree is in the project %v", got)
	}
}

func TestHasHooks(t *testing.T) {
	for setup, want := range map[string]bool{
		"status": false, "config core.hooksPath .husky": true, "config hook.lint.command lint": true,
		"archive -o .git/hooks/pre-commit HEAD": true,
	} {
		place := fixture.Enter(t)
		must(t, os.MkdirAll(filepath.Join(place.Project, ".git/hooks"), 0o700))
		if git(t, place, setup); patient().HasHooks(filepath.Join(place.Project, "src")) != want {
			t.Errorf("after git %s, want %v", setup, want)
		}
	}
}

func TestAConfiguredHookDoesNotRun(t *testing.T) {
	place := fixture.Enter(t)
	must(t, fixture.Write(place.Home, map[string]string{"stub": "#!/bin/sh\n: > ../ran\n"}))
	git(t, place, "config hook.stub.command ../stub", "config hook.stub.event reference-transaction",
		"config --add hook.stub.event post-index-change")
	ran := func() bool {
		_, err := os.Stat(filepath.Join(place.Home, "ran"))
		return err == nil
	}
	for _, step := range []string{"update-ref refs/heads/a HEAD", "update-index --add notes/todo.md"} {
		must(t, workspace.GitCommand(t.Context(), place.Project, strings.Fields(step)...).Run())
	}
	if ran() {
		t.Fatal("the hook ran")
	}
	if git(t, place, "branch b"); !ran() {
		t.Skip("this git has no hooks in its configuration")
	}
}

func TestATouchedLFSFileIsNotModified(t *testing.T) {
	place := fixture.Enter(t)
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize 5\n", sha256.Sum256([]byte("large")))
	must(t, fixture.Write(place.Project, map[string]string{"a.bin": pointer, ".gitattributes": "*.bin filter=lfs\n"}))
	// The index then knows no file's times, so git must read them all.
	git(t, place, "add .", "commit -qm large", "read-tree HEAD", "config filter.lfs.clean false")

	must(t, fixture.Write(place.Project, map[string]string{"a.bin": "large"}))
	if found := judge("git reset --hard", place, patient()); len(found) > 0 {
		t.Errorf("a clean tree is stopped: %s", found[0].Reason())
	}
	must(t, patient().CheckGit(place.Project))

	must(t, fixture.Write(place.Project, map[string]string{"a.bin": "other"}))
	if found := judge("git reset --hard", place, patient()); len(found) != 1 || !strings.Contains(found[0].Loss(), "a.bin") {
		t.Error("the changed file is not named")
	}
}
