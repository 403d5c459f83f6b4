package undo_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// Two conversations and a person spend a day in one project. A twin project lives the same day without the last turn
// of the first conversation, and with no guard. Rewinding that turn must leave exactly what the twin has, and undoing
// the rewind must bring back what was there. On the way, whatever a call destroys must be in the store.
//
// The twin is a fair referee only if nobody builds on that turn. So each edit takes a line of its own, each new file a
// name of its own, and while the turn runs the others commit only in another work tree.

var (
	seeds     = flag.Int("seeds", 4, "how many days the twins live")
	firstSeed = flag.Int("seed", 1, "the first of them")
)

func TestRewindLeavesWhatATwinHas(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := newDay(t, seed)
			d.live()
			before := d.work()
			id, left := d.goBack("rewind " + d.turnID())
			if left != "" && (id != "" || !strings.Contains(left, "nothing")) {
				t.Errorf("the rewind left:\n%s", left)
			}
			d.wantWork("after the rewind", d.twin.work())
			if id != "" {
				d.wantWhole("undo " + id)
				d.wantWork("after undoing the rewind", before)
			}
			d.wantAllSaved()
		})
	}
}

type day struct {
	*scene
	twin   *scene
	random *rand.Rand
	// isLastTurn is set while the turn that will be rewound is under way, and isOwn during one of its calls.
	isLastTurn, isOwn bool
	used              int
	// spare are files that only the first conversation still touches.
	spare []string
	// destroyed has the texts that calls have taken away, with their paths.
	destroyed map[string]string
}

const morning = `
echo stays >docs/index.md; git add docs; git commit -qm index
git switch -qc upstream; put b.txt 1 upstream; echo up >up.txt; git add b.txt up.txt; git commit -qm upstream
git switch -qc rival feature; put a.txt 1 rival; git commit -qm rival a.txt; git switch -q feature
put a.txt 1 ours; git commit -qm ours a.txt`

func newDay(t *testing.T, seed int) *day {
	home := t.TempDir()
	twin := fixture.Sandbox{Home: home, Project: filepath.Join(home, "project")}
	d := &day{
		scene: newScene(t), twin: &scene{Sandbox: twin, t: t}, random: rand.New(rand.NewPCG(uint64(seed), 0)),
		spare: []string{"notes/todo.md", "docs/guide.md", "README.md", ".env"}, destroyed: map[string]string{},
	}
	d.person(morning + "; cp -Rp ~/. '" + home + "'")
	for _, s := range []*scene{d.scene, d.twin} {
		s.person("git worktree add -qb side ~/side")
	}
	return d
}

func (d *day) live() {
	d.as("one", func() { d.prompt("first") })
	for range 3 + d.random.IntN(6) {
		d.oneOf(d.others, func() { d.as("one", d.harmless) })
	}
	d.as("one", func() { d.prompt("last") })
	d.isLastTurn = true
	for range 4 + d.random.IntN(10) {
		d.oneOf(d.others, d.own, d.own)
	}
	d.others()
}

func (d *day) turnID() string {
	for _, turn := range d.history().Turns {
		if turn.Prompt == "last" {
			return turn.ID
		}
	}
	return ""
}

func (d *day) oneOf(choices ...func())       { choices[d.random.IntN(len(choices))]() }
func (d *day) pick(choices ...string) string { return choices[d.random.IntN(len(choices))] }

func (d *day) as(session string, act func()) {
	wasSession, wasOwn := d.session, d.isOwn
	d.session, d.isOwn = session, session == "one" && d.isLastTurn
	act()
	d.session, d.isOwn = wasSession, wasOwn
}

// do runs a script in the project, and in the twin unless it is of the turn to be rewound.
func (d *day) do(script string) {
	before := d.files()
	output, _ := d.run(script)
	d.t.Logf("%s$ %s\n%s", d.session, script, output)
	if !d.isOwn {
		_, _ = d.twin.run(script)
	}
	after := d.files()
	for path, text := range before {
		if after[path] != text && d.session != "person" && text[0] == '-' {
			_, content, _ := strings.Cut(text, " ")
			d.destroyed[content] = path
		}
	}
}

func (d *day) during(command string, act func()) {
	end := d.begin(command)
	act()
	end(false)
}

func (d *day) unseen(script string) { d.during(opaque, func() { d.do(script) }) }
func (d *day) seen(command string)  { d.during(command, func() { d.do(command) }) }

// edit returns a script that changes a line which nobody else will, and the file's name.
func (d *day) edit() (script, file string) {
	d.used++
	file = d.pick("a.txt", "b.txt")
	return fmt.Sprintf("put %s %d %s", file, 3+3*d.used, d.session), file
}

