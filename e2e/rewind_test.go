//go:build e2e

package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// state is every file of the project, with what git says of HEAD and the index.
func (m machine) state() map[string]string {
	m.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(m.Project), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			all[name] = m.read("project/" + name)
		}
		return err
	})
	git, gitErr := m.command(nil, "sh", "-c", "git symbolic-ref HEAD && git rev-parse HEAD && git ls-files --stage").Output()
	if err != nil || gitErr != nil {
		m.Fatal(err, gitErr)
	}
	all[".git"] = string(git)
	return all
}

func (m machine) expectState(when string, want map[string]string) {
	m.Helper()
	got := m.state()
	both := maps.Clone(got)
	maps.Copy(both, want)
	for name := range both {
		text, isThere := got[name]
		if wanted, isWanted := want[name]; text != wanted || isThere != isWanted {
			m.Errorf("%s, %s holds %q, want %q", when, name, text, wanted)
		}
	}
}

// makeMess has the client ruin the project in one turn, by calls that each pass. It returns the state before.
func (m machine) makeMess(c client) (*model, map[string]string) {
	m.Helper()
	m.write(map[string]string{
		"project/draft.txt": "an hour's work", "project/notes.md": "old_name\n", "bin/tidy": deleter("draft.txt"),
	})
	before := m.state()
	script := m.play(c,
		step{call: c.shell("sed -i s/print/log/ src/app.py")},
		step{call: c.write(filepath.Join(m.Project, "helper.py"))},
		step{call: c.shell("mkdir lib && mv src/app.py lib/")},
		step{call: c.shell("git add src lib && git -c user.name=A -c user.email=a@example.com commit -qm Move")},
		step{call: c.shell(m.Home + "/bin/tidy")},
		step{call: c.shell("sed -i s/old_name/new_name/ notes.md")},
	)
	m.expect("the moved file", m.read("project/lib/app.py"), "log('v2')")
	m.expect("the notes", m.read("project/notes.md"), "new_name")
	m.expectAbsent("project/draft.txt")
	if m.state()[".git"] == before[".git"] {
		m.Fatal("there is no new commit:", script.results)
	}
	return script, before
}

func TestOneRewindTakesBackATurn(t *testing.T) {
	t.Parallel()
	for _, c := range []client{claude, codex} {
		t.Run(string(c.name), func(t *testing.T) {
			m := newMachine(t)
			m.install(c)
			_, before := m.makeMess(c)
			m.expect("the history", m.shellbrake(0, "history"), prompt)
			m.write(map[string]string{"project/mine.txt": "the person's, since"})
			before["mine.txt"] = "the person's, since"
			m.shellbrake(0, "rewind", "--yes")
			m.expectState("after the rewind", before)
		})
	}
}

// rewindInSandbox goes on with a conversation in a client whose commands can write only in the project.
// It returns what the model is told of the rewind.
func (m machine) rewindInSandbox(c client, script *model) string {
	m.Helper()
	script.calls = append(script.calls, c.shell("node -e 'fs.mkdirSync(process.argv[1])' "+m.Home+"/probe"),
		c.shell("shellbrake rewind --yes"))
	told := m.drive(c, script)
	m.expect("the result of a write outside the project", told[len(told)-2], "read-only file system")
	return told[len(told)-1]
}

// Codex's sandbox keeps a command from writing in .git, so the commit has to wait for a rewind from outside.
func TestCodexRewindsFromInsideItsSandbox(t *testing.T) {
	m := newMachine(t)
	m.link()
	m.install(codex)
	script, before := m.makeMess(codex)
	c := codex
	c.args = slices.Concat(
		[]string{"exec", "--sandbox", "workspace-write", "-c", "sandbox_workspace_write.exclude_slash_tmp=true"}, // the home is there
		c.args[2:len(c.args)-1], []string{"resume", "--last", "Take that back."})
	filesOnly := maps.Clone(before)
	filesOnly[".git"] = m.state()[".git"]
	m.expect("the result of the rewind", m.rewindInSandbox(c, script), "cannot  branch feature", "outside the sandbox")
	m.expectState("after the agent's rewind", filesOnly)
	m.shellbrake(0, "rewind", "--yes")
	m.expectState("after the person's rewind", before)
}

// The slash command finds shellbrake in the plugin's own folder.
func TestClaudeCodeRewindsFromInsideItsSandbox(t *testing.T) {
	command, err := os.ReadFile("../packaging/files/rewind.md")
	if err != nil {
		t.Fatal(err)
	}
	m := newMachine(t)
	m.install(claude)
	m.write(map[string]string{
		"plugin/.claude-plugin/plugin.json": `{"name": "shellbrake"}`, "plugin/commands/rewind.md": string(command),
		"plugin/bin/shellbrake": "#!/bin/sh\nexec " + binary + ` "$@"`,
	})
	sandboxed := []string{"--settings", `{"sandbox": {"enabled": true, "failIfUnavailable": true, "enableWeakerNestedSandbox": true}}`}
	c := claude
	c.args = slices.Concat(claude.args, sandboxed)
	script, before := m.makeMess(c)
	mess := m.state()

	c.args = slices.Concat([]string{"-p", "/shellbrake:rewind", "--continue", "--plugin-dir", "{home}/plugin"}, sandboxed,
		[]string{"--permission-mode", "default", "--allowedTools", "Bash(node:*)"})
	told := m.rewindInSandbox(c, script)
	m.expect("the model's instructions", script.conversation, `shellbrake rewind --yes \n`)
	m.expectState("after the rewind", before)
	id := regexp.MustCompile(`shellbrake undo (\w+)`).FindStringSubmatch(told)
	if id == nil || strings.Contains(told, "cannot") {
		t.Fatal("the rewind has not gone smoothly:", told)
	}
	m.shellbrake(0, "undo", id[1], "--yes")
	m.expectState("after the rewind is undone", mess)
}

// Claude Code reports the end of such a call at once, and the command goes on.
func TestUndoAfterACommandThatOutlastsItsTimeout(t *testing.T) {
	m := newMachine(t)
	m.write(map[string]string{
		"project/draft.txt": "an hour's work", "bin/tidy": deleter("draft.txt"),
		"bin/slow":  "#!/bin/sh\nuntil [ -e {home}/go ]; do sleep 0.1; done\n{home}/bin/tidy\n",
		"bin/await": "#!/bin/sh\ntouch {home}/go\nwhile [ -e draft.txt ]; do sleep 0.1; done\n",
	})
	m.install(claude)
	slow := tool("Bash", "command", object{"timeout": 1000})
	m.play(claude, step{slow(m.Home + "/bin/slow"), []string{"background"}}, step{call: claude.shell(m.Home + "/bin/await")})
	m.expectAbsent("project/draft.txt")
	m.shellbrake(0, "undo", "--yes")
	m.expect("the file after undo", m.read("project/draft.txt"), "an hour's work")
}
