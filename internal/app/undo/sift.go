package undo

import (
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// withoutNewRepositories leaves each clone, copy or work tree as it was made, and returns their folders. A .git is never
// taken away, and without its files it would be a repository in which everything has been deleted.
func withoutNewRepositories(items []*item, project timeline.Name) (rest []*item, roots []timeline.Name) {
	madeIn := map[string][]timeline.Name{} // by the look that found them
	for _, it := range items {
		root, look := parentOf(it.Name), it.entries[0].Look
		if it.IsAddition() && filepath.Base(string(it.Name)) == ".git" && root != project {
			madeIn[look], roots = append(madeIn[look], root), append(roots, root)
		}
	}
	rest = slices.DeleteFunc(items, func(it *item) bool {
		isAround := func(root timeline.Name) bool { return timeline.Within(it.Name, root) }
		return it.IsAddition() && it.Kind != timeline.IndexChange && slices.ContainsFunc(madeIn[it.entries[0].Look], isAround)
	})
	slices.Sort(roots)
	return rest, slices.Compact(roots)
}

// sift leaves out what stays by design: commits and new rows for an undo, and new things for all but a rewind.
func sift(items []*item, s Selection, q Query) (taken []*item, stays []timeline.Name) {
	isCommit := onlyCommits(items)
	keptNew := map[timeline.Name]bool{}
	for _, it := range items {
		isFile := it.Kind == timeline.FileChange
		if isCommit[it.unit] && s.keepsCommits {
			if !isFile || !it.IsLoss() && it.Kept != timeline.Scratch {
				continue
			}
			it.unit = ownUnit(&it.Change) // the commit stays, and what the call lost beside it comes back
		}
		isCheckedOut := it.unit.isOperation() && !isCommit[it.unit]
		switch {
		case isFile && keptNew[it.Name] && !isCheckedOut: // it stays as it is now, with its later edits
		case it.Kind == timeline.DatabaseChange && !it.IsLoss() && s.keepsCommits && !q.Force:
			stays = append(stays, it.Name)
		case !it.IsAddition(), isFile && isCheckedOut, it.isNeededByItsUnit():
			taken = append(taken, it)
		case s.Removes && it.Kind != timeline.RepositoryChange && (!isFile || !q.KeepNew):
			taken = append(taken, it)
		case it.After.HasContent() || it.Kind == timeline.RepositoryChange:
			stays, keptNew[it.Name] = append(stays, it.Name), q.KeepNew
		}
	}
	return taken, stays
}

// onlyCommits finds the operations that added to the history and took nothing from it.
func onlyCommits(items []*item) map[unit]bool {
	found := map[unit]bool{}
	for _, it := range items {
		if it.Kind != timeline.FileChange && (it.Kept == timeline.Progress || it.Kept == timeline.Unknown) {
			found[it.unit] = true
		}
	}
	for _, it := range items {
		if it.Kind != timeline.FileChange && it.Kind != timeline.IndexChange && it.IsLoss() {
			delete(found, it.unit)
		}
	}
	return found
}

// isNeededByItsUnit is true of the additions that even an undo takes away, or what it restores would not be whole.
func (it *item) isNeededByItsUnit() bool {
	return it.Kind == timeline.IndexChange || it.Kind == timeline.CheckoutChange || it.IsDatabaseLog()
}
