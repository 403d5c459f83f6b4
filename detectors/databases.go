package detectors

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/detectors/internal/sqlscan"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	targets "github.com/shellbrake/shellbrake/internal/engine/target"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// Login is what it takes to connect to a PostgreSQL or MySQL database. It may hold a password.
type Login = targets.Login

// DatabaseWrite is a database, with the first command that may write to it.
type DatabaseWrite struct {
	Login   Login
	Command *parse.Command
}

// WrittenDatabases lists the PostgreSQL and MySQL databases that the line may write to, apart from production's:
// by SQL that is not a read, a migration or seed, a test runner, or the project's own code.
func (r Report) WrittenDatabases() (writes []DatabaseWrite) {
	d := r.detector
	for _, c := range d.line.Commands {
		const most = 4 // each costs a query
		if len(writes) >= most || c.Kind == parse.Query {
			continue
		}
		for _, login := range d.databasesWrittenBy(c) {
			if !slices.ContainsFunc(writes, func(w DatabaseWrite) bool { return w.Login == login }) {
				writes = append(writes, DatabaseWrite{login, c})
			}
		}
	}
	return writes
}

// DatabasesAtStake lists those of WrittenDatabases that one command is meant for, and not those that are saved in
// case it strays. isGuessed is set if nothing but the project's settings says so.
func (r Report) DatabasesAtStake(c *parse.Command) (logins []Login, isGuessed bool) {
	if c.Kind == parse.Query {
		c = c.Parent
	}
	if c == nil {
		return nil, false
	}
	d := r.detector
	written, own := d.databasesWrittenBy(c), d.targets.resolver.Logins(c)
	if d.targets.resolver.IsServersClient(c) {
		own = d.clientsLogins(c)
	}
	if !c.Remote && slices.ContainsFunc(own, func(l Login) bool { return l != Login{} }) {
		return slices.DeleteFunc(written, func(l Login) bool { return !slices.Contains(own, l) }), d.targets.resolver.LeavesDevelopment(c)
	}
	return written, true
}

func (d *detector) databasesWrittenBy(c *parse.Command) (logins []Login) {
	if c.Name() == "" || !d.mayWriteDatabase(c) || d.targets.of(c).IsProduction() {
		return nil
	}
	switch resolver := &d.targets.resolver; {
	case c.Remote && d.targets.of(c).Location() != targets.ThisMachine:
	case c.Remote: // a container has its own names for the database that the project's settings lead to
		logins = d.projectLogins(c)
		if resolver.IsServersClient(c) {
			logins = append(onServersOf(logins, d.clientsLogins(c)), logins...)
		}
	case resolver.IsServersClient(c):
		if logins = d.clientsLogins(c); !slices.ContainsFunc(logins, Login.IsKnown) {
			logins = d.projectLogins(c)
		}
	default: // tests make their own database again, but may reach the project's by mistake
		logins = append(slices.DeleteFunc(resolver.Logins(c), Login.IsForTests), d.projectLogins(c)...)
	}
	return d.usable(logins)
}

// ProjectDatabases lists those that the project's settings name, its MCP servers' too, as the line's first
// command would find them.
func (r Report) ProjectDatabases() []Login {
	if len(r.detector.line.Commands) == 0 {
		return nil
	}
	d, first := r.detector, r.detector.line.Commands[0]
	return d.usable(append(d.projectLogins(first), d.targets.resolver.MCPLogins(first)...))
}

func (d *detector) usable(logins []Login) (usable []Login) {
	for _, login := range logins {
		if login.IsKnown() && !d.targets.resolver.IsProduction(login) && !slices.Contains(usable, login) {
			usable = append(usable, login)
		}
	}
	return usable
}

func (d *detector) projectLogins(c *parse.Command) []Login {
	for c.Remote && c.Parent != nil {
		c = c.Parent
	}
	fromVariables, logins := d.targets.resolver.ProjectLogins(c, c.Dir, d.Project)
	if !fromVariables.IsForTests() {
		logins = append([]Login{fromVariables}, logins...)
	}
	return logins
}

// onServersOf looks for the databases of some logins on the servers of others.
func onServersOf(servers, named []Login) (logins []Login) {
	for _, server := range servers {
		for _, login := range named {
			if server.IsKnown() && login.Engine == server.Engine {
				there := server
				there.Database = login.Database
				logins = append(logins, there)
			}
		}
	}
	return logins
}

// clientsLogins adds the databases that a client's SQL names to the one that it connects to.
func (d *detector) clientsLogins(client *parse.Command) (logins []Login) {
	reach := d.targets.reach(client)
	sql := strings.Join(d.targets.queries[client], "\n")
	for _, own := range d.targets.resolver.Logins(client) {
		if reach.UsesOwn || !reach.Changes {
			logins = append(logins, own)
		}
		for _, name := range reach.Databases {
			// The scanner gives names in lower case. Whether the server goes by that or by their spelling depends on it.
			for _, own.Database = range []string{name, spelling(name, sql)} {
				logins = append(logins, own)
			}
		}
	}
	return logins
}

// spelling returns a name as a text first writes it.
func spelling(lowered, text string) string {
	for i := 0; i+len(lowered) <= len(text); i++ {
		if written := text[i : i+len(lowered)]; strings.EqualFold(written, lowered) {
			return written
		}
	}
	return lowered
}

func (d *detector) mayWriteDatabase(c *parse.Command) bool {
	call := d.scan(c)
	switch resolver := &d.targets.resolver; {
	case call.WantsHelp() || d.isReadOnly(c):
		return false
	case resolver.IsServersClient(c):
		return d.clientMayWrite(c, call)
	case strings.HasPrefix(c.Name(), "mcp__"):
		d.targets.reach(c)
		return len(d.targets.queries[c]) > 0 && d.clientMayWrite(c, call)
	case d.targets.client(c).takesSQL && !resolver.TakesConnection(c): // another kind of database
		return false
	}
	return infer.Of(call, commandPlace{d, c}).Reach == effect.Anything && d.runsProjectsCode(c, call)
}

func (d *detector) clientMayWrite(client *parse.Command, call *tools.Invocation) bool {
	d.targets.reach(client) // which gathers the queries
	queries, dialect := d.targets.queries[client], d.targets.client(client).dialect
	switch {
	case call.Has("--list"), call.Has("--version"), strings.HasSuffix(call.Tool.Name, "admin") && call.Operand(0) != "drop":
		return false
	case len(queries) == 0, call.Has("--file"): // what could not be read is not among the queries
		return true
	}
	return slices.ContainsFunc(queries, func(sql string) bool { return !sqlscan.OnlyReads(sql, dialect) })
}

// runsProjectsCode tells a migration, a test run or a script from any other program that is not understood.
func (d *detector) runsProjectsCode(c *parse.Command, call *tools.Invocation) bool {
	program := c.Words[0].Text
	running, runs := call.Running()
	isInterpreter := runs && running.Language != tools.Shell
	isByPath := strings.Contains(program, "/") || !hole.None(program)
	// Where a task has been read, its own commands tell.
	runsUnreadTask := call.Operand(0) == "run" &&
		!slices.ContainsFunc(d.line.Commands, func(other *parse.Command) bool { return other.Parent == c })
	return c.Script != nil || isByPath || isInterpreter || runsUnreadTask || d.targets.resolver.TakesConnection(c)
}
