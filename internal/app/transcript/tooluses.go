package transcript

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// ErrUnknownFormat is returned for a file in which no line is from a conversation.
var ErrUnknownFormat = errors.New("it is not a transcript of Claude Code or Codex")

// ToolUse is a tool call that the model made. Name and Input are as a hook would have got them.
type ToolUse struct {
	Agent                  agent.Client
	ID, Session, Dir, Name string
	Time                   time.Time
	Input                  gjson.Result
}

// ToolUses visits the tool calls of a transcript, in order.
func ToolUses(input io.Reader, visit func(ToolUse)) error {
	var codex codexLog
	recognised := false
	for reader := bufio.NewReader(input); ; {
		line, err := reader.ReadString('\n')
		row := gjson.Parse(strings.TrimPrefix(line, "\uFEFF"))
		switch kind := row.Get("type").Str; {
		case slices.Contains([]string{"session_meta", "turn_context", "response_item", "event_msg"}, kind):
			recognised = true
			codex.read(row, visit)
		case slices.Contains([]string{"user", "assistant", "summary"}, kind):
			recognised = true
			readClaude(row, visit)
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case !recognised:
			return ErrUnknownFormat
		default:
			return nil
		}
	}
}

func readClaude(row gjson.Result, visit func(ToolUse)) {
	if !strings.Contains(row.Raw, `"tool_use"`) {
		return
	}
	for _, block := range row.Get(`message.content.#(type=="tool_use")#`).Array() {
		visit(ToolUse{
			Agent: agent.Claude, ID: block.Get("id").Str, Name: block.Get("name").Str, Input: block.Get("input"),
			Session: row.Get("sessionId").Str, Dir: row.Get("cwd").Str, Time: row.Get("timestamp").Time(),
		})
	}
}
