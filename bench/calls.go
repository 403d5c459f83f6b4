//go:build unix

package main

import (
	"encoding/json"
	"path/filepath"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// editedFile gets new content before each run of a subject that saves, so that there is something to copy.
const editedFile = "notes/todo.md"

var (
	beforeEvent = []string{"PreToolUse"}
	bothEvents  = []string{"PreToolUse", "PostToolUse"}
	promptEvent = []string{"UserPromptSubmit"}
)

// call is one use of a tool, or a prompt if it has none.
type call struct {
	tool  string
	input map[string]string
	// conversation keeps the memory of one subject's stops from stopping another's calls.
	conversation string
}

func shellCalls(tool string, commands ...string) (calls []call) {
	for _, command := range commands {
		calls = append(calls, call{tool, map[string]string{"command": command, "description": "A step"}, commands[0]})
	}
	return calls
}

func powerShellCalls() []call {
	return shellCalls("PowerShell",
		"Get-ChildItem -Recurse src | Select-Object -First 20",
		"Get-Content README.md -TotalCount 40",
		"git status; git log --oneline -5",
		"Select-String -Path src/*.py -Pattern 'def '",
	)
}

func stoppedCalls() []call {
	return shellCalls("Bash", "git reset --hard", "git clean -fd", "rm -rf src")
}

func unknownCalls() []call { return shellCalls("Bash", "some-generator --all") }

func writeCalls(at fixture.Sandbox) []call {
	input := map[string]string{"file_path": filepath.Join(at.Project, editedFile), "content": "new\n"}
	return []call{{"Write", input, "write"}}
}

// payload is what Claude Code sends for an event of a call.
func (c call) payload(at fixture.Sandbox, event, id string) []byte {
	fields := map[string]any{
		"session_id": c.conversation, "transcript_path": filepath.Join(at.Home, "transcript.jsonl"), "cwd": at.Project,
		"permission_mode": "default", "hook_event_name": event,
	}
	if c.tool == "" {
		fields["prompt"] = "Go on with step " + id
	} else {
		fields["tool_name"], fields["tool_input"], fields["tool_use_id"] = c.tool, c.input, id
	}
	data, _ := json.Marshal(fields) // strings always encode
	return data
}
