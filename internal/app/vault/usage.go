package vault

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Usage is kept as the lengths of two files, since appending is atomic and needs no lock.
const (
	addedFile = "added"
	freedFile = "freed"
	blockSize = 4096
)

func blocks(size int64) int64 { return max(1, (size+blockSize-1)/blockSize) }

func sizeOf(path string) int64 {
	info, err := os.Lstat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func blocksIn(dir string) (total int64) {
	entries, _ := os.ReadDir(dir) // a folder that is missing takes no room
	for _, entry := range entries {
		total += blocks(sizeOf(filepath.Join(dir, entry.Name())))
	}
	return total
}

// Usage returns an upper bound on the bytes that the vault takes, held files included. Collect makes it exact.
func (v *Vault) Usage() int64 {
	return max(0, sizeOf(v.path(addedFile))-sizeOf(v.path(freedFile))) * blockSize
}

func (v *Vault) checkRoom(size int64) error {
	if v.Room != nil && v.Room() < blocks(size)*blockSize {
		return ErrFull
	}
	return nil
}

// count adds a file's size to addedFile or freedFile.
func (v *Vault) count(tally string, size int64) error {
	file, err := os.OpenFile(v.path(tally), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		_, err = file.Write(make([]byte, blocks(size)))
		err = errors.Join(err, file.Close())
	}
	return asFull(err)
}

// recount makes the usage exact.
func (v *Vault) recount() error {
	total := blocksIn(v.path("held"))
	folders, _ := os.ReadDir(v.path("sealed")) // there are none before the first copy
	for _, folder := range folders {
		total += blocksIn(v.path("sealed", folder.Name()))
	}
	if err := unlessMissing(os.Remove(v.path(freedFile))); err != nil {
		return err
	}
	file, err := os.OpenFile(v.path(addedFile), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(file.Truncate(total), file.Close())
}

// asFull marks the errors of a full disk as ErrFull.
func asFull(err error) error {
	if isDiskFull(err) {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}
