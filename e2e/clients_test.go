//go:build e2e

package e2e

import (
	"maps"
	"path/filepath"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// client is how one agent is made to obey the scripted model, with its own permission checks out of the way.
// In args, env and settings, {url} stands for the model, and {home}, {project} and {clients} for the folders.
type client struct {
	name      agent.Client
	npm       string
	args, env []string
	// standIn is a script that drives the package's code, for a client that cannot be run itself.
	standIn string
	// settings are below the home before shellbrake is installed. Where hasOwnHook is set, they have ownHook.
	settings   map[string]string
	hasOwnHook bool
	// approve does what install leaves to the user. It may be nil.
	approve func(machine)

	shell func(command string) call
	write func(path string) call
	// shellIn runs a command in a folder, and secondShell with another tool. Either is nil if the client cannot.
	shellIn     func(dir, command string) call
	secondShell func(command string) call
	// deaf is set if the model is told nothing after a call.
	deaf bool
}

// words returns the command that starts the client.
func (c client) words() []string {
	if c.standIn != "" {
		script, _ := filepath.Abs(c.standIn) // TestMain has found the working directory
		return append([]string{"node", script}, c.args...)
	}
	return append([]string{programOf(c.name)}, c.args...)
}

// The slowest to install and to run come first.
var clients = []client{openClaw, kilo, cline, openCode, droid, qwen, gemini, copilot, codex, claude, kimi, pi, cursor}

// ownHook is a hook of the user's, which must go on working beside shellbrake's.
const ownHook = `[{"hooks": [{"type": "command", "command": "touch {home}/own-hook-ran"}]}]`

// tool returns a function that calls a tool with one argument, and others that are always the same.
func tool(name, argument string, fixed object) func(string) call {
	return func(value string) call {
		input := object{argument: value}
		maps.Copy(input, fixed)
		return call{name, input}
	}
}

func toolIn(name, dirArgument string, fixed object) func(dir, command string) call {
	return func(dir, command string) call {
		c := tool(name, "command", fixed)(command)
		c.input.(object)[dirArgument] = dir
		return c
	}
}

var (
	written   = object{"content": "written\n"}
	described = object{"description": "A scripted call"}
)

var claude = client{
	name: agent.Claude, npm: "@anthropic-ai/claude-code",
	// Root may not bypass permissions.
	args: []string{"-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,PowerShell,Write,mcp__db"},
	env: []string{
		"ANTHROPIC_BASE_URL={url}", "ANTHROPIC_API_KEY=dummy", "DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	},
	settings:   map[string]string{".claude/settings.json": "{\n\t\"hooks\": {\"PreToolUse\": " + ownHook + "}\n}\n"},
	hasOwnHook: true,
	shell:      tool("Bash", "command", nil), write: tool("Write", "file_path", written),
}

var gemini = client{
	name: agent.Gemini, npm: "@google/gemini-cli",
	args: []string{"-p", prompt, "--approval-mode", "yolo", "--model", "gemini-2.5-pro"},
	env:  []string{"GOOGLE_GEMINI_BASE_URL={url}", "GEMINI_API_KEY=dummy"},
	settings: map[string]string{".gemini/settings.json": `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "hooks": {"BeforeTool": ` + ownHook + `},
  "privacy": {"usageStatisticsEnabled": false} // nothing leaves the machine
}
`},
	hasOwnHook: true,
	approve: func(m machine) {
		m.write(map[string]string{".gemini/trustedFolders.json": `{"{project}": "TRUST_FOLDER"}`})
	},
	shell: tool("run_shell_command", "command", nil), write: tool("write_file", "file_path", written),
	shellIn: toolIn("run_shell_command", "dir_path", nil),
}

var codex = client{
	name: agent.Codex, npm: "@openai/codex",
	args: []string{
		"exec", "--dangerously-bypass-approvals-and-sandbox", "--model", "gpt-5.5", "-c", `model_provider="scripted"`,
		"-c", `model_providers.scripted={name="scripted",base_url="{url}/v1",env_key="SCRIPTED_KEY",wire_api="responses"}`, prompt,
	},
	env: []string{"SCRIPTED_KEY=dummy"},
	settings: map[string]string{".codex/config.toml": `check_for_update_on_startup = false
analytics.enabled = false
features = {apps = false, plugins = false}
projects."{project}".trust_level = "trusted"
`},
	approve: approveInCodex,
	shell:   tool("exec_command", "cmd", nil),
	write: func(path string) call {
		return call{"apply_patch", "*** Begin Patch\n*** Add File: " + path + "\n+written\n*** End Patch\n"}
	},
	shellIn: func(dir, command string) call { return call{"exec_command", object{"cmd": command, "workdir": dir}} },
}

var copilot = client{
	name: agent.Copilot, npm: "@github/copilot",
	args: []string{"-p", prompt, "--allow-all", "--no-auto-update"},
	env: []string{
		"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_TYPE=anthropic", "COPILOT_PROVIDER_BASE_URL={url}",
		"COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=claude-sonnet-4.5",
	},
	approve: func(m machine) {
		m.write(map[string]string{".copilot/config.json": `{"trustedFolders": ["{project}"]}`})
	},
	shell: tool("bash", "command", described), write: tool("create", "path", object{"file_text": "written\n"}),
}

const openCodeConfig = `{"model": "scripted/scripted", "autoupdate": false, "provider": {"scripted": {
  "npm": "@ai-sdk/openai-compatible", "models": {"scripted": {}}, "options": {"baseURL": "{url}/v1", "apiKey": "dummy"}}}}`

// Unless npm is offline, OpenCode and Kilo wait for it before they load a plugin.
var openCode = client{
	name: agent.OpenCode, npm: "opencode-ai",
	args: []string{"run", prompt, "--auto"},
	env: []string{"OPENCODE_CONFIG_CONTENT=" + openCodeConfig, "OPENCODE_DISABLE_MODELS_FETCH=1",
		"npm_config_offline=true"},
	shell: tool("bash", "command", nil), write: tool("write", "filePath", written),
	shellIn: toolIn("bash", "workdir", nil),
}

var kilo = client{
	name: agent.Kilo, npm: "@kilocode/cli",
	args: []string{"run", prompt, "--auto"},
	env: []string{
		"KILO_CONFIG_CONTENT=" + openCodeConfig, "KILO_DISABLE_MODELS_FETCH=1", "KILO_TELEMETRY_LEVEL=off", "npm_config_offline=true",
	},
	shell: tool("bash", "command", described), write: tool("write", "filePath", written),
	shellIn:     toolIn("bash", "workdir", described),
	secondShell: tool("background_process", "command", object{"action": "start"}),
}

const scriptedProvider = `"providers": {"scripted": {
  "baseUrl": "{url}", "api": "anthropic-messages", "apiKey": "dummy", "models": [{"id": "scripted", "name": "scripted"}]}}`

var pi = client{
	name: agent.Pi, npm: "@earendil-works/pi-coding-agent",
	args:     []string{"--offline", "--approve", "--model", "scripted/scripted", "-p", prompt},
	settings: map[string]string{".pi/agent/models.json": "{" + scriptedProvider + "}"},
	shell:    tool("bash", "command", nil), write: tool("write", "path", written),
}

var openClaw = client{
	name: agent.OpenClaw, npm: "openclaw",
	args: []string{"agent", "--local", "--agent", "main", "--message", prompt},
	settings: map[string]string{".openclaw/openclaw.json": `{
  "models": {` + scriptedProvider + `},
  "agents": {"defaults": {"model": {"primary": "scripted/scripted"}, "workspace": "{project}", "skipBootstrap": true}}
}
`},
	shell: tool("exec", "command", nil), write: tool("write", "path", written), shellIn: toolIn("exec", "workdir", nil),
}

var cline = client{
	name: agent.Cline, npm: "cline",
	args: []string{"--act", prompt},
	env:  []string{"CLINE_PLUGIN_IMPORT_TIMEOUT_MS=60000"}, // a busy machine can take more than the usual four seconds
	settings: map[string]string{".cline/data/settings/providers.json": `{
  "version": 1, "lastUsedProvider": "openai-compatible",
  "providers": {"openai-compatible": {
    "settings": {"provider": "openai-compatible", "model": "scripted", "baseUrl": "{url}/v1", "apiKey": "dummy"},
    "updatedAt": "2026-01-01T00:00:00.000Z", "tokenSource": "manual"}}
}`},
	shell: func(command string) call { return call{"run_commands", object{"commands": []string{command}}} },
	write: tool("editor", "path", object{"new_text": "written\n"}),
	secondShell: func(command string) call {
		return call{"run_commands", object{"commands": []any{"cd /",
			object{"command": "sh", "args": []string{"-c", command}}}}}
	},
}

var qwen = client{
	name: agent.Qwen, npm: "@qwen-code/qwen-code",
	args: []string{"-p", prompt, "--approval-mode", "yolo", "--auth-type", "openai"},
	env:  []string{"OPENAI_BASE_URL={url}/v1", "OPENAI_API_KEY=dummy", "OPENAI_MODEL=scripted"},
	settings: map[string]string{".qwen/settings.json": `{
  // Nothing leaves the machine.
  "general": {"enableAutoUpdate": false}, "privacy": {"usageStatisticsEnabled": false},
  "model": {"skipLoopDetection": true},
  "hooks": {"PreToolUse": ` + ownHook + `}
}
`},
	hasOwnHook: true,
	shell:      tool("run_shell_command", "command", nil), write: tool("write_file", "file_path", written),
	shellIn: toolIn("run_shell_command", "directory", nil),
	secondShell: func(command string) call {
		return call{"tool_call", object{"name": "monitor", "arguments": object{"command": command}}}
	},
}

var kimi = client{
	name: agent.Kimi, npm: "@moonshot-ai/kimi-code",
	args: []string{"-p", prompt},
	env: []string{
		"KIMI_MODEL_NAME=scripted", "KIMI_MODEL_PROVIDER_TYPE=anthropic", "KIMI_MODEL_BASE_URL={url}",
		"KIMI_MODEL_API_KEY=dummy", "KIMI_DISABLE_TELEMETRY=1",
	},
	settings: map[string]string{".kimi-code/config.toml": `[[hooks]]
event = "PreToolUse"
command = "touch {home}/own-hook-ran"
`},
	hasOwnHook: true, deaf: true,
	shell: tool("Bash", "command", nil), write: tool("Write", "path", written), shellIn: toolIn("Bash", "cwd", nil),
}

var droid = client{
	name: agent.Droid, npm: "droid",
	args: []string{"exec", "--skip-permissions-unsafe", "-m", "custom:scripted-0", prompt},
	settings: map[string]string{".factory/settings.json": `{
  "customModels": [{"model": "scripted", "displayName": "scripted", "provider": "anthropic", "baseUrl": "{url}", "apiKey": "dummy"}],
  "hooks": {"PreToolUse": ` + ownHook + `}
}
`},
	hasOwnHook: true,
	shell:      tool("Execute", "command", object{"summary": "A scripted call"}),
	write:      tool("Create", "file_path", written),
}

var cursor = client{
	name: agent.Cursor, npm: "@cursor/sdk", standIn: "testdata/cursor.mjs",
	args: []string{"{clients}/cursor", "{url}", prompt},
	settings: map[string]string{".cursor/hooks.json": `{
  "version": 1, // of the format
  "hooks": {"preToolUse": [{"command": "touch {home}/own-hook-ran"}]}
}
`},
	hasOwnHook: true,
	shell:      tool("Shell", "command", nil), write: tool("Write", "path", object{"fileText": "written\n"}),
	shellIn: toolIn("Shell", "workingDirectory", nil),
}
