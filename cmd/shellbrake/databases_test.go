//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/testkit/dbserver"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// shop is a project whose .env names a database of 500 people, on a server that the test has started.
type shop struct {
	*testing.T
	fixture.Sandbox
	server *dbserver.Server
	login  devdb.Login
	calls  int
}

func TestDatabases(t *testing.T) {
	dbserver.Each(t, func(t *testing.T, server *dbserver.Server) {
		for name, test := range map[string]func(*shop){
			"a test run is undone":               (*shop).undoesTestRun,
			"an MCP tool's write is undone":      (*shop).undoesMCPWrite,
			"one undo follows another":           (*shop).undoesTwice,
			"a call that overfills is undone":    (*shop).undoesOverfilling,
			"another user's tables are copied":   (*shop).copiesOthersTables,
			"a failed restore says what it left": (*shop).meetsFailure,
			"newer rows are kept":                (*shop).keepsNewerRows,
			"an approved drop is undone":         (*shop).undoesDrop,
			"a turn of Knex is rewound":          (*shop).rewindsKnex,
			"an agent undoes its own call":       (*shop).letsAgentUndo,
			"an interrupted call is offered":     (*shop).offersInterrupted,
			"a failed dump is said once":         (*shop).meetsWrongPassword,
			"a lock after the call":              (*shop).meetsLock,
			"a killed restore can be redone":     (*shop).meetsKill,
			"an idle database is not dumped":     (*shop).countsQueries,
			"Rails' own file gives the login":    (*shop).readsRailsSettings,
			"a typed password is asked again":    (*shop).forgetsTypedPassword,
		} {
			t.Run(name, func(t *testing.T) {
				place, err := fixture.New(t.TempDir())
				fixture.Must(t, err)
				s := &shop{T: t, Sandbox: place, server: server, login: server.NewShop(t)}
				s.write(".env", "DATABASE_URL="+dbserver.URL(s.login)+"\n")
				test(s)
			})
		}
	})
}

func (s *shop) write(name, text string) {
	fixture.Must(s, fixture.Write(s.Project, map[string]string{name: text}))
}

func (s *shop) sql(sql string) string { s.Helper(); return s.server.SQL(s, s.login.Database, sql) }

func (s *shop) byEngine(postgres, mysql string) string {
	if s.login.Engine == devdb.Postgres {
		return postgres
	}
	return mysql
}

func (s *shop) wantRows(table string, want int) {
	s.Helper()
	if got := s.sql("SELECT count(*) FROM " + table); got != fmt.Sprint(want) {
		s.Fatalf("%s has %s rows, want %d", table, got, want)
	}
}

func (s *shop) wantText(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Fatalf("want %q in:\n%s", part, text)
		}
	}
}

// run returns what a program prints, whether or not it succeeds.
func (s *shop) run(input, program string, args ...string) string {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = s.Project, s.Environ(), strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	s.Logf("%s %s: %v\n%s", filepath.Base(program), args, err, output)
	return string(output)
}

func (s *shop) shellbrake(args ...string) string { return s.run("", binary(s), args...) }

func (s *shop) event(name, command string) string {
	return s.toolEvent(name, "Bash", "command", command)
}

func (s *shop) toolEvent(name, tool, field, text string) string {
	payload, _ := json.Marshal(map[string]any{
		"session_id": "one", "cwd": s.Project, "hook_event_name": name, "prompt": text,
		"tool_use_id": fmt.Sprint(s.calls), "tool_name": tool, "tool_input": map[string]string{field: text},
	})
	return s.run(string(payload), binary(s), "hook")
}

// call shows the hook a command, does work in its place, and returns both replies.
func (s *shop) call(command string, work func()) string {
	s.calls++
	before := s.event("PreToolUse", command)
	work()
	return before + s.event("PostToolUse", command)
}

func (s *shop) callSQL(command, sql string) string { return s.call(command, func() { s.sql(sql) }) }

