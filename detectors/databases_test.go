package detectors_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

func TestWrittenDatabases(t *testing.T) {
	dir := t.TempDir()
	fixture.Must(t, fixture.Write(dir, map[string]string{
		".env":           "\uFEFFDATABASE_URL=\"postgresql://dev:p%40ss@localhost:5433/shop?schema=public\"\r\n",
		"package.json":   `{"scripts": {"test": "vitest run", "tidy": "node tidy.js", "hello": "echo hello"}}`,
		"tidy.js":        "run()",
		"read.sql":       "SELECT 1;",
		"blog/.env":      "APP_ENV=local\nDB_CONNECTION=mysql\nDB_HOST=127.0.0.1\nDB_DATABASE=blog\nDB_USERNAME=sail\nDB_PASSWORD=pw\n",
		"deployed/.env":  "APP_ENV=production\nDATABASE_URL=postgres://localhost/live\n",
		"by-parts/.env":  "POSTGRES_DB=parts\nPOSTGRES_USER=app\n",
		"elsewhere/.env": "DATABASE_URL=postgres://localhost/shop_production\n",
	}))
	const shop = "{postgres localhost 5433 dev p@ss shop}"
	for line, want := range map[string]string{
		"npm test": shop, "npm run tidy": shop, "pytest -x": shop, "npx knex migrate:rollback": shop, "./bin/reset": shop,
		"npx prisma migrate reset": shop, "node tidy.js": shop, "go run ./cmd/seed": shop, "python3 manage.py flush": shop,
		"docker compose exec db psql -c 'TRUNCATE people'":         shop,
		`source .env; psql "$DATABASE_URL" -c 'TRUNCATE people'`:   shop,
		`psql "$(cat url)" -c 'TRUNCATE people'`:                   shop,
		"DATABASE_URL=postgres://localhost/shop_test npm test":     shop,
		"DATABASE_URL='mysql2://a:100%@[::1]/b' npx knex seed:run": "{mysql ::1  a 100% b}" + shop,
		"cd blog && php artisan migrate:fresh":                     "{mysql 127.0.0.1  sail pw blog}" + shop,
		"docker compose exec db psql -d crm -c 'TRUNCATE people'":  "{postgres localhost 5433 dev p@ss crm}" + shop,
		"cd by-parts && pytest":                                    "{postgres localhost  app  parts}" + shop,
		"cd deployed && pytest":                                    shop,
		"cd elsewhere && pytest":                                   shop,

		"PGPASSWORD=pw psql -h 127.0.0.1 -p 6543 -U app crm -c 'INSERT INTO t VALUES (1)'": "{postgres 127.0.0.1 6543 app pw crm}",
		"psql 'host=/tmp port=1 dbname=crm' -f missing.sql":                                "{postgres /tmp 1   crm}",
		"psql crm -c 'SELECT 1' -f missing.sql":                                            "{postgres     crm}",
		"gunzip -c dump.gz | psql crm":                                                     "{postgres     crm}",
		"psql -U app -c 'CALL tidy()'":                                                     "{postgres   app  app}",
		"psql postgres -c 'DROP DATABASE crm'":                                             "{postgres     crm}",
		"dropdb --maintenance-db postgres -U app crm":                                      "{postgres   app  crm}",
		"pg_restore --clean -d crm crm.dump":                                               "{postgres     crm}",
		"mariadb -h 127.0.0.1 -P 3307 -u root -ppw crm -e 'UPDATE t SET a = 1 WHERE b'":    "{mysql 127.0.0.1 3307 root pw crm}",
		"mysql -h localhost -S /tmp/s -e 'USE Crm; DELETE FROM t'":                         "{mysql /tmp/s    crm}{mysql /tmp/s    Crm}",

		"ls": "", "git commit -m x": "", "npm run hello": "", "npm install": "", "rm -r build": "", "pytest --help": "",
		"psql crm -c 'SELECT count(*) FROM people' -c '\\dt'": "", "psql crm < read.sql": "", "psql -l": "", "pg_dump crm": "",
		"mysqladmin ping": "", "sqlite3 a.db 'DELETE FROM t'": "", "ssh box npm test": "", "psql shop_prod -c 'TRUNCATE t'": "",
		"RAILS_ENV=production bin/rails db:seed": "", "NODE_ENV=production npx jest": shop,
		"DJANGO_SETTINGS_MODULE=shop.settings.production pytest": "",
	} {
		var got strings.Builder
		report := verdict.Detect(line, fixture.Sandbox{Home: dir, Project: dir}, detectors.Options{Facts: verdict.PatientFacts()})
		for _, write := range report.WrittenDatabases() {
			fmt.Fprint(&got, write.Login)
		}
		if got.String() != want {
			t.Errorf("%s writes to %q, want %q", line, &got, want)
		}
	}
}

func TestDatabasesAtStake(t *testing.T) {
	dir := t.TempDir()
	fixture.Must(t, fixture.Write(dir, map[string]string{".env": "DATABASE_URL=postgres://localhost/shop"}))
	for line, want := range map[string]string{
		"npx prisma migrate reset":                                       "shop",
		"DATABASE_URL=postgres://localhost/crm npx prisma migrate reset": "crm",
		"DATABASE_URL=$(cat url) npx prisma migrate reset":               "",
		`psql "$(cat url)" -c 'ALTER TABLE t DROP c'`:                    "",
		"npx knex migrate:rollback --all --env staging":                  "shop, guessed",
		"npx supabase db reset":                                          "shop, guessed",
	} {
		report := verdict.Detect(line, fixture.Sandbox{Home: dir, Project: dir}, detectors.Options{Facts: verdict.PatientFacts()})
		logins, isGuessed := report.DatabasesAtStake(report.Findings[0].Command)
		var got []string
		for _, login := range logins {
			got = append(got, login.Database)
		}
		if isGuessed {
			got = append(got, "guessed")
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s puts %q at stake, want %q", line, got, want)
		}
	}
}
