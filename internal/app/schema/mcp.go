package schema

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/mcp"
)

// DecodeMCP reads the catalog's list of MCP tools.
func DecodeMCP(name string, data []byte) ([]mcp.Entry, []Problem) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, []Problem{syntaxProblem(name, err)}
	}
	d := decoder{file: name}
	var entries []mcp.Entry
	for _, list := range document.Content {
		d.items(list, func(item *yaml.Node) { entries = append(entries, d.mcpEntry(item)) })
	}
	return entries, d.problems
}

var mcpAccess = map[string]effect.Op{
	"reads": effect.Read, "searches": effect.ReadTree, "writes": effect.Overwrite, "edits": effect.Edit,
	"moves": effect.Move, "deletes": effect.Remove,
}

func (d *decoder) mcpEntry(node *yaml.Node) mcp.Entry {
	keys := []string{
		"server", "tool", "when", "unless", "sql", "shell", "directory", "statement", "command", "reads",
		"searches", "writes", "edits", "moves", "deletes", "content", "to",
	}
	var e mcp.Entry
	d.fields(node, "an MCP tool", keys, func(key string, value *yaml.Node) {
		switch key {
		case "server":
			e.Server = d.snakeCaseGlobs(value)
		case "tool":
			e.Tool = d.snakeCaseGlobs(value)
		case "when":
			e.When = d.mcpConditions(value)
		case "unless":
			e.Unless = d.mcpConditions(value)
		case "sql":
			e.SQL = d.snakeCaseGlobs(value)
		case "shell":
			e.Shell = d.snakeCaseGlobs(value)
		case "directory":
			e.Directory = d.snakeCaseGlobs(value)
		case "statement":
			e.Statement = d.pattern(value)
		case "command":
			e.Command = d.pattern(value)
		case "content", "to":
			e.Text = d.snakeCaseGlobs(value)
		default: // the other keys are the kinds of access
			if e.Path != "" {
				d.fault(value, "this entry has two kinds of access; keep one")
			}
			e.Access, e.Path = mcpAccess[key], d.snakeCaseGlobs(value)
		}
	})
	if e.Tool == "" {
		d.fault(node, "an MCP tool needs the key tool")
	}
	return e
}

func (d *decoder) mcpConditions(node *yaml.Node) (conditions []mcp.Condition) {
	d.entries(node, "a condition", func(field, value *yaml.Node) {
		condition := mcp.Condition{Field: d.snakeCaseGlobs(field), Value: strings.ToLower(d.pattern(value))}
		conditions = append(conditions, condition)
	})
	return conditions
}

// snakeCaseGlobs reads one glob or a list of them. Names are compared in snake case, so no other spelling could match.
func (d *decoder) snakeCaseGlobs(node *yaml.Node) string {
	globs := strings.Join(d.texts(node), "|")
	if globs != strings.ToLower(globs) || strings.ContainsAny(globs, "- .") {
		d.fault(node, "write %q in snake case, like drop_database", globs)
	}
	return globs
}
