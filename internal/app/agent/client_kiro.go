package agent

import (
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// Kiro is the editor of that name from version 1.0, and its CLI from version 3.
const Kiro Client = "kiro"

var kiro = Description{
	Name: Kiro, Title: "Kiro", Program: "kiro-cli",
	ToDo: "For the editor, use `--project`: only the CLI reads your own file.",
	Settings: Settings{
		Folder:  Folder{Usual: ".kiro"},
		User:    Scope{File: "hooks/shellbrake.json"},
		Project: Scope{File: ".kiro/hooks/shellbrake.json"},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart},
			{"PostToolUse", AfterTool}, {"UserPromptSubmit", Prompt},
		},
		Layout:    Layout{Triggers: true, CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second, FailsOpen: true},
		Obstacles: kiroObstacles,
	},
	protocol: protocol{sent: kiroSent, rephrase: kiroReply},
	tools: []toolForm{
		{names: keys{"execute_bash"}, read: runs, terminal: AnyTerminal, command: keys{"command"},
			dir: keys{"cwd", "working_dir"}},
		{names: keys{"execute_pwsh"}, read: runs, shell: &powerShellEverywhere, terminal: AnyTerminal,
			command: keys{"command"}, dir: keys{"cwd"}},
		{names: keys{"control_bash_process"}, read: mayRun, command: keys{"command"}, dir: keys{"cwd"}, detached: true},
		{names: keys{"read_file"}, read: reads, path: keys{"path"}},
		{names: keys{"fs_write"}, read: writes, path: keys{"path"}, text: keys{"text"}},
		{names: keys{"fs_append", "str_replace"}, read: edits, path: keys{"path"}, old: keys{"oldStr"},
			text: keys{"newStr", "text"}},
		{names: keys{"delete_file"}, read: deletes, path: keys{"targetFile"}},
		{names: keys{"smart_relocate"}, read: kiroMove, path: keys{"sourcePath"}},
		{names: keys{"file_search", "get_process_output", "todo_list"}, kind: Harmless},
	},
}

func kiroSent(payload object) bool {
	return slices.Contains([]string{"execute_bash", "execute_pwsh", "control_bash_process", "fs_write", "fs_append",
		"delete_file", "smart_relocate"}, payload["tool_name"].Str) || payload["tool_input"].Get("oldStr").Exists()
}

func kiroMove(f toolForm, t *Tool, args object) error {
	return f.use(t, effect.Move, args, args["destinationPath"].Str)
}

// kiroReply denies by its status, and the model reads standard error. Standard output would go into its context.
func kiroReply(c *Call, r Reply, _ fields) Output {
	if c.Event == BeforeTool && r.stops() {
		return Output{Stderr: r.text() + "\n", Status: 2}
	}
	return Output{Stdout: r.Reason}
}

func kiroObstacles(in Installation) []Obstacle {
	if slices.ContainsFunc(in.Hooks, func(h Registration) bool { return h.InProject }) {
		return nil
	}
	return []Obstacle{{Doubtful, "Kiro's CLI reads your own hooks, but its editor may read only a project's",
		"For the editor, run `shellbrake install --agent kiro --project`."}}
}