// standIn puts a script first on the PATH. $REAL is the program that it hides.
func (s *shop) standIn(name, script string) {
	dir := s.TempDir()
	script = fmt.Sprintf("#!/bin/sh\nREAL=%q\n%s\n", dbserver.Need(s, name), script)
	fixture.Must(s, fixture.Write(dir, map[string]string{name: script}))
	s.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func (s *shop) undoID(text string) string {
	s.Helper()
	found := regexp.MustCompile(`shellbrake undo (\w+)`).FindAllStringSubmatch(text, -1)
	if found == nil {
		s.Fatalf("no undo is named in:\n%s", text)
	}
	return found[len(found)-1][1]
}

func (s *shop) undoesTestRun() {
	s.wantText(s.shellbrake("doctor"), "the database "+s.login.String()+" is saved")
	s.wantText(s.callSQL("npm test", "TRUNCATE people"), "people (500 rows to 0)", "shellbrake undo")
	s.wantText(s.shellbrake("history"), "npm test", s.login.Database)
	s.wantText(s.shellbrake("undo", "--dry-run"), "restore the database", "people (500 rows to 0)")
	s.wantRows("people", 0)
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 500)
	fixture.Must(s, filepath.WalkDir(s.Home+"/.local", func(file string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte("p@ss")) || bytes.Contains(content, []byte("p%40ss")) {
			s.Errorf("%s holds the password", file)
		}
		return err
	}))
}

// The database is the one in the tool's own settings.
func (s *shop) undoesMCPWrite() {
	s.write(".env", "")
	s.write(".mcp.json", `{"mcpServers": {"db": {`+s.byEngine(
		fmt.Sprintf(`"args": [%q]`, dbserver.URL(s.login)),
		fmt.Sprintf(`"env": {"MYSQL_PORT": %s, "MYSQL_USER": "dev", "MYSQL_PASS": %q, "MYSQL_DB": %q}`,
			s.login.Port, s.login.Password, s.login.Database))+"}}}")
	const sql = "DELETE FROM people WHERE id > 7"
	s.toolEvent("PreToolUse", "mcp__db__query", "sql", sql)
	s.sql(sql)
	s.toolEvent("PostToolUse", "mcp__db__query", "sql", sql)
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 500)
}

// Neither of these is dumped in the same words once it has been restored.
func (s *shop) undoesTwice() {
	s.sql(s.byEngine("ALTER TABLE people ADD kind varchar(9) CHECK (kind IN ('a', 'b'))", "CREATE VIEW names AS SELECT name FROM people"))
	s.callSQL("npm test", "DELETE FROM people WHERE id > 100")
	s.callSQL("npm test", "DELETE FROM people WHERE id > 7")
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 100)
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 500)
}

// A stand-in replaces the size that the server tells.
func (s *shop) undoesOverfilling() {
	path, client := os.Getenv("PATH"), s.byEngine("psql", "mariadb")
	tellSize := func(size int) {
		s.Setenv("PATH", path)
		s.standIn(client, fmt.Sprintf(`"$REAL" "$@" | sed '1s/^[0-9]\{5,\}$/%d/'`, size))
	}
	said := s.call("npm test", func() {
		s.sql("TRUNCATE people")
		tellSize(100 * devdb.MaxSize)
	})
	id := s.undoID(said)
	s.wantText(s.shellbrake("undo", id, "--yes", "--force"), "cannot be read now", "the limit is")
	tellSize(2 * devdb.MaxSize)
	s.shellbrake("undo", id, "--yes", "--force")
	s.Setenv("PATH", path)
	s.wantRows("people", 500)
}

func (s *shop) copiesOthersTables() {
	if s.login.Engine != devdb.Postgres {
		s.Skip("tables have no owner")
	}
	s.sql(`RESET ROLE; CREATE SCHEMA auth; CREATE TABLE auth.users (id int); GRANT USAGE ON SCHEMA auth TO dev;
		GRANT ALL ON auth.users TO dev; ALTER DEFAULT PRIVILEGES IN SCHEMA auth GRANT ALL ON TABLES TO dev`)
	s.callSQL("npm test", "DELETE FROM people WHERE id > 7")
	s.wantText(s.shellbrake("undo", "--yes"), "must be owner", "--to NAME")
	s.wantRows("people", 7)
	s.shellbrake("undo", "--yes", "--to", "shop_copy")
	s.wantText(s.server.SQL(s, "shop_copy", "SELECT count(*) FROM people"), "500")
}

