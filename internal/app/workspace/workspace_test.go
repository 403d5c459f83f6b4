package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestPipesAndDevicesAreNeverRead(t *testing.T) {
	dir := t.TempDir()
	pipe, link := filepath.Join(dir, "pipe"), filepath.Join(dir, "link")
	fixture.MakePipe(t, pipe)
	must(t, os.Symlink(pipe, link))
	facts := workspace.New()
	for _, file := range []string{pipe, link, os.DevNull, dir} {
		if text, ok := facts.ReadText(file, 100); ok {
			t.Errorf("ReadText(%s) = %q", file, text)
		}
	}
	if names := facts.ReadDir(pipe); len(names) > 0 {
		t.Errorf("ReadDir of a pipe = %v", names)
	}
}

func TestReadText(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("x", 300)
	for name, c := range map[string]struct {
		content, want string
		ok            bool
	}{
		"empty":               {"", "", true},
		"past the limit":      {long, long[:200], true},
		"binary":              {"\x7fELF\x00", "", false},
		"script with payload": {"#!/bin/sh\n\x00", "#!/bin/sh\n\x00", true},
	} {
		must(t, fixture.Write(dir, map[string]string{name: c.content}))
		if got, ok := workspace.New().ReadText(filepath.Join(dir, name), 200); got != c.want || ok != c.ok {
			t.Errorf("%s: got %q, %v; want %q, %v", name, got, ok, c.want, c.ok)
		}
	}
}

func TestFindProject(t *testing.T) {
	place := fixture.Enter(t)
	git(t, place, "worktree add -q ../linked main", "init -q vendor/clone")
	must(t, fixture.Write(place.Home, map[string]string{
		"site/.shellbrake/config.yml": "", "site/blog/.shellbrake/config.yml": "", "site/blog/posts/a.md": "", "site/css/a.css": "",
		"project/src/.shellbrake/config.yml": "", "loose/deep/.shellbrake": "a file does not count",
	}))
	inHome := func(dir string) string {
		if dir == "" {
			return ""
		}
		return filepath.Join(place.Home, dir)
	}
	for _, c := range []struct{ name, dir, started, root, main string }{
		{"top", "project", "", "project", "project"},
		{"subfolder", "project/src", "", "project", "project"},
		{"started in a subfolder", "project/src", "project/src", "project", "project"},
		{"linked worktree", "linked/src", "", "linked", "project"},
		{"left the starting folder", "linked/src", "project", "linked", "project"},
		{"clone inside the project", "project/vendor/clone", "project", "project", "project"},
		{"started in that clone", "project/vendor/clone", "", "project/vendor/clone", "project/vendor/clone"},
		{"configured folder", "site/css", "site/css", "site", "site"},
		{"nearest configured folder", "site/blog/posts", "", "site/blog", "site/blog"},
		{"plain folder", "loose/deep", "loose", "loose", "loose"},
	} {
		want := workspace.Project{Root: inHome(c.root), Main: inHome(c.main)}
		if got := workspace.New().FindProject(inHome(c.dir), inHome(c.started)); got != want {
			t.Errorf("%s: got %v, want %v", c.name, got, want)
		}
	}
}

func TestUTF16WithAByteOrderMarkIsText(t *testing.T) {
	for name, data := range map[string]string{
		"little": "\xff\xfer\x00m\x00\r\x00\n\x00", "big": "\xfe\xff\x00r\x00m\x00\r\x00\n",
	} {
		file := filepath.Join(t.TempDir(), "script")
		if err := os.WriteFile(file, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
		if text, ok := workspace.New().ReadText(file, 100); !ok || text != "rm\r\n" {
			t.Errorf("%s-endian is read as %q, %t", name, text, ok)
		}
	}
}
