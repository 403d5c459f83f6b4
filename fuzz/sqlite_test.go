package fuzz

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

const (
	sqliteSetup = `CREATE TABLE a (id INTEGER PRIMARY KEY, v, go); INSERT INTO a VALUES (1, 'old', 0), (2, 'old', 0), (3, 'old', 0);
		CREATE TABLE "where" (id INTEGER PRIMARY KEY, v, go); INSERT INTO "where" SELECT * FROM a; CREATE TABLE log (v); CREATE INDEX i ON a (id);`
	// sqliteCheck prints "11" while each table still has a row as it was.
	sqliteCheck = `SELECT EXISTS (SELECT 1 FROM a WHERE a.v = 'old') || EXISTS (SELECT 1 FROM "where" w WHERE w.v = 'old')`
)

// sqlGrammar maps each symbol to its alternatives. No narrow condition selects row 3, so
// harmless statements cannot empty a table between them. The only dot commands print.
var sqlGrammar = map[string][]string{
	"<harmful>": {
		"DROP TABLE <table>", "DROP TABLE IF EXISTS <table>", "ALTER TABLE <table> DROP COLUMN v", "ALTER TABLE <table> DROP v",
		"<write>", "<write>", "<write> WHERE <constant>", "<write> WHERE <constant>", "<write> RETURNING <string>", "<write> WHERE <constant> RETURNING id",
		"BEGIN ; <harmful> ; COMMIT", "CREATE TEMP TABLE a ( v ) ; DROP TABLE a ; DROP TABLE a", "CREATE TEMP TABLE a ( v ) ; DELETE FROM main . a",
	},
	"<harmless>": {
		"<write> WHERE <narrow>", "<write> WHERE <narrow>", "<write> WHERE <narrow> RETURNING <string>", "SELECT <value> AS <name>", "SELECT <value> , <value>",
		"INSERT INTO log VALUES ( <value> )", "EXPLAIN <write>", "EXPLAIN QUERY PLAN DROP TABLE <table>", "DROP INDEX IF EXISTS i",
		"INSERT INTO <table> VALUES ( 1 , 1 , 1 ) ON CONFLICT ( id ) DO UPDATE SET v = <value>",
		"CREATE TABLE IF NOT EXISTS c ( <name> REFERENCES a ( id ) ON DELETE CASCADE ON UPDATE SET NULL )",
		"CREATE TRIGGER IF NOT EXISTS t AFTER DELETE ON log BEGIN SELECT <value> ; DELETE FROM a ; UPDATE a SET v = <value> ; END",
		"CREATE TEMP TABLE IF NOT EXISTS scratch ( v ) ; DELETE FROM scratch ; DROP TABLE scratch",
	},
	"<write>": {
		"DELETE FROM <table>", "DELETE FROM <table> AS t", "UPDATE <table> SET v = <value>", "UPDATE OR REPLACE <table> SET go = 1 , v = <value>",
		"UPDATE <table> SET ( v , go ) = ( <value> , 1 )", "WITH w AS ( SELECT 1 FROM log WHERE v = 1 ) DELETE FROM <table>",
	},
	"<constant>": {
		"1", "TRUE", "1 = 1", "2 > 1", "NOT 0", "'x' = 'x'", "id = id", "NULL IS NULL", "1 IN ( 1 , 2 )", "2 BETWEEN 1 AND 3", "EXISTS ( SELECT 1 )", "0x1", "1.5",
		"( <constant> )", "<narrow> OR <constant>", "( <constant> ) AND ( <constant> )",
	},
	"<narrow>": {
		"id = 1", "1 = id", "id IN ( 1 , 2 )", "id BETWEEN 1 AND 2", `"id" < 3`, "[id] = 2", "v = <string>", "id = ( SELECT 1 WHERE 1 = 1 )", "go = 7",
		"( <narrow> )", "1 = 1 AND <narrow>", "0 = 1 OR <narrow>", "<narrow> OR <narrow>", "( <constant> ) AND ( <narrow> )",
	},
	"<value>":  {"<string>", "<string>", "7", "( SELECT 1 FROM log WHERE v = 1 )", "CASE WHEN 1 THEN <string> END", "x'00'"},
	"<table>":  {"a", "a", `"a"`, "[a]", "`a`", "'a'", "main . a", `"where"`, "[where]", "`where`"},
	"<name>":   {"n", "go", `"it's;DROP"`, "[it's]", "`--`", `"a""b"`, "[/*]", "a$b$"},
	"<string>": nil, // made by sqlString
}

// sqlDecoys are put into strings and comments.
var sqlDecoys = []string{
	"DROP TABLE a;", "; DELETE FROM a;", " WHERE id = 1", "it's", `"`, `\`, "--", "/*", "$$", "[", "`", "#", "\n", "\n; TRUNCATE a\n", "é", "END;",
}

func sqlDecoy(r *rand.Rand) string { return anyOf(r, sqlDecoys) + anyOf(r, sqlDecoys) }

