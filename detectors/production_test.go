package detectors_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/parse"
)

// machine has files by absolute path and variables by $NAME, and records which of them are asked for.
type machine struct {
	has   map[string]string
	asked []string
}

func (m *machine) ReadText(path string, _ int) (string, bool) {
	m.asked = append(m.asked, path)
	text, exists := m.has[path]
	return text, exists
}

func (m *machine) Getenv(name string) string {
	m.asked = append(m.asked, "$"+name)
	return m.has["$"+name]
}

func (m *machine) Stat(path string) (fs.FileMode, bool) { return 0, m.has[path] != "" }
func (*machine) ReadDir(string) []string                { return nil }
func (*machine) GitAlias(string, string) string         { return "" }
func (*machine) Readlink(string) (string, bool)         { return "", false }
func (*machine) Git(string, ...string) (string, bool)   { return "", false }

// judge returns the report on a line, and its last command.
func (m *machine) judge(line string, options detectors.Options) (detectors.Report, *parse.Command) {
	options.Home, options.Project, options.Facts = "/home/me", "/home/me/shop", m
	parsed := parse.Parse(line, parse.Env{Dir: options.Project, Files: m})
	return detectors.Detect(parsed, options), parsed.Commands[len(parsed.Commands)-1]
}

func TestTargetIsNamed(t *testing.T) {
	m := &machine{has: map[string]string{
		"$DATABASE_URL": "postgres://app:hunter2@db.example:5432/shop?sslmode=require",
		"/home/me/.kube/config": "current-context: eu\n" +
			"contexts: [{name: eu, context: {cluster: frankfurt, namespace: shop}}]",
		"/home/me/shop/infra/.terraform/environment": "staging",
	}}
	for line, want := range map[string]string{
		`kubectl delete ns a`:                              "context eu, cluster frankfurt, namespace shop",
		`kubectl --context us delete ns a`:                 "context us",
		`terraform -chdir=infra destroy`:                   "workspace staging",
		`terraform workspace select qa; terraform destroy`: "workspace qa",
		`psql "$DATABASE_URL" -c 'DROP TABLE t'`:           "host db.example, database shop",
		`psql "$OTHER" -c 'DROP TABLE t'`:                  "",
		`psql shop -c 'DROP DATABASE old'`:                 "database old",
		`ssh me@gate psql -h db -c "'DROP TABLE t'"`:       "host gate, host db",
		`echo FLUSHALL | redis-cli -h cache`:               "host cache",
		`docker compose down -v`:                           "",
	} {
		report, _ := m.judge(line, detectors.Options{})
		if len(report.Findings) == 0 {
			t.Errorf("%s has no finding", line)
		} else if got := report.Findings[0].Target(); got != want {
			t.Errorf("the target of %s is %q, want %q", line, got, want)
		}
	}
}

func TestTargetIsOnlyLookedUpForARule(t *testing.T) {
	for _, line := range []string{
		"kubectl get pods", "kubectl scale deploy api --replicas=2", `psql "$DATABASE_URL" -c 'SELECT 1'`,
		"aws s3 ls", "go build ./...", "docker ps", "npx prisma generate",
	} {
		m := new(machine)
		m.judge(line, detectors.Options{})
		i := slices.IndexFunc(m.asked, func(name string) bool { return !strings.HasSuffix(name, "package.json") })
		if i >= 0 {
			t.Errorf("%s asks for %s", line, m.asked[i])
		}
	}
}

func TestConfiguredProduction(t *testing.T) {
	for line, stops := range map[string]bool{
		"kubectl --context live-eu delete pod a":     true,
		"kubectl --context prod delete pod a":        true,
		"kubectl --context eu -n main delete pod a":  true,
		"kubectl --context main -n dev delete pod a": false,
	} {
		report, _ := new(machine).judge(line, detectors.Options{Production: []string{"LIVE-*", "namespace=main"}})
		if got := len(report.Findings) > 0; got != stops {
			t.Errorf("%s: stopped is %v", line, got)
		}
	}
}