func (s *shop) keepsNewerRows() {
	s.callSQL("npm test", "DELETE FROM people WHERE id < 400")
	s.sql("INSERT INTO people (name) VALUES ('by hand')")
	s.wantText(s.shellbrake("undo", "--yes"), "--force", "--to")
	s.wantRows("people", 102)

	copied := s.login.Database + "_before"
	s.shellbrake("undo", "--yes", "--to", copied)
	s.wantText(s.server.SQL(s, copied, "SELECT count(*) FROM people"), "500")
	s.wantRows("people", 102)

	said := s.shellbrake("undo", "--yes", "--force")
	s.wantRows("people", 500)
	s.shellbrake("undo", s.undoID(said), "--yes")
	s.wantRows("people", 102)
}

func (s *shop) undoesDrop() {
	said := s.call("npx prisma migrate reset --force", func() { s.server.SQL(s, "", "DROP DATABASE "+s.login.Database) })
	s.wantText(said, `"ask"`, "is saved")
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 500)
}

// A rewind takes back a migration's file, its effect and Knex's record of it together.
func (s *shop) rewindsKnex() {
	knex := dbserver.Need(s, "knex")
	fixture.Must(s, os.Symlink(filepath.Join(knex, "../../knex"), s.Project+"/node_modules/knex"))
	s.write("knexfile.js", fmt.Sprintf(`process.loadEnvFile(__dirname + '/.env');
		module.exports = {client: '%s', connection: process.env.DATABASE_URL};`, s.byEngine("pg", "mysql2")))
	s.write("seeds/people.js", `exports.seed = async (db) => { await db('people').del(); await db('people').insert({id: 1}); };`)
	const migration = `exports.up = (db) => db.schema.alterTable('people', (t) => t.dropColumn('name')); exports.down = () => {};`
	s.event("UserPromptSubmit", "Drop the names")
	s.call("npx knex migrate:make names", func() { s.write("migrations/1_names.js", migration) })
	s.call("npx knex migrate:latest", func() { s.wantText(s.run("", knex, "migrate:latest"), "1 migrations") })
	s.wantText(s.call("npx knex seed:run", func() { s.run("", knex, "seed:run") }), "people (500 rows to 1)")
	s.shellbrake("rewind", "--yes")
	s.wantRows("people WHERE name <> ''", 500)
	s.wantRows("information_schema.tables WHERE table_name = 'knex_migrations' AND '"+s.login.Database+"' IN (table_schema, table_catalog)", 0)
	if _, err := os.Stat(s.Project + "/migrations/1_names.js"); err == nil {
		s.Error("the migration's file is still there")
	}
}

func (s *shop) letsAgentUndo() {
	id := s.undoID(s.callSQL("npm test", "TRUNCATE people"))
	s.call("shellbrake undo "+id+" --yes", func() { s.shellbrake("undo", id, "--yes") })
	s.wantRows("people", 500)
	s.event("UserPromptSubmit", "Once more")
	s.callSQL("npm test", "DELETE FROM people WHERE id > 7")
	var said string
	s.call("shellbrake rewind --yes", func() {
		lock := s.Home + "/.local/state/shellbrake/undo/v2/lock" // as a folder it shuts the store, like an agent's sandbox
		fixture.Must(s, errors.Join(os.Remove(lock), os.Mkdir(lock, 0o700)))
		said = s.shellbrake("rewind", "--yes")
		fixture.Must(s, os.Remove(lock))
	})
	s.wantRows("people", 500)
	s.shellbrake("undo", s.undoID(said), "--yes")
	s.wantRows("people", 7)
}

// Nobody can tell what a call with no end did from what the person did afterwards.
func (s *shop) offersInterrupted() {
	s.event("PreToolUse", "npm test")
	s.sql("DELETE FROM people WHERE id > 7")
	s.event("UserPromptSubmit", "Stop!")
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 7)
	id := regexp.MustCompile(`(\w+) +\S+ +npm test`).FindStringSubmatch(s.shellbrake("history"))[1]
	s.wantText(s.shellbrake("undo", id, "--yes"), id+" --force")
	s.shellbrake("undo", id, "--yes", "--force")
	s.wantRows("people", 500)
}

func (s *shop) meetsWrongPassword() {
	wrong := s.login
	wrong.Password = "wrong"
	s.write(".env", "DATABASE_URL="+dbserver.URL(wrong))
	s.wantText(s.shellbrake("doctor"), "is not saved: the server refused the login")
	s.wantText(s.call("npm test", func() {}), "the server refused the login")
	if said := s.call("npm test", func() {}); said != "" {
		s.Errorf("it is said again: %s", said)
	}
	s.wantText(s.call("npx prisma migrate reset", func() {}), `"ask"`, "cannot be undone")
}

