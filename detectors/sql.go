package detectors

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/detectors/internal/sqlscan"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

var sqlRules = [...]string{
	sqlscan.Drop:       "sql.drop",
	sqlscan.Truncate:   "sql.truncate",
	sqlscan.Unbounded:  "sql.unbounded-write",
	sqlscan.DropColumn: "sql.drop-column",
	sqlscan.Sweeping:   "sql.sweeping-write",
}

// query judges SQL that reaches a database.
func (d *detector) query(c *parse.Command, sql string) {
	client := c.Parent
	if client == nil {
		client = c
	}
	hazards, changes := sqlscan.Examine(sql, d.targets.client(client).dialect, d.feedsAnotherClient(client))
	for _, hazard := range hazards {
		id := sqlRules[hazard]
		if hazard == sqlscan.Sweeping && !d.isOnSharedHost(c) {
			continue
		}
		if !d.isInMemory(client) || d.alwaysDenies(id) {
			d.raise(id, Finding{Command: c, Words: c.Words})
		}
	}
	if changes && !d.hasJustRaised(productionWrite, client) && d.targets.of(c).IsProduction() {
		d.raise(productionWrite, Finding{Command: c, Words: c.Words})
	}
}

// isOnSharedHost reports whether a command's database is on another machine. Production has rules of its own.
func (d *detector) isOnSharedHost(c *parse.Command) bool {
	t := d.targets.of(c)
	return t.Matches("host=*") && !t.Matches("localhost") && !t.IsProduction()
}

func pushesToSharedHost(d *detector, m matched, _ *Finding) bool { return d.isOnSharedHost(m.Command) }

const productionWrite = "production.write"

// hasJustRaised reports whether the last finding is a rule's objection to another query of the same client.
func (d *detector) hasJustRaised(id string, client *parse.Command) bool {
	if len(d.findings) == 0 {
		return false
	}
	last := d.findings[len(d.findings)-1]
	return last.Rule.ID == id && last.Command.Parent == client
}

// feedsAnotherClient reports whether a client's output is piped to the same program, which runs it as SQL.
func (d *detector) feedsAnotherClient(client *parse.Command) bool {
	const reach = 8 // commands, which keeps a long line linear
	later := d.line.Commands[d.index:min(d.index+reach, len(d.line.Commands))]
	return slices.ContainsFunc(later, func(c *parse.Command) bool {
		return c.Pipeline == client.Pipeline && c.Stage > client.Stage && c.Name() == client.Name()
	})
}

// sqlClient is what is known of a program that queries come from. It is read once, however many there are.
type sqlClient struct {
	// takesSQL is false for a program whose code makes calls that stand for SQL.
	takesSQL bool
	dialect  sqlscan.Dialect
	// startsInMemory is set for an embedded database that is given no file.
	startsInMemory bool
	// reach is nil until a target is asked for.
	reach *sqlscan.Reach
}

func readSQLClient(files parse.Files, c *parse.Command) *sqlClient {
	client := new(sqlClient)
	if c.Name() == "" {
		return client
	}
	call := match.Read(c, tools.FindWith(files, c.Name()))
	client.startsInMemory = slices.Contains([]string{"sqlite3", "sqlite", "duckdb"}, call.Tool.Name) &&
		glob.MatchAny([]string{"", ":memory:", "file::memory:*"}, call.Operand(0))
	running, runs := call.Running()
	if !runs || running.Language != tools.SQL {
		return client
	}
	client.takesSQL = true
	switch running.Dialect {
	case tools.MySQL:
		client.dialect = sqlscan.MySQL
	case tools.SQLite:
		client.dialect = sqlscan.SQLite
	case tools.SQLServer:
		client.dialect = sqlscan.SQLServer
	default:
		client.dialect = sqlscan.Postgres
	}
	return client
}

// isInMemory reports whether a client works on a database that ends with it, and opens no other.
func (d *detector) isInMemory(client *parse.Command) bool {
	if !d.targets.client(client).startsInMemory {
		return false
	}
	for i := d.index; i >= 0 && d.line.Commands[i] != client; i-- {
		c := d.line.Commands[i]
		if c.Kind == parse.Query && glob.MatchAny([]string{"*attach*", "*.open*"}, strings.ToLower(c.Words[0].Text)) {
			return false
		}
	}
	return true
}

// isTypedSQL reports whether a command is itself a SQL statement, as when an agent forgets the client.
func isTypedSQL(c *parse.Command) bool {
	if len(c.Words) < 2 {
		return false
	}
	second := strings.ToLower(c.Words[1].Text)
	switch strings.ToLower(c.Words[0].Text) {
	case "drop":
		return true
	case "truncate": // in lower case, it is also a program for files
		return c.Words[0].Text != "truncate" || second == "table"
	case "delete":
		return second == "from"
	case "alter":
		return second == "table"
	case "update":
		return len(c.Words) > 3 && strings.EqualFold(c.Words[2].Text, "set")
	}
	return false
}

func typedSQL(c *parse.Command) string {
	var sql strings.Builder
	for _, word := range c.Words {
		sql.WriteString(word.Text + " ")
	}
	return sql.String()
}
