// Package vault keeps the content of files, sealed, and each distinct part of it once.
//
// Content is cut into pieces of one size, so a changed database costs only its changed pieces. A piece is an object,
// named by a keyed hash and sealed with AES-GCM, which also binds it to that name. Content of several pieces is one
// more object, which lists them. A file that there is no time to read is held as a clone or a hard link, under a name
// of its own. Once that is sealed, an object of the same name points to the content.
//
//	key             the secret from which the others are derived
//	sealed/KEY/ID   the objects, in a folder that is named after their key
//	held/ID         the clones and links
//	added, freed    one byte for each block that has been taken or given back
//
// Files appear by rename, and pieces before their list, so a killed process leaves nothing half-written.
// The key lies beside the objects: it keeps searches and scanners out, and not someone who has the account.
package vault

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// ID names content. That of a held file stays valid once the file is sealed.
type ID string

// An ID's first letter says what kind of object it names.
const (
	piecePrefix = "p"
	listPrefix  = "l"
	heldPrefix  = "h"
)

func (id ID) is(prefix string) bool { return strings.HasPrefix(string(id), prefix) }

// fileName is safe to join to a folder, even if the ID comes from a damaged record.
func (id ID) fileName() string {
	if id == "" || strings.ContainsAny(string(id), `/\.`) {
		return "invalid"
	}
	return string(id)
}

// The errors that callers tell apart.
var (
	ErrGone    = errors.New("the saved copy is no longer in the store")
	ErrDamaged = errors.New("the saved copy is damaged")
	ErrFull    = errors.New("there is no room left for copies")
)

// Vault is a folder of sealed content. Many processes and goroutines may use one at a time.
type Vault struct {
	// Room, if not nil, returns how many more bytes may be written. It is asked before each write.
	Room func() int64

	dir   string
	mutex sync.Mutex
	key   *key
	// vouched is the content that this process has stored or found, and that Flush must therefore cover.
	vouched map[ID]bool
}

// Open returns the vault in a folder. It creates nothing until there is something to store.
func Open(dir string) (*Vault, error) {
	v := &Vault{dir: dir, vouched: map[ID]bool{}}
	if _, err := v.existingKey(); err != nil && !errors.Is(err, errNoKey) {
		return nil, err
	}
	return v, nil
}

func (v *Vault) path(names ...string) string { return filepath.Join(v.dir, filepath.Join(names...)) }

// inFolder runs a step that needs a folder, and makes the folder only if the step finds it missing.
func inFolder(dir string, step func() error) error {
	err := step()
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(dir, 0o700); err == nil {
			err = step()
		}
	}
	return err
}

// idsIn lists a folder of objects or held files. One that is missing is empty.
func idsIn(dir string) (ids []ID, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		ids = append(ids, ID(entry.Name()))
	}
	return ids, unlessMissing(err)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
