package vault

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// mount makes a file system for one test, or skips it.
func mount(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	if output, err := exec.Command("mount", append(args, dir)...).CombinedOutput(); err != nil {
		t.Skipf("cannot mount a file system here: %v: %s", err, output)
	}
	t.Cleanup(func() { must(t, exec.Command("umount", dir).Run()) })
	return dir
}

func TestCloneSurvivesAWrite(t *testing.T) {
	for _, system := range []string{"xfs", "btrfs"} {
		t.Run(system, func(t *testing.T) {
			image := newFile(t, t.TempDir(), nil)
			must(t, os.Truncate(image, 320<<20))
			if output, err := exec.Command("mkfs."+system, "-q", image).CombinedOutput(); err != nil {
				t.Skipf("cannot make the image: %v: %s", err, output)
			}
			dir, data := mount(t, "-o", "loop", image), noise(1, 3*pieceSize)
			v, path := open(t, filepath.Join(dir, "vault")), newFile(t, dir, data)
			id, kind := hold(t, v, path)
			if kind != Cloned {
				t.Fatal("the file was not cloned")
			}
			must(t, os.WriteFile(path, []byte("gone"), 0o600))
			wantContent(t, v, id, data)
			must(t, v.Finish(t.Context()))
			wantContent(t, v, id, data)
		})
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	dir, data := mount(t, "-t", "tmpfs", "-o", "size=5m", "tmpfs"), noise(1, 3*pieceSize)
	v, path := open(t, filepath.Join(dir, "vault")), newFile(t, dir, data)
	id, _ := hold(t, v, path)
	must(t, os.Remove(path))
	_, putErr := v.Put(t.Context(), bytes.NewReader(noise(2, 3*pieceSize)))
	if err := v.Finish(t.Context()); !errors.Is(err, ErrFull) || !errors.Is(putErr, ErrFull) {
		t.Errorf("got %v and %v, want the disk to be full", putErr, err)
	}
	must(t, v.Collect(func(kept ID) bool { return kept == id }))
	wantContent(t, v, id, data)
}
