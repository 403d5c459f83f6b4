package timeline

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
)

// compareRepos finds the changes to refs and indexes, and which committed files may have changed.
func (l *look) compareRepos() {
	covered := newPathSet(l.scope.Areas, l.scope.Paths, l.areas())
	for _, root := range slices.Sorted(maps.Keys(l.Areas)) {
		if old := l.Areas[root].Git; old != nil && covered.covers(root) {
			if _, isThere := gitrepo.At(string(root)); !isThere {
				l.compareClosed(Repo{root, old.Common}, old)
			}
		}
	}
	compared := pathSet{}
	for _, root := range slices.Sorted(maps.Keys(l.swept)) {
		found, old := l.swept[root], l.Areas[root]
		if found.tree == nil {
			continue
		}
		repo := Repo{root, found.tree.Common}
		if !compared[repo.Common] && !found.isGuest {
			compared[repo.Common] = true
			l.compareRefs(repo, found.refs)
		}
		switch {
		case old == nil || old.SweptAt.IsZero():
			l.addNestedRepository(repo, found.tree)
		case old.Git == nil:
			l.addFirstCommit(repo, found.tree)
		case !l.compareWorkTree(repo, old.Git, found):
			// The next look compares with the same old commit, and may have the time.
			l.failed[root] = true
			delete(l.swept, root)
		}
	}
}

// addNestedRepository notes a clone, submodule or work tree that has been made since the folder around it was swept.
// Its files are only discovered.
func (l *look) addNestedRepository(repo Repo, tree *workTree) {
	own := repo.Root.child(".git")
	_, around, isKnown := nearest(l.Areas, repo.Root.parent())
	if isKnown && !around.SweptAt.IsZero() && identityOf(own).Born > around.SweptAt.UnixNano() {
		l.addChange(Change{Kind: RepositoryChange, Name: own, Repo: repo, Became: tree.Head})
	}
}

// addFirstCommit notes a new repository. The files that were made and committed with it are not in its status.
func (l *look) addFirstCommit(repo Repo, tree *workTree) {
	l.addChange(Change{Kind: RepositoryChange, Name: repo.Root.child(".git"), Repo: repo, Became: tree.Head})
	differences, _ := repo.Git().Diff(l.ctx, "", tree.Commit) // without them, those files only stay
	for path := range differences {
		if len(differences) < mostFiles/10 {
			l.addCommitted(Name(path), committed{repo: repo})
		}
	}
}

func (l *look) addCommitted(path Name, was committed) {
	l.wasCommitted[path] = was
	if l.files[path] == nil {
		l.files[path] = &candidate{known: known{Version: l.view.At(path)}, path: path, rank: rankModified, unlisted: true}
	}
	if was.byGit { // it is no output any more, and an undo needs its text to tell whether it has changed since
		l.files[path].Scratch = false
	}
}

// diff also works if the call has pruned the old commit, or deleted the repository.
func (l *look) diff(repo Repo, from, to string) (map[string]gitrepo.Difference, error) {
	differences, err := repo.Git().Diff(l.ctx, from, to)
	if err != nil && l.ctx.Err() == nil {
		return l.reader.withPacks(l.ctx, repo, from).Diff(l.ctx, from, to)
	}
	return differences, err
}

// compareClosed is for a work tree whose .git has gone. Its committed files may have gone too.
func (l *look) compareClosed(repo Repo, old *workTree) {
	l.closed[repo.Root], l.forgotten[repo.Root] = old, true
	differences, _ := l.diff(repo, old.Commit, "") // what is on a remote is not in the packs
	for path, d := range differences {
		if now := l.view.At(Name(path)); !now.HasContent() || !now.Stamp.settledBy(l.Areas[repo.Root].SweptAt) {
			l.addCommitted(Name(path), committed{repo: repo, entry: d.From})
		}
	}
	if _, isSavedAsFiles := l.Files[old.Own.child("HEAD")]; isSavedAsFiles || repo.Git().HasHistory() {
		return
	}
	l.addChange(Change{Kind: RepositoryChange, Name: repo.Root.child(".git"), Repo: repo, Was: old.Head})
	l.compareRefs(repo, gitrepo.Refs{})
	var members []Change
	for _, path := range trackedPaths(old, nil, differences) {
		if e := entriesOf(path, old, nil, differences); e.oldIndex != "" {
			members = append(members, Change{Kind: IndexChange, Name: path, Repo: repo, Was: Name(e.oldIndex), Kept: Committed})
		}
	}
	l.addCheckout(repo, old.Commit, "", members)
}

