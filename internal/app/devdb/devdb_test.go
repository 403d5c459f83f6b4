//go:build unix

package devdb_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/testkit/dbserver"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// shop is a new database on a server that the test has started.
type shop struct {
	*testing.T
	server *dbserver.Server
	login  devdb.Login
}

func TestDatabases(t *testing.T) {
	dbserver.Each(t, func(t *testing.T, server *dbserver.Server) {
		tests := map[string]func(shop){
			"all that was there comes back":      shop.restoresEverything,
			"what an administrator made stays":   shop.restoresOthersObjects,
			"a dropped database comes back":      shop.restoresDropped,
			"a restore goes to a new name":       shop.restoresUnderNewName,
			"the version moves only with writes": shop.versionFollowsWrites,
			"added rows are told from lost ones": shop.tellsGrowth,
			"a held lock fails and harms none":   shop.meetsLock,
			"a wrong password is named":          shop.meetsWrongPassword,
			"a large database is refused":        shop.meetsCap,
			"half a dump is not restored":        shop.meetsHalfDump,
			"a killed restore":                   shop.meetsKill,
			"a socket will do":                   shop.usesSocket,
			"no argument holds the password":     shop.hidesPassword,
			"the project's programs are not run": shop.avoidsProject,
			"a dumper older than its server":     shop.meetsOldDumper,
			"the container's programs stand in":  shop.usesContainer,
		}
		if server.Engine == devdb.Postgres {
			tests["a newer extension goes"] = shop.dropsNewerExtension
			tests["public is open to all again"] = shop.reopensPublic
		} else {
			tests["no trigger is lost to the binary log"] = shop.meetsBinaryLog
			tests["no table is lost to an option file"] = shop.meetsOptionFile
			tests["a table's history comes back"] = shop.restoresHistory
		}
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				t.Setenv("HOME", t.TempDir())
				test(shop{t, server, server.NewShop(t)})
			})
		}
	})
}

func (s shop) sql(sql string) string { s.Helper(); return s.server.SQL(s, s.login.Database, sql) }

func (s shop) byEngine(postgres, mysql string) string {
	if s.login.Engine == devdb.Postgres {
		return postgres
	}
	return mysql
}

func (s shop) want(query, answer string) {
	s.Helper()
	if got := s.sql(query); got != answer {
		s.Errorf("%s gives %q, want %q", query, got, answer)
	}
}

func (s shop) wantError(err error, text string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		s.Errorf("the error is %v, want one with %q", err, text)
	}
}

func (s shop) open() *devdb.Database {
	s.Helper()
	db, err := devdb.Open(s.login, devdb.Options{})
	fixture.Must(s, err)
	return db
}

func (s shop) dump() (*bytes.Buffer, devdb.Contents) {
	s.Helper()
	var dump bytes.Buffer
	contents, err := s.open().Dump(s.Context(), &dump)
	fixture.Must(s, err)
	return &dump, contents
}

func (s shop) version() string {
	s.Helper()
	version, err := s.open().Version(s.Context())
	fixture.Must(s, err)
	return version
}

