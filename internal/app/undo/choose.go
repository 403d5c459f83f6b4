package undo

import (
	"context"
	"fmt"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// PlanUndo plans to bring back what one call lost: the call with the query's id, or else the latest that has a loss
// which can be restored.
func PlanUndo(ctx context.Context, h *timeline.History, q Query) (*Plan, error) {
	c := &chooser{world: newWorld(ctx, h), query: q}
	if q.ID != "" {
		return c.byID()
	}
	isHere := func(e *timeline.Entry) bool { return timeline.Within(e.Name, q.Here) }
	anywhere := func(*timeline.Entry) bool { return true }
	if len(q.Paths) == 0 && !timeline.Within(h.Project, q.Here) {
		if plan := c.latest(isLoss, isHere); plan != nil {
			return plan, nil
		}
	}
	plan := c.latest(isLoss, anywhere)
	switch {
	case plan != nil:
		return plan, nil
	case len(c.passedOver) > 0:
		return c.passedOver[0], nil
	case !c.sawLoss || len(q.Paths) > 0:
		if plan = c.latest(isRoutine, anywhere); plan != nil {
			return plan, nil
		}
	}
	return nil, ErrNothing
}

type chooser struct {
	*world
	query Query
	// passedOver are the plans of which nothing can be restored, the latest first.
	passedOver []*Plan
	sawLoss    bool
}

// isLoss leaves out the edits that resolved a conflict, once the merge or rebase is over.
func isLoss(e *timeline.Entry) bool {
	return e.IsLoss() && (e.Kind != timeline.FileChange || e.Operation == nil || !e.Operation.Finished || !goesBackWhole(e.Operation) ||
		!isPartOf(e.Operation, e))
}

// isRoutine picks what an undo takes back if nothing was ever lost, such as a move or a stash, but never a commit.
func isRoutine(e *timeline.Entry) bool {
	if e.IsAddition() || e.Before.Type == timeline.Folder {
		return false
	}
	return e.Kept == timeline.Scratch || e.Owner == nil || !slices.ContainsFunc(e.Owner.Changes, isProgress)
}

func isProgress(e *timeline.Entry) bool {
	return e.Kept == timeline.Unknown || e.Kept == timeline.Progress && e.Kind != timeline.FileChange
}

// latest goes back through the changes that pass both tests, until one's call has such a change that can be restored.
func (c *chooser) latest(isWorthIt, isInPlace func(*timeline.Entry) bool) *Plan {
	const mostPassedOver = 20
	tried := map[string]bool{}
	for _, e := range slices.Backward(c.history.Changes) {
		if !c.query.isWanted(e.Change) || !isInPlace(e) || !isWorthIt(e) {
			continue
		}
		selection, key := c.around(e)
		c.sawLoss = c.sawLoss || selection != nil && e.IsLoss()
		if selection == nil || e.UndoneBy != nil || tried[key] {
			continue
		}
		tried[key] = true
		plan := c.plan(selection(), c.query)
		has := func(states ...State) bool {
			return slices.ContainsFunc(plan.Steps, func(s *Step) bool {
				return slices.Contains(states, s.State) && slices.ContainsFunc(s.entries, isWorthIt)
			})
		}
		switch {
		case has(Ready):
			plan.PassedOver = c.passedOver
			return plan
		case len(c.passedOver) == mostPassedOver:
			return nil
		case has(ChangedSince, Blocked) && !slices.ContainsFunc(c.passedOver, func(p *Plan) bool { return p.ID == plan.ID }):
			c.passedOver = append(c.passedOver, plan)
		}
	}
	return nil
}

// around returns a way to select a change with those that came with it, or nil if an undo may not choose it by itself.
// key is the same for the changes that give the same selection.
func (c *chooser) around(e *timeline.Entry) (selection func() Selection, key string) {
	byPath := len(c.query.Paths) > 0
	suspect := e.Owner
	for _, id := range slices.Concat(e.Others, e.Named) {
		if call := c.history.Call(id); e.Owner == nil && call != nil && c.query.mayChoose(call) {
			suspect = call
		}
	}
	switch {
	case suspect != nil && c.query.mayChoose(suspect) && (e.Owner != nil || e.Vanished()):
		return func() Selection { return c.ofCall(suspect, live) }, suspect.ID
	case !byPath || e.Kind != timeline.FileChange || e.Owner != nil && e.Owner.Undoes != nil && !e.Vanished():
		return nil, ""
	case e.Vanished(), c.query.Conversation == "" && e.After.Size < e.Before.Size/2:
		return func() Selection { return c.ofLook(e) }, e.Look
	}
	return nil, ""
}

// ofCall selects a call's own changes, and the files that vanished while it may have been at work. Its id also brings
// back all that was promised under it.
func (c *chooser) ofCall(call *timeline.Call, filter func([]*timeline.Entry) []*timeline.Entry) Selection {
	entries := slices.Clone(call.Changes)
	isGone := map[timeline.Repo]bool{}
	for _, e := range call.Doubtful {
		isGone[e.Repo] = isGone[e.Repo] || e.Kind == timeline.RepositoryChange && e.Vanished()
	}
	for _, e := range call.Doubtful {
		isAskedFor := c.query.ID != "" && (c.query.Force || len(c.query.Paths) > 0 || slices.Contains(e.Promised, call.ID))
		if e.Vanished() || e.Kept == timeline.Companion || isGone[e.Repo] || isAskedFor {
			entries = append(entries, e)
		}
	}
	selection := Selection{
		ID: call.ID, Calls: []*timeline.Call{call}, entries: c.wanted(filter(entries)),
		Removes: call.Undoes != nil && call.Undoes.Removes, keepsCommits: call.Undoes == nil, piecewise: len(c.query.Paths) > 0,
	}
	selection.completeOperations()
	return selection
}

// ofLook selects what was found changed together with a file, whoever did that.
func (c *chooser) ofLook(found *timeline.Entry) Selection {
	var entries []*timeline.Entry
	for _, e := range c.history.Changes {
		if e.Look == found.Look && (e == found || e.Vanished() || e.Whole != "" || e.Kind != timeline.FileChange) {
			entries = append(entries, e)
		}
	}
	lost := c.query.lostRepositories(entries)
	entries = slices.DeleteFunc(live(entries), func(e *timeline.Entry) bool { return e.Kind != timeline.FileChange && !lost[e.Repo] })
	return Selection{entries: c.wanted(entries), piecewise: true}
}

func (c *chooser) wanted(entries []*timeline.Entry) []*timeline.Entry {
	lost := c.query.lostRepositories(entries)
	return slices.DeleteFunc(entries, func(e *timeline.Entry) bool {
		isNeeded := e.Kind != timeline.FileChange && lost[e.Repo] || e.Kind == timeline.CheckoutChange && e.Members != ""
		return !c.query.isWanted(e.Change) && !isNeeded
	})
}

func (c *chooser) byID() (*Plan, error) {
	call := c.history.Call(c.query.ID)
	if call == nil {
		return nil, fmt.Errorf("%s is a turn, and `shellbrake rewind %[1]s` takes that back", c.query.ID)
	}
	// What has been taken back once may have been lost again, so it is compared with the disk like the rest.
	plan := c.plan(c.ofCall(call, slices.Clone), c.query)
	if len(plan.Steps) == 0 && len(plan.Stays) == 0 && len(call.Doubtful) == 0 {
		return nil, ErrNothing
	}
	return plan, nil
}
