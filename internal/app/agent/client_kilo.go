package agent

// Kilo is Kilo CLI. It is built on OpenCode, and has that client's tools and plugin, in folders of its own.
const Kilo Client = "kilo"

var kilo = Description{
	Name: Kilo, Title: "Kilo CLI", Tested: "7.7.7", Program: "kilo", marks: []string{"KILO_PID"},
	Settings: Settings{
		Folder:  Folder{Usual: ".config/kilo", Variable: "XDG_CONFIG_HOME", Below: "kilo"},
		User:    Scope{File: "plugins/shellbrake.js"},
		Project: Scope{File: ".kilo/plugins/shellbrake.js"},
		Events:  []NamedEvent{{"PreToolUse", BeforeTool}},
		Plugin:  openCodePlugin,
	},
	protocol: protocol{joinsMCP: true},
	tools: []toolForm{
		{names: keys{"bash"}, read: runs, shell: &loginOnUnix, command: keys{"command"}, dir: keys{"workdir"}},
		{names: keys{"background_process"}, read: mayRun, command: keys{"command"}, dir: keys{"workdir"},
			detached: true},
		{names: keys{"grep"}, read: searches, path: keys{"path"}, filter: keys{"include"}},
	},
}
