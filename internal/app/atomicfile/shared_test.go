package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Only Windows can fail these tests. e2e/wine runs them there.

// openForAMoment stands in for another process that is reading a new file.
func openForAMoment(t *testing.T) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "state")
	if err := WriteState(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close() })
	time.AfterFunc(100*time.Millisecond, func() { reader.Close() })
	return path
}

func TestWriteWaitsForAReader(t *testing.T) {
	path := openForAMoment(t)
	if err := WriteState(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if text, err := Read(path); string(text) != "new" {
		t.Errorf("the file holds %q (%v)", text, err)
	}
}

func TestRemoveWaitsForAReader(t *testing.T) {
	path := openForAMoment(t)
	if err := Remove(path); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading the removed file gave %v", err)
	}
}
