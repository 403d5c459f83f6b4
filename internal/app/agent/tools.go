package agent

import (
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Kind is what a tool does.
type Kind uint8

// The kinds of tool.
const (
	Unknown Kind = iota
	Shell
	Files
	// Harmless tools only look things up or keep the agent's own notes.
	Harmless
	// Conversational tools talk to the user, so approving one would answer for them.
	Conversational
)

// Tool is one use of a tool.
type Tool struct {
	Name string
	Kind Kind
	// Input is the tool's arguments, as JSON.
	Input string
	// Command is what a Shell tool runs, and Subdir the directory that it asks for.
	Command, Subdir string
	// Languages are all that Command may be in, the likeliest first. Without any, it is for the user's own shell.
	Languages []tools.Language
	// Terminal says whether Command starts where the one before it ended, in which case the payload does not show that.
	// Dirs are the directories that the guard has worked out for it. Without any, it starts in the call's.
	Terminal Terminal
	Dirs     []string
	// Outlives is set if the client says that the command goes on after the event that reports its end.
	// A command that it has moved to the background while it ran shows that only in that event.
	Outlives bool
	Uses     []FileUse
	// MCP lists the ways to read an Unknown tool's name as that of an MCP server's tool, the likeliest first.
	// There are several where a client joins the two names with a character that either may hold.
	MCP []MCPTool
	// Guessed is set for a tool that shellbrake does not know, whose Command is taken from a likely argument.
	Guessed bool
}

// Terminal is the shell process that a command runs in.
type Terminal uint8

// The kinds of terminal.
const (
	// NewTerminal starts in the directory that the payload names.
	NewTerminal Terminal = iota
	// SameTerminal is the conversation's one shell, in which a `cd` lasts.
	SameTerminal
	// AnyTerminal may be either.
	AnyTerminal
)

// Summary is the shell command, or the files that another tool uses.
func (t Tool) Summary() string {
	text := t.Command
	for _, use := range t.Uses {
		text = strings.TrimSpace(text + " " + use.Path)
	}
	return text
}

// FileUse is one file that a tool uses.
type FileUse struct {
	Access effect.Op
	Path   string
	// Text is the new content for Overwrite, the lines that change for Edit, and the new path for Move.
	Text string
	// MayBeEdit is set for an Overwrite by a client that sends its edits as whole files too.
	MayBeEdit bool
	// Sieve says what a search leaves out.
	Sieve effect.Sieve
}

// Over returns what a use that MayBeEdit does to a file's present text. It is an edit if half the lines stay.
func (u FileUse) Over(present string) FileUse {
	written := map[string]bool{}
	for line := range strings.Lines(u.Text) {
		written[strings.TrimSpace(line)] = true
	}
	kept, dropped := 0, 0
	for line := range strings.Lines(present) {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case written[line]:
			kept++
		default:
			dropped++
		}
	}
	if kept == 0 || kept < dropped {
		return u
	}
	return FileUse{Access: effect.Edit, Path: u.Path, Text: changedLines(present, u.Text)}
}
