package agent

import (
	"slices"
	"strings"
)

// protocol is how a client's payloads and replies depart from Claude Code's, which the others have taken as a model.
type protocol struct {
	// sent recognises the client's payloads when they come through another client's settings. It may be nil.
	sent func(payload object) bool
	// guests are the other clients that may run a hook registered for this one, in the order to try them in.
	guests []Client
	// translate rewrites a payload with Claude Code's keys. It may be nil.
	translate func(c *Call, payload object)
	// rephrase turns a reply in Claude Code's form into the client's own. It may be nil.
	rephrase func(c *Call, r Reply, reply fields) Output
	// stillRunning are the phrases by which a command's result says that the client has stopped waiting for it.
	stillRunning []string

	// asks is set if the client puts a hook's question to a person, and refuses the call when nobody is there.
	asks bool
	// approves is set if it takes an approval from a hook, and halts if it may be told to end the turn.
	approves, halts bool
	// joinsMCP is set if nothing in the name of an MCP server's tool tells it from one of the client's own.
	joinsMCP bool
}

// sender returns the client that a payload is from. Its keys count only where another client is known to run the hook.
func (d *Description) sender(payload object) *Description {
	for _, name := range d.guests {
		if guest := name.Description(); guest.sent(payload) {
			return guest
		}
	}
	return d
}

// isStillRunning reports whether the result in a payload is that of a command that has not ended.
func (d *Description) isStillRunning(payload object) bool {
	result := payload.first("tool_response", "tool_result", "toolResult", "tool_output")
	says := func(phrase string) bool { return strings.Contains(result.String(), phrase) }
	// Cursor reports a success for a command that it has moved to the background at its timeout.
	timeout := payload["tool_input"].Get("timeout").Num
	hasOutlastedTimeout := timeout > 0 && payload["duration"].Num >= timeout
	return hasOutlastedTimeout || result.Get("backgroundTaskId").String() != "" || slices.ContainsFunc(d.stillRunning, says)
}

// event looks a name up among the client's events, and then among all: settings get copied from client to client.
func (d *Description) event(name string) Event {
	if name == "" { // as in git-guardian.sh's input
		return BeforeTool
	}
	for _, client := range d.thenAll() {
		if i := slices.IndexFunc(client.Events, func(e NamedEvent) bool { return e.Name == name }); i >= 0 {
			return client.Events[i].Event
		}
	}
	return Other
}

func (d *Description) thenAll() (order [len(descriptions) + 1]*Description) {
	order[0] = d
	copy(order[1:], descriptions[:])
	return order
}
