package undo

// A database goes back whole, to the dump from before the earliest of the chosen calls. Rows cannot be merged, so it
// has to be just as those calls left it. No database is ever dropped.

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// presentDatabase is a database as it is now, or why that is not known.
type presentDatabase struct {
	*devdb.Database
	now devdb.Snapshot
	err error
}

func (w *world) database(c *timeline.Change) presentDatabase {
	db, isKnown := w.databases[c.Name]
	if !isKnown {
		db.Database, db.now, db.err = w.history.PresentDatabase(w.ctx, c.Dumps.Source)
		if errors.Is(db.err, devdb.ErrPassword) {
			db.err = fmt.Errorf("%w, and no password is stored; set %s", db.err, c.Dumps.Login.Engine.PasswordVariable())
		}
		w.databases[c.Name] = db
	}
	return db
}

// startDatabase gives a step dumps of its own: After is the present, and Before what the step wants.
func (p *Plan) startDatabase(step *Step) error {
	db := p.database(&step.Change)
	step.Dumps = &timeline.Dumps{Source: step.Dumps.Source, Before: db.now, After: db.now}
	return db.err
}

func (p *Plan) reverseDatabase(step *Step, it *item) error {
	wanted := step.Dumps.Before
	areEmpty := len(wanted.Contents.Tables)+len(it.Dumps.After.Contents.Tables) == 0 // one may not even exist
	isAsLeft := p.history.IsSameDatabase(wanted, it.Dumps.After) || p.history.IsSameDatabase(wanted, it.Dumps.Before) || areEmpty
	switch {
	case it.origin != "" && wanted.Exists():
		return errors.New("a database of that name is there already")
	case !isAsLeft && !p.query.Force:
		return conflict("its rows or tables have changed since")
	}
	step.Dumps.Before, step.isCopy = it.Dumps.Before, it.origin != ""
	return nil
}

// isBack is also true of a database that the calls have made, which stays.
func isBack(d *timeline.Dumps) bool { return d.Before.Equal(d.After) || !d.Before.Exists() }

func (p *Plan) databaseSteps() []*Step {
	return slices.DeleteFunc(slices.Clone(p.Steps), func(s *Step) bool { return s.Kind != timeline.DatabaseChange || s.State != Ready })
}

func (p *Plan) checkDatabases() {
	for _, step := range p.databaseSteps() {
		if !p.history.HasDump(step.Dumps.Before) {
			p.holdStep(step, Blocked, vault.ErrGone.Error())
		}
	}
}

// copyOfDatabase is the item that makes a new database from an old dump. It is named after the end of a path.
func copyOfDatabase(it *item, to string) *item {
	dumps := &timeline.Dumps{Source: it.Dumps.Source, Before: it.Dumps.Before}
	dumps.Login.Database = filepath.Base(to)
	change := timeline.Change{Kind: timeline.DatabaseChange, Name: timeline.Name(dumps.Login.String()), Dumps: dumps}
	return &item{Change: change, unit: ownUnit(&change), entries: it.entries, origin: it.Name}
}

// SaveDatabases dumps those that the plan replaces, for the call that has begun under a key, and holds any that fails.
func (p *Plan) SaveDatabases(store *timeline.Store, key string) {
	ctx, cancel := context.WithTimeout(p.ctx, timeline.UndoDumpTime())
	defer cancel()
	for _, step := range p.databaseSteps() {
		saved, err := store.SaveDatabase(ctx, key, p.database(&step.Change).Database, string(step.Dumps.Dir))
		if err != nil {
			p.holdStep(step, Blocked, notSavedFirst+err.Error())
		} else if !saved.Equal(step.Dumps.After) {
			p.holdStep(step, Blocked, errMovedOn.Error())
		}
	}
}

// checkSavedByHook holds each database that is not as the hook has dumped it.
func (p *Plan) checkSavedByHook(failure error) {
	for _, step := range p.databaseSteps() {
		if step.Replaces() && !p.history.HasDump(step.Dumps.After) {
			p.holdStep(step, Blocked, notSavedFirst+failure.Error())
		}
	}
}

// restoreDatabases takes the id under which their present state is saved, if it is.
func (p *Plan) restoreDatabases(savedAs string) {
	for _, step := range p.databaseSteps() {
		db := p.database(&step.Change)
		canStopHalfway := !db.Login.Engine.IsTransactional() && step.Replaces()
		if canStopHalfway && p.Warn != nil {
			p.Warn(fmt.Sprintf("Its server cannot restore %s in one step. If that fails or is cut short, "+
				"`shellbrake undo %s --force` puts it back as it is now.", step.Name, savedAs))
		}
		err := p.restoreDatabase(db.Database, step)
		if step.IsHalfway = errors.Is(err, devdb.ErrHalfway); err != nil && !step.IsHalfway && !step.isCopy {
			err = fmt.Errorf("%w; --to NAME restores into a new database", err)
		}
		step.conclude(err)
	}
}

func (p *Plan) restoreDatabase(db *devdb.Database, step *Step) error {
	dump, err := p.history.Dump(step.Dumps.Before)
	if err != nil {
		return err
	}
	defer func() { _ = dump.Close() }()
	if step.isCopy {
		return db.RestoreAs(p.ctx, db.Login.Database, dump)
	}
	return db.Restore(p.ctx, dump)
}
