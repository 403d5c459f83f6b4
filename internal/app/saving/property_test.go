package saving_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
)

// story generates what an agent and a person do in one project.
type story struct{ *rand.Rand }

func (s story) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s story) file() string {
	return s.pick("src/app.py", "src/util.py", "README.md", "docs/guide.md", "notes/todo.md", "notes/current",
		"'notes/plan für Q3.md'", "notes/deploy.sh", "data/customers.csv", ".env", "src/new.py", "a.txt", "$'odd\\nname'")
}

func (s story) folder() string { return s.pick("notes", "src", "docs", "data") }

func (s story) text() string { return fmt.Sprintf("text-%d", s.Uint32()) }

// fileCommand names the files that it changes.
func (s story) fileCommand() string {
	a, b := s.file(), s.file()
	return s.pick("rm "+a, "rm -f "+a+" "+b, "rm -r "+s.folder(), "rm "+s.folder()+"/*", ": > "+a,
		"echo "+s.text()+" > "+a, "echo "+s.text()+" >> "+a, "mv "+a+" "+b, "cp "+a+" "+b,
		"ln -sf "+s.text()+" "+a, "chmod +x "+a, "chmod 600 .env", "sed -i.tmp 's/./x/' notes/*",
		"sed -i.tmp 's/./x/' "+a, "mv "+s.folder()+" "+s.text(), "find "+s.folder()+" -type f -delete")
}

func (s story) gitCommand() string {
	return "git " + s.pick("reset -q --hard", "reset -q --hard main", "reset -q", "reset -q --soft main",
		"checkout -- .", "checkout -q -f spike", "checkout -q -B spike", "clean -qfd", "clean -qfdx",
		"stash -q", "stash -q -u", "stash drop -q", "stash clear", "stash pop -q", "branch -D spike",
		"branch -f spike main", "tag -d v0", "commit -q --amend -m "+s.text(), "rm -qf "+s.file(),
		"rm -q --cached "+s.file(), "restore --staged --worktree .", "checkout spike -- .", "switch -q --detach main")
}

// edit is something that no hook sees.
func (s story) edit() string {
	file := s.file()
	return "mkdir -p src docs notes data; " + s.pick("", "rm -f "+file+"; ") + "echo " + s.text() + " >> " + file
}

func (s story) gitEdit() string {
	return s.pick("git add "+s.file(), "git commit -qam "+s.text(), "git stash -q", "git branch "+s.text(),
		"git update-index --assume-unchanged README.md; echo "+s.text()+" >> README.md")
}

// FuzzCoveredOrSaid holds the safety net to its promise, with real bash and git: all that a call destroyed comes back
// with its undo, or the hook has named it before or after the call. Every other seed has a store that is too small.
func FuzzCoveredOrSaid(f *testing.F) {
	for seed := range uint64(6) {
		f.Add(seed)
	}
	f.Add(uint64(34))  // a sweep takes what an earlier call, which has no end, has named
	f.Add(uint64(109)) // a file that was not saved keeps a git operation from going back whole
	f.Add(uint64(127)) // committed files are moved while the store is full
	f.Fuzz(func(t *testing.T, seed uint64) {
		s, scene := story{rand.New(rand.NewPCG(seed, 0))}, newSaveScene(t, catalog.Undoable)
		isTight := seed%2 == 1
		scene.withoutAfterEvents = seed%4 == 2
		if isTight {
			scene.shrinkStore()
		}
		var said strings.Builder // a gap is told once in a conversation
		for range 5 {
			for range s.IntN(3) {
				scene.shell(s.pick(s.edit(), s.gitEdit()))
			}
			if isTight {
				scene.grow(s.pick("notes/todo.md", "data/customers.csv", "src/new.py", "README.md"), tooLarge)
			}
			command := s.pick(s.fileCommand(), s.gitCommand(), s.fileCommand()+"; "+s.gitCommand())
			if s.IntN(3) == 0 {
				command = scene.opaque(command)
			}
			checkCoveredOrSaid(t, scene, command, &said, isTight)
		}
	})
}

func checkCoveredOrSaid(t *testing.T, scene *saveScene, command string, told *strings.Builder, isTight bool) {
	before, earlier := scene.work(), scene.latestID()
	ran, said := scene.call(command)
	if told.WriteString(said); !ran {
		return
	}
	id := scene.latestID()
	if id != earlier {
		scene.undo(id)
	}
	// A git operation goes back only whole, but each file that it took can still be had by its path.
	isHeld := strings.Contains(said, "could not be saved") && scene.work()["commit"] != before["commit"]
	for _, name := range differences(before, scene.work()) {
		if isHeld && strings.HasPrefix(name, "/") {
			scene.undo(id, scene.Home+name)
		}
	}
	restored := scene.work()
	elsewhere := slices.Collect(maps.Values(restored))
	for _, name := range differences(before, restored) {
		isFile, isLarge := strings.HasPrefix(name, "/"), len(before[name]) >= tooLarge
		switch {
		case scene.isProgress(name, before, restored), isHeld && !isFile:
		case isFile && isLarge && strings.Contains(told.String(), strings.TrimPrefix(name, "/project/")):
		case isFile && isTight && slices.Contains(elsewhere, before[name]): // it was only moved
		default:
			t.Fatalf("after the undo, %q is %.60q, want %.60q. The hook said %q", name, restored[name], before[name], said)
		}
	}
}

// isProgress reports whether a difference is one that an undo may leave: a branch has only gained commits,
// or HEAD names the same or a later commit in another way.
func (s *saveScene) isProgress(name string, before, after map[string]string) bool {
	gained := func(key string) bool {
		_, err := s.Git("merge-base", "--is-ancestor", before[key], after[key])
		return err == nil
	}
	switch {
	case name == "HEAD" || name == "commit":
		return gained("commit")
	case strings.HasPrefix(name, "refs/heads/"):
		return gained(name)
	}
	return false
}
