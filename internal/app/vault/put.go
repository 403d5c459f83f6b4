package vault

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

const pieceSize = 1 << 20

// Put stores what a reader yields. If it fails halfway, the next attempt finds the pieces so far.
func (v *Vault) Put(ctx context.Context, r io.Reader) (ID, error) { return v.put(ctx, r, v.checkRoom) }

// put is Put with a choice of what limits a write of some size.
func (v *Vault) put(ctx context.Context, r io.Reader, permit func(size int64) error) (ID, error) {
	k, err := v.writingKey()
	if err != nil {
		return "", err
	}
	id, err := k.split(r, func(id ID, data []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := k.open(id); err == nil { // a damaged one is replaced
			return nil
		}
		if err := permit(int64(len(data))); err != nil {
			return err
		}
		return v.write(k, id, data)
	})
	if err != nil {
		return "", err
	}
	v.vouchFor(id)
	return id, nil
}

// Sum returns the ID that Put would give, and stores no content.
func (v *Vault) Sum(r io.Reader) (ID, error) {
	k, err := v.writingKey()
	if err != nil {
		return "", err
	}
	return k.split(r, func(ID, []byte) error { return nil })
}

// split hands over each piece of some content, and then their list if there are several. It returns the last ID.
func (k *key) split(r io.Reader, use func(ID, []byte) error) (ID, error) {
	var pieces []string
	var piece bytes.Buffer
	for atEnd := false; !atEnd; piece.Reset() {
		size, err := piece.ReadFrom(io.LimitReader(r, pieceSize))
		if err != nil {
			return "", err
		}
		if size == 0 && len(pieces) > 0 {
			break
		}
		id := k.id(piecePrefix, piece.Bytes())
		if err := use(id, piece.Bytes()); err != nil {
			return "", err
		}
		pieces, atEnd = append(pieces, string(id)), size < pieceSize
	}
	if len(pieces) == 1 {
		return ID(pieces[0]), nil
	}
	list := []byte(strings.Join(pieces, "\n"))
	id := k.id(listPrefix, list)
	return id, use(id, list)
}

// write seals an object and puts it in place.
func (v *Vault) write(k *key, id ID, data []byte) error {
	sealed := k.aead.Seal(nil, nil, data, []byte(id))
	// It is counted first, so that the temporary file of a killed process counts too.
	if err := v.count(addedFile, int64(len(sealed))); err != nil {
		return err
	}
	temp, err := v.createTemp()
	if err == nil {
		_, err = temp.Write(sealed)
		if err = errors.Join(err, temp.Close(), os.MkdirAll(k.dir, 0o700)); err == nil {
			err = atomicfile.Rename(temp.Name(), k.path(id))
		}
		if err != nil {
			_ = os.Remove(temp.Name()) // or else Collect will
		}
	}
	return asFull(err)
}

func (v *Vault) createTemp() (temp *os.File, err error) {
	err = inFolder(v.path("tmp"), func() error {
		temp, err = os.CreateTemp(v.path("tmp"), "")
		return err
	})
	return temp, err
}

func (v *Vault) vouchFor(id ID) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.vouched[id] = true
}

// Flush makes durable all that Put, Hold and Has have answered for, and the given files and folders on the same disk.
// It empties the disk's own cache once, since that takes tens of milliseconds on a Mac.
func (v *Vault) Flush(also ...string) error {
	if _, err := v.writingKey(); err != nil {
		return err
	}
	return flush(v.dir, func() []string { return append(v.vouchedFiles(), also...) })
}

// vouchedFiles lists the files and folders that the vouched content may lie in.
func (v *Vault) vouchedFiles() (files []string) {
	v.mutex.Lock()
	k, vouched := v.key, v.vouched
	v.vouched = map[ID]bool{}
	v.mutex.Unlock()
	for id := range vouched {
		if id.is(heldPrefix) {
			files = append(files, v.heldPath(id))
		}
		objects, _ := k.objects(id) // what has gone since needs no flush
		for _, object := range objects {
			files = append(files, k.path(object))
		}
	}
	return append(files, k.dir, v.path("sealed"), v.path("held"))
}