// compareWorkTree reports false if git had no time to answer.
func (l *look) compareWorkTree(repo Repo, old *workTree, found *sweptArea) bool {
	tree := found.tree
	differences, err := l.diff(repo, old.Commit, tree.Commit)
	if err != nil && l.ctx.Err() != nil {
		return false
	} else if err != nil {
		l.forgotten[repo.Root] = true
	}
	isBusy := old.Busy || tree.Busy
	if !found.isGuest {
		l.event.WasBusy, l.event.IsBusy = l.event.WasBusy || old.Busy, l.event.IsBusy || tree.Busy
	}
	if old.Head != tree.Head {
		l.addChange(Change{Kind: HeadChange, Name: "HEAD", Repo: repo, Was: old.Head, Became: tree.Head})
	}
	var members []Change
	for _, path := range trackedPaths(old, found.status.Dirty, differences) {
		e := entriesOf(path, old, found.status.Dirty, differences)
		index := Change{Kind: IndexChange, Name: path, Repo: repo, Was: Name(e.oldIndex), Became: Name(e.index), Kept: e.kept()}
		switch {
		case e.oldIndex == e.index:
		case e.oldIndex == e.oldHead && e.index == e.head:
			members = append(members, index)
		default:
			l.addChange(index)
		}
		was := committed{
			repo: repo, entry: e.oldHead, byGit: e.oldHead != e.head || isBusy && e.oldIndex != e.index,
			isAsBefore: e.oldHead == e.head && e.oldIndex == e.index,
		}
		if _, isKnown := l.Files[path]; isKnown || e.isDirty || l.files[path] != nil {
			l.addCommitted(path, was)
		} else if member, ok := l.checkoutOf(path, was, e.head); ok {
			members = append(members, member)
		}
	}
	if old.Commit != tree.Commit {
		l.tellApart(toNames(slices.Collect(maps.Keys(differences)))...)
		l.addCheckout(repo, old.Commit, tree.Commit, members)
	}
	return true
}

// checkoutOf describes a file that went from one committed version to another.
func (l *look) checkoutOf(path Name, was committed, head gitrepo.Entry) (Change, bool) {
	now := l.view.At(path)
	before, after := checkedOut(was.entry, now), checkedOut(head, now)
	isSparse := after.HasContent() && !now.HasContent()
	// Output that no look lists may have been there long before it was committed.
	isUntouched := now.HasContent() && now.Stamp.settledBy(l.Areas[was.repo.Root].SweptAt)
	after.Size, after.Stamp = now.Size, now.Stamp
	if after.Type == Absent {
		after = Version{}
	}
	change := Change{Kind: FileChange, Name: path, Repo: was.repo, Before: before, After: after, Kept: Committed, ByGit: true}
	return change, !isSparse && !isUntouched && !before.Equals(after)
}

func (l *look) addCheckout(repo Repo, from, to string, members []Change) {
	checkout := Change{Kind: CheckoutChange, Name: "HEAD", Repo: repo, Was: Name(from), Became: Name(to), Kept: Switched}
	const fewest = 20
	if len(members) >= fewest {
		// Without the work tree's path, they still hold when the project is renamed.
		aside := slices.Clone(members)
		for i := range aside {
			aside[i].Name, aside[i].Repo = aside[i].Name[len(repo.Root):], Repo{}
		}
		data, _ := json.Marshal(aside)
		if id, err := l.vault.Put(context.Background(), bytes.NewReader(data)); err == nil {
			checkout.Members, members = id, nil
		}
	}
	l.addChange(checkout)
	l.event.Changes = append(l.event.Changes, members...)
}

// trackedPaths lists those that were staged, are dirty, or differ between the old commit and the new.
func trackedPaths(old *workTree, dirty map[string]gitrepo.Tracked, differences map[string]gitrepo.Difference) []Name {
	paths := slices.Concat(toNames(slices.Collect(maps.Keys(dirty))), toNames(slices.Collect(maps.Keys(differences))))
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(paths, maps.Keys(old.Staged)))))
}

