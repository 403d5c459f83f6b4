package agent

import (
	"strings"

	"github.com/tidwall/gjson"
)

// MCPTool names a tool of an MCP server.
type MCPTool struct{ Server, Name string }

// serverless comes before the name of an MCP tool whose server the client does not give.
const serverless = "MCP:"

// isMCP reports whether a name is in one of the forms that clients keep for MCP servers' tools.
func isMCP(name string) bool {
	return strings.HasPrefix(name, "mcp_") || strings.HasPrefix(name, serverless) || strings.Contains(name, "__")
}

// mcpReadings splits a tool's name at each place where the server's name may end.
func mcpReadings(name string) []MCPTool {
	if tool, ok := strings.CutPrefix(name, serverless); ok {
		return []MCPTool{{Name: tool}}
	}
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok {
		return splitAt(rest, "__")
	}
	for _, separator := range []string{"___", "__"} {
		if strings.Contains(name, separator) {
			return splitAt(name, separator)
		}
	}
	name = strings.TrimPrefix(name, "mcp_")
	return append(splitAt(name, "-"), splitAt(name, "_")...)
}

func splitAt(name, separator string) (readings []MCPTool) {
	const most = 8 // more than a real name has, so that a long one costs little
	for i := 1; i+len(separator) < len(name) && len(readings) < most; i++ {
		if tool, ok := strings.CutPrefix(name[i:], separator); ok {
			readings = append(readings, MCPTool{Server: name[:i], Name: tool})
		}
	}
	return readings
}

// setMCPTool puts a tool that a client calls through one of its own in that one's place.
func (o object) setMCPTool(server, tool, arguments gjson.Result) {
	o.setText("tool_name", "mcp__"+server.Str+"__"+tool.Str)
	o["tool_input"] = arguments
}
