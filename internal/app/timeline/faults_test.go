package timeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// TestMain also lets the test binary be a hook or a background process, which a test can kill.
func TestMain(m *testing.M) {
	job, home := os.Getenv("TIMELINE_JOB"), os.Getenv("HOME")
	store, project := openIn(home, 1<<30), filepath.Join(home, "project")
	var err error
	switch job {
	case "":
		os.Exit(m.Run())
	case "save":
		_, err = store.Begin(Request{Project: project, Key: "killed", Sweep: []string{project}})
	case "purge":
		_, err = store.Purge(context.Background(), project, []string{filepath.Join(project, "many")})
	case "convert":
		err = store.convert(context.Background())
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// killWhen runs a job until some progress shows, or until it is done.
func (s *scene) killWhen(job string, isTime func() bool) {
	self, err := os.Executable()
	must(s.t, err)
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), "TIMELINE_JOB="+job)
	must(s.t, cmd.Start())
	done := make(chan bool, 1)
	go func() { done <- cmd.Wait() == nil }()
	for len(done) == 0 && !isTime() {
		time.Sleep(100 * time.Microsecond)
	}
	_ = cmd.Process.Kill() // it may have ended
	<-done
}

func (s *scene) objects() int {
	files, _ := filesBelow(s.path("vault", "sealed"))
	return len(files)
}

const manyFiles = 300

func (s *scene) writeMany() {
	for i := range manyFiles {
		s.put(fmt.Sprint("many/", i), fmt.Sprint("text ", i))
	}
}

func (s *scene) wantMany() {
	s.t.Helper()
	s.call(s.request(), s.removing("many"))
	for i := 0; i < manyFiles; i += 10 {
		s.wantCopy(fmt.Sprint("many/", i), fmt.Sprint("text ", i))
	}
	s.checkSound()
}

func TestKilledSave(t *testing.T) {
	s := newScene(t, 1<<30)
	s.writeMany()
	for _, objects := range []int{1, manyFiles / 2, manyFiles} {
		s.killWhen("save", func() bool { return s.objects() >= objects })
		s.checkSound()
	}
	s.wantMany()
	s.tidy()
	if left, _ := filesBelow(s.path("vault", "tmp")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestKilledClearing(t *testing.T) {
	s := newScene(t, 1<<30)
	s.writeMany()
	s.call(s.request(), s.removing("notes"))
	s.killWhen("purge", func() bool { return s.objects() < manyFiles })
	s.checkSound()
	s.wantMany()
	s.wantCopy("notes/todo.md", "ship it\n")
}

func TestKilledConversion(t *testing.T) {
	s := withFormat1(t)
	for _, isTime := range []func() bool{
		func() bool { return s.objects() > 0 },
		func() bool { return s.Has("/tmp/shop") },
	} {
		s.killWhen("convert", isTime)
		s.checkSound()
	}
	s.checkConverted()
}

// mount puts a file system in a folder for one test, or skips that.
func mount(t *testing.T, dir string, args ...string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o700))
	if output, err := exec.Command("mount", append(args, dir)...).CombinedOutput(); err != nil {
		t.Skipf("cannot mount a file system here: %v: %s", err, output)
	}
	t.Cleanup(func() { must(t, exec.Command("umount", dir).Run()) })
}

func TestFullDisk(t *testing.T) {
	s := newScene(t, 1<<30)
	mount(t, s.stateDir, "-t", "tmpfs", "-o", "size=4m", "tmpfs")
	s.put("long.txt", noise(1, 5<<20))
	receipt, ending := s.call(s.request(), s.removing("long.txt", "notes"))
	s.wantMiss(receipt, diskFull)
	if len(ending.Unsaved) != 1 {
		t.Errorf("the call's end tells of %q, want the long file", ending.Unsaved)
	}

	filler := filepath.Join(s.stateDir, "filler")
	_ = os.WriteFile(filler, make([]byte, 4<<20), 0o600) // as much as fits
	s.Background = nil
	if _, err := s.Begin(s.request()); err == nil || s.Health().Obstacle == nil {
		t.Errorf("on a full disk, a save gave %v and the store is %+v", err, s.Health())
	}
	must(t, os.Remove(filler))
	s.remove(".env")
	s.wantCopy(".env", "KEY=placeholder\n")
	s.wantCopy("notes/todo.md", "ship it\n")
	s.checkSound()
}

