package vault

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func newFile(t *testing.T, dir string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, "file")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func hold(t *testing.T, v *Vault, path string) (ID, HoldKind) {
	t.Helper()
	id, kind, err := v.Hold(path)
	must(t, err)
	return id, kind
}

func holdsAny(v *Vault) bool {
	held, _ := idsIn(v.path("held"))
	return len(held) > 0
}

func TestHeldFileSurvivesItsDeletion(t *testing.T) {
	v, data := open(t, t.TempDir()), noise(1, 2*pieceSize+5)
	path := newFile(t, t.TempDir(), data)
	id, _ := hold(t, v, path)
	must(t, os.Remove(path))
	wantContent(t, v, id, data)
	if !holdsAny(v) || v.Canonical(id) != id {
		t.Error("it counts as sealed already")
	}

	must(t, v.Finish(t.Context()))
	if holdsAny(v) || bytes.Contains(contents(t, v.dir), data[:64]) || v.Usage() > 3*pieceSize {
		t.Errorf("it is still held, or still counted in the %d bytes", v.Usage())
	}
	must(t, v.Collect(func(kept ID) bool { return kept == id }))
	wantContent(t, v, id, data)
	if sum, _ := v.Sum(bytes.NewReader(data)); v.Canonical(id) != sum {
		t.Errorf("it points to %s, want %s", v.Canonical(id), sum)
	}
}

func TestLinkedFileIsNeverStoredTorn(t *testing.T) {
	v, path := open(t, t.TempDir()), newFile(t, t.TempDir(), []byte("before"))
	id, kind := hold(t, v, path)
	if kind != Linked {
		t.Skip("this file system clones")
	}
	r, err := v.Read(id)
	must(t, err)
	must(t, os.WriteFile(path, []byte("after!"), 0o600))
	if _, err := r.Read(make([]byte, 6)); !errors.Is(err, ErrGone) {
		t.Errorf("an open reader got %v", err)
	}
	must(t, errors.Join(r.Close(), v.Finish(t.Context())))
	wantGone(t, v, id)
	if holdsAny(v) {
		t.Error("the link is still there")
	}
}

func TestCollectRunsBesideFinish(t *testing.T) {
	v := open(t, t.TempDir())
	keptData := noise(1, 6*pieceSize)
	kept, _ := hold(t, v, newFile(t, t.TempDir(), keptData))
	purged, _ := hold(t, v, newFile(t, t.TempDir(), noise(2, 6*pieceSize)))
	errs := make([]error, 2)
	var finishers sync.WaitGroup
	for i := range errs {
		other := open(t, v.dir)
		finishers.Go(func() { errs[i] = other.Finish(t.Context()) })
	}
	for range 20 {
		must(t, v.Collect(func(id ID) bool { return id == kept }))
	}
	finishers.Wait()
	must(t, errors.Join(errs...))
	wantContent(t, v, kept, keptData)
	wantGone(t, v, purged)
	if size := len(contents(t, v.dir)); size > 7*pieceSize {
		t.Errorf("the vault holds %d bytes, so some of the purged file is left", size)
	}
}
