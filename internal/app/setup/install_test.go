package setup

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

var layouts = []string{
	"", "\uFEFF", "{}", "{ }\n", "{\n  // none yet\n}\n", `{"hooks":{}}`, "{\"caf\xe9\":1,\"hooks\":{}}", `{"a":1,"hooks":{"PreToolUse":[ ]},"b":[2]}`,
	"\uFEFF{\r\n    \"a\": 1 // one\r\n}\r\n", "{\n\t\"a\": 1,\n}", "{ \"a\": 1\n, \"b\": 2 /* \"hooks\": {} */ }",
	"{\"hooks\": {\"PreToolUse\": [ // mine\n{\"hooks\": [{\"command\": \"lint\"}]}]}} // end\n",
}

var tomlLayouts = []string{
	"a = 1", "a = 1 # one\n", "\uFEFFa = 1\r\n\r\n[b]\r\nc = 2\r\n", "hooks = []\na = 1\n",
	"[[hooks]]\nevent = \"Stop\"\n\n# mine\ncommand = 'lint'\n\n[b]\nc = 2\n",
}

// scratch returns an agent whose user settings hold a text.
func scratch(t *testing.T, client agent.Client, text string) Agent {
	dir := t.TempDir()
	a := Machine{
		Home: dir, Project: filepath.Join(dir, "project"), Binary: "/opt/tools/shellbrake", root: dir,
		Store: session.Store{Dir: filepath.Join(dir, "state")}, Policy: new(config.Policy),
	}.Agent(client)
	a.dir = filepath.Join(dir, a.Folder.Usual) // whatever this machine's environment says
	write(t, a.File(User), text)
	return a
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := fixture.Write(filepath.Dir(path), map[string]string{filepath.Base(path): text}); err != nil {
		t.Fatal(err)
	}
}

func applied(t *testing.T, a Agent, changes []Change, err error) string {
	t.Helper()
	for _, change := range changes {
		if err == nil {
			err = change.Apply()
		}
	}
	data, readErr := os.ReadFile(a.File(User))
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	return string(data)
}

// FuzzInstall checks that any settings are refused, or gain the hook once and are restored to the byte.
func FuzzInstall(f *testing.F) {
	for _, text := range append(layouts, tomlLayouts...) {
		for n := range uint8(len(agent.Clients)) {
			f.Add(text, n)
		}
	}
	f.Fuzz(func(t *testing.T, text string, n uint8) {
		a := scratch(t, agent.Clients[int(n)%len(agent.Clients)], text)
		changes, err := a.Install(Request{})
		if err != nil || strings.Contains(text, "shellbrake") {
			return
		}
		installed := applied(t, a, changes, nil)
		if hooks := a.examine().hooks; len(hooks) != 1 {
			t.Fatalf("the hook is in %q %d times", installed, len(hooks))
		}
		if a.Plugin == "" && strings.HasPrefix(installed, byteOrderMark) != strings.HasPrefix(text, byteOrderMark) {
			t.Errorf("the byte order mark is not as it was in %q", installed)
		}
		bareBreaks := func(text string) int { return strings.Count(text, "\n") - strings.Count(text, "\r\n") }
		if a.Plugin == "" && strings.Contains(text, "\r\n") && bareBreaks(installed) > bareBreaks(text) {
			t.Errorf("a line of %q ends without CR", installed)
		}
		if again, err := a.Install(Request{}); len(again) > 0 || err != nil {
			t.Errorf("a second install changes %q: %v", installed, err)
		}
		changes, err = a.Uninstall(User)
		if restored := applied(t, a, changes, err); restored != text {
			t.Errorf("restored %q, want %q", restored, text)
		}
	})
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	const ours = `{"hooks":[{"command":"shellbrake hook"}]}`
	for text, want := range map[string]string{
		`{"hooks":{"PreToolUse":[` + ours + `]},"a":1}`:                                             `{"a":1}`,
		`{"hooks":{"Stop":[],"PreToolUse":[{"hooks":[{"command":"a"},{"command":"shellbrake"}]}]}}`: `{"hooks":{"Stop":[],"PreToolUse":[{"hooks":[{"command":"a"}]}]}}`,
		`{"hooks":{"PreToolUse":[1, // one` + "\n" + ours + `]}}`:                                   `{"hooks":{"PreToolUse":[1 // one` + "\n]}}",
		`{"hooks":{"PreToolUse":[/* why */` + ours + `]}}`:                                          `{"hooks":{"PreToolUse":[/* why */]}}`,
	} {
		a := scratch(t, agent.Claude, text)
		changes, err := a.Uninstall(User)
		if got := applied(t, a, changes, err); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"oops":                               "not valid JSON: line 1",
		"[]":                                 "not a JSON object",
		"\xff\xfe{\x00}\x00":                 "UTF-16",
		"{\n\"hooks\":[]}":                   `line 2: "hooks" is not an object`,
		`{"hooks":{"PreToolUse":{}}}`:        `"PreToolUse" is not a list`,
		`{"hooks":{},"hooks":{}}`:            `"hooks" appears twice`,
		`{"hooks":{"Stop":[],"Stop":[]}}`:    `"Stop" appears twice`,
		`{"a":` + strings.Repeat("[", 1<<21): "larger than",
	} {
		if _, err := scratch(t, agent.Claude, text).Install(Request{}); err == nil ||
			!strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got %v, want %s", text, err, cause)
		}
	}
}

