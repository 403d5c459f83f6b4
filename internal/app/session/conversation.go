package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

const (
	conversations = "conversations"
	aboutFile     = "about"
	modeFile      = "mode"
)

// Conversation is the state of one conversation with an agent.
type Conversation struct {
	ID    string
	store Store
	dir   string
}

// Conversation returns the state for a session id. Calls without one share a conversation.
func (s Store) Conversation(id string) Conversation {
	return Conversation{id, s, s.path(conversations, Key(id))}
}

func (c Conversation) file(name string) string { return c.dir + string(filepath.Separator) + name }

type about struct {
	ID      string `json:"id"`
	Project string `json:"project"`
}

// Touch marks the conversation as the latest in its project. After the first call, that is one system call.
func (c Conversation) Touch(project string) {
	if now := time.Now(); c.ID != "" && os.Chtimes(c.file(aboutFile), now, now) != nil {
		if save(c.file(aboutFile), about{c.ID, project}) == nil {
			c.store.sweep()
		}
	}
}

// End forgets the mode. Deferrals are kept, since the conversation may be resumed.
func (c Conversation) End() {
	_ = atomicfile.Remove(c.file(modeFile))
	_ = atomicfile.Remove(c.file(aboutFile))
}

// Find returns the most recently active conversation that has not ended: of those whose id starts
// with idPrefix or, if that is empty, of those in a project. project is a real path.
func (s Store) Find(idPrefix, project string) (Conversation, error) {
	var latest about
	var newest time.Time
	for _, dir := range list(s.path(conversations), "") {
		var a about
		file := filepath.Join(dir, aboutFile)
		at, _ := modified(file)
		if load(file, &a) != nil || !strings.HasPrefix(a.ID, idPrefix) {
			continue
		}
		if a.ID == idPrefix {
			return s.Conversation(a.ID), nil
		}
		if at.After(newest) && (idPrefix != "" || workspace.RealPath(a.Project) == project) {
			latest, newest = a, at
		}
	}
	switch {
	case latest.ID != "":
		return s.Conversation(latest.ID), nil
	case idPrefix != "":
		return Conversation{}, fmt.Errorf("no conversation under way has an id that starts with %q", idPrefix)
	}
	return Conversation{}, fmt.Errorf(
		"no conversation is under way in %s; start the agent there first, or give --session", project)
}

// Mode is a profile that the person has chosen for one conversation. The zero value is none.
type Mode struct {
	Profile catalog.Profile `json:"profile"`
	Task    string          `json:"task,omitempty"`
}

// Mode returns the conversation's mode.
func (c Conversation) Mode() Mode {
	data, _ := atomicfile.Read(c.file(modeFile))
	return Mode{catalog.Profile(gjson.GetBytes(data, "profile").Str), gjson.GetBytes(data, "task").Str}
}

// SetMode changes the conversation's mode.
func (c Conversation) SetMode(mode Mode) error { return save(c.file(modeFile), mode) }

// IsFirst reports whether this is the first time that a key comes up. Among parallel callers, exactly one is first.
func (c Conversation) IsFirst(key string) (bool, error) {
	first, err := claim(c.file("deferred-"+key), retention)
	if first {
		c.store.sweep()
	}
	return first, err
}

// Note is a kind of record about one tool call.
type Note string

// The kinds of note.
const (
	// Stopped holds the paths that a stopped call would have deleted.
	Stopped Note = "stopped-"
	// Asked holds the reason for a question that is not yet known to be answered with yes.
	Asked Note = "asked-"
	// Logged holds the log's entry for such a question.
	Logged Note = "logged-"
	// Safe holds a call that the judge found safe.
	Safe Note = "safe-"
	// EndDirs holds the directories in which a call would leave the shell.
	EndDirs Note = "ends-"
	// ShellDirs holds those that the shell may be in now. It is about no one call.
	ShellDirs Note = "dirs"
	// Exports holds the NAME=value pairs, naming production, that the shell may have. It is about no one call.
	Exports Note = "exports"
	// Prompted holds the project whose timeline has the person's last prompt. It is about no one call.
	Prompted Note = "prompted"
)

// Put records a note about a call.
func (c Conversation) Put(kind Note, call string, texts ...string) error {
	return save(c.file(string(kind)+call), texts)
}

// Get returns a note about a call, or nil.
func (c Conversation) Get(kind Note, call string) (texts []string) {
	_ = load(c.file(string(kind)+call), &texts)
	return texts
}

// Drop removes notes about a call.
func (c Conversation) Drop(call string, kinds ...Note) {
	for _, kind := range kinds {
		_ = atomicfile.Remove(c.file(string(kind) + call))
	}
}

// dropAlike removes a note about a call, and those of its kind that hold the same texts.
func (c Conversation) dropAlike(kind Note, call string) {
	texts := c.Get(kind, call)
	for _, file := range list(c.dir, string(kind)) {
		var other []string
		if load(file, &other) == nil && slices.Equal(other, texts) {
			_ = atomicfile.Remove(file)
		}
	}
}

// Take returns a note about a call and removes it. Among parallel callers, one gets it.
func (c Conversation) Take(kind Note, call string) []string {
	return c.take(c.file(string(kind) + call))
}

func (c Conversation) take(file string) (texts []string) {
	if load(file, &texts) != nil || !c.store.useUp(file) {
		return nil
	}
	return texts
}

// TakeAll is Take for every note of a kind.
func (c Conversation) TakeAll(kind Note) (all []string) {
	for _, file := range list(c.dir, string(kind)) {
		all = append(all, c.take(file)...)
	}
	return all
}

// All returns the texts of every note of a kind.
func (c Conversation) All(kind Note) (all []string) {
	for _, file := range list(c.dir, string(kind)) {
		var texts []string
		if load(file, &texts) == nil {
			all = append(all, texts...)
		}
	}
	return all
}
