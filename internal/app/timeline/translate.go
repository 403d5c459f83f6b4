package timeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Format 1 has a record for each call, with the files as they were before it, and mostly another with what it changed.
// The second becomes a look that names the call. Where it is missing, a file's next sighting, or else the disk, shows
// what became of it. Content lies in objects/, unsealed and named by its SHA-256.

// translator turns one project's calls into events.
type translator struct {
	ctx   context.Context
	store *Store
	vault *vault.Vault
	// sealed has the objects that have been read, by their hash. One that is missing or damaged has no id.
	sealed map[string]vault.ID
	seen   map[Name]sighting
	repos  map[Name]Repo
	// looks has each call's changes, by the look that they are in.
	looks   map[string]map[string][]Subject
	failure error

	events   []event
	packs    map[Repo][]pack
	lastCall string
}

// sighting is the latest that is known of a file.
type sighting struct {
	oldFile
	// suspect is the call that it was saved for, if what that call did is not known.
	suspect *oldCall
}

func newTranslator(ctx context.Context, s *Store, v *vault.Vault) *translator {
	return &translator{
		ctx: ctx, store: s, vault: v, sealed: map[string]vault.ID{}, seen: map[Name]sighting{}, repos: map[Name]Repo{},
		looks: map[string]map[string][]Subject{}, packs: map[Repo][]pack{},
	}
}

func (t *translator) translate(calls []*oldCall) error {
	var listing oldListing
	var sweeper *oldCall
	for _, call := range calls {
		files := call.Named
		if call.Listing != "" {
			isSame := sweeper != nil && sweeper.Listing == call.Listing && len(sweeper.outcome.Changes) == 0
			if !isSame || !sweeper.isSettled || !call.isSettled {
				listing = oldListing{}
				_ = readJSON(t.store.oldPath("objects", filepath.Base(call.Listing)), &listing) // it may have been evicted
				files = slices.Concat(listing.Files, files)
			}
			for _, saved := range listing.Repos {
				t.repos[saved.Common] = saved.Repo
			}
			sweeper = call
		}
		t.addLook(call.Time, t.sight(files, call))
		t.addCall(call, listing)
		if err := cmp.Or(t.failure, t.ctx.Err()); err != nil {
			return err
		}
	}

	var present []oldFile
	view, last := View{}, calls[len(calls)-1]
	for _, path := range slices.Sorted(maps.Keys(t.seen)) {
		present = append(present, oldFile{Path: path, oldVersion: oldVersion{Version: view.At(path)}})
	}
	changes := t.sight(present, last)
	if sweeper != nil && !sweeper.isSettled {
		changes = append(changes, t.refsGoneSince(sweeper, listing)...)
	}
	t.addLook(t.events[len(t.events)-1].Time, changes)
	t.lastCall = last.ID
	return t.failure
}

// sight notes how some files were before a call, and returns what had happened to them since they were last seen.
func (t *translator) sight(files []oldFile, call *oldCall) (changes []Change) {
	for _, now := range files {
		old := t.seen[now.Path]
		isSame := old.LooksLike(now.Version) || old.Hash == now.Hash && old.Mode == now.Mode
		if old.Hash != "" && !isSame {
			change := Change{Kind: FileChange, Name: now.Path, Before: t.version(old.oldVersion), After: t.version(now.oldVersion)}
			if old.Scratch {
				change.Kept = Scratch
			}
			if old.suspect != nil {
				change.Suspects = old.suspect.suspects(now.Version)
			}
			changes = append(changes, change)
		}
		next := sighting{oldFile: now}
		if !call.isSettled {
			next.suspect = call
		}
		t.seen[now.Path] = next
	}
	return changes
}

// suspects is for a change that a call's end did not record. Agents give up on a command after some minutes.
func (c *oldCall) suspects(after Version) Suspects {
	const longestCall = 15 * time.Minute
	return Suspects{Named: []string{c.ID}, Unsure: after.Stamp.Changed > c.Time.Add(longestCall).UnixNano()}
}

func (t *translator) refsGoneSince(call *oldCall, listing oldListing) (changes []Change) {
	for _, saved := range listing.Repos {
		now, err := saved.Git().Refs(t.ctx)
		if err != nil {
			continue
		}
		gone := func(kind Kind, ref oldRef) {
			changes = append(changes, Change{Kind: kind, Name: ref.Name, Repo: saved.Repo, Was: Name(ref.ID), Suspects: call.suspects(Version{})})
		}
		for _, ref := range saved.Refs {
			if now.Local[string(ref.Name)] == "" {
				gone(RefChange, ref)
			}
		}
		for _, stash := range saved.Stashes {
			if !now.HasStash(stash.ID) {
				gone(StashChange, stash)
			}
		}
	}
	return changes
}

