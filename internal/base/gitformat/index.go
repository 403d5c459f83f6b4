package gitformat

import "strings"

// IndexEntry is one record of `git ls-files -z -v --stage`: "TAG MODE ID STAGE", a tab, and the path.
// It is kept as text, since a large index is listed whole and most entries are never looked at.
type IndexEntry string

// ParseIndex splits that command's output into its records.
func ParseIndex(output string) []IndexEntry {
	entries := make([]IndexEntry, 0, strings.Count(output, "\x00"))
	for record := range strings.SplitSeq(output, "\x00") {
		if strings.Contains(record, "\t") {
			entries = append(entries, IndexEntry(record))
		}
	}
	return entries
}

// Path is as git listed it: from the folder that git ran in, unless --full-name was given.
func (e IndexEntry) Path() string {
	_, path, _ := strings.Cut(string(e), "\t")
	return path
}

// Version is "MODE ID STAGE", as `git update-index --index-info` takes it.
func (e IndexEntry) Version() string {
	about, _, _ := strings.Cut(string(e), "\t")
	_, version, _ := strings.Cut(about, " ")
	return version
}

// IsMarked reports whether git was told to take the file for unchanged. The tag of any other file is H, or M in a conflict.
func (e IndexEntry) IsMarked() bool { return e[0] != 'H' && e[0] != 'M' }

// The options of `git update-index` that mark an entry.
const (
	AssumeUnchanged = "--assume-unchanged"
	SkipWorktree    = "--skip-worktree"
)

// Marks returns the options that have marked the entry.
func (e IndexEntry) Marks() []string {
	switch e[0] {
	case 'h':
		return []string{AssumeUnchanged}
	case 'S':
		return []string{SkipWorktree}
	case 's':
		return []string{AssumeUnchanged, SkipWorktree}
	}
	return nil
}

// IsSubmodule reports whether the entry is another repository's commit.
func (e IndexEntry) IsSubmodule() bool { return strings.HasPrefix(e.Version(), SubmoduleMode) }

// IsLink reports whether the entry is a symbolic link.
func (e IndexEntry) IsLink() bool { return strings.HasPrefix(e.Version(), LinkMode) }
