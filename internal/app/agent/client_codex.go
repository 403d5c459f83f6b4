package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Codex is OpenAI's Codex CLI.
const Codex Client = "codex"

var codex = Description{
	Name: Codex, Title: "Codex", Tested: "0.177.3", Program: "codex",
	marks: []string{"CODEX_THREAD_ID", "CODEX_SANDBOX"},
	ToDo:  "Start `codex` and approve the hooks, and again when an entry changes. Until then it skips them silently.",
	Settings: Settings{
		Folder:  Folder{Usual: ".codex", Variable: "CODEX_HOME"},
		User:    Scope{File: "hooks.json", Also: []string{"config.toml"}},
		Project: Scope{File: ".codex/hooks.json", Also: []string{".codex/config.toml"}},
		Managed: Managed{Linux: "/etc/codex", MacOS: "/etc/codex",
			Scope: Scope{File: "hooks.json", Also: []string{"config.toml", "managed_config.toml", "requirements.toml"}}},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"PermissionRequest", Permission}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{
			Grouped: true, Typed: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			Before: [2]string{"onFailure", `"block"`},
		},
		Loader: Loader{
			SkipsEntry: Misnested, DropsFile: NoType | NoCommand | TimeoutNoNumber | MatcherNoText | EventNoList,
			Refuses: codexRefuses,
		},
		Switches: []Switch{
			{Key: "features.hooks", Off: "false"}, {Key: "features.codex_hooks", Off: "false"},
			{Key: "allow_managed_hooks_only", Off: "true", Managed: true},
		},
		Obstacles: codexObstacles,
	},
	// A question, an approval or a halt counts as a failed hook.
	protocol: protocol{sent: func(payload object) bool { return payload.has("turn_id") }},
	tools: []toolForm{
		// The model may pick another shell than the user's, and the payload does not show that.
		{names: keys{"Bash"}, read: runs, shell: &anyButCmd, command: keys{"command"}},
		{names: keys{"view_image"}, read: reads, path: keys{"path"}},
		{names: keys{"apply_patch"}, read: patches, text: keys{"command", "input", "patch", wholeInput}},
		{names: keys{"update_plan"}, kind: Harmless},
		{names: keys{"request_user_input"}, kind: Conversational},
	},
}

func codexRefuses(file SettingsFile) string {
	for key := range file.JSON.ForEach {
		if filepath.Ext(file.Path) == ".json" && key.Str != "hooks" && key.Str != "description" {
			return "the key " + key.Raw
		}
	}
	return ""
}

func codexObstacles(in Installation) (found []Obstacle) {
	for _, hook := range in.Hooks {
		if !hook.Managed {
			found = append(found, codexApproval(in, hook)...)
		}
	}
	return found
}

// codexApproval looks for the record that Codex keeps in the user's config.toml under FILE:EVENT:GROUP:HANDLER.
func codexApproval(in Installation, hook Registration) []Obstacle {
	const approve = "Start `codex`, and approve shellbrake's hooks when it asks or under /hooks."
	config := filepath.Join(in.Dir, "config.toml")
	position := fmt.Sprintf(":pre_tool_use:%d:%d", hook.Group, hook.Handler)
	var state gjson.Result
	for key, record := range in.Load(config).Get("hooks.state").ForEach {
		if file, ok := strings.CutSuffix(key.Str, position); ok && SameFile(file, hook.Path) {
			state = record
		}
	}
	switch {
	case state.Get("enabled").Type == gjson.False:
		return []Obstacle{{Blocking, "the hook is switched off in " + config, "Switch it on under /hooks in `codex`."}}
	case !state.Get("trusted_hash").Exists():
		return []Obstacle{{Pending, "Codex skips the hook, without a word, until you approve it", approve}}
	case isNewer(hook.Path, config):
		text := hook.Path + " has changed since you approved the hook, and Codex skips a new or changed entry"
		return []Obstacle{{Doubtful, text, approve}}
	}
	return nil
}

func isNewer(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.ModTime().After(second.ModTime())
}
