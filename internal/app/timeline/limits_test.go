package timeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestHomeIsNeverWalked(t *testing.T) {
	s := newScene(t, 1<<30)
	s.Project = s.Home
	s.wantMiss(s.sweep(), tooWide)

	// With dotfiles in git, only the tracked ones are looked at.
	s.git("init -q")
	s.put(".bashrc", "one")
	s.git("add .bashrc")
	s.git("commit -qm one")
	s.put(".bashrc", "two")
	s.call(s.request(), s.removing(".bashrc"))
	s.wantCopy(".bashrc", "two")
	s.call(s.request("Documents/thesis.tex", ".", ".state"), s.removing("Documents/thesis.tex"))
	s.wantCopy("Documents/thesis.tex", "words\n")
	if s.holds("placeholder\n") {
		t.Error("a key in the home was copied")
	}
}

func TestTenTimesTheCap(t *testing.T) {
	const maxSize = 256 << 10
	for name, files := range map[string]int{"one file": 1, "some": 40, "a crowd": 640} {
		for _, named := range [][]string{nil, {"bulk", ".env", "src/app.py"}} {
			t.Run(fmt.Sprint(name, named), func(t *testing.T) {
				s := newScene(t, maxSize)
				for i := range files {
					s.put(fmt.Sprint("bulk/", i), noise(i, 10*maxSize/files))
				}
				req := s.request(named...)
				req.Needs = NamedFiles | UnsavedWork
				if _, err := s.Begin(req); !errors.As(err, new(Miss)) {
					t.Errorf("a save that must be complete gave %v", err)
				}
				receipt, ending := s.call(s.request(named...), s.removing("bulk", ".env", "src/app.py"))
				s.wantMiss(receipt, storeFull)
				for i := range files {
					name := fmt.Sprint("bulk/", i)
					if !slices.Contains(ending.Unsaved, s.at(name)) && !s.holds(noise(i, 10*maxSize/files)) {
						t.Fatalf("%s is neither saved nor told of", name)
					}
				}
				if _, size := filesBelow(s.path("vault")); size > maxSize {
					t.Errorf("the vault has grown to %d bytes", size)
				}
				s.wantCopy(".env", "KEY=placeholder\n")
				s.wantCopy("src/app.py", "print('v2')\n")
			})
		}
	}
}

// A modified file that was skipped must not be taken for a clean one, and be replaced by the committed text.
func TestSkippedFileIsNotTakenFromGit(t *testing.T) {
	s := newScene(t, 256<<10)
	s.sweep()
	s.put("README.md", noise(1, 1<<20))
	s.call(s.request(), func() { s.put("README.md", "half") })
	h := s.history()
	if last := h.Changes[len(h.Changes)-1]; h.Check(last.Before) == nil {
		t.Errorf("the text before is given as %+v", last.Before)
	}
}

func TestManyEditsStayWithinTheCap(t *testing.T) {
	const maxSize, edits = 1 << 20, 150
	s := newScene(t, maxSize)
	for i := range edits {
		receipt := s.overwrite("report", noise(i, 30<<10))
		if _, size := filesBelow(s.Dir()); size > maxSize || len(receipt.Misses) > 0 {
			t.Fatalf("edit %d has misses %v, and left %d bytes", i, receipt.Misses, size)
		}
	}
	s.checkSound()
	s.wantCopy("report", noise(edits-2, 30<<10))
}

func TestLogOfACrowdIsThinned(t *testing.T) {
	s := newScene(t, 8<<20)
	s.remove("notes/todo.md")
	for run := range 12 {
		s.call(s.request("runs"), func() {
			for i := range manyFiles {
				s.put(fmt.Sprint("runs/", i), fmt.Sprint(run))
			}
		})
	}
	s.tidy()
	if size := lstat(Name(s.project(Name(s.Project)).file("log"))).Size; size > 1<<20 {
		t.Errorf("the log has %d bytes", size)
	}
	if gaps := s.history().Calls[2].Gaps; len(gaps) != 1 || gaps[0].Count != manyFiles {
		t.Errorf("an early run has the gaps %v", gaps)
	}
	s.wantCopy("notes/todo.md", "ship it\n")
	s.wantCopy("runs/7", "10")
}

