package agent

import (
	"os"
	"slices"
	"time"
)

// Devin is Devin CLI, and Devin Local, which has taken Cascade's place in the editor that was Windsurf.
const Devin Client = "devin"

var devin = Description{
	Name: Devin, Title: "Devin", Program: "devin",
	Settings: Settings{
		Folder:  Folder{Usual: ".config/devin", Windows: "AppData/Roaming/devin"},
		User:    Scope{File: "config.json"},
		Project: Scope{File: ".devin/hooks.v1.json", Also: []string{".devin/config.json", ".devin/config.local.json"}},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{
			BareFile: "hooks.v1.json", Grouped: true, Typed: true,
			CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second, FailsOpen: true,
		},
	},
	// Its decisions are to approve and to block.
	protocol: protocol{sent: devinSent, translate: devinPayload, rephrase: devinReply},
	tools: []toolForm{
		{names: keys{"exec"}, read: runs, terminal: AnyTerminal, command: keys{"command"}, dir: keys{"workdir"}},
		{names: keys{"write_to_process"}, read: mayRun, terminal: AnyTerminal, command: keys{"text_input"}, detached: true},
		{names: keys{"read"}, read: reads, path: keys{"file_path"}},
		{names: keys{"write"}, read: writes, path: keys{"file_path"}, text: keys{"content"}},
		{names: keys{"edit"}, read: edits, path: keys{"file_path"}, old: keys{"old_string"}, text: keys{"new_string"}},
		{names: keys{"get_output"}, kind: Harmless},
	},
}

const devinProject = "DEVIN_PROJECT_DIR"

// devinSent relies on there being no transcript, since a Claude Code that Devin has started may inherit the variable.
func devinSent(payload object) bool {
	tool := payload["tool_name"].Str
	isItsTool := tool == "exec" || tool == "write_to_process" ||
		slices.Contains([]string{"read", "write", "edit"}, tool) && payload["tool_input"].Get("file_path").Exists()
	return isItsTool || os.Getenv(devinProject) != "" && !payload.has("transcript_path")
}

func devinPayload(_ *Call, payload object) {
	if !payload.has("cwd") {
		payload.setText("cwd", os.Getenv(devinProject))
	}
	if input := fieldsOf(payload["tool_input"]); payload["tool_name"].Str == "mcp_call_tool" {
		payload.setMCPTool(input["server_name"], input["tool_name"], input["arguments"])
	}
}

func devinReply(c *Call, r Reply, reply fields) Output {
	if c.Event == BeforeTool && r.stops() {
		return fields{"decision": "block", "reason": r.text()}.output()
	}
	return reply.output()
}
