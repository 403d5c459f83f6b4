//go:build unix

package main

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
)

// program is a built program, and the place from which it is run.
//
// Where one copy of a file lands in memory moves its start-up time by several percent, for as long as it stays there.
// So the benchmark keeps installing its programs anew, and a median is taken over many copies.
type program struct {
	built, installed string
	// fromDisk drops the copy from Linux's page cache, as a restart does. A program that is paged in by
	// running it is cached in smaller pieces than one that has just been written, and takes longer to map.
	fromDisk bool
}

// newProgram describes a program that was built in dir, and is installed in a folder below it.
func newProgram(dir, name string, fromDisk bool) program {
	folder := "installed"
	if fromDisk {
		folder = "from-disk"
	}
	return program{filepath.Join(dir, name), filepath.Join(dir, folder, name), fromDisk}
}

// install copies the programs in shuffled order, since the order too decides where they land.
func install(programs []program) error {
	for _, i := range rand.Perm(len(programs)) {
		if err := programs[i].install(); err != nil {
			return err
		}
	}
	return nil
}

// install makes a new copy, and runs it once so that no timed run waits for the disk.
func (p program) install() error {
	dir := filepath.Dir(p.installed)
	err := errors.Join(
		os.MkdirAll(dir, 0o755),
		os.RemoveAll(p.installed),
		shell(dir, "cp", p.built, p.installed),
	)
	syscall.Sync() // only pages that have been written out can be dropped
	if err == nil && p.fromDisk {
		err = shell(dir, "dd", "if="+p.installed, "iflag=nocache", "count=0", "status=none")
	}
	if err != nil {
		return err
	}
	return shell(dir, p.installed, "--version")
}
