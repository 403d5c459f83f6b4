package timeline

// A development database is looked at like a file: dumped before a call that may write to it, and again after, with a
// change in the log wherever two dumps differ. The state keeps the latest dump, and the calls that may have written
// since. A dump takes too long to hold the project's lock for, so dumps take turns at a lock of their own.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

// Source says how to reach a database again. The password is not stored: the settings in Dir may have it.
type Source struct {
	Login devdb.Login `json:"login"`
	Dir   Name        `json:"dir"`
}

// Dumps are the two sides of a DatabaseChange.
type Dumps struct {
	Source
	Before devdb.Snapshot `json:"before"`
	After  devdb.Snapshot `json:"after"`
}

// Tables lists those that differ.
func (d *Dumps) Tables() []devdb.Change { return d.Before.Contents.ChangesTo(d.After.Contents) }

// knownDatabase is a database in the state.
type knownDatabase struct {
	Source
	Latest devdb.Snapshot `json:"latest"`
	// Writers are the calls that may have written to it since, the earliest first.
	Writers []string `json:"writers,omitempty"`
}

// DatabaseEnding is what a call has done to a database.
type DatabaseEnding struct {
	Name Name
	// Dumps is nil if nothing has changed, or if Err says why that is not known.
	Dumps *Dumps
	Err   error
}

// SaveDatabase dumps a database for a call that has begun, and returns it as it is.
func (s *Store) SaveDatabase(ctx context.Context, key string, db *devdb.Database, dir string) (now devdb.Snapshot, err error) {
	p, _, call, err := s.readRunning(key)
	if call == nil {
		return now, cmp.Or(err, errors.New("the call is not on the timeline"))
	}
	_, err = p.lookAtDatabase(ctx, db, Name(dir), func(known *knownDatabase) {
		if now = known.Latest; !slices.Contains(known.Writers, call.ID) {
			known.Writers = append(known.Writers, call.ID)
		}
	})
	return now, err
}

// UndoDumpTime is how long an undo waits for its dumps. No call is waiting for it.
func UndoDumpTime() time.Duration { return timelimit.Of(10 * devdb.Budget) }

// endDatabases records what a call has done to those that were saved for it.
func (s *Store) endDatabases(key string, outlives bool) (endings []DatabaseEnding) {
	p, st, call, _ := s.readRunning(key) // End meets the same error
	if call == nil {
		return nil
	}
	limit := timelimit.Of(devdb.Budget)
	if call.IsUndo {
		limit = UndoDumpTime()
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	for _, known := range p.databasesWrittenBy(st, func(id string) bool { return id == call.ID }) {
		dumps, err := p.lookAgain(ctx, known, func(known *knownDatabase) {
			isOver := func(id string) bool { return id == call.ID && !outlives && !call.Outlives }
			known.Writers = slices.DeleteFunc(known.Writers, isOver)
		})
		endings = append(endings, DatabaseEnding{Name(known.Login.String()), dumps, err})
	}
	return endings
}

// catchUpOnDatabases looks at those that a call may have written to since their last dump.
func (s *Store) catchUpOnDatabases(project string) {
	ctx, cancel := context.WithTimeout(context.Background(), cmp.Or(s.CatchUpTime, timelimit.Of(devdb.Budget)))
	defer cancel()
	p := s.project(Name(workspace.RealPath(project)))
	st, err := p.readState()
	if err != nil {
		return // the look that follows meets the same error
	}
	for _, known := range p.databasesWrittenBy(st, func(string) bool { return true }) {
		_, _ = p.lookAgain(ctx, known, func(*knownDatabase) {}) // its server may well be down; the next look tries again
	}
}

// readRunning returns no call if none is running under the key.
func (s *Store) readRunning(key string) (project, *state, *running, error) {
	root, err := s.runningIn(key)
	if root == "" {
		return project{}, nil, nil, err
	}
	p := s.project(Name(root))
	st, err := p.readState()
	if err != nil {
		return p, nil, nil, err
	}
	return p, st, st.running(key), nil
}

func (p project) databasesWrittenBy(st *state, isWanted func(id string) bool) (found []*knownDatabase) {
	if p.OpenDatabase == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(st.Databases)) {
		if slices.ContainsFunc(st.Databases[name].Writers, isWanted) {
			found = append(found, st.Databases[name])
		}
	}
	return found
}

func (p project) lookAgain(ctx context.Context, known *knownDatabase, then func(*knownDatabase)) (*Dumps, error) {
	db, err := p.OpenDatabase(known.Source)
	if err != nil {
		return nil, err
	}
	return p.lookAtDatabase(ctx, db, known.Dir, then)
}

