package guard

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/judge"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/transcript"
)

// undecided puts a call that no rule has stopped or approved to the read-only list, and then to the judge.
// soFar is the rules' answer: a warning at most, which nothing here may turn into an approval.
func (h *Hook) undecided(r Result, soFar answer) answer {
	policy := h.Config.Confirmed()
	if !policy.AutoApprove && !policy.Judge.Enabled || h.Call.Kind == agent.Conversational {
		return soFar
	}
	reason := func(rule, why string) message.Reason {
		return message.Reason{Command: message.Masked(exactCall(h.Call.Tool)), Why: why, Rule: rule}
	}
	approve := func(rule, why string) answer {
		if !policy.AutoApprove || soFar.action != catalog.Continue || isLeftToAgent(r) {
			return soFar
		}
		return because(catalog.Allow, reason(rule, why))
	}
	if r.IsReadOnly() {
		return approve("read-only", "It changes nothing.")
	}
	if !policy.Judge.Enabled || judge.IsRunning() || h.isDecided(r) {
		return soFar
	}

	// A policy file may have overruled the mode.
	lenient := (h.mode.Profile == catalog.Relaxed || h.mode.Profile == catalog.Undoable) &&
		h.profile() == h.mode.Profile
	question := judge.Question{Tool: h.Call.Name, Input: h.Call.Input, Dir: h.dir, Relaxed: lenient, Task: h.mode.Task}
	if h.Call.Kind == agent.Shell {
		question.Input = h.Call.Command
	}
	h.Extend(judge.Timeout(policy.Judge))
	question.Messages, _ = transcript.LastTyped(h.Call.Transcript, 3) // without them, the judge is only stricter
	verdict, err := judge.Ask(policy.Judge, question)
	ask := func(why string) answer { return because(catalog.Ask, reason("judge", why)) }
	switch {
	case err != nil && question.Relaxed:
		return soFar
	case err != nil:
		return ask("The judge gave no answer: " + display.Line(err.Error(), 300) + ".")
	case verdict.Risky:
		return ask("The judge found it risky: " + verdict.Reason)
	case verdict.Partial:
		return soFar
	}
	a := approve("judge", "The judge found it safe.")
	if a.action == catalog.Allow {
		h.conversation.Drop(h.key(), session.Asked)
		_ = h.conversation.Put(session.Safe, h.key(), h.exactHash()) // without it, the person is only prompted
	}
	return a
}

// isLeftToAgent reports whether the agent's own prompt must stay, as it does when a rule has said `continue`.
func isLeftToAgent(r Result) bool {
	return slices.ContainsFunc(r.Verdicts, func(v config.Verdict) bool { return v.Action == catalog.Continue }) ||
		r.Report.MayShowSecrets()
}

// isDecided reports whether rules have decided every command of a call.
func (h *Hook) isDecided(r Result) bool {
	// Otherwise a cloned repository could keep the judge away, by warning about everything.
	if r.Action == catalog.Warn && h.Config.Confirmed() != h.Config.All {
		return false
	}
	for _, c := range r.Line.Commands {
		decides := func(v config.Verdict) bool { return v.Command == c && v.Action != catalog.Defer }
		if !slices.ContainsFunc(r.Verdicts, decides) {
			return false
		}
	}
	return len(r.Line.Commands) > 0
}

// permission answers the agent's own prompt, for exactly the calls that were or would be approved beforehand.
func (h *Hook) permission() agent.Reply {
	if !h.Config.Confirmed().AutoApprove || h.Call.Kind == agent.Conversational ||
		h.conversation.Get(session.Asked, h.key()) != nil {
		return agent.Reply{}
	}
	r := h.decide()
	foundSafe := slices.Equal(h.conversation.Get(session.Safe, h.key()), []string{h.exactHash()})
	harmless := r.Action == catalog.Continue && r.IsReadOnly() && !isLeftToAgent(r)
	if r.Action == catalog.Allow || harmless || r.Action < catalog.Ask && foundSafe {
		h.conversation.Drop(h.key(), session.Safe)
		return agent.Reply{Action: catalog.Allow}
	}
	return agent.Reply{}
}

// refusals reports, once, the questions that no run of their call has followed.
func (h *Hook) refusals() agent.Reply {
	reasons := h.conversation.TakeAll(session.Asked)
	if len(reasons) == 0 {
		return agent.Reply{}
	}
	const most = 3
	refused := strings.Join(reasons[:min(len(reasons), most)], "\n")
	return agent.Reply{Reason: "The user did not approve the following, so it did not run.\n" + refused}
}
