// Package timeline records a project's unsaved work as it changes, and says whose change each was.
//
// A project has a state, which is the latest snapshot of all that git could not bring back, and a log of events: a
// prompt, a call's start, its end. At each start and end the timeline takes a look at the disk, stores what is new, and
// logs how that differs from the state, with the calls that were running. Who owns a difference is decided when the log
// is read, in owner.go. Package undo goes back along it.
//
// The store is the folder undo/v2 in the state folder:
//
//	vault/               all content, sealed
//	projects/HASH/home   which folder the project is
//	projects/HASH/log    its events, one JSON object a line
//	projects/HASH/state  its snapshot, its running calls, and how much of the log counts
//	running/KEY          leads an after-call event to its project
//	shredded/ID          paths whose copies have yet to be purged
//
// Content is stored before the events that name it, and the state is renamed into place last, so a killed process
// leaves the timeline as it was. Writers share the store's lock, which eviction takes for itself, and take turns at a
// project's. Readers need neither.
package timeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Settings are the store's limits and exclusions.
type Settings struct {
	Keep time.Duration
	// MaxSize is in bytes. If it is 0, the cap follows the disk.
	MaxSize int64
	// ProjectSize, unless it is 0, caps the copies of the project at hand. If it is the larger, the store's cap grows to it.
	ProjectSize int64
	// Budget is the time that one look may take.
	Budget time.Duration
	// Excluded, if not nil, reports whether a path must never be copied.
	Excluded func(path string) bool
	// ExclusionsKey changes whenever Excluded does. The copies that were made under another key are then looked through.
	ExclusionsKey string
	// Hidden, if not nil, reports whether a file must never lie in the store unsealed, as a clone or a link does.
	Hidden func(path string) bool
	// Background, if not nil, starts a process that calls Finish for the project, and then Tidy.
	Background func(project string)
	// Elsewhere, if not nil, opens the store with another project's settings. It returns nil for the project at hand.
	Elsewhere func(project string) *Store
	// OpenDatabase, if not nil, finds a saved database's password and checks that it may still be connected to.
	OpenDatabase func(Source) (*devdb.Database, error)
	// CatchUpTime, if not 0, is how long CatchUp waits for dumps, in place of a call's budget.
	CatchUpTime time.Duration
}

// Store holds the timelines of all projects.
type Store struct {
	Settings
	dir, stateDir, home string
}

// Open returns the store in a state folder. It creates nothing until there is something to save.
func Open(stateDir, home string, settings Settings) *Store {
	return &Store{Settings: settings, dir: filepath.Join(stateDir, "undo", "v2"), stateDir: stateDir, home: home}
}

func (s *Store) openVault() (*vault.Vault, error) { return vault.Open(s.path("vault")) }

// Dir is the store's folder.
func (s *Store) Dir() string { return s.dir }

// KeyProblem reports copies whose key has been lost or damaged.
func (s *Store) KeyProblem() error {
	v, err := s.openVault()
	if err != nil {
		return err
	}
	return v.KeyProblem()
}

func (s *Store) path(names ...string) string {
	return filepath.Join(append([]string{s.dir}, names...)...)
}

func (s *Store) excludes(path string) bool { return s.Excluded != nil && s.Excluded(path) }

// isTooWide reports whether a folder is the home, one above it, the top of a disk or the temp folder.
func (s *Store) isTooWide(dir string) bool {
	return Within(workspace.RealPath(s.home), dir) || dir == filepath.Dir(dir) || dir == workspace.RealPath(os.TempDir())
}

// takeLock waits for a lock file, and makes its folder if that is missing.
func takeLock(ctx context.Context, file string, exclusive bool) (*flock.Flock, error) {
	lock := flock.New(file)
	try := lock.TryRLockContext
	if exclusive {
		try = lock.TryLockContext
	}
	const retry = time.Millisecond
	_, err := try(ctx, retry)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(file), 0o700); err == nil {
			_, err = try(ctx, retry)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock the store: %w", err)
	}
	return lock, nil
}

// fileName turns any text into a name for a file.
func fileName(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// Within reports whether a path is dir or lies below it.
func Within[P, D ~string](path P, dir D) bool {
	rest, ok := strings.CutPrefix(string(path), strings.TrimSuffix(string(dir), string(filepath.Separator)))
	return ok && dir != "" && (rest == "" || rest[0] == filepath.Separator)
}

// nearest looks a path up in a map of folders: itself first, and then each folder above it.
func nearest[T any](folders map[Name]T, path Name) (folder Name, value T, found bool) {
	for len(folders) > 0 {
		if value, found = folders[path]; found || path.parent() == path {
			return path, value, found
		}
		path = path.parent()
	}
	return "", value, false
}

// pathSet holds paths, each with all that is below it.
type pathSet map[Name]bool

func newPathSet(lists ...[]Name) pathSet {
	set := pathSet{}
	for _, list := range lists {
		for _, path := range list {
			set[path] = true
		}
	}
	return set
}

func (set pathSet) covers(path Name) bool {
	_, _, found := nearest(set, path)
	return found
}
