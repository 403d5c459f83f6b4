package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/parse"
)

var must = fixture.Must

func git(t *testing.T, place fixture.Sandbox, steps ...string) {
	t.Helper()
	for _, step := range steps {
		_, err := place.Git(strings.Fields(step)...)
		must(t, err)
	}
}

func patient() *workspace.Workspace { return &workspace.Workspace{GitBudget: time.Hour} }

func judge(line string, place fixture.Sandbox, facts *workspace.Workspace) []detectors.Finding {
	home, project := paths.Slashed(place.Home), paths.Slashed(place.Project)
	options := detectors.Options{Home: home, Project: project, Facts: facts, Profile: "relaxed"}
	return detectors.Detect(parse.Parse(line, parse.Env{Dir: project, Files: facts}), options).Findings
}

// askEverything judges lines that between them put each of the guard's questions to git.
func askEverything(t *testing.T, place fixture.Sandbox) {
	t.Helper()
	facts := patient()
	for _, line := range []string{
		"git reset --hard main", "git checkout main -- docs/guide.md gone.txt", "git restore .", "git clean -d", "git clean -fdx",
		"git branch -D main", "git stash clear", "git wipe", "rm -r src docs lib dist", "rm .env", "make clean",
	} {
		for _, finding := range judge(line, place, facts) {
			finding.Loss()
		}
	}
	facts.MayBeTracked(filepath.Join(place.Project, ".env"))
}

// makeStale changes the times of unmodified files, so that git must read them and would like to update its index.
func makeStale(t *testing.T, place fixture.Sandbox, files ...string) {
	t.Helper()
	for _, file := range files {
		must(t, os.Chtimes(filepath.Join(place.Project, file), time.Time{}, time.Unix(1e9, 0)))
	}
}

func TestGitRunsNoProgramThatTheRepositoryNames(t *testing.T) {
	fixture.NeedUnix(t, "executable shell scripts")
	place := fixture.Enter(t)
	must(t, fixture.Write(place.Project, map[string]string{"lib/lib.c": "int lib;\n", "README.md": "stashed\n"}))
	git(t, place, "stash -q -- README.md", "-C lib init -q", "-C lib add .", "-C lib commit -qm lib", "add lib", "commit -qm lib")

	markers := t.TempDir()
	stub := func(name string) string {
		must(t, fixture.Write(place.Home, map[string]string{"stubs/" + name: "#!/bin/sh\n: > '" + markers + "/" + name + "'\nexit 1\n"}))
		return filepath.Join(place.Home, "stubs", name)
	}
	for _, setting := range [][3]string{
		{".", "core.fsmonitor", "fsmonitor"}, {".", "core.pager", "pager"}, {".", "pager.status", "pager"},
		{".", "filter.one.clean", "clean"}, {".", "filter.one.smudge", "smudge"}, {".", "filter.Two.x.process", "process"},
		{".", "diff.one.textconv", "textconv"}, {"lib", "filter.inner.clean", "submodule-clean"}, {"lib", "core.fsmonitor", "submodule-fsmonitor"},
	} {
		_, err := place.Git("-C", setting[0], "config", setting[1], stub(setting[2]))
		must(t, err)
	}
	must(t, fixture.Write(place.Project, map[string]string{
		".git/info/attributes": "*.py filter=one diff=one\n*.md filter=Two.x\n", "lib/.git/info/attributes": "* filter=inner\n",
		".git/hooks/post-index-change": "#!/bin/sh\n'" + stub("post-index-change") + "'\n",
	}))
	makeStale(t, place, "src/util.py", "docs/guide.md", "lib/lib.c", "Makefile")

	askEverything(t, place)
	if _, ok := patient().Git(place.Project, "status", "--", "lib", "Makefile"); !ok {
		t.Error("git status has no answer even for files without a filter")
	}
	if ran := patient().ReadDir(markers); len(ran) > 0 {
		t.Fatalf("the repository's programs were run: %v", ran)
	}

	// The stubs prove something only if git, left to itself, does run them.
	for _, step := range []string{"status", "-C lib status", "diff -- src", "add Makefile .gitignore", "checkout -- src/app.py",
		"-c filter.Two.x.process= status"} {
		_, _ = place.Git(strings.Fields(step)...) // a stub fails, and git may fail with it
	}
	for name := range strings.FieldsSeq("fsmonitor clean smudge process textconv post-index-change submodule-clean submodule-fsmonitor") {
		if _, err := os.Stat(filepath.Join(markers, name)); err != nil {
			t.Errorf("plain git did not run the %s stub either", name)
		}
	}
}