// inNoTime saves with too little time to read a large file, and leaves the background work for later.
func (s *scene) inNoTime(req Request) (receipt Receipt) {
	s.t.Helper()
	hurried := *s.Store
	hurried.Budget, hurried.Background = time.Microsecond, nil
	w, err := hurried.write(context.Background(), Name(s.Project))
	must(s.t, err)
	defer w.unlock()
	receipt, err = w.begin(req)
	must(s.t, err)
	return receipt
}

func (s *scene) end(req Request) Ending {
	ending, err := s.End(req.Key, false)
	must(s.t, err)
	return ending
}

func TestLargeFileIsHeldForTheLengthOfTheCall(t *testing.T) {
	s, text := newPlainScene(t), noise(1, largeFile)
	s.put("train.bin", text)
	req := s.request("train.bin")
	if receipt := s.inNoTime(req); len(receipt.Misses) > 0 {
		t.Fatal(receipt.Misses)
	}
	s.removing("train.bin")()
	s.end(req)
	s.tidy()
	s.wantCopy("train.bin", text)
	if held, _ := filesBelow(s.path("vault", "held")); len(held) > 0 {
		t.Errorf("%q are still held", held)
	}
}

func TestWriteThroughALinkIsTold(t *testing.T) {
	s := newPlainScene(t)
	s.put("train.bin", noise(1, largeFile))
	req := s.request("train.bin")
	s.inNoTime(req)
	s.put("train.bin", "spoilt")
	if ending := s.end(req); len(ending.Unsaved)+len(s.copies("train.bin")) != 1 { // a file system that clones has it
		t.Errorf("the end tells of %q", ending.Unsaved)
	}
}

func TestHiddenLargeFileIsFinishedInTheBackground(t *testing.T) {
	s, text := newPlainScene(t), noise(1, largeFile)
	s.Hidden = func(string) bool { return true }
	s.put("vault.kdbx", text)
	receipt := s.inNoTime(s.request("vault.kdbx"))
	if held, _ := filesBelow(s.path("vault", "held")); len(held) > 0 || len(receipt.Misses) != 1 || !receipt.Misses[0].Pending {
		t.Fatalf("%q are held, and the misses are %v", held, receipt.Misses)
	}
	must(t, s.Finish(t.Context(), s.Project))
	req := s.request("vault.kdbx")
	if receipt := s.inNoTime(req); len(receipt.Misses) > 0 {
		t.Fatal(receipt.Misses)
	}
	s.put("vault.kdbx", "spoilt")
	s.end(req)
	s.wantCopy("vault.kdbx", text)
}

func TestCloneCoversAWriteInPlace(t *testing.T) {
	for _, system := range []string{"xfs", "btrfs"} {
		t.Run(system, func(t *testing.T) {
			image, disk := filepath.Join(t.TempDir(), "image"), t.TempDir()
			must(t, errors.Join(os.WriteFile(image, nil, 0o600), os.Truncate(image, 320<<20)))
			if output, err := exec.Command("mkfs."+system, "-q", image).CombinedOutput(); err != nil {
				t.Skipf("cannot make the image: %v: %s", err, output)
			}
			mount(t, disk, "-o", "loop", image)
			s := &scene{t, openIn(disk, 1<<30), fixture.Sandbox{Home: disk, Project: filepath.Join(disk, "project")}}
			text, req := noise(1, largeFile), s.request("app.db")
			s.put("app.db", text)
			req.InPlace = req.Paths
			if receipt := s.inNoTime(req); len(receipt.Misses) > 0 {
				t.Fatal(receipt.Misses)
			}
			s.put("app.db", "spoilt")
			s.end(req)
			s.tidy()
			s.wantCopy("app.db", text)
		})
	}
}

