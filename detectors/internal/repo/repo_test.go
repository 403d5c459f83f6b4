package repo_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/gitscene"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

func TestMain(m *testing.M) { verdict.Run(m) }

func TestASquashedOrRebasedBranchCountsAsMerged(t *testing.T) {
	const (
		work = "switch -qc work main; > a.txt; commit -qam one; > src/c.txt; > w.txt; add .; commit -qm two; " +
			"switch -q main; "
		moved  = "> docs/e.txt; commit -qam meanwhile; "
		squash = "merge -q --squash work; commit -qm squashed; "
		later  = "> a.txt; commit -qam later; "
	)
	stage := gitscene.NewStage(t)
	for _, c := range []struct {
		name, recipe, line string
		merged             bool
	}{
		{"squashed", work + squash, "", true},
		{"squashed among other commits", work + moved + squash + later, "", true},
		{"squashed on the remote only", work + squash + "push -qf origin main; reset -q --hard HEAD~1", "", true},
		{"squashed after main was merged in", work + moved + "switch -q work; merge -q main; switch -q main; " + squash, "", true},
		{"rebased", work + moved + "cherry-pick work~1 work; " + later, "", true},
		{"beside a merged branch", work + squash, "git branch -D merged work", true},
		{"not merged", work + moved, "", false},
		{"half picked", work + moved + "cherry-pick work~1", "", false},
		{"continued after the squash", work + squash + "switch -q work; > w.txt; commit -qam more; switch -q main", "", false},
		{"the same files with other content", work + "> a.txt; > src/c.txt; > w.txt; add .; commit -qm other", "", false},
		{"beside an unmerged branch", work + squash, "git branch -D work spike", false},
		{"into a branch that goes too", work + squash + "switch -q feature", "git branch -D main work", false},
	} {
		s, line := stage.Scene(t, c.recipe), c.line
		if line == "" {
			line = "git branch -D work"
		}
		found := verdict.Detect(line, s.Sandbox, detectors.Options{Facts: s.Facts, Profile: catalog.Relaxed}).Findings
		if passes := len(found) == 0; passes != c.merged {
			t.Errorf("%s: %s passes: %v, want %v", c.name, line, passes, c.merged)
		}
	}
}

func TestAChangeOfModeLeavesAScriptCommitted(t *testing.T) {
	place, err := fixture.New(t.TempDir())
	fixture.Must(t, err)
	passes := func() bool {
		return len(verdict.Detect("sh scripts/build.sh", place, detectors.Options{Facts: verdict.PatientFacts()}).Findings) == 0
	}
	fixture.Must(t, os.Chmod(place.Project+"/scripts/build.sh", 0o644))
	if !passes() {
		t.Error("it counts as modified after chmod")
	}
	gitscene.FollowRecipe(t, &place, "add scripts")
	if !passes() {
		t.Error("it counts as modified once the mode is staged")
	}
	fixture.Must(t, fixture.Write(place.Project, map[string]string{"scripts/build.sh": "#!/bin/sh\nrm -rf \"$1/stage\"\n"}))
	if passes() {
		t.Error("it counts as committed with other content")
	}
}

// caseBlind finds the lower-case files of a project by any spelling, as the usual macOS disk does.
type caseBlind struct {
	detectors.Facts
	project string
}

func (c caseBlind) Stat(path string) (fs.FileMode, bool) {
	if name, isBelow := strings.CutPrefix(path, c.project); isBelow {
		path = c.project + strings.ToLower(name)
	}
	return c.Facts.Stat(path)
}

func TestLetterCaseHidesNoUnsavedWork(t *testing.T) {
	options := detectors.Options{Facts: caseBlind{verdict.Facts, verdict.Shared.Project}, Profile: catalog.Relaxed}
	for line, stops := range map[string]bool{"rm -r SRC": true, "rm -r Notes": true, "rm -r DOCS": false} {
		if found := verdict.Detect(line, verdict.Shared, options).Findings; len(found) > 0 != stops {
			t.Errorf("%s has the findings %v", line, verdict.IDs(found))
		}
	}
}

// newMonorepo commits packages with some files each. Every one has an ignored dist, and a package.json
// whose version has changed since.
func newMonorepo(t testing.TB, packages, files int) fixture.Sandbox {
	t.Helper()
	place, err := fixture.New(t.TempDir())
	fixture.Must(t, err)
	manifest := `{"version": "%d", "scripts": {"build": "rm -rf dist", "clean": "rm -rf src"}}`
	committed, later := map[string]string{".gitignore": "dist/\n"}, map[string]string{}
	for p := range packages {
		dir := fmt.Sprintf("packages/p%d/", p)
		committed[dir+"package.json"], later[dir+"package.json"] = fmt.Sprintf(manifest, 1), fmt.Sprintf(manifest, 20)
		later[dir+"dist/index.js"] = "//\n"
		for f := range files {
			committed[fmt.Sprintf("%ssrc/f%d.js", dir, f)] = "//\n"
		}
	}
	fixture.Must(t, fixture.Write(place.Project, committed))
	gitscene.FollowRecipe(t, &place, "add .gitignore packages; commit -qm packages")
	fixture.Must(t, fixture.Write(place.Project, later))
	return place
}

