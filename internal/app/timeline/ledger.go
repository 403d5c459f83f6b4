package timeline

import (
	"cmp"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// ledger is a whole timeline in memory, for a clearing to edit.
type ledger struct {
	project
	*state
	events []event
	// stamp is that of the state's file, and readTo how much of the log has been read.
	stamp  Version
	readTo int64
	// latest are the events that the last read has added.
	latest   []event
	repacked map[Name]repacked
	// evicted has the dumps that the log still names, but does not keep.
	evicted  map[vault.ID]bool
	isEdited bool
}

func (s *Store) newLedger(dir string) *ledger {
	var h home
	_ = readJSON(filepath.Join(dir, "home"), &h) // without it the timeline still counts, until it expires
	return &ledger{project: project{Store: s, root: h.Root, dir: dir}, repacked: map[Name]repacked{}}
}

// read takes in what has been committed since the last time.
func (r *ledger) read() error {
	stamp := lstat(Name(r.file("state")))
	if r.state != nil && stamp == r.stamp {
		r.latest = nil
		return nil
	}
	st, err := r.readState()
	if err != nil {
		return err
	}
	if r.readTo == trustAll || r.readTo > st.LogSize {
		r.events, r.readTo = nil, 0
	}
	added, _, err := r.readLogFrom(r.readTo, st)
	r.state, r.events, r.latest, r.readTo = st, append(r.events, added...), added, st.LogSize
	if stamp.Stamp.settledBy(time.Now()) {
		r.stamp = stamp
	}
	return err
}

// store writes the edits, and removes a timeline that has nothing left. No writer is at work.
func (r *ledger) store() error {
	if len(r.events)+len(r.Files)+len(r.Areas)+len(r.Running) == 0 {
		return os.RemoveAll(r.dir)
	}
	entries, _ := os.ReadDir(r.dir)
	for _, entry := range entries {
		if isTemporary := strings.HasPrefix(entry.Name(), "."); isTemporary {
			_ = os.Remove(r.file(entry.Name())) // or else the next clearing does
		}
	}
	if !r.isEdited {
		return nil
	}
	err := r.replace(r.state, r.events)
	r.isEdited, r.readTo = err != nil, r.LogSize
	return err
}

// changesIn yields each change with its event, the earliest first.
func changesIn(events []event) iter.Seq2[event, *Change] {
	return func(yield func(event, *Change) bool) {
		for _, e := range events {
			for i := 0; e.Look != nil && i < len(e.Look.Changes); i++ {
				if !yield(e, &e.Look.Changes[i]) {
					return
				}
			}
		}
	}
}

// contents is all that the timeline needs of the vault.
func (r *ledger) contents() map[vault.ID]bool {
	ids := map[vault.ID]bool{}
	for _, c := range changesIn(r.events) {
		ids[c.Before.Content], ids[c.After.Content], ids[c.Members] = true, true, true
		if c.Dumps != nil {
			for _, id := range []vault.ID{c.Dumps.Before.Dump, c.Dumps.After.Dump} {
				ids[id] = ids[id] || !r.evicted[id]
			}
		}
	}
	for _, database := range r.Databases {
		ids[database.Latest.Dump] = true
	}
	for _, file := range r.Files {
		ids[file.Content] = true
	}
	for _, h := range r.Histories {
		for _, p := range h.Packs {
			ids[p.Content] = true
		}
	}
	maps.DeleteFunc(ids, func(id vault.ID, isNeeded bool) bool { return id == "" || !isNeeded })
	return ids
}

// forget takes copies out of the log and the state, and leaves the reason in their place.
func (r *ledger) forget(reason Reason, isDoomed func(path Name, content vault.ID) bool) {
	drop := func(path Name, v *Version) bool {
		if v.Content == "" || !isDoomed(path, v.Content) {
			return false
		}
		if v.Content, r.isEdited = "", true; v.Blob == "" {
			v.Missing = reason
		}
		return true
	}
	for _, c := range changesIn(r.events) {
		drop(c.Name, &c.Before)
		drop(c.Name, &c.After)
	}
	for path, file := range r.Files {
		if drop(path, &file.Version) {
			file.Linked = false
			r.Files[path] = file
		}
	}
}

func (r *ledger) cutoff() time.Time { return time.Now().Add(-cmp.Or(r.KeptFor, r.Keep)) }

// expire drops what was last seen before the cutoff. A file stays for as long as any area above it does, since a look
// would otherwise take it for a new one.
func (r *ledger) expire() {
	cutoff := r.cutoff()
	size := func() int { return len(r.events) + len(r.Running) + len(r.Areas) + len(r.Files) + len(r.Histories) }
	sizeBefore := size()
	r.events = slices.DeleteFunc(r.events, func(e event) bool { return e.Time.Before(cutoff) })
	r.Running = slices.DeleteFunc(r.Running, func(call *running) bool { return call.Started.Before(cutoff) && call.isDue() })

	inUse := pathSet{}
	for _, call := range r.Running {
		maps.Copy(inUse, newPathSet(call.Paths, call.Scratch, call.Areas))
	}
	maps.DeleteFunc(r.Areas, func(root Name, a *area) bool {
		return a.SweptAt.Before(cutoff) && a.FailedAt.Before(cutoff) && !inUse[root]
	})
	repositories := pathSet{}
	for root, a := range r.Areas {
		if inUse[root] = true; a.Git != nil {
			repositories[a.Git.Common] = true
		}
	}
	maps.DeleteFunc(r.Files, func(path Name, file known) bool {
		return file.Stamp.Changed < cutoff.UnixNano() && !inUse.covers(path)
	})
	for _, c := range changesIn(r.events) {
		repositories[c.Repo.Common] = true
	}
	maps.DeleteFunc(r.Histories, func(common Name, _ *history) bool { return !repositories[common] })
	if len(r.events)+len(r.Running) == 0 {
		r.Databases = nil
	}
	r.isEdited = r.isEdited || size() < sizeBefore
}
