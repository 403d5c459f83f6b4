// Package gitscene builds scratch repositories in awkward states, and finds out what real git destroys in them.
package gitscene

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// In a recipe, "> FILE" gives a file content that nothing else has, "rm FILE" removes it,
// "cd DIR" moves the project, "conflict ARGS" runs git into a conflict, and the rest are git's arguments.
// ␣ stands for a space in a word.
const (
	gitHistory = `init -q -b main; init -q --bare ../remote.git; remote add origin ../remote.git
		> a.txt; > b.txt; > gone.txt; > docs/e.txt; > src/c.txt; > src/d.txt; > src/é␣"*.txt; add .
		commit -qm start; branch merged; branch docs
		> b.txt; commit -qam second; push -qu origin main main:feature
		switch -qc theirs; > t.txt; add .; commit -qm theirs; push -q origin theirs theirs:main theirs:feature
		switch -qc spike main; > a.txt; > new.txt; > notes/n.txt; > cache/x.txt; add .; commit -qm spike
		switch -qc rival main; > src/d.txt; commit -qam rival; branch twin
		switch -qc feature main; > src/d.txt; commit -qam feature; branch -qD theirs; branch -qu origin/feature
		> a.txt; stash -q; > b.txt; stash -q; gc -q`
	Untracked = `> new.txt; > notes/n.txt; > src/ü␣'\.txt; > app.db; > src/old.db`
	Edits     = `> a.txt; > src/c.txt; > src/é␣"*.txt; > b.txt; > src/added.txt; ` +
		`add b.txt src/added.txt src/c.txt; > src/c.txt; rm gone.txt; ` + Untracked
)

// Conflicted is the file that a merge of rival leaves with a conflict.
const Conflicted = "src/d.txt"

// Named are the states in which commands are tried. Each starts from gitHistory.
var Named = []struct{ Name, Recipe string }{
	{"edits", Edits},
	{"spotless", ""},
	{"untracked", Untracked},
	{"file where a branch has a folder", "> cache; rm gone.txt"},
	{"staged", "> b.txt; > src/added.txt; add ."},
	{"edited and then untracked", "update-index --force-remove a.txt; > a.txt"},
	{"assumed unchanged", "update-index --assume-unchanged b.txt; > b.txt"},
	{"conflict", "> a.txt; conflict merge rival; > " + Conflicted},
	{"mid-rebase", "conflict rebase rival; > a.txt; > " + Conflicted},
	{"conflicted pop", "> src/d.txt; stash -q; > src/d.txt; commit -qam again; conflict stash pop; > b.txt"},
	{"merge not yet committed", "merge --no-commit --no-ff spike; > a.txt"},
	{"intent to add", "> a.txt; > src/c.txt; > src/added.txt; add -N src/added.txt"},
	{"staged removal and rename", "mv src/c.txt src/moved.txt; update-index --force-remove gone.txt; rm gone.txt; > src/d.txt"},
	{"detached", "switch -q --detach; > b.txt; commit -qam adrift; > a.txt"},
	{"linked worktree", "switch -q --detach; worktree add -q ../linked feature; cd linked; " + Edits},
	{"submodule", "submodule add -q -b main ../project ./lib; commit -qm lib; config submodule.recurse true; > lib/a.txt"},
}

// Scene is a scratch repository that can be put back as it was.
type Scene struct {
	fixture.Sandbox
	// Facts are kept, since lines are only judged while the scene is as it was made.
	Facts  *workspace.Workspace
	backup string
	// Made is what it held then.
	Made Holdings
}

// Stage makes each scene when it is first wanted.
type Stage struct {
	dir    string
	scenes map[string]*Scene
}

// NewStage makes the history that all scenes share.
func NewStage(t testing.TB) *Stage {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	fixture.Must(t, err)
	base := fixture.Sandbox{Home: dir + "/base", Project: dir + "/base/project"}
	fixture.Must(t, fixture.Write(base.Home, map[string]string{
		"project/.gitignore": "*.db\n",
		".gitconfig": "[user]\nname = Dev\nemail = dev@example.com\n[init]\ntemplateDir =\ndefaultRefFormat = files\ndefaultObjectFormat = sha1\n" +
			"[protocol \"file\"]\nallow = always\n[maintenance]\nauto = false\n[receive]\nautogc = false\n",
	}))
	FollowRecipe(t, &base, gitHistory)
	return &Stage{dir, map[string]*Scene{}}
}

// Scene returns the state that a recipe leads to.
func (stage *Stage) Scene(t testing.TB, recipe string) *Scene {
	t.Helper()
	if s, made := stage.scenes[recipe]; made {
		return s
	}
	home := fmt.Sprint(stage.dir, "/", len(stage.scenes))
	s := &Scene{
		Sandbox: fixture.Sandbox{Home: home, Project: home + "/project"},
		Facts:   verdict.PatientFacts(), backup: home + ".backup",
	}
	fixture.Must(t, os.CopyFS(home, os.DirFS(stage.dir+"/base")))
	FollowRecipe(t, &s.Sandbox, recipe)
	fixture.Must(t, os.CopyFS(s.backup, os.DirFS(home)))
	s.Made, stage.scenes[recipe] = s.Holdings(t), s
	return s
}

// FollowRecipe takes a recipe's steps in a project.
func FollowRecipe(t testing.TB, place *fixture.Sandbox, recipe string) {
	t.Helper()
	for i, step := range strings.FieldsFunc(recipe, func(r rune) bool { return r == ';' || r == '\n' }) {
		words := strings.Fields(step)
		if len(words) == 0 {
			continue
		}
		for j := range words {
			words[j] = strings.ReplaceAll(words[j], "␣", " ")
		}
		var err error
		switch words[0] {
		case ">":
			text := fmt.Sprintln(words[1], "at step", i, "of", len(recipe))
			err = fixture.Write(place.Project, map[string]string{words[1]: text})
		case "rm":
			err = os.Remove(filepath.Join(place.Project, words[1]))
		case "cd":
			place.Project = filepath.Join(place.Home, words[1])
		case "conflict":
			if output, _ := place.Git(words[1:]...); !strings.Contains(output, "CONFLICT") {
				t.Fatalf("%s gave no conflict: %s", step, output)
			}
		default:
			_, err = place.Git(words...)
		}
		fixture.Must(t, err)
	}
}

// Enter makes sure that git would act on the scratch repository and on no other.
func (s *Scene) Enter(t testing.TB) {
	t.Helper()
	if top, err := s.Git("rev-parse", "--show-toplevel"); err != nil || top != s.Project+"\n" {
		t.Fatalf("git's top level is %q, not the scratch repository: %v", top, err)
	}
	_, _ = s.Git("update-index", "-q", "--refresh") // copies have new times; it fails if a file is modified
}

// Restore puts the scene back as it was made.
func (s *Scene) Restore(t testing.TB) {
	t.Helper()
	fixture.Must(t, os.RemoveAll(s.Home))
	fixture.Must(t, os.CopyFS(s.Home, os.DirFS(s.backup)))
}
