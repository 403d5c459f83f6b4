package timeline

import (
	"slices"
)

// Each change has one owner, and this is the one place that decides which.
//
//	While it happened                                           Owner
//	a running call named that path                              that call
//	one call could have done it, or one ran inside the others   that call, or the inner one
//	no call was running                                         the person
//	several were, or one whose end is unknown                   nobody
//
// Calls that overlap within one turn are the exception: a rewind takes them back together, so the first to end is as
// good an owner as any.

func (h *History) assign(e *Entry) {
	named, others := h.callsOf(e.Named), h.callsOf(e.Others)
	// A call that has shown its work, and never its end, yields to those that began after it.
	named = slices.DeleteFunc(named, func(c *Call) bool {
		isSpent := !c.Ran && len(c.Changes) > 0 && c.Changes[0].Look != e.Look
		return isSpent && slices.ContainsFunc(others, func(other *Call) bool { return other.Time.After(c.Time) })
	})
	if e.Owner = h.owner(named, others); e.Unsure {
		e.Owner = nil
	}
	if e.Owner != nil {
		e.Owner.Changes = append(e.Owner.Changes, e)
		return
	}
	for _, call := range slices.Concat(named, others) {
		call.Doubtful = append(call.Doubtful, e)
	}
}

func (h *History) callsOf(ids []string) (calls []*Call) {
	for _, id := range ids {
		if call := h.calls[id]; call != nil {
			calls = append(calls, call)
		}
	}
	return calls
}

func (h *History) owner(named, others []*Call) *Call {
	// Without its after-call event a call may have been declined, unless its agent sends none.
	hasRun := slices.DeleteFunc(slices.Clone(named), func(c *Call) bool {
		isCommand := c.Undoes != nil && c.Agent == "" // it has saved for itself, and so was running
		return !c.Ran && !isCommand && (c.Asked || h.marksEnds[c.Agent])
	})
	switch {
	case len(hasRun) == 1:
		return hasRun[0]
	case len(hasRun) == 0:
		all := slices.Concat(named, others)
		slices.SortFunc(all, func(a, b *Call) int { return a.Time.Compare(b.Time) })
		return innermost(all)
	case !slices.ContainsFunc(hasRun, func(c *Call) bool { return c.Ran }):
		return hasRun[len(hasRun)-1]
	}
	return innermost(hasRun)
}

// innermost takes calls in the order of their starts.
func innermost(calls []*Call) *Call {
	if len(calls) == 0 {
		return nil
	}
	last := calls[len(calls)-1]
	ended := slices.DeleteFunc(slices.Clone(calls), func(c *Call) bool { return c.Ended.IsZero() })
	if last.Ended.IsZero() {
		return nil
	}
	first := slices.MinFunc(ended, func(a, b *Call) int { return a.Ended.Compare(b.Ended) })
	isOneTurn := !slices.ContainsFunc(ended, func(c *Call) bool { return c.Turn != first.Turn })
	if first == last || isOneTurn {
		return first
	}
	return nil
}
