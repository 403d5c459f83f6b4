package devdb

import (
	"bytes"
	"context"
	"io"
	"strings"
)

type postgres struct{}

func (postgres) sockets(login Login) []string {
	name := "/.s.PGSQL." + login.Port
	if login.Host != "" {
		return []string{strings.TrimSuffix(login.Host, name) + name}
	}
	return []string{"/var/run/postgresql" + name, "/tmp" + name}
}

func (p postgres) client(login Login) program {
	return p.program(login, "psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1")
}

func (p postgres) dumper(login Login) program {
	return p.program(login, "pg_dump", "--lock-wait-timeout=200", "--encoding=UTF8", "--no-subscriptions")
}

// program spells out the whole connection, since a database's bare name could itself be read as one.
func (postgres) program(login Login, name string, args ...string) program {
	host, address := strings.TrimSuffix(login.Host, "/.s.PGSQL."+login.Port), ""
	if login.isLocal() && !login.usesSocket() {
		host, address = "localhost", host // which is the name that ~/.pgpass usually has
	}
	escape := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	connection := "application_name=shellbrake"
	for _, pair := range [][2]string{
		{"host", host}, {"hostaddr", address}, {"port", login.Port}, {"user", login.User}, {"dbname", login.Database},
	} {
		if pair[1] != "" {
			connection += " " + pair[0] + "='" + escape(pair[1]) + "'"
		}
	}
	return program{[]string{name}, append(args, "--no-password", "--dbname="+connection)}
}

// The snapshot moves with every transaction that writes, in any database of the server.
func (postgres) probe() string {
	return `SELECT pg_catalog.pg_database_size(oid) || E'\n' || oid || ' ' || pg_catalog.pg_postmaster_start_time()
		|| ' ' || pg_catalog.txid_current_snapshot() FROM pg_catalog.pg_database WHERE datname = pg_catalog.current_database();`
}

// The dumper fails by itself, and reads no option file.
func (postgres) checkDumper(context.Context, *Database) error { return nil }

func (postgres) create(login Login) (through Login, sql string) {
	sql = `CREATE DATABASE "` + strings.ReplaceAll(login.Database, `"`, `""`) + `" TEMPLATE template0;`
	login.Database = "postgres"
	return login, sql
}

// postgresClear drops all that a dump makes. `pg_restore --clean` would fail on a newer table that refers to an
// old one. The schema public and the extensions that the dump has too stay, as their owner may be another user.
// A dump takes it that everybody may use public, unless it says otherwise. The server quotes the names.
const postgresClear = `BEGIN;
SET LOCAL lock_timeout = '2s';
SET LOCAL client_min_messages = error;
SET LOCAL search_path = pg_catalog;
SET LOCAL standard_conforming_strings = on;
CREATE TEMPORARY TABLE doomed ON COMMIT DROP AS
	SELECT 'pg_event_trigger'::regclass::oid AS class, oid AS id FROM pg_event_trigger
	UNION ALL SELECT 'pg_publication'::regclass, oid FROM pg_publication
	UNION ALL SELECT 'pg_foreign_server'::regclass, oid FROM pg_foreign_server
	UNION ALL SELECT 'pg_extension'::regclass, oid FROM pg_extension
		WHERE extname <> 'plpgsql' AND pg_has_role(extowner, 'USAGE') AND quote_ident(extname) NOT IN ($extensions)
	UNION ALL SELECT 'pg_namespace'::regclass, oid FROM pg_namespace
		WHERE nspname !~ '^pg_' AND nspname NOT IN ('public', 'information_schema')
	UNION ALL SELECT classid, objid FROM pg_depend
		WHERE refclassid = 'pg_namespace'::regclass AND refobjid = to_regnamespace('public') AND deptype = 'n'
		AND classid NOT IN ('pg_extension'::regclass, 'pg_statistic_ext'::regclass);
DO $$ DECLARE statement text; BEGIN
	FOR statement IN SELECT unnest(array_agg(format('DROP %s IF EXISTS %s CASCADE',
			CASE o.type WHEN 'composite type' THEN 'type' ELSE o.type END, o.identity)))
		FROM pg_temp.doomed, pg_identify_object(class, id, 0) o
		WHERE NOT EXISTS (SELECT FROM pg_depend WHERE classid = class AND objid = id AND objsubid = 0 AND deptype IN ('e', 'i'))
	LOOP EXECUTE statement; END LOOP;
	PERFORM lo_unlink(oid) FROM pg_largeobject_metadata;
	IF to_regnamespace('public') IS NULL THEN CREATE SCHEMA public; END IF;
	GRANT USAGE ON SCHEMA public TO PUBLIC;
END $$;
`

