package target

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// mcpSetting returns what an MCP server's entry says of its database, or its own address.
func (l *lookup) mcpSetting(server gjson.Result, kind tools.NameKind) string {
	if kind == tools.Server {
		return l.mcpValue(server.Get("url"))
	}
	wanted := map[tools.NameKind][]string{
		tools.Connection: {"*URL", "*URI", "*DSN", "*CONNECTION*"},
		tools.Host:       {"*HOST"},
		tools.Port:       {"*SQL_PORT", "*DB_PORT", "PGPORT", "POSTGRES_PORT"},
		tools.Database:   {"*DATABASE", "*_DB", "*DB_NAME"},
	}[kind]
	isOfKind := func(text string) bool {
		isDatabaseURL := strings.Contains(text, "://") && !strings.HasPrefix(text, "http")
		return text != "" && (kind != tools.Connection || isDatabaseURL)
	}
	for _, argument := range server.Get("args").Array() {
		if kind != tools.Connection {
			break
		}
		text := l.mcpValue(argument)
		if option, value, hasValue := strings.Cut(text, "="); hasValue && !strings.Contains(option, "://") {
			text = value
		}
		if isOfKind(text) {
			return text
		}
	}
	for variable, value := range server.Get("env").ForEach {
		if glob.MatchAny(wanted, strings.ToUpper(variable.Str)) && isOfKind(l.mcpValue(value)) {
			return l.mcpValue(value)
		}
	}
	return ""
}

// MCPLogins returns those in the settings of all the MCP servers that a command's folder has.
func (r *Resolver) MCPLogins(c *parse.Command) (logins []Login) {
	l := r.newLookup(c)
	for _, server := range l.mcpServers {
		logins = append(logins, l.mcpLogin(server))
	}
	return logins
}

func (l *lookup) mcpLogin(server gjson.Result) Login {
	if connection := l.mcpSetting(server, tools.Connection); connection != "" {
		return readLogin(connection)
	}
	return conventionalLogin(func(name string) string { return l.mcpValue(server.Get("env." + name)) })
}

func (l *lookup) mcpValue(value gjson.Result) string {
	return withReferences(strings.ReplaceAll(value.String(), "${env:", "${"), "", l.reference)
}

// calledMCPServer finds a server's entry in the project's settings. In a tool's name, clients put _ for other punctuation.
func (l *lookup) calledMCPServer() gjson.Result {
	plain := strings.NewReplacer("-", "_", ".", "_", " ", "_")
	for name, server := range l.mcpServers {
		if strings.EqualFold(plain.Replace(name), plain.Replace(l.call.Operand(0))) {
			return server
		}
	}
	return gjson.Result{}
}

// mcpServers yields the entries of the project's settings, the nearest first.
func (l *lookup) mcpServers(yield func(name string, server gjson.Result) bool) {
	for dir := l.command.Path("."); path.IsAbs(dir) && dir != "/"; dir = path.Dir(dir) {
		for _, file := range []string{".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json", ".gemini/settings.json"} {
			for _, servers := range gjson.GetMany(l.file(path.Join(dir, file)), "mcpServers", "servers") {
				for key, server := range servers.ForEach {
					if !yield(key.Str, server) {
						return
					}
				}
			}
		}
	}
}
