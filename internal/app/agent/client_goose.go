package agent

import "time"

// Goose is the agent of that name.
const Goose Client = "goose"

// A program called goose is as likely to be the migration tool, so only the folder shows that the agent is there.
var goose = Description{
	Name: Goose, Title: "Goose", Evidence: ".config/goose", marks: []string{"GOOSE_TERMINAL"},
	Settings: Settings{
		Folder:  Folder{Usual: ".agents/plugins"},
		User:    Scope{File: "shellbrake/hooks/hooks.json"},
		Project: Scope{File: ".agents/plugins/shellbrake/hooks/hooks.json"},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"PostToolUseFailure", AfterTool}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{
			Grouped: true, Typed: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			Before: [2]string{"on_failure", `"block"`},
		},
		Switches: []Switch{{Key: "disabledPlugins", Off: "shellbrake", Listed: true, Files: []string{
			"~/.config/goose/settings.json", ".config/goose/settings.json",
		}}},
		Companions: []Companion{{
			"../plugin.json",
			`{"name": "shellbrake", "version": "1.0.0", "description": "Stops calls that destroy work."}` + "\n",
		}},
	},
	protocol: protocol{
		sent:      func(payload object) bool { return payload.has("event") && !payload.has("hook_event_name") },
		translate: goosePayload, rephrase: gooseReply,
	},
	tools: []toolForm{
		{names: keys{"shell", "developer__shell"}, read: runs, command: keys{"command"}},
		{names: keys{"write", "developer__write"}, read: writes, path: keys{"path"}, text: keys{"content"}},
		{names: keys{"edit", "developer__edit"}, read: edits, path: keys{"path"}, old: keys{"before"},
			text: keys{"after"}},
		{names: keys{"tree", "developer__tree"}, kind: Harmless},
	},
}

func goosePayload(_ *Call, payload object) {
	payload.fill("hook_event_name", "event")
	payload.fill("cwd", "working_dir")
	payload.fill("prompt", "message")
}

// gooseReply is a denial or nothing: any other reply counts as a failed hook.
func gooseReply(c *Call, r Reply, _ fields) Output {
	if c.Event != BeforeTool || !r.stops() {
		return Output{}
	}
	return fields{"decision": "block", "reason": r.text()}.output()
}
