package guard

import (
	"time"

	"github.com/shellbrake/shellbrake/detectors"
)

// earlier returns what the conversation's earlier calls have left behind.
func (h *Hook) earlier() (earlier detectors.Earlier) {
	_ = h.conversation.LoadEarlier(&earlier) // most have left nothing
	return earlier
}

// leaveBehind notes what a call that may run would change for later ones.
func (h *Hook) leaveBehind(r Result) {
	if h.Call.Session == "" {
		return
	}
	if after, changes := r.Report.Leaves(time.Now()); changes {
		_ = h.conversation.SaveEarlier(after) // without it, later calls are judged by themselves
	}
}
