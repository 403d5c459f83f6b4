package timeline

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// withFormat1 has a store as version 1 wrote it. Do not change testdata/v1: people have stores like it.
func withFormat1(t *testing.T) *scene {
	fixture.NeedUnix(t, "paths like the fixture's")
	s := newScene(t, 1<<30)
	s.Keep = 100 * 365 * 24 * time.Hour
	must(t, os.CopyFS(s.oldPath(), os.DirFS("testdata/v1")))
	return s
}

// describe gives each of a call's changes in a line.
func describe(t *testing.T, h *History, id string) (lines []string) {
	t.Helper()
	if h.Call(id) == nil {
		t.Fatalf("there is no call %s", id)
	}
	for _, c := range h.Call(id).Changes {
		text, _ := h.Bytes(t.Context(), c.Repo, c.Name, c.Before)
		name, _, _ := strings.Cut(string(c.Name[strings.LastIndex(string(c.Name), "/shop/")+1:]), ":")
		lines = append(lines, fmt.Sprintf("%s %q %o %q%s", c.Kind, strings.TrimPrefix(name, "shop/"), c.Before.Mode, text, string(c.Before.Missing)))
	}
	return lines
}

func (s *scene) checkConverted() {
	t := s.t
	t.Helper()
	projects, err := s.Projects(t.Context())
	must(t, err)
	h, err := s.History(string(projects[slices.IndexFunc(projects, func(n Name) bool { return n.base() == "shop" })]))
	must(t, err)
	defer h.Close()
	for id, want := range map[string][]string{
		"63wzuy": {
			`file ".env" 600 "K=1\n"`, `file "caf\xe9" 644 "odd\n"`, `file "large.bin" 644 ""too large`,
			`file "notes" 755 ""`, `file "notes/current" 0 "todo.md"`, `file "notes/todo.md" 644 "todo\n"`,
			`file "staged.md" 644 "staged\n"`, `index "staged.md" 0 ""`, `ref "refs/heads/spike" 0 ""`, `stash "WIP on main" 0 ""`,
		},
		"7mgj4p": {`file "src/app.py" 644 "spoilt\n"`},
		"4nw6g8": {`file "src/util.py" 644 "u\n"`}, // it has no record of its end
	} {
		if got := describe(t, h, id); !slices.Equal(got, want) {
			t.Errorf("call %s has changed\n%s", id, strings.Join(got, "\n"))
		}
	}
	if len(h.Calls) != 4 || h.Call("9yerf5").Changes[0].UndoneBy != h.Call("7mgj4p") {
		t.Errorf("got %d calls, want 4, of which one has undone another", len(h.Calls))
	}
	const spike = "3424d640238ec50afb7e3b20132dbeff2aa7c4c4"
	objects, err := h.withPacks(t.Context(), Repo{"/tmp/shop", "/tmp/shop/.git"}, spike).AddedObjects(t.Context())
	if !objects[spike] {
		t.Errorf("the deleted branch's commit is not in the packs (%v)", err)
	}
	files, _ := filesBelow(s.stateDir)
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("K=1\n")) || Within(file, s.oldPath()) {
			t.Errorf("%s is left, or has plain text", file)
		}
	}
	s.checkSound()
}

func TestFormat1IsConverted(t *testing.T) { withFormat1(t).checkConverted() }

func TestHookLeavesTheConversionToTheBackground(t *testing.T) {
	s := withFormat1(t)
	background, asked := s.Background, 0
	s.Background = func(string) { asked++ }
	s.remove(".env")
	if asked == 0 || lstat(Name(s.oldPath("calls"))).Type != Folder {
		t.Fatal("the hook must ask for the conversion, and not make it")
	}
	background(s.Project)
	if lstat(Name(s.oldPath())).Type != Absent {
		t.Error("the background has not converted the store")
	}
	s.checkConverted()
	s.wantCopy(".env", "KEY=placeholder\n")
}

func TestConversionKilledBeforeTheOldRecordsWentAddsNothingTwice(t *testing.T) {
	s := withFormat1(t)
	must(t, s.convert(t.Context()))
	must(t, os.CopyFS(s.oldPath(), os.DirFS("testdata/v1")))
	s.checkConverted()
}
