package undo

import (
	"context"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// PlanRewind plans to take back all that one conversation did since a turn or a call with the query's id, or since a
// time. Given neither, it takes the conversation's latest turn that has something left to take back.
func PlanRewind(ctx context.Context, h *timeline.History, q Query, since time.Time) (*Plan, error) {
	w := newWorld(ctx, h)
	speaker, found := latestSpeaker(h, q.Conversation)
	if call := h.Call(q.ID); call != nil && call.Turn != nil {
		speaker, since, found = call.Speaker, call.Time, true
	} else if turn := h.Turn(q.ID); turn != nil {
		speaker, since, found = turn.Speaker, turn.Time, true
	} else if q.ID != "" { // it is an undo's
		return PlanUndo(ctx, h, q)
	}
	turns := slices.DeleteFunc(slices.Clone(h.Turns), func(t *timeline.Turn) bool { return t.Speaker != speaker })
	if !found {
		return nil, ErrNothing
	}
	if since.IsZero() {
		return w.latestTurn(turns, q)
	}
	plan := w.plan(ofTurns(turns, since), q)
	if plan.IsDone() && !plan.leavesSomething() {
		return nil, ErrNothing
	}
	return plan, nil
}

// latestSpeaker finds who changed something last. That stays the same when the change is taken back, so that one rewind
// after another stays in its conversation.
func latestSpeaker(h *timeline.History, conversation string) (timeline.Speaker, bool) {
	mayChoose := Query{Conversation: conversation}.mayChoose
	for _, e := range slices.Backward(h.Changes) {
		if e.Owner != nil && mayChoose(e.Owner) {
			return e.Owner.Speaker, true
		}
		for _, id := range slices.Concat(e.Named, e.Others) {
			if call := h.Call(id); e.Owner == nil && e.IsLoss() && call != nil && mayChoose(call) && isLikelyCause(call) {
				return call.Speaker, true
			}
		}
	}
	return timeline.Speaker{}, false
}

// isLikelyCause is true of a call that was interrupted or ran beside others. While one waits for consent or runs in the
// background, a change is more likely the person's.
func isLikelyCause(call *timeline.Call) bool { return !call.Ended.IsZero() || !call.Ran && !call.Asked }

// leavesSomething reports whether the plan's calls did something that it has no step for.
func (p *Plan) leavesSomething() bool {
	return len(p.Stays) > 0 || slices.ContainsFunc(p.Calls, func(c *timeline.Call) bool { return isLikelyCause(c) && len(p.Doubts(c)) > 0 })
}

// latestTurn stops at a turn that cannot be taken back, lest an earlier one goes in its place. It goes on once the person
// has had a rewind of that turn or past it.
func (w *world) latestTurn(turns []*timeline.Turn, q Query) (*Plan, error) {
	var passedOver []*Plan
	isPast := w.rewoundPast(turns)
	for i := range slices.Backward(turns) {
		plan := w.plan(ofTurns(turns[i:i+1], time.Time{}), q)
		switch {
		case plan.IsDone() && (isPast[i] || !plan.leavesSomething()):
		case !isPast[i], plan.Count(Ready) > 0 && (q.Force || !plan.onlyRemoves()):
			plan.PassedOver = passedOver
			for _, earlier := range turns[:i] {
				if slices.ContainsFunc(earlier.Calls, func(c *timeline.Call) bool { return len(live(c.Changes)) > 0 }) {
					plan.Earlier = earlier
				}
			}
			return plan, nil
		case plan.Count(ChangedSince)+plan.Count(Blocked) > 0:
			passedOver = append(passedOver, plan)
		}
	}
	if len(passedOver) > 0 && passedOver[0].Count(Ready) == 0 {
		return passedOver[0], nil
	}
	return nil, ErrNothing
}

// onlyRemoves is true of what is left of a turn after a rewind that kept its new files.
func (p *Plan) onlyRemoves() bool {
	return !slices.ContainsFunc(p.Steps, func(s *Step) bool { return s.State == Ready && !s.Removes() })
}

// rewoundPast says of each turn whether a rewind has since gone back to its start, or further.
func (w *world) rewoundPast(turns []*timeline.Turn) (isPast []bool) {
	var latest time.Time
	for _, turn := range turns {
		isPastStart := func(by *timeline.Undoes) bool {
			call := w.history.Call(by.ID)
			return by.Removes && (by.ID == turn.ID || call == nil || call.Turn != turn)
		}
		last := turn.Time
		for _, call := range turn.Calls {
			for _, e := range call.Changes {
				if e.UndoneBy != nil && isPastStart(e.UndoneBy.Undoes) && e.UndoneBy.Time.After(latest) {
					latest = e.UndoneBy.Time
				}
			}
			if len(call.Changes)+len(call.Doubtful) > 0 {
				last = call.Time
			}
		}
		isPast = append(isPast, latest.After(last))
	}
	return isPast
}

func ofTurns(turns []*timeline.Turn, since time.Time) Selection {
	selection := Selection{Removes: true}
	for _, turn := range turns {
		calls := slices.DeleteFunc(slices.Clone(turn.Calls), func(c *timeline.Call) bool { return c.Time.Before(since) })
		if len(calls) == 0 {
			continue
		}
		if selection.ID == "" && len(calls) == len(turn.Calls) {
			selection.ID = turn.ID
		} else if selection.ID == "" {
			selection.ID = calls[0].ID
		}
		selection.Turns, selection.Calls = append(selection.Turns, turn), append(selection.Calls, calls...)
		for _, call := range calls {
			selection.entries = append(selection.entries, live(call.Changes)...)
		}
	}
	selection.completeOperations()
	return selection
}
