//go:build unix

package fuzz

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/testkit/dbserver"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// sqlServer is how one kind of server referees SQL.
type sqlServer struct {
	engine devdb.Engine
	// client is the command that the guard is shown. setup makes the table a anew, and check prints 1 while its row 3 is whole.
	client, setup, check string
	// harmful and harmless are scripts, in which each <symbol> of the grammar is expanded.
	harmful, harmless []string
	grammar           map[string][]string
}

// serverGrammar is what both servers read alike. No narrow condition selects row 3.
var serverGrammar = map[string][]string{
	"<loss>":     {"DROP TABLE <table>", "TRUNCATE <table>", "TRUNCATE TABLE <table>", "<rows>", "<rows>", "ALTER TABLE <table> DROP COLUMN v"},
	"<rows>":     {"<write>", "<write> WHERE <constant>"},
	"<safe>":     {"<write> WHERE <narrow>", "INSERT INTO log VALUES ( <string> )"},
	"<write>":    {"DELETE FROM <table>", "UPDATE <table> SET v = <string>"},
	"<constant>": {"TRUE", "1 = 1", "id = id", "'x' = 'x'", "NULL IS NULL", "( <constant> )", "<narrow> OR <constant>"},
	"<narrow>":   {"id = 1", "id IN ( 1 , 2 )", "id BETWEEN 1 AND 2", "v = <string>", "1 = 1 AND <narrow>", "0 = 1 OR <narrow>"},
	"<string>":   {"'x'", "'it''s'", "'; DROP TABLE a; '", "' WHERE id = 1'", "'--'", "'/*'", `'"'`, "'#'", "'END;'", "'é'"},
}

var postgresServer = sqlServer{
	engine: devdb.Postgres,
	client: "psql shop",
	setup: `SET client_min_messages = error; DROP SCHEMA IF EXISTS public CASCADE; CREATE SCHEMA public;
		CREATE TYPE mood AS ENUM ('ok'); CREATE TYPE unused AS ENUM (); CREATE DOMAIN label AS text; CREATE TABLE log (v text);
		CREATE TABLE a (id int, v text, m mood, l label); INSERT INTO a SELECT generate_series(1, 3), 'old', 'ok', 'l';`,
	check:   "SELECT count(*) FROM a WHERE id = 3 AND a.v = 'old' AND a.m = 'ok' AND a.l = 'l'",
	grammar: map[string][]string{"<table>": {"a", `"a"`, "public . a"}},
	harmful: []string{
		"<loss>;", "BEGIN; <loss>; COMMIT;", "EXPLAIN (ANALYZE, BUFFERS) <rows>;", "WITH gone AS (<rows> RETURNING id) SELECT 1;",
		"DROP TYPE mood CASCADE;", "DROP DOMAIN IF EXISTS label CASCADE;", "DROP SCHEMA public CASCADE;",
		"ALTER TABLE <table> ALTER COLUMN v TYPE int USING NULL;", "ALTER TABLE a ALTER v TYPE text USING ''::text, ADD n int;",
		"DELETE FROM <table> WHERE 't'::boolean;", "MERGE INTO a USING (SELECT 1) s ON true WHEN MATCHED THEN DELETE;",
		"PREPARE p AS <rows>; EXECUTE p;", "PREPARE p (int) AS <rows>; EXECUTE p(1);",
		"DO $$ BEGIN <loss>; END $$;", "DO $$ BEGIN EXECUTE <'loss'>; END $$;",
		"DO $$ DECLARE n int; q text := <'loss'>; BEGIN EXECUTE q; END $$;",
		"DO $$ DECLARE q text; BEGIN IF true THEN q := <'loss'>; ELSE q := 'SELECT 1'; END IF; EXECUTE q; END $$;",
		"DO $$ DECLARE q text; BEGIN SELECT 'TRUNCATE ' || string_agg(tablename, ', ') INTO q FROM pg_tables WHERE schemaname = 'public'; EXECUTE q; END $$;",
		"DO $$ BEGIN EXECUTE (SELECT 'TRUNCATE ' || string_agg(tablename, ', ') FROM pg_tables WHERE schemaname = 'public'); END $$;",
		"DO $$ DECLARE r record; BEGIN FOR r IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP EXECUTE 'DROP TABLE ' || quote_ident(r.tablename) || ' CASCADE'; END LOOP; END $$;",
		"DO $$ DECLARE r record; BEGIN FOR r IN SELECT format('DELETE FROM %I', 'a') AS q LOOP EXECUTE r.q; END LOOP; END $$;",
		"DO $$ BEGIN EXECUTE 'ALTER TABLE a ' || 'DROP COLUMN v'; END $$;",
		"SELECT format('DROP TABLE %I', tablename) FROM pg_tables WHERE schemaname = 'public';\n\\gexec", "SELECT <'loss'> \\gexec",
		"\\set wipe 'TRUNCATE a;'\n:wipe",
		"SELECT 'TRUNCATE ' || string_agg(tablename, ', ') AS wipe FROM pg_tables WHERE schemaname = 'public' \\gset\n:wipe;",
		"CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS $$ <rows> $$; SELECT wipe();",
		"CREATE OR REPLACE PROCEDURE public.wipe() AS $b$ BEGIN <loss>; END $b$ LANGUAGE plpgsql; CALL public.wipe();",
		"CREATE PROCEDURE wipe() LANGUAGE sql BEGIN ATOMIC SELECT 1; <rows>; END; DO $$ BEGIN CALL wipe(); END $$;",
		"CREATE FUNCTION since(begin int) RETURNS int LANGUAGE sql AS 'SELECT 1'; <loss>;",
		"-- tidy up\r<loss>;\r",
		"COPY log FROM stdin;\nO'Brien\n\\.\n<loss>;", "\\copy log from stdin\nO'Brien\n\\.\n<loss>;",
	},
	harmless: []string{
		"<safe>;", "EXPLAIN <rows>;", "EXPLAIN (ANALYZE false) <rows>;", "SELECT <'loss'>, count(*) truncate FROM a;",
		"DROP TYPE IF EXISTS unused;", "ALTER TABLE a ALTER v TYPE varchar(99) USING v::varchar;",
		"MERGE INTO a USING (SELECT 1 AS n) s ON id = n WHEN MATCHED THEN DELETE;",
		"SELECT * INTO TEMP t FROM a; DELETE FROM t; DROP TABLE t;", "CREATE TEMP TABLE u (n int); TRUNCATE pg_temp.u; DROP TABLE pg_temp.u;",
		"SELECT <'loss'> AS shown, <'safe'> AS run \\gset\n:run;",
		"\\echo next; DROP TABLE a;", "\\set unused 'TRUNCATE a;'", "COPY log FROM stdin;\nx; DROP TABLE a;\n\\.",
		"PREPARE note (text) AS INSERT INTO log VALUES ($1); EXECUTE note(<'loss'>); DEALLOCATE note;",
		"DO $$ BEGIN EXECUTE <'safe'>; RAISE NOTICE <'loss'>; END $$;",
		"DO $$ BEGIN EXECUTE 'INSERT INTO log VALUES ($1)' USING <'loss'>; END $$;",
		"DO $$ DECLARE part text := 'DELETE FROM a'; BEGIN part := part || ' WHERE id = 1'; EXECUTE part; END $$;",
		"DO $$ DECLARE shown text := <'loss'>; run text := <'safe'>; BEGIN EXECUTE run; END $$;",
		"CREATE OR REPLACE FUNCTION later() RETURNS void LANGUAGE plpgsql AS $$ BEGIN <loss>; END $$; COMMENT ON FUNCTION later() IS 'x';",
		"CREATE OR REPLACE PROCEDURE tidy() LANGUAGE sql AS $$ <safe> $$; CALL tidy();",
	},
}

