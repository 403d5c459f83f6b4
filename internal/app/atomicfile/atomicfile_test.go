//go:build !windows

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "new", "file"), filepath.Join(dir, "link")
	err := errors.Join(Write(file, []byte("old"), 0o600), os.Symlink(file, link), Write(link, []byte("new"), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(file)
	info, _ := os.Stat(file)
	beside, _ := os.ReadDir(filepath.Dir(file))
	if string(text) != "new" || info.Mode() != 0o600 || len(beside) != 1 {
		t.Errorf("the file has %q and mode %v, in a folder with %v", text, info.Mode(), beside)
	}
}
