package transcript

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// codexLog is what earlier rows of a Codex log have said about the later ones.
type codexLog struct {
	session, dir string
	seen         map[string]bool
}

func (c *codexLog) read(row gjson.Result, visit func(ToolUse)) {
	payload := row.Get("payload")
	use := ToolUse{Agent: agent.Codex, ID: payload.Get("call_id").Str, Name: payload.Get("name").Str}
	switch cmp.Or(payload.Get("type").Str, row.Get("type").Str) {
	case "session_meta":
		c.session, c.dir = payload.Get("id").Str, payload.Get("cwd").Str
	case "turn_context":
		c.dir = cmp.Or(payload.Get("cwd").Str, c.dir)
	case "function_call":
		use.Input = gjson.Parse(payload.Get("arguments").Str)
		if slices.Contains([]string{"exec_command", "shell_command", "shell"}, use.Name) {
			use.asShell(use.Input.Get("[cmd,command].0"), use.Input.Get("workdir").Str)
		}
	case "custom_tool_call":
		use.Input = payload.Get("input")
	case "local_shell_call":
		use.asShell(payload.Get("action.command"), payload.Get("action.working_directory").Str)
	case "item_completed": // the only trace of a command that Codex's JavaScript tool has run
		if item := payload.Get("item"); item.Get("type").Str == "CommandExecution" {
			use.ID = item.Get("id").Str
			use.asShell(item.Get("command"), pathOf(item.Get("cwd").Str))
		}
	}
	if !use.Input.Exists() || use.ID != "" && c.seen[use.ID] {
		return
	}
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	c.seen[use.ID] = true
	if !filepath.IsAbs(use.Dir) {
		use.Dir = filepath.Join(c.dir, use.Dir)
	}
	use.Session, use.Time = c.session, row.Get("timestamp").Time()
	visit(use)
}

// asShell makes the use a shell command, which Codex logs as code or as a program and its arguments.
func (u *ToolUse) asShell(command gjson.Result, dir string) {
	code := command.Str
	words := command.Array()
	if len(words) == 3 && slices.Contains([]string{"-c", "-lc"}, words[1].Str) && strings.HasSuffix(words[0].Str, "sh") {
		code = words[2].Str
	} else if command.IsArray() {
		for _, word := range words {
			code = strings.TrimSpace(code + " " + argv.Quote(word.Str))
		}
	}
	input, _ := json.Marshal(map[string]string{"command": code}) // strings always encode
	u.Name, u.Input, u.Dir = "Bash", gjson.ParseBytes(input), dir
}

// pathOf returns the path of a file: URL, or else the text itself.
func pathOf(location string) string {
	file, err := url.Parse(location)
	if err != nil || file.Scheme != "file" {
		return location
	}
	if rest := strings.TrimPrefix(file.Path, "/"); filepath.VolumeName(rest) != "" { // as in /C:/shop
		return rest
	}
	return file.Path
}
