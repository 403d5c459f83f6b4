package timeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
)

// A look surveys a scope, stores what is new, and compares that with the state, which it then replaces.
//
// The state lists only what git lacks, so a path that it lacks was one of three things. It was committed, and git says
// with what content. Or it was not there, if an earlier look listed its folder in full, and so has been made. Or else
// nothing is known, and the path is only discovered: that is no change, and no rewind will ever take it away.

type look struct {
	*survey
	// ctx is for the questions that come after the survey.
	ctx    context.Context
	reader *Reader
	event  lookEvent
	// wasCommitted has what git had for the paths that it may have let change.
	wasCommitted map[Name]committed
	// closed are the work trees that have gone.
	closed map[Name]*workTree
	// forgotten are the work trees of which git cannot say any more which files were committed.
	forgotten pathSet
	// activeElsewhere has the answers of isAnotherWorkTreeActive.
	activeElsewhere map[Repo]bool
}

type committed struct {
	repo  Repo
	entry gitrepo.Entry
	// byGit is set if a checkout or a merge has written the file.
	byGit bool
	// isAsBefore is set if the commit and the index have the same for it as at the last look.
	isAsBefore bool
}

// takeLook also covers the calls that have ended or lapsed, which are then no longer running.
func (w *writer) takeLook(where scope, t terms) *look {
	for _, call := range w.Running {
		if call.isDue() {
			where = where.with(call.scope)
		}
	}
	where = w.widened(where)
	listing, copying := w.timeAllowed(where, t)
	listCtx, cancelList := context.WithTimeout(context.Background(), listing)
	defer cancelList()
	l := &look{
		survey: w.newSurvey(listCtx, where), wasCommitted: map[Name]committed{}, closed: map[Name]*workTree{},
		forgotten: pathSet{}, activeElsewhere: map[Repo]bool{},
	}
	l.run()

	var cancel context.CancelFunc
	l.ctx, cancel = context.WithTimeout(context.Background(), copying/2)
	l.reader = newReader(w.vault, w.Histories)
	defer l.reader.Close()
	l.compareRepos()
	cancel()

	// Even if git has used up the time, the files that are known get some.
	l.ctx, cancel = context.WithTimeout(context.Background(), max(copying-time.Since(l.began), copying/4))
	l.copyFiles(l.ctx, t)
	cancel()

	l.ctx, cancel = context.WithTimeout(context.Background(), copying/2)
	defer cancel()
	l.compareFiles()
	l.classify()
	l.blame()
	l.markPromised()
	l.noteShredded()
	l.updateState(t)
	l.packHistories(t)
	if len(l.event.Changes) > 0 {
		w.log(event{ID: newID(), Look: &l.event})
	}
	return l
}

// widened makes a look at a few paths a sweep while a call is at work that may change any. Otherwise, what that call
// has done to a committed file would pass for the file's first sight.
func (w *writer) widened(where scope) scope {
	const longestCall = 10 * time.Minute
	isUnknown := func(path Name) bool {
		_, isKnown := w.Files[path]
		return !isKnown
	}
	for _, call := range w.Running {
		isAtWork := !call.Asked && !call.Outlives && time.Since(call.Started) < longestCall
		if isAtWork && len(call.Tops) > 0 && slices.ContainsFunc(where.Paths, isUnknown) {
			where = where.with(scope{Tops: call.Tops, Areas: call.Areas})
		}
	}
	return where
}

// timeAllowed gives git more time after each sweep that it was too slow for, so that a large repository is covered too.
func (w *writer) timeAllowed(where scope, t terms) (listing, copying time.Duration) {
	const patience, endless = 3, 24 * time.Hour // a stop that is not lifted waits for a person, which takes longer
	switch copying = w.Budget; {
	case t.unlimited:
		return endless, endless
	case t.verify:
		copying *= patience
	}
	listing = copying * 8 / 10
	for _, top := range where.Tops {
		if _, old, found := nearest(w.Areas, top); found && old.Failures > 0 {
			listing = max(listing, w.Budget*time.Duration(1+min(old.Failures, mostFailures)))
		}
	}
	return listing, copying
}

func (l *look) addChange(c Change) { l.event.Changes = append(l.event.Changes, c) }

func (l *look) compareFiles() {
	changedWholes := pathSet{}
	var unchanged []Change
	for _, path := range slices.Sorted(maps.Keys(l.files)) {
		c := l.files[path]
		before, isKnown := l.before(c)
		if !isKnown || before.Type == Special || c.Type == Special {
			continue
		}
		was, old := l.wasCommitted[path], l.Files[path]
		change := Change{
			Kind: FileChange, Name: path, Repo: was.repo, Before: before, After: c.Version, ByGit: was.byGit,
			Whole: cmp.Or(c.Whole, old.Whole),
		}
		// A call that names the project names its .git too. While git can read that, its refs and index tell the story.
		if found := l.swept[change.Whole.parent()]; found != nil && found.tree != nil && found.tree.Own == change.Whole {
			if _, isOfOperation := l.operatorOf(path); !isOfOperation && c.covers&UnsavedWork == 0 && path.parent().base() != "hooks" {
				continue
			}
			change.Whole = ""
		}
		if !l.isSame(before, c.Version) {
			l.addChange(change)
			changedWholes[change.Whole] = true
		} else if change.Whole == DatabaseOf(path) {
			unchanged = append(unchanged, change)
		}
	}
	for _, change := range unchanged {
		if change.Kept = Companion; changedWholes[change.Whole] {
			l.addChange(change)
		}
	}
}

