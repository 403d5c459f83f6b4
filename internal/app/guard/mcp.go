package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/mcp"
	"github.com/shellbrake/shellbrake/parse"
)

// parseMCP lists the commands in a call to a tool that is not a client's shell or file tool. For an MCP tool,
// the first stands for the call itself, and is the parent of the code in its input.
func (g *Guard) parseMCP(tool agent.Tool, files parse.Files) parse.Line {
	work := mcp.Read(readings(tool), tool.Input)
	var line parse.Line
	if len(work.Shell) > 0 {
		line = g.parseShell(agent.Tool{Command: script(work), Languages: agent.AnyShell()}, files)
	}
	for _, sql := range work.SQL {
		line.Commands = append(line.Commands, g.query(sql, sql))
	}
	if work.Statement != "" {
		line.Commands = append(line.Commands, g.query(work.Statement, tool.Name))
	}
	if len(tool.MCP) > 0 {
		words := argv.Of(work.Name.String(), work.Name.Server, work.Name.Tool)
		words = append(words, argv.Of(work.Target...)...)
		call := &parse.Command{Words: words, Source: tool.Name, Dir: g.dir}
		for _, c := range line.Commands {
			c.Parent = cmp.Or(c.Parent, call)
		}
		line.Commands = slices.Insert(line.Commands, 0, call)
	}
	for _, use := range fileUses(work) {
		line.Commands = append(line.Commands, g.fileCommand(tool.Name, use))
	}
	return line
}

func (g *Guard) query(sql, source string) *parse.Command {
	return &parse.Command{Kind: parse.Query, Words: []parse.Word{{Text: sql}}, Source: source, Dir: g.dir}
}

// Summary says for the log what a call does. Of an MCP tool's input, which may be large or private, it gives only
// the code and the paths.
func Summary(tool agent.Tool) string {
	if tool.Kind != agent.Unknown {
		return tool.Summary()
	}
	work := mcp.Read(readings(tool), tool.Input)
	return strings.Join(slices.Concat([]string{tool.Name}, work.SQL, work.Shell, work.Paths), " ")
}

// mcpScript returns the shell text in a call's input, or "".
func mcpScript(tool agent.Tool) string {
	return strings.Join(mcp.Read(readings(tool), tool.Input).Shell, "\n")
}

// readings lists what a tool's name may mean. Unless a doubled underscore marks a server, it may be a client's own.
func readings(tool agent.Tool) []mcp.Name {
	var names []mcp.Name
	for _, reading := range tool.MCP {
		names = append(names, mcp.Name{Server: reading.Server, Tool: reading.Name})
	}
	if len(names) == 0 || !strings.Contains(tool.Name, "__") {
		names = append(names, mcp.Name{Tool: tool.Name})
	}
	return names
}

// script joins the shell lines of a call, after a change to their directory.
func script(work mcp.Work) string {
	lines := strings.Join(work.Shell, "\n")
	if work.Directory == "" {
		return lines
	}
	dir := argv.Quote(work.Directory)
	if rest, inHome := strings.CutPrefix(work.Directory+"/", "~/"); inHome {
		dir = "~/" + argv.Quote(rest)
	}
	return "cd -- " + dir + " || exit\n" + lines
}

func fileUses(work mcp.Work) []agent.FileUse {
	uses := make([]agent.FileUse, len(work.Paths))
	for i, file := range work.Paths {
		uses[i] = agent.FileUse{Access: work.Access, Path: file, Text: work.Text}
	}
	return uses
}
