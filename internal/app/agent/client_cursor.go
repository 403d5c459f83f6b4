package agent

import (
	"maps"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
)

// Cursor is the editor of that name, and its CLI.
const Cursor Client = "cursor"

var cursor = Description{
	Name: Cursor, Title: "Cursor", Tested: "1.5.3 of its SDK", Program: "cursor", marks: []string{"CURSOR_AGENT"},
	ToDo: "With `--project`, trust the folder.",
	Settings: Settings{
		Folder:  Folder{Usual: ".cursor"},
		User:    Scope{File: "hooks.json"},
		Project: Scope{File: ".cursor/hooks.json"},
		Managed: Managed{
			Linux: "/etc/cursor", MacOS: "/Library/Application Support/Cursor", Windows: `C:\ProgramData\Cursor`,
			Scope: Scope{File: "hooks.json"},
		},
		Events: []NamedEvent{
			{"preToolUse", BeforeTool}, {"sessionStart", SessionStart}, {"sessionEnd", SessionEnd},
			{"postToolUse", AfterTool}, {"postToolUseFailure", AfterTool}, {"beforeSubmitPrompt", Prompt},
		},
		Layout: Layout{
			Versioned: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			Before: [2]string{"failClosed", "true"},
			// Its loader takes the slashes of a fallback's URL for a comment, and on Windows the line is PowerShell's.
			Plain: true,
		},
		Loader: Loader{
			DropsFile: Misnested | NoCommand | TimeoutNoNumber | MatcherNoText | EventNoList,
			Comments:  true, Refuses: cursorRefuses,
		},
	},
	// It takes no question before a tool call.
	protocol: protocol{
		sent: cursorSent, translate: cursorPayload, rephrase: cursorReply, stillRunning: []string{`{"shell_id":`},
	},
	tools: []toolForm{
		{names: keys{"Shell"}, read: runs, shell: &anyButCmd, terminal: SameTerminal, command: keys{"command"},
			dir: keys{"working_directory", "cwd"}},
		{names: keys{"Read"}, read: reads, path: keys{"file_path", "path"}},
		{names: keys{"Grep"}, read: searches, path: keys{"path", "file_path"}, filter: keys{"glob"}},
		{names: keys{"Write"}, read: cursorWrite, path: keys{"file_path", "path"}, text: keys{"content", "contents"}},
		{names: keys{"StrReplace"}, read: edits, path: keys{"file_path", "path"}, old: keys{"old_string"},
			text: keys{"new_string"}},
		{names: keys{"List", "ReadLints"}, kind: Harmless},
		{names: keys{"Delete"}, read: deletes, path: keys{"file_path", "path"}},
	},
}

func cursorSent(payload object) bool {
	return payload.has("cursor_version", "conversation_id", "workspace_roots") || payload["tool_name"].Str == "Shell"
}

func cursorPayload(_ *Call, payload object) {
	payload.fill("session_id", "conversation_id")
	// Its cwd only repeats what the model has asked for, which may be relative or nothing.
	if root := payload["workspace_roots"].Get("0"); root.Exists() && !isAbsolute(payload["cwd"].Str) {
		payload["cwd"] = root
	}
	// It reports a failure for a call that has been denied, and that never ran.
	if payload["failure_type"].Str == "permission_denied" {
		payload.setText("hook_event_name", "denied")
	}
	// These two events are older than preToolUse, and may have been registered by hand.
	switch payload["hook_event_name"].Str {
	case "beforeShellExecution":
		payload.setText("hook_event_name", "preToolUse")
		payload.setText("tool_name", "Shell")
		payload["tool_input"] = gjson.Parse(`{"command":` + payload["command"].Raw + "}")
	case "beforeMCPExecution":
		payload.setText("hook_event_name", "preToolUse")
		payload.setText("tool_name", serverless+strings.TrimPrefix(payload["tool_name"].Str, serverless))
	}
}

// cursorWrite reads its one tool for writing, which is given the whole new file for an edit too.
func cursorWrite(f toolForm, t *Tool, args object) error {
	err := writes(f, t, args)
	t.Uses[0].MayBeEdit = true
	return err
}

func cursorReply(c *Call, r Reply, claudeStyle fields) Output {
	reply := fields{}
	switch {
	case c.Event == BeforeTool && r.stops():
		reply = fields{"permission": "deny", "user_message": r.text(), "agent_message": r.text()}
	case c.Event == BeforeTool:
		// Cursor has no neutral reply, and takes silence for a failed hook.
		reply["permission"] = "allow"
	case c.Event == AfterTool && r.Reason != "":
		reply["additional_context"] = r.Reason
	}
	if c.Event == BeforeTool && r.Action == catalog.Warn {
		reply["user_message"], reply["agent_message"] = r.text(), r.Reason
	}
	if c.registeredFor != Cursor {
		maps.Copy(reply, claudeStyle)
	}
	return reply.output()
}
