// Package effect has the terms for what a command does to files and to a repository, whether or not a rule objects.
// The catalog, the agents' own tools and MCP tools all speak in them. Package infer works them out for a command.
package effect

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// Op is an operation on a file.
type Op uint8

// The operations.
const (
	Read Op = iota
	// ReadTree reads a directory with all that is in it.
	ReadTree
	// MakeDir makes a directory, unless it is there.
	MakeDir
	// Append adds to a file or creates it, and so keeps what it held.
	Append
	// Edit changes a file in place.
	Edit
	Overwrite
	// Shred overwrites a file so that no copy is left.
	Shred
	Chmod
	// Move takes a file or directory away from its path. The place where it lands has an operation of its own.
	Move
	Remove
	RemoveTree
)

// OpNames lists the operations as the catalog and the configuration spell them, in their order.
func OpNames() []string {
	return []string{
		"read", "read_tree", "make_dir", "append", "edit", "overwrite", "shred", "chmod", "move", "delete", "delete_tree",
	}
}

// OpNamed finds an operation by its name.
func OpNamed(name string) (Op, bool) {
	i := slices.Index(OpNames(), name)
	return Op(max(i, 0)), i >= 0
}

// Writes reports whether the operation changes or deletes the file, and does not just read it.
func (op Op) Writes() bool { return op > ReadTree }

// KeepsAll reports whether the operation leaves all that was there as it is, whatever it reads or adds.
func (op Op) KeepsAll() bool { return slices.Contains([]Op{Read, ReadTree, MakeDir, Append}, op) }

// InPlace reports whether the operation changes a part of a file's content.
func (op Op) InPlace() bool { return op == Append || op == Edit }

// Replaces reports whether the operation discards all of a file's content, and leaves a file there.
func (op Op) Replaces() bool { return op == Overwrite || op == Shred }

// TakesAway reports whether nothing is left at the path.
func (op Op) TakesAway() bool { return op >= Move }

// Deletes reports whether the file is deleted.
func (op Op) Deletes() bool { return op >= Remove }

// Use is one operation on the file, or the pattern of files, that a word names.
type Use struct {
	Op   Op
	File argv.Word
	// Origin says where the new content comes from, and From names the file if it is another one.
	Origin Origin
	From   string
	// Tracked is set when git does it, and only to files that it tracks.
	Tracked bool
	// Sieve is for a ReadTree.
	Sieve Sieve
}

// Origin is where a written file's content comes from. The zero value is not known.
type Origin uint8

// The origins.
const (
	FromStdin Origin = iota + 1
	FromNetwork
	Copied
	// Moved is also for a hard link: either way, the content may have no other home.
	Moved
	Symlinked
)

// Renaming returns the uses of a move from one path to another.
func Renaming(from, to argv.Word) []Use {
	return []Use{{Op: Move, File: from}, {Op: Overwrite, File: to, Origin: Moved, From: from.Text}}
}

// Reach is what a command may change beyond the files that it names. The zero value is nothing.
type Reach uint8

// The parts of a Reach.
const (
	// Files are those in and around the command's directory.
	Files Reach = 1 << iota
	// Index is git's staging area.
	Index
	// Refs are HEAD, branches, tags and stashes, which the command may move.
	Refs
	// Commits may be left on no ref: the command deletes or rewrites refs, or prunes objects.
	Commits
)

// Anything is the reach of a program that is not understood, which may run git too.
const Anything = Files | Index | Refs
