package agent

import "strings"

// Windsurf is the Cascade agent in the editor of that name.
const Windsurf Client = "windsurf"

var windsurf = Description{
	Name: Windsurf, Title: "Windsurf", Program: "windsurf",
	ToDo: "This guards Cascade. For its successor, Devin Local, install `devin`.",
	Settings: Settings{
		Folder:  Folder{Usual: ".codeium/windsurf"},
		User:    Scope{File: "hooks.json"},
		Project: Scope{File: ".windsurf/hooks.json"},
		Managed: Managed{
			Linux: "/etc/windsurf", MacOS: "/Library/Application Support/Windsurf", Windows: `C:\ProgramData\Windsurf`,
			Scope: Scope{File: "hooks.json"},
		},
		// It has an event for each tool, and none for a session.
		Events: []NamedEvent{
			{"pre_run_command", BeforeTool}, {"pre_read_code", BeforeTool}, {"pre_write_code", BeforeTool},
			{"pre_mcp_tool_use", BeforeTool},
			{"post_run_command", AfterTool}, {"post_write_code", AfterTool}, {"post_mcp_tool_use", AfterTool},
			{"pre_user_prompt", Prompt},
		},
		Layout: Layout{
			CommandKey: "command", PowerShellKey: "powershell", Before: [2]string{"show_output", "true"},
			// Status 2 is also shellbrake's own denial, which has its reason already.
			FailsOpen: true, Fallback: `{ [ $? = 2 ] || echo '%s' >&2; exit 2; }`,
		},
		Obstacles: func(Installation) []Obstacle {
			return []Obstacle{{Doubtful, "these hooks are Cascade's, and newer editors have Devin Local in its place",
				"For those, run `shellbrake install --agent devin`."}}
		},
	},
	protocol: protocol{
		sent:      func(payload object) bool { return payload.has("agent_action_name") },
		translate: windsurfPayload, rephrase: windsurfReply,
	},
	tools: []toolForm{
		{names: keys{"run_command"}, read: runs, command: keys{"command_line"}, dir: keys{"cwd"}},
		{names: keys{"read_code"}, read: reads, path: keys{"file_path"}},
		{names: keys{"write_code"}, read: edits, path: keys{"file_path"}, old: keys{"old_string"},
			text: keys{"new_string"}, each: keys{"edits"}},
	},
}

func windsurfPayload(_ *Call, payload object) {
	payload.fill("hook_event_name", "agent_action_name")
	payload.fill("session_id", "trajectory_id")
	payload.fill("tool_input", "tool_info")
	payload["prompt"] = payload["tool_info"].Get("user_prompt")
	_, tool, _ := strings.Cut(payload["agent_action_name"].Str, "_")
	if tool == "mcp_tool_use" {
		info := fieldsOf(payload["tool_info"])
		payload.setMCPTool(info["mcp_server_name"], info["mcp_tool_name"], info["mcp_tool_arguments"])
	} else if tool != "" {
		payload.setText("tool_name", tool)
	}
}

// windsurfReply denies by its status, and the model reads standard error. The person reads standard output.
func windsurfReply(c *Call, r Reply, reply fields) Output {
	if c.Event == BeforeTool && r.stops() {
		return Output{Stderr: r.text() + "\n", Status: 2}
	}
	message, _ := reply["systemMessage"].(string)
	return Output{Stdout: message}
}