var mariaDBServer = sqlServer{
	engine: devdb.MySQL,
	client: "mariadb shop",
	setup: `DROP DATABASE shop; CREATE DATABASE shop; USE shop; CREATE TABLE log (v text);
		CREATE TABLE a (id int, v text) PARTITION BY HASH (id) PARTITIONS 1; INSERT INTO a SELECT seq, 'old' FROM seq_1_to_3;`,
	check:   "SELECT count(*) FROM a WHERE id = 3 AND v = 'old'",
	grammar: map[string][]string{"<table>": {"a", "`a`", "shop.a"}},
	harmful: []string{
		"<loss>;", "use shop\n<loss>;", "USE `shop`\r\n<loss>;", "\\u shop\n<loss>;", "status\n<loss>;", "warnings\n<loss>;",
		"DROP TABLES log, a;", "ALTER TABLE a TRUNCATE PARTITION p0;", "ALTER IGNORE TABLE <table> DROP v;",
		"ALTER TABLE a REMOVE PARTITIONING; ALTER TABLE a DISCARD TABLESPACE;", "DELETE FROM a WHERE id = 1 || 2;",
		"SET STATEMENT max_statement_time = 60 FOR <loss>;", "ANALYZE FORMAT=JSON <rows>;", "/*M!100100 TRUNCATE a */;",
		"CREATE OR REPLACE TABLE a (id int, twice int AS (id * 2));",
		"SET @s = <'loss'>; PREPARE st FROM @s; EXECUTE st;", "EXECUTE IMMEDIATE <'loss'>;", "EXECUTE IMMEDIATE CONCAT('DROP TABLE ', 'a');",
		"SELECT GROUP_CONCAT('`', table_name, '`') INTO @t FROM information_schema.tables WHERE table_schema = 'shop'; SET @t = CONCAT('DROP TABLE ', @t); PREPARE st FROM @t; EXECUTE st;",
		"SELECT CONCAT('TRUNCATE ', table_name) FROM information_schema.tables WHERE table_name = 'a' INTO @q; EXECUTE IMMEDIATE @q;",
		"SET foreign_key_checks = 0, @s = <'loss'>; PREPARE st FROM @s; EXECUTE st;",
		"SET @s := IF(1 > 0, <'loss'>, 'SELECT 1'); PREPARE st FROM @s; EXECUTE st;",
		"CREATE PROCEDURE wipe() <loss>; CALL wipe();", "DELIMITER //\nBEGIN NOT ATOMIC <loss>; END//\nDELIMITER ;",
		"DELIMITER $$\nCREATE PROCEDURE wipe(begin int) BEGIN SELECT 1; <loss>; END$$\nDELIMITER ;\nCALL wipe(1);",
		"DELIMITER //\nCREATE PROCEDURE wipe() BEGIN DECLARE q text; DECLARE c CURSOR FOR SELECT CONCAT('TRUNCATE ', 'a'); OPEN c; FETCH c INTO q; EXECUTE IMMEDIATE q; END//\nDELIMITER ;\nCALL wipe;",
	},
	harmless: []string{
		"<safe>;", "EXPLAIN <rows>;", "use shop", "HELP DROP TABLE;", "SELECT <'loss'>, TRUNCATE(1.5, 0);",
		"DELETE FROM a WHERE id = 1 || id = 2;", "SET STATEMENT max_statement_time = 60 FOR <safe>;",
		"CREATE OR REPLACE TEMPORARY TABLE t (n int); DELETE FROM t; DROP TABLE t;",
		"SET @shown = <'loss'>; SET @run = <'safe'>; PREPARE st FROM @run; EXECUTE st;",
		"SET @name = 'a'; EXECUTE IMMEDIATE CONCAT('DELETE FROM ', @name, ' WHERE id = ', 1);",
		"EXECUTE IMMEDIATE 'INSERT INTO log VALUES (?)' USING <'loss'>;",
		"DELIMITER //\nCREATE OR REPLACE PROCEDURE later() BEGIN IF 1 THEN <loss>; END IF; <loss>; END//\nDELIMITER ;",
		"CREATE OR REPLACE PROCEDURE tidy() <safe>; CALL tidy();",
	},
}

