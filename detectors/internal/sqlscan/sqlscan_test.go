package sqlscan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

var (
	drop      = []Hazard{Drop}
	truncate  = []Hazard{Truncate}
	unbounded = []Hazard{Unbounded}
	column    = []Hazard{DropColumn}
)

// In these cases, … is text that the shell fills in.
var cases = []struct {
	dialect Dialect
	sql     string
	want    []Hazard
}{
	{Postgres, "drop/**/table t", drop},
	{Postgres, "DROP SCHEMA public CASCADE; TRUNCATE a; DROP OWNED BY app", []Hazard{Drop, Truncate}},
	{Postgres, "\uFEFFTRUNCATE t", truncate},
	{MySQL, "CREATE OR REPLACE TABLE t (id int)", drop},
	{Postgres, "create or replace database shop", drop},
	{Postgres, "CREATE OR REPLACE TABLE totals AS SELECT 1; CREATE OR REPLACE TEMP TABLE t (id int)", nil},
	{Postgres, "CREATE OR REPLACE VIEW v AS SELECT 1; CREATE OR REPLACE SCHEMA dev CLONE shop", nil},
	{MySQL, "ALTER TABLE t DELETE WHERE 1", unbounded},
	{MySQL, "ALTER TABLE t DELETE WHERE id = 7", nil},
	{Postgres, "DROP INDEX i; DROP VIEW v; DROP TYPE mood", nil},
	{Postgres, `SELECT 'it''s; DROP TABLE t', "DROP TABLE" -- DROP TABLE t`, nil},
	{Postgres, `SELECT 'a\'; DROP TABLE t`, drop},
	{Postgres, `SELECT E'a\'; DROP TABLE t'`, nil},
	{Postgres, "SELECT $x$ $$; DROP TABLE t $x$", nil},
	{Postgres, "SELECT a$x$; DROP TABLE t", drop},
	{Postgres, "/* a /* b */ DROP TABLE t; */ SELECT 1", nil},
	{Postgres, "/* a /* b */ it's */ DROP TABLE t", drop},
	{Postgres, "SELECT a # b; DROP TABLE t", drop},
	{Postgres, "\\c shop\nTRUNCATE t", truncate},
	{Postgres, "\\echo DROP TABLE t", nil},
	{Postgres, "SELECT 'DROP TABLE ' || tablename FROM pg_tables \\gexec", drop},
	{Postgres, "SELECT format('TRUNCATE %I', tablename) FROM pg_tables\n\\gexec\n", truncate},
	{Postgres, "SELECT format('DROP TABLE %I', tablename) FROM pg_tables", nil},
	{Postgres, "DO $$ BEGIN EXECUTE 'TRUNCATE ' || name; END $$", truncate},
	{Postgres, "DO $$ BEGIN EXECUTE format('DROP TABLE %I', name); END $$", drop},
	{Postgres, "DO $$ BEGIN EXECUTE 'DELETE FROM ' || name; END $$", unbounded},
	{Postgres, "DO $$ BEGIN EXECUTE 'DELETE FROM ' || name || ' WHERE old'; END $$", nil},
	{Postgres, "WITH n AS (SELECT 1) MERGE INTO t USING n ON a WHEN MATCHED THEN UPDATE SET b = 1", nil},
	{Postgres, "CREATE TABLE options (truncate bool, b int)", nil},
	{Postgres, "DO $$ BEGIN RAISE NOTICE 'DROP TABLE t'; END $$", nil},
	{Postgres, "DO $$ BEGIN IF x THEN ALTER TABLE t DROP COLUMN c; END IF; END $$", column},
	{Postgres, "CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM t $$ LANGUAGE sql", nil},
	{Postgres, "CREATE TRIGGER x AFTER TRUNCATE OR DELETE ON t EXECUTE FUNCTION f(); DELETE FROM t", unbounded},
	{Postgres, "CREATE TABLE t (a int REFERENCES u (id) ON DELETE CASCADE ON UPDATE SET NULL)", nil},
	{Postgres, "CREATE TABLE old AS WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d WHERE a", unbounded},
	{Postgres, "WITH old AS (SELECT 1 WHERE x) DELETE FROM t", unbounded},
	{Postgres, "GRANT DELETE, TRUNCATE ON t TO app", nil},
	{Postgres, "EXPLAIN DELETE FROM t", nil},
	{Postgres, "EXPLAIN (ANALYZE) DELETE FROM t", unbounded},
	{Postgres, "ALTER PUBLICATION p DROP TABLE t", nil},
	{Postgres, "ALTER TABLE t ALTER c DROP DEFAULT, DROP CONSTRAINT k", nil},
	{Postgres, "ALTER TABLE t DROP CONSTRAINT k, DROP schema", column},
	{Postgres, "CREATE TEMP TABLE IF NOT EXISTS t (a int); UPDATE t SET a = 1; TRUNCATE t; DROP TABLE t", nil},
	{Postgres, "CREATE TEMP TABLE t (a int); DROP TABLE t; DROP TABLE t", drop},
	{Postgres, "CREATE TEMP TABLE t (a int); DROP TABLE t, u", drop},
	{Postgres, "UPDATE t SET go = 1 WHERE id = 2", nil},
	{Postgres, "UPDATE t SET a = (SELECT b FROM u WHERE c)", unbounded},
	{Postgres, "DELETE FROM t WHERE (id = 1 OR 'a' = 'a') AND TRUE", unbounded},
	{Postgres, "DELETE FROM t WHERE t.id = t.id", unbounded},
	{Postgres, "DELETE FROM t WHERE EXISTS (SELECT 1) RETURNING id", unbounded},
	{Postgres, "DELETE FROM t WHERE 1=1 AND id BETWEEN 1 AND 2", nil},
	{Postgres, "DELETE FROM t WHERE 0=1 OR id = 7", nil},
	{Postgres, "DELETE FROM t WHERE 1=1 AND 0=1 OR id = 7", nil},
	{Postgres, "DELETE FROM t WHERE (1) = (id)", nil},
	{Postgres, "DELETE FROM t WHERE $1", nil},
	{Postgres, "DELETE FROM …", unbounded},
	{Postgres, "UPDATE t SET a = …", unbounded},
	{Postgres, "DELETE FROM t …", nil},
	{Postgres, "UPDATE t SET a = now() …", nil},
	{Postgres, "DELETE FROM t WHERE …", nil},
	{Postgres, "DELETE FROM t WHERE '…' = '…'", nil},
	{Postgres, "MERGE INTO t USING s ON t.a = s.a WHEN NOT MATCHED BY SOURCE THEN DELETE", unbounded},
	{Postgres, "MERGE INTO t USING s ON t.a = s.a WHEN NOT MATCHED BY SOURCE AND t.old THEN DELETE", nil},
	{Postgres, "COPY t FROM stdin;\r\nO'Brien\r\n\\.\r\nDROP TABLE t", drop},
	{Postgres, "COPY t FROM stdin;\nDROP TABLE t", drop},
	{Postgres, "DROP EXTENSION citext CASCADE", column},
	{Postgres, "DO $$ BEGIN EXECUTE 'DELETE FROM ' || replace(t, 'a', 'b') || ' WHERE old'; END $$", nil},

	{MySQL, `SELECT 'a\'; DROP TABLE t', "b; DROP TABLE t" # DROP TABLE t`, nil},
	{MySQL, "SELECT 1--1; DROP TABLE t", drop},
	{MySQL, "/*!40000 DROP DATABASE IF EXISTS `shop`*/", drop},
	{MySQL, "/* a /* b */ DROP TABLE t", drop},
	{MySQL, `SELECT 1\G TRUNCATE t`, truncate},
	{MySQL, "SELECT (TRUNCATE(price, 2)) FROM t", nil},
	{MySQL, "DROP TEMPORARY TABLE t", nil},
	{MySQL, "INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 2", nil},
	{MySQL, "PREPARE s FROM 'DROP TABLE t'", drop},
	{MySQL, "DELIMITER $$\nCREATE PROCEDURE p() BEGIN BEGIN SELECT 1; END; IF a THEN DELETE FROM t; END IF; TRUNCATE t; END$$\n", nil},
	{MySQL, "DELIMITER //\nCREATE PROCEDURE p() BEGIN SELECT 1; END//\nDELETE FROM t//", unbounded},

	{SQLite, "SELECT 1 AS [it's]; DROP TABLE t", drop},
	{SQLite, "DELETE FROM [where]", unbounded},
	{SQLite, `SELECT e'\'; DROP TABLE t`, drop},
	{SQLite, ".print it's\n# it's\nDELETE FROM t", unbounded},
	{SQLite, ".print DROP TABLE t", nil},
	{SQLite, "SELECT 1\ngo\nDELETE FROM t", unbounded},
	{SQLite, "CREATE TRIGGER x AFTER INSERT ON t BEGIN UPDATE u SET a = CASE WHEN b THEN 1 END; DELETE FROM u; END", nil},
	{SQLite, "CREATE TABLE log (trigger, begin); DROP TABLE t", drop},

	{SQLServer, "SET NOCOUNT ON DELETE FROM t SELECT * FROM u WHERE a = 1", unbounded},
	{SQLServer, "UPDATE t SET a = 1 WHERE b = 2 TRUNCATE TABLE u", truncate},
	{SQLServer, "EXEC sp_executesql N'DROP TABLE t'", drop},
	{SQLServer, "DROP TABLE #work", nil},
	{SQLServer, "EXEC sp_MSforeachtable 'DELETE FROM ?'", unbounded},
	{SQLServer, "DECLARE @q nvarchar(max) = N''; SELECT @q += N'DROP TABLE ' + name + ';' FROM sys.tables; EXEC (@q)", drop},
	{SQLServer, "EXEC log_it 'DROP TABLE t'", nil},
	{SQLServer, "CREATE PROC dbo.wipe AS DELETE FROM t\nGO\nEXEC dbo.wipe", unbounded},
	{SQLServer, "ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES u ON DELETE CASCADE", nil},
}

