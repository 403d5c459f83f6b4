package session

import (
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestOneOfParallelCallersTakesANote(t *testing.T) {
	takeInParallel(t, Store{t.TempDir()}, 100)
}

func TestOneCallerTakesANoteWithoutTheLock(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows needs the lock")
	}
	s := Store{t.TempDir()}
	if err := os.MkdirAll(s.path("use.lock"), 0o700); err != nil { // which cannot be opened as a lock
		t.Fatal(err)
	}
	takeInParallel(t, s, 1000)
}

func takeInParallel(t *testing.T, s Store, rounds int) {
	t.Helper()
	c := s.Conversation("one")
	for range rounds {
		if err := c.Put(Logged, "call", "entry"); err != nil {
			t.Fatal(err)
		}
		var winners atomic.Int32
		var callers sync.WaitGroup
		for range 3 {
			callers.Go(func() { winners.Add(int32(len(c.Take(Logged, "call")))) })
		}
		callers.Wait()
		if n := winners.Load(); n != 1 {
			t.Fatalf("%d callers got the note, want one", n)
		}
	}
}

func TestNoteIsDroppedWhileAnotherHookReadsIt(t *testing.T) {
	c := Store{t.TempDir()}.Conversation("one")
	if err := c.Put(Stopped, "call", "src"); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(c.file(string(Stopped) + "call"))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	time.AfterFunc(100*time.Millisecond, func() { reader.Close() })
	c.Drop("call", Stopped)
	if left := c.Get(Stopped, "call"); left != nil {
		t.Errorf("the note still holds %q", left)
	}
}
