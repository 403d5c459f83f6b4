package repo

import (
	"slices"
	"strings"
	"time"
)

// Head returns the commit that is checked out, or "".
func (r Repo) Head() string {
	head, _ := r.git("rev-parse", "--verify", "-q", "HEAD")
	return strings.TrimSpace(head)
}

// WasCommittedSince reports whether a commit that was made at or after a time changes a file.
func (r Repo) WasCommittedSince(file string, since time.Time) bool {
	names, ok := r.top().list("\x00", "log", "-z", "--name-only", "--format=", "--no-renames", "--no-show-signature",
		"--since="+since.Format(time.RFC3339), "HEAD", "--")
	return !ok || slices.Contains(names, r.relative(r.asOnDisk(file)))
}

// TextAt returns the text that a file has in a commit.
func (r Repo) TextAt(commit, file string) (string, bool) {
	if commit == "" { // git would read the index
		return "", false
	}
	return r.top().git("cat-file", "blob", commit+":"+r.relative(r.asOnDisk(file)))
}
