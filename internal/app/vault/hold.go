package vault

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"
)

// HoldKind says what a held file survives until it is sealed.
type HoldKind int

// The kinds.
const (
	// Cloned survives anything.
	Cloned HoldKind = iota + 1
	// Linked survives a delete or a rename over the file, but not a write to it.
	Linked
)

var errWritten = fmt.Errorf("%w: the file was written to before it could be copied", ErrGone)

// A held file's ID ends with its size and time, which tell whether it has been written to since.
func stamp(info fs.FileInfo) string {
	return fmt.Sprintf("_%d_%d", info.Size(), info.ModTime().UnixNano())
}

func (id ID) fits(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && strings.HasSuffix(string(id), stamp(info))
}

func (id ID) heldSize() int64 {
	_, rest, _ := strings.Cut(string(id), "_")
	digits, _, _ := strings.Cut(rest, "_")
	size, _ := strconv.ParseInt(digits, 10, 64)
	return size
}

func newHeldID(info fs.FileInfo) ID { return ID(heldPrefix + rand.Text() + stamp(info)) }

func (v *Vault) heldPath(id ID) string { return v.path("held", id.fileName()) }

func (v *Vault) isHeld(id ID) bool {
	if !id.is(heldPrefix) {
		return false
	}
	info, err := os.Lstat(v.heldPath(id))
	return err == nil && id.fits(info)
}

// Hold keeps a regular file without reading it, and takes the room for it. Until Finish has run, the file lies in the
// vault unsealed. Hold fails if the file is on another file system.
func (v *Vault) Hold(path string) (ID, HoldKind, error) { return v.hold(path, true) }

// Clone is Hold without the link. It fails where the file system cannot clone.
func (v *Vault) Clone(path string) (ID, HoldKind, error) { return v.hold(path, false) }

func (v *Vault) hold(path string, mayLink bool) (id ID, kind HoldKind, err error) {
	info, err := os.Lstat(path)
	if err != nil {
		return "", 0, err
	}
	if !info.Mode().IsRegular() {
		return "", 0, fmt.Errorf("%s is not a regular file", path)
	}
	if err := v.checkRoom(info.Size()); err != nil {
		return "", 0, err
	}
	if err := os.MkdirAll(v.path("held"), 0o700); err != nil {
		return "", 0, asFull(err)
	}
	kind = Cloned
	if id, err = v.holdClone(path); err != nil && mayLink {
		kind = Linked
		id, err = v.holdLink(path, info)
	}
	if err != nil {
		return "", 0, asFull(err)
	}
	if err := v.count(addedFile, id.heldSize()); err != nil {
		return "", 0, errors.Join(err, os.Remove(v.heldPath(id)))
	}
	v.vouchFor(id)
	return id, kind, nil
}

func (v *Vault) holdClone(path string) (ID, error) {
	temp := v.path("tmp", rand.Text())
	defer func() { _ = os.Remove(temp) }() // or else Collect will
	if err := inFolder(v.path("tmp"), func() error { return clone(path, temp) }); err != nil {
		return "", err
	}
	info, err := os.Lstat(temp)
	if err != nil {
		return "", err
	}
	id := newHeldID(info)
	return id, os.Rename(temp, v.heldPath(id))
}

func (v *Vault) holdLink(path string, info fs.FileInfo) (ID, error) {
	id := newHeldID(info)
	if err := os.Link(path, v.heldPath(id)); err != nil {
		return "", err
	}
	// A file system's clock ticks slowly, and a write within the tick of the last one would not show in the stamp.
	tick := 20 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = time.Second
	}
	if age := time.Since(info.ModTime()); age.Abs() < tick {
		time.Sleep(tick - age)
	}
	held, err := v.openHeld(id) // one that cannot be read could never be sealed
	if err != nil {
		return "", errors.Join(err, os.Remove(v.heldPath(id)))
	}
	return id, held.Close()
}

func (v *Vault) openHeld(id ID) (io.ReadCloser, error) {
	// Unlike os.Open, this lets a program on Windows delete the file meanwhile.
	file, err := os.OpenInRoot(v.path("held"), id.fileName())
	if err != nil {
		return nil, err
	}
	held := heldReader{file, id}
	if err := held.check(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return held, nil
}

// heldReader fails as soon as its file has been written to.
type heldReader struct {
	file *os.File
	id   ID
}

func (r heldReader) check() error {
	info, err := r.file.Stat()
	if err == nil && !r.id.fits(info) {
		return errWritten
	}
	return err
}

func (r heldReader) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	if err := r.check(); err != nil {
		return 0, err
	}
	return n, err
}

func (r heldReader) Close() error { return r.file.Close() }

// IsHeld reports whether an ID is the one that Hold gave, and so says nothing of the content.
func (id ID) IsHeld() bool { return id.is(heldPrefix) }
