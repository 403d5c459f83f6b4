package timeline

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"
)

// shreddedDir has a file for each list of shredded paths whose copies have yet to go.
const shreddedDir = "shredded"

// noteShredded orders a purge of the files that the calls which are over did shred. One that was declined did not.
func (w *writer) noteShredded() {
	var paths []Name
	for _, call := range w.Running {
		if len(call.Shred) == 0 || !call.isDue() {
			continue
		}
		// A folder stands for files that only running the call would reveal.
		given := newPathSet(call.Shred)
		for _, path := range slices.AppendSeq(slices.Clone(call.Shred), maps.Keys(w.Files)) {
			if (given[path] || given.covers(path) && w.Files[path].HasContent()) && call.hasShredded(path) {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) > 0 {
		w.hasShredded = writeJSON(w.path(shreddedDir, newID()), paths) == nil
	}
}

// hasShredded tells shred's work from an edit, which must not cost a file its copies. shred fills whole blocks.
func (r *running) hasShredded(path Name) bool {
	const tick, block = 10 * time.Millisecond, 512
	now := lstat(path)
	isWritten := now.Type == Regular && now.Stamp.Changed >= r.Started.Add(-tick).UnixNano()
	isSure := !r.Ended.IsZero() && slices.Contains(r.Shred, path)
	return now.Type == Absent || isWritten && (isSure || now.Size%block == 0)
}

func (s *Store) purgeShredded(ctx context.Context) (failures error) {
	orders, _ := os.ReadDir(s.path(shreddedDir))
	for _, order := range orders {
		var paths []Name
		file := s.path(shreddedDir, order.Name())
		if !IsID(order.Name()) || readJSON(file, &paths) != nil {
			continue
		}
		if _, err := s.purgeFiles(ctx, newPathSet(paths), Shredded); err != nil {
			failures = errors.Join(failures, err)
		} else {
			_ = os.Remove(file) // another process may have been first
		}
	}
	return failures
}
