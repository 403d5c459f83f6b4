package agent

import "time"

// Claude is Claude Code, which a hook with no --agent is taken to be registered for.
const Claude Client = "claude-code"

var claude = Description{
	Name: Claude, Title: "Claude Code", Tested: "2.1.358", Program: "claude", marks: []string{"CLAUDECODE"},
	Settings: Settings{
		Folder:  Folder{Usual: ".claude", Variable: "CLAUDE_CONFIG_DIR"},
		User:    Scope{File: "settings.json"},
		Project: Scope{File: ".claude/settings.json", Also: []string{".claude/settings.local.json"}},
		Managed: Managed{
			Linux: "/etc/claude-code", MacOS: "/Library/Application Support/ClaudeCode",
			Windows: `C:\Program Files\ClaudeCode`,
			Scope: Scope{File: "managed-settings.d/shellbrake.json",
				Also: []string{"managed-settings.json", "managed-settings.d/*.json"}},
		},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"PostToolUseFailure", AfterTool},
			{"PermissionRequest", Permission}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{
			Grouped: true, Typed: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			Before: [2]string{"onFailure", `"block"`},
			// Cursor reads these files only if some group has a matcher, and may add the payload to the end of a line.
			Matcher: true, Prechecks: true,
		},
		Loader: Loader{
			DropsFile:         Misnested | NoType | NoCommand | TimeoutNoNumber | MatcherNoText,
			SparesOtherEvents: true, ByteOrderMark: true, Refuses: claudeRefuses,
		},
		Marketplace: "enabledPlugins.shellbrake@*",
		Switches: []Switch{{Key: "disableAllHooks", Off: "true"},
			{Key: "allowManagedHooksOnly", Off: "true", Managed: true}},
	},
	protocol: protocol{
		// Copilot CLI, Cursor, VS Code and Devin read these settings, others import them, and any may lack --agent.
		guests: []Client{
			Kimi, Cursor, Windsurf, Goose, Antigravity, Droid, Codex, Qwen, VSCode, Gemini, Copilot, Kiro, Devin,
		},
		asks: true, approves: true, halts: true,
	},
	tools: []toolForm{
		{names: keys{"Bash"}, read: runs, shell: &loginOrGitBash, command: keys{"command"},
			background: keys{"run_in_background"}},
		{names: keys{"PowerShell"}, read: runs, command: keys{"command"}, background: keys{"run_in_background"},
			shell: &powerShellEverywhere},
		{names: keys{"Monitor"}, read: mayRun, shell: &loginOrGitBash, command: keys{"command"}, detached: true},
		{names: keys{"Read"}, read: reads, path: keys{"file_path"}},
		{names: keys{"Grep"}, read: searches, path: keys{"path"}, filter: keys{"glob"}},
		{names: keys{"Write"}, read: writes, path: keys{"file_path"}, text: keys{"content"}},
		{names: keys{"Edit", "MultiEdit"}, read: edits, path: keys{"file_path"}, old: keys{"old_string"},
			text: keys{"new_string"}, each: keys{"edits"}},
		{names: keys{"NotebookEdit"}, read: edits, path: keys{"notebook_path"}, text: keys{"new_source"}},
		{names: keys{"Glob", "LS", "WebSearch", "TodoWrite", "ToolSearch"}, kind: Harmless},
		{names: keys{"TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TaskOutput", "BashOutput"}, kind: Harmless},
		{names: keys{"AskUserQuestion", "EnterPlanMode", "ExitPlanMode"}, kind: Conversational},
		{names: keys{"SlashCommand", "Skill"}}, // whose "command" is not for a shell
	},
}

// claudeTypes are those of the settings that people most often write by hand.
var claudeTypes = []struct {
	name string
	keys keys
}{
	{"text", keys{"model", "apiKeyHelper", "outputStyle", "language", "permissions.defaultMode"}},
	{"a number", keys{"cleanupPeriodDays"}},
	{"true or false", keys{"includeCoAuthoredBy", "enableAllProjectMcpServers", "disableAllHooks",
		"alwaysThinkingEnabled", "sandbox.enabled"}},
	{"an object", keys{"env", "permissions", "statusLine", "enabledPlugins", "sandbox"}},
	{"a list", keys{"permissions.allow", "permissions.ask", "permissions.deny", "permissions.additionalDirectories"}},
}

// claudeRefuses finds a value of the wrong type, for which Claude Code drops all of a person's file.
func claudeRefuses(file SettingsFile) string {
	for _, wanted := range claudeTypes {
		for _, key := range wanted.keys {
			if value := file.JSON.Get(key); value.Exists() && jsonType(value) != wanted.name && !file.Managed {
				return jsonType(value) + " for " + key + ", which takes " + wanted.name
			}
		}
	}
	return ""
}
