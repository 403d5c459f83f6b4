package undo

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// A unit is the changes that go back together or not at all. That is a git operation with the files that it checked out,
// a database with its log, or another program's folder. Otherwise it is all the changes to one thing.
type unit struct {
	// operation is a *timeline.Operation, or the id of the call that did it in one go.
	operation any
	subject   timeline.Subject
}

func (u unit) isOperation() bool { return u.operation != nil }

// item is one change to take back, or a run of them to one file.
type item struct {
	timeline.Change
	unit    unit
	entries []*timeline.Entry
	// origin is the name that the file or database had, if it is to be put elsewhere.
	origin timeline.Name
}

// isGits reports whether a change goes with a git operation, if its call made one.
func isGits(c *timeline.Change) bool {
	if c.Kind == timeline.FileChange {
		return c.ByGit || c.Kept == timeline.Stashed
	}
	return c.Kind != timeline.RepositoryChange && c.Kind != timeline.DatabaseChange
}

func startsOperation(c *timeline.Change) bool {
	return c.ByGit || c.Kind == timeline.HeadChange || c.Kind == timeline.CheckoutChange || c.Kind == timeline.StashChange
}

// goesBackWhole is false for a rebase or merge that was given up. Taking back its abort is what people want there.
func goesBackWhole(o *timeline.Operation) bool {
	var first, last *timeline.Entry
	for _, e := range o.Changes {
		if e.Kind == timeline.CheckoutChange {
			first, last = cmp.Or(first, e), e
		}
	}
	return !o.Finished || first != nil && first.Was != last.Became
}

// isPartOf also counts the edits to the files in conflict.
func isPartOf(o *timeline.Operation, e *timeline.Entry) bool {
	return isGits(e.Change) || slices.ContainsFunc(o.Changes, func(other *timeline.Entry) bool {
		return other.Kind == timeline.IndexChange && other.Name == e.Name
	})
}

// operationOf returns the rebase or merge that a change cannot be taken back without, or nil.
func operationOf(e *timeline.Entry) *timeline.Operation {
	o := e.Operation
	if o == nil {
		return nil
	}
	if belongs := isGits(e.Change) || o.Finished && isPartOf(o, e); belongs && goesBackWhole(o) {
		return o
	}
	return nil
}

// completeOperations adds the conversation's other parts of each rebase or merge that the selection has a part of.
// If somebody else did a part, it will not fit, and the whole is left.
func (s *Selection) completeOperations() {
	chosen, operations := map[*timeline.Entry]bool{}, map[*timeline.Operation]*timeline.Call{}
	for _, e := range s.entries {
		chosen[e] = true
		if o := operationOf(e); o != nil && e.Owner != nil && e.Owner.Undoes == nil && !s.piecewise {
			operations[o] = e.Owner
		}
	}
	for o, call := range operations {
		for _, e := range live(o.Changes) {
			if chosen[e] || e.Owner == nil || e.Owner.Undoes != nil || e.Owner.Speaker != call.Speaker || !isPartOf(o, e) {
				continue
			}
			if s.entries = append(s.entries, e); !slices.Contains(s.Calls, e.Owner) {
				s.Calls = append(s.Calls, e.Owner)
			}
		}
	}
	slices.SortFunc(s.entries, func(a, b *timeline.Entry) int { return a.Seq - b.Seq })
	slices.SortFunc(s.Calls, func(a, b *timeline.Call) int { return a.Time.Compare(b.Time) })
}

// itemsOf sorts a selection's changes into units, the earliest first. stays are those that it leaves by design.
func (w *world) itemsOf(s Selection, q Query) (items []*item, stays []timeline.Name) {
	doer := func(e *timeline.Entry) string {
		if e.Owner == nil {
			return e.Look
		}
		return e.Owner.ID
	}
	operates, lost := map[string]bool{}, q.lostRepositories(s.entries)
	for _, e := range s.entries {
		operates[doer(e)] = operates[doer(e)] || startsOperation(e.Change)
	}
	for _, e := range s.entries {
		var operation any
		if o := operationOf(e); o != nil {
			operation = o
		} else if operates[doer(e)] && isGits(e.Change) {
			operation = doer(e)
		}
		members, err := w.history.Members(e.Change)
		piecewise := s.piecewise && !lost[e.Repo]
		for _, c := range append(members, *e.Change) {
			if piecewise && (!q.isWanted(&c) || operation != nil && c.Kind != timeline.FileChange) {
				continue
			}
			it := &item{Change: c, entries: []*timeline.Entry{e}, unit: ownUnit(&c)}
			if operation != nil && !piecewise {
				it.unit = unit{operation: operation}
			}
			if items = append(items, it); err != nil {
				w.unreadable[it.unit] = err
			}
		}
	}
	items, repositories := withoutNewRepositories(items, w.history.Project)
	items, stays = sift(joinRuns(items), s, q)
	return items, append(repositories, stays...)
}

func ownUnit(c *timeline.Change) unit {
	if c.Whole != "" {
		return unit{subject: timeline.Subject{Kind: c.Kind, Name: c.Whole}}
	}
	return unit{subject: c.Subject()}
}

// joinRuns makes one change of those to a file that nothing came between, so that only their net result has to merge.
func joinRuns(items []*item) (joined []*item) {
	latest := map[timeline.Subject]*item{}
	for _, it := range items {
		run := latest[it.Subject()]
		if run == nil || run.unit != it.unit || it.Kind != timeline.FileChange || !run.After.Equals(it.Before) {
			joined, latest[it.Subject()] = append(joined, it), it
			continue
		}
		run.After, run.entries, run.LinesLost = it.After, append(run.entries, it.entries...), 0
		run.Repo, run.ByGit = cmp.Or(run.Repo, it.Repo), run.ByGit && it.ByGit
	}
	return joined
}
