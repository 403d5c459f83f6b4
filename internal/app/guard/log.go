package guard

import (
	"encoding/json"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/session"
)

// entry returns a line for the log that says where it comes from.
func (g *Guard) entry(action string) audit.Entry {
	return audit.Entry{
		Project: g.Project.Main, Dir: g.dir, Action: action,
		Release: g.given.Version, Policy: strings.Join(g.Config.PolicyHashes(), " "),
	}
}

func (g *Guard) entryFor(call agent.Call, action catalog.Action) audit.Entry {
	e := g.entry(action.String())
	e.Agent, e.Session, e.Tool = string(call.Client), call.Session, call.Name
	e.Command = g.withoutOwnSecrets(Summary(call.Tool))
	return e
}

// write adds a line to the log. What it records stands even if that fails.
func (g *Guard) write(e audit.Entry) { _ = audit.Log{Dir: g.Store.Dir}.Append(e) }

// LogChange records that the person has changed what the guard lets through, and with which command.
func (g *Guard) LogChange(action, command string) {
	if g.Config.LogLevel() != "off" {
		e := g.entry(action)
		e.Command = command
		g.write(e)
	}
}

func (h *Hook) log(a answer) {
	if a.action != catalog.Ask { // if it runs now, that is no answer to an earlier question
		h.conversation.Drop(h.key(), session.Logged)
	}
	level := h.Config.LogLevel()
	notable := a.action >= catalog.Warn || a.allowedOnce
	isKept := h.Verbose || level == "all" || notable && level != "off"
	if !isKept {
		return
	}
	e := h.entryFor(h.Call, a.action)
	if a.allowedOnce {
		e.Rule = "allowed-once"
	} else if len(a.reasons) > 0 {
		e.Rule = a.reasons[0].Rule
		e.Reason, _, _ = strings.Cut(a.reasons[0].Why, "\n") // a user's message may run to several lines
	}
	if !notable {
		h.write(e) // a line too many for a call that passes is cheaper than a lock on each
		return
	}
	_, _ = once(h, "log "+e.Action+" "+e.Rule, func() (struct{}, error) {
		h.write(e)
		if a.action != catalog.Ask {
			return struct{}{}, nil
		}
		question, _ := json.Marshal(e.Redacted()) // texts always encode
		return struct{}{}, h.conversation.Put(session.Logged, h.key(), string(question))
	})
}

// logAnswers repeats the entries of some questions, with what has become of them as their action.
func (h *Hook) logAnswers(outcome string, questions []string) {
	for _, question := range questions {
		var e audit.Entry
		if json.Unmarshal([]byte(question), &e) == nil {
			e.Action = outcome
			h.write(e)
		}
	}
}

// withoutOwnSecrets masks the options that the configuration marks as secret.
// redact.Secrets knows all the others.
func (g *Guard) withoutOwnSecrets(text string) string {
	if !g.Config.All.DescribesPrograms() {
		return text
	}
	return redact.Options(text, g.Config.All.Tool)
}
