package timeline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const week = 7 * 24 * time.Hour

func TestExpiryKeepsWhatANewerCallNeeds(t *testing.T) {
	s := newScene(t, 1<<30)
	old, _ := s.call(s.request(), s.removing(".env"))
	s.age(2 * week)
	s.remove("notes/todo.md")
	s.tidy()
	if s.history().Call(old.ID) != nil || s.holds("KEY=placeholder\n") {
		t.Error("the old call or its copy is still there")
	}
	s.wantCopy("notes/todo.md", "ship it\n")
	s.checkSound()

	// What the state has forgotten is not taken for new.
	s.sweep()
	for _, e := range s.history().Changes {
		if e.IsAddition() {
			t.Errorf("%s is taken for new", e.Name)
		}
	}
}

func TestShorterKeepOfOneProjectSparesAnother(t *testing.T) {
	s := newScene(t, 1<<30)
	s.remove(".env")
	s.age(week / 2)
	s.Keep = time.Hour
	s.beside("other").overwrite("a.txt", "a")
	s.tidy()
	s.wantCopy(".env", "KEY=placeholder\n")
}

func TestTimelineOfAVanishedProjectExpires(t *testing.T) {
	s := newPlainScene(t)
	_, err := s.Begin(s.request())
	must(t, err)
	must(t, os.RemoveAll(s.Project))
	s.tidy()
	if !s.holds("ship it\n") {
		t.Fatal("the last copy went before its time")
	}
	s.age(2 * week)
	s.tidy()
	projects, _ := filesBelow(s.path("projects"))
	if sealed, _ := filesBelow(s.path("vault", "sealed")); len(projects)+len(sealed) > 0 {
		t.Errorf("%q and %q are left", projects, sealed)
	}
}

func TestChurnEvictsItsOwnVersions(t *testing.T) {
	const maxSize, size = 4 << 20, 200 << 10
	for name, churn := range map[string]func(*scene, int){
		"one file": func(s *scene, i int) { s.overwrite("dev.db", noise(i, size)) },
		"new files": func(s *scene, i int) {
			s.put(fmt.Sprint("run", i), noise(i, size))
			s.remove(fmt.Sprint("run", i))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, maxSize)
			s.put("talk.key", noise(1000, 2*size))
			s.remove("talk.key")
			s.overwrite("src/app.py", "spoilt")
			s.remove("notes/todo.md")
			s.age(2 * recently)
			busy := s.beside("busy")
			busy.put("plan.md", "the plan")
			busy.overwrite("plan.md", "spoilt")
			for i := range 60 {
				churn(busy, i)
				if _, used := filesBelow(s.path("vault")); used > maxSize {
					t.Fatalf("the vault has %d bytes", used)
				}
			}
			s.wantCopy("talk.key", noise(1000, 2*size))
			s.wantCopy("src/app.py", "print('v2')\n")
			busy.wantCopy("plan.md", "the plan")
			if !s.holds(noise(58, size)) || s.holds(noise(0, size)) {
				t.Error("the churn's oldest version must go, and its latest stay")
			}
			s.checkSound()
		})
	}
}

func TestLastCopyOutlivesOlderVersions(t *testing.T) {
	s := newScene(t, 4<<20)
	s.put("thesis.pdf", noise(1000, 1<<20))
	s.remove("thesis.pdf")
	for i := range 40 {
		s.overwrite(fmt.Sprint("chart", i%10), noise(i, 150<<10))
	}
	s.wantCopy("thesis.pdf", noise(1000, 1<<20))
}

func TestSourceOutranksACrowd(t *testing.T) {
	s := newScene(t, 1<<30)
	s.put("src/feature.py", noise(1000, 50<<10))
	s.remove("src/feature.py")
	for i := range 600 {
		s.put(fmt.Sprintf("env/lib/p%d/m%d.py", i%20, i), fmt.Sprint(i))
	}
	s.remove("env")
	s.age(2 * recently)
	s.MaxSize = 1 << 20
	s.tidy()
	s.wantCopy("src/feature.py", noise(1000, 50<<10))
	if size := s.Health().Size; size > s.MaxSize {
		t.Errorf("the store still has %d bytes", size)
	}
}

func TestPromiseOutlivesEviction(t *testing.T) {
	s := newScene(t, 4<<20)
	s.put("survey.csv", noise(1000, 1<<20))
	req := s.request("survey.csv")
	req.Needs = NamedFiles
	s.call(req, func() { s.put("survey.csv", "spoilt") })
	s.age(week / 2)
	for i := range 20 {
		s.overwrite("dev.db", noise(i, 300<<10))
	}
	s.MaxSize = 1 << 20
	s.tidy()
	s.wantCopy("survey.csv", noise(1000, 1<<20))
}

