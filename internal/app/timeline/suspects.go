package timeline

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
)

// isDue reports whether the next look is the call's last.
func (r *running) isDue() bool {
	const longestUndo, longestCall, longestServer = 10 * time.Minute, 2 * time.Hour, 12 * time.Hour
	age := time.Since(r.Started)
	return r.Lapsed || !r.Ended.IsZero() || age > longestServer || age > longestCall && !r.Outlives || age > longestUndo && r.IsUndo
}

func (r *running) names(path Name) bool {
	if r.named == nil {
		r.named = newPathSet(r.Paths, r.Scratch)
	}
	return r.named.covers(path) || r.named[DatabaseOf(path)]
}

func (r *running) sweeps(path Name) bool {
	return slices.ContainsFunc(r.Areas, func(root Name) bool { return Within(path, root) })
}

// endedBefore reports whether a file was written only after the call had ended.
func (r *running) endedBefore(v Version) bool {
	return !r.Ended.IsZero() && v.HasContent() && v.Stamp.Changed > r.Ended.UnixNano()
}

// blame notes with each change the calls that could have made it, and with each call what it should be told.
func (l *look) blame() {
	const mostSuspects = 8 // an agent that marks no ends leaves many calls running, and the latest are the likeliest
	for i := range l.event.Changes {
		c := &l.event.Changes[i]
		place := c.Name
		if c.Kind != FileChange || c.ByGit {
			place = c.Repo.Root
		}
		var suspects []*running
		for _, call := range slices.Backward(l.Running) {
			isNamed := c.Kind == FileChange && call.names(c.Name) || c.Kind != FileChange && call.names(place)
			switch {
			case call.endedBefore(c.After):
				continue
			case isNamed && len(c.Named) < mostSuspects:
				c.Named = slices.Insert(c.Named, 0, call.ID)
			case !isNamed && call.sweeps(place) && len(c.Others) < mostSuspects:
				c.Others = slices.Insert(c.Others, 0, call.ID)
			default:
				continue
			}
			suspects = append(suspects, call)
		}
		c.Unsure = l.isUnsure(c, place, suspects)
		l.noteForEnd(c, suspects)
	}
}

// isUnsure reports whether the running calls are not all that could have made a change.
func (l *look) isUnsure(c *Change, place Name, suspects []*running) bool {
	const soon = 10 * time.Second
	_, found, isSwept := nearest(l.swept, place)
	_, old, isOldArea := nearest(l.Areas, place)
	_, wasKnown := l.Files[c.Name]
	isLongOver := func(call *running) bool { return !call.Ended.IsZero() && l.began.Sub(call.Ended) > soon }
	switch {
	case len(c.Named) > 0:
		return false
	case l.isShared(c) && l.isAnotherWorkTreeActive(c.Repo):
		return true
	case isSwept && found.isGuest:
		return true
	case isOldArea && old.Failures > 0 && (c.Kind != FileChange || !wasKnown): // only git sees these
		return true
	}
	return !c.After.HasContent() && slices.ContainsFunc(suspects, isLongOver)
}

// isShared reports whether a change is to a ref or stash that any work tree of its repository could have made.
func (l *look) isShared(c *Change) bool {
	found, old := l.swept[c.Repo.Root], l.Areas[c.Repo.Root]
	if c.Kind != RefChange && c.Kind != StashChange || found == nil || found.tree == nil || old == nil || old.Git == nil {
		return false
	}
	isOfHead := func(head Name) bool {
		// A stash's message begins like "WIP on main:" or "On main:".
		return c.Name == head || strings.Contains(string(c.Name), "n "+strings.TrimPrefix(string(head), gitrepo.BranchPrefix)+":")
	}
	return !isOfHead(old.Git.Head) && !isOfHead(found.tree.Head)
}

// isAnotherWorkTreeActive reports whether one with a timeline of its own has had a call since this one's last sweep.
func (l *look) isAnotherWorkTreeActive(repo Repo) bool {
	if isActive, isKnown := l.activeElsewhere[repo]; isKnown {
		return isActive
	}
	l.activeElsewhere[repo] = slices.ContainsFunc(l.homes(), func(h home) bool {
		if other, _ := gitrepo.At(string(h.Root)); h.Root == l.root || h.Root == repo.Root || Name(other.CommonDir) != repo.Common {
			return false
		}
		st, err := l.Store.project(h.Root).readState()
		isAtWork := func(call *running) bool { return len(call.Tops) > 0 && !call.Outlives && !call.isDue() }
		return err != nil || st.LastSweep.Began.After(l.Areas[repo.Root].SweptAt) || slices.ContainsFunc(st.Running, isAtWork)
	})
	return l.activeElsewhere[repo]
}

// noteForEnd keeps the losses that the agent would not otherwise know of.
func (l *look) noteForEnd(c *Change, suspects []*running) {
	const mostTold = 1000
	root, _, isInClosed := nearest(l.closed, c.Name)
	isGitsOwn := isInClosed && c.Kind == FileChange && Within(c.Name, root.child(".git"))
	isUnsaved := c.Before.HasContent() && c.Before.Missing != "" && !c.Before.Missing.IsIntended()
	if h := l.Histories[c.Repo.Common]; c.Kind == RepositoryChange && h != nil {
		isUnsaved = h.Slow || h.Partial
	}
	isOnlyCopy := c.Kind == RepositoryChange || c.Before.Content != "" && c.Before.Size > 0 && DatabaseOf(c.Name) == c.Name
	for _, call := range suspects {
		switch {
		case !c.IsLoss() || isGitsOwn || len(call.Unsaved)+len(call.Vanished) >= mostTold:
		case isUnsaved:
			call.Unsaved = append(call.Unsaved, c.Name)
		case isOnlyCopy && c.Vanished() && len(c.Named) == 0 && !l.isReplacedBundle(c):
			call.Vanished = append(call.Vanished, c.Name)
		}
	}
}

// isReplacedBundle reports whether a file looks like what a bundler makes under a new name each time: it is an ignored
// script or style sheet, and another has taken its place. It is saved like any other, but is no news.
func (l *look) isReplacedBundle(c *Change) bool {
	kind := filepath.Ext(string(c.Name))
	if !l.Files[c.Name].Ignored || !slices.Contains([]string{".js", ".mjs", ".css", ".map"}, kind) {
		return false
	}
	return slices.ContainsFunc(l.event.Changes, func(other Change) bool {
		return other.IsAddition() && strings.HasSuffix(string(other.Name), kind) && other.Name.parent() == c.Name.parent()
	})
}
