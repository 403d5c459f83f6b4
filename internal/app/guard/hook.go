package guard

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// Hook answers one call from an agent, with memory of the conversation.
type Hook struct {
	*Guard
	Call agent.Call
	// Verbose logs the calls that pass, too.
	Verbose bool
	// Extend is told how long the judge or a save may take, before it starts.
	Extend func(time.Duration)

	conversation session.Conversation
	mode         session.Mode
	shared       *session.SharedCall
}

// answer is a reply before it is put into words.
type answer struct {
	action catalog.Action
	// reasons has several only for warnings.
	reasons []message.Reason
	// notices are for the person alone.
	notices []string
	// allowedOnce is set if the person's code has lifted a stop.
	allowedOnce bool
}

func because(action catalog.Action, reason message.Reason) answer {
	return answer{action: action, reasons: []message.Reason{reason}}
}

// text words the reasons.
func (a answer) text() string {
	worded := a.action
	// Under `claude -p` nobody is there to confirm, and the model reads the question as a refusal.
	if worded == catalog.Ask && os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0" {
		worded = catalog.Deny
	}
	var texts []string
	for _, reason := range a.reasons {
		texts = append(texts, reason.Text(worded))
	}
	return strings.Join(texts, "\n")
}

// Answer handles the call's event.
func (h *Hook) Answer() agent.Reply {
	h.conversation = h.Store.Conversation(h.Call.Session)
	switch h.Call.Event {
	case agent.BeforeTool:
		h.conversation.Touch(h.Project.Main)
		a := h.beforeTool()
		if a.action < catalog.Defer || a.action == catalog.Ask && h.Call.CanAsk() {
			h.expectShellDirs()
		}
		h.log(a)
		notice := h.notice(append(a.notices, message.Problems(h.Config))...)
		return agent.Reply{Action: a.action, Reason: a.text(), Notice: notice}
	case agent.Permission:
		return h.permission()
	case agent.AfterTool: // the call ran, so the person has agreed to whatever was asked
		h.conversation.Drop(h.key(), session.Asked, session.Safe, session.Stopped)
		h.logAnswers(audit.Approved, h.conversation.Take(session.Logged, h.key()))
		h.sharedCall().End()
		h.confirmShellDirs()
		return agent.Reply{Reason: h.afterCall()}
	case agent.Prompt:
		h.doubtShellDirs()
		h.beginTurn()
		return h.refusals()
	case agent.SessionStart:
		h.conversation.Touch(h.Project.Main)
		_ = h.Store.NoteCall(string(h.Call.Client)) // only doctor would miss it
		return agent.Reply{Notice: h.notice(message.Greeting(h.Config))}
	case agent.SessionEnd:
		h.logAnswers(audit.Declined, h.conversation.TakeAll(session.Logged))
		h.conversation.End()
	case agent.Other:
	}
	return agent.Reply{}
}

// notice adds the news of the configuration to what the person is told.
func (h *Hook) notice(lines ...string) string {
	for _, news := range h.Config.Announcements() {
		lines = append(lines, "shellbrake: "+display.Line(news, 600))
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// exactCall spells a call. A shell call's description and timeout are not a part of it.
func exactCall(tool agent.Tool) string {
	if tool.Kind == agent.Shell {
		return tool.Command
	}
	return tool.Name + " " + tool.Input
}

func (h *Hook) identity() session.Stop { return session.Stop{Call: exactCall(h.Call.Tool), Dir: h.dir} }

func (h *Hook) key() string {
	id := h.identity()
	if h.Call.Kind == agent.Shell { // the directory may have changed by the time the call has run
		id.Dir = ""
	}
	return session.Key(id.Call, id.Dir)
}

// decide applies the rules as they stand in this conversation.
func (h *Hook) decide() Result {
	options := h.options
	if h.Call.Session != "" {
		h.mode = h.conversation.Mode()
		options.Profile = h.chosenProfile()
		options.Stopped = sync.OnceValue(func() []string { return h.conversation.All(session.Stopped) })
		options.Earlier = sync.OnceValue(h.earlier)
		work := sync.OnceValue(h.turnWork)
		options.MadeThisTurn = func(file, committed string) bool { return work().Holds(paths.Native(file), committed) }
	}
	h.recallShellDirs()
	return h.check(h.Call.Tool, options)
}

// chosenProfile is that of the conversation's mode or of a flag, if any.
func (h *Hook) chosenProfile() catalog.Profile { return cmp.Or(h.mode.Profile, h.options.Profile) }

// profile returns the profile in force for this call. It may run git.
func (h *Hook) profile() catalog.Profile { return h.Config.ProfileWith(h.chosenProfile()) }

func (h *Hook) beforeTool() answer {
	result, obstacle := h.liftUndoable(h.decide())
	a, decided := h.byRules(result)
	if !decided {
		a = h.undecided(result, a)
	}
	a = h.save(result, h.unlessAllowed(result, a))
	if a.action >= catalog.Ask {
		h.remember(result, a)
		if obstacle != nil {
			a.notices = append(a.notices,
				"shellbrake could not save all that this would destroy ("+display.Line(obstacle.Error(), 300)+").")
		}
	}
	if a.action <= catalog.Ask {
		h.leaveBehind(result)
	}
	return a
}

// unlessAllowed settles a stop: the person's code lifts it, and a client that cannot ask denies.
func (h *Hook) unlessAllowed(r Result, a answer) answer {
	switch {
	case a.action < catalog.Ask:
	case h.spendGrant(r):
		return answer{notices: []string{"shellbrake let this through once, as you allowed."}, allowedOnce: true}
	case a.action == catalog.Ask && !h.Call.CanAsk():
		a.action = catalog.Deny
	}
	return a
}

// byRules turns verdicts into an answer. It reports false if the rules have left the call open.
func (h *Hook) byRules(r Result) (a answer, decided bool) {
	if r.Action >= catalog.Ask {
		return because(r.Action, r.Reason(r.Verdicts[0])), true
	}
	var deferred, warnings []message.Reason
	for _, v := range r.Verdicts {
		switch {
		case v.Action == catalog.Defer:
			first, err := h.isFirst(r.DeferralKey(v))
			if first && deferred == nil {
				deferred = append(deferred, r.Reason(v))
			}
			if err == nil {
				continue
			}
			// Deferring what cannot be remembered would never let it through.
			a.notices = []string{"shellbrake cannot save its state, so it warns and does not defer: " +
				display.Line(err.Error(), 200)}
		case v.Action != catalog.Warn:
			continue
		}
		const mostWarnings = 3
		if len(warnings) == mostWarnings {
			continue
		}
		warning := r.Reason(v)
		readsAlike := func(other message.Reason) bool { return other.Text(catalog.Warn) == warning.Text(catalog.Warn) }
		if !slices.ContainsFunc(warnings, readsAlike) {
			warnings = append(warnings, warning)
		}
	}
	switch {
	case deferred != nil:
		a.action, a.reasons = catalog.Defer, deferred
	case warnings != nil:
		a.action, a.reasons = catalog.Warn, warnings
	case r.Action == catalog.Allow:
		a = because(catalog.Allow, r.Reason(r.Verdicts[0]))
	default:
		return a, false
	}
	return a, a.action != catalog.Warn
}

// DeferralKey is the same for two deferrals of which a conversation gets only the first.
func (r Result) DeferralKey(v config.Verdict) string {
	if v.OncePerConversation {
		return session.Key(v.RuleID)
	}
	return session.Key(v.RuleID, strings.Join(strings.Fields(exactCall(r.Tool)), " "))
}
