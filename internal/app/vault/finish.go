package vault

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

func (v *Vault) runnerLock() *flock.Flock { return flock.New(v.path("finish.lock")) }

// Detach starts a command that the agent neither waits for nor kills with the hook.
func Detach(command []string) error {
	cmd := exec.Command(command[0], command[1:]...) // its input and output are the null device
	cmd.SysProcAttr = detached()
	cmd.Dir = os.TempDir() // it must not keep the project's folder in use
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release()
}

// Finish seals all that is held, and drops the clones and links. A linked file that has been written to is dropped
// unsealed. One that fails for another reason stays held, since it may be the last copy.
// Finish waits for any other that is running. It may run beside Collect, so it needs no lock of the caller's.
func (v *Vault) Finish(ctx context.Context) error {
	tried := map[ID]bool{}
	var failures error
	for {
		// This look comes after the lock is released, so it sees the files of whoever found the lock taken.
		held, err := idsIn(v.path("held"))
		held = slices.DeleteFunc(held, func(id ID) bool { return tried[id] })
		if err != nil || len(held) == 0 {
			return errors.Join(failures, err)
		}
		for _, id := range held {
			tried[id] = true
		}
		failures = errors.Join(failures, v.finish(ctx, held))
	}
}

func (v *Vault) finish(ctx context.Context, held []ID) (failures error) {
	lock := v.runnerLock()
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer unlock(lock)
	var done []ID
	for _, id := range held {
		if err := v.seal(ctx, id); err == nil || !v.isHeld(id) {
			done = append(done, id)
		} else {
			failures = errors.Join(failures, err)
		}
	}
	if err := v.Flush(); err != nil {
		return errors.Join(failures, err)
	}
	gate := v.collectorLock()
	if err := gate.Lock(); err != nil {
		return errors.Join(failures, err)
	}
	defer unlock(gate)
	for _, id := range done {
		err := os.Remove(v.heldPath(id))
		if err == nil {
			err = v.count(freedFile, id.heldSize())
		}
		failures = errors.Join(failures, unlessMissing(err))
	}
	return failures
}

// seal stores a held file, and points its ID to the content.
func (v *Vault) seal(ctx context.Context, id ID) error {
	k, err := v.writingKey()
	if err != nil {
		return err
	}
	gate := v.collectorLock()
	defer unlock(gate)
	for {
		held, err := v.openHeld(id)
		if err != nil {
			return err
		}
		hasRoom := func(int64) error { return nil } // Hold has taken it
		content, err := v.put(ctx, gatedReader{held, gate, v.heldPath(id)}, hasRoom)
		if err = errors.Join(err, held.Close()); err != nil {
			return err
		}
		if v.Has(content) { // or else Collect has taken some of the pieces meanwhile
			v.vouchFor(id)
			return v.write(k, id, []byte(content))
		}
	}
}

// gatedReader lets Collect run while a held file is being read, and keeps it out while pieces are written.
// So a purge need not wait for a huge file, and nothing of that file is written after it.
type gatedReader struct {
	held io.Reader
	gate *flock.Flock
	path string
}

func (r gatedReader) Read(p []byte) (int, error) {
	unlock(r.gate)
	n, err := r.held.Read(p)
	if err := r.gate.Lock(); err != nil {
		return 0, err
	}
	if _, err := os.Lstat(r.path); err != nil {
		return 0, ErrGone
	}
	return n, err
}
