//go:build e2e && linux

package main

import (
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const version = "1.2.3-rc.1"

// TestPackages installs each package in a scratch home, away from the checkout, and has it stop a command.
func TestPackages(t *testing.T) {
	dist := filepath.Join(t.TempDir(), "dist")
	build := exec.Command("./build", "--out", dist, "--version", version, "--url", "file://"+dist,
		"linux/"+runtime.GOARCH, "windows/amd64")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	t.Run("archive", func(t *testing.T) {
		u := newUser(t, dist)
		u.run(`cd "$DIST" && sha256sum --check --strict checksums.txt`)
		u.run(`tar -xzf "$DIST"/shellbrake_*_linux_*.tar.gz -C bin shellbrake`)
		for _, name := range []string{"man/shellbrake-undo.1.gz", "completions/shellbrake.ps1", "docs/install.md"} {
			u.expectOutput(`tar -tzf "$DIST"/shellbrake_*_linux_*.tar.gz`, "\n"+name+"\n")
		}
		u.expectOutput(`tar -xzOf "$DIST"/shellbrake_*_linux_*.tar.gz NOTICES`, "==== mvdan.cc/sh/v3 v")
		if modules := u.run("go version -m bin/shellbrake"); strings.Contains(modules, "md2man") {
			t.Errorf("the generator of man pages is linked:\n%s", modules)
		}
		u.turnOn()
		u.expectStop(u.registered())
	})

	t.Run("windows archive", func(t *testing.T) {
		u := newUser(t, dist, "unzip")
		u.run(`unzip -q "$DIST"/shellbrake_*_windows_amd64.zip`)
		program, err := pe.Open(filepath.Join(u.home, "shellbrake.exe"))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = program.Close() }()
		if program.Machine != pe.IMAGE_FILE_MACHINE_AMD64 {
			t.Errorf("the program is for machine %#x", program.Machine)
		}
	})

	t.Run("deb", func(t *testing.T) {
		u := newUser(t, dist, "dpkg")
		const dpkg = `PATH=$PATH:/usr/sbin:/sbin dpkg --root="$HOME/root" --log=log --force-not-root `
		u.run(`mkdir -p root/var/lib/dpkg && ` + dpkg + `--install "$DIST"/*.deb`)
		u.run(`ln -s ../root/usr/bin/shellbrake bin/`)
		u.expectOutput(dpkg+`--status shellbrake`, "Version: 1.2.3~rc.1")
		u.expectOutput(`gzip -dc root/usr/share/man/man1/shellbrake-check.1.gz`, ".TP\n\\fB--explain\\fP\nshow each")
		u.run(`cd root/usr/share && test -s doc/shellbrake/NOTICES && test -s zsh/vendor-completions/_shellbrake`)
		u.turnOn()
		u.expectStop(u.registered())
		u.run(dpkg + `--remove shellbrake && test ! -e root/usr/bin/shellbrake`)
	})

	t.Run("rpm", func(t *testing.T) {
		u := newUser(t, dist, "bsdtar")
		u.run(`bsdtar -xf "$DIST"/*.rpm && ln -s ../usr/bin/shellbrake bin/`)
		u.run(`cd usr/share && test -s man/man1/shellbrake.1.gz && test -s zsh/site-functions/_shellbrake`)
		u.turnOn()
		u.expectStop(u.registered())
	})

	t.Run("homebrew", func(t *testing.T) {
		u := newUser(t, dist, "ruby")
		brew, _ := filepath.Abs("testdata/brew.rb")
		u.run(`ruby "` + brew + `" "$DIST/homebrew/shellbrake.rb" "$HOME"`)
		u.turnOn()
		// An upgrade puts the program in another folder, and moves the link.
		u.run(`mv Cellar/shellbrake/* Cellar/shellbrake/next && ln -sf ../Cellar/shellbrake/next/bin/shellbrake bin/`)
		u.expectStop(u.registered())
	})

	t.Run("npm", func(t *testing.T) {
		u := newUser(t, dist, "npm")
		const npm = `npm --global --prefix "$HOME" --offline --ignore-scripts --no-audit `
		u.run(npm + `install "$DIST"/npm/shellbrake-` + version + `.tgz`)
		u.expectOutput(`shellbrake --version || echo "status $?"`, "do not omit optional dependencies.\nstatus 2")
		u.run(npm + `install "$DIST"/npm/shellbrake-linux-*.tgz`)
		u.turnOn()
		u.run(`mv lib/node_modules gone`) // the hook must outlive npm's folders
		u.expectStop(u.registered())
	})

	t.Run("plugin", func(t *testing.T) {
		u := newUser(t, dist, "claude")
		u.expectOutput(`claude plugin validate "$DIST/claude-plugin"`, "Validation passed\n")
		u.expectOutput(`claude plugin validate "$DIST/claude-plugin/shellbrake"`, "Validation passed\n")
		u.run(`claude plugin marketplace add "$DIST/claude-plugin" && claude plugin install shellbrake@shellbrake`)
		root := filepath.Join(u.home, ".claude/plugins/cache/shellbrake/shellbrake", version)
		u.env = append(u.env, "CLAUDE_PLUGIN_ROOT="+root)
		u.expectStop(u.hookIn(filepath.Join(root, "hooks/hooks.json")))
		u.expectOutput(`bash "$CLAUDE_PLUGIN_ROOT/bin/shellbrake" --version`, version)
	})
}

// user runs shell commands in a scratch home, whose bin is first on the PATH.
type user struct {
	t    *testing.T
	home string
	env  []string
}

func newUser(t *testing.T, dist string, needs ...string) *user {
	for _, program := range needs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skip(err)
		}
	}
	home := t.TempDir()
	u := &user{t, home, []string{
		"HOME=" + home, "DIST=" + dist, "PATH=" + home + "/bin:" + os.Getenv("PATH"),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "npm_config_update_notifier=false",
	}}
	u.run("mkdir bin .claude")
	return u
}

func (u *user) run(script string) string {
	u.t.Helper()
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = u.home, u.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		u.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func (u *user) expectOutput(script, want string) {
	u.t.Helper()
	if output := u.run(script); !strings.Contains(output, want) {
		u.t.Errorf("%s printed %q, want %q in it", script, output, want)
	}
}

func (u *user) turnOn() {
	u.t.Helper()
	u.expectOutput("shellbrake --version", "shellbrake "+version+"\n")
	u.run("shellbrake install --agent claude-code")
}

func (u *user) registered() string { return u.hookIn(filepath.Join(u.home, ".claude/settings.json")) }

func (u *user) hookIn(file string) string {
	settings, err := os.ReadFile(file)
	if err != nil {
		u.t.Fatal(err)
	}
	return gjson.GetBytes(settings, "hooks.PreToolUse.0.hooks.0.command").Str
}

// expectStop gives a hook a payload, as Claude Code would.
func (u *user) expectStop(hook string) {
	u.t.Helper()
	const payload = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push --force"}}`
	u.expectOutput(hook+" <<'END'\n"+payload+"\nEND", `"permissionDecision":"deny"`)
}
