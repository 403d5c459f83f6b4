package agent

import (
	"strings"
	"testing"
)

func TestOnlyAPersonsPromptBeginsATurn(t *testing.T) {
	const event = `{"hook_event_name":"UserPromptSubmit",`
	for _, c := range []struct {
		sender        Client
		payload, want string
	}{
		{Claude, event + `"prompt":" Tidy up\n"}`, `prompt  "Tidy up"`},
		{Claude, event + `"prompt":""}`, "prompt "},
		{Claude, event + `"prompt":"\n<task-notification>done"}`, "other "},
		{Copilot, event + `"prompt":"<system_notification>done"}`, "other "},
		{Cursor, `{"hook_event_name":"beforeSubmitPrompt","workspace_roots":["/p"],"prompt":"Tidy"}`, `prompt /p "Tidy"`},
		{Goose, `{"event":"UserPromptSubmit","message":"Tidy"}`, `prompt  "Tidy"`},
		{Windsurf, `{"agent_action_name":"pre_user_prompt","tool_info":{"user_prompt":"Tidy"}}`, `prompt  "Tidy"`},
	} {
		if got := describe(mustRead(t, []byte(c.payload), c.sender)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.payload, got, c.want)
		}
	}
}

func TestCommandsThatOutliveTheirEvent(t *testing.T) {
	for _, c := range []struct {
		sender                  Client
		tool, arguments, result string
		want                    bool
	}{
		{Claude, "Bash", "", `"tool_response":{"stdout":"","backgroundTaskId":"b1"}`, true},
		{Claude, "Bash", "", `"tool_response":{"stdout":"{\"backgroundTaskId\":\"b1\"}"}`, false},
		{Gemini, "run_shell_command", `,"is_background":true`, `"tool_response":{}`, true},
		{Gemini, "run_shell_command", "", `"tool_response":{"llmContent":"Command moved to background (PID: 7)."}`, true},
		{Qwen, "run_shell_command", "", `"tool_response":{"llmContent":"Foreground command \"x\" promoted to background as bg_1."}`, true},
		{Kimi, "Bash", "", `"tool_output":"task_id: bash-1\npid: 17\nstatus: running\nautomatic_notification: true"`, true},
		{Kimi, "Bash", "", `"tool_output":"hi\n"`, false},
		{Copilot, "Bash", "", `"tool_result":{"text_result_for_llm":"<command with shellId: 0 is still running after 30 seconds.>"}`, true},
		{Cursor, "Shell", "", `"tool_output":"{\"shell_id\":3,\"pid\":17}"`, true},
		{Cursor, "Shell", "", `"tool_output":"{\"output\":\"\",\"exitCode\":0}"`, false},
		{Cursor, "Shell", `,"timeout":3000`, `"tool_output":"{\"exitCode\":0}","duration":3004.2`, true},
		{Cursor, "Shell", `,"timeout":3000`, `"tool_output":"{\"exitCode\":0}","duration":41`, false},
		{Claude, "Bash", `,"run_in_background":true`, `"tool_response":{}`, true},
		{Droid, "Execute", `,"fireAndForget":true`, `"tool_response":""`, true},
		{Copilot, "Bash", `,"mode":"async"`, `"tool_result":{}`, true},
		{OpenClaw, "exec", `,"background":true`, `"tool_response":{}`, true},
		{VSCode, "run_in_terminal", `,"mode":"async","isBackground":false`, `"tool_response":""`, true},
		{VSCode, "run_in_terminal", `,"isBackground":true`, `"tool_response":""`, true},
		{VSCode, "run_in_terminal", `,"mode":"sync"`, `"tool_response":""`, false},
		{VSCode, "run_in_terminal", `,"mode":"sync"`, `"tool_response":"The command may still be running in terminal ID 4."`, true},
	} {
		payload := `{"hook_event_name":"PostToolUse","tool_name":"` + c.tool + `","tool_input":{"command":"x"` + c.arguments + `},` + c.result + `}`
		if call := mustRead(t, []byte(payload), c.sender); call.Event != AfterTool || call.Outlives != c.want {
			t.Errorf("%s: %s reads as %s", c.sender, payload, describe(call))
		}
		// Before the call, only an argument can say so.
		before := `{"hook_event_name":"PreToolUse","tool_name":"` + c.tool + `","tool_input":{"command":"x"` + c.arguments + `}}`
		asksForIt := strings.Contains(c.arguments, "true") || strings.Contains(c.arguments, "async")
		if call := mustRead(t, []byte(before), c.sender); call.Event != BeforeTool || call.Outlives != asksForIt {
			t.Errorf("%s: %s reads as %s", c.sender, before, describe(call))
		}
	}
}
