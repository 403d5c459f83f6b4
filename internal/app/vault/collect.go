package vault

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

func (v *Vault) collectorLock() *flock.Flock { return flock.New(v.path("collect.lock")) }

// ErrMore reports that Collect has stopped to let writers in, and is to be called again.
var ErrMore = errors.New("there is more to collect")

// Collect removes all content but that which keep picks, and any temporary file.
// The caller must keep Put and Hold from running meanwhile, in any process. Finish may.
func (v *Vault) Collect(keep func(ID) bool) error {
	gate := v.collectorLock()
	if err := gate.Lock(); err != nil {
		return unlessMissing(err) // there is no vault yet
	}
	defer unlock(gate)

	sealedErr := v.collectSealed(keep)
	if errors.Is(sealedErr, ErrMore) {
		return ErrMore
	}
	failures := errors.Join(sealedErr, v.collectHeld(keep), os.RemoveAll(v.path("tmp")))
	for _, dir := range v.orphans() {
		// Their lists cannot be read, so they stay or go together. Until then, the key may turn up again.
		ids, err := idsIn(dir)
		if err == nil && !slices.ContainsFunc(ids, keep) {
			err = os.RemoveAll(dir)
		}
		failures = errors.Join(failures, err)
	}
	if failures != nil {
		return failures
	}
	return v.recount()
}

func (v *Vault) collectSealed(keep func(ID) bool) error {
	k, err := v.existingKey()
	if errors.Is(err, errNoKey) {
		return nil
	} else if err != nil {
		return err
	}
	ids, err := idsIn(k.dir)
	if err != nil {
		return err
	}
	live := map[ID]bool{}
	for _, id := range ids {
		if !keep(id) {
			continue
		}
		objects, err := k.objects(id)
		// A list that could not be read just now may still need its pieces.
		if err != nil && !errors.Is(err, ErrGone) && !errors.Is(err, ErrDamaged) {
			return err
		}
		for _, object := range objects {
			live[object] = true
		}
	}
	const mostAtOnce = 1000
	dead := slices.DeleteFunc(ids, func(id ID) bool { return live[id] })
	if err := removeObjects(k.dir, dead[:min(len(dead), mostAtOnce)]); err != nil || len(dead) <= mostAtOnce {
		return err
	}
	return ErrMore
}

// removeObjects stops waiting for open files once one has stayed open, since no hook can save meanwhile.
func removeObjects(dir string, ids []ID) (failures error) {
	remove := atomicfile.Remove
	for _, id := range ids {
		if err := remove(filepath.Join(dir, string(id))); err != nil {
			failures, remove = errors.Join(failures, err), os.RemoveAll
		}
	}
	return failures
}

// collectHeld does not wait for a file that is in use, since a link may be to one that a program keeps open.
func (v *Vault) collectHeld(keep func(ID) bool) error {
	ids, failures := idsIn(v.path("held"))
	for _, id := range slices.DeleteFunc(ids, keep) {
		failures = errors.Join(failures, unlessMissing(os.Remove(v.path("held", string(id)))))
	}
	return failures
}
