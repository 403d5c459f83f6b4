package guard

import (
	"os"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

// UncheckedAction is the action for a call that the guard failed to judge in time, or at all.
// Under a policy it is a denial, since the person could otherwise approve what a locked rule denies.
func (o Options) UncheckedAction() catalog.Action {
	if _, err := os.Lstat(config.SystemPolicyFile()); err == nil || o.PolicyFile != "" {
		return catalog.Deny
	}
	return catalog.Ask
}

// LogUnchecked records the reply to such a call. It shares nothing with the guard that failed, which may still
// be at work, and gives up in time for the least patient client.
func (o Options) LogUnchecked(call agent.Call, reply agent.Reply) {
	const patience = 500 * time.Millisecond
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { _ = recover() }() // what made the guard fail may do so again
		o.Dir = call.Dir
		if g := New(o); call.Event == agent.BeforeTool && g.Config.LogLevel() != "off" {
			e := g.entryFor(call, reply.Action)
			e.Rule, e.Reason = "unchecked", reply.Reason
			g.write(e)
		}
	}()
	select {
	case <-done:
	case <-time.After(timelimit.Of(patience)):
	}
}
