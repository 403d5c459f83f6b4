package gitformat

import "strings"

// Status is the output of `git status --porcelain=v2 -z --no-renames`.
type Status struct {
	// Commit and Branch are HEAD's, if --branch was given. Before the first commit, or when detached, one is "".
	Commit, Branch string
	Changes        []Change
}

// Change is one path that is not as committed.
type Change struct {
	// Index and Tree are the two letters of the short format: a space for no change, ? for untracked, ! for ignored.
	Index, Tree byte
	// Path is from the top of the work tree. That of a directory ends in a slash.
	Path string
	// Head is the committed version. Stages[0] is the staged one, and the other three are the sides of a conflict.
	Head   Blob
	Stages [4]Blob
	// TreeMode is the mode of a tracked file on disk.
	TreeMode string
}

// The modes that are not that of a plain file.
const (
	LinkMode       = "120000"
	ExecutableMode = "100755"
	SubmoduleMode  = "160000"
)

// Blob is a version of a file. The zero value is none.
type Blob struct{ Mode, ID string }

// ParseStatus reads a status, and skips the kinds of record that it does not know.
func ParseStatus(output string) (status Status) {
	for record := range strings.SplitSeq(output, "\x00") {
		if change, ok := ParseChange(record); ok {
			status.Changes = append(status.Changes, change)
		} else if commit, ok := strings.CutPrefix(record, "# branch.oid "); ok && commit != "(initial)" {
			status.Commit = commit
		} else if branch, ok := strings.CutPrefix(record, "# branch.head "); ok && branch != "(detached)" {
			status.Branch = branch
		}
	}
	return status
}

// ParseChange reads one record of a status.
func ParseChange(record string) (Change, bool) {
	switch kind, rest, _ := strings.Cut(record, " "); kind {
	case "?", "!":
		return Change{Index: kind[0], Tree: kind[0], Path: rest}, true
	case "1": // XY SUBMODULE MODE-IN-HEAD MODE-IN-INDEX MODE-ON-DISK ID-IN-HEAD ID-IN-INDEX PATH
		if f := strings.SplitN(rest, " ", 8); len(f) == 8 && len(f[0]) == 2 {
			letters := strings.ReplaceAll(f[0], ".", " ")
			return Change{
				Index: letters[0], Tree: letters[1], Path: f[7], TreeMode: f[4],
				Head: blob(f[2], f[5]), Stages: [4]Blob{blob(f[3], f[6])},
			}, true
		}
	case "u": // XY SUBMODULE, three stages' modes, MODE-ON-DISK, three stages' ids, PATH
		if f := strings.SplitN(rest, " ", 10); len(f) == 10 && len(f[0]) == 2 {
			return Change{
				Index: f[0][0], Tree: f[0][1], Path: f[9], TreeMode: f[5],
				Head: blob(f[3], f[7]), Stages: [4]Blob{1: blob(f[2], f[6]), blob(f[3], f[7]), blob(f[4], f[8])},
			}, true
		}
	}
	return Change{}, false
}

func blob(mode, id string) Blob {
	if strings.Trim(id, "0") == "" {
		return Blob{}
	}
	return Blob{mode, id}
}

// Unmerged reports whether the file has a conflict.
func (c Change) Unmerged() bool {
	return c.Stages[1] != Blob{} || c.Stages[2] != Blob{} || c.Stages[3] != Blob{}
}

// Staged reports whether the index differs from HEAD in a file that has no conflict.
func (c Change) Staged() bool { return c.Index != ' ' && !c.Untracked() && !c.Unmerged() }

// BlocksStash reports whether `git stash` fails over the file: it has a conflict, or was added with -N.
func (c Change) BlocksStash() bool { return c.Unmerged() || c.Tree == 'A' }

// Untracked reports whether the index lacks the file, be it ignored or not.
func (c Change) Untracked() bool { return c.Index == '?' || c.Index == '!' }