// entries are what git had and has for one path.
type entries struct {
	oldHead, oldIndex, head, index gitrepo.Entry
	isDirty                        bool
}

// entriesOf works them out from three sources, each of which lists a path only where two of them differ.
func entriesOf(path Name, old *workTree, dirty map[string]gitrepo.Tracked, differences map[string]gitrepo.Difference) entries {
	staged, wasStaged := old.Staged[path]
	now, isDirty := dirty[string(path)]
	e := entries{head: now.Head, index: now.Index, isDirty: isDirty}
	switch d, differs := differences[string(path)]; {
	case differs:
		e.oldHead, e.head = d.From, d.To
	case isDirty:
		e.oldHead = e.head
	default:
		e.oldHead, e.head = gitrepo.Entry(staged.Head), gitrepo.Entry(staged.Head)
	}
	if !isDirty {
		e.index = e.head
	}
	if e.oldIndex = e.oldHead; wasStaged {
		e.oldIndex = gitrepo.Entry(staged.Index)
	}
	return e
}

// kept says why a change of the index loses nothing. Staging newer text over older, or resolving a conflict, is routine.
func (e entries) kept() Kept {
	switch {
	case e.oldIndex == e.oldHead && e.index == e.head:
		return Committed
	case e.oldIndex == e.oldHead, e.index != e.head && e.index != "", e.oldIndex.IsConflict():
		return Staged
	}
	return ""
}

func (l *look) compareRefs(repo Repo, now gitrepo.Refs) {
	old := l.Histories[repo.Common]
	if old == nil {
		old = &history{}
		l.Histories[repo.Common] = old
	} else {
		l.addRefChanges(repo, old, now)
	}
	for _, commit := range old.Remote {
		if !slices.Contains(now.Remote, commit) && repo.Git().HasHistory() {
			old.Orphans = append(old.Orphans, commit)
		}
	}
	old.Refs, old.Stashes, old.Remote = map[Name]string{}, nil, now.Remote
	for name, commit := range now.Local {
		old.Refs[Name(name)] = commit
	}
	for _, s := range now.Stashes {
		old.Stashes = append(old.Stashes, stash{s.Commit, Name(s.Message)})
	}
}

// firstNew returns the oldest commit below a tip that has been made since the last look, or "".
func (l *look) firstNew(repo Repo, old *history, now gitrepo.Refs, tip string) string {
	area := l.Areas[repo.Root]
	if tip == "" || area == nil {
		return ""
	}
	known := slices.AppendSeq(slices.Clone(old.Remote), maps.Values(old.Refs))
	if !slices.Equal(old.Remote, now.Remote) { // another machine's clock may be ahead
		known = append(known, repo.Git().Fetched(l.ctx)...)
	}
	commits, _ := repo.Git().MadeSince(l.ctx, area.SweptAt, tip, known) // it only adds caution to a rewind
	if len(commits) == 0 {
		return ""
	}
	return commits[len(commits)-1]
}

func (l *look) addRefChanges(repo Repo, old *history, now gitrepo.Refs) {
	names := slices.AppendSeq(toNames(slices.Collect(maps.Keys(now.Local))), maps.Keys(old.Refs))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		// What moves a branch that is checked out elsewhere happens there.
		if was, is := old.Refs[name], now.Local[string(name)]; was != is && now.Elsewhere[string(name)] == "" {
			change := Change{Kind: RefChange, Name: name, Repo: repo, Was: Name(was), Became: Name(is)}
			change.FirstNew = l.firstNew(repo, old, now, is)
			l.addChange(change)
		}
	}
	for _, s := range old.Stashes {
		if !now.HasStash(s.Commit) {
			l.addChange(Change{Kind: StashChange, Name: s.Message, Repo: repo, Was: Name(s.Commit)})
		}
	}
	for _, s := range now.Stashes {
		if !slices.ContainsFunc(old.Stashes, func(o stash) bool { return o.Commit == s.Commit }) {
			l.addChange(Change{Kind: StashChange, Name: Name(s.Message), Repo: repo, Became: Name(s.Commit), Kept: Stashed})
		}
	}
}
