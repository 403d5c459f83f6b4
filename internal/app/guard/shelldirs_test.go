package guard

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// The path is in the system's own form, so on Windows it has a drive and backslashes.
func TestALastingCdIsFollowedInPowerShell(t *testing.T) {
	box := fixture.EnterWithoutGit(t)
	send := func(event agent.Event, command string) catalog.Action {
		call := agent.Unread(agent.Claude)
		call.Event, call.Session, call.ID, call.Tool = event, "one", command, Shell(command)
		call.Languages, call.Terminal = []tools.Language{tools.PowerShell}, agent.SameTerminal
		hook := Hook{Guard: New(Options{Dir: box.Project}), Call: call, Extend: func(time.Duration) {}}
		return hook.Answer().Action
	}
	const read = `Get-Content .\credentials`
	for _, command := range []string{read, "cd '" + filepath.Join(box.Home, ".aws") + "'"} {
		if action := send(agent.BeforeTool, command); action >= catalog.Ask {
			t.Fatalf("%s gets %v", command, action)
		}
		send(agent.AfterTool, command)
	}
	if action := send(agent.BeforeTool, read); action < catalog.Ask {
		t.Errorf("reading the keys gets %v", action)
	}
}