func TestSlowGitCostsOnlyItsOwnCall(t *testing.T) {
	fixture.NeedUnix(t, "scripts in the place of git")
	s := newScene(t, 1<<30)
	s.sweep()
	path := os.Getenv("PATH")
	s.put("../slow/git", "#!/bin/sh\nexec sleep 60\n")
	t.Setenv("PATH", s.at("../slow")+":"+path)
	s.Budget, s.Background = time.Second, nil
	receipt, _ := s.call(s.request(), s.removing("notes/todo.md"))
	s.wantMiss(receipt, outOfTime)
	t.Setenv("PATH", path)
	s.Budget = time.Minute
	s.put("src/feature.py", "new work")
	s.call(s.request(), s.removing("src/feature.py"))
	s.wantCopy("notes/todo.md", "ship it\n")
	s.wantCopy("src/feature.py", "new work")
}

func TestSavingWritesNothingInTheProject(t *testing.T) {
	fixture.NeedUnix(t, "file modes")
	s := newScene(t, 1<<30)
	for _, step := range []string{"stash -q", "stash apply -q", "add notes"} {
		s.git(step)
	}
	s.put("README.md", "# Shop\n")
	s.put(".gitattributes", "* filter=spy")
	for _, setting := range []string{"filter.spy.clean", "core.fsmonitor"} {
		_, err := s.Git("config", setting, "touch spied; cat")
		must(t, err)
	}
	stamps := func() string {
		var all strings.Builder
		files, _ := filesBelow(s.Project)
		for _, file := range files {
			fmt.Fprintln(&all, file, lstat(Name(file)).Stamp)
		}
		return all.String()
	}
	before := stamps()
	t.Setenv("GIT_INDEX_FILE", s.at("other-index"))
	s.sweep()
	s.age(2 * week)
	s.sweep()
	s.tidy()
	if after := stamps(); after != before {
		t.Errorf("the project was\n%s\nand is\n%s", before, after)
	}
	if mode := lstat(Name(s.Dir()).parent()).Mode; mode != 0o700 {
		t.Errorf("the store's mode is %v", mode)
	}
}

func TestHistoryThatDidNotFitIsPackedOnceThereIsRoom(t *testing.T) {
	s := newScene(t, 256<<10)
	commit := s.commit("assets", "logo.png", noise(1, 300<<10))
	s.wantMiss(s.sweep(), storeFull)
	s.MaxSize = 1 << 30
	if receipt := s.sweep(); len(receipt.Misses) > 0 || !s.packed()[commit] {
		t.Errorf("the commit is not packed, or these are missed: %v", receipt.Misses)
	}
}

func TestSmallChangesToALargeFileCostLittle(t *testing.T) {
	s, text := newScene(t, 1<<30), noise(1, largeFile)
	s.put("app.db", text)
	for i := range 5 {
		s.call(s.request(), func() { s.put("app.db", fmt.Sprint(text, i)) })
	}
	s.wantCopy("app.db", fmt.Sprint(text, 3))
	if _, size := filesBelow(s.Dir()); size > largeFile*3/2 {
		t.Errorf("the store has %d bytes", size)
	}
}

// BenchmarkClearing removes half of 10,000 copies.
func BenchmarkClearing(b *testing.B) {
	const files = 10_000
	for b.Loop() {
		b.StopTimer()
		home := b.TempDir()
		store, project := openIn(home, 1<<30), filepath.Join(home, "project")
		for i := range files {
			must(b, fixture.Write(project, map[string]string{fmt.Sprintf("%d/%d", i%2, i): fmt.Sprint(i)}))
		}
		_, err := store.Begin(Request{Project: project, Sweep: []string{project}})
		must(b, err)
		must(b, store.clear(b.Context(), func(c *clearing) error {
			b.StartTimer()
			return c.apply(b.Context(), func() {
				for _, r := range c.ledgers {
					r.forget(Evicted, func(path Name, _ vault.ID) bool { return path.parent().base() == "0" })
				}
			})
		}))
	}
}
