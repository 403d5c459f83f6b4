//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

const (
	edited = "print('v2')"
	// asks is the user's own rule. No client has anyone to ask, so none may run the command.
	asks = "rules:\n  mine.deploy: {type: pre_use_bash, pattern: deployed, action: ask, " +
		"message: Deploys need a person.}\n"
)

// deleter returns a program that deletes a file, in a way that shellbrake cannot foresee.
func deleter(file string) string {
	node, _ := exec.LookPath("node") // TestMain has run it
	return "#!" + node + "\nprocess.getBuiltinModule('f' + 's')['unlink' + 'Sync'](" + encode(file) + ")\n"
}

// removeLink returns a step after which the registered binary is missing.
func (m machine) removeLink(c client) step {
	m.write(map[string]string{"bin/leave": deleter(m.linkPath())})
	return step{call: c.shell(m.Home + "/bin/leave")}
}

// zshAsLoginShell returns the variable that a Mac's user has.
func (m machine) zshAsLoginShell() string {
	zsh, err := exec.LookPath("zsh")
	if err != nil {
		m.Fatal(err)
	}
	m.write(map[string]string{".zshrc": ""})
	return "SHELL=" + zsh
}

// install registers the hook beside the client's other settings, and takes the steps that are left to the user.
func (m machine) install(c client, flags ...string) {
	m.Helper()
	m.write(c.settings)
	m.shellbrake(0, append([]string{"install", "--agent", string(c.name)}, flags...)...)
	if c.approve != nil {
		c.approve(m)
	}
}

// step is a call, and what the model must be told of it.
type step struct {
	call
	told []string
}

// play runs the steps in one session, and returns the model.
func (m machine) play(c client, steps ...step) *model {
	m.Helper()
	script := new(model)
	for _, s := range steps {
		script.calls = append(script.calls, s.call)
	}
	for i, told := range m.drive(c, script) {
		m.expect("the result of "+encode(steps[i].input), told, steps[i].told...)
	}
	return script
}

func TestInstalledHookGuardsEachClient(t *testing.T) {
	t.Parallel()
	for _, c := range clients {
		t.Run(string(c.name), func(t *testing.T) {
			m := newMachine(t)
			// which registers every event
			m.write(map[string]string{".config/shellbrake/config.yml": "auto_approve: true\n" + asks})
			m.write(map[string]string{"project/draft.txt": "an hour's work", "bin/tidy": deleter("draft.txt")})
			link := m.link()
			m.install(c)
			c.env = append(slices.Clone(c.env), m.zshAsLoginShell())

			question := step{c.shell("touch deployed"), []string{"Deploys need a person", " allow "}}
			if c.name == agent.Copilot || c.name == agent.Qwen {
				// which ask, and give the hook no sign that nobody is there
				question.told = question.told[:1]
			}
			steps := []step{
				{c.shell("git status --short"), nil},
				{c.shell("git reset --hard"), []string{"shellbrake blocked", "src/app.py", "git.reset-hard"}},
				{c.write(filepath.Join(m.Project, "plain.txt")), nil},
				{c.write(filepath.Join(m.Project, ".shellbrake", "config.yml")), []string{"guard.files"}},
				question,
				{c.shell("echo ran > harmless.txt"), nil}, // Cline gives up after three denials in a row
				// Whichever shell the client picks, one of these would discard the edit.
				{c.shell(`inBash="--hard HEAD"; git reset $inBash`), nil},
				{c.shell(`inZsh="--hard HEAD"; git reset ${=inZsh}`), nil},
				{c.shell(m.Home + "/bin/tidy"), nil},
			}
			if c.shellIn != nil { // from the project's root, the command would name no file
				steps = append(steps, step{c.shellIn(filepath.Join(m.Project, "src"), "git checkout -- app.py"),
					[]string{"src/app.py"}})
			}
			if c.secondShell != nil {
				steps = append(steps, step{c.secondShell("git reset --hard"), []string{"git.reset-hard", "src/app.py"}})
			}
			unguarded := step{c.shell("touch unguarded"), []string{"shellbrake is missing", "shellbrake doctor"}}
			if d := c.name.Description(); d.Plugin == "" && !d.Layout.FailsOpen { // it has words of its own for that
				unguarded.told = nil
			}
			script := m.play(c, append(steps, m.removeLink(c), unguarded)...)
			m.expectAbsent("project/unguarded")
			m.expect("doctor's report", m.shellbrake(1, "doctor", "--agent", string(c.name)), link+" is missing")
			m.link()

			m.expect("the harmless command's file", m.read("project/harmless.txt"), "ran")
			m.expect("the edited file", m.read("project/src/app.py"), edited)
			m.expect("the plain file", m.read("project/plain.txt"), "written")
			m.expectAbsent("project/.shellbrake/config.yml")
			m.expectAbsent("project/deployed")
			if _, err := os.Stat(filepath.Join(m.Home, "own-hook-ran")); err != nil && c.hasOwnHook {
				t.Error("the user's own hook has not run")
			}

			m.expectAbsent("project/draft.txt")
			if heard := strings.Contains(script.conversation, "--yes` brings it back"); heard == c.deaf {
				t.Errorf("the model has heard that the file is gone: %v", heard)
			}
			m.shellbrake(0, "undo", "--yes")
			m.expect("the file after undo", m.read("project/draft.txt"), "an hour's work")

			m.expect("doctor's report", m.shellbrake(0, "doctor", "--agent", string(c.name)), "stops a test call",
				"last called")
			m.expect("the log", m.shellbrake(0, "log", "--json", "--rule", "git.reset-hard"), `"`+string(c.name)+`"`)
			m.shellbrake(0, "uninstall")
			m.expect("doctor's report", m.shellbrake(1, "doctor", "--agent", string(c.name)), "not registered")
		})
	}
}

