package guard

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/saving"
)

// passesOnceSaved reports whether the profile is undoable, and a complete save would lift all of a call's stops.
// chosen is the profile of a flag or a mode, if any.
func (g *Guard) passesOnceSaved(r Result, chosen catalog.Profile) bool {
	return saving.IsUndoable(r.Decision) && g.Undo().Enabled && g.Config.ProfileWith(chosen) == catalog.Undoable
}

// lifted turns the stops into warnings with the given words. A deferral stays, since no save lifts it.
func (r Result) lifted(why func(config.Verdict) string) Result {
	stops := r.Stops()
	r.Verdicts = slices.Clone(r.Verdicts)
	for i, v := range stops {
		r.Verdicts[i] = config.Verdict{
			Action: catalog.Warn, RuleID: v.RuleID, Command: v.Command, Words: v.Words, Message: why(v),
		}
	}
	slices.SortStableFunc(r.Verdicts, func(a, b config.Verdict) int { return cmp.Compare(b.Action, a.Action) })
	r.Action, r.Saved = r.Verdicts[0].Action, true
	return r
}

// Foresee is Check as the hook would conclude it if saving went well: under the undoable profile, the stops that a
// save lifts are warnings. It saves nothing.
func (g *Guard) Foresee(tool agent.Tool) Result {
	r := g.Check(tool)
	if g.passesOnceSaved(r, g.options.Profile) {
		return r.lifted(message.Why)
	}
	return r
}

// liftUndoable lifts a call's stops if the profile allows that, and all that they protect has been saved.
// The error says why a save did not lift them.
func (h *Hook) liftUndoable(r Result) (Result, error) {
	if !h.passesOnceSaved(r, h.chosenProfile()) {
		return r, nil
	}
	saver := h.saver()
	saved, err := once(h, "durable save", func() (string, error) { return saver.Durably(r.Decision) })
	if err != nil {
		return r, err
	}
	return r.lifted(func(config.Verdict) string { return saved }), nil
}