func TestAFilteredFileIsNotTakenForModified(t *testing.T) {
	place := fixture.Enter(t)
	must(t, fixture.Write(place.Home, map[string]string{
		"upper": "#!/bin/sh\ntr a-z A-Z\n", "project/.git/info/attributes": "*.txt filter=upper\n", "project/a.txt": "lower\n",
	}))
	git(t, place, "config filter.upper.clean ../upper", "add a.txt", "commit -qam filtered")
	makeStale(t, place, "a.txt")
	if found := judge("git reset --hard", place, patient()); len(found) != 1 || found[0].Loss() != "" {
		t.Errorf("want a stop that claims nothing, got %d findings", len(found))
	}
}

func TestStatusHasNoAnswerIfAFilterCannotBeSwitchedOff(t *testing.T) {
	place := fixture.Enter(t)
	git(t, place, "config filter.a=b.clean cat")
	if _, ok := patient().Git(place.Project, "status"); ok {
		t.Error("git status was run")
	}
}

func TestGitTakesNoLock(t *testing.T) {
	place := fixture.Enter(t)
	makeStale(t, place, "README.md")
	index := func() string {
		data, err := os.ReadFile(filepath.Join(place.Project, ".git/index"))
		must(t, err)
		return string(data)
	}
	before := index()
	if askEverything(t, place); index() != before {
		t.Error("the index was rewritten, which takes its lock")
	}
	if git(t, place, "status"); index() == before {
		t.Error("plain git status did not rewrite the index either")
	}
}

func TestGitRunsWithoutAShell(t *testing.T) {
	place := fixture.Enter(t)
	const name = "a b;$(echo c)'&"
	must(t, fixture.Write(place.Project, map[string]string{name: ""}))
	if got, _ := patient().Git(place.Project, "ls-files", "-z", "--others", "--", name); got != name+"\x00" {
		t.Errorf("git listed %q, want %q", got, name)
	}
}

func TestGitIgnoresTheHooksOwnRepositoryVariables(t *testing.T) {
	place := fixture.Enter(t)
	t.Setenv("GIT_DIR", t.TempDir())
	t.Setenv("GIT_INDEX_FILE", filepath.Join(t.TempDir(), "index"))
	if got, _ := patient().Git(place.Project, "ls-files", "README.md"); got != "README.md\n" {
		t.Errorf("git listed %q", got)
	}
}

func TestLateFactsGiveTheCautiousAnswer(t *testing.T) {
	place := fixture.Enter(t)
	lines := []string{"rm -rf dist", "rm -r docs", "git restore README.md", "git branch -D main", "git clean -d", "git stash clear"}
	for _, line := range lines {
		if found := judge(line, place, patient()); len(found) > 0 {
			t.Errorf("%q is stopped by %s even when git answers", line, found[0].Rule.ID)
		}
	}

	// Git waits for ever on a pipe that its configuration includes.
	fixture.MakePipe(t, filepath.Join(place.Project, ".git/pipe"))
	git(t, place, "config include.path pipe")
	facts := &workspace.Workspace{GitBudget: 50 * time.Millisecond}
	for _, line := range lines {
		if found := judge(line, place, facts); len(found) == 0 {
			t.Errorf("%q passes although git gave no answer", line)
		} else if loss := found[0].Loss(); loss != "" {
			t.Errorf("%q claims %q although git gave no answer", line, loss)
		}
	}
	if !facts.MayBeTracked(filepath.Join(place.Project, ".env")) {
		t.Error("a file is taken for untracked although git gave no answer")
	}
}

func TestMayBeTracked(t *testing.T) {
	place := fixture.Enter(t)
	must(t, os.Symlink("notes", filepath.Join(place.Project, "linked")))
	git(t, place, "add linked")
	for file, want := range map[string]bool{"README.md": true, "linked/todo.md": true, "notes/todo.md": false, ".env": false} {
		if got := patient().MayBeTracked(filepath.Join(place.Project, file)); got != want {
			t.Errorf("MayBeTracked(%s) = %v, want %v", file, got, want)
		}
	}
}
