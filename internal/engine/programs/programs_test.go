package programs_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/trace"
)

var bash = trace.Machine{Files: map[string]string{
	"src/app.py": "", "tidy.sh": "x \"$1\"\n", "reset.sql": "DROP TABLE t;\n",
	"package.json": `{"scripts": {"tidy": "x a"}}`,
}}

func TestWrappers(t *testing.T) {
	bash.Expect(t, map[string]string{
		`sudo -u me nice -n 5 timeout 3 x a`: `x a`,
		`env -u V -C src W=1 x a`:            `x a in /shop/src`,
		`env -S 'x a b'`:                     `x a b`,
		`command -v x`:                       ``,
		`ssh -p 22 far 'x a'`:                `x a elsewhere`,
		`docker exec -it web x a`:            `x a elsewhere`,
		`git -c alias.y='!x a' y b`:          `x a b in …`, // an alias runs in the repository's root
		`npm run tidy -- b`:                  `x a b`,
	})
}

func TestShellsAndTheirInput(t *testing.T) {
	bash.Expect(t, map[string]string{
		`bash -euo pipefail -c 'x "$1"' name a`: `x a`,
		`sh tidy.sh a`:                          `x a`,
		`bash -n tidy.sh`:                       ``,
		`printf '%s %s\n' x a | sh`:             `x a`,
		`cat tidy.sh | sh -s a`:                 `x a`,
		`echo a b | xargs x`:                    `x a b`,
		`printf 'a\nb\n' | xargs -I{} x {}.old`: `x a.old | x b.old`,
	})
}

func TestFind(t *testing.T) {
	bash.Expect(t, map[string]string{
		`find src -name '*.o' -delete`:                   `rm -- src/**/*.o`,
		`find src -delete -name '*.o'`:                   `rm -- src/**/*`,
		`find src ! -name '*.o' -delete`:                 `rm -- src/**/*`,
		`find src -name a -o -name b -delete`:            `rm -- src/**/b`,
		`find src \( -name a -o -name b \) -exec x {} +`: `x src/**/a | x src/**/b`,
		`find src -name '*.o' -print0 | xargs -0 x`:      `x src/**/*.o`,
	})
}

func TestFd(t *testing.T) {
	bash.Expect(t, map[string]string{
		`fd .log src -x x`:        `x src/**/*?log*`,
		`fd '^a\.log$' src -x x`:  `x src/**/a.log`,
		`fd '\.py[co]$' src -x x`: `x src/**/*.pyc | x src/**/*.pyo`,
		`fd '^a\d+$' src -x x`:    `x src/**/a*`,
		`fd -F a.b src -x x`:      `x src/**/*a.b*`,
		`fd -g 'a*' src -x x`:     `x src/**/a*`,
		`fd '(' src -x x`:         `x src/**/*`,
		`fd -p '\.log$' src -x x`: `x src/**/*`,
		`fd -C src -e log -x x`:   `x src/**/*.log`,
	})
}

func TestOneLiners(t *testing.T) {
	bash.Expect(t, map[string]string{
		`python3 -c 'import os; os.system("x a")'`:                     `x a`,
		`python3 -c 'import subprocess; subprocess.run(["x", "a b"])'`: `x 'a b'`,
		`python3 -c 'import shutil; d = "src"; shutil.rmtree(d)'`:      `rm -r -- src`,
		`python3 -c 'print("os.system(\"x a\")") # os.system("x b")'`:  ``,
		`node -e 'require("child_process").execSync("x a")'`:           `x a`,
		`node -e 'fs.rmSync("src", {recursive: true})'`:                `rm -r -- src`,
		`ruby -e 'system("x a")'`:                                      `x a`,
		`perl -e 'system("x a")'`:                                      `x a`,
	})
}

func TestSQL(t *testing.T) {
	bash.Expect(t, map[string]string{
		`psql -c 'DROP TABLE t'`:        `SQL DROP TABLE t`,
		`psql -f reset.sql`:             `SQL DROP TABLE t;`,
		`mysql shop <reset.sql`:         `SQL DROP TABLE t;`,
		`sqlite3 app.db 'DROP TABLE t'`: `SQL DROP TABLE t`,
		`echo 'DROP TABLE t'`:           ``,
	})
}
