package agent

import (
	"bytes"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/display"
)

// Reply is the guard's answer, in terms common to all clients.
type Reply struct {
	Action catalog.Action
	// Reason is for the model and the user, and Notice for the user alone.
	Reason, Notice string
}

func (r Reply) text() string { return strings.TrimSpace(r.Reason + "\n" + r.Notice) }

func (r Reply) stops() bool { return r.Action >= catalog.Defer }

// Output is a reply in the form that a client obeys. The zero value has no opinion.
type Output struct {
	Stdout, Stderr string
	Status         int
}

// IsDenial reports whether the output of a hook that has run to its end is a denial of shellbrake's.
func (o Output) IsDenial() bool {
	decision := gjson.Get(o.Stdout, "decision").Str
	denies := decision == "block" || decision == "deny" || gjson.Get(o.Stdout, "permission").Str == "deny"
	return o.Status == 0 && denies || o.Status == 2 && strings.HasPrefix(o.Stderr, "shellbrake blocked")
}

// CanAsk reports whether the client would put a question to a person. Most would run the command instead.
func (c *Call) CanAsk() bool {
	return c.Client.Description().asks && c.registeredFor.Description().asks && !c.unattended
}

type fields map[string]any

func (f fields) output() Output {
	if len(f) == 0 {
		return Output{}
	}
	var b bytes.Buffer
	_ = display.JSON(&b, f) // maps of strings always encode
	return Output{Stdout: b.String()}
}

// Encode returns the reply in the client's form.
// The forms are exact: with one key more or less, some client runs the call.
func (c *Call) Encode(r Reply) Output {
	client := c.Client.Description()
	switch {
	case r.Action == catalog.Ask && !c.CanAsk(), r.Action == catalog.Halt && !client.halts:
		r.Action = catalog.Deny
	case r.Action == catalog.Allow && c.Guessed: // a harmless command says nothing of what else the tool does
		r = Reply{Notice: r.Notice}
	}
	var reply fields
	switch {
	case c.Event == Permission:
		reply = permission(r)
	case r.stops() && c.Event == BeforeTool:
		reply = stop(r)
	case !r.stops():
		reply = c.pass(r)
	}
	if client.rephrase != nil {
		return client.rephrase(c, r, reply)
	}
	return reply.output()
}

// specific is the key below which Claude Code's form has what is particular to an event.
const specific = "hookSpecificOutput"

func decision(decision, reason string) fields {
	decided := fields{"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}
	return fields{specific: decided}
}

// stop gives a denial in both of the forms that clients have copied from Claude Code.
func stop(r Reply) fields {
	if r.Action == catalog.Ask {
		return decision("ask", r.text())
	}
	reply := decision("deny", r.text())
	reply["decision"], reply["reason"] = "block", r.text()
	if r.Action == catalog.Halt {
		reply["continue"], reply["stopReason"] = false, r.text()
	}
	return reply
}

func (c *Call) pass(r Reply) fields {
	reply := fields{}
	if r.Action == catalog.Allow {
		if c.Client.Description().approves && c.registeredFor.Description().approves {
			reply = decision("allow", r.Reason)
		}
		r.Reason = ""
	}
	if r.text() != "" {
		reply["systemMessage"] = r.text()
	}
	switch {
	case r.Reason == "":
	case c.Event == BeforeTool: // whose name a payload may leave out
		reply[specific] = fields{"hookEventName": "PreToolUse", "additionalContext": r.Reason}
	case c.Event == AfterTool, c.Event == Prompt:
		reply[specific] = fields{"hookEventName": c.eventName, "additionalContext": r.Reason}
	}
	return reply
}

// permission answers a request for approval. Anything but an approval leaves the prompt to the person.
func permission(r Reply) fields {
	if r.Action != catalog.Allow {
		return nil
	}
	return fields{specific: fields{"hookEventName": "PermissionRequest", "decision": fields{"behavior": "allow"}}}
}

// nested returns what a reply in Claude Code's form has below the key specific, or nil.
func (f fields) nested() fields {
	nested, _ := f[specific].(fields)
	return nested
}
