package agent

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
)

// outcome is what a client does with a reply before a tool call, as the real clients were seen to behave.
// "fails" is a reply that Codex rejects, and "goes on" leaves the call to the client's own checks.
func outcome(sender Client, native bool, out Output) string {
	reply := []byte(out.Stdout)
	get := func(path string) string { return gjson.GetBytes(reply, path).String() }
	nested, blocks := get("hookSpecificOutput.permissionDecision"), get("decision") == "block" && get("reason") != ""
	if get("hookSpecificOutput.hookEventName") != "PreToolUse" || nested == "deny" &&
		get("hookSpecificOutput.permissionDecisionReason") == "" {
		nested = ""
	}
	switch sender {
	case Gemini:
		nested = ""
	case Goose:
		if !blocks && len(reply) > 0 {
			return "fails"
		}
	case Devin:
		nested = ""
	case Antigravity:
		nested, blocks = "", get("decision") == "deny" && get("reason") != ""
		if get("decision") == "" {
			return "fails"
		}
	case Windsurf, Kiro:
		nested, blocks = "", out.Status == 2 && out.Stderr != ""
	case Cursor:
		nested, blocks = "", get("permission") == "deny" && get("agent_message") != ""
		if get("permission") == "" {
			return "fails"
		}
	case Kimi, Droid, OpenCode, Kilo, OpenClaw, Cline: // which would run a call that they were asked about
		blocks = false
		if nested == "ask" {
			nested = ""
		}
	case Copilot:
		blocks = false
		if native {
			nested = get("permissionDecision")
		}
	case Codex:
		var keys map[string]any
		_ = json.Unmarshal(reply, &keys)
		isForeign := func(key string) bool {
			return !slices.Contains([]string{"decision", "reason", "hookSpecificOutput", "systemMessage"}, key)
		}
		if nested == "ask" || nested == "allow" || slices.ContainsFunc(slices.Collect(maps.Keys(keys)), isForeign) {
			return "fails"
		}
	default:
	}
	switch {
	case (blocks || nested == "deny") && get("continue") == "false" && sender != Copilot:
		return "halts"
	case blocks || nested == "deny":
		return "blocks"
	case nested != "":
		return nested + "s"
	}
	return "goes on"
}

func TestEveryActionInEveryClient(t *testing.T) {
	want := func(action catalog.Action, sender Client) string {
		switch {
		case action == catalog.Allow && slices.Contains([]Client{Claude, Copilot, VSCode}, sender):
			return "allows"
		case action == catalog.Ask && slices.Contains([]Client{Claude, Copilot, VSCode, Qwen, Pi}, sender):
			return "asks"
		case action == catalog.Halt && slices.Contains([]Client{Claude, Gemini, VSCode, Droid, Pi}, sender):
			return "halts"
		case action >= catalog.Defer:
			return "blocks"
		}
		return "goes on"
	}
	actions := []catalog.Action{catalog.Allow, catalog.Continue, catalog.Warn, catalog.Defer, catalog.Ask,
		catalog.Deny, catalog.Halt}
	for _, c := range captures(t) {
		for _, registeredFor := range Clients {
			if registeredFor != c.sender && !slices.Contains(registeredFor.Description().guests, c.sender) {
				continue
			}
			call := mustRead(t, c.data, registeredFor)
			if call.Event != BeforeTool {
				continue
			}
			for _, action := range actions {
				reply := call.Encode(Reply{Action: action, Reason: "why", Notice: "also"})
				isNative := c.sender == Copilot && bytes.Contains(c.data, []byte("toolName"))
				if got := outcome(c.sender, isNative, reply); got != want(action, c.sender) {
					t.Errorf("%s, registered for %s: %s %s, want %s: %v", c.name, registeredFor, action, got,
						want(action, c.sender), reply)
				}
			}
		}
	}
}

func TestAGuessedToolIsNeverApproved(t *testing.T) {
	call := mustRead(t, []byte(`{"tool_name":"Terminal","tool_input":{"command":"ls"}}`), Claude)
	if got := outcome(Claude, false, call.Encode(Reply{Action: catalog.Allow, Reason: "why"})); got != "goes on" {
		t.Errorf("the reply %s", got)
	}
}

