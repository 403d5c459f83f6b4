package agent

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// Event is the moment at which the hook is called.
type Event uint8

// The events. Each client has its own names for them.
const (
	BeforeTool Event = iota
	Permission
	AfterTool
	Prompt
	SessionStart
	SessionEnd
	Other
)

// Call is a payload, in terms common to all clients.
type Call struct {
	Client Client
	Event  Event
	// Session identifies the conversation, and may be empty.
	Session, Transcript string
	// ID is the client's name for the tool call, the same before and after it. Some clients give none.
	ID string
	// Dir is where the tool runs. It is empty if the payload does not say.
	Dir string
	// Prompt is what the person has typed, on that event. It is empty if the client does not pass it on.
	Prompt string
	Tool

	// registeredFor is the client that --agent names, whose settings another client may be reading.
	registeredFor Client
	// eventName is the client's own name for the event.
	eventName string
	// native is set for a payload in the client's own protocol, if it also speaks Claude Code's.
	native bool
	// unattended is set if the client has said that nobody is there to ask.
	unattended bool
}

const maxPayload = 32 << 20

// ErrTooLarge reports a payload that is past the limit, and not known to be malformed.
var ErrTooLarge = errors.New("the payload is larger than 32 MiB")

// Unread returns a Call that is fit to reply to when nothing is known of the payload.
func Unread(registeredFor Client) Call {
	return Call{Client: registeredFor, registeredFor: registeredFor}
}

// Read decodes the first JSON value, and does not wait for the input to end.
// The Call is fit to reply to even if there is an error.
func Read(input io.Reader, registeredFor Client) (Call, error) {
	limited := &io.LimitedReader{R: input, N: maxPayload}
	buffered := bufio.NewReader(limited)
	if r, _, err := buffered.ReadRune(); err == nil && r != '\uFEFF' {
		_ = buffered.UnreadRune() // cannot fail straight after a read
	}
	var payload json.RawMessage
	call := Unread(registeredFor)
	decoder := json.NewDecoder(buffered)
	switch err := decoder.Decode(&payload); {
	case err != nil && limited.N == 0:
		// The envelope comes first, and tells which client and event the reply is for.
		head, _ := io.ReadAll(io.LimitReader(decoder.Buffered(), 64<<10))
		_ = call.decode(fieldsOf(gjson.ParseBytes(head)))
		if call.Event != BeforeTool {
			return Call{Client: call.Client, Event: Other}, nil
		}
		return call, ErrTooLarge
	case errors.Is(err, io.EOF):
		return call, errors.New("the payload is empty")
	case err != nil:
		return call, fmt.Errorf("the payload is not valid JSON: %w", err)
	case payload[0] != '{':
		return call, errors.New("the payload is not a JSON object")
	}
	err := call.decode(fieldsOf(gjson.ParseBytes(payload)))
	return call, err
}

func (c *Call) decode(payload object) error {
	sender := c.registeredFor.Description().sender(payload)
	if sender.translate != nil {
		sender.translate(c, payload)
	}
	c.Client, c.eventName = sender.Name, payload["hook_event_name"].Str
	c.Event = sender.event(c.eventName)
	c.Session, c.Transcript = payload["session_id"].String(), payload["transcript_path"].Str
	c.ID, c.Dir = payload.first("tool_use_id", "tool_call_id").Str, payload["cwd"].Str
	if c.Event == Prompt {
		c.readPrompt(payload)
	}
	if c.Event > AfterTool {
		return nil
	}

	name := payload["tool_name"].Str
	if name == "" && c.Event == BeforeTool {
		return errors.New("the payload names no tool")
	}
	var err error
	c.Tool, err = sender.readTool(name, payload["tool_input"])
	c.Outlives = c.Outlives || c.Kind == Shell && sender.isStillRunning(payload)
	if isAbsolute(c.Subdir) {
		c.Dir = c.Subdir
	} else if c.Subdir != "" {
		c.Dir = path.Join(c.Dir, c.Subdir)
	}
	if c.Event != BeforeTool && err != nil {
		c.Event, err = Other, nil
	}
	return err
}

// readPrompt takes only a person's prompt for one. A subagent's brief and a background task's notice come by the same
// event, and begin no turn.
func (c *Call) readPrompt(payload object) {
	c.Prompt = strings.TrimSpace(payload["prompt"].Str)
	isNotice := strings.HasPrefix(c.Prompt, "<task-notification>") || strings.HasPrefix(c.Prompt, "<system_notification>")
	if isNotice || payload.has("agent_id") {
		c.Event, c.Prompt = Other, ""
	}
}

func isAbsolute(file string) bool { return path.IsAbs(file) || filepath.IsAbs(file) }

// ShellPayload returns a payload by which the client's first tool, which is its shell, would run a command.
func (d *Description) ShellPayload(dir, command string) string {
	tool := d.tools[0].names[0]
	payload, _ := json.Marshal(fields{ // maps of strings always encode
		"hook_event_name": d.Events[0].Name, "session_id": "doctor", "cwd": dir,
		"tool_name": tool, "tool_input": fields{append(d.tools[0].command, "command")[0]: command},
	})
	return string(payload)
}
