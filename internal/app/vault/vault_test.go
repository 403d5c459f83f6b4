package vault

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

var must = fixture.Must

func open(t *testing.T, dir string) *Vault {
	t.Helper()
	v, err := Open(dir)
	must(t, err)
	return v
}

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func put(t *testing.T, v *Vault, data []byte) ID {
	t.Helper()
	id, err := v.Put(t.Context(), bytes.NewReader(data))
	must(t, err)
	return id
}

func read(v *Vault, id ID) ([]byte, error) {
	r, err := v.Read(id)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(r)
	return data, errors.Join(err, r.Close())
}

func wantContent(t *testing.T, v *Vault, id ID, want []byte) {
	t.Helper()
	if got, err := read(v, id); err != nil || !bytes.Equal(got, want) || !v.Has(id) {
		t.Fatalf("%s has %d bytes (%v), want the %d that were stored", id, len(got), err, len(want))
	}
}

func wantGone(t *testing.T, v *Vault, id ID) {
	t.Helper()
	if _, err := read(v, id); !errors.Is(err, ErrGone) || v.Has(id) {
		t.Fatalf("reading %s gave %v, want it to be gone", id, err)
	}
}

// contents joins all the files below a folder.
func contents(t *testing.T, dir string) (all []byte) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		all = append(all, data...)
		return err
	}))
	return all
}

func TestContentComesBack(t *testing.T) {
	dir := t.TempDir()
	for _, size := range []int{0, 1, pieceSize - 1, pieceSize, pieceSize + 1, 2 * pieceSize} {
		data, v := noise(1, size), open(t, dir)
		sum, err := v.Sum(bytes.NewReader(data))
		must(t, err)
		wantGone(t, v, sum)
		if id := put(t, v, data); id != sum {
			t.Errorf("%d bytes: Put gave %s, and Sum %s", size, id, sum)
		}
		must(t, v.Flush())
		wantContent(t, open(t, dir), sum, data)
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "vault")
	v := open(t, dir)
	for _, id := range []ID{"", "p00", "h00", "../../etc/passwd"} {
		wantGone(t, v, id)
	}
	must(t, errors.Join(v.Finish(t.Context()), v.KeyProblem(), v.Collect(func(ID) bool { return false })))
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}

func TestSharedPiecesAreStoredOnce(t *testing.T) {
	v, data := open(t, t.TempDir()), noise(1, 5*pieceSize)
	first, usage := put(t, v, data), v.Usage()
	data[2*pieceSize]++
	second := put(t, v, data)
	if added := v.Usage() - usage; added < pieceSize || added > pieceSize+2*blockSize {
		t.Errorf("one changed byte cost %d bytes", added)
	}
	must(t, v.Collect(func(id ID) bool { return id == second }))
	wantGone(t, v, first)
	wantContent(t, v, second, data)
	if v.Usage() != usage {
		t.Errorf("the usage is %d, want %d", v.Usage(), usage)
	}
}

func TestNothingIsInPlainText(t *testing.T) {
	v := open(t, t.TempDir())
	id := put(t, v, []byte("KEY=quokka"))
	if bytes.Contains(contents(t, v.dir), []byte("quokka")) {
		t.Error("a search finds the secret")
	}
	if id == put(t, open(t, t.TempDir()), []byte("KEY=quokka")) {
		t.Error("the name can be worked out without the key")
	}
}

func TestDamageIsFoundAndMended(t *testing.T) {
	v := open(t, t.TempDir())
	id, other := put(t, v, []byte("one")), put(t, v, []byte("two"))
	must(t, os.Rename(v.key.path(other), v.key.path(id)))
	if _, err := read(v, id); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, want the damage to be found", err)
	}
	wantContent(t, v, put(t, v, []byte("one")), []byte("one"))
}

func TestSavingOutlivesTheKey(t *testing.T) {
	for name, harm := range map[string]func(string) error{
		"lost":    os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"altered": func(path string) error { return os.WriteFile(path, noise(1, secretSize), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			old := put(t, open(t, dir), []byte("old"))
			must(t, harm(filepath.Join(dir, "key")))
			v := open(t, dir)
			wantGone(t, v, old)
			fresh := put(t, v, []byte("new"))
			must(t, v.Collect(func(ID) bool { return true }))
			if err := v.KeyProblem(); err == nil || !strings.Contains(err.Error(), dir) {
				t.Errorf("got %v, want the key to be named", err)
			}
			must(t, v.Collect(func(id ID) bool { return id == fresh }))
			must(t, v.KeyProblem())
			wantContent(t, v, fresh, []byte("new"))
		})
	}
}

func TestRoomLimitsWrites(t *testing.T) {
	const limit = 3 * pieceSize
	v := open(t, t.TempDir())
	v.Room = func() int64 { return limit - v.Usage() }
	kept := put(t, v, noise(1, pieceSize))
	large := noise(2, limit)
	_, putErr := v.Put(t.Context(), bytes.NewReader(large))
	_, _, holdErr := v.Hold(newFile(t, t.TempDir(), large))
	if !errors.Is(putErr, ErrFull) || !errors.Is(holdErr, ErrFull) || v.Usage() > limit {
		t.Errorf("got %v and %v, with %d bytes in use", putErr, holdErr, v.Usage())
	}
	if put(t, v, noise(1, pieceSize)) != kept {
		t.Error("what is there already needs no room")
	}
}

func TestCollectRemovesStrayFiles(t *testing.T) {
	v := open(t, t.TempDir())
	put(t, v, []byte("ship it"))
	must(t, os.WriteFile(filepath.Join(v.key.dir, ".DS_Store"), []byte("view settings"), 0o600))
	must(t, v.Collect(func(ID) bool { return false }))
	if left, _ := idsIn(v.key.dir); len(left) > 0 || v.Usage() > 0 {
		t.Errorf("%v are left, and count as %d bytes", left, v.Usage())
	}
}
