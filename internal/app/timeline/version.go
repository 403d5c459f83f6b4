package timeline

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// FileType is what is at a path.
type FileType string

// The types of file.
const (
	Absent  FileType = ""
	Regular FileType = "file"
	Link    FileType = "link"
	Folder  FileType = "folder"
	// Special is a device, a pipe, a socket, or something that cannot be looked at.
	Special FileType = "special"
)

// Reason says why something was not saved.
type Reason string

// The reasons.
const (
	Excluded   Reason = "excluded by the configuration"
	Shredded   Reason = "given to shred"
	Purged     Reason = "purged"
	Evicted    Reason = "evicted to make room"
	tooMany    Reason = "too many files"
	tooMuch    Reason = "over the limit for output"
	outOfTime  Reason = "out of time"
	storeFull  Reason = "no room in the store"
	diskFull   Reason = "the disk is nearly full"
	unreadable Reason = "unreadable"
	unsteady   Reason = "changing while it was read"
	overtaken  Reason = "overwritten before it could be copied"
	tooWide    Reason = "the home folder and those above it are never walked"
	ofServer   Reason = "a database server's own files"
	notInGit   Reason = "not in a git work tree"
	gitFailed  Reason = "git could not read the repository"
)

func (r Reason) Error() string { return string(r) }

// IsIntended reports whether the person wants no copy.
func (r Reason) IsIntended() bool { return r == Excluded || r == Shredded || r == Purged }

// Stamp changes whenever a file does. Its times are in nanoseconds.
type Stamp struct {
	Modified int64  `json:"m"`
	Changed  int64  `json:"c"`
	Inode    uint64 `json:"i,omitempty"`
}

// settledBy reports whether any write after the given time is sure to change the stamp.
// A file system's clock ticks slowly, so two writes close together can leave the same one.
func (s Stamp) settledBy(at time.Time) bool {
	tick := 25 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return time.Unix(0, s.Changed).Add(tick).Before(at)
}

// Version is a path's state at one moment.
type Version struct {
	Type  FileType    `json:"type,omitempty"`
	Mode  fs.FileMode `json:"mode,omitempty"`
	Size  int64       `json:"size,omitempty"`
	Stamp Stamp       `json:"stamp,omitzero"`
	// Content names a file's text, or a link's target, in the vault. Blob names it in git, if it is committed.
	// A version that is known by its blob alone has no size.
	Content vault.ID `json:"content,omitempty"`
	Blob    string   `json:"blob,omitempty"`
	// Missing is set if the vault should have it and does not.
	Missing Reason `json:"missing,omitempty"`
}

// HasContent reports whether the version is that of a file or a link.
func (v Version) HasContent() bool { return v.Type == Regular || v.Type == Link }

// largeFile is the size from which a file may be held by a link, and copied later.
const largeFile = 8 << 20

// LooksLike compares two versions without their content.
func (v Version) LooksLike(other Version) bool {
	if v.Size >= largeFile { // holding a file changes this time
		other.Stamp.Changed = v.Stamp.Changed
	}
	return v.Type == other.Type && v.Mode == other.Mode && v.Size == other.Size && v.Stamp == other.Stamp
}

// Equals compares two versions by content where both have it in one place, and otherwise by their stamps.
func (v Version) Equals(other Version) bool {
	switch {
	case v.Type != other.Type || v.Mode != other.Mode:
		return false
	case v.Content != "" && v.Content == other.Content, v.Blob != "" && v.Blob == other.Blob, !v.HasContent():
		return true
	}
	bothRead := v.Content != "" && other.Content != "" && v.Size < largeFile // a held file has an id of its own
	return !bothRead && v.Stamp != Stamp{} && v.LooksLike(other)
}

const modeBits = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// VersionOf describes the result of an lstat. It has no content yet.
func VersionOf(info fs.FileInfo, err error) Version {
	switch {
	case errors.Is(err, fs.ErrPermission):
		return Version{Type: Special, Missing: unreadable}
	case err != nil:
		return Version{}
	case info.IsDir():
		return Version{Type: Folder, Mode: info.Mode() & modeBits}
	case info.Mode().IsRegular():
		return Version{Type: Regular, Mode: info.Mode() & modeBits, Size: info.Size(), Stamp: stampOf(info)}
	case info.Mode()&fs.ModeSymlink != 0:
		return Version{Type: Link, Size: info.Size(), Stamp: stampOf(info)}
	}
	return Version{Type: Special}
}

func lstat(path Name) Version { return VersionOf(os.Lstat(string(path))) }

// checkedOut describes the file that git makes of an entry. git knows only whether a file is executable, so the rest of
// its mode is that of the file that is there, if one is.
func checkedOut(entry gitrepo.Entry, present Version) Version {
	mode, blob := entry.File()
	isExecutable := mode == gitformat.ExecutableMode
	switch {
	case blob == "":
		return Version{}
	case mode == gitformat.LinkMode:
		return Version{Type: Link, Blob: blob}
	case present.Type == Regular && (present.Mode&0o100 != 0) == isExecutable:
		return Version{Type: Regular, Mode: present.Mode, Blob: blob}
	}
	return Version{Type: Regular, Mode: newFileMode(isExecutable), Blob: blob}
}

// View looks at each path once, and never through a link.
type View map[Name]Version

// At describes a path. It has no content yet.
func (v View) At(path Name) Version {
	version, seen := v[path]
	if !seen {
		if path.parent() == path {
			version = Version{Type: Folder}
		} else if above := v.At(path.parent()); above.Type == Folder {
			version = lstat(path)
		} else if above.Missing == unreadable {
			version = above
		}
		v[path] = version
	}
	return version
}

// openOnDisk opens a file, or a link's target as text.
func openOnDisk(path Name, v Version) (io.ReadCloser, error) {
	if v.Type == Link {
		target, err := os.Readlink(string(path))
		return io.NopCloser(strings.NewReader(target)), err
	}
	return os.OpenFile(string(path), readFlags, 0)
}
