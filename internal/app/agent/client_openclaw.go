package agent

import "github.com/tidwall/gjson"

// OpenClaw is the client of that name.
const OpenClaw Client = "openclaw"

var openClaw = Description{
	Name: OpenClaw, Title: "OpenClaw", Tested: "2026.9.6", Program: "openclaw", marks: []string{"OPENCLAW_SHELL"},
	ToDo: "Restart the gateway.",
	Settings: Settings{
		Folder: Folder{Usual: ".openclaw", Variable: "OPENCLAW_STATE_DIR"},
		User:   Scope{File: "extensions/shellbrake/index.js", Also: []string{"openclaw.json"}},
		Events: []NamedEvent{{"PreToolUse", BeforeTool}},
		Plugin: openClawPlugin,
		Companions: []Companion{
			{"package.json", `{"name": "shellbrake", "type": "module", "openclaw": {"extensions": ["./index.js"]}}` +
				"\n"},
			{"openclaw.plugin.json", `{"id": "shellbrake", "activation": {"onStartup": true},
 "configSchema": {"type": "object"}, "contracts": {"agentToolResultMiddleware": ["openclaw", "codex"]}}` + "\n"},
		},
		Enable:    Setting{File: "openclaw.json", Key: openClawEnabled},
		Obstacles: openClawObstacles,
	},
	// A headless run drops the reason of a question, and cannot be told from another.
	tools: []toolForm{
		{names: keys{"exec"}, read: runs, shell: &anyButCmd, command: keys{"command"}, dir: keys{"workdir"},
			background: keys{"background"}},
		{names: keys{"process"}, read: mayRun, command: keys{"data", "text", "literal"}, detached: true}, // which types into a running command
		{names: keys{"read", "write", "edit"}, read: piFiles},
		{names: keys{"apply_patch"}, read: patches, text: keys{"input"}},
		{names: keys{"ls", "tool_search", "tool_describe"}, kind: Harmless},
		{names: keys{"tool_call"}}, // whose inner call is hooked too
	},
}

const openClawEnabled = "plugins.entries.shellbrake.enabled"

// A call names no folder: it runs in the agent's workspace. Only middleware can add to a tool's result.
// A plugin may not read prompts unless it is given the whole conversation, so a new run stands for one.
const openClawPlugin = `export default {
  id: "shellbrake",
  register(api) {
    const latestRun = new Map();
    api.on("before_tool_call", async ({ toolCallId, toolName, params }, { sessionId, agentId, runId }) => {
      const place = { session_id: sessionId, cwd: api.runtime.agent.resolveAgentWorkspaceDir(api.config, agentId) };
      const isNewSession = !latestRun.has(sessionId), isNewRun = latestRun.get(sessionId) !== runId;
      latestRun.set(sessionId, runId);
      if (isNewSession) await notify("SessionStart", place);
      if (isNewRun) await notify("UserPromptSubmit", place);
      const stop = await before({ ...place, tool_use_id: toolCallId, tool_name: toolName, tool_input: params });
      return stop && { block: true, blockReason: stop.reason };
    }, { timeoutMs: 2 * timeout });
    api.registerAgentToolResultMiddleware(async ({ toolCallId, result }) => {
      const text = await after(toolCallId, result.details?.status === "running" ? result.details.sessionId : undefined);
      return text ? { result: { ...result, content: [...result.content, { type: "text", text }] } } : undefined;
    }, { runtimes: ["openclaw", "codex"] });
  },
};
`

func openClawObstacles(in Installation) []Obstacle {
	const enable = "Run `openclaw plugins enable shellbrake`."
	enabled, _ := in.Setting(openClawEnabled)
	allowed, allowFile := in.Setting("plugins.allow")
	denied, denyFile := in.Setting("plugins.deny")
	loadsPlugins, loadFile := in.Setting("plugins.enabled")
	switch {
	case loadsPlugins.Type == gjson.False:
		return []Obstacle{{Blocking, "plugins.enabled is false in " + loadFile, "Remove that setting."}}
	case hasText(denied, "shellbrake"):
		return []Obstacle{{Blocking, "plugins.deny in " + denyFile + " lists shellbrake", "Remove it from that list."}}
	case len(allowed.Array()) > 0 && !hasText(allowed, "shellbrake"):
		return []Obstacle{{Pending, "plugins.allow in " + allowFile + " does not list shellbrake",
			"Add it to that list."}}
	case len(in.Files) == 0: // the file may use more of JSON5 than shellbrake reads
		return []Obstacle{{Doubtful, "OpenClaw skips the plugin unless openclaw.json enables it", enable}}
	case enabled.Type != gjson.True:
		return []Obstacle{{Pending, "OpenClaw skips the plugin until " + openClawEnabled + " is true", enable}}
	}
	return nil
}
