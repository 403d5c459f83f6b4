package agent

import (
	"slices"
	"strings"
	"time"
)

// Kimi is Kimi Code.
const Kimi Client = "kimi-code"

var kimi = Description{
	Name: Kimi, Title: "Kimi Code", Tested: "2.1.0", Program: "kimi",
	Settings: Settings{
		Folder: Folder{Usual: ".kimi-code", Variable: "KIMI_CODE_HOME"},
		User:   Scope{File: "config.toml"},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"PostToolUseFailure", AfterTool}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{Tables: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			FailsOpen: true},
		Loader: Loader{Refuses: kimiRefuses},
	},
	// It runs a call that it is asked about.
	protocol: protocol{
		sent:      func(payload object) bool { return payload["client_type"].Str == "kimi_code_cli" },
		translate: kimiPayload, stillRunning: []string{"\nstatus: running\n"},
	},
	tools: []toolForm{
		{names: keys{"Bash"}, read: runs, shell: &bashEverywhere, command: keys{"command"}, dir: keys{"cwd"},
			background: keys{"run_in_background"}},
		{names: keys{"Read", "ReadMediaFile"}, read: reads, path: keys{"path"}},
		{names: keys{"Write"}, read: kimiWrite, path: keys{"path"}, text: keys{"content"}},
		{names: keys{"Edit"}, read: edits, path: keys{"path"}, old: keys{"old_string"}, text: keys{"new_string"}},
		{names: keys{"TodoList"}, kind: Harmless},
	},
}

func kimiPayload(_ *Call, payload object) {
	if parts := payload["prompt"]; parts.IsArray() {
		payload["prompt"] = parts.Get(`#(type=="text").text`)
	}
	// It reports a failure for a call that shellbrake has denied, and that never ran.
	if strings.HasPrefix(payload["error"].Get("message").Str, "shellbrake ") {
		payload.setText("hook_event_name", "denied")
	}
}

func kimiWrite(f toolForm, t *Tool, args object) error {
	if args["mode"].Str == "append" {
		return edits(f, t, args)
	}
	return writes(f, t, args)
}

func kimiRefuses(file SettingsFile) string {
	for _, hook := range file.JSON.Get("hooks").Array() {
		for key := range hook.ForEach {
			if !slices.Contains([]string{"event", "command", "matcher", "timeout"}, key.Str) {
				return "an entry with the key " + key.Raw
			}
		}
	}
	return ""
}
