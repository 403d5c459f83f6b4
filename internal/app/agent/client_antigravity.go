package agent

import "time"

// Antigravity is Google's app, editor and CLI of that name, which read the same hooks.
const Antigravity Client = "antigravity"

var antigravity = Description{
	Name: Antigravity, Title: "Antigravity", Program: "agy",
	Settings: Settings{
		Folder:  Folder{Usual: ".gemini/config"},
		User:    Scope{File: "hooks.json"},
		Project: Scope{File: ".agents/hooks.json"},
		// Its payloads name no event, so the one after a call could be taken for the one before. It has none for a prompt.
		Events: []NamedEvent{{"PreToolUse", BeforeTool}},
		Layout: Layout{
			Root: "shellbrake", Grouped: true, Matcher: true, Typed: true,
			CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
		},
		Switches: []Switch{{Key: "shellbrake.enabled", Off: "false"}},
	},
	// Nothing says what becomes of a question when nobody is there.
	protocol: protocol{
		sent:      func(payload object) bool { return payload.has("conversationId") },
		translate: antigravityPayload, rephrase: antigravityReply,
	},
	tools: []toolForm{
		{names: keys{"run_command"}, read: runs, command: keys{"CommandLine"}, dir: keys{"Cwd"},
			background: keys{"IsDaemon"}},
		{names: keys{"manage_task"}, read: mayRun, command: keys{"Input"}, detached: true},
		{names: keys{"view_file"}, read: reads, path: keys{"AbsolutePath"}},
		{names: keys{"grep_search"}, read: searches, path: keys{"SearchPath"}, filter: keys{"Includes"}},
		{names: keys{"write_to_file"}, read: writes, path: keys{"TargetFile"}, text: keys{"CodeContent"}},
		{names: keys{"replace_file_content", "multi_replace_file_content"}, read: edits, path: keys{"TargetFile"},
			old: keys{"TargetContent"}, text: keys{"ReplacementContent"}, each: keys{"ReplacementChunks"}},
		{names: keys{"list_dir", "find_by_name", "search_web"}, kind: Harmless},
		{names: keys{"ask_question", "ask_permission"}, kind: Conversational},
	},
}

func antigravityPayload(_ *Call, payload object) {
	payload.fill("session_id", "conversationId")
	call := fieldsOf(payload["toolCall"])
	if len(call) == 0 {
		return
	}
	payload["cwd"], payload["tool_name"], payload["tool_input"] = payload["workspacePaths"].Get("0"), call["name"], call["args"]
	if args := fieldsOf(call["args"]); call["name"].Str == "call_mcp_tool" {
		payload.setMCPTool(args["ServerName"], args["ToolName"], args["Arguments"])
	}
}

// antigravityReply always decides, since a reply without a decision counts as a failed hook.
// Its "allow" leaves the call to the client's own checks.
func antigravityReply(c *Call, r Reply, _ fields) Output {
	if c.Event == BeforeTool && r.stops() {
		return fields{"decision": "deny", "reason": r.text()}.output()
	}
	return fields{"decision": "allow"}.output()
}