func (l *look) isSame(before, after Version) bool {
	if before.Size >= largeFile {
		before.Content = l.vault.Canonical(before.Content)
	}
	// A copy that has been lost, or its key, gets another id when it is made again.
	return before.Equals(after) || before.Content != "" && before.LooksLike(after) && !l.vault.Has(before.Content)
}

// before returns what a path was at the last look, or false if that is not known.
func (l *look) before(c *candidate) (Version, bool) {
	if old, isListed := l.Files[c.path]; isListed {
		if old.Linked && !old.LooksLike(c.Version) && !l.vault.Has(old.Content) {
			old.Content, old.Missing = "", overtaken
		}
		return old.Version, true
	}
	if was, isTracked := l.wasCommitted[c.path]; isTracked && was.entry != "" {
		before := checkedOut(was.entry, c.Version)
		// If nothing else explains why git calls it modified, git is believed: a file keeps its times when its folder moves.
		isUntouched := !was.isAsBefore && c.HasContent() && c.Stamp.settledBy(l.Areas[was.repo.Root].SweptAt)
		return before, before.HasContent() && !isUntouched
	}
	return Version{}, c.Type != Absent && l.wasAbsent(c)
}

// wasAbsent reports whether an earlier look would have listed a path, had it been there.
func (l *look) wasAbsent(c *candidate) bool {
	for _, call := range l.Running {
		if call.names(c.path) && !c.Scratch && !newPathSet(call.Blind).covers(c.path) {
			return true
		}
	}
	top, old, isOldArea := nearest(l.Areas, c.path)
	newTop, found, isSwept := nearest(l.swept, c.path)
	_, isTracked := l.wasCommitted[c.path]
	switch {
	case !isOldArea || !isSwept || old.SweptAt.IsZero() || l.failed.covers(c.path) || junk.IsJunk(c.path.base()):
		return false
	case !isTracked && c.covers&(UnsavedWork|IgnoredFiles) == 0, l.forgotten.covers(c.path):
		return false
	case found.tree != nil && top != newTop, l.isOfNewRepository(c.path):
		return false
	case found.tree != nil && !isTracked && slices.Contains(found.tree.Index.Overlooked, c.path):
		return false
	case slices.ContainsFunc(old.Blind, func(dir Name) bool { return Within(c.path, dir) }):
		return false
	case c.Type == Folder && found.tree != nil: // git lists none, so only its birth tells a new one from an old one with a new file
		const tick = 10 * time.Millisecond
		return identityOf(c.path).Born > old.SweptAt.Add(-tick).UnixNano()
	}
	return true
}

// isOfNewRepository reports whether a path is in the .git of one that has not been swept before, wherever that is kept.
func (l *look) isOfNewRepository(path Name) bool {
	for root, found := range l.swept {
		if old := l.Areas[root]; found.tree != nil && (old == nil || old.Git == nil) && Within(path, found.tree.Own) {
			return true
		}
	}
	return false
}

// updateState makes the look the latest snapshot.
func (l *look) updateState(t terms) {
	l.Running = slices.DeleteFunc(l.Running, (*running).isDue)
	needed := pathSet{}
	for _, call := range l.Running {
		maps.Copy(needed, newPathSet(call.Paths, call.Scratch))
		if call.Output {
			maps.Copy(needed, newPathSet(call.Areas))
		}
	}
	maps.Copy(needed, t.output)
	maps.Copy(needed, t.named)
	maps.Copy(needed, newPathSet(l.alsoNamed))
	for path, c := range l.files {
		switch {
		case c.Missing == unreadable && c.Type == Special: // it may be readable again next time
		case needed.covers(path) && (c.Type != Absent || !c.unlisted), l.isWorthKeeping(c):
			l.Files[path] = c.known
		default:
			delete(l.Files, path)
		}
	}
	l.updateAreas()
}

// isWorthKeeping reports whether the next look needs a file in the state, when no running call does.
func (l *look) isWorthKeeping(c *candidate) bool {
	_, found, isSwept := nearest(l.swept, c.path)
	isInSight := isSwept && !l.failed.covers(c.path) && !l.blind.covers(c.path) && !l.passed[c.path]
	switch {
	case c.Scratch:
		return false
	case c.covers&(UnsavedWork|IgnoredFiles) != 0:
		return true
	case isInSight && found.tree != nil: // it is committed, or gone
		return false
	case c.Type == Absent: // or else the next sweep would find a tracked file deleted again
		_, old, isOldArea := nearest(l.Areas, c.path)
		return !isInSight && isOldArea && old.Git != nil && l.closed[c.path.parent()] == nil && c.Whole == ""
	}
	return true
}

func (l *look) updateAreas() {
	for root := range l.closed {
		delete(l.Areas, root)
	}
	for root, found := range l.swept {
		l.Areas[root] = &area{SweptAt: l.began, Git: found.tree}
	}
	for _, dir := range slices.Sorted(maps.Keys(l.blind)) {
		if root, _, isSwept := nearest(l.swept, dir); isSwept && !l.blind.covers(dir.parent()) {
			l.Areas[root].Blind = append(l.Areas[root].Blind, dir)
		}
	}
	for root := range l.failed {
		old := cmp.Or(l.Areas[root], &area{})
		if old.Failures <= mostFailures || time.Since(old.FailedAt) >= sweepPause {
			old.Failures, old.FailedAt = old.Failures+1, time.Now()
		}
		l.Areas[root] = old
	}
	if len(l.scope.Tops) > 0 && len(l.failed) == 0 {
		l.LastSweep = sweep{Began: l.began, Tops: l.scope.Tops, Areas: l.areas()}
	}
}
