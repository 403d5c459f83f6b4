package timeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// All that takes something out of the store goes through a clearing. It reads every timeline and makes its plan while
// the hooks go on saving. Only then does it take the store's lock for itself: it reads what has been added meanwhile,
// takes the doomed copies out of the timelines, and has the vault drop all that no timeline names any more.
// Timelines change before the vault does, so a killed process leaves only content that the next clearing collects.

// Tidy does the store's chores: it seals the files that are held, converts an older store, and removes what was
// shredded, has expired or must make room. It costs little when none of that is due.
func (s *Store) Tidy(ctx context.Context) error {
	v, err := s.openVault()
	if err != nil {
		return err
	}
	failures := errors.Join(v.Finish(ctx), s.convert(ctx), s.purgeShredded(ctx))
	if s.isClearingDue(v) {
		failures = errors.Join(failures, s.clear(ctx, func(c *clearing) error {
			if s.isClearingDue(v) { // or else it has waited for another, which did the work
				return c.expireAndEvict(ctx)
			}
			return nil
		}))
	}
	return failures
}

func (c *clearing) expireAndEvict(ctx context.Context) error {
	c.markTidied(c.vault.Usage())
	wanted := c.takeWanted()
	var largest int64
	for _, r := range c.ledgers {
		r.expire()
		r.compactPacks(ctx, c.vault)
		if len(r.events) > 0 {
			largest = max(largest, r.SizeLimit)
		}
	}
	if largest != c.readMark(largestMark) {
		_ = writeJSON(c.path(largestMark), largest) // or else the cap stays as it was
	}
	doomed := c.overLimits(wanted)
	err := c.apply(ctx, func() {
		for _, r := range c.ledgers {
			r.expire()
			r.spare(doomed)
		}
		for _, r := range c.ledgers {
			r.evict(doomed)
			r.thin(c.space(c.vault).longestLog())
		}
		c.removeOldMarkers()
	})
	c.markTidied(c.vault.Usage())
	return err
}

// clearing is one round of removal.
type clearing struct {
	*Store
	vault *vault.Vault
	// ledgers are by the name of their folder.
	ledgers map[string]*ledger
}

// clear runs one clearing at a time. Nothing else replaces a log, so one that has been read can only grow.
func (s *Store) clear(ctx context.Context, plan func(*clearing) error) error {
	if lstat(Name(s.dir)).Type == Absent {
		return nil
	}
	turn, err := takeLock(ctx, s.path("clearing"), true)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Unlock() }()
	gitrepo.RemoveLeftovers()
	c := &clearing{Store: s}
	if c.vault, err = s.openVault(); err != nil {
		return err
	}
	if err := c.read(); err != nil {
		return err
	}
	return plan(c)
}

// read brings the ledgers up to date. If one cannot be read, nobody knows what it needs, and so nothing may go.
func (c *clearing) read() error {
	entries, err := os.ReadDir(c.path("projects"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	earlier := c.ledgers
	c.ledgers = map[string]*ledger{}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		r := earlier[entry.Name()]
		if r == nil {
			r = c.newLedger(c.path("projects", entry.Name()))
		}
		if err := r.read(); err != nil {
			return err
		}
		c.ledgers[entry.Name()] = r
	}
	return nil
}

// apply edits the ledgers as they are now, and makes the vault follow. A large removal goes in turns, between saves.
func (c *clearing) apply(ctx context.Context, edit func()) error {
	err := c.takeTurn(ctx, func() {
		for _, r := range c.ledgers {
			r.adoptRepacked(c.vault)
		}
		edit()
	})
	for errors.Is(err, vault.ErrMore) {
		time.Sleep(10 * time.Millisecond) // lets a waiting hook take the lock
		err = c.takeTurn(ctx, func() {})
	}
	return err
}

// takeTurn keeps all writers out.
func (c *clearing) takeTurn(ctx context.Context, edit func()) error {
	lock, err := takeLock(ctx, c.path("lock"), true)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if err := c.read(); err != nil {
		return err
	}
	edit()
	needed := map[vault.ID]bool{}
	for _, r := range c.ledgers {
		maps.Copy(needed, r.contents())
	}
	storeErr := c.store()
	collectErr := c.vault.Collect(func(id vault.ID) bool { return needed[id] })
	if storeErr != nil { // a full disk may have room now
		storeErr = c.store()
	}
	return cmp.Or(storeErr, collectErr)
}

func (c *clearing) store() (failures error) {
	for _, r := range c.ledgers {
		failures = errors.Join(failures, r.store())
	}
	return failures
}

// removeOldMarkers is for the calls whose after-call event never came.
func (c *clearing) removeOldMarkers() {
	const longestRun = 24 * time.Hour
	markers, _ := os.ReadDir(c.path("running"))
	for _, marker := range markers {
		if file := c.path("running", marker.Name()); ageOf(file) > longestRun {
			_ = os.Remove(file) // or else the next clearing does
		}
	}
}

// ageOf is the time since a file was written. One that is missing is very old.
func ageOf(file string) time.Duration {
	return time.Since(time.Unix(0, lstat(Name(file)).Stamp.Modified))
}
