package undo

import (
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// A conversation that was started in a folder above a project is on that folder's timeline, with all that it did
// elsewhere. From inside the project only the calls that changed something in it count.

func isOuter(root, project timeline.Name) bool {
	return root != project && timeline.Within(project, root)
}

// narrow leaves an outer timeline with the changes in a project, and the calls that may have made them.
func narrow(h *timeline.History, project timeline.Name) {
	isInside := func(e *timeline.Entry) bool {
		return timeline.Within(e.Name, project) || timeline.Within(e.Repo.Root, project)
	}
	h.Changes = slices.DeleteFunc(h.Changes, func(e *timeline.Entry) bool { return !isInside(e) })
	h.Calls = slices.DeleteFunc(h.Calls, func(c *timeline.Call) bool {
		return !slices.ContainsFunc(c.Changes, isInside) && !slices.ContainsFunc(c.Doubtful, isInside)
	})
}

// recency orders the plans of several timelines. A rewind's does not change when a turn is taken back, so that the
// next rewind stays in its conversation.
func (p *Plan) recency() time.Time {
	for _, e := range slices.Backward(p.history.Changes) {
		if len(p.Turns) > 0 && e.Owner != nil && e.Owner.Undoes == nil {
			return e.Time
		}
	}
	return p.Time()
}
