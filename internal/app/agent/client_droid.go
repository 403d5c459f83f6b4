package agent

import (
	"strings"
	"time"
)

// Droid is Factory's Droid.
const Droid Client = "droid"

var droid = Description{
	Name: Droid, Title: "Droid", Tested: "0.215.0", Program: "droid",
	Settings: Settings{
		Folder:  Folder{Usual: ".factory", Variable: "FACTORY_HOME_OVERRIDE", Below: ".factory"},
		User:    Scope{File: "hooks.json", Shadowed: "settings.json"},
		Project: Scope{File: ".factory/hooks.json", Shadowed: ".factory/settings.json"},
		Managed: Managed{
			Linux: "/etc/factory", MacOS: "/Library/Application Support/Factory", Windows: `C:\Program Files\Factory`,
			Scope:   Scope{File: "settings.json"},
			Caution: "Droid reads this file in place of the settings that your organisation keeps with Factory.",
		},
		Events: []NamedEvent{
			{"PreToolUse", BeforeTool}, {"SessionStart", SessionStart}, {"SessionEnd", SessionEnd},
			{"PostToolUse", AfterTool}, {"UserPromptSubmit", Prompt},
		},
		Layout: Layout{
			BareFile: "hooks.json", Grouped: true, Typed: true,
			CommandKey: "command", TimeoutKey: "timeout", Tick: time.Second,
			FailsOpen: true,
		},
		Loader: Loader{
			DropsFile: Misnested | NoType | NoCommand | TimeoutNoNumber | MatcherNoText | EventNoList,
			Comments:  true,
		},
		Switches: []Switch{
			{Key: "hooksDisabled", Off: "true"}, {Key: "hooks.hooksDisabled", Off: "true"},
			{Key: "allowManagedHooksOnly", Off: "true", Managed: true},
		},
	},
	// It runs a call that it is asked about, and after a halt the model is told nothing.
	protocol: protocol{
		sent:  func(payload object) bool { return strings.Contains(payload["transcript_path"].Str, "/.factory/") },
		halts: true,
	},
	tools: []toolForm{
		{names: keys{"Execute"}, read: runs, command: keys{"command"}, background: keys{"fireAndForget"}},
		{names: keys{"Read"}, read: reads, path: keys{"file_path"}},
		{names: keys{"Grep"}, read: searches, path: keys{"path"}, filter: keys{"glob_pattern"}},
		{names: keys{"Create"}, read: writes, path: keys{"file_path"}, text: keys{"content"}},
		{names: keys{"Edit"}, read: edits, path: keys{"file_path"}, old: keys{"old_str"}, text: keys{"new_str"}},
		{names: keys{"ApplyPatch"}, read: patches, text: keys{"input", "patch", wholeInput}},
	},
}
