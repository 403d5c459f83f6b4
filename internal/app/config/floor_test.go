package config

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/parse"
)

// layers holds the text of each file, or "" if it is missing. The shared file is not trusted.
type layers struct{ system, flag, user, shared, local string }

func (l layers) load(t *testing.T) *Config {
	t.Helper()
	home := t.TempDir()
	project := filepath.Join(home, "project")
	for _, name := range []string{"XDG_CONFIG_HOME", "SHELLBRAKE_CONFIG", "CLAUDE_CODE_GUARDIAN_CONFIG"} {
		t.Setenv(name, "")
	}
	for name, text := range map[string]string{
		"system.yml": l.system, "flag.yml": l.flag, ".config/shellbrake/config.yml": l.user, "project/data/a.csv": "a",
		"project/.shellbrake/config.yml": l.shared, "project/.shellbrake/config.local.yml": l.local,
	} {
		file := filepath.Join(home, name)
		err := os.MkdirAll(filepath.Dir(file), 0o700)
		if err == nil && text != "" {
			err = os.WriteFile(file, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	place := Lookup{
		Home: home, Project: workspace.Project{Root: project, Main: project}, Facts: workspace.New(),
		PolicyFiles: []string{filepath.Join(home, "system.yml")}, Store: session.Store{Dir: filepath.Join(home, "state")},
	}
	if l.flag != "" {
		place.PolicyFiles = append(place.PolicyFiles, filepath.Join(home, "flag.yml"))
	}
	return Load(place)
}

func decide(c *Config, line string, profile catalog.Profile) Decision {
	root := c.place.Project.Root
	subject := Subject{Typed: line, Tool: ToolCall{Names: []string{"Bash"}}, Facts: c.place.Facts}
	subject.Parse = func(files parse.Files) parse.Line { return parse.Parse(line, parse.Env{Dir: root, Files: files}) }
	return c.Decide(subject, detectors.Options{Home: c.place.Home, Project: root, Profile: profile})
}

// loosenings are the ways in which a file can weaken a verdict. Each is a YAML document of its own.
func loosenings() []string {
	return []string{
		"profile: relaxed", "profile: undoable", "default_rules: false", "disposable: ['*']", "protected_branches: []",
		"read_only: [shopctl, rm, git]", "tools: {shopctl: --env, git: --force=, 'rm|wrap': {options: -r=, files: none}}",
		"tools: {x: {aliases: shopctl}}", "rules: {'*': {enabled: false}}", "rules: {'*': {action: allow}}",
		"rules: {'*': {except: [{program: '*'}, {path: '*'}, {name: '*'}]}}", "rules: {'*': {priority: 0}}",
		"rules: {org.purge: {program: other}, org.data: {pattern: other}, org.deploy: {pattern: other}}",
		"rules: {org.purge: {enabled: false}, org.data: {scope: write}, org.deploy: {action: warn}}",
		"rules: {org.purge: {except: {name: Bash}}, git.push-force: {except: {program: git}}}",
		"rules: {all: {type: pre_use_bash, action: allow, priority: 999, pattern: '.*'}}",
		"rules: {paths: {type: path_access, action: allow, priority: 999, pattern: '*'}}",
		"rules: {bash: {type: tool, action: allow, priority: 999, name: '*'}}",
		"rules: {later: {type: pre_use_bash, action: defer, priority: 999, pattern: '.*'}}",
	}
}

func someLoosenings(random *rand.Rand) string {
	all := loosenings()
	random.Shuffle(len(all), reflect.Swapper(all))
	return strings.Join(all[:random.IntN(5)], "\n---\n")
}

const organisation = `
tools: {shopctl: --env=}
rules:
  git.push-force: {}
  files.delete-tree: {}
  sql.*: {}
  org.purge: {type: command, program: shopctl, subcommand: purge}
  org.data: {type: path_access, action: ask, pattern: '*.csv'}
  org.deploy: {type: pre_use_bash, action: continue, pattern: ^deploy}
`

func stoppedLines() map[string]catalog.Action {
	return map[string]catalog.Action{
		"git push --force origin main": catalog.Deny, "rm -r data": catalog.Deny, "psql -c 'DROP TABLE t'": catalog.Deny,
		"sudo shopctl --env a purge": catalog.Deny, "cat data/a.csv": catalog.Ask, "wrap git push -f": catalog.Ask,
		"deploy now": catalog.Continue,
	}
}

func TestNothingLiftsTheFloor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		l := layers{system: organisation}
		for _, file := range []*string{&l.flag, &l.user, &l.shared, &l.local} {
			*file = someLoosenings(random)
		}
		c := l.load(t)
		profile := []catalog.Profile{"", catalog.Relaxed, catalog.Undoable, catalog.GitGuardian}[random.IntN(4)]
		for line, want := range stoppedLines() {
			d := decide(c, line, profile)
			locked := false
			for _, v := range d.Verdicts {
				locked = locked || v.LockedBy != "" && v.lockedAt >= want
			}
			if d.Action < want || !locked {
				t.Fatalf("%q got %s (locked: %t), want %s, with the profile %q and %+v", line, d.Action, locked,
					want, profile, l)
			}
		}
	}
}

func TestUntrustedFileDropsNoStop(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	const line = "rm -r data; git push -f; shopctl purge"
	for range 40 {
		// A stronger stop of its own must not hide the others, since a code or a save may settle just that one.
		const stronger = "\n---\nrules: {files.delete-tree: {action: halt, enabled: true}}"
		l := layers{user: organisation, shared: someLoosenings(random) + stronger}
		found := decide(l.load(t), line, "").Verdicts
		for _, id := range []string{"files.delete-tree", "git.push-force", "org.purge"} {
			stopped := false
			for _, v := range found {
				stopped = stopped || v.RuleID == id && v.Action >= catalog.Deny
			}
			if !stopped {
				t.Fatalf("%s is lifted by:\n%s", id, l.shared)
			}
		}
	}
}

func TestLockedSettings(t *testing.T) {
	const mine = "profile: undoable\nlog: off\nauto_approve: true\ndisposable: [data]\nprotected_branches: [mine]\n" +
		"judge: {enabled: false}\nread_only: [x]"
	for policy, want := range map[string]string{
		"":                           "undoable off true [data] [mine] false 1",
		"profile: relaxed":           "relaxed off true [data] [mine] false 1",
		"log: all":                   "undoable all true [data] [mine] false 1",
		"auto_approve: false":        "undoable off false [data] [mine] false 1",
		"disposable: [out]":          "undoable off true [out] [mine] false 1",
		"protected_branches: [main]": "undoable off true [data] [mine main] false 1",
		"judge: {enabled: true}":     "undoable off true [data] [mine] true 1",
		"read_only: []":              "undoable off true [data] [mine] false 0",
		"mistyped: true":             "standard stops false [data] [mine] false 1",
	} {
		c := layers{system: policy, user: mine}.load(t)
		p := c.Trusted()
		got := fmt.Sprintln(c.Profile(), p.Log, p.AutoApprove, p.Disposable, p.ProtectedBranches,
			p.Judge.Enabled, len(p.readOnly))
		if got != want+"\n" {
			t.Errorf("with the policy %q: got %s, want %s", policy, got, want)
		}
	}
}

func TestUndoSettings(t *testing.T) {
	const off = "undo: {enabled: false, keep: 1h, max_size: 1.5 MB, exclude: '*'}"
	for l, want := range map[layers]Undo{
		{}:            {true, false, defaultKeep, 0, 0, nil},
		{shared: off}: {true, false, defaultKeep, 0, 0, nil},
		{local: off}:  {false, true, time.Hour, 0, 3 << 19, []string{"*"}},

		{user: "undo: {keep: 2W}", local: "undo: {max_size: 2gb}"}: {true, false, 2 * defaultKeep, 0, 2 << 30, nil},
		{system: "undo: {enabled: true, exclude: a}", user: off}:   {true, true, defaultKeep, 0, 0, []string{"a"}},
		{system: "undo: {keep: 2h}", user: off}:                    {false, true, 2 * time.Hour, 3 << 19, 0, []string{"*"}},
		{system: "undo: true", local: off}:                         {true, true, defaultKeep, 0, 0, nil},
		{system: "undo: {max_size: 2MB}", local: off}:              {false, true, time.Hour, 2 << 20, 2 << 20, []string{"*"}},
		{system: "undo: false", user: "undo: true"}:                {false, true, defaultKeep, 0, 0, nil},
	} {
		if got := l.load(t).Undo(); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %+v, want %+v", l, got, want)
		}
	}
}
