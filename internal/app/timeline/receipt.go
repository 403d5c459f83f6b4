package timeline

import (
	"context"
	"fmt"
	"slices"
)

// Coverage is a set of the kinds of thing that a save holds.
type Coverage uint8

// The kinds.
const (
	// NamedFiles are the paths that the call names.
	NamedFiles Coverage = 1 << iota
	// Commits are the refs and stashes, with their objects.
	Commits
	// UnsavedWork is the modified, staged and untracked files.
	UnsavedWork
	// IgnoredFiles are those that git ignores, less what looks like output.
	IgnoredFiles

	wholeSweep = Commits | UnsavedWork | IgnoredFiles
)

// Receipt says what was saved for a call: all that was requested, less the misses.
type Receipt struct {
	ID     string
	Misses []Miss
}

// Miss is a file or folder that is not safely stored.
type Miss struct {
	Path   string
	Reason Reason
	// Lacks is 0 for what looks like output.
	Lacks Coverage
	// Pending is set if the background is at work on it, so that it is a gap for this call only.
	Pending bool
}

func (m Miss) Error() string { return fmt.Sprintf("%s: %s", m.Path, m.Reason) }

// allMisses adds the files without a copy to what the survey could not list.
func (l *look) allMisses(t terms) []Miss {
	misses := l.misses
	for _, c := range l.byValue() {
		isAtRisk := c.covers != 0 || c.Scratch && t.output.covers(c.path)
		if c.Missing != "" && isAtRisk {
			isPending := c.Missing == outOfTime && !c.Scratch
			misses = append(misses, Miss{Path: string(c.path), Reason: c.Missing, Lacks: c.covers, Pending: isPending})
		}
	}
	return misses
}

// firstNeeded returns the first miss that a request cannot do without, or nil.
func (l *look) firstNeeded(req Request, misses []Miss) error {
	ctx, cancel := context.WithTimeout(context.Background(), l.Budget)
	defer cancel()
	for _, miss := range misses {
		// git writes over an ignored file without a word, if the revision that it checks out has one there.
		_, found, isSwept := nearest(l.swept, Name(miss.Path))
		isOverwritten := func(revision string) bool { return found.repo.Tracks(ctx, revision, miss.Path) }
		isInTheWay := isSwept && found.tree != nil && req.Needs&UnsavedWork != 0 && miss.Lacks&IgnoredFiles != 0
		if miss.Lacks&req.Needs != 0 || isInTheWay && slices.ContainsFunc(req.Revisions, isOverwritten) {
			return miss
		}
	}
	for root, found := range l.swept {
		isRequested := slices.Contains(l.scope.Tops, root) && l.view.At(root).Type == Folder
		if req.Needs&Commits != 0 && found.tree == nil && isRequested {
			return Miss{Path: string(root), Reason: notInGit, Lacks: Commits}
		}
	}
	return nil
}

// gapsOf counts misses by their reason.
func gapsOf(misses []Miss) []Gap {
	var start Start
	for _, miss := range misses {
		start.addGap(miss.Reason, Name(miss.Path))
	}
	return start.Gaps
}

func (g Gap) String() string {
	if g.Count == 1 {
		return fmt.Sprintf("%s (%s)", g.First, g.Reason)
	}
	return fmt.Sprintf("%s and %d more (%s)", g.First, g.Count-1, g.Reason)
}
