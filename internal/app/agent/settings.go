package agent

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Settings says where and how a hook is registered with a client, and what can keep it from being called.
type Settings struct {
	Folder Folder
	// User's paths are relative to Folder, and Project's to the project.
	// Project is empty if the client has no such scope.
	User, Project Scope
	Managed       Managed

	// Events are those that shellbrake has a use for, by the client's names. The first comes before a tool call.
	Events []NamedEvent
	// Layout is how a file lists hooks. A client that loads a Plugin has none.
	Layout Layout
	Loader Loader
	// Plugin is the JavaScript that ties the client's events to the functions of bridge.js.
	Plugin string
	// Companions are the files that the client needs beside the one that holds the hook.
	Companions []Companion
	// Enable is a setting that must be true for the plugin to load.
	Enable Setting
	// Marketplace is the key of a setting that is true if the client has shellbrake from its own plugin system.
	Marketplace string

	// Patience is the time after which the client stops waiting, if no setting can extend it.
	Patience time.Duration
	// Switches turn hooks off.
	Switches []Switch
	// Obstacles finds the other ways in which the client skips a registered hook. It may be nil.
	Obstacles func(Installation) []Obstacle
}

// Folder is where a client keeps the user's settings.
type Folder struct {
	// Usual is relative to the home directory. So is Windows, which takes its place there if it is set.
	Usual, Windows string
	// Variable moves the folder to its value, or to Below inside that.
	Variable, Below string
}

func (f Folder) isMoved() bool { return f.Variable != "" && os.Getenv(f.Variable) != "" }

func (f Folder) in(home string) string {
	if f.isMoved() {
		return filepath.Join(os.Getenv(f.Variable), f.Below)
	}
	if runtime.GOOS == "windows" && f.Windows != "" {
		return filepath.Join(home, f.Windows)
	}
	return filepath.Join(home, f.Usual)
}

// Scope is the user's settings, a project's or an organisation's.
type Scope struct {
	// File is where install writes.
	File string
	// Shadowed is a file whose hooks for an event the client ignores once File has some.
	// If it has any, install writes there.
	Shadowed string
	// Also are globs for the other files that can register a hook or switch one off, the weakest first.
	Also []string
}

// Globs matches every file of the scope.
func (s Scope) Globs() []string {
	all := append([]string{s.Shadowed, s.File}, s.Also...)
	return slices.DeleteFunc(all, func(glob string) bool { return glob == "" })
}

// Managed is where an organisation puts settings that outrank the user's.
type Managed struct {
	Linux, MacOS, Windows string
	// Scope's paths are relative to that folder. Variable names a file that the client reads in their place.
	Scope
	Variable string
	// Caution says what else changes once the file exists. install then writes it only for a client that is named.
	Caution string
}

// dirs lists the folder on every system, as the catalog spells paths.
func (m Managed) dirs() []string {
	dirs := []string{m.Linux, m.MacOS, strings.NewReplacer(`C:`, "/c", `\`, "/").Replace(m.Windows)}
	if strings.HasPrefix(m.MacOS, "/etc/") { // which is a link there
		dirs = append(dirs, "/private"+m.MacOS)
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" })
}

// Dir returns the folder on this system, or "".
func (m Managed) Dir() string {
	switch runtime.GOOS {
	case "darwin":
		return m.MacOS
	case "windows":
		return m.Windows
	}
	return m.Linux
}

// NamedEvent is an event with a client's name for it.
type NamedEvent struct {
	Name  string
	Event Event
}

// Layout is the shape of the entries in a file of hooks. The zero value is {"hooks": {EVENT: [HANDLER]}}.
type Layout struct {
	// Tables is set for TOML, with a [[hooks]] table for each entry.
	Tables bool
	// Triggers is set for a file of shellbrake's own, whose "hooks" are a list of triggers, each with an action.
	Triggers bool
	// Root takes the place of the name "hooks". BareFile names a file that has the events at its top.
	Root, BareFile string
	// Grouped is set if handlers are wrapped in {"hooks": [...]}.
	// Matcher is set if the group before a tool call needs a "matcher", though it is for every tool.
	Grouped, Matcher bool
	// Versioned is set if the file needs "version": 1, and Typed if a handler needs "type": "command".
	Versioned, Typed bool
	// CommandKey and TimeoutKey name a handler's fields. The timeout counts in Ticks.
	CommandKey, TimeoutKey string
	Tick                   time.Duration
	// PowerShellKey names the field that takes CommandKey's place on Windows, if there is one.
	PowerShellKey string
	// Before is one more field of a handler that comes before a tool call, with its value as JSON.
	Before [2]string

	// FailsOpen is set if the client runs the call when the hook's program is missing or crashes.
	FailsOpen bool
	// Fallback is the shell text that stops the call then, with %s for the reason. Empty stands for status 2.
	Fallback string
	// Prechecks is set if the line has to end with the hook's command, and so looks for the program first.
	// Plain is set if it may hold nothing but that command.
	Prechecks, Plain bool
}

// Companion is a file with a fixed text. Its name is relative to the folder of Scope.File.
type Companion struct{ Name, Text string }

// Setting is a value in a JSON file in the user's folder. Key has dots between its names.
type Setting struct{ File, Key string }

// MovedSettings returns globs for the settings files that the environment has moved from their usual place.
func MovedSettings() (globs []string) {
	for _, d := range descriptions {
		if d.Folder.isMoved() {
			for _, name := range d.files(d.User) {
				globs = append(globs, filepath.Join(d.Folder.in(""), name))
			}
		}
		if moved := os.Getenv(d.Managed.Variable); moved != "" {
			globs = append(globs, moved)
		}
	}
	return globs
}

// MovesSettings reports whether a variable is one by which a client finds its folder.
func MovesSettings(variable string) bool {
	isIt := func(d *Description) bool { return d.Folder.Variable == variable }
	return variable != "" && slices.ContainsFunc(descriptions[:], isIt)
}

// files lists a scope's globs and companions.
func (d *Description) files(s Scope) []string {
	all := s.Globs()
	for _, companion := range d.Companions {
		if s.File != "" {
			all = append(all, path.Join(path.Dir(s.File), companion.Name))
		}
	}
	return all
}

// GuardedPaths returns the catalog's globs for the clients' files in their usual places:
// those that are wholly shellbrake's, and the settings that it shares with the user.
func GuardedPaths() (own, shared []string) {
	add := func(glob string) {
		paths := &shared
		if strings.Contains(glob, "shellbrake") {
			paths = &own
		}
		// A project's glob covers the same file in the home directory.
		if !slices.Contains(*paths, glob) && !slices.Contains(*paths, "*"+glob[1:]) {
			*paths = append(*paths, glob)
		}
	}
	addWithFolders := func(top string, d *Description, s Scope) {
		for _, name := range d.files(s) {
			add(path.Join(top, name))
		}
		// Moving a folder away takes the hook with it.
		for dir := s.File; dir != "."; {
			dir = path.Dir(dir)
			add(path.Join(top, dir))
		}
	}
	for _, d := range descriptions {
		for _, name := range d.files(d.Project) {
			add("*/" + name)
		}
		addWithFolders("~/"+d.Folder.Usual, d, d.User)
		if d.Folder.Windows != "" {
			addWithFolders("~/"+d.Folder.Windows, d, d.User)
		}
		for _, dir := range d.Managed.dirs() {
			addWithFolders(dir, d, d.Managed.Scope)
		}
	}
	return own, shared
}