func TestRoomIsMadeForAFileThatDidNotFit(t *testing.T) {
	s := newScene(t, 10<<20)
	for i := range 7 {
		s.overwrite("dev.db", noise(i, 1<<20))
	}
	s.put("video.mov", noise(1000, 4<<20))
	s.call(s.request("video.mov"), func() {})
	s.remove("video.mov")
	s.wantCopy("video.mov", noise(1000, 4<<20))
}

func TestNoBackgroundWorkWhenNothingIsLeft(t *testing.T) {
	s := newScene(t, 1<<30)
	s.Background = func(string) { t.Error("a background process was asked for") }
	s.Excluded, s.ExclusionsKey = func(string) bool { return false }, "none"
	s.sweep()
	s.remove("notes")
}

// commit adds a commit on a branch of its own, and has it saved.
func (s *scene) commit(branch, name, text string) string {
	s.git("switch -q -c " + branch)
	s.put(name, text)
	s.git("add -f " + name)
	s.git("commit -q -m " + branch)
	s.sweep()
	return s.git("rev-parse HEAD")
}

// packed lists the objects of the project's packs.
func (s *scene) packed() map[string]bool {
	s.t.Helper()
	repo := Repo{Name(s.Project), Name(s.at(".git"))}
	objects, err := s.history().withPacks(s.t.Context(), repo, strings.Repeat("0", 40)).AddedObjects(s.t.Context())
	must(s.t, err)
	return objects
}

func TestRepackingLeavesNoHole(t *testing.T) {
	s := newScene(t, 1<<30)
	s.sweep()
	drop := func(branch string) {
		s.call(s.request(), func() {
			s.git("switch -q feature")
			s.git("branch -D " + branch)
			s.git("reflog expire --expire=now --all")
			s.git("gc -q --prune=now")
		})
	}
	expired := s.commit("old", "old.txt", "old")
	drop("old")
	recent := s.commit("spike", "spike.txt", "spike")
	s.age(2 * week)
	drop("spike")
	s.tidy()
	if packed := s.packed(); packed[expired] || !packed[recent] {
		t.Errorf("the expired commit is there: %v; the recent one: %v", packed[expired], packed[recent])
	}
	later := s.commit("later", "later.txt", "later")
	s.call(s.request(), s.removing(".git"))
	s.git("init -q")
	must(t, s.history().Supply(t.Context(), Repo{Name(s.Project), Name(s.at(".git"))}, []string{recent, later}))
}

func TestEveryCopyGoes(t *testing.T) {
	const secret = "KEY=quokka\n"
	for name, purge := range map[string]func(*scene){
		"purge": func(s *scene) {
			if count, err := s.Purge(s.t.Context(), s.Project, []string{s.at(".env")}); count != 4 || err != nil {
				s.t.Errorf("purged %d versions (%v), want 4", count, err)
			}
		},
		"shred": func(s *scene) {
			req := s.request("unrelated")
			req.Shred = []string{s.at(".env")}
			s.call(req, s.removing(".env"))
		},
		"shred of what a search finds": func(s *scene) {
			req := s.request("unrelated")
			req.Shred = []string{s.Project}
			s.call(req, s.removing(".env"))
		},
		"exclude": func(s *scene) {
			s.Excluded, s.ExclusionsKey = func(path string) bool { return filepath.Base(path) == ".env" }, ".env"
			s.remove("unrelated")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, 1<<30)
			s.sweep()
			commit := s.commit("oops", ".env", secret)
			s.put(".env", secret+"staged")
			s.git("add .env")
			s.sweep()
			s.beside("other").call(Request{Project: s.Home + "/other", Key: "k", Paths: []string{s.at(".env")}}, func() {})
			s.put(".env", secret+"third")
			s.remove("notes")
			s.call(s.request(".env"), func() {})
			committed, staged := s.git("rev-parse HEAD:.env"), s.git("rev-parse :.env")
			if packed := s.packed(); !packed[committed] || !packed[staged] {
				t.Fatal("the packs never had the secret")
			}
			purge(s)
			for _, text := range []string{"KEY=placeholder\n", secret, secret + "staged", secret + "third"} {
				if s.holds(text) {
					t.Errorf("the vault still has %q", text)
				}
			}
			s.age(week / 2)
			s.remove("app.db")
			if packed := s.packed(); packed[committed] || packed[staged] || !packed[commit] {
				t.Errorf("committed %v, staged %v, the commit itself %v", packed[committed], packed[staged], packed[commit])
			}
			s.wantCopy("notes/todo.md", "ship it\n")
			s.checkSound()
		})
	}
}

func TestDeclinedShredTakesNoCopy(t *testing.T) {
	s := newPlainScene(t)
	s.overwrite(".env", "newer")
	time.Sleep(50 * time.Millisecond) // lets its stamp settle
	req := s.request("unrelated")
	req.Shred, req.Asked = []string{s.at(".env")}, true
	_, err := s.Begin(req)
	must(t, err)
	must(t, s.Prompt(s.Project, req.Agent, req.Conversation, "no"))
	s.sweep()
	s.wantCopy(".env", "KEY=placeholder\n")
}