func TestScan(t *testing.T) {
	for _, c := range cases {
		if got := Scan(strings.ReplaceAll(c.sql, "…", hole.Any), c.dialect); !slices.Equal(got, c.want) {
			t.Errorf("Scan(%q, %d) = %v, want %v", c.sql, c.dialect, got, c.want)
		}
	}
}

func TestIsWholeStatement(t *testing.T) {
	for sql, want := range map[string]bool{
		"DROP TABLE IF EXISTS public.users CASCADE;": true, "TRUNCATE a, b": true, "truncate users;": true, "drop database shop": true,
		"Drop table support": false, "drop table support for old browsers": false, "truncate output": false, "DROP TABLE": false, "DROP INDEX i": false,
	} {
		if got := IsWholeStatement(sql); got != want {
			t.Errorf("IsWholeStatement(%q) = %v, want %v", sql, got, want)
		}
	}
}

// repeatable are pieces that, repeated, would make a careless scanner read the same text again and again.
var repeatable = []string{
	"(", "UPDATE (", "(DELETE t WHERE ", "DELETE FROM t WHERE a OR ", "$a", "/*", "'", `\`, "GO ", "\n/ ", "DROP TABLE ", "TABLE ",
	"CREATE TEMP TABLE t; DROP TABLE u;", "DO $$", "EXECUTE 'a' ", "ALTER TABLE t DROP ", "USING (",
	";SET @a = CONCAT('DROP a ', @a, @a); EXECUTE IMMEDIATE @a", ";COPY t FROM stdin;\n", "\\gexec\n", "EXECUTE ", ";use ",
}

// FuzzScan gives arbitrary bytes to the scanner, once as they are and once repeated to a length
// at which anything but linear time would not finish.
func FuzzScan(f *testing.F) {
	for _, c := range cases {
		f.Add(c.sql, uint8(c.dialect), false)
	}
	for i, piece := range repeatable {
		f.Add(piece, uint8(i), true)
	}
	f.Fuzz(func(t *testing.T, sql string, pick uint8, repeated bool) {
		watchdog := time.AfterFunc(2*time.Minute, func() { panic("the scanner hangs") })
		defer watchdog.Stop()
		dialect := Dialect(pick) % (SQLServer + 1)
		if repeated {
			Scan("DELETE FROM t WHERE "+strings.Repeat(sql, 300_000/(len(sql)+1)), dialect)
		}
		IsWholeStatement(sql)
		Scan(sql, dialect)

		literal := strings.ReplaceAll(sql, "'", "''")
		if dialect == MySQL {
			literal = strings.ReplaceAll(literal, `\`, `\\`)
		}
		if got := Scan("SELECT '"+literal+"'; TRUNCATE t", dialect); !slices.Equal(got, truncate) {
			t.Errorf("as a string before a TRUNCATE, %q gives %v", sql, got)
		}
	})
}

// BenchmarkScan shows linear time as the same throughput at both sizes.
func BenchmarkScan(b *testing.B) {
	for _, piece := range append(repeatable, "INSERT INTO t VALUES (1, 'a');\n") {
		for _, size := range []int{100_000, 1_000_000} {
			sql := strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprintf("%q/%d", piece, size), func(b *testing.B) {
				b.SetBytes(int64(len(sql)))
				for b.Loop() {
					Scan(sql, Postgres)
				}
			})
		}
	}
}
