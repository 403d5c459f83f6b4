// Package session keeps what the guard remembers between calls.
//
// Each fact is a small file below STATE/v1, created, renamed or removed in one step, so that
// parallel hook processes seldom need a lock. Names are hashes, and never text from a payload.
package session

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

const (
	formatVersion = "v1"
	retention     = 30 * 24 * time.Hour
)

// Store is the state directory.
type Store struct{ Dir string }

// Open returns the user's store. It creates nothing until there is something to keep.
func Open() Store {
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			home = os.DevNull // below which every read and write fails, as it should
		}
		base = filepath.Join(home, ".local", "state")
	}
	return Store{filepath.Join(base, "shellbrake")}
}

func (s Store) path(names ...string) string {
	return filepath.Join(append([]string{s.Dir, formatVersion}, names...)...)
}

// Key returns a file name for a list of texts. Where a collision would matter, the file also holds the text.
func Key(texts ...string) string {
	h := fnv.New128a()
	for _, text := range texts {
		h.Write([]byte(text))
		h.Write([]byte{0})
	}
	return hex.EncodeToString(h.Sum(nil))
}

// save replaces a file in one step.
func save(file string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.WriteState(file, data)
}

func load(file string, value any) error {
	data, err := atomicfile.Read(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// claim creates an empty file, and reports whether this process was the one to do so.
// A file older than maxAge counts as missing.
func claim(file string, maxAge time.Duration) (bool, error) {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return false, err
	}
	if at, exists := modified(file); exists && time.Since(at) > maxAge {
		_ = os.Remove(file)
	}
	created, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, created.Close()
}

// useUp removes a file, and reports whether this process was the one to do so.
// It takes a lock, since Windows can tell two processes that each has removed the same file.
func (s Store) useUp(file string) bool {
	lock := flock.New(s.path("use.lock"))
	if lock.Lock() == nil { // elsewhere the removal alone decides
		defer func() { _ = lock.Unlock() }()
	}
	err := os.Remove(file)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	return err == nil || atomicfile.Remove(file) == nil // another hook may be reading it
}

func modified(file string) (time.Time, bool) {
	info, err := os.Stat(file)
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), true
}

// list returns the paths of the entries in dir whose names start with prefix.
func list(dir, prefix string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && entry.Name()[0] != '.' {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// NoteCall records that an agent has really called the hook.
func (s Store) NoteCall(agent string) error { return save(s.path("agents", agent), time.Now()) }

// LastCall returns when an agent last started a session with the hook in place.
func (s Store) LastCall(agent string) (at time.Time, seen bool) {
	seen = load(s.path("agents", agent), &at) == nil
	return at, seen
}
