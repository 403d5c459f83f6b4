// Stands in for Cursor, which needs a login. It takes calls from the scripted model, and puts each through the
// hook loader, the hook executor and the tool wrappers of @cursor/sdk.
//
//	node cursor.mjs FOLDER URL PROMPT [stdin]
//
// The SDK exports none of these, so they are picked out of its bundle by the names that they have in the tested version.
// Without "stdin", the executor gives a hook its payload as a here-document, as it does unless told otherwise.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { dirname } from "node:path";

const [folder, url, prompt, transport] = process.argv.slice(2);

const exposed = {
  "/dist/esm/index.js": (source) => `${source}
    globalThis.loadExecutor = () => Promise.all([X.e(596), X.e(931)]).then(() => X("./src/agent/local-executor.ts"));`,
  "/dist/esm/931.js": (source) => source.replace("function cH(", `
    globalThis.cursor = () => ({ loadHooks: aH, Shell: WW, Write: KW, context: (0, b.q6)() }); $&`),
};
registerHooks({
  load(address, context, next) {
    const loaded = next(address, context);
    const [, expose] = Object.entries(exposed).find(([file]) => address.endsWith(file)) ?? [];
    return expose ? { ...loaded, source: expose(String(loaded.source)) } : loaded;
  },
});
await import(`${folder}/node_modules/@cursor/sdk/dist/esm/index.js`);
await globalThis.loadExecutor();
const cursor = globalThis.cursor();

const project = process.cwd();
const hooks = await cursor.loadHooks({ projectRoot: project, workspaceRoots: [project] },
  { useCommandHookStdinTransport: transport === "stdin" });
for (const { message } of hooks.hooksConfig.errors) console.error(message);
const { hookExecutor } = hooks.createSessionRuntime();
const envelope = () => ({ conversation_id: `conversation-${process.pid}`, generation_id: "1", model: "scripted" });

const tools = {
  Shell({ command, workingDirectory }) {
    const { status, stdout, stderr } = spawnSync(process.env.SHELL, ["-c", command],
      { cwd: workingDirectory || project, encoding: "utf8" });
    return { case: status === 0 ? "success" : "failure", value: { stdout, stderr } };
  },
  Write({ path, fileText }) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, fileText);
    return { case: "success", value: { path } };
  },
};

async function nextCall(messages) {
  const body = JSON.stringify({ messages, tools: Object.keys(tools) });
  const stream = await (await fetch(`${url}/v1/chat/completions`, { method: "POST", body })).text();
  return JSON.parse(stream.match(/^data: (.*)/)[1]).choices[0].delta.tool_calls?.[0];
}

await hookExecutor.executeHookForStep("sessionStart", envelope());
const submitted = await hookExecutor.executeHookForStep("beforeSubmitPrompt", { ...envelope(), prompt });
if (submitted?.continue === false) throw new Error("a hook has refused the prompt");
const messages = [{ role: "user", content: prompt }];
for (let call; (call = await nextCall(messages)); ) {
  const { name, arguments: input } = call.function;
  const tool = new cursor[name]({ execute: async (_, args) => ({ result: tools[name](args) }) }, hookExecutor, envelope);
  const hookContextCollector = [];
  const { result } = await tool.execute(cursor.context, { ...JSON.parse(input), toolCallId: call.id }, { hookContextCollector });
  messages.push({ role: "tool", tool_call_id: call.id, content: JSON.stringify([result, hookContextCollector]) });
}
process.exit();
