package timeline

import (
	"slices"
	"time"
)

// A stop that is lifted comes with a promise: the call's id brings back what it destroys. That must hold even where the
// changes are nobody's, because the call's end is never heard of or another call overlaps it. So each look marks the
// changes that such a call would have made, and leaves out what is plainly a later call's or the person's.

// markPromised notes with each change the calls that have promised to bring it back.
func (l *look) markPromised() {
	changes, hasNewCommits := l.event.Changes, map[Repo]bool{}
	for _, c := range changes {
		if c.FirstNew != "" {
			hasNewCommits[c.Repo] = true
		}
	}
	for _, call := range l.Running {
		hasShown := call.HasShown
		for i := 0; call.Promised != 0 && i < len(changes); i++ {
			c := &changes[i]
			if !c.includes(call) {
				continue
			}
			isSure := !call.Ended.IsZero() && len(c.Named)+len(c.Others) == 1
			isSuperseded := hasShown && l.latestSuspect(c) != call
			if isSure || !isSuperseded && l.fitsPromise(c, call, hasNewCommits) {
				c.Promised, call.HasShown = append(c.Promised, call.ID), true
			}
		}
	}
}

func (s Suspects) includes(call *running) bool {
	return slices.Contains(s.Named, call.ID) || slices.Contains(s.Others, call.ID)
}

func (l *look) latestSuspect(c *Change) *running {
	for _, call := range slices.Backward(l.Running) {
		if c.includes(call) {
			return call
		}
	}
	return nil
}

// fitsPromise reports whether a change is of a kind that a call was stopped for. Beyond the paths that it names, that
// is git's work.
func (l *look) fitsPromise(c *Change, call *running, hasNewCommits map[Repo]bool) bool {
	const longestDelay = 2 * time.Minute
	isTimely := !c.After.HasContent() || !call.Ended.IsZero() || c.After.Stamp.Changed < call.Started.Add(longestDelay).UnixNano()
	checksOut := call.Promised&UnsavedWork != 0
	switch {
	case c.Vanished():
		return true
	case slices.Contains(c.Named, call.ID):
		return isTimely
	case c.Kind == FileChange && c.Before.Content != "":
		return checksOut && (l.isAsCommitted(c.Name) || isTimely && l.isTracked(c))
	case c.Kind == FileChange && !c.ByGit, c.Kind == IndexChange && !checksOut:
		return false
	}
	isGitsWork := call.Promised&Commits != 0 && (checksOut || c.IsLoss())
	isDeletion := c.Kind == StashChange || c.Kind == RefChange && c.Became == ""
	// Going back over a commit that somebody has made since would take it off its branch.
	return isGitsWork && (isDeletion || !hasNewCommits[c.Repo])
}

// isAsCommitted is true of a file that git no longer lists, so that nobody has edited it since git wrote it.
func (l *look) isAsCommitted(path Name) bool {
	_, found, isSwept := nearest(l.swept, path)
	return isSwept && found.tree != nil && l.files[path].unlisted && !l.blind.covers(path) && !l.passed[path]
}

func (l *look) isTracked(c *Change) bool {
	_, found, isSwept := nearest(l.swept, c.Name)
	return c.Repo.Root != "" || isSwept && found.tree != nil && slices.Contains(found.tree.Index.Overlooked, c.Name)
}