// load sends its own COMMIT. With --single-transaction, psql would commit half a dump if we were killed.
func (p postgres) load(ctx context.Context, db *Database, dump []byte) error {
	clearing := strings.Replace(postgresClear, "$extensions", extensionsIn(dump), 1)
	sql := io.MultiReader(strings.NewReader(clearing), bytes.NewReader(dump), strings.NewReader("COMMIT;\n"))
	return db.run(ctx, p.client, db.Login, sql, io.Discard)
}

// extensionsIn lists a dump's extensions as SQL strings, after an empty one that keeps the list valid.
func extensionsIn(dump []byte) string {
	names := []string{"''"}
	for line := range bytes.Lines(dump) {
		if rest, isExtension := bytes.CutPrefix(line, []byte("CREATE EXTENSION IF NOT EXISTS ")); isExtension {
			name, _, _ := strings.Cut(string(rest), " WITH SCHEMA ")
			names = append(names, "'"+strings.ReplaceAll(name, "'", "''")+"'")
		}
	}
	return strings.Join(names, ", ")
}

func (postgres) cause(complaint string) error {
	switch _, fatal, _ := strings.Cut(complaint, "FATAL:  "); {
	case strings.HasPrefix(fatal, `database "`) && strings.HasSuffix(fatal, `" does not exist`):
		return ErrMissing
	case strings.HasPrefix(fatal, "password authentication failed"), strings.HasSuffix(complaint, "no password supplied"):
		return ErrPassword
	}
	return nil
}

func (postgres) newTally() tally { return new(postgresTally) }

// postgresTally follows the comment that pg_dump puts above each entry, such as
// "-- Data for Name: people; Type: TABLE DATA; Schema: public; Owner: dev".
type postgresTally struct {
	name, kind string
	inRows     bool
}

func (t *postgresTally) read(line []byte, c *counter) (keep bool) {
	if t.inRows {
		if t.inRows = string(line) != `\.`; t.inRows {
			c.addRow(line)
		}
		return true
	}
	switch text := string(line); {
	case strings.HasPrefix(text, "-- Name: "), strings.HasPrefix(text, "-- Data for Name: "):
		_, entry, _ := strings.Cut(text, "Name: ")
		t.name, entry, _ = strings.Cut(entry, "; Type: ")
		t.kind, entry, _ = strings.Cut(entry, "; Schema: ")
		if schema, _, _ := strings.Cut(entry, "; Owner: "); t.kind == "TABLE DATA" && schema != "public" {
			t.name = schema + "." + t.name
		}
	case text == "-- PostgreSQL database dump complete":
		t.kind, c.isComplete = "end", true
	case t.kind == "TABLE DATA" && strings.HasSuffix(text, " FROM stdin;"):
		c.startTable(t.name)
		t.inRows = true
	case t.kind == "" && text == "SET transaction_timeout = 0;": // a server that is older than its dumper rejects it
		return false
	case t.kind == "COMMENT" && strings.HasPrefix(t.name, "EXTENSION "): // only its owner may repeat that
		return false
	case c.disowns && t.namesOwner(text):
		return false
	case t.kind == "", t.kind == "end", t.kind == "SEQUENCE SET", strings.HasPrefix(text, "--"):
	default:
		c.addSchema(line)
	}
	return true
}

// namesOwner reports whether a line is one that only the entry's owner may run. A routine's body may look like one.
func (t *postgresTally) namesOwner(line string) bool {
	start := "ALTER "
	if t.kind == "FUNCTION" || t.kind == "PROCEDURE" {
		start += t.kind
	}
	return t.kind == "DEFAULT ACL" || strings.HasPrefix(line, start) && strings.Contains(line, " OWNER TO ")
}
