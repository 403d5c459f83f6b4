package timeline

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// project is one timeline's files.
type project struct {
	*Store
	root Name
	dir  string
}

func (s *Store) project(root Name) project {
	return project{Store: s, root: root, dir: s.path("projects", fileName(string(root)))}
}

func (p project) file(name string) string { return filepath.Join(p.dir, name) }

func readJSON(file string, value any) error {
	data, err := atomicfile.Read(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", file, err)
	}
	return nil
}

func writeJSON(file string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.WriteState(file, data)
}

// trustAll is the LogSize of a state that has been lost, or whose log is being replaced.
const trustAll = math.MaxInt64

// readState starts afresh if a power cut has damaged the state. The log still holds all that can be undone.
func (p project) readState() (*state, error) {
	st := &state{}
	err := readJSON(p.file("state"), st)
	if _, cannotRead := errors.AsType[*fs.PathError](err); cannotRead && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if err != nil {
		st = &state{LogSize: trustAll}
	}
	if st.Files == nil {
		st.Files = map[Name]known{}
	}
	if st.Areas == nil {
		st.Areas = map[Name]*area{}
	}
	if st.Histories == nil {
		st.Histories = map[Name]*history{}
	}
	return st, nil
}

// readLog returns the events that belong to a state, and how many lines were damaged.
func (p project) readLog(st *state) (events []event, damaged int, err error) {
	return p.readLogFrom(0, st)
}

func (p project) readLogFrom(offset int64, st *state) (events []event, damaged int, err error) {
	file, err := os.OpenInRoot(p.dir, "log") // on Windows, os.Open fails while a new log is renamed into place
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	lines := bufio.NewScanner(io.NewSectionReader(file, offset, st.LogSize-offset))
	lines.Buffer(nil, math.MaxInt32)
	for lines.Scan() {
		var e event
		if len(lines.Bytes()) == 0 {
			continue
		} else if json.Unmarshal(lines.Bytes(), &e) != nil {
			damaged++
			continue
		}
		events = append(events, e)
	}
	return events, damaged, lines.Err()
}

// writer is a project that is locked for change.
type writer struct {
	project
	*state
	vault *vault.Vault
	locks []*flock.Flock
	// arrived is when the process began to wait for the lock.
	arrived time.Time
	// events are those that commit will add to the log.
	events []event
	// unfinished is set if something is left for the background.
	unfinished bool
	// hasShredded is set if it has ordered a purge.
	hasShredded bool
}

// write locks a project. The caller closes the result.
func (s *Store) write(ctx context.Context, root Name) (w *writer, err error) {
	w = &writer{project: s.project(root), arrived: time.Now()}
	if err = w.open(ctx); err != nil {
		w.unlock()
		return nil, err
	}
	return w, nil
}

func (w *writer) open(ctx context.Context) error {
	if err := w.settle(ctx); err != nil {
		return err
	}
	for _, file := range []string{w.path("lock"), w.file("lock")} {
		lock, err := takeLock(ctx, file, file == w.file("lock"))
		if err != nil {
			return err
		}
		w.locks = append(w.locks, lock)
	}
	var stateErr, vaultErr error
	w.state, stateErr = w.readState()
	w.vault, vaultErr = w.openVault()
	if stateErr == nil && (w.ExclusionsKey == "" || !w.exists()) { // there is nothing to look through
		w.Exclusions = w.ExclusionsKey
	}
	return errors.Join(stateErr, vaultErr, w.markHome())
}

func (w *writer) unlock() {
	for _, lock := range w.locks {
		_ = lock.Unlock() // the end of the process does it too
	}
	w.locks = nil
}

// close lets others in, and starts the background work if there is any.
func (w *writer) close() {
	w.unlock()
	if w.hasShredded {
		ctx, cancel := context.WithTimeout(context.Background(), w.Budget)
		defer cancel()
		w.unfinished = w.purgeShredded(ctx) != nil || w.unfinished
	}
	if w.Background != nil && (w.unfinished || w.hasNewExclusions(w.state) || w.needsTidying()) {
		w.Background(string(w.root))
	}
}

func (w *writer) log(e event) {
	if e.Time.IsZero() {
		e.Time = time.Now()
	}
	e.Time = e.Time.UTC()
	w.events = append(w.events, e)
}

func encode(events []event) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, e := range events {
		if err := encoder.Encode(e); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// commit adds the new events to the log, and makes them count by replacing the state.
func (w *writer) commit() error {
	lines, err := encode(w.events)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(w.file("log"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	end, err := file.Seek(0, io.SeekEnd)
	if end < w.LogSize && end > 0 { // its last line may be cut short
		lines = append([]byte("\n"), lines...)
	}
	if err == nil && end > w.LogSize { // what a killed process has left
		end, err = w.LogSize, file.Truncate(w.LogSize)
	}
	if err == nil {
		_, err = file.WriteAt(lines, end)
	}
	w.LogSize, w.events = end+int64(len(lines)), nil
	if step := int64(1 << 20); w.LogSize/step > end/step && w.LogSize > w.space(w.vault).longestLog() {
		w.askForRoom(int64(len(lines)), w.space(w.vault))
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return writeJSON(w.file("state"), w.state)
}

// flush makes all that has been committed survive a power cut.
func (w *writer) flush() error {
	return w.vault.Flush(w.file("log"), w.file("state"), w.file("home"), w.dir, filepath.Dir(w.dir), w.Store.dir)
}

// replace gives a project another log, with its state. A process that is killed meanwhile leaves one of the logs whole.
// The caller keeps out the project's writers.
func (p project) replace(st *state, events []event) error {
	lines, err := encode(events)
	if err != nil {
		return err
	}
	st.LogSize = trustAll
	if err := writeJSON(p.file("state"), st); err != nil {
		return err
	}
	if err := atomicfile.Write(p.file("log"), lines, 0o600); err != nil {
		return err
	}
	st.LogSize = int64(len(lines))
	return writeJSON(p.file("state"), st)
}
