package saving

import (
	"fmt"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// Health describes the store for `doctor`: its state, what it has had to skip, and why it cannot save at all.
func Health(store *timeline.Store, project string) (summary string, gaps []string, err error) {
	health := store.Health()
	summary = fmt.Sprintf("on, with %s saved in %.1f of %.0f MB at %s", display.Count(health.Calls, "call"),
		float64(health.Size)/(1<<20), float64(health.Capacity)/(1<<20), store.Dir())
	for _, gap := range latestGaps(store, project) {
		gaps = append(gaps, "the latest save in this project skipped "+gap.String())
	}
	if health.Failure != "" {
		gaps = append(gaps, "a save failed at "+health.FailedAt.Format(time.DateTime)+": "+health.Failure)
	}
	if health.Obstacle != nil {
		err = fmt.Errorf("nothing can be saved before a call, because %w", health.Obstacle)
	}
	return summary, gaps, err
}

func latestGaps(store *timeline.Store, project string) []timeline.Gap {
	h, err := store.History(project)
	if err != nil || len(h.Calls) == 0 { // Health reports a store that cannot be read
		return nil
	}
	return h.Calls[len(h.Calls)-1].Gaps
}