func inEachPackage(packages int, command string) string {
	var line strings.Builder
	for p := range packages {
		fmt.Fprintf(&line, "(cd packages/p%d && %s)\n", p, command)
	}
	return line.String()
}

func TestQuestionsToGitDoNotGrowWithTheTargets(t *testing.T) {
	place := newMonorepo(t, 24, 1)
	for _, c := range []struct {
		command string
		profile catalog.Profile
	}{{"rm -rf dist", ""}, {"npm run build", ""}, {"npm run clean", ""}, {"rm -r src", catalog.Relaxed}} {
		count := func(packages int) int {
			facts := gitLog{verdict.PatientFacts(), map[string]bool{}}
			line := inEachPackage(packages, c.command)
			found := verdict.Detect(line, place, detectors.Options{Facts: facts, Profile: c.profile}).Findings
			if len(found) > 0 {
				t.Errorf("%s in %d packages is stopped by %v", c.command, packages, verdict.IDs(found))
			}
			return len(facts.asked)
		}
		if few, many := count(4), count(24); few != many {
			t.Errorf("%s puts %d questions for 4 packages, and %d for 24", c.command, few, many)
		}
	}
}

func TestBatchedAnswersTellPackagesApart(t *testing.T) {
	place := newMonorepo(t, 10, 1)
	fixture.Must(t, fixture.Write(place.Project, map[string]string{
		"packages/p5/.gitignore":   "!dist/\n",
		"packages/p7/src/draft.js": "new\n",
		"packages/p8/package.json": `{"scripts": {"clean": "rm -rf src "}}`,
		"packages/p9/src/dist/a":   "ignored\n",
	}))
	gitscene.FollowRecipe(t, &place, "add -f packages/p6/dist/index.js")
	for _, c := range []struct {
		command string
		profile catalog.Profile
		want    []string
	}{
		{"rm -rf dist", "", []string{"p5/dist", "p6/dist"}},
		{"npm run clean", "", []string{"p8/src"}},
		{"rm -r src", catalog.Relaxed, []string{"p7/src", "p9/src"}},
	} {
		var got []string
		options := detectors.Options{Facts: verdict.PatientFacts(), Profile: c.profile}
		for _, f := range verdict.Detect(inEachPackage(10, c.command), place, options).Findings {
			got = append(got, strings.TrimPrefix(f.Path, place.Project+"/packages/"))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s is stopped for %v, want %v", c.command, got, c.want)
		}
	}
}

func BenchmarkMonorepo(b *testing.B) {
	place, line := newMonorepo(b, 1000, 100), inEachPackage(1000, "npm run build")
	for b.Loop() {
		if found := verdict.Detect(line, place, detectors.Options{Facts: verdict.PatientFacts()}).Findings; len(found) > 0 {
			b.Fatalf("stopped by %s", found[0].Rule.ID)
		}
	}
}

// gitLog records the questions that would start a git process.
type gitLog struct {
	detectors.Facts
	asked map[string]bool
}

func (g gitLog) Git(dir string, args ...string) (string, bool) {
	g.asked[dir+": "+strings.Join(args, " ")] = true
	return g.Facts.Git(dir, args...)
}

func (g gitLog) GitAlias(dir, name string) string {
	g.asked["alias "+name] = true
	return g.Facts.GitAlias(dir, name)
}

func TestQuestionsPutToGit(t *testing.T) {
	place, err := fixture.New(t.TempDir())
	fixture.Must(t, err)
	const script = "#!/bin/sh\nset -e\nmkdir -p out\ngo build -o out/app .\n"
	fixture.Must(t, fixture.Write(place.Project, map[string]string{"script.sh": script}))
	for line, want := range map[string]int{
		"git status": 0, "git checkout main": 0, "git checkout -b next origin/main": 0, "git switch -": 0, "git add -A && git commit -m 'Drop it'": 0,
		"git pull --rebase && git push": 1, "git push --force-with-lease": 1, "git stash && git stash pop": 0, "git reset HEAD~1": 0,
		"git restore --staged .": 0, "git branch -d old": 0, "npm test": 0, "make test": 0, "./script.sh": 0, "rm notes/todo.md": 0,
		"git reset --hard": 1, "git checkout .": 1, "git restore src/app.py": 1, "git clean -fdx": 1, "git branch -D main": 1, "git stash clear": 1,
		"rm -r src": 1, "git reset --hard main": 2,
	} {
		facts := gitLog{verdict.Facts, map[string]bool{}}
		for _, found := range verdict.Detect(line, place, detectors.Options{Facts: facts}).Findings {
			_, _ = found.Loss(), found.Deletes()
		}
		if len(facts.asked) != want {
			t.Errorf("%s: want %d questions, got %v", line, want, facts.asked)
		}
	}
}
