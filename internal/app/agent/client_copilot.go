package agent

import (
	"maps"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Copilot is GitHub's Copilot CLI.
const Copilot Client = "copilot-cli"

var copilot = Description{
	Name: Copilot, Title: "Copilot CLI", Tested: "1.0.102", Program: "copilot", marks: []string{"COPILOT_CLI"},
	ToDo: "With `--project`, trust the folder.",
	Settings: Settings{
		Folder: Folder{Usual: ".copilot", Variable: "COPILOT_HOME"},
		User:   Scope{File: copilotUserFile, Also: []string{"hooks/*.json", "config.json", "settings.json"}},
		Project: Scope{File: copilotProjectFile, Also: []string{
			".github/hooks/*.json", ".github/copilot/settings.json", ".github/copilot/settings.local.json",
		}},
		Managed: Managed{
			Linux: "/etc/github-copilot", MacOS: "/etc/github-copilot", Windows: `C:\ProgramData\GitHub\Copilot`,
			Scope: Scope{File: "policy.d/shellbrake.json", Also: []string{"policy.d/*.json"}},
		},
		Events: copilotEvents, Layout: copilotLayout,
		Loader: Loader{
			SkipsEntry: TimeoutNoNumber | MatcherEmpty, OtherSpelling: "preToolUse",
		},
		Switches:  []Switch{{Key: "disableAllHooks", Off: "true"}},
		Obstacles: copilotObstacles,
	},
	protocol: protocol{
		sent: copilotSent, guests: []Client{VSCode}, translate: copilotPayload, rephrase: copilotReply,
		asks: true, approves: true, halts: true, joinsMCP: true, stillRunning: []string{" is still running after "},
	},
	tools: []toolForm{
		{names: keys{"bash", "Bash"}, read: runs, shell: &copilotShell, command: keys{"command"},
			background: keys{"mode"}},
		{names: keys{"powershell"}, read: runs, command: keys{"command"}, background: keys{"mode"},
			shell: &powerShellEverywhere},
		{names: keys{"view", "Read"}, read: reads, path: keys{"path"}},
		{names: keys{"grep", "rg", "Grep"}, read: searches, path: keys{"path"}, filter: keys{"glob", "paths"}},
		{names: keys{"create", "Write"}, read: writes, path: keys{"path"}, text: keys{"file_text"}},
		{names: keys{"edit", "Edit"}, read: edits, path: keys{"path"}, old: keys{"old_str"}, text: keys{"new_str"}},
		{names: keys{"apply_patch", "Edit"}, read: patches, text: keys{"input", "patch", wholeInput}},
		{names: keys{"glob", "update_todo", "report_intent"}, kind: Harmless},
		{names: keys{"ask_user", "exit_plan_mode"}, kind: Conversational},
	},
}

// In Claude Code's protocol, its shell is called Bash on Windows too.
var copilotShell = shell{unix: []tools.Language{bash}, windows: powerShellOrBash}

// VS Code reads the same files.
const (
	copilotUserFile    = "hooks/shellbrake.json"
	copilotProjectFile = ".github/hooks/shellbrake.json"
)

// By these names, Copilot CLI speaks Claude Code's protocol.
var copilotEvents = []NamedEvent{
	{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
	{"PostToolUse", AfterTool}, {"PostToolUseFailure", AfterTool},
	{"PermissionRequest", Permission}, {"UserPromptSubmit", Prompt},
}

// When the hook fails, VS Code runs the call, and Copilot CLI stops it without the reason. A printed denial suits both.
var copilotLayout = Layout{
	Versioned: true, Typed: true, CommandKey: "bash", PowerShellKey: "powershell", TimeoutKey: "timeoutSec",
	Tick:      time.Second,
	FailsOpen: true,
	Fallback: `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",` +
		`"permissionDecisionReason":"%s"}}'`,
}

func copilotSent(payload object) bool {
	isClaudeStyle := payload["hook_event_name"].Str == "PreToolUse" || !payload.has("transcript_path")
	return payload.has("sessionId", "toolName") || payload.has("timestamp") && isClaudeStyle
}

// copilotPayload reads Copilot CLI's own protocol, in which only a request for approval names its event.
func copilotPayload(c *Call, payload object) {
	// A subagent has a session of its own, and belongs to the conversation that started it.
	if parent := payload.first("parent_agent_id", "parentAgentId"); parent.Str != "" {
		payload["session_id"] = parent
	}
	c.native = payload.has("sessionId", "toolName")
	if !c.native {
		return
	}
	payload.fill("session_id", "sessionId")
	payload.fill("transcript_path", "transcriptPath")
	payload.fill("agent_id", "agentId")
	payload.fill("tool_name", "toolName")
	payload.fill("tool_input", "toolArgs", "toolInput")
	event := "unknown"
	switch {
	case payload["hookName"].Str == "permissionRequest":
		event = "PermissionRequest"
	case payload.has("hookName", "hook_event_name"):
		event = payload.first("hook_event_name", "hookName").Str
	case payload.has("toolResult", "error"):
		event = "PostToolUse"
	case payload.has("toolName"):
		event = "PreToolUse"
	case payload.has("source"):
		event = "SessionStart"
	case payload.has("prompt"):
		event = "UserPromptSubmit"
	case payload.has("reason"):
		event = "SessionEnd"
	}
	payload.setText("hook_event_name", event)
}

// copilotReply lifts what Claude Code nests to the top, for Copilot CLI's own protocol.
func copilotReply(c *Call, _ Reply, reply fields) Output {
	flat := maps.Clone(reply.nested())
	delete(flat, "hookEventName")
	if approval, ok := flat["decision"].(fields); ok {
		flat = approval
	}
	switch {
	case c.native:
		return flat.output()
	case c.Event == BeforeTool && c.Name == "", c.Event == AfterTool:
		// An unreadable payload does not show which protocol is in use.
		maps.Copy(reply, flat)
	}
	return reply.output()
}

func copilotObstacles(in Installation) []Obstacle {
	folders, _ := in.Setting("trustedFolders")
	covers := func(folder gjson.Result) bool { return in.isProjectIn(folder.Str) }
	if !in.isOnlyInProject() || slices.ContainsFunc(folders.Array(), covers) {
		return nil
	}
	return []Obstacle{{
		Pending, "Copilot CLI skips a project's hooks until it trusts " + in.Project,
		"Start `copilot` there, and have it remember the folder as trusted.",
	}}
}
