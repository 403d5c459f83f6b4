package timeline

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// Every change counts as a loss until a reason is found why it is none: the text was committed, stashed or moved, or it
// only gained lines. That is settled now, while git still has the answers and so that reading the log asks it nothing.

func (l *look) classify() {
	changes := l.event.Changes
	for i := range changes {
		c := &changes[i]
		c.Kept = cmp.Or(c.Kept, l.keptByPlace(c), l.keptByHistory(c))
	}
	for _, found := range l.swept {
		if found.tree != nil {
			l.markTakenIntoGit(found)
		}
	}
	l.markMoved()
	kept := changes[:0]
	for _, c := range changes {
		if l.countLines(&c) {
			kept = append(kept, c)
		}
	}
	l.event.Changes = kept
}

// keptByPlace goes by what kind of file it is.
func (l *look) keptByPlace(c *Change) Kept {
	if c.Kind != FileChange {
		return ""
	}
	old := l.Files[c.Name]
	root, closed, isInClosed := nearest(l.closed, c.Name)
	switch operator, isOfOperation := l.operatorOf(c.Name); {
	case isOfOperation:
		c.Repo, c.ByGit = operator, true
		return Progress
	case old.Scratch:
		return Scratch
	case c.ByGit && c.Before.Content == "" && c.Before.Blob != "":
		return Committed
	case isInClosed && closed.wasRemovedClean(root) && !old.Ignored, l.isOfRemovedWorkTree(c.Whole):
		return Committed
	}
	return ""
}

// operatorOf returns the repository that keeps the progress of a rebase or the like in a file.
func (l *look) operatorOf(path Name) (Repo, bool) {
	for root, found := range l.swept {
		isIn := func(name string) bool { return Within(path, found.tree.Own.child(name)) }
		if found.tree != nil && Within(path, found.tree.Own) && slices.ContainsFunc(gitrepo.OperationFiles, isIn) {
			return Repo{root, found.tree.Common}, true
		}
	}
	return Repo{}, false
}

// wasRemovedClean reports whether git itself has taken away a linked work tree that had nothing unsaved.
func (t *workTree) wasRemovedClean(root Name) bool {
	return t.Clean && t.Own != t.Common && lstat(t.Own).Type == Absent && Repo{root, t.Common}.Git().HasHistory()
}

func (l *look) isOfRemovedWorkTree(own Name) bool {
	return own != "" && own.parent().base() == "worktrees" && lstat(own.parent().parent()).Type == Folder
}

// keptByHistory asks git whether a ref or HEAD still holds all that it did.
func (l *look) keptByHistory(c *Change) Kept {
	isBranch := func(name Name) bool { return strings.HasPrefix(string(name), gitrepo.BranchPrefix) }
	isTag := strings.HasPrefix(string(c.Name), "refs/tags/") // it is not meant to move, even forwards
	from, to := string(c.Was), string(c.Became)
	switch {
	case c.Kind == HeadChange && isBranch(c.Was):
		return Switched
	case c.Kind == HeadChange && isBranch(c.Became):
		to = l.swept[c.Repo.Root].tree.Commit
	case c.Kind == RefChange && from == "" && isBranch(c.Name) && !l.wasKnownTip(c.Repo, to):
		return Progress
	case c.Kind != HeadChange && (c.Kind != RefChange || isTag || from == "" || to == ""):
		return ""
	}
	switch holds, err := c.Repo.Git().Contains(l.ctx, to, from); {
	case err != nil:
		return Unknown
	case holds:
		return Progress
	case c.Kind == HeadChange:
		if refs, err := c.Repo.Git().RefsWith(l.ctx, from); len(refs) > 0 || l.event.IsBusy || l.ctx.Err() != nil && err != nil {
			return Switched
		}
	}
	return ""
}

// wasKnownTip reports whether a new branch only names a commit that HEAD or a renamed branch was at.
func (l *look) wasKnownTip(repo Repo, commit string) bool {
	if old := l.Areas[repo.Root]; old != nil && old.Git != nil && old.Git.Commit == commit {
		return true
	}
	return slices.ContainsFunc(l.event.Changes, func(c Change) bool { return c.Kind == RefChange && string(c.Was) == commit })
}

// markTakenIntoGit finds the texts that went into a new commit or stash, and the stashes that were applied.
func (l *look) markTakenIntoGit(found *sweptArea) {
	root := Name(found.repo.Root)
	var commits, stashes, older []string
	if old := l.Areas[root]; old != nil && old.Git != nil && old.Git.Commit != "" {
		older = append(older, old.Git.Commit)
	}
	for i, c := range l.event.Changes {
		switch {
		case c.Repo.Root != root:
		case c.Kind == StashChange && c.Became == "":
			l.markApplied(&l.event.Changes[i])
		case c.Kind == StashChange:
			stashes = append(stashes, string(c.Became))
		case c.Became != "" && (c.Kind == RefChange || c.Kind == CheckoutChange):
			commits = append(commits, string(c.Became))
		}
	}
	l.markGained(found, stashes, older, Stashed)
	l.markGained(found, commits, older, Committed)
}

func (l *look) markGained(found *sweptArea, tips, older []string, reason Kept) {
	isOpen := func(c Change) bool {
		return (c.Kind == FileChange || c.Kind == IndexChange) && c.Kept == "" && Within(c.Name, found.repo.Root)
	}
	if len(tips) == 0 || !slices.ContainsFunc(l.event.Changes, isOpen) {
		return
	}
	gained, err := found.repo.BlobsGained(l.ctx, tips, older)
	for i := range l.event.Changes {
		c := &l.event.Changes[i]
		blobs, isTouched := gained[string(c.Name)]
		switch {
		case !isOpen(*c):
		case err != nil && l.ctx.Err() != nil && (c.Repo.Root != "" || reason == Stashed):
			c.Kept = Unknown
		case !isTouched:
		case c.Kind == IndexChange && isSubset(gitrepo.Entry(c.Was).Blobs(), blobs),
			c.Kind == FileChange && (c.IsAddition() || l.reader.isOneOf(l.ctx, c.Before, blobs)):
			c.Kept = reason
		}
	}
}