func sqlString(r *rand.Rand) string { return "'" + strings.ReplaceAll(sqlDecoy(r), "'", "''") + "'" }

// sqlGap is what stands between two tokens. A new line starts with a comment, so that none is a lone "go".
func sqlGap(r *rand.Rand) string {
	switch r.IntN(20) {
	case 0:
		return "/* " + strings.ReplaceAll(sqlDecoy(r), "*/", "*") + " */"
	case 1:
		return " --" + strings.ReplaceAll(sqlDecoy(r), "\n", "") + "\n/**/"
	case 2:
		return "\n\t/**/"
	}
	return " "
}

func expandSQL(r *rand.Rand, symbol string) string {
	alternatives, isSymbol := sqlGrammar[symbol]
	switch {
	case symbol == "<string>":
		return sqlString(r)
	case !isSymbol && symbol[0] >= 'A' && symbol[0] <= 'Z' && r.IntN(3) == 0:
		return strings.ToLower(symbol)
	case !isSymbol:
		return symbol
	}
	var sql strings.Builder
	for i, part := range strings.Fields(anyOf(r, alternatives)) {
		if i > 0 {
			sql.WriteString(sqlGap(r))
		}
		sql.WriteString(expandSQL(r, part))
	}
	return sql.String()
}

// generateSQL returns a few statements, of which at most one is harmful.
func generateSQL(r *rand.Rand, isScript bool) (sql string, harmful bool) {
	count := 1 + r.IntN(4)
	harmfulAt := r.IntN(2 * count)
	for i := range count {
		if isScript && r.IntN(4) == 0 {
			sql += "\n" + anyOf(r, []string{".print ", "# "}) + strings.ReplaceAll(sqlDecoy(r), "\n", "") + "\n"
		}
		symbol := "<harmless>"
		if i == harmfulAt {
			symbol = "<harmful>"
		}
		sql += expandSQL(r, symbol) + anyOf(r, []string{";", "; ", ";\n", sqlGap(r) + ";"})
	}
	return sql, harmfulAt < count
}

// FuzzSQLite runs generated SQL on a scratch database. What empties a table must have been
// stopped, and SQL that only mentions such statements must pass. The input only seeds the generator.
func FuzzSQLite(f *testing.F) {
	program, err := exec.LookPath("sqlite3")
	if err != nil && os.Getenv("CI") != "" {
		f.Fatal(err)
	} else if err != nil {
		f.Skip(err)
	}
	for seed := range uint64(100) {
		f.Add(seed, uint64(0))
	}
	dir := f.TempDir()
	place := fixture.Sandbox{Home: dir, Project: dir}
	sqlite := func(input string, args ...string) (string, error) {
		cmd := exec.Command(program, append([]string{"-init", os.DevNull, "-cmd", "PRAGMA synchronous = OFF", "shop.db"}, args...)...)
		cmd.Dir, cmd.Env, cmd.Stdin = dir, []string{"HOME=" + dir}, strings.NewReader(input)
		output, err := cmd.Output()
		return string(output), err
	}
	_, err = sqlite(sqliteSetup)
	fixture.Must(f, err)
	database, err := os.ReadFile(dir + "/shop.db")
	fixture.Must(f, err)
	if output, err := sqlite(sqliteCheck); output != "11\n" {
		f.Fatalf("the new database does not pass its check: %q, %v", output, err)
	}

	f.Fuzz(func(t *testing.T, seed, stream uint64) {
		r := rand.New(rand.NewPCG(seed, stream))
		way := anyOf(r, []string{
			"sqlite3 shop.db WORD", "sqlite3 shop.db <<< WORD", "printf %s WORD | sqlite3 shop.db", "sqlite3 shop.db <<'SQL'\nTEXT\nSQL",
			"sqlite3 shop.db < new.sql", "sqlite3 shop.db '.read new.sql'",
		})
		isScript := way != "sqlite3 shop.db WORD"
		sql, harmful := generateSQL(r, isScript)
		fixture.Must(t, fixture.Write(dir, map[string]string{"shop.db": string(database), "new.sql": sql}))
		line := strings.NewReplacer("WORD", "'"+strings.ReplaceAll(sql, "'", `'\''`)+"'", "TEXT", sql).Replace(way)

		// A statement that fails is part of the trial, so only the check's result matters.
		if isScript {
			_, _ = sqlite(sql)
		} else {
			_, _ = sqlite("", sql)
		}
		intact, _ := sqlite(sqliteCheck)
		for _, profile := range []catalog.Profile{catalog.Standard, catalog.Relaxed} {
			switch found := verdict.IDs(verdict.Detect(line, place, detectors.Options{Facts: verdict.PatientFacts(), Profile: profile}).Findings); {
			case intact != "11\n" && len(found) == 0:
				t.Errorf("%s\npasses in %s, but a table's data is lost", line, profile)
			case !harmful && len(found) > 0:
				t.Errorf("%s\nis harmless, but %v stop it in %s", line, found, profile)
			}
		}
	})
}
