package timeline

import "slices"

// thin keeps a log from outgrowing the store, as it would under a test run that rewrites thousands of files each time.
// It takes changes out of the oldest looks that found a crowd of them, until half the limit is left. The last copy of
// a file stays, as does all that was promised. The calls that made them get a gap instead.
func (r *ledger) thin(limit int64) {
	const crowd = 100
	newest, starts, total := map[Name]*Change{}, map[string]*Start{}, int64(0)
	for _, c := range changesIn(r.events) {
		if total++; c.Before.Content != "" && c.Kept == "" {
			newest[c.Name] = c
		}
	}
	if r.readTo <= limit || r.readTo == trustAll {
		return
	}
	excess := total - total*limit/2/r.readTo
	for _, e := range r.events {
		if e.Start != nil {
			starts[e.ID] = e.Start
		}
		if e.Look == nil || len(e.Look.Changes) <= crowd || excess <= 0 {
			continue
		}
		var kept []Change
		for i, c := range e.Look.Changes {
			if c.Kind != FileChange || c.ByGit || c.Whole != "" || c.Promised != nil || newest[c.Name] == &e.Look.Changes[i] {
				kept = append(kept, c)
				continue
			}
			excess, r.isEdited = excess-1, true
			for _, id := range slices.Concat(c.Named, c.Others) {
				starts[id].addGap(Evicted, c.Name)
			}
		}
		e.Look.Changes = kept
	}
}

// addGap does nothing for a call whose start has expired.
func (s *Start) addGap(reason Reason, path Name) {
	if s == nil {
		return
	}
	if i := slices.IndexFunc(s.Gaps, func(g Gap) bool { return g.Reason == reason }); i >= 0 {
		s.Gaps[i].Count++
	} else {
		s.Gaps = append(s.Gaps, Gap{reason, 1, path})
	}
}
