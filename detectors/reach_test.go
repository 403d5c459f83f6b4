package detectors_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

func TestCheckersReachNoFile(t *testing.T) {
	box, err := fixture.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	fixture.Must(t, fixture.Write(box.Project, map[string]string{
		"package.json": `{"scripts": {"lint": "eslint src && tsc --noEmit", "lint:js": "eslint src",
			"types": "tsc --noEmit", "posttypes": "node report.js", "install": "tsc --noEmit"}}`,
		"docs/pyproject.toml":             "[tool.ruff]\nfix = true\n",
		"vendor/.golangci.yml":            "issues:\n  fix: true\n",
		"../other/.config/ruff/ruff.toml": "fix = true\n", // as a home has it
		"../other/api/app.py":             "",
	}))
	for wantReach, lines := range map[bool][]string{
		false: {
			"ruff check src", "ruff format --check .", "python3 -m mypy src", ".venv/bin/black --check src",
			"npx eslint src --max-warnings 0", "node_modules/.bin/prettier --check .", "npx tsc --noEmit -p .",
			"npm run lint", "pnpm lint", "golangci-lint run ./...", "go vet ./...", "go build ./...",
			"source .venv/bin/activate", "sqlite3 app.db 'SELECT count(*) FROM users;'", "sqlite3 app.db .tables",
			"python3 -m json.tool package.json", "tmux capture-pane -p -t dev", "isort -c .", "isort --check-only src", "dpkg -l",
		},
		true: {
			"ruff check --fix", "ruff format", "cd docs && ruff check", "cd vendor/build && golangci-lint run",
			"python3 -m black src", "python3 -m test", "python3 tool.py -m mypy", "./eslint src", "npx eslint $FLAGS src",
			"npx prettier -lw .", "npx biome check --write", "npx tsc", "npx tsc --noEmit false",
			"npm run lint:js -- --fix", "npm run types", "npm install", "npm run lint --workspaces", "bun run src/app.js",
			"go vet -fix ./...", "go build ./cmd/shop", "go test ./...", "source env.sh",
			"sqlite3 app.db 'SELECT 1; DELETE FROM users WHERE id = 7'", "sqlite3 app.db 'SELECT 1' VACUUM",
			"python3 -m json.tool a.json b.json", `tmux ls \; source-file dev.conf`,
			"isort -rc .", "isort -ac src", "cd ../other/api && ruff check", "python3 -c 'import gen' -m mypy", "dpkg -x a.deb .",
		},
	} {
		for _, line := range lines {
			report := verdict.Detect(line, box, detectors.Options{Facts: verdict.Facts})
			if reaches := len(report.Unnamed()) > 0; reaches != wantReach {
				t.Errorf("%s: may change files that it does not name: %v, want %v", line, reaches, wantReach)
			}
			if !wantReach && report.ReadOnly() {
				t.Errorf("%s is taken for read-only, and could be approved unseen", line)
			}
		}
	}
}