// isOneOf reports whether a version's text is that of one of some blobs, with either kind of line end.
func (r *Reader) isOneOf(ctx context.Context, v Version, blobs []string) bool {
	if v.Content == "" || len(blobs) == 0 {
		return slices.Contains(blobs, v.Blob)
	}
	if text, err := r.Bytes(ctx, Repo{}, "", v); err == nil {
		return slices.ContainsFunc([][]byte{text, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))}, func(text []byte) bool {
			id, _ := gitformat.BlobID(blobs[0], int64(len(text)), bytes.NewReader(text))
			return slices.Contains(blobs, id)
		})
	}
	content, err := r.vault.Read(v.Content)
	if err != nil {
		return false
	}
	defer func() { _ = content.Close() }()
	id, _ := gitformat.BlobID(blobs[0], v.Size, content)
	return slices.Contains(blobs, id)
}

// markApplied tells `git stash pop` from `git stash drop`: each of the stash's files has changed too.
func (l *look) markApplied(dropped *Change) {
	commit := string(dropped.Was)
	paths, _ := dropped.Repo.Git().BlobsGained(l.ctx, []string{commit}, []string{commit + "^1"})
	var applied []*Change
	for i, c := range l.event.Changes {
		if _, isOfStash := paths[string(c.Name)]; isOfStash && c.Kind == FileChange {
			applied = append(applied, &l.event.Changes[i])
		}
	}
	switch {
	case l.ctx.Err() != nil:
		dropped.Kept = Unknown
	case len(applied) > 0 && len(applied) == len(paths):
		dropped.Kept = Stashed
		for _, c := range applied {
			if c.Before.Content == "" {
				c.Kept = Stashed
			}
		}
	}
}

// markMoved pairs the files that have gone with those that have their text now.
func (l *look) markMoved() {
	var gone []*Change
	byContent, byInode := map[vault.ID]*Change{}, map[Stamp]*Change{}
	for i := range l.event.Changes {
		switch c := &l.event.Changes[i]; {
		case c.Kind != FileChange:
		case c.After.HasContent():
			byContent[c.After.Content], byInode[Stamp{Modified: c.After.Stamp.Modified, Inode: c.After.Stamp.Inode}] = c, c
		case c.Before.HasContent() && c.Kept == "":
			gone = append(gone, c)
		}
	}
	for _, c := range gone {
		target := byInode[Stamp{Modified: c.Before.Stamp.Modified, Inode: c.Before.Stamp.Inode}]
		switch {
		case c.Before.Content != "" && c.Before.Size > 0:
			target = cmp.Or(byContent[c.Before.Content], target)
		case c.Before.Blob != "":
			target = nil
			if len(byContent) == 0 { // it cannot have gone anywhere, so git is not asked for its text
				continue
			}
			if text, err := l.reader.Bytes(l.ctx, c.Repo, c.Name, c.Before); err == nil {
				id, _ := l.vault.Sum(bytes.NewReader(text))
				target = byContent[id]
			}
		}
		if target != nil && (c.Before.Blob != "" || target.After.Size == c.Before.Size) {
			if c.Kept = Moved; target.IsAddition() {
				target.Kept, target.MovedFrom = Moved, c.Name
			}
		}
	}
}

// countLines notes how many lines a file has lost. It reports false if the change turns out to be none.
func (l *look) countLines(c *Change) bool {
	if c.Kind != FileChange || c.Kept != "" || !c.Before.HasContent() || c.Whole != "" || l.ctx.Err() != nil {
		return true
	}
	keepsMode := c.Before.Type == c.After.Type && c.Before.Mode&^c.After.Mode == 0
	before, beforeErr := l.reader.Bytes(l.ctx, c.Repo, c.Name, c.Before)
	after, afterErr := l.reader.Bytes(l.ctx, c.Repo, c.Name, c.After)
	isRead := beforeErr == nil && afterErr == nil
	switch isSameText := isRead && bytes.Equal(before, after) || c.Before.Content != "" && c.Before.Content == c.After.Content; {
	case isSameText && c.Before.Type == c.After.Type && c.Before.Mode == c.After.Mode:
		return false
	case keepsMode && (isSameText || isRead && c.After.Type == Regular && onlyGains(before, after)):
		c.Kept = Grown
	case isRead && c.Before.Type == Regular && IsText(before):
		c.LinesLost = linesLost(before, after)
	}
	return true
}

// onlyGains reports whether all lines of a text are still there, in their order.
func onlyGains(before, after []byte) bool {
	wanted := slices.Collect(bytes.Lines(before))
	for line := range bytes.Lines(after) {
		if len(wanted) > 0 && bytes.Equal(withoutEnd(line), withoutEnd(wanted[0])) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0 && len(after) > len(before) || bytes.HasPrefix(after, before)
}

// linesLost counts the lines that the new text has nowhere.
func linesLost(before, after []byte) (lost int) {
	left := map[string]int{}
	for line := range bytes.Lines(after) {
		left[string(withoutEnd(line))]++
	}
	for line := range bytes.Lines(before) {
		if left[string(withoutEnd(line))]--; left[string(withoutEnd(line))] < 0 {
			lost++
		}
	}
	return lost
}

func withoutEnd(line []byte) []byte { return bytes.TrimRight(line, "\r\n") }

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
}
