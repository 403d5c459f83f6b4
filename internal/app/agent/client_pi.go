package agent

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Pi is the coding agent of that name.
const Pi Client = "pi"

var pi = Description{
	Name: Pi, Title: "Pi", Tested: "1.10.0", Program: "pi", marks: []string{"PI_CODING_AGENT"},
	ToDo: "With `--project`, trust the folder.",
	Settings: Settings{
		Folder:    Folder{Usual: ".pi/agent", Variable: "PI_CODING_AGENT_DIR"},
		User:      Scope{File: "extensions/shellbrake.js", Also: []string{"settings.json"}},
		Project:   Scope{File: ".pi/extensions/shellbrake.js", Also: []string{".pi/settings.json"}},
		Events:    []NamedEvent{{"PreToolUse", BeforeTool}},
		Plugin:    piPlugin,
		Obstacles: piObstacles,
	},
	protocol: protocol{translate: piPayload, asks: true, halts: true},
	tools: []toolForm{
		{names: keys{"bash"}, read: runs, shell: &bashEverywhere, command: keys{"command"}},
		{names: keys{"powershell"}, read: runs, command: keys{"command"}, shell: &powerShellEverywhere},
		{names: keys{"read", "write", "edit", "grep"}, read: piFiles},
		{names: keys{"ls", "find"}, kind: Harmless},
	},
}

const piPlugin = `export default function shellbrake(pi) {
  const place = (ctx) => ({ session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, attended: ctx.hasUI });
  pi.on("session_start", async (_, ctx) => {
    const { systemMessage } = await notify("SessionStart", place(ctx));
    if (systemMessage) ctx.ui.notify(systemMessage, "warning");
  });
  pi.on("session_shutdown", (_, ctx) => notify("SessionEnd", place(ctx)));
  pi.on("input", async ({ text, source }, ctx) => {
    if (source !== "extension") await notify("UserPromptSubmit", { ...place(ctx), prompt: text });
  });
  pi.on("tool_call", async ({ toolCallId, toolName, input }, ctx) => {
    const stop = await before({ ...place(ctx), tool_use_id: toolCallId, tool_name: toolName, tool_input: input });
    if (!stop || (stop.ask && (await ctx.ui.confirm("shellbrake", stop.reason)))) return undefined;
    running.delete(toolCallId);
    return { block: true, reason: stop.reason, terminate: stop.halt };
  });
  pi.on("tool_result", async ({ toolCallId, content }, ctx) => {
    const text = await after(toolCallId);
    if (!text) return undefined;
    ctx.ui.notify(text, "warning");
    return { content: [...content, { type: "text", text }] };
  });
}
`

func piPayload(c *Call, payload object) { c.unattended = payload["attended"].Type != gjson.True }

// piFiles reads a file tool's call. Pi takes "@name" for "name".
func piFiles(_ toolForm, t *Tool, args object) error {
	if file, ok := strings.CutPrefix(args["path"].Str, "@"); ok {
		args.setText("path", file)
	}
	switch t.Name {
	case "read":
		return reads(toolForm{path: keys{"path"}}, t, args)
	case "write":
		return writes(toolForm{path: keys{"path"}, text: keys{"content"}}, t, args)
	case "edit":
		return edits(toolForm{path: keys{"path"}, old: keys{"oldText"}, text: keys{"newText"}, each: keys{"edits"}}, t, args)
	}
	return searches(toolForm{path: keys{"path"}, filter: keys{"glob"}}, t, args)
}

func piObstacles(in Installation) (found []Obstacle) {
	for _, file := range in.Files {
		for _, entry := range file.JSON.Get("extensions").Array() {
			if strings.Contains(entry.Str, "shellbrake") && strings.ContainsAny(entry.Str[:1], "-!") {
				found = append(found, Obstacle{Blocking, "the extension is switched off in " + file.Path,
					"Switch it on with `pi config`."})
			}
		}
	}
	if in.isOnlyInProject() {
		found = append(found, Obstacle{
			Doubtful, "Pi skips a project's extensions until it trusts the folder",
			"Trust the folder when Pi asks, or pass --approve to a headless run.",
		})
	}
	return found
}