func TestPurgeOfAProjectLeavesTheOthers(t *testing.T) {
	s := newPlainScene(t)
	other := s.beside("other")
	other.put("notes.md", "ship it\n")
	other.remove("notes.md")
	s.sweep()
	s.remove("notes")
	if count, err := s.Purge(t.Context(), s.Project, nil); count != 2 || err != nil || s.Has(s.Project) || s.holds("KEY=placeholder\n") {
		t.Errorf("purged %d calls (%v), and must leave nothing", count, err)
	}
	other.wantCopy("notes.md", "ship it\n")
	s.remove(".env")
	s.wantCopy(".env", "KEY=placeholder\n")
}

func TestLargeRemovalGoesInTurns(t *testing.T) {
	s := newScene(t, 1<<30)
	for i := range 1200 {
		s.put(fmt.Sprint("many/", i), fmt.Sprint(i))
	}
	s.remove("many", "notes")
	if count, err := s.Purge(t.Context(), s.Project, []string{s.at("many")}); count != 1200 || err != nil || s.objects() != 1 {
		t.Errorf("purged %d versions (%v), and left %d objects", count, err, s.objects())
	}
	s.wantCopy("notes/todo.md", "ship it\n")
}

func TestLostKeyIsToldAndSavingGoesOn(t *testing.T) {
	s := newPlainScene(t)
	time.Sleep(50 * time.Millisecond) // lets the stamps settle, so that the first copies are trusted
	s.sweep()
	must(t, os.Remove(s.path("vault", "key")))
	s.call(s.request(), s.removing("notes"))
	s.wantCopy("notes/todo.md", "ship it\n")
	if s.KeyProblem() == nil {
		t.Error("the lost key is not reported")
	}
	for _, e := range s.history().Changes {
		if !Within(e.Name, s.at("notes")) {
			t.Errorf("%s is taken for changed", e.Name)
		}
	}
}

func TestCommitsAreSavedAgainAfterALostKey(t *testing.T) {
	s := newScene(t, 1<<30)
	commit := s.commit("spike", "spike.txt", "spike")
	must(t, os.Remove(s.path("vault", "key")))
	s.sweep()
	if !s.packed()[commit] {
		t.Error("the commit is in no pack that can be opened")
	}
}

func TestPurgeOfAProjectReachesItsFilesInOtherTimelines(t *testing.T) {
	s := newScene(t, 1<<30)
	other := s.beside("other")
	req := other.request()
	req.Sweep = []string{s.Project}
	other.call(req, s.removing(".env"))
	below := s.beside("project/below")
	below.put("plan.md", "the plan")
	below.remove("plan.md")
	_, err := s.Purge(t.Context(), s.Project, nil)
	must(t, err)
	if objects := s.objects(); objects != 1 {
		t.Errorf("%d objects are left, and only the project below it may keep one", objects)
	}
	below.wantCopy("plan.md", "the plan")
	s.checkSound()
}

func TestSizeLimitOfOneProjectIsItsOwn(t *testing.T) {
	const size, limit = 200 << 10, 2 << 20
	large := newScene(t, 8<<20)
	large.ProjectSize = 64 << 20
	for i := range 3 {
		large.overwrite("talk.key", noise(1000+i, 4<<20))
	}
	large.remove("notes")
	large.age(2 * recently)
	_, usedBefore := filesBelow(large.path("vault"))

	large.ProjectSize = limit
	small := large.beside("small")
	for i := range 30 {
		if misses := small.overwrite("dev.db", noise(i, size)).Misses; len(misses) > 0 {
			t.Fatal(misses)
		}
	}
	small.put("video.mov", noise(2000, 2*limit))
	small.wantMiss(small.remove("video.mov"), storeFull)
	small.wantCopy("dev.db", noise(28, size))
	large.wantCopy("talk.key", noise(1000, 4<<20))
	if _, used := filesBelow(large.path("vault")); used-usedBefore > limit {
		t.Errorf("the small project takes %d bytes", used-usedBefore)
	}
	large.checkSound()
}

func TestPacksThatAKilledProcessUnsealedAreRemoved(t *testing.T) {
	s := newScene(t, 1<<30)
	s.commit("spike", "spike.txt", "spike")
	temp := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temp)
	}
	s.packed() // its reader stays open
	left, _ := filepath.Glob(filepath.Join(temp, "*"))
	if s.tidy(); len(left) != 1 || lstat(Name(left[0])).Type != Folder {
		t.Fatalf("%q must be one folder, and stay while it may be in use", left)
	}
	must(t, os.Chtimes(left[0], time.Time{}, time.Now().Add(-2*time.Hour)))
	if s.tidy(); lstat(Name(left[0])).Type != Absent {
		t.Error("it is still there")
	}
}