// lookAtDatabase brings a database's entry in the state up to date, lets the caller change it, and returns the change
// that it has logged, if any.
func (p project) lookAtDatabase(ctx context.Context, db *devdb.Database, dir Name, then func(*knownDatabase)) (*Dumps, error) {
	for _, file := range []string{p.file("dumping"), p.path("lock")} { // the second keeps eviction from a dump that nothing names yet
		lock, err := takeLock(ctx, file, file == p.file("dumping"))
		if err != nil {
			return nil, err
		}
		defer func() { _ = lock.Unlock() }()
	}
	name := Name(db.Login.String())
	st, stateErr := p.readState()
	v, vaultErr := p.openVault()
	if err := errors.Join(stateErr, vaultErr); err != nil {
		return nil, err
	}
	now, err := db.Snapshot(ctx, v, cmp.Or(st.Databases[name], &knownDatabase{}).Latest)
	if err != nil {
		return nil, err
	}
	var dumps *Dumps
	err = p.update(string(p.root), func(w *writer) error {
		known := cmp.Or(w.Databases[name], &knownDatabase{})
		known.Source = Source{db.Login, dir}
		dumps = w.compareDatabase(name, known, now)
		then(known)
		if w.Databases == nil {
			w.Databases = map[Name]*knownDatabase{}
		}
		w.Databases[name] = known
		return w.commit()
	})
	return dumps, err
}

// compareDatabase logs no change of the person's: nothing takes those back, and each would keep a whole dump.
func (w *writer) compareDatabase(name Name, known *knownDatabase, now devdb.Snapshot) *Dumps {
	isOver := func(id string) bool {
		return !slices.ContainsFunc(w.Running, func(call *running) bool { return call.ID == id && !call.isDue() })
	}
	suspects := Suspects{Others: slices.Clone(known.Writers), Unsure: slices.ContainsFunc(known.Writers, isOver)}
	dumps := &Dumps{known.Source, known.Latest, now}
	known.Latest, known.Writers = now, slices.DeleteFunc(known.Writers, isOver)
	if len(suspects.Others) == 0 || dumps.Before.Equal(now) {
		return nil
	}
	change := Change{Kind: DatabaseChange, Name: name, Dumps: dumps, Suspects: suspects}
	if now.KeepsRows && now.Exists() {
		change.Kept = Grown
	}
	w.log(event{ID: newID(), Look: &lookEvent{Changes: []Change{change}}})
	return dumps
}

// PresentDatabase connects to a database and sums it up as it is now. It has a dump only if the store has that already.
func (h *History) PresentDatabase(ctx context.Context, source Source) (*devdb.Database, devdb.Snapshot, error) {
	if h.openDatabase == nil {
		return nil, devdb.Snapshot{}, errors.ErrUnsupported
	}
	db, err := h.openDatabase(source)
	if err != nil {
		return nil, devdb.Snapshot{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, UndoDumpTime())
	defer cancel()
	now, err := db.Peek(ctx, cmp.Or(h.state.Databases[Name(db.Login.String())], &knownDatabase{}).Latest)
	return db, now, err
}

// CheckDatabasesOf says why it is still not known what a call did to a database, or returns nil.
func (h *History) CheckDatabasesOf(ctx context.Context, id string) error {
	for name, known := range h.state.Databases {
		if !slices.Contains(known.Writers, id) {
			continue
		}
		if _, _, err := h.PresentDatabase(ctx, known.Source); err != nil {
			return fmt.Errorf("the database %s was saved before %s, but cannot be read now: %w", name, id, err)
		}
	}
	return nil
}

// IsSameDatabase reports whether a snapshot holds the same as an older one, or is what an undo has made of that.
// A server may word a schema differently once it has read it back.
func (h *History) IsSameDatabase(now, old devdb.Snapshot) bool {
	ledHere := func(e *Entry) bool { return e.Dumps != nil && e.Dumps.After.Equal(now) }
	wasRestored := func(e *Entry) bool {
		return e.Dumps != nil && e.Dumps.Before.Equal(old) && e.UndoneBy != nil && slices.ContainsFunc(e.UndoneBy.Changes, ledHere)
	}
	return now.Equal(old) || slices.Equal(now.Contents.Tables, old.Contents.Tables) && slices.ContainsFunc(h.Changes, wasRestored)
}

// HasDump reports whether a snapshot's dump is still in the store.
func (r *Reader) HasDump(s devdb.Snapshot) bool { return s.Dump != "" && r.vault.Has(s.Dump) }

// Dump opens a snapshot's dump.
func (r *Reader) Dump(s devdb.Snapshot) (io.ReadCloser, error) { return r.vault.Read(s.Dump) }
