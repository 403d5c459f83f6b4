// Package agent describes the coding agents: how each calls a hook, what it obeys, and where it keeps its settings.
//
// All that is particular to a client is in its client_NAME.go. To add one, write that file and list it below.
// The guarded paths, install, doctor, completion and the manual's table follow from it,
// the first and the last by `go generate`.
package agent

import (
	"os"
	"slices"
)

//go:generate go run ./internal/generate
//go:generate go generate ../../../catalog

// Client names a coding agent, as --agent takes it.
type Client string

// descriptions is plain data, so that it costs nothing when the process starts.
var descriptions = [...]*Description{
	&claude, &gemini, &codex, &copilot,
	&openCode, &kilo, &pi, &openClaw, &cline, &qwen, &kimi, &droid,
	&cursor, &vsCode, &windsurf, &goose, &devin, &kiro, &antigravity,
}

// Description is all that shellbrake knows of a client.
type Description struct {
	Name  Client
	Title string
	// Tested is the version that the end-to-end test drives. A client known only from its documentation has none.
	Tested string
	// Program is its name on the PATH, and Evidence a folder in the home directory that shows that it is in use.
	// Evidence is needed only if that is not the folder of its settings.
	Program, Evidence string
	// ToDo is what the user must do after install, for the manual.
	ToDo string
	// marks are variables that it sets for the commands that it runs.
	marks []string

	Settings
	protocol
	tools []toolForm
}

// Clients lists the names of all.
var Clients = names()

func names() (all [len(descriptions)]Client) {
	for i, d := range descriptions {
		all[i] = d.Name
	}
	return all
}

// Description returns what is known of the client. One with no name is Claude Code.
func (c Client) Description() *Description {
	for _, d := range descriptions {
		if d.Name == c {
			return d
		}
	}
	return &claude
}

// Dir returns the folder of the user's settings.
func (c Client) Dir(home string) string { return c.Description().Folder.in(home) }

// Mark returns a variable of this process that shows that an agent has started it, or "".
func Mark() string {
	for _, d := range descriptions {
		if i := slices.IndexFunc(d.marks, func(name string) bool { return os.Getenv(name) != "" }); i >= 0 {
			return d.marks[i]
		}
	}
	return ""
}