func (t *translator) addCall(call *oldCall, listing oldListing) {
	start := &Start{Speaker: Speaker{Agent: call.Agent}, Command: call.Command, Asked: call.Asked, Gaps: call.Gaps}
	if call.Undoes != "" {
		start.Undoes = &Undoes{ID: call.Undoes, Changes: t.looks[call.Undoes]}
	}
	ended := cmp.Or(call.outcome.Ended, call.Time)
	t.events = append(t.events, event{ID: call.ID, Time: call.Time, Start: start})
	// Format 1 took a call for done unless it had asked.
	if !call.outcome.Ended.IsZero() || !call.Asked {
		t.events = append(t.events, event{ID: call.ID, Time: ended, End: &endEvent{}})
	}
	var changes []Change
	for _, old := range call.outcome.Changes {
		changes = append(changes, t.change(old, call))
		if old.Kind == FileChange {
			t.seen[old.Name] = sighting{oldFile: oldFile{Path: old.Name, oldVersion: old.After}}
		} else {
			t.repos[old.Repo.Common] = old.Repo
		}
	}
	for _, saved := range listing.Repos {
		changes = saved.withCheckout(changes, call)
	}
	for _, path := range call.outcome.Made {
		if now := lstat(path); now.HasContent() && now.Stamp.Changed <= ended.UnixNano() {
			changes = append(changes, Change{Kind: FileChange, Name: path, After: now, Suspects: Suspects{Named: []string{call.ID}}})
		}
	}
	t.addLook(ended, changes)
	for _, old := range slices.Concat(call.Packs, call.outcome.Packs) {
		_, isAdded := t.sealed[old.Hash]
		if id := t.seal(old.Hash); id != "" && !isAdded {
			repo := cmp.Or(t.repos[old.Common], Repo{old.Common.parent(), old.Common})
			t.packs[repo] = append(t.packs[repo], pack{id, call.Time})
		}
	}
}

// withCheckout adds the move from one commit's files to another's, which format 1 left to be inferred.
func (r oldRepo) withCheckout(changes []Change, call *oldCall) []Change {
	head, commits := r.Head, map[Name]Name{r.Head: r.Commit}
	for _, ref := range r.Refs {
		commits[ref.Name] = Name(ref.ID)
	}
	for _, c := range changes {
		if c.Kind == RefChange && c.Repo.Common == r.Common {
			commits[c.Name] = c.Became
		} else if c.Kind == HeadChange && c.Repo == r.Repo {
			head = c.Became
		}
	}
	commit := commits[head]
	if !strings.HasPrefix(string(head), "refs/") {
		commit = head
	}
	if commit == r.Commit || commit == "" {
		return changes
	}
	for i, c := range changes {
		if c.Kind == FileChange && c.Repo == r.Repo && c.Before.Blob != "" && c.Kept != "" {
			changes[i].Kept, changes[i].ByGit = Committed, true
		}
	}
	return append(changes, Change{
		Kind: CheckoutChange, Name: "HEAD", Repo: r.Repo, Was: r.Commit, Became: commit, Kept: Switched,
		Suspects: Suspects{Named: []string{call.ID}},
	})
}

func (t *translator) change(old oldChange, call *oldCall) Change {
	c := Change{
		Kind: old.Kind, Name: old.Name, Repo: old.Repo, Before: t.version(old.Before), After: t.version(old.After),
		Was: old.Was, Became: old.Became, Whole: old.Database, Suspects: Suspects{Named: []string{call.ID}, Unsure: old.Late},
	}
	// Format 1 does not say why nothing was lost.
	switch {
	case c.Before.Blob != "" && c.After.Blob != "":
		c.Kept, c.ByGit = Committed, true
	case c.Kind == IndexChange && !old.Staged:
		c.Kept = Committed
	case old.Kept && c.Whole != "":
		c.Kept = Companion
	case old.Kept:
		c.Kept = Unknown
	}
	return c
}

func (t *translator) addLook(at time.Time, changes []Change) {
	if len(changes) == 0 {
		return
	}
	id := newID()
	for _, c := range changes {
		for _, call := range c.Named {
			if t.looks[call] == nil {
				t.looks[call] = map[string][]Subject{}
			}
			t.looks[call][id] = append(t.looks[call][id], c.Subject())
		}
	}
	t.events = append(t.events, event{ID: id, Time: at, Look: &lookEvent{Changes: changes}})
}

func (t *translator) version(old oldVersion) Version {
	v := old.Version
	if v.Missing = old.Skipped; old.Hash != "" {
		if v.Content = t.seal(old.Hash); v.Content == "" && v.Blob == "" {
			v.Missing = notConverted
		}
	}
	return v
}

const notConverted Reason = "missing or damaged in the older store"

// seal moves an object's content into the vault.
func (t *translator) seal(hash string) vault.ID {
	if id, isRead := t.sealed[hash]; isRead || t.failure != nil {
		return id
	}
	t.sealed[hash] = ""
	file, err := os.Open(t.store.oldPath("objects", filepath.Base(hash)))
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			t.failure = err
		}
		return ""
	}
	defer file.Close()
	digest := sha256.New()
	id, err := t.vault.Put(t.ctx, io.TeeReader(file, digest))
	if t.failure = err; err == nil && hex.EncodeToString(digest.Sum(nil)) == hash {
		t.sealed[hash] = id
	}
	return t.sealed[hash]
}