// standIn puts a script first on the PATH, and returns its folder. $REAL is the program that it hides.
func (s shop) standIn(name, script string) string {
	dir := s.TempDir()
	script = fmt.Sprintf("#!/bin/sh\nREAL=%q HERE=%q\n%s\n", dbserver.Need(s, name), dir, script)
	fixture.Must(s, fixture.Write(dir, map[string]string{name: script}))
	s.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

func (s shop) restoresEverything() {
	s.sql(s.byEngine(`
		CREATE EXTENSION citext; CREATE TYPE mood AS ENUM ('ok'); CREATE TYPE pair AS (a int); CREATE DOMAIN small AS int;
		CREATE SCHEMA "it's"; CREATE TABLE "it's"."a""; DROP" (m mood, c citext, b bytea, id int GENERATED ALWAYS AS IDENTITY);
		INSERT INTO "it's"."a""; DROP" VALUES ('ok', E'é\n\\.\n', '\x00ff');
		CREATE TABLE parts (n int) PARTITION BY RANGE (n); CREATE TABLE part1 PARTITION OF parts DEFAULT;
		CREATE MATERIALIZED VIEW counted AS SELECT count(*) FROM people; SELECT lo_from_bytea(0, 'x');
		CREATE FUNCTION one() RETURNS int LANGUAGE sql AS 'SELECT 1'; CREATE VIEW names AS SELECT name FROM people;`,
		"CREATE TABLE `a``; DROP` (c text, b blob); INSERT INTO `a``; DROP` VALUES ('é\\n),(\\');', x'00ff'), (NULL, NULL);"+
			"CREATE DEFINER = dev FUNCTION one() RETURNS int DETERMINISTIC RETURN 1; CREATE SEQUENCE numbers;"+
			"CREATE DEFINER = dev VIEW names AS SELECT name FROM people;"+
			"CREATE DEFINER = dev TRIGGER naming BEFORE INSERT ON people FOR EACH ROW SET NEW.name = upper(NEW.name);"))
	dump, before := s.dump()
	s.sql(`DELETE FROM people WHERE id > 100; DROP VIEW names; CREATE TABLE deals (person int, FOREIGN KEY (person) REFERENCES people (id));
		INSERT INTO people (name) VALUES ('new'); INSERT INTO deals VALUES (1)`)
	_, after := s.dump()
	changes := before.ChangesTo(after)
	if got := fmt.Sprint(changes); got != "[people (500 rows to 101) deals (made, with 1 row)]" || !changes[0].LosesMost() {
		s.Errorf("the changes are %s", got)
	}
	fixture.Must(s, s.open().Restore(s.Context(), dump))
	if _, restored := s.dump(); !restored.Equal(before) {
		s.Errorf("restored %v, want %v", restored, before)
	}
	s.want(s.byEngine(`SELECT length(c) || encode(b, 'hex') FROM "it's"."a""; DROP"`,
		"SELECT concat(char_length(c), lower(hex(b))) FROM `a``; DROP` WHERE c > ''"), s.byEngine("500ff", "800ff"))
	s.want("INSERT INTO people (name) VALUES ('x') RETURNING id", s.byEngine("501", "512"))
	s.want(s.byEngine("SELECT 'utf8mb4_bin'", "SELECT @@collation_database"), "utf8mb4_bin")
}

func (s shop) restoresOthersObjects() {
	s.sql(s.byEngine(`RESET ROLE; CREATE EXTENSION pageinspect; SET ROLE dev;`,
		`CREATE TRIGGER naming BEFORE INSERT ON people FOR EACH ROW SET NEW.name = 'named';
		CREATE EVENT yearly ON SCHEDULE EVERY 1 YEAR DO SELECT 1;`) + "CREATE VIEW names AS SELECT name FROM people")
	dump, _ := s.dump()
	s.sql("DELETE FROM people")
	fixture.Must(s, s.open().Restore(s.Context(), dump))
	s.want("SELECT count(*) FROM names", "500")
	s.want(s.byEngine("SELECT count(*) FROM pg_extension", `SELECT count(*) FROM (SELECT trigger_schema AS s FROM information_schema.triggers
		UNION ALL SELECT event_schema FROM information_schema.events) made WHERE s = DATABASE()`), "2")
}

// Otherwise the migration that made it could not be run again.
func (s shop) dropsNewerExtension() {
	s.sql(`CREATE EXTENSION "uuid-ossp"`)
	dump, _ := s.dump()
	s.sql("CREATE EXTENSION citext; ALTER TABLE people ADD mail citext")
	fixture.Must(s, s.open().Restore(s.Context(), dump))
	s.want("SELECT string_agg(extname, ' ' ORDER BY extname) FROM pg_extension", "plpgsql uuid-ossp")
}

func (s shop) reopensPublic() {
	const isOpen = "SELECT has_schema_privilege('public', 'public', 'USAGE')"
	open, _ := s.dump()
	s.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	closed, _ := s.dump()
	fixture.Must(s, s.open().Restore(s.Context(), open))
	s.want(isOpen, "t")
	fixture.Must(s, s.open().Restore(s.Context(), closed))
	s.want(isOpen, "f")
}

// MySQL 8 comes with these settings.
func (s shop) meetsBinaryLog() {
	s.sql("SET GLOBAL log_bin_trust_function_creators = 0")
	defer s.sql("SET GLOBAL log_bin_trust_function_creators = 1")
	plain, _ := s.dump()
	restore := func(dump *bytes.Buffer) error { return s.open().Restore(s.Context(), bytes.NewReader(dump.Bytes())) }
	fixture.Must(s, restore(plain))
	s.sql("CREATE TRIGGER naming BEFORE INSERT ON people FOR EACH ROW SET NEW.name = 'named'")
	withTrigger, _ := s.dump()
	s.wantError(restore(plain), "log_bin_trust_function_creators")
	s.sql("DROP TRIGGER naming; DELETE FROM people WHERE id > 7")
	s.wantError(restore(withTrigger), "log_bin_trust_function_creators")
	s.want("SELECT count(*) FROM people", "7")
}

func (s shop) meetsOptionFile() {
	options := fmt.Sprintf("[client]\npassword=%q\n", s.login.Password)
	s.login.Password = ""
	fixture.Must(s, os.WriteFile(os.Getenv("HOME")+"/.my.cnf", []byte(options), 0o600))
	s.dump()
	options += "[mysqldump]\nignore_table=" + s.login.Database + ".people\n"
	fixture.Must(s, os.WriteFile(os.Getenv("HOME")+"/.my.cnf", []byte(options), 0o600))
	_, err := s.open().Dump(s.Context(), io.Discard)
	s.wantError(err, "sets ignore-table")
}

func (s shop) restoresHistory() {
	s.sql("CREATE TABLE prices (n int) WITH SYSTEM VERSIONING; INSERT INTO prices VALUES (1); UPDATE prices SET n = 2")
	dump, _ := s.dump()
	fixture.Must(s, s.open().Restore(s.Context(), dump))
	s.want("SELECT group_concat(n ORDER BY n) FROM prices FOR SYSTEM_TIME ALL", "1,2")
}

func (s shop) restoresDropped() {
	dump, _ := s.dump()
	s.server.SQL(s, "", "DROP DATABASE "+s.login.Database)
	if _, err := s.open().Version(s.Context()); !errors.Is(err, devdb.ErrMissing) {
		s.Errorf("the error is %v", err)
	}
	fixture.Must(s, s.open().Restore(s.Context(), dump))
	s.want("SELECT count(*) FROM people", "500")
}

func (s shop) restoresUnderNewName() {
	s.sql(s.byEngine("CREATE PROCEDURE give() LANGUAGE sql AS '\nALTER TABLE people OWNER TO dev;\n'", "DO 0"))
	dump, before := s.dump()
	s.sql("DELETE FROM people")
	const name = "shop \"a`; host='b\\"
	fixture.Must(s, s.open().RestoreAs(s.Context(), name, bytes.NewReader(dump.Bytes())))
	s.wantError(s.open().RestoreAs(s.Context(), s.login.Database, dump), "exists")
	s.want("SELECT count(*) FROM people", "0")
	s.login.Database = name
	if _, copied := s.dump(); !copied.Equal(before) {
		s.Errorf("the copy holds %v, want %v", copied, before)
	}
}

func (s shop) versionFollowsWrites() {
	version := s.version()
	_, before := s.dump()
	s.sql("SELECT name, count(*) FROM people GROUP BY name")
	if s.version() != version {
		s.Error("a dump and a read moved the version")
	}
	for _, write := range []string{"UPDATE people SET name = 'x' WHERE id = 7", "ALTER TABLE people ADD age int", "TRUNCATE people"} {
		s.sql(write)
		next := s.version()
		_, after := s.dump()
		if next == version || after.Equal(before) {
			s.Errorf("%s went unnoticed", write)
		}
		version, before = next, after
	}
}

func (s shop) tellsGrowth() {
	store, err := vault.Open(s.TempDir())
	fixture.Must(s, err)
	last, err := s.open().Snapshot(s.Context(), store, devdb.Snapshot{})
	fixture.Must(s, err)
	for _, step := range []struct {
		sql       string
		keepsRows bool
	}{
		{"INSERT INTO people (name) VALUES ('a'); CREATE TABLE deals (id int)", true},
		{"DELETE FROM people WHERE id = 7; INSERT INTO people (name) VALUES ('b'), ('c')", false},
		{"DROP TABLE deals", true},
		{"DROP TABLE people", false},
	} {
		s.sql(step.sql)
		last, err = s.open().Snapshot(s.Context(), store, last)
		if err != nil || last.KeepsRows != step.keepsRows {
			s.Errorf("%s keeps all rows: %t, %v", step.sql, last.KeepsRows, err)
		}
	}
}

func (s shop) meetsLock() {
	dump, _ := s.dump()
	s.sql("DELETE FROM people WHERE id > 7")
	release := s.server.Hold(s, s.login.Database, s.byEngine("BEGIN; LOCK people", "LOCK TABLES people WRITE"))
	s.version()
	_, err := s.open().Dump(s.Context(), io.Discard)
	s.wantError(err, "timeout")
	s.wantError(s.open().Restore(s.Context(), dump), "timeout")
	release()
	s.want("SELECT count(*) FROM people", "7")
}

func (s shop) meetsWrongPassword() {
	for _, s.login.Password = range []string{"wrong", ""} {
		if _, err := s.open().Version(s.Context()); !errors.Is(err, devdb.ErrPassword) {
			s.Errorf("with %q the error is %v", s.login.Password, err)
		}
	}
}

func (s shop) meetsCap() {
	db, err := devdb.Open(s.login, devdb.Options{MaxSize: 1})
	fixture.Must(s, err)
	_, err = db.Version(s.Context())
	s.wantError(err, "the limit is")
}

func (s shop) meetsHalfDump() {
	dump, _ := s.dump()
	s.sql("DELETE FROM people WHERE id > 7")
	s.wantError(s.open().Restore(s.Context(), io.LimitReader(dump, int64(dump.Len()/2))), "cut short")
	s.want("SELECT count(*) FROM people", "7")
}

// The client's input ends among the rows, which is what it sees when the process that feeds it is killed.
func (s shop) meetsKill() {
	dump, _ := s.dump()
	s.sql("DELETE FROM people WHERE id > 7")
	path := os.Getenv("PATH")
	s.standIn(s.byEngine("psql", "mariadb"), `sed '/^(*300[^0-9]/,$d' | "$REAL" "$@"`)
	_ = s.open().Restore(s.Context(), bytes.NewReader(dump.Bytes())) // nobody is left to hear of it
	s.Setenv("PATH", path)
	s.want("SELECT count(*) FROM people", s.byEngine("7", "0"))
	fixture.Must(s, s.open().Restore(s.Context(), dump))
	s.want("SELECT count(*) FROM people", "500")
}

func (s shop) usesSocket() {
	s.login.Host = s.server.Socket()
	if _, contents := s.dump(); contents.Tables[0].Rows != 500 {
		s.Errorf("the dump holds %v", contents)
	}
}

func (s shop) hidesPassword() {
	dir := s.standIn(s.byEngine("pg_dump", "mariadb-dump"), `echo "$@" >"$HERE/said"; echo "error: $PGPASSWORD$MYSQL_PWD" >&2; exit 1`)
	_, err := s.open().Dump(s.Context(), io.Discard)
	s.wantError(err, "error: ***")
	if said, _ := os.ReadFile(dir + "/said"); len(said) == 0 || bytes.Contains(said, []byte("p@ss")) {
		s.Errorf("the arguments are %q", said)
	}
}

func (s shop) avoidsProject() {
	project := s.standIn(s.byEngine("psql", "mariadb"), "exit 1")
	linked := filepath.Join(s.TempDir(), "linked")
	fixture.Must(s, os.Symlink(project, linked))
	s.Chdir(project)
	s.Setenv("PATH", ".:"+linked+":"+os.Getenv("PATH"))
	db, err := devdb.Open(s.login, devdb.Options{Project: project})
	fixture.Must(s, err)
	_, err = db.Version(s.Context())
	fixture.Must(s, err)
}

// The words are those of pg_dump 15.
func (s shop) meetsOldDumper() {
	s.standIn(s.byEngine("pg_dump", "mariadb-dump"), `echo 'pg_dump: error: aborting because of server version mismatch
pg_dump: detail: server version: 17.2; pg_dump version: 15.18' >&2; exit 1`)
	_, err := s.open().Dump(s.Context(), io.Discard)
	s.wantError(err, "server version mismatch")
}

// A script stands for docker, and the server's own port for the one inside the container.
func (s shop) usesContainer() {
	const docker = `#!/bin/sh
PATH=%q
case $1 in
context) echo "$ENGINE" ;;
ps) echo 'other 0.0.0.0:11->80/tcp'; echo 'db 0.0.0.0:1->%s/tcp' ;;
exec) [ "$5" = db ] && shift 5 && exec "$@" ;;
esac`
	path, dir := os.Getenv("PATH"), s.TempDir()
	fixture.Must(s, fixture.Write(dir, map[string]string{"docker": fmt.Sprintf(docker, path, s.server.Port)}))
	s.Setenv("PATH", dir)
	s.Setenv("ENGINE", "ssh://elsewhere.invalid")
	db := s.open()
	db.PretendForwarded("1")
	_, err := db.Version(s.Context())
	s.wantError(err, "is not on the PATH")

	s.Setenv("ENGINE", "unix:///stand-in")
	var dump bytes.Buffer
	_, err = db.Dump(s.Context(), &dump)
	fixture.Must(s, err)
	s.Setenv("PATH", path)
	s.sql("DELETE FROM people")
	fixture.Must(s, db.Restore(s.Context(), &dump))
	s.want("SELECT count(*) FROM people", "500")
}
