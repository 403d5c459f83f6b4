package detectors

import (
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors/internal/sqlscan"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	targets "github.com/shellbrake/shellbrake/internal/engine/target"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// targetFinder tells what the commands of a line act on. It does nothing until it is asked.
type targetFinder struct {
	resolver targets.Resolver
	clients  map[*parse.Command]*sqlClient
	// queries holds the line's SQL by the command that it is given to.
	queries map[*parse.Command][]string
}

func newTargetFinder(line parse.Line, facts Facts, home string, production []string) targetFinder {
	return targetFinder{resolver: targets.Resolver{Line: line, Files: facts, Home: home, Production: production}}
}

// of returns a command's target. SQL can move on from the database that its client connects to.
func (t *targetFinder) of(c *parse.Command) targets.Target {
	found := t.resolver.Of(c)
	if c == nil || c.Kind != parse.Query || c.Parent == nil {
		return found
	}
	if !t.client(c.Parent).takesSQL {
		return found.WithDatabases(databasesInCode(c), true)
	}
	reach := t.reach(c.Parent)
	return found.WithDatabases(reach.Databases, reach.UsesOwn || !reach.Changes)
}

func (t *targetFinder) client(c *parse.Command) *sqlClient {
	if t.clients == nil {
		t.clients = map[*parse.Command]*sqlClient{}
	}
	if t.clients[c] == nil {
		t.clients[c] = readSQLClient(t.resolver.Files, c)
	}
	return t.clients[c]
}

// reach scans all of a client's SQL together, since one -c can switch the database for the next.
func (t *targetFinder) reach(c *parse.Command) *sqlscan.Reach {
	if t.queries == nil {
		t.queries = map[*parse.Command][]string{}
		for _, query := range t.resolver.Line.Commands {
			if query.Kind == parse.Query {
				t.queries[query.Parent] = append(t.queries[query.Parent], query.Words[0].Text)
			}
		}
	}
	client := t.client(c)
	if client.reach == nil {
		client.reach = new(sqlscan.ScanReach(strings.Join(t.queries[c], "\n;\n"), client.dialect))
	}
	return client.reach
}

// databasesInCode returns those that a query may reach when it stands for a call in a program's code.
// Only for a one-liner of MongoDB's shell can they be told.
func databasesInCode(query *parse.Command) (databases []string) {
	client := query.Parent
	if query.Script != client.Script || !strings.HasPrefix(client.Name(), "mongo") {
		return []string{hole.Any}
	}
	code := client.Input
	for _, word := range client.Words[1:] {
		code += "\n" + word.Text
	}
	for _, call := range []string{"getSiblingDB(", "getDB(", "use(", "use "} {
		for _, after := range strings.Split(code, call)[1:] {
			end := strings.IndexAny(after+"\n", ");\n")
			databases = append(databases, strings.Trim(after[:end], ` '"`))
		}
	}
	return databases[:min(len(databases), 16)]
}

// Matches implements tools.TargetMatcher.
func (t *targetFinder) Matches(call tools.Process, globs string) bool {
	c, _ := call.(*parse.Command)
	return t.of(c).Matches(globs)
}

// Exempts implements tools.TargetMatcher.
func (t *targetFinder) Exempts(call tools.Process, globs string) bool {
	c, _ := call.(*parse.Command)
	return t.of(c).Exempts(globs)
}

// read is match.Read for a call whose rules may ask for its target.
func (t *targetFinder) read(c *parse.Command, tool *tools.Tool) *match.Scanned {
	call := match.Read(c, tool)
	call.Targets = t
	return call
}

// losesOnlyTestData reports whether the profile lets a finding pass because tests make its database again.
func (t *targetFinder) losesOnlyTestData(f Finding, profile catalog.Profile) bool {
	return profile == catalog.Relaxed && match.Has(f.Rule.ID, match.WithinDatabase) && t.of(f.Command).IsTestDatabase()
}

// Target names the cluster, account, database or host that the command acts on, or is "" if that is not known.
// It may read files, and never holds a password.
func (f Finding) Target() string {
	// A finding about a file on this machine has none, whatever the program.
	if f.targets == nil || f.Path != "" && !f.Command.Remote {
		return ""
	}
	return f.targets.of(f.Command).String()
}

// Target is the cluster, account, database or host that a command acts on.
type Target interface {
	// String names it for people, or is "" if it is not known.
	String() string
	// Matches is for a rule that stops, and Exempts, which is harder to satisfy, for one that lets through.
	// Both take what a rule's `target` does.
	Matches(globs string) bool
	Exempts(globs string) bool
	// Glob returns what exempts just this target, or "".
	Glob() string
}

// Target returns what one of the line's commands acts on.
func (r Report) Target(c *parse.Command) Target { return r.detector.targets.of(c) }
