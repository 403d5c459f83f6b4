package timeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Reader gets the content of versions, from the vault or from git. It is not safe for concurrent use.
type Reader struct {
	// Form is that in which committed files are read. It is set before the first is.
	Form gitrepo.Form

	vault     *vault.Vault
	histories map[Name]*history
	// blobs read from a repository, and rescued from it with its saved packs beside it.
	blobs, rescued map[Repo]*gitrepo.Blobs
	standIns       map[Repo]gitrepo.Repo
	releases       []func()
}

func newReader(v *vault.Vault, histories map[Name]*history) *Reader {
	return &Reader{vault: v, histories: histories}
}

// Close ends the reader's processes. It starts new ones if it is used again.
func (r *Reader) Close() {
	for i := range r.releases {
		r.releases[len(r.releases)-1-i]()
	}
	r.blobs, r.rescued, r.standIns, r.releases = nil, nil, nil, nil
}

// Check says why a version cannot be had, as far as that is known without reading it.
func (r *Reader) Check(v Version) error {
	switch {
	case !v.HasContent() && v.Missing == "", v.Blob != "", v.Content != "" && r.vault.Has(v.Content):
		return nil
	case v.Content != "":
		return vault.ErrGone
	}
	return fmt.Errorf("it was not saved: %w", cmp.Or(v.Missing, unreadable))
}

// Write writes out a version of the file at a path.
func (r *Reader) Write(ctx context.Context, to io.Writer, repo Repo, path Name, v Version) error {
	if v.Content == "" && v.Blob != "" {
		return r.writeBlob(ctx, to, repo, path, v)
	} else if v.Content == "" {
		return r.Check(v)
	}
	content, err := r.vault.Read(v.Content)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	_, err = io.Copy(to, content)
	return err
}

func (r *Reader) writeBlob(ctx context.Context, to io.Writer, repo Repo, path Name, v Version) error {
	if v.Type == Link {
		path = ""
	}
	err := r.blobsOf(ctx, &r.blobs, repo, repo.Git).Write(to, v.Blob, string(path))
	if !errors.Is(err, gitrepo.ErrNoObject) {
		return err
	}
	rescued := func() gitrepo.Repo { return r.withPacks(ctx, repo, v.Blob) }
	return r.blobsOf(ctx, &r.rescued, repo, rescued).Write(to, v.Blob, string(path))
}

func (r *Reader) blobsOf(ctx context.Context, open *map[Repo]*gitrepo.Blobs, repo Repo, git func() gitrepo.Repo) *gitrepo.Blobs {
	if *open == nil {
		*open = map[Repo]*gitrepo.Blobs{}
	}
	if (*open)[repo] == nil {
		blobs := git().Blobs(ctx, r.Form)
		(*open)[repo], r.releases = blobs, append(r.releases, blobs.Close)
	}
	return (*open)[repo]
}

// withPacks returns a repository that also has the objects that only the store still holds.
func (r *Reader) withPacks(ctx context.Context, repo Repo, sampleID string) gitrepo.Repo {
	if standIn, ok := r.standIns[repo]; ok {
		return standIn
	}
	// What is missing after a failure is reported by whoever reads it.
	standIn, release, _ := repo.Git().WithPacks(ctx, sampleID, func(temporary gitrepo.Repo) {
		r.addPacks(ctx, temporary, repo.Common, func() bool { return false })
	})
	if r.standIns == nil {
		r.standIns = map[Repo]gitrepo.Repo{}
	}
	r.standIns[repo], r.releases = standIn, append(r.releases, release)
	return standIn
}

// addPacks gives a repository the saved packs, the newest first, until that is enough.
func (r *Reader) addPacks(ctx context.Context, to gitrepo.Repo, common Name, isEnough func() bool) {
	packs := cmp.Or(r.histories[common], &history{}).Packs
	for i := len(packs) - 1; i >= 0 && !isEnough(); i-- {
		if content, err := r.vault.Read(packs[i].Content); err == nil {
			_, _ = to.AddPack(ctx, content), content.Close() // the others may do without it
		}
	}
}

// ErrNoObjects reports that commits cannot be brought back.
var ErrNoObjects = errors.New("git no longer has all its objects; if a remote has them, fetch and try again")

// CanSupply reports whether git has some objects and all that they refer to, or could be given them.
func (r *Reader) CanSupply(ctx context.Context, repo Repo, ids []string) bool {
	return len(ids) == 0 || repo.Git().Holds(ctx, ids) || r.withPacks(ctx, repo, ids[0]).Holds(ctx, ids)
}

// Supply gives git those of the objects that it lacks.
func (r *Reader) Supply(ctx context.Context, repo Repo, ids []string) error {
	git := repo.Git()
	r.addPacks(ctx, git, repo.Common, func() bool { return git.Holds(ctx, ids) })
	if !git.Holds(ctx, ids) {
		return ErrNoObjects
	}
	return nil
}

// LongestText is the size up to which a file is compared and merged by its lines.
const LongestText = 4 << 20

// ErrTooLong is for a file that is not read into memory.
var ErrTooLong = errors.New("it is too long")

type boundedBuffer struct {
	data      []byte
	isTooLong bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.isTooLong = len(b.data)+len(p) > LongestText; b.isTooLong {
		return 0, ErrTooLong
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

// Bytes returns the content of a version that is short. That of an absent file is empty.
func (r *Reader) Bytes(ctx context.Context, repo Repo, path Name, v Version) ([]byte, error) {
	switch {
	case v.Type == Absent:
		return nil, nil
	case !v.HasContent():
		return nil, errors.New("it is a " + string(v.Type))
	case v.Size > LongestText:
		return nil, ErrTooLong
	}
	var buffer boundedBuffer
	err := r.Write(ctx, &buffer, repo, path, v)
	if buffer.isTooLong {
		err = ErrTooLong
	}
	return buffer.data, err
}

// IsText reports whether content can be shown and merged by lines.
func IsText(content []byte) bool { return bytes.IndexByte(content, 0) < 0 }

// Sum returns the id that some content has, or would have, in the vault, or "" if it cannot be read. write is called
// only if stored is not that id already.
func (r *Reader) Sum(stored vault.ID, write func(io.Writer) error) vault.ID {
	if id := r.vault.Canonical(stored); id != "" && !id.IsHeld() {
		return id
	}
	reader, writer := io.Pipe()
	var writing sync.WaitGroup
	writing.Go(func() { _ = writer.CloseWithError(write(writer)) })
	id, err := r.vault.Sum(reader)
	_ = reader.Close()
	if writing.Wait(); err != nil {
		return ""
	}
	return id
}

// Members returns the changes that a checkout has put aside.
func (r *Reader) Members(checkout *Change) (members []Change, err error) {
	if checkout.Members == "" {
		return nil, nil
	}
	content, err := r.vault.Read(checkout.Members)
	if err != nil {
		return nil, err
	}
	defer func() { _ = content.Close() }()
	err = json.NewDecoder(content).Decode(&members)
	for i := range members {
		members[i].Name, members[i].Repo = checkout.Repo.Root+members[i].Name, checkout.Repo
	}
	return members, err
}
