package undo

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// world answers a plan's questions about the disk, git and the store, once each.
type world struct {
	ctx       context.Context
	history   *timeline.History
	view      timeline.View
	repos     map[timeline.Repo]*repository
	sums      map[sumKey]vault.ID
	databases map[timeline.Name]presentDatabase
	// unreadable are the operations whose list of files has gone from the store.
	unreadable map[unit]error
}

func newWorld(ctx context.Context, h *timeline.History) *world {
	return &world{
		ctx: ctx, history: h, view: timeline.View{}, repos: map[timeline.Repo]*repository{},
		sums: map[sumKey]vault.ID{}, databases: map[timeline.Name]presentDatabase{}, unreadable: map[unit]error{},
	}
}

// file is a version, and where its content is: on the disk, in memory after a merge, or else in the store or git.
type file struct {
	timeline.Version
	path     timeline.Name
	repo     timeline.Repo
	isOnDisk bool
	merged   []byte
}

func (w *world) present(path timeline.Name) file {
	return file{Version: w.history.Present(w.view, path), path: path, isOnDisk: true}
}

func (it *item) stored(v timeline.Version) file {
	return file{Version: v, path: cmp.Or(it.origin, it.Name), repo: it.Repo}
}

func (w *world) write(to io.Writer, f file) error {
	var content io.Reader
	switch {
	case f.merged != nil:
		content = bytes.NewReader(f.merged)
	case !f.isOnDisk:
		return w.history.Write(w.ctx, to, f.repo, f.path, f.Version)
	case f.Type == timeline.Link:
		target, err := os.Readlink(string(f.path))
		if err != nil {
			return err
		}
		content = strings.NewReader(target)
	default:
		opened, err := workspace.OpenRegular(string(f.path))
		if err != nil {
			return err
		}
		defer opened.Close()
		content = opened
	}
	_, err := io.Copy(to, content)
	return err
}

var errNotText = errors.New("it is not text")

// text returns the content of a file that can be compared by its lines. That of an absent file is empty.
func (w *world) text(f file) (content []byte, err error) {
	isStored := f.merged == nil && !f.isOnDisk
	if isStored || !f.HasContent() || f.Size > timeline.LongestText {
		content, err = w.history.Bytes(w.ctx, f.repo, f.path, f.Version)
	} else {
		var buffer bytes.Buffer
		err = w.write(&buffer, f)
		content = buffer.Bytes()
	}
	if err == nil && !timeline.IsText(content) {
		return nil, errNotText
	}
	return content, err
}

type sumKey struct {
	path     timeline.Name
	version  timeline.Version
	isOnDisk bool
}

// sum returns "" for content that cannot be read.
func (w *world) sum(f file) vault.ID {
	key := sumKey{f.path, f.Version, f.isOnDisk}
	id, isKnown := w.sums[key]
	if f.merged != nil || !isKnown {
		id = w.history.Sum(f.Content, func(to io.Writer) error { return w.write(to, f) })
	}
	if f.merged == nil {
		w.sums[key] = id
	}
	return id
}

// sameContent compares two files but for their modes, and reads them only if it has to.
func (w *world) sameContent(a, b file) bool {
	a.Mode = b.Mode
	hasSize := func(f file) bool { return f.Blob == "" || f.Stamp != timeline.Stamp{} }
	switch {
	case a.Equals(b.Version):
		return true
	case a.Type != b.Type, hasSize(a) && hasSize(b) && a.Size != b.Size:
		return false
	}
	sum := w.sum(a)
	return sum != "" && sum == w.sum(b)
}

// repository is what git has now. If it has gone, it has nothing.
type repository struct {
	git          gitrepo.Repo
	refs         gitrepo.Refs
	head, commit string
	index        map[string]gitrepo.Entry
	// differences are those from the present commit to another.
	differences map[string]map[string]gitrepo.Difference
	err         error
}

func (w *world) repository(repo timeline.Repo) *repository {
	if w.repos[repo] != nil {
		return w.repos[repo]
	}
	r := &repository{git: repo.Git(), differences: map[string]map[string]gitrepo.Difference{}}
	w.repos[repo] = r
	if r.git.HasHistory() {
		r.refs, r.err = r.git.Refs(w.ctx)
	}
	if r.git.HasWorkTree() && r.err == nil {
		r.head, r.commit, r.err = r.git.Head(w.ctx)
	}
	return r
}

// committed returns a path's entry in a commit, or "" if git cannot tell.
func (r *repository) committed(ctx context.Context, commit string, path timeline.Name) gitrepo.Entry {
	differenceTo := func(other string) (d gitrepo.Difference, differs bool) {
		if _, isAsked := r.differences[other]; !isAsked {
			r.differences[other], _ = r.git.Diff(ctx, r.commit, other)
		}
		d, differs = r.differences[other][string(path)]
		return d, differs
	}
	if d, differs := differenceTo(commit); differs {
		return d.To
	}
	d, _ := differenceTo("")
	return d.From
}

// current returns what git has now for the subject of a change.
func (w *world) current(c *timeline.Change) (string, error) {
	r := w.repository(c.Repo)
	switch c.Kind {
	case timeline.RefChange:
		return r.refs.Local[string(c.Name)], r.err
	case timeline.StashChange:
		if commit := string(c.Subject().Name); r.refs.HasStash(commit) {
			return commit, r.err
		}
	case timeline.HeadChange:
		return r.head, r.err
	case timeline.CheckoutChange:
		return r.commit, r.err
	case timeline.RepositoryChange:
		if r.git.HasWorkTree() {
			return string(c.Was), nil
		}
	case timeline.IndexChange:
		if r.index == nil && r.err == nil && r.git.HasWorkTree() {
			r.index, r.err = r.git.Index(w.ctx)
		}
		return string(r.index[string(c.Name)]), r.err
	}
	return "", r.err
}