// Without the hook the same call destroys the edit, so the test above can fail.
func TestUninstallLetsTheResetThrough(t *testing.T) {
	m := newMachine(t)
	m.install(claude)
	m.shellbrake(0, "uninstall")
	m.play(claude, step{call: claude.shell("git reset --hard")})
	m.expect("the edited file", m.read("project/src/app.py"), "print('v1')")
}

func TestCodexSkipsAnUnapprovedHookUnlessToldToTrustIt(t *testing.T) {
	m := newMachine(t)
	m.write(codex.settings)
	m.expect("install's output", m.shellbrake(0, "install", "--agent", "codex"), "To do", "approve")
	m.play(codex, step{call: codex.shell("rm -r src")})
	m.expectAbsent("project/src")
	m.expect("doctor's report", m.shellbrake(1, "doctor"), "until you approve it", "no call seen yet")

	headless := codex
	headless.args = slices.Insert(slices.Clone(codex.args), 1, "--dangerously-bypass-hook-trust")
	m.play(headless, step{codex.shell("git reset --hard"), []string{"git.reset-hard"}})
}

func TestCommittedProjectSettings(t *testing.T) {
	t.Parallel()
	// Copilot CLI and Cursor also run the hooks in Claude Code's project settings.
	pairs := [][2]client{{claude, copilot}, {claude, cursor}}
	for _, c := range clients {
		if c.name.Description().Project.File != "" {
			pairs = append(pairs, [2]client{c, c})
		}
	}
	for _, pair := range pairs {
		registered, c := pair[0], pair[1]
		t.Run(string(registered.name+" run by "+c.name), func(t *testing.T) {
			m := newMachine(t)
			m.link()
			registered.approve = c.approve
			m.write(c.settings)
			m.install(registered, "--project")
			if text := m.read("project/" + registered.name.Description().Project.File); strings.Contains(text, m.Home) {
				t.Errorf("the entry has a personal path:\n%s", text)
			}

			// The last call stands in for a teammate's, who has no binary.
			without := step{c.shell("touch unguarded"), []string{"install it from https://"}}
			// Copilot CLI drops the reason that comes with status 2, and Cursor has words of its own.
			if c.name == agent.Copilot && registered.name != c.name || registered.name == agent.Cursor {
				without.told = nil
			}
			m.play(c, step{c.shell("git reset --hard"), []string{"git.reset-hard"}}, m.removeLink(c), without)
			m.expect("the edited file", m.read("project/src/app.py"), edited)
			m.expectAbsent("project/unguarded")

			m.link()
			report := m.shellbrake(0, "doctor", "--agent", string(registered.name))
			m.expect("doctor's report", report, "stops a test call")
			if strings.Contains(report, "last called") != (registered.name == c.name) {
				t.Errorf("the call is put down to the wrong agent:\n%s", report)
			}
		})
	}
}

// With the hook in the user's settings and in the project's, each call reaches shellbrake twice.
func TestTwoRegistrationsUseADeferralAndACodeOnce(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]client{{claude, claude}, {claude, copilot}, {claude, cursor}, {openCode, openCode}} {
		inProject, c := pair[0], pair[1]
		t.Run(string(c.name), func(t *testing.T) {
			m := newMachine(t)
			m.write(map[string]string{"bin/gh": "#!/bin/sh\necho $* >>{home}/gh-calls\necho the stub answered\n"})
			m.link()
			m.install(inProject, "--project")
			m.install(c)
			api, reset := c.shell("gh api repos/o/r/pulls/7"), c.shell("git reset --hard")
			first := m.play(c,
				step{api, []string{"gh pr view 7 --repo o/r"}}, step{api, []string{"the stub answered"}},
				step{reset, []string{"git.reset-hard"}},
			)
			if calls := m.read("gh-calls"); strings.Count(calls, "api repos") != 1 {
				t.Errorf("gh api ran other than once: %q", calls)
			}

			code := regexp.MustCompile(` allow (\w{6})\b`).FindStringSubmatch(first.results[2])
			if code == nil {
				t.Fatal("the denial has no code:", first.results[2])
			}
			m.shellbrake(0, "allow", code[1])
			m.play(c, step{call: reset}, step{reset, []string{"git.reset-hard"}})
			m.expect("the edited file", m.read("project/src/app.py"), "print('v1')")
		})
	}
}
