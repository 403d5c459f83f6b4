package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

var allLimits = flag.Bool("all-limits", false, "also try the rarer and the longest oversized lines, as .ci/run does")

// cappedHook is the built program, in a process that may not grow past 1 GiB.
type cappedHook struct {
	fixture.Sandbox
	binary string
}

func newCappedHook(t testing.TB) cappedHook {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces the memory limit")
	}
	return cappedHook{newPlace(t), binary(t)}
}

// request is a payload, and the user's shell if that matters.
type request struct {
	payload []byte
	shell   string
}

func (h cappedHook) request(tool string, input map[string]string) request {
	data, _ := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "cwd": h.Project, "tool_name": tool, "tool_input": input,
	})
	return request{payload: data}
}

func (h cappedHook) bash(line string) request {
	return h.request("Bash", map[string]string{"command": line})
}

func (h cappedHook) powerShell(code string) request {
	return h.request("PowerShell", map[string]string{"command": code})
}

func (h cappedHook) write(size int) request {
	content := strings.Repeat("123456789\n", size/10)
	return h.request("Write", map[string]string{"file_path": h.Project + "/notes.txt", "content": content})
}

// answer returns the hook's decision, which is "" for a pass, and its reason.
func (h cappedHook) answer(t testing.TB, r request) (decision, reason string) {
	t.Helper()
	// The limit is on data and not on address space, of which Go reserves much that it never uses.
	hook := exec.Command("sh", "-c", `ulimit -d 1048576 && exec "$0" hook`, h.binary)
	var stderr bytes.Buffer
	hook.Env = append(h.Environ(), "SHELL="+r.shell)
	hook.Stdin, hook.Stderr = bytes.NewReader(r.payload), &stderr
	reply, err := hook.Output()
	if err != nil {
		t.Fatalf("%v: %.300s", err, &stderr)
	}
	output := gjson.GetBytes(reply, "hookSpecificOutput")
	decision, reason = output.Get("permissionDecision").Str, output.Get("permissionDecisionReason").Str
	if strings.Contains(reason, "took longer than") {
		t.Fatalf("no limit answered, only the deadline: %s", reason)
	}
	return decision, reason
}

// hostile returns each shell's hostile lines, with the hazard at their end.
func (h cappedHook) hostile() map[string]request {
	requests, lines := map[string]request{}, hostileLines()
	if *allLimits {
		maps.Copy(lines, rarerHostileLines())
	}
	for name, line := range lines {
		requests["bash/"+name] = h.bash(line + hazard)
	}
	for name, line := range hostileZshLines() {
		requests["zsh/"+name] = request{h.bash(line + hazard).payload, "/bin/zsh"}
	}
	for name, code := range hostileWindowsLines() {
		if *allLimits || len(code) <= 400_000 {
			requests["windows/"+name] = h.powerShell(inPowerShell(name, code))
		}
	}
	return requests
}

func TestLimitsAnswerHostileLines(t *testing.T) {
	t.Parallel()
	hook := newCappedHook(t)
	for name, request := range hook.hostile() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			decision, reason := hook.answer(t, request)
			found := decision == "deny" && strings.Contains(reason, "git.reset-hard")
			admitted := decision == "ask" && strings.Contains(reason, "opaque.unchecked")
			if !found && !admitted {
				t.Errorf("got %q: %.300s", decision, reason)
			}
		})
	}
}

func TestLimitsLeaveRoomForLargeCalls(t *testing.T) {
	t.Parallel()
	hook := newCappedHook(t)
	expect := func(name string, r request, want string) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if decision, reason := hook.answer(t, r); decision != want {
				t.Errorf("got %q, want %q: %.300s", decision, want, reason)
			}
		})
	}
	for name, line := range largeLines {
		expect(name, hook.bash(line(10)), "")
		expect(name+" and a hazard", hook.bash(line(10)+hazard), "deny")
	}
	text := strings.Repeat("A line of forty bytes, by $user, at last\n", 25_000)
	for name, code := range map[string]string{
		"here-string":   "@\"\n" + text + "\"@ | Set-Content notes.txt",
		"plain cmdlets": numbered("Write-Host step %[1]d\nCopy-Item src/%[1]d.txt out/%[2]d.txt\n", 1000),
	} {
		expect(name, hook.powerShell(code), "")
		expect(name+" and a hazard", hook.powerShell(code+hazard), "deny")
	}
	expect("10 MB Write", hook.write(10<<20), "")
	expect("payload past 32 MiB", request{payload: []byte(`{"tool_input": "` + strings.Repeat("x", 32<<20))}, "ask")
	expect("payload of brackets", request{payload: bytes.Repeat([]byte("["), 10<<20)}, "deny")
}

func (h cappedHook) benchmark(b *testing.B, name string, r request) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			h.answer(b, r)
		}
	})
}

// BenchmarkGrowth times whole hook processes. Ten times the input should cost at most about ten times.
func BenchmarkGrowth(b *testing.B) {
	hook := newCappedHook(b)
	for _, n := range []int{1, 10} {
		for name, line := range largeLines {
			hook.benchmark(b, fmt.Sprintf("%s/%dn", name, n), hook.bash(line(n)))
		}
		hook.benchmark(b, fmt.Sprintf("Write/%dn", n), hook.write(n<<20))
	}
}

// BenchmarkHostile times the hook on its way to a limit.
func BenchmarkHostile(b *testing.B) {
	hook := newCappedHook(b)
	for name, request := range hook.hostile() {
		hook.benchmark(b, name, request)
	}
}
