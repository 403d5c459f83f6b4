package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Gemini is Gemini CLI.
const Gemini Client = "gemini-cli"

var gemini = Description{
	Name: Gemini, Title: "Gemini CLI", Tested: "0.72.0", Program: "gemini", marks: []string{"GEMINI_CLI"},
	ToDo: "Trust each project's folder: an untrusted one runs no hook, not even yours.",
	Settings: Settings{
		Folder:  Folder{Usual: ".gemini", Variable: "GEMINI_CLI_HOME", Below: ".gemini"},
		User:    Scope{File: "settings.json", Also: []string{"trustedFolders.json"}},
		Project: Scope{File: ".gemini/settings.json"},
		Managed: Managed{
			Linux: "/etc/gemini-cli", MacOS: "/Library/Application Support/GeminiCli",
			Windows: `C:\ProgramData\gemini-cli`,
			Scope:   Scope{File: "settings.json"}, Variable: "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
		},
		Events: []NamedEvent{
			{"BeforeTool", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"AfterTool", AfterTool}, {"BeforeAgent", Prompt},
		},
		Layout: Layout{
			Grouped: true, Typed: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Millisecond,
		},
		Loader: Loader{
			DropsFile: MatcherNoText, SparesOtherEvents: true,
			SkipsEntry: Misnested | NoType, Comments: true,
		},
		Switches:  []Switch{{Key: "hooksConfig.enabled", Off: "false"}},
		Obstacles: geminiObstacles,
	},
	// It prompts in spite of an approval. A question hangs a headless run, which cannot be told from another.
	protocol: protocol{
		sent: geminiSent, rephrase: geminiReply, halts: true,
		stillRunning: []string{"Command moved to background (PID"},
	},
	tools: []toolForm{
		{names: keys{"run_shell_command"}, read: runs, shell: &geminiShell, command: keys{"command"},
			dir: keys{"dir_path", "directory"}, background: keys{"is_background"}},
		{names: keys{"read_file"}, read: reads, path: keys{"file_path", "absolute_path"}},
		{names: keys{"grep_search", "search_file_content", "read_many_files"}, read: searches,
			path: keys{"dir_path", "path"}, filter: keys{"include", "include_pattern", "paths"}},
		{names: keys{"write_file"}, read: writes, path: keys{"file_path"}, text: keys{"content"}},
		{names: keys{"replace"}, read: edits, path: keys{"file_path"}, old: keys{"old_string"},
			text: keys{"new_string"}},
		{names: keys{"glob", "list_directory", "write_todos"}, kind: Harmless},
		{names: keys{"ask_user", "enter_plan_mode", "exit_plan_mode"}, kind: Conversational},
	},
}

var geminiShell = shell{unix: []tools.Language{bash}, windows: []tools.Language{tools.PowerShell}}

func geminiSent(payload object) bool {
	event := payload["hook_event_name"].Str
	return strings.HasSuffix(event, "Tool") || strings.HasSuffix(event, "Agent") ||
		event == "SessionStart" && payload.has("timestamp") && payload.has("transcript_path")
}

// geminiReply leaves out context before a call, which Gemini CLI has no use for.
func geminiReply(c *Call, r Reply, reply fields) Output {
	if c.Event == BeforeTool && !r.stops() {
		delete(reply, specific)
	}
	return reply.output()
}

func geminiObstacles(in Installation) (found []Obstacle) {
	for _, file := range in.Files {
		disabled := file.JSON.Get("hooksConfig.disabled")
		isListed := func(h Registration) bool { return hasText(disabled, cmp.Or(h.Name, h.Command)) }
		if slices.ContainsFunc(in.Hooks, isListed) {
			found = append(found, Obstacle{Blocking, "hooksConfig.disabled in " + file.Path + " lists the hook",
				"Remove it from that list."})
		}
	}
	checksTrust, _ := in.Setting("security.folderTrust.enabled")
	if checksTrust.Type == gjson.False || os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true" {
		return found
	}
	const skips = "Gemini CLI runs no hook in a folder that it does not trust, and "
	switch geminiTrust(in) {
	case "":
		return append(found, Obstacle{Doubtful, skips + "it has not been told about " + in.Project,
			"Trust each project's folder when Gemini CLI asks."})
	case "DO_NOT_TRUST":
		return append(found, Obstacle{Blocking, skips + "it does not trust " + in.Project,
			"Trust the folder with /permissions in Gemini CLI."})
	}
	return found
}

// geminiTrust follows Gemini CLI's own rule: the longest entry that covers a folder decides.
func geminiTrust(in Installation) (level string) {
	longest := 0
	path := cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(in.Dir, "trustedFolders.json"))
	for name, rule := range in.Load(path).ForEach {
		folder := name.Str
		if rule.Str == "TRUST_PARENT" {
			folder = filepath.Dir(folder)
		}
		if len(name.Str) > longest && in.isProjectIn(folder) {
			level, longest = rule.Str, len(name.Str)
		}
	}
	return level
}
