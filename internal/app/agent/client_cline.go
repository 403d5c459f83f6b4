package agent

import (
	"cmp"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// Cline is Cline CLI. Its script hooks can stop a call only by ending the run, so shellbrake is a plugin there.
const Cline Client = "cline"

var cline = Description{
	Name: Cline, Title: "Cline CLI", Tested: "3.0.76", Program: "cline",
	Settings: Settings{
		Folder:    Folder{Usual: ".cline", Variable: "CLINE_DIR"},
		User:      Scope{File: "plugins/shellbrake.js", Also: []string{"data/settings/global-settings.json"}},
		Project:   Scope{File: ".cline/plugins/shellbrake.js"},
		Events:    []NamedEvent{{"PreToolUse", BeforeTool}},
		Plugin:    clinePlugin,
		Patience:  2700 * time.Millisecond, // after three seconds, it runs the call
		Obstacles: clineObstacles,
	},
	// A headless run drops the reason of a question, and cannot be told from another.
	tools: []toolForm{
		{names: keys{"run_commands"}, read: clineCommands},
		{names: keys{"read_files"}, read: clineReads, path: keys{"path", "file_path", "filePath"}},
		{names: keys{"editor"}, read: clineEditor, path: keys{"path"}, old: keys{"old_text"}, text: keys{"new_text"}},
		{names: keys{"apply_patch"}, read: patches, text: keys{"input", wholeInput}},
		{names: keys{"search_codebase"}, kind: Harmless},
		{names: keys{"ask_question", "submit_and_exit"}, kind: Conversational},
	},
}

// A handler that throws lets the call run, so a denial is a returned value.
const clinePlugin = `let place, latestRun;
function beginTurn({ runId, messages }) {
  latestRun = runId;
  const parts = messages.filter(({ role }) => role === "user").flatMap(({ content }) => content);
  const prompt = parts.findLast(({ type }) => type === "text")?.text.replace(/<\/?user_input\b[^>]*>/g, "");
  return notify("UserPromptSubmit", { ...place, prompt });
}
export default {
  name: "shellbrake",
  manifest: { capabilities: ["hooks"] },
  setup(_, { session, cwd, workspaceInfo }) {
    place = { session_id: session?.sessionId, cwd: cwd ?? workspaceInfo?.rootPath };
    notify("SessionStart", place);
  },
  hooks: {
    async beforeTool({ toolCall: { toolCallId, toolName }, input, snapshot }) {
      if (!snapshot.parentAgentId && snapshot.runId !== latestRun) await beginTurn(snapshot);
      const stop = await before({ ...place, tool_use_id: toolCallId, tool_name: toolName, tool_input: input });
      return stop && { skip: true, reason: stop.reason };
    },
    async afterTool({ toolCall: { toolCallId } }) {
      const text = await after(toolCallId);
      return text ? { appendContext: text } : undefined;
    },
  },
};
`

// clineCommands takes every shape that Cline does, since it is hooked before it has brought them into one.
func clineCommands(_ toolForm, t *Tool, args object) error {
	t.Kind, t.Languages = Shell, AnyShell()
	t.Command = cmp.Or(joinCommands(args.first("commands", "cmd", wholeInput)), commandText(gjson.Parse(t.Input)))
	if t.Command == "" {
		return errNoCommand
	}
	return nil
}

func clineReads(f toolForm, t *Tool, args object) error {
	t.Kind = Files
	for _, file := range args.first(slices.Concat(keys{"files", "file_paths", "paths"}, f.path, keys{wholeInput})...).Array() {
		t.Uses = append(t.Uses, FileUse{Access: effect.Read, Path: cmp.Or(file.Str, fieldsOf(file).first(f.path...).Str)})
	}
	return nil
}

// clineEditor writes the whole file unless it is told where the text goes.
func clineEditor(f toolForm, t *Tool, args object) error {
	if args["old_text"].Str == "" && args["insert_line"].Type == gjson.Null {
		return writes(f, t, args)
	}
	return edits(f, t, args)
}

func clineObstacles(in Installation) []Obstacle {
	disabled, file := in.Setting("disabledPlugins")
	if slices.ContainsFunc(in.Hooks, func(h Registration) bool { return !hasText(disabled, h.Path) }) {
		return nil
	}
	return []Obstacle{{Blocking, "disabledPlugins in " + file + " lists the plugin", "Remove it from that list."}}
}
