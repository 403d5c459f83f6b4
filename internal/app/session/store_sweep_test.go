package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestSweepIsBoundedAndResumed(t *testing.T) {
	const each, perCall = 40, 7
	s := Store{t.TempDir()}
	old := time.Now().Add(-2 * retention)
	for n := range each {
		fresh, stale := s.Conversation(fmt.Sprint("fresh", n)), s.Conversation(fmt.Sprint("stale", n))
		code := s.path(codes, fmt.Sprint(n))
		err := errors.Join(
			fresh.Put(Safe, "call"), save(code, n), os.Chtimes(code, old, old),
			stale.Put(Safe, "call"), os.Chtimes(stale.dir, old, old),
			s.Conversation("large").Put(Safe, fmt.Sprint(n)), os.Chtimes(s.Conversation("large").dir, old, old))
		if err != nil {
			t.Fatal(err)
		}
	}

	for range 10 * each {
		before, steps := countFiles(s), 0
		s.sweepWhile(func() bool { steps++; return steps < perCall })
		if removed := before - countFiles(s); removed > perCall {
			t.Fatalf("one call removed %d files, with time for %d", removed, perCall)
		}
		if steps == 0 { // the sweep has finished
			break
		}
	}
	if left := countFiles(s); left != each {
		t.Errorf("%d files are left, want the %d of the fresh conversations", left, each)
	}
	s.sweepWhile(func() bool { t.Error("a finished sweep went on"); return false })
}

func countFiles(s Store) int {
	notes, _ := filepath.Glob(s.path("*", "*", string(Safe)+"*"))
	return len(notes) + len(list(s.path(codes), ""))
}
