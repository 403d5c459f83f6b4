package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

const secretSize = 32

var errNoKey = errors.New("the store has no key")

// key names and seals objects.
type key struct {
	// dir holds its objects. Another secret means another folder, which is how a lost or altered one shows.
	dir    string
	naming []byte
	aead   cipher.AEAD
}

func keyedHash(secret []byte, purpose string, data []byte) []byte {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(purpose))
	mac.Write(data)
	return mac.Sum(nil)
}

func (k *key) id(prefix string, data []byte) ID {
	return ID(prefix + hex.EncodeToString(keyedHash(k.naming, prefix, data)[:16]))
}

func (k *key) path(id ID) string { return filepath.Join(k.dir, id.fileName()) }

// existingKey returns the key, or errNoKey.
func (v *Vault) existingKey() (*key, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.key != nil {
		return v.key, nil
	}
	secret, err := atomicfile.Read(v.path("key"))
	// Any other failure may pass, and must not get a sound key replaced.
	if err = unlessMissing(err); err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if len(secret) != secretSize {
		return nil, errNoKey
	}
	block, err := aes.NewCipher(keyedHash(secret, "seal", nil))
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, err
	}
	folder := hex.EncodeToString(keyedHash(secret, "folder", nil)[:8])
	v.key = &key{dir: v.path("sealed", folder), naming: keyedHash(secret, "name", nil), aead: aead}
	return v.key, nil
}

// writingKey returns the key, and makes one if there is none that can be used.
func (v *Vault) writingKey() (*key, error) {
	if k, err := v.existingKey(); !errors.Is(err, errNoKey) {
		return k, err
	}
	lock := flock.New(v.path("key.lock"))
	if err := inFolder(v.dir, lock.Lock); err != nil {
		return nil, err
	}
	defer unlock(lock)
	if k, err := v.existingKey(); !errors.Is(err, errNoKey) { // another process was first
		return k, err
	}
	secret := make([]byte, secretSize)
	rand.Read(secret)
	fresh := v.path("key.new")
	if err := os.WriteFile(fresh, secret, 0o600); err != nil {
		return nil, asFull(err)
	}
	if err := syncFile(fresh); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(v.path("key")); err == nil {
		_ = atomicfile.Rename(v.path("key"), v.path("key.damaged")) // it may yet be mended
	}
	if err := atomicfile.Rename(fresh, v.path("key")); err != nil {
		return nil, err
	}
	return v.existingKey()
}

func unlock(lock *flock.Flock) { _ = lock.Unlock() } // the end of the process releases it too

// orphans lists the folders of objects whose key is gone.
func (v *Vault) orphans() (dirs []string) {
	k, err := v.existingKey()
	if err != nil && !errors.Is(err, errNoKey) {
		return nil
	}
	entries, _ := os.ReadDir(v.path("sealed"))
	for _, entry := range entries {
		if dir := v.path("sealed", entry.Name()); entry.IsDir() && (k == nil || dir != k.dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// KeyProblem reports copies that were sealed with a key that has been lost or damaged, for as long as any is kept.
func (v *Vault) KeyProblem() error {
	if len(v.orphans()) == 0 {
		return nil
	}
	return fmt.Errorf("the key %s was lost or damaged, so the copies made before that cannot be opened", v.path("key"))
}