func TestAFileThatChangesMeanwhileIsNotOverwritten(t *testing.T) {
	a := scratch(t, agent.Claude, `{"a":1}`)
	changes, _ := a.Install(Request{})
	if err := os.WriteFile(a.File(User), []byte(`{"a":2}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := changes[len(changes)-1].Apply(); err == nil || applied(t, a, nil, nil) != `{"a":2}` {
		t.Errorf("the edit is lost: %v", err)
	}
}

func TestEveryLayoutIsAccepted(t *testing.T) {
	for client, texts := range map[agent.Client][]string{agent.Claude: layouts, agent.Kimi: tomlLayouts} {
		for _, text := range texts {
			if _, err := scratch(t, client, text).Install(Request{}); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

// Kimi Code rewrites its file, in an order of its own.
func TestUninstallFindsTablesThatHaveMoved(t *testing.T) {
	const ours = "[[hooks]]\ncommand = 'shellbrake hook'\nevent = 'PreToolUse'\n"
	const theirs = "[[hooks]]\nevent = 'Stop'\ncommand = 'lint'\n"
	for text, want := range map[string]string{
		ours + theirs:                     theirs,
		theirs + ours + theirs:            theirs + theirs,
		"a = 1\n" + ours + theirs + ours:  "a = 1\n" + theirs,
		"a = 1\n\n" + ours + "# b\n[b]\n": "a = 1\n# b\n[b]\n",
	} {
		a := scratch(t, agent.Kimi, text)
		changes, err := a.Uninstall(User)
		if got := applied(t, a, changes, err); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
}

// The files in testdata/first-release are those that the first release wrote, in the home directory /tmp/dev.
func TestReceiptsOfTheFirstReleaseStillOpen(t *testing.T) {
	const home = "/tmp/dev"
	for client, want := range map[agent.Client]*string{
		agent.Claude:  new("{\r\n\t\"model\": \"opus\",\r\n\t\"hooks\": {\"PreToolUse\": []}\r\n}\r\n"),
		agent.Copilot: nil,
	} {
		for _, upgrades := range []bool{false, true} {
			stored := func(name string) string {
				data, err := os.ReadFile("testdata/first-release/" + name)
				if err != nil {
					t.Fatal(err)
				}
				return string(data)
			}
			a := scratch(t, client, stored(string(client)+".json"))
			receipt := stored("receipts/" + session.Key(path.Join(home, a.Folder.Usual, a.User.File)))
			write(t, a.place.receiptFile(a.File(User)).Path,
				strings.ReplaceAll(receipt, home, filepath.ToSlash(a.place.Home)))
			if upgrades {
				changes, err := a.Install(Request{})
				applied(t, a, changes, err)
			}
			changes, err := a.Uninstall(User)
			if err != nil || !same(changes[0].after, want) {
				t.Fatalf("%s, upgraded %v: %v, %v", client, upgrades, changes, err)
			}
			if err := changes[0].Apply(); err != nil || exists(a.dir) != (want != nil) {
				t.Errorf("%s, upgraded %v: the folder that install made is not gone: %v", client, upgrades, err)
			}
		}
	}
}

func TestInstallSilencesNoneOfDroidsHooks(t *testing.T) {
	const lint = `[{"hooks":[{"command":"lint"}]}]`
	for hooks, want := range map[string]string{
		`{"Stop":` + lint + `}`:        "settings.json",
		`{"PostToolUse":` + lint + `}`: "hooks.json", // which has silenced the other already
		`{"PreToolUse":` + lint + `}`:  "move them all into one",
	} {
		a := scratch(t, agent.Droid, hooks)
		write(t, filepath.Join(a.dir, "settings.json"), `{"hooks":{"PostToolUse":`+lint+`}}`)
		changes, err := a.Install(Request{})
		got := fmt.Sprint(err)
		if err == nil {
			got = changes[len(changes)-1].Path
		}
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %s, want %s", hooks, got, want)
		}
	}
}
