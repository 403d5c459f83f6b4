package agent

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
)

// Installation is what doctor has found of a client, in which to look for obstacles.
type Installation struct {
	// Dir is the folder of the user's settings.
	Dir, Project string
	// Files are the settings that the client reads, the weakest first.
	Files []SettingsFile
	Hooks []Registration
	// Load reads another file as plain JSON. One that cannot be read is empty.
	Load func(path string) gjson.Result
}

// SettingsFile is a file's content as plain JSON, whichever format it has.
type SettingsFile struct {
	Path string
	JSON gjson.Result
	// Text is the JSON as it is written.
	Text string
	// InProject and Managed are both false for the user's own settings.
	InProject, Managed bool
}

// Registration is an entry by which the client calls shellbrake before a tool.
type Registration struct {
	Path string
	// InProject and Managed are both false for the user's own settings.
	InProject, Managed bool
	// Name is the entry's own name, if it has one.
	Name, Command string
	// Group and Handler are its position among the event's entries.
	Group, Handler int
}

// Severity is how an obstacle bears on the protection.
type Severity uint8

// The severities.
const (
	// Doubtful obstacles may keep the hook from being called.
	Doubtful Severity = iota
	// Pending ones are steps that install has to leave to the user.
	Pending
	// Blocking ones are settings that keep the hook from being called.
	Blocking
)

// Obstacle is something that keeps a client from calling a registered hook, and what the user can do about it.
type Obstacle struct {
	Severity  Severity
	Text, Fix string
}

// Setting returns the value that holds once the files are laid over one another, and its file.
func (in Installation) Setting(key string) (value gjson.Result, path string) {
	for _, file := range in.Files {
		if found := file.JSON.Get(key); found.Exists() {
			value, path = found, file.Path
		}
	}
	return value, path
}

// isOnlyInProject reports whether the user's own settings have no hook.
func (in Installation) isOnlyInProject() bool {
	return !slices.ContainsFunc(in.Hooks, func(h Registration) bool { return !h.InProject })
}

func (in Installation) isProjectIn(folder string) bool {
	for dir := in.Project; !SameFile(dir, folder); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func hasText(list gjson.Result, text string) bool {
	return slices.ContainsFunc(list.Array(), func(item gjson.Result) bool { return item.Str == text })
}
