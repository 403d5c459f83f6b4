package agent

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
)

// VSCode is the Copilot agent in Visual Studio Code. It reads Copilot CLI's hooks, so the two share one file.
const VSCode Client = "vscode"

var vsCode = Description{
	Name: VSCode, Title: "VS Code", Program: "code", Evidence: ".vscode",
	Settings: Settings{
		Folder:  Folder{Usual: ".copilot"},
		User:    Scope{File: copilotUserFile, Also: []string{"hooks/*.json"}},
		Project: Scope{File: copilotProjectFile, Also: []string{".github/hooks/*.json"}},
		Events:  copilotEvents, Layout: copilotLayout,
		Loader: Loader{OtherSpelling: "preToolUse"},
		Switches: []Switch{{Key: "chat.useHooks", Off: "false", Files: []string{
			"~/.config/Code/User/settings.json", "~/Library/Application Support/Code/User/settings.json",
			"~/AppData/Roaming/Code/User/settings.json", ".vscode/settings.json",
		}}},
	},
	protocol: protocol{
		sent: vsCodeSent, guests: []Client{VSCode, Copilot}, translate: vsCodePayload, rephrase: vsCodeReply,
		asks: true, approves: true, halts: true,
		stillRunning: []string{"may still be running in terminal ID", "was moved to the background using the ID"},
	},
	tools: []toolForm{
		{names: vsCodeTerminals, read: runs, shell: &anyButCmd, terminal: SameTerminal, command: keys{"command"},
			background: keys{"mode", "isBackground"}},
		{names: keys{"send_to_terminal"}, read: mayRun, shell: &anyButCmd, terminal: AnyTerminal,
			command: keys{"command"}, detached: true},
		{names: keys{"create_and_run_task", "run_task"}, read: vsCodeTask},
		{names: keys{"read_file", "readFile"}, read: reads, path: keys{"filePath"}},
		{names: keys{"grep_search"}, read: searches, filter: keys{"includePattern"}},
		{names: keys{"create_file", "createFile"}, read: writes, path: keys{"filePath", "path"}, text: keys{"content"}},
		{names: keys{"replace_string_in_file", "insert_edit_into_file"}, read: edits, path: keys{"filePath"},
			old: keys{"oldString"}, text: keys{"newString", "code"}},
		{names: keys{"multi_replace_string_in_file", "editFiles"}, read: vsCodeEdits, path: keys{"filePath"},
			old: keys{"oldString"}, text: keys{"newString"}},
		{names: keys{"deleteFile"}, read: deletes, path: keys{"filePath", "path"}},
		{names: keys{"apply_patch"}, read: patches, text: keys{"input"}},
		{names: keys{"list_dir", "file_search", "semantic_search", "manage_todo_list", "get_errors",
			"get_terminal_output"}, kind: Harmless},
	},
}

var vsCodeTerminals = []string{"run_in_terminal", "runTerminalCommand"}

// vsCodeSent tells its payloads from Copilot CLI's, which have no call id and no transcript.
func vsCodeSent(payload object) bool {
	return payload.has("hookEventName") || payload.has("timestamp") && payload.has("tool_use_id") ||
		strings.Contains(payload["transcript_path"].Str, "copilot-chat") ||
		slices.Contains(vsCodeTerminals, payload["tool_name"].Str)
}

func vsCodePayload(_ *Call, payload object) {
	payload.fill("hook_event_name", "hookEventName")
	payload.fill("session_id", "sessionId")
}

// vsCodeReply repeats a denial's reason, which VS Code shows to the person alone, as context for the model.
func vsCodeReply(c *Call, r Reply, reply fields) Output {
	if c.Event == BeforeTool && r.stops() && r.Action != catalog.Ask {
		reply.nested()["additionalContext"] = r.Reason
	}
	return reply.output()
}

// vsCodeEdits reads a list of edits, or of the names of the files to edit.
func vsCodeEdits(f toolForm, t *Tool, args object) error {
	t.Kind = Files
	for _, item := range args.first("replacements", "files").Array() {
		edit := fieldsOf(item)
		if item.Type == gjson.String {
			edit[f.path[0]] = item
		}
		if err := edits(f, t, edit); err != nil {
			return err
		}
	}
	return nil
}
