//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestARunHasBothEventsAndOutlastsTheirBackgroundWork(t *testing.T) {
	dir := t.TempDir()
	s := subject{at: fixture.Sandbox{Home: dir, Project: dir}, events: bothEvents}
	const hook = `grep -o 'P[a-z]*ToolUse'; (sleep 0.05; echo done >>late) >/dev/null &`
	o, err := s.run([]string{"sh", "-c", hook}, unknownCalls()[0])
	late, _ := os.ReadFile(filepath.Join(dir, "late"))
	if err != nil || o.reply != "PreToolUse\nPostToolUse\n" || string(late) != "done\ndone\n" {
		t.Errorf("got the replies %q and the background work %q: %v", o.reply, late, err)
	}
}