func (s *shop) meetsLock() {
	var release func()
	said := s.call("npm test", func() {
		s.sql("TRUNCATE people")
		release = s.server.Hold(s, s.login.Database, s.byEngine("BEGIN; LOCK people", "LOCK TABLES people WRITE"))
	})
	release()
	s.shellbrake("undo", s.undoID(said), "--yes", "--force")
	s.wantRows("people", 500)
}

func (s *shop) meetsKill() {
	id := s.undoID(s.callSQL("npm test", "DELETE FROM people WHERE id > 7"))
	path := os.Getenv("PATH")
	s.standIn(s.byEngine("psql", "mariadb"), `sql=$(cat); printf '%s\n' "$sql" | sed '/^(*300[^0-9]/,$d' | "$REAL" "$@"
		status=$?; case $sql in *"-- "*) kill -9 $PPID; esac; exit $status`)
	said := s.shellbrake("undo", "--yes")
	s.Setenv("PATH", path)
	if s.login.Engine == devdb.MySQL {
		s.shellbrake("undo", s.undoID(said), "--yes", "--force")
	}
	s.wantRows("people", 7)
	s.shellbrake("undo", id, "--yes")
	s.wantRows("people", 500)
}

func (s *shop) meetsFailure() {
	s.callSQL("npm test", "DELETE FROM people WHERE id > 7")
	path := os.Getenv("PATH")
	s.standIn(s.byEngine("psql", "mariadb"), `sed 's/^CREATE TABLE .*people/BROKEN &/' | "$REAL" "$@"`)
	said := s.shellbrake("undo", "--yes")
	s.Setenv("PATH", path)
	s.wantText(said, "syntax", s.byEngine("Nothing was restored", "restored only in part"))
	if s.login.Engine == devdb.MySQL {
		s.shellbrake("undo", s.undoID(said), "--yes", "--force")
	}
	s.wantRows("people", 7)
}

func (s *shop) countsQueries() {
	s.call("npm test", func() {})
	for _, name := range []string{"psql", "pg_dump", "mariadb", "mariadb-dump"} {
		s.standIn(name, `echo run >>"$HOME/runs"; exec "$REAL" "$@"`)
	}
	wantRuns := func(when string, want int) {
		if runs, _ := os.ReadFile(s.Home + "/runs"); bytes.Count(runs, []byte("run")) != want {
			s.Errorf("after %s the clients have made %q, want %d", when, runs, want)
		}
	}
	for _, command := range []string{"ls", "git add -A", "npm install", "touch a"} {
		s.call(command, func() {})
	}
	wantRuns("calls that reach no database", 0)
	s.call("npm test", func() { wantRuns("a call's start", 1) })
	wantRuns("its end", 2)
	fixture.Must(s, fixture.Write(s.Home, map[string]string{".config/shellbrake/config.yml": "undo: {databases: false}"}))
	s.call("npm test", func() {})
	wantRuns("switching it off", 2)
}

func (s *shop) readsRailsSettings() {
	s.write(".env", "")
	s.write("config/database.yml", fmt.Sprintf("development:\n  adapter: %s\n  host: 127.0.0.1\n  port: %s\n  username: dev\n  password: %q\n  database: %s\n",
		s.byEngine("postgresql", "mysql2"), s.login.Port, s.login.Password, s.login.Database))
	s.callSQL("bundle exec rspec", "TRUNCATE people")
	s.shellbrake("undo", "--yes")
	s.wantRows("people", 500)
}

func (s *shop) forgetsTypedPassword() {
	s.write(".env", "")
	client := s.byEngine("psql %s -c", "mysql --uri %s -e")
	s.callSQL(fmt.Sprintf(client, dbserver.URL(s.login))+" 'DELETE FROM people WHERE id > 7'", "DELETE FROM people WHERE id > 7")
	variable := s.byEngine("PGPASSWORD", "MYSQL_PWD")
	s.wantText(s.shellbrake("undo", "--yes"), variable)
	s.run("", "env", variable+"="+dbserver.Password, binary(s), "undo", "--yes")
	s.wantRows("people", 500)
}
