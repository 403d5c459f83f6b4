package timeline

import (
	"bytes"
	"context"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

var must = fixture.Must

// scene is a project with unsaved work, and a store that does its background work at once.
type scene struct {
	t *testing.T
	*Store
	fixture.Sandbox
}

func newScene(t *testing.T, maxSize int64) *scene {
	t.Helper()
	return sceneIn(t, fixture.Enter(t), maxSize)
}

// newPlainScene needs no git, so its tests also run under Wine.
func newPlainScene(t *testing.T) *scene {
	t.Helper()
	return sceneIn(t, fixture.EnterWithoutGit(t), 1<<30)
}

func sceneIn(t *testing.T, box fixture.Sandbox, maxSize int64) *scene {
	s := &scene{t, openIn(box.Home, maxSize), box}
	s.Background = func(project string) {
		must(t, s.Finish(context.Background(), project))
		must(t, s.Tidy(context.Background()))
	}
	return s
}

func openIn(home string, maxSize int64) *Store {
	return Open(filepath.Join(home, ".state"), home, Settings{Keep: 7 * 24 * time.Hour, MaxSize: maxSize, Budget: time.Minute})
}

// beside returns the scene of another project, outside git, with the same store.
func (s *scene) beside(name string) *scene {
	return &scene{s.t, s.Store, fixture.Sandbox{Home: s.Home, Project: filepath.Join(s.Home, name)}}
}

func (s *scene) at(name string) string { return filepath.Join(s.Project, name) }

func (s *scene) put(name, text string) {
	must(s.t, fixture.Write(s.Project, map[string]string{name: text}))
}

func (s *scene) git(line string) string {
	s.t.Helper()
	output, err := s.Git(strings.Fields(line)...)
	must(s.t, err)
	return strings.TrimSpace(output)
}

// noise is content that shares no piece with that of another seed.
func noise(seed, size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(data)
	return string(data)
}

// request is for a call that names some files, or else for one that may change any.
func (s *scene) request(named ...string) Request {
	req := Request{Project: s.Project, Agent: "agent", Conversation: "one", Command: "run", Key: newID()}
	for _, name := range named {
		req.Paths = append(req.Paths, s.at(name))
	}
	if len(named) == 0 {
		req.Sweep = []string{s.Project}
	}
	return req
}

func (s *scene) call(req Request, do func()) (Receipt, Ending) {
	s.t.Helper()
	receipt, err := s.Begin(req)
	must(s.t, err)
	do()
	ending, err := s.End(req.Key, false)
	must(s.t, err)
	return receipt, ending
}

func (s *scene) sweep() Receipt {
	receipt, _ := s.call(s.request(), func() {})
	return receipt
}

func (s *scene) removing(names ...string) func() {
	return func() {
		for _, name := range names {
			must(s.t, os.RemoveAll(s.at(name)))
		}
	}
}

func (s *scene) remove(names ...string) Receipt {
	receipt, _ := s.call(s.request(names...), s.removing(names...))
	return receipt
}

func (s *scene) overwrite(name, text string) Receipt {
	receipt, _ := s.call(s.request(name), func() { s.put(name, text) })
	return receipt
}

func (s *scene) history() *History {
	s.t.Helper()
	h, err := s.History(s.Project)
	must(s.t, err)
	s.t.Cleanup(h.Close)
	return h
}

// copies returns the earlier texts of a file that can still be read, the oldest first.
func (s *scene) copies(name string) (texts []string) {
	h := s.history()
	for _, e := range h.Changes {
		var text bytes.Buffer
		if e.Name == Name(s.at(name)) && e.Before.HasContent() && h.Write(s.t.Context(), &text, e.Repo, e.Name, e.Before) == nil {
			texts = append(texts, text.String())
		}
	}
	return texts
}

func (s *scene) wantCopy(name, text string) {
	s.t.Helper()
	if copies := s.copies(name); !slices.Contains(copies, text) {
		s.t.Errorf("none of the %d copies of %s is %.20q", len(copies), name, text)
	}
}

func (s *scene) wantMiss(receipt Receipt, reason Reason) {
	s.t.Helper()
	if !slices.ContainsFunc(receipt.Misses, func(m Miss) bool { return m.Reason == reason }) {
		s.t.Errorf("got %d misses, and none for %q", len(receipt.Misses), reason)
	}
}

// holds reports whether the vault has a text, whatever the timelines say.
func (s *scene) holds(text string) bool {
	v, err := s.openVault()
	must(s.t, err)
	id, err := v.Sum(strings.NewReader(text))
	must(s.t, err)
	return v.Has(id)
}

// age moves all that the timelines know of into the past.
func (s *scene) age(by time.Duration) {
	all := &clearing{Store: s.Store}
	must(s.t, all.read())
	for _, r := range all.ledgers {
		for i := range r.events {
			r.events[i].Time = r.events[i].Time.Add(-by)
		}
		for path, file := range r.Files {
			if lstat(path).Type == Absent { // or else it would seem to have changed
				file.Stamp.Changed -= int64(by)
				r.Files[path] = file
			}
		}
		for _, a := range r.Areas {
			a.SweptAt = a.SweptAt.Add(-by)
		}
		for _, call := range r.Running {
			call.Started = call.Started.Add(-by)
		}
		for _, h := range r.Histories {
			for i := range h.Packs {
				h.Packs[i].Time = h.Packs[i].Time.Add(-by)
			}
		}
		must(s.t, r.replace(r.state, r.events))
	}
}

// tidy runs a clearing, whether or not one is due.
func (s *scene) tidy() {
	s.t.Helper()
	_ = os.Remove(s.path(tidyMark))
	must(s.t, s.Tidy(s.t.Context()))
}

func filesBelow(dir string) (files []string, size int64) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files, size = append(files, path), size+lstat(Name(path)).Size
		}
		return nil
	})
	return files, size
}

// checkSound fails if a timeline is damaged, or names content that the vault lacks.
func (s *scene) checkSound() {
	s.t.Helper()
	all := &clearing{Store: s.Store}
	must(s.t, all.read())
	v, err := s.openVault()
	must(s.t, err)
	for _, r := range all.ledgers {
		if _, damaged, _ := r.readLog(r.state); damaged > 0 {
			s.t.Errorf("the log of %s has %d damaged lines", r.root, damaged)
		}
		for id := range r.contents() {
			if !v.Has(id) {
				s.t.Errorf("the timeline of %s names %s, which is not in the vault", r.root, id)
			}
		}
	}
}
