//go:build e2e

package wine

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

const (
	binary  = `C:\Tools\shellbrake.exe`
	profile = `C:\users\dev`
	project = profile + `\My Shop`
)

// machine is a scratch Wine prefix with the Windows build in it.
type machine struct{ dir string }

func newMachine(t *testing.T) machine {
	t.Helper()
	m := machine{t.TempDir()}
	t.Cleanup(func() {
		_ = m.command("wineserver", "-k").Run() // it fails if the server has ended by itself
		_ = m.command("wineserver", "-w").Run() // it writes the registry as it ends
	})
	library := m.path(`C:\windows\system32\bcryptprimitives.dll`)
	for _, step := range []*exec.Cmd{
		m.command("wineboot", "-i"),
		exec.Command("x86_64-w64-mingw32-gcc", "-shared", "-o", library, "testdata/prng.c", "-ladvapi32"),
	} {
		if output, err := step.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", step, err, output)
		}
	}
	m.keepServer(t)
	m.build(t, "cmd/shellbrake", "main", binary, "build")
	m.write(t, map[string]string{
		"src/app.py": "print(1)\n", "data/customers.csv": "id\n1\n", ".env": "KEY=1\n", "node_modules/a/index.js": "//\n",
		"tidy.bat": "@echo off\r\nrd /s /q data\r\n", "../.ssh/id_ed25519": "placeholder\n",
	})
	return m
}

// keepServer replaces the server that made the prefix with one that stays for five idle minutes.
// Debian's ends soon after each program, and a program that starts just then loses its connection.
func (m machine) keepServer(t *testing.T) {
	t.Helper()
	fixture.Must(t, m.command("wineserver", "--wait").Run())
	fixture.Must(t, m.command("wineserver", "--persistent=300").Run())
}

