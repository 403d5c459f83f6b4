// Package mcp says what a call to an MCP server's tool amounts to: the SQL, the shell commands and the files in
// its input. Which fields hold them is written in catalog/mcp/tools.yml.
package mcp

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// Entry describes some tools. Each name in it is a glob, or several separated by `|`, over names in snake case.
// An entry that names no work says that the input is only text.
type Entry struct {
	// Server is empty if any server will do.
	Server, Tool string
	// The entry fits only if the input meets all of When and none of Unless.
	When, Unless []Condition

	// SQL and Shell name the fields that hold such code, and Directory the one that says where Shell runs.
	SQL, Shell, Directory string
	// Statement is the SQL that would do the same as the tool.
	Statement string
	// Command is the command that would do the same as the tool, with {field} for the value of a field.
	Command string

	// Path names the field that holds the files on which the tool has this Access. Text names the field with
	// the content that is written, or with the destination of a move.
	Access     effect.Op
	Path, Text string
}

// Condition holds if a field has a value that fits a glob, in any letter case.
type Condition struct{ Field, Value string }

// Work is what a call would do.
type Work struct {
	// Name is the reading of the tool's name that the catalog knows, or else the first.
	Name Name
	// SQL is in the input. Statement is not, and only says in SQL what the tool does.
	SQL       []string
	Statement string
	// Target names the database and the project that the SQL is for, as options of mcp__* in the catalog.
	Target []string
	// Shell holds shell lines, and Directory is where they run, or "".
	Shell     []string
	Directory string
	// Paths are files that the tool uses. Text is their new content, or the destination of a move.
	Access effect.Op
	Paths  []string
	Text   string
}

// Read finds the work in a call, whose input is JSON. Some clients join the names of server and tool with a
// character that either may hold, so it takes one or more readings of the name. The first entry that fits is used.
func Read(readings []Name, input string) Work {
	names := make([]Name, len(readings))
	for i, name := range readings {
		names[i] = name.inSnakeCase()
	}
	fields := readFields(input)
	for i := range entries {
		entry := &entries[i]
		if at := slices.IndexFunc(names, entry.isAbout); at >= 0 && entry.accepts(fields) {
			return entry.work(names[at], fields)
		}
	}
	return Work{Name: names[0]}
}

func (e *Entry) isAbout(name Name) bool {
	return glob.Any(e.Tool, name.Tool) && (e.Server == "" || glob.Any(e.Server, name.Server))
}

// accepts reports whether the input meets the conditions, and has a field that the entry would read.
func (e *Entry) accepts(input fields) bool {
	for _, condition := range e.When {
		if !input.meet(condition) {
			return false
		}
	}
	if slices.ContainsFunc(e.Unless, input.meet) {
		return false
	}
	readsFields := e.SQL != "" || e.Shell != "" || e.Path != ""
	return !readsFields || len(input.texts(e.SQL+"|"+e.Shell+"|"+e.Path)) > 0
}

func (e *Entry) work(name Name, input fields) Work {
	w := Work{
		Name: name, SQL: input.texts(e.SQL), Statement: e.Statement,
		Shell: input.shellLines(e.Shell), Directory: input.text(e.Directory),
		Access: e.Access, Paths: input.texts(e.Path), Text: input.text(e.Text),
	}
	if e.SQL != "" || e.Statement != "" {
		w.Target = input.words("--database={database|database_name|db_name} --project={project|project_id}")
	}
	if e.Command != "" {
		w.Shell = append(w.Shell, input.fill(e.Command))
	}
	return w
}
