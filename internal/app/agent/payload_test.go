package agent

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

const payloads = "../../../testdata/payloads/"

var update = flag.Bool("update", false, "rewrite read.golden")

// capture is a payload that a real client sent.
type capture struct {
	name   string
	sender Client
	data   []byte
}

func captures(t testing.TB) (all []capture) {
	for _, sender := range Clients {
		folder, _, _ := strings.Cut(string(sender), "-")
		files, _ := filepath.Glob(payloads + folder + "/*.json")
		if len(files) == 0 {
			t.Fatal("no payloads from", sender)
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if sender.Description().Plugin != "" {
				data = asPluginSends(data)
			}
			all = append(all, capture{strings.TrimPrefix(file, payloads), sender, data})
		}
	}
	return all
}

// asPluginSends wraps the tool and input from a handler's arguments. The end-to-end test runs the plugins themselves.
func asPluginSends(arguments []byte) []byte {
	first := func(paths string) string { return gjson.GetBytes(arguments, "["+paths+"].0").Raw }
	return fmt.Appendf(nil, `{"hook_event_name":"PreToolUse","session_id":"s","cwd":"/home/dev/project",`+
		`"attended":true,"tool_name":%s,"tool_input":%s}`,
		first("input.tool,event.toolName,toolCall.toolName"),
		first("output.args,event.input,event.params,toolCall.input"))
}

// mayLackAgent reports whether a client's payloads can arrive through a hook that is not registered for it.
func mayLackAgent(sender Client) bool { return sender.Description().Plugin == "" }

func mustRead(t *testing.T, payload []byte, registeredFor Client) Call {
	t.Helper()
	call, err := Read(bytes.NewReader(payload), registeredFor)
	if err != nil {
		t.Fatalf("%v in %s", err, payload)
	}
	return call
}

func describe(c Call) string {
	text := [...]string{"before", "permission", "after", "prompt", "start", "end", "other"}[c.Event] + " " + c.Dir
	if c.Prompt != "" {
		text += fmt.Sprintf(" %q", c.Prompt)
	}
	if c.Name != "" {
		text += " " + [...]string{"unknown", "shell", "files", "harmless", "conversational"}[c.Kind]
	}
	if c.Command != "" {
		text += fmt.Sprintf(" %q", c.Command)
	}
	if slices.Equal(c.Languages, powerShellEverywhere.unix) {
		text += " in powershell"
	}
	if c.Outlives {
		text += " in the background"
	}
	if c.Guessed {
		text += " by a guess"
	}
	for _, tool := range c.MCP {
		text += " or " + tool.Server + ":" + tool.Name
	}
	for _, use := range c.Uses {
		text += " " + [...]string{
			effect.Read: "reads", effect.ReadTree: "searches", effect.Overwrite: "writes", effect.Edit: "edits",
			effect.Move: "moves", effect.Remove: "deletes",
		}[use.Access] + " " +
			use.Path
		if use.Text != "" {
			text += fmt.Sprintf(" %q", use.Text)
		}
	}
	return text
}