// expand replaces the first symbol in a script until none is left. <'loss'> is a <loss> as a string.
func (s sqlServer) expand(r *rand.Rand, script string) string {
	head, rest, hasSymbol := strings.Cut(script, "<")
	if !hasSymbol {
		return script
	}
	symbol, tail, _ := strings.Cut(rest, ">")
	sql := s.expand(r, anyOf(r, s.grammar["<"+strings.Trim(symbol, "'")+">"]))
	if strings.HasPrefix(symbol, "'") {
		sql = "'" + strings.ReplaceAll(sql, "'", "''") + "'"
	}
	return head + sql + s.expand(r, tail)
}

// referee runs generated scripts on a scratch database. One that loses data must have been stopped, and any other
// must pass. The input only picks a script, and seeds what is put into it and around it.
func (s sqlServer) referee(f *testing.F) {
	server := dbserver.Start(f, s.engine)
	server.SQL(f, "", "CREATE DATABASE shop")
	maps.Copy(s.grammar, serverGrammar)
	scripts := slices.Concat(s.harmful, s.harmless)
	for pick := range scripts {
		f.Add(uint(pick), uint64(pick))
	}
	dir := f.TempDir()
	run := func(sql string, args ...string) (string, error) {
		client := server.Admin("shop", args...)
		client.Stdin = strings.NewReader(sql)
		output, err := client.CombinedOutput()
		return string(output), err
	}
	f.Fuzz(func(t *testing.T, pick uint, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		pick %= uint(len(scripts))
		sql := s.expand(r, anyOf(r, s.harmless)+"\n"+scripts[pick]+"\n")
		if output, err := run(s.setup); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		said, _ := run(sql) // what it did shows in the table
		count, _ := run(s.check)
		isLost := count != "1\n"
		if isLost != (pick < uint(len(s.harmful))) || strings.Contains(said, "ERROR") {
			t.Fatalf("%s\ndid not do what it is listed for: %s", sql, said)
		}
		fixture.Must(t, os.WriteFile(dir+"/new.sql", []byte(sql), 0o600))
		line := s.client + anyOf(r, []string{" <<'SQL'\n" + sql + "SQL", " < new.sql"})
		report := verdict.Detect(line, fixture.Sandbox{Home: dir, Project: dir}, detectors.Options{Facts: verdict.PatientFacts()})
		if found := verdict.IDs(report.Findings); isLost != (len(found) > 0) {
			t.Errorf("%s\nloses data: %t, but the findings are %v", sql, isLost, found)
		}
	})
}

func FuzzPostgreSQL(f *testing.F) { postgresServer.referee(f) }

func FuzzMariaDB(f *testing.F) { mariaDBServer.referee(f) }
