package timeline

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Commits that no remote has are unsaved work too. Each look packs the objects that are new since the last, so the packs
// of a repository together hold all that its remotes lack. They outlive a prune, and the repository itself.

// tipsOf lists the commits and staged contents from which all of a work tree's objects can be reached.
func tipsOf(h *history, tree *workTree) []string {
	tips := slices.AppendSeq([]string{tree.Commit}, maps.Values(h.Refs))
	for _, s := range h.Stashes {
		tips = append(tips, s.Commit)
	}
	for _, staged := range tree.Staged {
		tips = append(tips, gitrepo.Entry(staged.Index).Blobs()...)
	}
	slices.Sort(tips)
	return slices.DeleteFunc(slices.Compact(tips), func(id string) bool { return id == "" })
}

// packJob is what one repository has that its packs lack.
type packJob struct {
	repo                          Repo
	tips, packed, orphans, remote []string
	// room is what its run had.
	room int64
}

func (w *writer) packJob(root Name) (job packJob, isDue bool) {
	tree := w.Areas[root].Git
	if tree == nil || w.Histories[tree.Common] == nil {
		return job, false
	}
	h := w.Histories[tree.Common]
	job = packJob{Repo{root, tree.Common}, tipsOf(h, w.withoutExcluded(tree)), h.Packed, h.Orphans, h.Remote, 0}
	isNew := func(tip string) bool {
		_, isPacked := slices.BinarySearch(h.Packed, tip)
		return !isPacked
	}
	return job, len(job.orphans) > 0 || slices.ContainsFunc(job.tips, isNew)
}

func (w *writer) withoutExcluded(tree *workTree) *workTree {
	staged := maps.Clone(tree.Staged)
	maps.DeleteFunc(staged, func(path Name, _ stagedEntry) bool { return w.excludes(string(path)) })
	return &workTree{Commit: tree.Commit, Staged: staged}
}

// run returns "" if there is nothing to store.
func (job *packJob) run(ctx context.Context, s *Store, v *vault.Vault) (id vault.ID, err error) {
	git := job.repo.Git()
	objects, err := git.ObjectsBeyond(ctx, job.tips, slices.Concat(job.packed, job.remote), s.excludes)
	if err != nil {
		return "", err
	}
	orphaned, err := git.ObjectsBeyond(ctx, job.orphans, job.remote, s.excludes)
	if objects = append(objects, orphaned...); err != nil || len(objects) == 0 {
		return "", err
	}
	s.limitToBulk(v, sweepShare)
	job.room = max(0, v.Room())
	err = git.Pack(ctx, objects, func(pack io.Reader) (err error) {
		id, err = v.Put(ctx, pack)
		return err
	})
	return id, err
}

// conclude notes a job's result. A history that is too large is given up, so that at least its new commits are saved.
func (job *packJob) conclude(h *history, id vault.ID, err error) {
	if err != nil && !errors.Is(err, vault.ErrFull) {
		return
	}
	if id != "" && err == nil {
		h.Packs = append(h.Packs, pack{id, time.Now().UTC()})
	}
	if err != nil {
		h.TooLittle = job.room
	}
	h.Packed, h.Slow, h.Partial = job.tips, false, h.Partial || err != nil
	h.Orphans = slices.DeleteFunc(h.Orphans, func(id string) bool { return slices.Contains(job.orphans, id) })
}

// retryIfRoom packs a history anew that was given up when the store had much less room than now.
func (l *look) retryIfRoom(h *history) {
	if h == nil || !h.Partial {
		return
	}
	if l.limitToBulk(l.vault, sweepShare); l.vault.Room() > 2*h.TooLittle {
		h.Packed, h.Partial, h.TooLittle = nil, false, 0
	}
}

// restartIfBroken begins a new chain if a pack has gone from the vault, as all do with their key.
func (l *look) restartIfBroken(h *history) {
	isGone := func(p pack) bool { return !l.vault.Has(p.Content) }
	if h != nil && slices.ContainsFunc(h.Packs, isGone) {
		h.Packs, h.Packed = slices.DeleteFunc(h.Packs, isGone), nil
	}
}

func (l *look) packHistories(t terms) {
	done := pathSet{}
	for _, root := range slices.Sorted(maps.Keys(l.swept)) {
		if tree := l.swept[root].tree; tree != nil {
			l.restartIfBroken(l.Histories[tree.Common])
			l.retryIfRoom(l.Histories[tree.Common])
		}
		job, isDue := l.packJob(root)
		h := l.Histories[job.repo.Common]
		if h == nil || done[job.repo.Common] {
			continue
		}
		done[job.repo.Common] = true
		var err error
		if isDue && (!h.Slow || t.verify) {
			var id vault.ID
			id, err = job.run(l.ctx, l.Store, l.vault)
			job.conclude(h, id, err)
			h.Slow = err != nil && l.ctx.Err() != nil
		}
		switch {
		case h.Slow:
			l.unfinished = true
			l.misses = append(l.misses, Miss{Path: string(job.repo.Common), Reason: outOfTime, Lacks: Commits, Pending: true})
		case h.Partial:
			l.miss(job.repo.Common, storeFull, Commits)
		case err != nil:
			l.miss(job.repo.Common, gitFailed, Commits)
		}
	}
}
