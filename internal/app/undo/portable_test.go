package undo_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// These tests need no shell, so they run on Windows too. Those without git also run under Wine.

func sceneIn(t *testing.T, box fixture.Sandbox) *scene {
	return &scene{Sandbox: box, t: t, session: "one", profile: catalog.Relaxed}
}

func (s *scene) at(name string) string { return filepath.Join(s.Project, name) }

func (s *scene) write(name, text string) {
	must(s.t, fixture.Write(s.Project, map[string]string{name: text}))
}

func (s *scene) remove(name string) { must(s.t, os.RemoveAll(s.at(name))) }

// move takes two steps, since Wine would ignore a change of letter case alone.
func (s *scene) move(from, to string) {
	must(s.t, os.Rename(s.at(from), s.at("aside")))
	must(s.t, os.Rename(s.at("aside"), s.at(to)))
}

// date sets a file's time, as unpacking an archive does.
func (s *scene) date(name string) {
	must(s.t, os.Chtimes(s.at(name), time.Time{}, time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)))
}

// during does the work of a program that the guard cannot read.
func (s *scene) during(do func()) {
	end := s.begin(opaque)
	do()
	end(false)
}

func (s *scene) wantFiles(when string, want work) {
	s.t.Helper()
	s.compare(when, s.files(), want)
}

func TestUndoOutsideGit(t *testing.T) {
	for name, lose := range map[string]func(s *scene){
		"a deleted folder":      func(s *scene) { s.remove("notes") },
		"an overwritten file":   func(s *scene) { s.write("notes/todo.md", "other\r\n") },
		"a file for a folder":   func(s *scene) { s.remove("notes"); s.write("notes", "file\n") },
		"a read-only file":      func(s *scene) { s.remove("docs/signed.txt") },
		"a name beyond ASCII":   func(s *scene) { s.remove("docs/Über uns.md") },
		"a large file":          func(s *scene) { s.remove("docs/film.raw") },
		"a file that is locked": func(s *scene) { s.write("README.md", "other\n"); must(s.t, os.Chmod(s.at("README.md"), 0o444)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := sceneIn(t, fixture.EnterWithoutGit(t))
			s.write("docs/Über uns.md", "wir\r\n")
			s.write("docs/film.raw", strings.Repeat("frame\n", 2<<20))
			s.write("docs/signed.txt", "final\n")
			must(t, os.Chmod(s.at("docs/signed.txt"), 0o444))
			before := s.files()
			s.during(func() { lose(s) })
			s.wantWhole("undo")
			s.wantFiles("after the undo", before)
			s.wantLeft("undo", undo.ErrNothing.Error())
		})
	}
}

func TestRewindOutsideGit(t *testing.T) {
	for name, change := range map[string]func(s *scene){
		"new files":           func(s *scene) { s.write("src/new/part.py", "new\n"); s.write("README.md", "other\n") },
		"a renamed folder":    func(s *scene) { s.move("notes", "plans") },
		"another letter case": func(s *scene) { s.move("README.md", "Readme.md") },
		"a folder's case":     func(s *scene) { s.move("notes", "Notes") },
		"a folder for a file": func(s *scene) { s.remove("README.md"); s.write("README.md/part", "new\n") },
	} {
		t.Run(name, func(t *testing.T) {
			s := sceneIn(t, fixture.EnterWithoutGit(t))
			before := s.files()
			s.prompt("go on")
			s.during(func() { change(s) })
			after := s.files()
			id := s.wantWhole("rewind")
			s.wantFiles("after the rewind", before)
			s.wantWhole("undo " + id)
			s.wantFiles("after undoing that", after)
		})
	}
}

func TestUndoOfAResetInEitherKindOfLineEnds(t *testing.T) {
	for _, autoCRLF := range []string{"false", "true"} {
		s := sceneIn(t, fixture.Enter(t))
		git := func(args ...string) {
			_, err := s.Git(args...)
			must(t, err)
		}
		git("config", "core.autocrlf", autoCRLF)
		s.remove("docs")
		git("checkout", "docs")
		before := s.files()
		s.during(func() { git("reset", "--hard"); git("clean", "-f", "notes"); s.remove("docs") })
		s.wantWhole("undo")
		s.wantFiles("after the undo", before)
	}
}

// A file keeps all its times when its folder is renamed, and on Windows when it is copied too.
func TestACommittedFileIsReplacedByAnOlderOne(t *testing.T) {
	s := sceneIn(t, fixture.Enter(t))
	before := s.files()
	s.write("../backup/guide.md", "An older guide\n")
	s.date("../backup/guide.md")
	time.Sleep(50 * time.Millisecond) // more than a tick of the disk's clock
	s.during(func() { s.remove("docs"); s.move("../backup", "docs") })
	s.wantWhole("undo")
	s.wantFiles("after the undo", before)
}
