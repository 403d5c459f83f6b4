package vault

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

// open returns what an object holds.
func (k *key) open(id ID) ([]byte, error) {
	sealed, err := atomicfile.Read(k.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrGone
	} else if err != nil {
		return nil, err
	}
	data, err := k.aead.Open(sealed[:0], nil, sealed, []byte(id))
	if err != nil {
		return nil, fmt.Errorf("%w: %s does not match its seal", ErrDamaged, k.path(id))
	}
	return data, nil
}

// objects lists an object and all that it refers to, with the pieces in their order.
func (k *key) objects(id ID) ([]ID, error) {
	all := []ID{id}
	if id.is(piecePrefix) {
		return all, nil
	}
	list, err := k.open(id)
	if err != nil {
		return nil, err
	}
	for name := range strings.FieldsSeq(string(list)) {
		below, err := k.objects(ID(name))
		if err != nil {
			return nil, err
		}
		all = append(all, below...)
	}
	return all, nil
}

// sealedObjects is objects for content that is wholly there.
func (v *Vault) sealedObjects(id ID) (*key, []ID, error) {
	k, err := v.existingKey()
	if errors.Is(err, errNoKey) {
		return nil, nil, ErrGone
	} else if err != nil {
		return nil, nil, err
	}
	objects, err := k.objects(id)
	isMissing := func(id ID) bool {
		info, err := os.Stat(k.path(id))
		return err != nil || info.Size() < int64(k.aead.Overhead()) // a power cut leaves empty files
	}
	if slices.ContainsFunc(objects, isMissing) {
		return nil, nil, ErrGone
	}
	return k, objects, err
}

// Has reports whether all of some content is there. Only Read finds damage inside a piece.
func (v *Vault) Has(id ID) bool {
	// A held file is sealed before it is dropped, so it cannot slip between the two looks.
	if !v.isHeld(id) {
		if _, _, err := v.sealedObjects(id); err != nil {
			return false
		}
	}
	v.vouchFor(id)
	return true
}

// Canonical returns the content's own ID for a held file that has been sealed, and otherwise the ID that it is given.
func (v *Vault) Canonical(id ID) ID {
	if k, err := v.existingKey(); err == nil && id.is(heldPrefix) {
		if content, err := k.open(id); err == nil {
			return ID(content)
		}
	}
	return id
}

// Read opens some content. What the reader yields is sound only once it has reached io.EOF.
func (v *Vault) Read(id ID) (io.ReadCloser, error) {
	k, objects, err := v.sealedObjects(id)
	if err != nil && id.is(heldPrefix) {
		if held, err := v.openHeld(id); err == nil {
			return held, nil
		}
		k, objects, err = v.sealedObjects(id) // it may have been sealed just now
	}
	if err != nil {
		return nil, err
	}
	isReference := func(id ID) bool { return !id.is(piecePrefix) }
	return io.NopCloser(&pieceReader{key: k, left: slices.DeleteFunc(objects, isReference)}), nil
}

// pieceReader opens one piece at a time.
type pieceReader struct {
	key     *key
	left    []ID
	current bytes.Reader
}

func (r *pieceReader) Read(p []byte) (int, error) {
	for r.current.Len() == 0 && len(r.left) > 0 {
		data, err := r.key.open(r.left[0])
		if err != nil {
			return 0, err
		}
		r.current.Reset(data)
		r.left = r.left[1:]
	}
	return r.current.Read(p)
}