func TestExactReplies(t *testing.T) {
	const denial = `"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",` +
		`"permissionDecisionReason":"a < b"},"reason":"a < b"`
	because := func(action catalog.Action) Reply { return Reply{Action: action, Reason: "a < b"} }
	for _, c := range []struct {
		file  string
		reply Reply
		want  string
	}{
		{"claude/PreToolUse-Bash", Reply{}, ""},
		{"claude/PreToolUse-Bash", because(catalog.Deny), `{"decision":"block",` + denial + `}`},
		{"claude/PreToolUse-Bash", because(catalog.Halt), `{"continue":false,"decision":"block",` + denial + `,"stopReason":"a < b"}`},
		{"claude/PreToolUse-Bash", because(catalog.Warn), `{"hookSpecificOutput":{"additionalContext":"a < b","hookEventName":"PreToolUse"},"systemMessage":"a < b"}`},
		{"gemini/BeforeTool-glob", because(catalog.Warn), `{"systemMessage":"a < b"}`},
		{"copilot/preToolUse-bash", because(catalog.Warn), `{"additionalContext":"a < b"}`},
		{"copilot/preToolUse-bash", because(catalog.Deny), `{"permissionDecision":"deny","permissionDecisionReason":"a < b"}`},
		{"claude/SessionStart", Reply{Notice: "note"}, `{"systemMessage":"note"}`},
		{"claude/UserPromptSubmit", because(catalog.Continue), `{"hookSpecificOutput":{"additionalContext":"a < b","hookEventName":"UserPromptSubmit"},"systemMessage":"a < b"}`},
		{"claude/PostToolUse-Bash", because(catalog.Deny), ""},
		{"claude/PostToolUseFailure-Bash", because(catalog.Warn),
			`{"hookSpecificOutput":{"additionalContext":"a < b","hookEventName":"PostToolUseFailure"},"systemMessage":"a < b"}`},
		{"gemini/AfterTool-write_file", because(catalog.Warn),
			`{"hookSpecificOutput":{"additionalContext":"a < b","hookEventName":"AfterTool"},"systemMessage":"a < b"}`},
		{"claude/PermissionRequest-Bash", because(catalog.Allow), `{"hookSpecificOutput":{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}}`},
		{"claude/PermissionRequest-Bash", because(catalog.Ask), ""},
		{"copilot/permissionRequest-bash", because(catalog.Allow), `{"behavior":"allow"}`},
	} {
		payload, err := os.ReadFile(payloads + c.file + ".json")
		if err != nil {
			t.Fatal(err)
		}
		call := mustRead(t, payload, Claude)
		if got := strings.TrimSpace(call.Encode(c.reply).Stdout); got != c.want {
			t.Errorf("%s, %s:\ngot  %s\nwant %s", c.file, c.reply.Action, got, c.want)
		}
	}
}

func TestAnUnreadablePayloadIsStillStopped(t *testing.T) {
	for _, client := range Clients {
		call, _ := Read(strings.NewReader("{"), client)
		for _, native := range []bool{false, client == Copilot} {
			for _, action := range []catalog.Action{catalog.Ask, catalog.Deny} {
				reply := call.Encode(Reply{Action: action, Reason: "why"})
				if got := outcome(client, native, reply); got != "blocks" && (got != "asks" || action != catalog.Ask) {
					t.Errorf("%s (native %v): %s %s: %v", client, native, action, got, reply)
				}
			}
		}
	}
}

func TestDevinIsKnownByItsVariableAndNeverAsked(t *testing.T) {
	t.Setenv(devinProject, "/p")
	const query = `"tool_name":"mcp_call_tool","tool_input":{"server_name":"db","tool_name":"query","arguments":{}}}`
	if call := mustRead(t, []byte("{"+query), Claude); call.CanAsk() || describe(call) != "before /p unknown or db:query" {
		t.Errorf("a call from %s reads as %s", call.Client, describe(call))
	}
	if call := mustRead(t, []byte(`{"transcript_path":"/t",`+query), Claude); !call.CanAsk() {
		t.Errorf("a Claude Code that Devin has started is taken for %s", call.Client)
	}
}
