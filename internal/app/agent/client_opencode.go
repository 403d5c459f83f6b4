package agent

// OpenCode is the client of that name.
const OpenCode Client = "opencode"

var openCode = Description{
	Name: OpenCode, Title: "OpenCode", Tested: "1.19.5", Program: "opencode", marks: []string{"OPENCODE_PID"},
	Settings: Settings{
		Folder:  Folder{Usual: ".config/opencode", Variable: "XDG_CONFIG_HOME", Below: "opencode"},
		User:    Scope{File: "plugins/shellbrake.js"},
		Project: Scope{File: ".opencode/plugins/shellbrake.js"},
		Events:  []NamedEvent{{"PreToolUse", BeforeTool}},
		Plugin:  openCodePlugin,
	},
	protocol: protocol{joinsMCP: true},
	tools: []toolForm{
		{names: keys{"bash"}, read: runs, shell: &loginOnUnix, command: keys{"command"}, dir: keys{"workdir"}},
		{names: keys{"read"}, read: reads, path: keys{"filePath"}},
		{names: keys{"grep"}, read: searches, path: keys{"path"}, filter: keys{"include"}},
		{names: keys{"write"}, read: writes, path: keys{"filePath"}, text: keys{"content"}},
		{names: keys{"edit", "multiedit"}, read: edits, path: keys{"filePath"}, old: keys{"oldString"},
			text: keys{"newString"}, each: keys{"edits"}},
		{names: keys{"apply_patch", "patch"}, read: patches, text: keys{"patchText"}},
		{names: keys{"glob", "list", "todowrite", "todoread"}, kind: Harmless},
		{names: keys{"question"}, kind: Conversational},
		{names: keys{"task"}}, // whose "command" is not for a shell
	},
}

// A subagent has a session of its own, and belongs to the conversation of the one that started it.
// Only an exception stops a call, and a tool that throws has no "tool.execute.after".
const openCodePlugin = `export const Shellbrake = async ({ directory: cwd }) => {
  const parents = new Map();
  const conversation = (id) => (parents.has(id) ? conversation(parents.get(id)) : id);
  return {
    async event({ event: { type, properties: { info, part } = {} } }) {
      if (type === "session.created" && info.parentID) parents.set(info.id, info.parentID);
      else if (type === "session.created") await notify("SessionStart", { session_id: info.id, cwd });
      else if (part?.state?.status === "error") await after(part.callID);
    },
    async "chat.message"({ sessionID }, { parts }) {
      const typed = parts.filter((part) => !part.synthetic);
      if (parents.has(sessionID) || !typed.length) return;
      await notify("UserPromptSubmit", { session_id: sessionID, cwd, prompt: typed.find((part) => part.text)?.text });
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const session_id = conversation(sessionID);
      const stop = await before({ session_id, cwd, tool_use_id: callID, tool_name: tool, tool_input: args });
      if (stop) throw new Error(stop.reason);
    },
    async "tool.execute.after"({ callID }, result) {
      const text = await after(callID);
      if (text && Array.isArray(result.content)) result.content.push({ type: "text", text });
      else if (text) result.output += "\n" + text;
      if (text && typeof result.metadata?.output === "string") result.metadata.output += "\n" + text;
    },
  };
};
`
