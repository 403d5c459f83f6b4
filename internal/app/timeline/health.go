package timeline

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

const failureFile = "failure"

// noteFailure keeps the cause of the latest failed save for Health. If even that fails, Health finds out for itself.
func (s *Store) noteFailure(cause error) {
	if _, isMiss := errors.AsType[Miss](cause); cause != nil && !isMiss {
		_ = os.WriteFile(s.path(failureFile), []byte(cause.Error()), 0o600)
	}
}

// Health describes the store.
type Health struct {
	// Size is what the copies take, and Capacity what they may take, in bytes.
	Size, Capacity int64
	Calls          int
	// Obstacle is why nothing can be saved now, or nil.
	Obstacle error
	// Failure is the cause of the latest failed save, if that was at most Keep ago.
	Failure  string
	FailedAt time.Time
}

// Health looks at the store, and changes nothing.
func (s *Store) Health() (h Health) {
	if age := ageOf(s.path(failureFile)); age < s.Keep {
		cause, _ := atomicfile.Read(s.path(failureFile))
		h.Failure, h.FailedAt = string(cause), time.Now().Add(-age)
	}
	v, err := s.openVault()
	if err != nil {
		h.Obstacle = err
		return h
	}
	room, all := s.space(v), &clearing{Store: s}
	h.Size, h.Capacity, h.Obstacle = v.Usage(), room.capacity, all.read()
	for _, r := range all.ledgers {
		h.Calls += r.countCalls()
	}
	dir := s.nearestFolder()
	if probe, err := os.CreateTemp(string(dir), ".probe-"); err != nil {
		h.Obstacle = fmt.Errorf("%s cannot be written to: %w", dir, errors.Unwrap(err))
	} else if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		h.Obstacle = err
	} else if room.spare <= 0 {
		h.Obstacle = fmt.Errorf("the disk of %s is nearly full", dir)
	}
	return h
}
