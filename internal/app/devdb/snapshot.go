package devdb

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Budget is the time that the dumps before or after one call may take together.
const Budget = 3 * time.Second

// Snapshot is a database as it was at one moment. The zero value is one that does not exist.
type Snapshot struct {
	// Version is from just before the dump, so a write during the dump is never taken to be in it.
	Version  string   `json:"version,omitempty"`
	Dump     vault.ID `json:"dump,omitempty"`
	Contents Contents `json:"contents,omitzero"`
	// KeepsRows is set if it is known to have every row of the snapshot before it.
	KeepsRows bool `json:"-"`
}

// Exists reports whether there was a database.
func (s Snapshot) Exists() bool { return s.Version != "" }

// Equal reports whether two snapshots hold the same.
func (s Snapshot) Equal(other Snapshot) bool {
	return s.Exists() == other.Exists() && s.Contents.Equal(other.Contents)
}

// Peek is Snapshot that stores nothing. Its result has the last one's dump if they hold the same, and otherwise none.
func (db *Database) Peek(ctx context.Context, last Snapshot) (now Snapshot, err error) {
	now.Version, err = db.Version(ctx)
	switch {
	case errors.Is(err, ErrMissing):
		return Snapshot{}, nil
	case err != nil || now.Version == last.Version:
		return last, err
	}
	if now.Contents, err = db.Dump(ctx, io.Discard); now.Equal(last) {
		now.Dump = last.Dump
	}
	return now, err
}

// Snapshot dumps the database into a vault. If nothing has been written since the last one, it costs one query.
func (db *Database) Snapshot(ctx context.Context, into *vault.Vault, last Snapshot) (Snapshot, error) {
	version, err := db.Version(ctx)
	switch {
	case errors.Is(err, ErrMissing):
		return Snapshot{}, nil
	case err != nil:
		return Snapshot{}, err
	case version == last.Version && into.Has(last.Dump):
		return last, nil
	}
	var contents Contents
	dump, dumping := io.Pipe()
	counter := db.newCounter(dumping)
	counter.earlier = last.Contents
	done := make(chan struct{})
	go func() {
		defer close(done)
		var err error
		contents, err = db.dumpThrough(ctx, counter)
		dumping.CloseWithError(err)
	}()
	id, err := into.Put(ctx, dump)
	dump.CloseWithError(err)
	<-done
	if errors.Is(err, context.DeadlineExceeded) {
		err = errTooSlow
	}
	if err != nil {
		return Snapshot{}, err
	}
	return Snapshot{Version: version, Dump: id, Contents: contents, KeepsRows: counter.keepsRows()}, nil
}
