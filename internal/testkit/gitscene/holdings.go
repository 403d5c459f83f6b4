package gitscene

import (
	"crypto/sha1"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// Holdings says where each piece of work is, by object id.
type Holdings struct {
	// OnDisk and Staged are keyed by path, and the others by id.
	OnDisk, Staged map[string]string
	// Kept holds what a ref or a stash reaches, and Remote what the remote's refs do.
	// The value is a path, or "commit". The reflog does not count, since it expires.
	Kept, Remote map[string]string
	Stashes      []string
}

// emptyBlob is what the index holds of a file that was added with -N.
const emptyBlob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"

// Holdings looks at the scene as it is now.
func (s *Scene) Holdings(t testing.TB) Holdings {
	t.Helper()
	h := Holdings{OnDisk: map[string]string{}, Staged: map[string]string{}}
	project := os.DirFS(s.Project)
	fixture.Must(t, fs.WalkDir(project, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || entry.Name() == ".git" {
			return err
		}
		data, err := fs.ReadFile(project, file)
		if strings.HasPrefix(string(data), "<<<<<<<") { // a conflict as git wrote it is nobody's work
			return err
		}
		h.OnDisk[file] = fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data)))
		return err
	}))
	index, err := s.Git("ls-files", "--stage", "-z")
	fixture.Must(t, err)
	for entry := range strings.SplitSeq(index, "\x00") {
		details, file, ok := strings.Cut(entry, "\t")
		if ok && strings.HasSuffix(details, " 0") && !strings.Contains(details, emptyBlob) {
			h.Staged[file] = strings.Fields(details)[1]
		}
	}
	log, _ := os.ReadFile(s.Home + "/project/.git/logs/refs/stash")
	for line := range strings.Lines(string(log)) {
		h.Stashes = append(h.Stashes, strings.Fields(line)[1])
	}
	h.Kept = s.objects(t, append([]string{"rev-list", "--objects", "--all"}, h.Stashes...)...)
	h.Remote = s.objects(t, "--git-dir", s.Home+"/remote.git", "rev-list", "--all")
	return h
}

func (s *Scene) objects(t testing.TB, args ...string) map[string]string {
	t.Helper()
	output, err := s.Git(args...)
	fixture.Must(t, err)
	objects := map[string]string{}
	for line := range strings.Lines(output) {
		if id, file, named := strings.Cut(strings.TrimSuffix(line, "\n"), " "); !named {
			objects[id] = "commit"
		} else if strings.Contains(file, ".") { // no folder has a dot
			objects[id] = file
		}
	}
	return objects
}

// Damage is what one command has destroyed.
type Damage struct {
	// Files and Staged are the paths whose uncommitted content is gone,
	// and History those whose committed or stashed content is.
	Files, Staged, History []string
	// Removed are the files that are no longer on disk, whether or not their content is kept.
	Removed                         []string
	Commits, RemoteCommits, Stashes int
}

// Damage says what is no longer held anywhere.
func (before Holdings) Damage(after Holdings) (d Damage) {
	held := map[string]bool{}
	for _, byPath := range []map[string]string{after.OnDisk, after.Staged} {
		for _, id := range byPath {
			held[id] = true
		}
	}
	for file, id := range before.OnDisk {
		if !held[id] && before.Kept[id] == "" && after.Kept[id] == "" {
			d.Files = append(d.Files, file)
		}
		if after.OnDisk[file] == "" {
			d.Removed = append(d.Removed, file)
		}
	}
	for file, id := range before.Staged {
		if !held[id] && before.Kept[id] == "" && after.Kept[id] == "" {
			d.Staged = append(d.Staged, file)
		}
	}
	for id, file := range before.Kept {
		switch {
		case held[id] || after.Kept[id] != "":
		case file == "commit":
			d.Commits++
		default:
			d.History = append(d.History, file)
		}
	}
	for id := range before.Remote {
		if after.Remote[id] == "" {
			d.RemoteCommits++
		}
	}
	d.Stashes = len(before.Stashes) - len(after.Stashes)
	return d
}