func TestCapturedPayloads(t *testing.T) {
	var got []byte
	for _, c := range captures(t) {
		call := mustRead(t, c.data, c.sender)
		if call.Client != c.sender || call.Session == "" {
			t.Errorf("%s: client %s, session %q", c.name, call.Client, call.Session)
		}
		got = fmt.Appendf(got, "%s: %s\n", c.name, describe(call))
		if marked := mustRead(t, append([]byte("\uFEFF"), c.data...), c.sender); !reflect.DeepEqual(marked, call) {
			t.Errorf("%s reads as %s after a byte order mark", c.name, describe(marked))
		}
		// Claude Code is the default, so this is a hook with no --agent.
		if !mayLackAgent(c.sender) {
			continue
		}
		unnamed := mustRead(t, c.data, Claude)
		if describe(unnamed) != describe(call) || call.Event == BeforeTool && unnamed.Client != c.sender {
			t.Errorf("%s without --agent reads as %s from %s", c.name, describe(unnamed), unnamed.Client)
		}
	}
	if *update {
		if err := os.WriteFile(payloads+"read.golden", got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(payloads + "read.golden"); !bytes.Equal(got, want) {
		t.Errorf("%s", diff.Diff("want", want, "got", got))
	}
}

// doctor says when each agent last called, so a session must not be put down to the agent whose settings hold the hook.
func TestSessionStartNamesItsSender(t *testing.T) {
	for _, c := range captures(t) {
		if call := mustRead(t, c.data, Claude); call.Event == SessionStart && c.sender != Codex &&
			call.Client != c.sender {
			t.Errorf("%s is put down to %s", c.name, call.Client)
		}
	}
}

func TestUnusualPayloads(t *testing.T) {
	tool := func(name, input string) string {
		return `{"cwd":"/p","tool_name":"` + name + `","tool_input":` + input + `}`
	}
	for _, c := range []struct{ name, payload, want string }{
		{"no event or directory", `{"tool_name":"Bash","tool_input":{"command":"ls"}}`, `before  shell "ls"`},
		{"the last command counts", tool("Bash", `{"command":"ls","command":"pwd"}`), `before /p shell "pwd"`},
		{"the last tool counts", `{"tool_name":"Glob","tool_input":{},"tool_name":"Bash","tool_input":{"command":"ls"}}`, `before  shell "ls"`},
		{"an escaped key", tool("Bash", `{"command":"ls","comm\u0061nd":"pwd"}`), `before /p shell "pwd"`},
		{"arguments as a string", tool("bash", `"{\"command\":\"ls\"}"`), `before /p shell "ls"`},
		{"text after the value", tool("Bash", `{"command":"ls"}`) + "\n}{", `before /p shell "ls"`},
		{"an absolute directory", tool("run_shell_command", `{"command":"ls","dir_path":"/q"}`), `before /q shell "ls"`},
		{"a socket monitor", tool("Monitor", `{"ws":{}}`), "before /p unknown"},
		{"a question", tool("AskUserQuestion", `{}`), "before /p conversational"},
		{"a filtered search", tool("Grep", `{"glob":"**/.env"}`), "before /p files searches . searches ./.env"},
		{"context is no change", tool("Edit", `{"file_path":"a","old_string":"x\ny","new_string":"x\nz"}`), `before /p files edits a "y\nz"`},
		{"several edits", tool("MultiEdit", `{"file_path":"a","edits":[{"old_string":"a","new_string":"b"},{"old_string":"c","new_string":"d"}]}`),
			`before /p files edits a "\na\nb\nc\nd"`},
		{"a whole patch", tool("apply_patch", `{"command":"*** Begin Patch\r\n*** Update File: a b\r\n*** Move to: c\n@@\n x\n-y\n+z\n  *** Delete File: d\n*** End Patch"}`),
			`before /p files edits a b "y\nz\n" moves a b "c" deletes d`},
		{"several filters", tool("Grep", `{"path":"/h","glob":"*.md,.aws/credentials {a,b}.pem !c"}`),
			"before /p files searches /h searches /h/*.md searches /h/.aws/credentials searches /h/a.pem searches /h/b.pem"},
		{"a new shell tool", tool("Terminal", `{"cmd":"ls","workdir":"sub"}`), `before /p/sub shell "ls" by a guess`},
		{"a new tool that takes words", tool("run_program", `{"command":["rm","a b"]}`), `before /p shell "'rm' 'a b'" by a guess`},
		{"a new tool with no command", tool("Paint", `{"colour":"red"}`), "before /p unknown"},
		{"a command that is not for a shell", tool("SlashCommand", `{"command":"/reset --hard"}`), "before /p unknown"},
		{"an MCP tool", tool("mcp__my_db__run", `{"command":"ls"}`), `before /p unknown "ls" or my_db:run`},
		{"an MCP tool of Gemini CLI's", tool("mcp_my_db_run", `{}`), "before /p unknown or my:db_run or my_db:run"},
		{"an unknown event", `{"hook_event_name":"Future","tool_name":"Bash"}`, "other "},
		{"a broken call that has already run", `{"hook_event_name":"PostToolUse","tool_name":"Bash"}`, "other  shell"},
	} {
		if got := describe(mustRead(t, []byte(c.payload), Claude)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// Keys prove little: Qwen Code's payloads have Copilot CLI's timestamp, and any client may add a turn_id.
func TestAgentFlagOutranksTheKeys(t *testing.T) {
	const payload = `{"hook_event_name":"PreToolUse","timestamp":"1","turn_id":"1",` +
		`"tool_name":"Bash","tool_input":{"command":"ls"}}`
	for _, client := range Clients {
		if call := mustRead(t, []byte(payload), client); call.Client != client && client.Description().guests == nil {
			t.Errorf("a hook registered for %s takes a call to be from %s", client, call.Client)
		}
	}
}

func TestEveryShapeOfClinesCommands(t *testing.T) {
	for input, want := range map[string]string{
		`{"commands":["cd a","ls"]}`:                     "(\ncd a\n)\n(\nls\n)",
		`{"commands":[{"command":"rm","args":["a b"]}]}`: "'rm' 'a b'",
		`{"commands":{"command":"ls"}}`:                  "ls",
		`{"commands":"ls"}`:                              "ls",
		`{"command":"rm","args":["a"]}`:                  "'rm' 'a'",
		`{"cmd":"ls"}`:                                   "ls",
		`["ls"]`:                                         "ls",
		`"ls"`:                                           "ls",
	} {
		if call := mustRead(t, []byte(`{"tool_name":"run_commands","tool_input":`+input+`}`),
			Cline); call.Command != want {
			t.Errorf("%s: got %q, want %q", input, call.Command, want)
		}
	}
}

// If a call counted as having run, the person would be taken to have let it through.
func TestKimiReportsADeniedCallAsAFailure(t *testing.T) {
	const payload = `{"hook_event_name":"PostToolUseFailure","tool_name":"Bash","tool_input":{"command":"ls"},` +
		`"error":{"message":"shellbrake blocked this"}}`
	if call := mustRead(t, []byte(payload), Kimi); call.Event != Other {
		t.Errorf("it reads as %s", describe(call))
	}
}

func TestBadPayloadsNameTheCause(t *testing.T) {
	for payload, cause := range map[string]string{
		"":                             "is empty",
		"\uFEFF \n":                    "is empty",
		`{"tool_name":"Bash","tool_in`: "not valid JSON",
		`{"tool_name":"a\qb"}`:         "not valid JSON",
		"\xff\xfe{\x00}\x00":           "not valid JSON",
		strings.Repeat("[", 1<<20):     "not valid JSON",
		`["Bash"]`:                     "not a JSON object",
		`{}`:                           "names no tool",
		`{"tool_name":"Bash"}`:         "no command text",
		`{"tool_name":"Write"}`:        "names no file",
		`{"tool_name":"Bash","tool_input":{"command":["ls"]}}`: "no command text",
	} {
		call, err := Read(strings.NewReader(payload), Claude)
		if err == nil || !strings.Contains(err.Error(), cause) || call.Event != BeforeTool {
			t.Errorf("%.40q: got %v, want %q", payload, err, cause)
		}
	}
	huge := `","tool_name":"` + strings.Repeat("x", maxPayload)
	if call, err := Read(strings.NewReader(`{"hook_event_name":"BeforeTool`+huge), Claude); !errors.Is(err,
		ErrTooLarge) || call.Client != Gemini {
		t.Errorf("past the limit: %v, from %s", err, call.Client)
	}
	if call, err := Read(strings.NewReader(`{"hook_event_name":"PostToolUse`+huge), Claude); err != nil ||
		call.Event != Other {
		t.Errorf("a huge result of a call that has run: %v, event %v", err, call.Event)
	}
}

func TestReadDoesNotWaitForTheEnd(t *testing.T) {
	reader, writer := io.Pipe()
	defer time.AfterFunc(2*time.Minute, func() {
		t.Error("Read waits for its input to end")
		_ = writer.Close()
	}).Stop()
	go fmt.Fprint(writer, `{"tool_name":"Bash","tool_input":{"command":"ls"}}`)
	if call, err := Read(reader, Claude); err != nil || call.Command != "ls" {
		t.Errorf("got %q, %v", call.Command, err)
	}
}
