package agent

import "time"

// Qwen is Qwen Code.
const Qwen Client = "qwen-code"

var qwen = Description{
	Name: Qwen, Title: "Qwen Code", Tested: "0.24.4", Program: "qwen", marks: []string{"QWEN_CODE"},
	Settings: Settings{
		Folder:  Folder{Usual: ".qwen", Variable: "QWEN_HOME"},
		User:    Scope{File: "settings.json"},
		Project: Scope{File: ".qwen/settings.json"},
		Managed: Managed{
			Linux: "/etc/qwen-code", MacOS: "/Library/Application Support/QwenCode",
			Windows: `C:\ProgramData\qwen-code`,
			Scope:   Scope{File: "settings.json"}, Variable: "QWEN_CODE_SYSTEM_SETTINGS_PATH",
		},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"PostToolUseFailure", AfterTool}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{
			Grouped: true, Typed: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			FailsOpen: true,
		},
		Loader: Loader{
			DropsFile: MatcherNoText, SparesOtherEvents: true,
			SkipsEntry: Misnested | NoType, Comments: true,
		},
		Switches: []Switch{{Key: "disableAllHooks", Off: "true"}},
	},
	protocol: protocol{
		sent:      func(payload object) bool { return payload.has("timestamp") && payload.has("permission_mode") },
		translate: qwenPayload, stillRunning: []string{" promoted to background as "}, asks: true,
	},
	tools: []toolForm{
		{names: keys{"run_shell_command"}, read: runs, shell: &bashOnUnix, command: keys{"command"},
			dir: keys{"directory"}, background: keys{"is_background"}},
		{names: keys{"monitor"}, read: runs, shell: &bashOnUnix, command: keys{"command"}, dir: keys{"directory"},
			detached: true},
		{names: keys{"read_file"}, read: reads, path: keys{"file_path"}},
		{names: keys{"grep_search"}, read: searches, path: keys{"path"}, filter: keys{"glob"}},
		{names: keys{"write_file"}, read: writes, path: keys{"file_path"}, text: keys{"content"}},
		{names: keys{"edit"}, read: edits, path: keys{"file_path"}, old: keys{"old_string"}, text: keys{"new_string"}},
		{names: keys{"notebook_edit"}, read: edits, path: keys{"notebook_path"}, text: keys{"new_source"}},
		{names: keys{"glob", "list_directory", "todo_write", "tool_search"}, kind: Harmless},
		{names: keys{"ask_user_question", "exit_plan_mode"}, kind: Conversational},
	},
}

// qwenPayload drops the empty prompt that Qwen Code reports after every tool's result.
func qwenPayload(_ *Call, payload object) {
	if payload["hook_event_name"].Str == "UserPromptSubmit" && payload["prompt"].Str == "" {
		payload.setText("hook_event_name", "continued")
	}
}