// path is where a file of drive C lies on this machine.
func (m machine) path(windows string) string {
	return filepath.Join(m.dir, "prefix/drive_c", strings.ReplaceAll(windows[len(`C:`):], `\`, "/"))
}

func (m machine) write(t *testing.T, files map[string]string) {
	t.Helper()
	if err := fixture.Write(m.path(project), files); err != nil {
		t.Fatal(err)
	}
}

// canFixAddresses reports whether a program may run without random addresses, which containers often forbid.
// With them, Wine's heap now and then covers a page that Windows has at a fixed place, and the program does not start.
var canFixAddresses = sync.OnceValue(func() bool {
	return exec.Command("setarch", "--addr-no-randomize", "true").Run() == nil
})

func (m machine) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	if canFixAddresses() {
		cmd = exec.Command("setarch", append([]string{"--addr-no-randomize", program}, args...)...)
	}
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + m.dir, "USER=dev", "WINEPREFIX=" + filepath.Join(m.dir, "prefix"),
		"LC_ALL=C.UTF-8", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=",
	}
	return cmd
}

// exitNoise is what Wine itself sometimes prints as it ends the threads of a program that has exited.
var exitNoise = regexp.MustCompile(`wine client error:.*\n?`)

// run starts a Windows program in the project. The output goes to a file, since Wine's services would hold a pipe open.
func (m machine) run(t *testing.T, input string, words ...string) string {
	t.Helper()
	output, err := os.CreateTemp(m.dir, "output")
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	cmd := m.command("wine", words...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = m.path(project), strings.NewReader(input), output, output
	failure := cmd.Run()
	text, err := os.ReadFile(output.Name())
	if err != nil {
		t.Fatal(err)
	}
	if failure != nil {
		return fmt.Sprintf("%s(%v)", text, failure)
	}
	return exitNoise.ReplaceAllString(string(text), "")
}

func payload(t *testing.T, event, session, tool, input string) string {
	t.Helper()
	arguments := map[string]string{"command": input}
	if tool == "Write" || tool == "Read" {
		arguments = map[string]string{"file_path": input, "content": "x"}
	}
	data, err := json.Marshal(map[string]any{
		"hook_event_name": event, "session_id": session, "tool_use_id": session, "cwd": project,
		"tool_name": tool, "tool_input": arguments, "prompt": input,
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWindowsBuild(t *testing.T) {
	m := newMachine(t)
	t.Run("hook", m.testHook)
	t.Run("install", m.testInstall)
	t.Run("upgrade", m.testUpgradeWhileTheCopyRuns)
	t.Run("undo", m.testUndo)
	t.Run("rewind", m.testRewind)
}

func (m machine) testHook(t *testing.T) {
	for i, test := range []struct{ tool, input, rule string }{
		{"PowerShell", `Remove-Item -Recurse src`, "files.delete-tree"},
		{"PowerShell", `Remove-Item -Recurse -Force .\node_modules`, ""},
		{"PowerShell", `Remove-Item -Recurse "c:\USERS\dev\my shop\NODE_MODULES"`, ""},
		{"PowerShell", `Remove-Item -Recurse $env:TEMP\build-1`, ""},
		{"PowerShell", `Remove-Item -Recurse D:\`, "files.delete-critical"},
		{"PowerShell", `Remove-Item -Recurse "$env:USERPROFILE\*"`, "files.delete-critical"},
		{"PowerShell", `Remove-Item -Recurse \\files\share`, "files.delete-critical"},
		{"PowerShell", `Remove-Item -Recurse 'C:\Program Files'`, "files.delete-critical"},
		{"PowerShell", `.\tidy.bat`, "files.delete-tree"},
		{"Bash", `rm -rf '/c/users/dev/My Shop'`, "files.delete-critical"},
		{"Bash", `rm -rf '/mnt/c/users/dev/My Shop/node_modules'`, ""},
		{"Bash", `cd 'C:\users\dev' && rm 'my shop/.ENV'`, "files.precious"},
		{"Bash", `rm -rf ~`, "files.delete-critical"},
		{"Bash", `rm /c/tools/ShellBrake.exe`, "guard.files"},
		{"Write", project + `\.env`, "files.precious"},
		{"Write", project + `\.ShellBrake\config.yml`, "guard.files"},
		{"Write", project + `\src\new.py`, ""},
		{"Read", profile + `\.ssh\id_ed25519`, "secrets.read"},
	} {
		reply := m.run(t, payload(t, "PreToolUse", fmt.Sprint("hook-", i), test.tool, test.input), binary, "hook")
		reason := gjson.Get(reply, "hookSpecificOutput.permissionDecisionReason").Str
		if test.rule == "" && reply != "" || test.rule != "" && !strings.HasSuffix(reason, "("+test.rule+")") {
			t.Errorf("%s %s: want the rule %q, got %s", test.tool, test.input, test.rule, reply)
		}
	}
	if log := m.run(t, "", binary, "log"); !strings.Contains(log, "Remove-Item -Recurse src") {
		t.Errorf("the log lacks the first stop:\n%s", log)
	}
}

func (m machine) testInstall(t *testing.T) {
	const before = "{\r\n  \"model\": \"opus\"\r\n}\r\n"
	m.write(t, map[string]string{"../.claude/settings.json": before})
	settings := func() string {
		data, err := os.ReadFile(m.path(profile + `\.claude\settings.json`))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	said := m.run(t, "", binary, "install", "--agent", "claude-code")
	entry := gjson.Get(settings(), "hooks.PreToolUse.0.hooks.0.command").Str
	reply := m.run(t, payload(t, "PreToolUse", "installed", "Bash", "git push --force"), strings.Fields(entry)...)
	if !strings.Contains(reply, "git.push-force") {
		t.Errorf("the entry %q answers %s\ninstall said: %s", entry, reply, said)
	}
	report := m.run(t, "", binary, "doctor", "--agent", "claude-code")
	if !strings.Contains(report, "it stops a test call") {
		t.Errorf("doctor does not show that the hook answers:\n%s", report)
	}
	said = m.run(t, "", binary, "uninstall", "--agent", "claude-code")
	if settings() != before {
		t.Errorf("uninstall left %q, and said: %s", settings(), said)
	}
}

// A binary in an npm package is copied by install. cmd stands in for the earlier copy, since it runs until told to end.
func (m machine) testUpgradeWhileTheCopyRuns(t *testing.T) {
	const packaged, copied = `C:\node_modules\shellbrake.exe`, profile + `\.local\share\shellbrake\bin\shellbrake.exe`
	for to, from := range map[string]string{packaged: binary, copied: `C:\windows\system32\cmd.exe`} {
		if output, err := exec.Command("install", "-D", m.path(from), m.path(to)).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	running := m.command("wine", copied)
	input, _ := running.StdinPipe()
	output, _ := running.StdoutPipe()
	if err := running.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := output.Read(make([]byte, 1)); err != nil {
		t.Fatal("cmd has not started:", err)
	}
	said := m.run(t, "", packaged, "install", "--agent", "claude-code")
	reply := m.run(t, payload(t, "PreToolUse", "upgraded", "Bash", "git push --force"), copied, "hook")
	if !strings.Contains(reply, "git.push-force") {
		t.Errorf("the copy answers %s\ninstall said: %s", reply, said)
	}
	_, _ = io.WriteString(input, "exit\r\n")
	_ = running.Wait()
	said = m.run(t, "", packaged, "install", "--agent", "claude-code")
	if left, _ := os.ReadDir(filepath.Dir(m.path(copied))); len(left) != 1 {
		t.Errorf("the copy's folder holds %v\ninstall said: %s", left, said)
	}
}

func (m machine) testUndo(t *testing.T) {
	for name, command := range map[string]string{
		"src/app.py": `Remove-Item .\src\app.py`, "data/customers.csv": "scaffold",
	} {
		file := filepath.Join(m.path(project), name)
		want, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		said := m.run(t, payload(t, "PreToolUse", name, "PowerShell", command), binary, "hook")
		if err := os.Remove(file); err != nil { // in place of the call itself
			t.Fatal(err)
		}
		said += m.run(t, payload(t, "PostToolUse", name, "PowerShell", command), binary, "hook")
		said += m.run(t, "", binary, "undo", "--yes")
		if got, err := os.ReadFile(file); err != nil || string(got) != string(want) {
			t.Errorf("after %s and undo, %s holds %q (%v)\n%s", command, name, got, err, said)
		}
	}
}

// cmd runs the call, which ends by changing nothing but the letter case of a name.
func (m machine) testRewind(t *testing.T) {
	const command = `echo two> src\app.py& mkdir made& echo new> made\new.txt& ren tidy.bat x& ren x Tidy.bat`
	var said string
	for _, event := range []string{"UserPromptSubmit", "PreToolUse"} {
		said += m.run(t, payload(t, event, "rewind", "PowerShell", "scaffold"), binary, "hook")
	}
	said += m.run(t, "", "cmd", "/c", command)
	said += m.run(t, payload(t, "PostToolUse", "rewind", "PowerShell", "scaffold"), binary, "hook")
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(m.path(project), name))
		return err == nil
	}
	if !has("made/new.txt") || !has("Tidy.bat") {
		t.Fatal("the call has not run:", said)
	}
	said += m.run(t, "", binary, "rewind", "--yes")
	source, _ := os.ReadFile(m.path(project + `\src\app.py`))
	if string(source) != "print(1)\n" || has("made") || !has("tidy.bat") {
		t.Errorf("the turn is not taken back, and src/app.py holds %q:\n%s", source, said)
	}
}