func TestFailedSaveIsInTheHealth(t *testing.T) {
	s := newScene(t, 1<<30)
	s.sweep()
	log := s.project(Name(s.Project)).file("log")
	must(t, errors.Join(os.Remove(log), os.Mkdir(log, 0o700)))
	if _, err := s.Begin(s.request()); err == nil || s.Health().Failure != err.Error() {
		t.Errorf("the save gave %v, and the store is %+v", err, s.Health())
	}
}

func TestParallelHooks(t *testing.T) {
	const calls = 50
	s := newScene(t, 1<<30)
	name := func(i int) string { return fmt.Sprint("notes/", i) }
	for i := range calls {
		s.put(name(i), name(i))
	}
	var all sync.WaitGroup
	for i := range calls {
		all.Go(func() {
			store, req := openIn(s.Home, 1<<30), s.request(name(i))
			if i%5 == 0 {
				req = s.request()
			}
			_, beginErr := store.Begin(req)
			removeErr := os.Remove(s.at(name(i)))
			clearErr := store.clear(t.Context(), func(c *clearing) error { return c.expireAndEvict(t.Context()) })
			_, endErr := store.End(req.Key, false)
			if err := errors.Join(beginErr, removeErr, clearErr, endErr); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	s.checkSound()
	for i := range calls {
		s.wantCopy(name(i), name(i))
	}
}

func TestDamagedCopyIsRefusedAndThenRepaired(t *testing.T) {
	s := newScene(t, 1<<30)
	s.remove("notes/todo.md")
	files, _ := filesBelow(s.path("vault", "sealed"))
	must(t, os.WriteFile(files[0], []byte(strings.Repeat("x", 40)), 0o600))
	if copies := s.copies("notes/todo.md"); len(copies) > 0 {
		t.Errorf("read %q from a damaged copy", copies)
	}
	s.put("again.md", "ship it\n")
	s.remove("again.md")
	s.wantCopy("notes/todo.md", "ship it\n")
}

func TestDamagedStateOrLineHidesNoOtherCall(t *testing.T) {
	s := newScene(t, 1<<30)
	p := s.project(Name(s.Project))
	s.remove(".env")
	s.remove("app.db")
	must(t, os.Truncate(p.file("log"), lstat(Name(p.file("log"))).Size-20))
	must(t, os.Truncate(p.file("state"), 0))
	s.remove("notes")
	s.tidy()
	s.wantCopy(".env", "KEY=placeholder\n")
	s.wantCopy("notes/todo.md", "ship it\n")
}

func TestUnreadableFileCostsOnlyItself(t *testing.T) {
	fixture.NeedUnix(t, "file modes")
	if os.Getuid() == 0 {
		t.Skip("root reads every file")
	}
	s := newScene(t, 1<<30)
	must(t, os.Chmod(s.at(".env"), 0))
	receipt, _ := s.call(s.request(), s.removing("notes"))
	s.wantMiss(receipt, unreadable)
	s.wantCopy("notes/todo.md", "ship it\n")
}

func TestPromiseRepairsADamagedPieceOfALargeFile(t *testing.T) {
	s := newScene(t, 1<<30).beside("films")
	s.put("take.mov", noise(1, largeFile))
	time.Sleep(50 * time.Millisecond) // lets its stamp settle, so that the first copy is trusted
	s.sweep()
	files, _ := filesBelow(s.path("vault", "sealed"))
	must(t, os.WriteFile(files[len(files)-1], []byte(strings.Repeat("x", 40)), 0o600))
	req := s.request("take.mov")
	req.Needs = NamedFiles
	s.call(req, s.removing("take.mov"))
	s.wantCopy("take.mov", noise(1, largeFile))
}
