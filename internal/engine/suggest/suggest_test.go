package suggest_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/suggest"
	"github.com/shellbrake/shellbrake/parse"
)

// disk is a project whose package has a script that runs an installed program.
type disk struct{}

func (disk) Stat(path string) (fs.FileMode, bool) {
	if path == "/app/package.json" || path == "/app/node_modules/.bin/tool" {
		return 0, true
	}
	return fs.ModeDir, path == "/app" || path == "/app/my infra"
}

func (disk) ReadText(path string, _ int) (string, bool) {
	return `{"scripts": {"wipe": "tool db drop"}}`, path == "/app/package.json"
}

func (disk) ReadDir(string) []string        { return nil }
func (disk) GitAlias(string, string) string { return "" }

// fill fits advice to the last command of a line, whose subcommand is two words long.
func fill(line, advice string) string {
	commands := parse.Parse(line, parse.Env{Dir: "/app", Files: disk{}}).Commands
	c := commands[len(commands)-1]
	args := argv.Scan("-f|--file= -n|--namespace= -v|--volumes -q|--quiet -y|--yes --context=", c.Words[1:])
	stopped := suggest.Stopped{Command: c, Args: args, Subcommand: 2, Rest: args.From(2), From: "/app", Files: disk{}}
	stopped.Secrets = args.Values("--token")
	return stopped.Fill(advice)
}

func TestPlaceholders(t *testing.T) {
	for _, c := range []struct{ line, template, want string }{
		{"./bin/tool --context prod db drop x", "{program} status", "./bin/tool --context prod status"},
		{"tool db -f a.yml drop x", "{group} list {args}", "tool db -f a.yml list x"},
		{"tool db drop", "{group} list {args}", "tool db list"},
		{"tool -n a db drop x --context=b -y", "{program} ls {options -n|--context}", "tool -n a ls --context=b"},
		{"tool db drop -yn a x", "{program} ls {options -n}", "tool ls -n a"},
		{"tool db drop -yna x", "{program} ls {options -n}", "tool ls -na"},
		{"tool db drop -qvy x", "{command without -v --yes}", "tool db drop -q x"},
		{"tool db drop -vf a.yml", "{command without -v}", "tool db drop -f a.yml"},
		{"tool db drop -vf a.yml", "{command without -f}", "tool db drop -v"},
		{"tool db drop --file a.yml x -y", "{command with --dry-run without -f}", "tool db drop --dry-run x -y"},
		{"tool db drop -- -x", "{command with --dry-run}", "tool db drop --dry-run -- -x"},
		{"tool db drop -- -x", "{group} show {args}", "tool db show -- -x"},
		{"tool db drop x", `{program} get '{"a": 1}'`, `tool get '{"a": 1}'`},
	} {
		if got := fill(c.line, "`"+c.template+"`"); got != "`"+c.want+"`" {
			t.Errorf("%s with %s\n got %s\nwant `%s`", c.line, c.template, got, c.want)
		}
	}
}

func TestASuggestionRunsWhereTheStoppedCommandWould(t *testing.T) {
	for line, want := range map[string]string{
		"npx -y tool@6 db drop":                    "npx -y tool@6 db list",
		"sudo -u pg uv run tool db drop":           "sudo -u pg uv run tool db list",
		"STAGE='my test' tool db drop":             "STAGE='my test' tool db list",
		"export STAGE=prod; tool db drop":          "STAGE=prod tool db list",
		"env STAGE=prod tool db drop":              "env STAGE=prod tool db list",
		"cd 'my infra' && tool db drop":            "(cd 'my infra' && tool db list)",
		"cd 'my infra' && git db drop":             "git -C 'my infra' db list",
		"docker exec -it db tool db drop":          "docker exec -it db tool db list",
		"ssh build tool db drop x":                 "ssh build tool db list x",
		`ssh build "tool db drop 'a b'"`:           `ssh build 'tool db list '\''a b'\'''`,
		"docker exec db sh -c 'tool db drop'":      "docker exec db sh -c 'tool db list'",
		"bash -c 'tool db drop'":                   "tool db list",
		"npm run wipe":                             "npx tool db list",
		`tool db drop '[a]' '{1,2}' '~x' a\ b*.go`: `tool db list '[a]' '{1,2}' '~x' 'a b'*.go`,
	} {
		if got := fill(line, "`{group} list {args}`"); got != "`"+want+"`" {
			t.Errorf("%s\n got %s\nwant `%s`", line, got, want)
		}
	}
}

func TestASentenceIsLeftOutIfItsCommandIsNotKnown(t *testing.T) {
	for _, line := range []string{
		`tool db drop "$NAME"`,
		`cd "$DIR" && tool db drop`,
		`STAGE=$(cat stage) tool db drop`,
		`ssh "$HOST" tool db drop`,
		`ssh build 'cd /srv && tool db drop'`,
		`sudo sh -c 'tool db drop'`,
		"export API_TOKEN=placeholder; tool db drop",
		"PGPASSWORD=placeholder tool db drop",
		"DATABASE_URL=postgres://dev:placeholder@db/app tool db drop",
		"tool db drop redis://:placeholder@cache",
		"tool db drop --token=placeholder",
		"tool db drop 'a`b'",
		"tool db drop $'a\\nb'",
		"tool db drop " + strings.Repeat("long ", 50),
	} {
		if got := fill(line, "Wait. Try `{command with -n}` or `tool help`. Then ask."); got != "Wait. Then ask." {
			t.Errorf("%s: got %q", line, got)
		}
	}
}