func (d *day) newFile() string {
	d.used++
	return fmt.Sprintf("%s%s-%d.txt", d.pick("", "src/"), d.session, d.used)
}

// harmless is a call that edits or makes a file, in a way that the guard can or cannot see.
func (d *day) harmless() {
	script, file := d.edit()
	d.oneOf(
		func() { d.unseen(script) },
		func() { d.during("sed -i.bak s/x/y/ "+file, func() { d.do(script) }) },
		func() { d.seen("echo text > " + d.newFile()) },
		func() { d.unseen("echo text > " + d.newFile()) },
	)
}

func (d *day) byHand() {
	d.as("person", func() {
		script, _ := d.edit()
		d.do(d.pick(script, "echo mine > "+d.newFile()))
	})
}

func (d *day) others() {
	choices := []func(){
		d.byHand,
		func() { d.as("two", d.harmless) },
		func() { d.as("two", func() { d.prompt("more") }) },
		func() { // a call is declined
			d.as(d.pick("one", "two"), func() { d.begin(d.pick(opaque, "echo no > a.txt")) })
			d.byHand()
		},
		func() { // a server is left running
			d.as(d.pick("one", "two"), func() { d.begin(opaque)(true) })
			d.byHand()
		},
		func() { d.as("person", func() { d.do("cd ~/side; echo more >>README.md; git commit -qam side") }) },
	}
	if !d.isLastTurn {
		choices = append(choices,
			func() {
				d.as("person", func() { d.do(d.pick("git add a.txt", "git commit -qam mine", "git stash -q")) })
			},
			func() { d.as("two", func() { d.seen("git add -A && git commit -qm theirs") }) },
		)
	}
	d.oneOf(choices...)
}

// stepBack drops a commit, but not the one that made the files which the others edit.
const stepBack = "git cat-file -e HEAD~1:b.txt && git reset -q --hard HEAD~1"

// own is one step of the turn that will be rewound.
func (d *day) own() {
	d.as("one", func() {
		spare, made := d.pick(d.spare...), d.newFile()
		script, _ := d.edit()
		d.oneOf(
			d.harmless,
			func() { d.unseen(d.pick("rm -f "+spare, ": > "+spare, "chmod 700 "+spare, "mv "+spare+" "+made)) },
			func() { d.seen(d.pick("rm -f "+spare, "echo over > "+spare, "mv "+spare+" "+made)) },
			func() { d.unseen("mkdir -p new/deep; echo text > new/deep/file; ln -sf ../a.txt new/link") },
			func() {
				d.seen(d.pick("git add -A", "git add -A && git commit -qm wip", "git commit -qa --amend -m again"))
			},
			func() { d.unseen(script + "; git commit -qam scripted") },
			func() {
				d.unseen(d.pick("git reset -q --hard", stepBack, "git checkout -q .", "git clean -qfd", "git reset -q"))
			},
			func() {
				d.seen(d.pick("git stash -q", "git stash -qu", "git tag v"+made[len(made)-6:len(made)-4], "git switch -qc topic"))
			},
			func() {
				d.unseen(d.pick("git stash drop -q", "git branch -D rival", "git stash -q; git switch -q upstream"))
			},
			func() { d.unseen("git stash -q; git " + d.pick("rebase", "merge") + " -q upstream") },
			d.conflicted,
			func() { // another conversation's call runs inside this one
				d.during(opaque, func() {
					d.do(script)
					d.as("two", d.harmless)
					d.do("rm -f " + spare)
				})
			},
		)
	})
}

// conflicted is a rebase or a merge that takes several calls.
func (d *day) conflicted() {
	operation := d.pick("rebase", "merge")
	d.unseen("git stash -q")
	d.unseen("git " + operation + " rival")
	d.during("echo resolved > a.txt", func() {
		d.do("test -z \"$(git ls-files -u a.txt)\" || { git checkout -q --theirs a.txt; put a.txt 1 both; }")
	})
	d.unseen("git add a.txt; git " + operation + " " + d.pick("--continue", "--continue", "--abort") + " || git " + operation + " --abort")
}

func (d *day) wantAllSaved() {
	h := d.history()
	for _, e := range h.Changes {
		members, err := h.Members(e.Change)
		must(d.t, err)
		for _, c := range append(members, *e.Change) {
			if text, err := h.Bytes(d.t.Context(), c.Repo, c.Name, c.Before); err == nil {
				delete(d.destroyed, string(text))
			}
		}
	}
	for text, path := range d.destroyed {
		d.t.Errorf("a call destroyed a version of %s that is not saved: %.40q", path, text)
	}
}
