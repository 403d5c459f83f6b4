package session

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

const (
	calls = "calls"
	// A client starts its hooks for one call within these times of one another. Without an id the time is
	// shorter, since only the time tells a second registration from a new call.
	sameCallWithID    = time.Minute
	sameCallWithoutID = 10 * time.Second
)

// SharedCall is one tool call, which several hook processes answer if shellbrake is registered more than once.
// Each judges it for itself, as their flags may differ, but they share the steps that use something up.
type SharedCall struct {
	store        Store
	file         string
	hasID        bool
	registration string
	// started identifies the record that this process has joined, and is zero before its first step.
	started int64
	// alone is set once there is no record to share.
	alone bool
}

type callRecord struct {
	Started       int64             `json:"started"`
	Registrations []string          `json:"registrations"`
	Steps         map[string]string `json:"steps"`
}

// Call returns the shared record of a call, without touching the disk. id is the client's name for the call, or "".
// content says what the call does, and registration which of the client's hook entries started this process.
func (c Conversation) Call(id, content, registration string) *SharedCall {
	file := c.store.path(calls, Key(c.ID, id, content))
	return &SharedCall{store: c.store, file: file, hasID: id != "", registration: registration}
}

// Once runs a step in the first process to reach it. The others wait for it, and get the same result.
// If the state cannot be written, each process runs the step.
func (c *SharedCall) Once(step string, run func() string) string {
	if !c.alone {
		if result, shared := c.share(step, run); shared {
			return result
		}
		c.alone = true
	}
	return run()
}

// share does Once's work under the call's lock. It reports false, and runs nothing, if there is no record to share.
func (c *SharedCall) share(step string, run func() string) (result string, shared bool) {
	lock := flock.New(c.file + ".lock")
	if os.MkdirAll(c.store.path(calls), 0o700) != nil || lock.Lock() != nil {
		return "", false
	}
	defer func() { _ = lock.Unlock() }()
	// The record is overwritten in place, since ext4 flushes a file that is replaced or truncated while others wait.
	// What is left of a longer one lies past the first JSON value, and is never read.
	file, err := os.OpenFile(c.file, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return "", false
	}
	defer file.Close()

	var record callRecord
	_ = json.NewDecoder(file).Decode(&record) // an empty or damaged record is a new call
	if c.started == 0 {
		c.join(&record)
	}
	if record.Started != c.started { // a later call has taken the record over
		return "", false
	}
	result, done := record.Steps[step]
	if !done {
		result = run()
		record.Steps[step] = result
	}
	data, _ := json.Marshal(record)
	_, _ = file.WriteAt(data, 0) // without it, another registration only repeats the step
	return result, true
}

// join adds this process to the call on record, or starts the record afresh if this is another call.
func (c *SharedCall) join(record *callRecord) {
	written, _ := modified(c.file)
	same := time.Since(written) < sameCallWithID
	if !c.hasID { // a registration that comes a second time is the agent trying again
		same = time.Since(written) < timelimit.Of(sameCallWithoutID) && !slices.Contains(record.Registrations, c.registration)
	}
	if !same || record.Steps == nil {
		*record = callRecord{Started: time.Now().UnixNano(), Steps: map[string]string{}}
		c.store.expireCalls()
	}
	record.Registrations = append(record.Registrations, c.registration)
	c.started = record.Started
}

// End forgets a call that has run, so that a client which uses its id again starts a new one.
func (c *SharedCall) End() { _ = os.Remove(c.file) }

// expireCalls now and then removes the records that are too old to be joined, which keeps their folder small.
func (s Store) expireCalls() {
	const oneIn, longestHook = 32, 10 * time.Minute
	if rand.N(oneIn) != 0 {
		return
	}
	for _, file := range list(s.path(calls), "") {
		if at, _ := modified(file); time.Since(at) > longestHook {
			_ = os.Remove(file)
		}
	}
}