func TestExceptionByTarget(t *testing.T) {
	for _, c := range []struct {
		line, globs string
		lifted      bool
	}{
		{"kubectl --context kind-shop delete ns a", "kind-*", true},
		{"kubectl delete ns a", "*", false},
		{"kubectl --context prod -n kind-x delete ns a", "kind-*", false},
		{"kubectl --context eu -n kind-x delete ns a", "context=kind-*", false},
		{"kubectl --context prod delete ns a", "production", true},
		{"psql -c 'TRUNCATE t'", "localhost", true},
		{"psql -h 127.0.0.1 -c 'TRUNCATE t'", "localhost", true},
		{"docker compose exec db psql -c 'TRUNCATE t'", "localhost", true},
		{"docker compose exec db psql -h far -c 'TRUNCATE t'", "localhost", false},
		{"ssh far \"psql -h localhost -c 'TRUNCATE t'\"", "localhost", false},
		{`psql "$URL" -c 'TRUNCATE t'`, "localhost", false},
		{"psql -h localhost shop_prod -c 'TRUNCATE t'", "localhost", false},
		{"psql scratch -c 'DROP DATABASE shop'", "scratch", false},
		{"python -c 'r.flushall()'", "localhost", false},
	} {
		report, last := new(machine).judge(c.line, detectors.Options{})
		if got := report.Target(last).Exempts(c.globs); got != c.lifted {
			t.Errorf("%s: lifted by %q is %v", c.line, c.globs, got)
		}
		if own := report.Target(last).Glob(); own != "" && !report.Target(last).Exempts(own) {
			t.Errorf("%s is not lifted by its own glob, %q", c.line, own)
		}
	}
}

func TestTestDatabase(t *testing.T) {
	for line, passes := range map[string]bool{
		"dropdb shop_test": true,
		"psql -h localhost -c 'DROP DATABASE IF EXISTS shop_test' -c 'CREATE DATABASE shop_test'": true,
		"psql shop_test -c 'DROP SCHEMA public CASCADE'":                                          true,
		"mysql -e 'USE shop_test; TRUNCATE users'":                                                true,
		"mysql -e 'DROP TABLE shop_test.users'":                                                   true,
		"docker compose exec db dropdb shop_test":                                                 true,
		"mongosh shop_test --eval 'db.dropDatabase()'":                                            true,
		"DATABASE_URL=postgres://localhost/shop_test npx prisma migrate reset":                    true,

		"dropdb shop_latest":                                                false,
		"dropdb -h db.example shop_test":                                    false,
		"dropdb --maintenance-db postgres://far/postgres shop_test":         false,
		"sqlite3 test.db '.open app.db' 'DROP TABLE t'":                     false,
		"dropdb prod_test":                                                  false,
		"ssh far dropdb shop_test":                                          false,
		"kubectl exec db -- dropdb shop_test":                               false,
		"psql shop_test -c 'DROP DATABASE shop'":                            false,
		`psql shop_test -c '\c shop' -c 'DROP TABLE t'`:                     false,
		"psql -c 'DROP DATABASE shop_test; DROP TABLE t'":                   false,
		`psql -c "DROP DATABASE ${NAME}_test"`:                              false,
		"mysql shop_test -e 'DROP TABLE t, shop.users'":                     false,
		"mysql -e 'TRUNCATE users; USE shop_test'":                          false,
		"mysql --defaults-file=far.cnf shop_test -e 'TRUNCATE users'":       false,
		`mongosh shop_test --eval 'db.getSiblingDB("shop").dropDatabase()'`: false,
	} {
		for _, profile := range []catalog.Profile{catalog.Standard, catalog.Relaxed, catalog.Undoable} {
			report, _ := new(machine).judge(line, detectors.Options{Profile: profile})
			if got := len(report.Findings) == 0; got != (passes && profile != catalog.Standard) {
				t.Errorf("%s under %s: passed is %v", line, profile, got)
			}
		}
	}
}
