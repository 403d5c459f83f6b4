package timeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
)

// A store of format 1 is converted by the background, or by the first command that reads the history. No hook waits
// for that. It goes project by project: the copies are sealed, the old calls join the timeline by their times, all is
// flushed, and only then do the old records go. A killed process starts that project again, and finds its work so far.

func (s *Store) oldPath(names ...string) string {
	return filepath.Join(append([]string{s.stateDir, "undo", "v1"}, names...)...)
}

const convertingLock = "converting"

// isConversionDue leaves a pause after an attempt that is still at work, or has failed.
func (s *Store) isConversionDue() bool {
	return lstat(Name(s.oldPath())).Type != Absent && ageOf(s.oldPath("attempt")) > time.Minute
}

func (s *Store) convert(ctx context.Context) error {
	if lstat(Name(s.oldPath())).Type == Absent {
		return nil
	}
	turn, err := takeLock(ctx, s.path(convertingLock), true)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Unlock() }()
	_ = os.WriteFile(s.oldPath("attempt"), []byte("\n"), 0o600) // or else the next hook asks again
	projects, err := os.ReadDir(s.oldPath("calls"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	var failures error
	for _, entry := range projects {
		if dir := s.oldPath("calls", entry.Name()); entry.IsDir() {
			if err = s.convertProject(ctx, dir); err == nil {
				err = os.RemoveAll(dir)
			}
			failures = errors.Join(failures, err)
		}
	}
	if failures != nil {
		return failures
	}
	return os.RemoveAll(s.oldPath())
}

func (s *Store) convertProject(ctx context.Context, dir string) error {
	calls, err := readOldCalls(dir)
	if err != nil || len(calls) == 0 {
		return err
	}
	// No clearing may take the copies before the timeline names them.
	noClearing, err := takeLock(ctx, s.path("clearing"), true)
	if err != nil {
		return err
	}
	defer func() { _ = noClearing.Unlock() }()
	v, err := s.openVault()
	if err != nil {
		return err
	}
	t := newTranslator(ctx, s, v)
	if err := t.translate(calls); err != nil {
		return err
	}
	if err := v.Flush(); err != nil {
		return err
	}
	w, err := s.write(ctx, calls[0].Project)
	if err != nil {
		return err
	}
	defer w.unlock()
	return w.adopt(ctx, t)
}

// adopt puts the translated events and packs before those that the timeline has gained meanwhile.
func (w *writer) adopt(ctx context.Context, t *translator) error {
	events, _, err := w.readLog(w.state)
	if err != nil {
		return err
	}
	if isDone := slices.ContainsFunc(events, func(e event) bool { return e.ID == t.lastCall }); isDone {
		return w.flush()
	}
	for repo, packs := range t.packs {
		if w.Histories[repo.Common] == nil { // or else the first look would take every ref for a new one
			refs := gitrepo.Refs{}
			if git := repo.Git(); git.HasHistory() {
				refs, _ = git.Refs(ctx)
			}
			(&look{survey: &survey{writer: w}}).compareRefs(repo, refs)
		}
		h := w.Histories[repo.Common]
		h.Packs = append(packs, h.Packs...)
	}
	w.Exclusions = ""
	if err := w.replace(w.state, append(t.events, events...)); err != nil {
		return err
	}
	return w.flush()
}
