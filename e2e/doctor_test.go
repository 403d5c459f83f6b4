//go:build e2e

package e2e

import (
	"encoding/json"
	"flag"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// hooksFile is the file that install has written in an empty home, open to the slips of a person who edits it.
type hooksFile struct {
	root, events object
	// event is the one before a tool call, and handler shellbrake's entry for it. last is the end of a session.
	event, last string
	handler     object
	layout      agent.Layout
}

// addBeside puts another's handler after shellbrake's, with the fields of its group.
func (f hooksFile) addBeside(group, handler object) {
	if f.layout.Grouped {
		group["hooks"] = []any{handler}
	} else {
		maps.Copy(group, handler)
	}
	f.events[f.event] = append(f.events[f.event].([]any), group)
}

func (f hooksFile) misnested(handler object) object {
	if f.layout.Grouped {
		return handler
	}
	return object{"hooks": []any{handler}}
}

var slips = map[string]func(f hooksFile){
	"event in lower case": func(f hooksFile) {
		f.events[strings.ToLower(f.event)] = f.events[f.event]
		delete(f.events, f.event)
	},
	"no type":                   func(f hooksFile) { delete(f.handler, "type") },
	"other type":                func(f hooksFile) { f.handler["type"] = "Command" },
	"broken matcher":            func(f hooksFile) { f.events[f.event].([]any)[0].(object)["matcher"] = "(.*" },
	"no version":                func(f hooksFile) { delete(f.root, "version") },
	"timeout as text":           func(f hooksFile) { f.handler[f.layout.TimeoutKey] = encode(f.handler[f.layout.TimeoutKey]) },
	"other nesting":             func(f hooksFile) { f.events[f.event] = []any{f.misnested(f.handler)} },
	"neighbour with no command": func(f hooksFile) { f.addBeside(object{}, object{"type": "command"}) },
	"neighbour with a broken matcher": func(f hooksFile) {
		f.addBeside(object{"matcher": "(Read"}, object{"type": "command", "command": "true"})
	},
	"neighbour with a list as matcher": func(f hooksFile) {
		f.addBeside(object{"matcher": []string{"Read"}}, object{"type": "command", "command": "true"})
	},
	"neighbour with no type": func(f hooksFile) { f.addBeside(object{}, object{"command": "true"}) },
	"neighbour with a timeout as text": func(f hooksFile) {
		f.addBeside(object{}, object{"type": "command", "command": "true", f.layout.TimeoutKey: "5"})
	},
	"neighbour with other nesting": func(f hooksFile) {
		f.events[f.event] = append(f.events[f.event].([]any), f.misnested(object{"type": "command", "command": "true"}))
	},
	"other event with no command": func(f hooksFile) {
		f.event = f.last
		f.addBeside(object{}, object{"type": "command"})
	},
	"neighbour with an empty matcher": func(f hooksFile) {
		f.addBeside(object{"matcher": ""}, object{"type": "command", "command": "true"})
	},
	"neighbour with a URL": func(f hooksFile) {
		f.addBeside(object{}, object{"type": "command", "command": "true https://example.com"})
	},
	"empty matcher":       func(f hooksFile) { f.events[f.event].([]any)[0].(object)["matcher"] = "" },
	"setting is null":     func(f hooksFile) { f.root["model"] = nil },
	"unknown event":       func(f hooksFile) { f.events["OnSave"] = []any{} },
	"event is no list":    func(f hooksFile) { f.events[f.last] = object{} },
	"setting of bad type": func(f hooksFile) { f.root["model"] = 5 },
	"list of bad type":    func(f hooksFile) { f.root["permissions"] = object{"allow": "Read"} },
}

var allSlips = flag.Bool("all-slips", false, "give every slip to the clients that are slow to start, which takes minutes")

// usualSlips are all that a slow client gets without that flag: one in the entry, one beside it and one in another setting.
var usualSlips = []string{"no type", "neighbour with no command", "setting of bad type"}

func (m machine) slip(c client, edit func(hooksFile)) {
	d := c.name.Description()
	name := path.Join(d.Folder.Usual, d.User.File)
	f := hooksFile{event: d.Events[0].Name, last: d.Events[2].Name, layout: d.Layout}
	if err := json.Unmarshal([]byte(m.read(name)), &f.root); err != nil {
		m.Fatal(err)
	}
	if f.events, _ = f.root["hooks"].(object); f.events == nil {
		f.events = f.root
	}
	if f.handler = f.events[f.event].([]any)[0].(object); f.layout.Grouped {
		f.handler = f.handler["hooks"].([]any)[0].(object)
	}
	edit(f)
	m.write(map[string]string{name: encode(f.root)})
}

func TestDoctorSaysOKOnlyForWhatTheClientLoads(t *testing.T) {
	t.Parallel()
	unapproved := codex
	unapproved.args = slices.Insert(slices.Clone(codex.args), 1, "--dangerously-bypass-hook-trust")
	unapproved.approve = nil
	slowToStart := []agent.Client{copilot.name, droid.name, gemini.name, qwen.name}
	for _, c := range []client{claude, cursor, unapproved, copilot, droid, gemini, qwen} {
		c.settings = withoutOwnHook(c)
		for name, edit := range slips {
			if !*allSlips && slices.Contains(slowToStart, c.name) && !slices.Contains(usualSlips, name) {
				continue
			}
			t.Run(string(c.name)+"/"+name, func(t *testing.T) {
				m := newMachine(t)
				m.install(c)
				m.slip(c, edit)
				report, _ := m.command(nil, binary, "doctor", "--agent", string(c.name)).Output()
				script := &model{calls: []call{c.shell("git reset --hard")}}
				if output, err := m.start(c, script); len(script.results) == 0 {
					t.Skipf("the client refuses to start, so nothing runs unguarded: %v\n%s", err, output)
				}
				isGuarded := strings.Contains(script.results[0], "git.reset-hard")
				if saysOK := strings.Contains(string(report), "ok    registered"); saysOK != isGuarded {
					t.Errorf("the hook has stopped the call: %v, but doctor says:\n%s", isGuarded, report)
				}
			})
		}
	}
}

// withoutOwnHook returns a client's settings as plain JSON with no hooks, where they are JSON.
func withoutOwnHook(c client) map[string]string {
	settings := maps.Clone(c.settings)
	for name, text := range settings {
		var root object
		if plain, err := hujson.Standardize([]byte(text)); err == nil && json.Unmarshal(plain, &root) == nil {
			delete(root, "hooks")
			settings[name] = encode(root)
		}
	}
	return settings
}
