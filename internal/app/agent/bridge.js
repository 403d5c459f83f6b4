import { spawn } from "node:child_process";

// Gives shellbrake an event. Rejects unless it answers in time.
function send(hook_event_name, call) {
  return new Promise((resolve, reject) => {
    const child = spawn(command[0], command.slice(1), { timeout, killSignal: "SIGKILL", windowsHide: true });
    let stdout = "", stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
    child.on("error", reject).on("close", (status, signal) => {
      if (status === 0) resolve(stdout);
      else if (child.killed) reject(new Error(`no answer in ${timeout} ms`));
      else reject(new Error(stderr.slice(0, 300) || `it ended with ${signal ?? status}`));
    });
    child.stdin.on("error", () => {}).end(JSON.stringify({ hook_event_name, ...call }));
  }).then((stdout) => JSON.parse(stdout || "{}"));
}

// The calls that have been let through, by their ids, each with any warning for the model.
// OpenClaw loads a plugin several times, and may tell one copy that a call begins and another that it has ended.
const running = (globalThis[Symbol.for(command.join(" "))] ??= new Map());

// Resolves to { reason, ask, halt } if the call must not go ahead as it is.
async function before(call) {
  let reply;
  try {
    reply = await send("PreToolUse", call);
  } catch (error) {
    return { reason: `${failure} (${error.message})` };
  }
  const { permissionDecision, permissionDecisionReason, additionalContext } = reply.hookSpecificOutput ?? {};
  if (permissionDecision !== "deny") running.set(call.tool_use_id, { call, warning: additionalContext });
  if (permissionDecision !== "deny" && permissionDecision !== "ask") return undefined;
  return { reason: permissionDecisionReason, ask: permissionDecision === "ask", halt: reply.continue === false };
}

// Resolves to what the model and the person should be told of a call that has ended, or "".
// It takes the client's name for the task, if the command goes on in the background.
async function after(id, backgroundTaskId) {
  const { call, warning } = running.get(id) ?? {};
  if (!running.delete(id)) return "";
  const reply = await notify("PostToolUse", { ...call, tool_response: { backgroundTaskId } });
  return [warning, reply.hookSpecificOutput?.additionalContext].filter(Boolean).join("\n");
}

// Sends an event at which a failure need not stop anything.
const notify = (event, call) => send(event, call).catch(() => ({}));
