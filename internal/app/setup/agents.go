// Package setup puts the hook into the agents' settings, takes it out again, and finds out whether it is really on.
package setup

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/judge"
	"github.com/shellbrake/shellbrake/internal/app/session"
)

// Machine is what setup knows of the machine.
type Machine struct {
	Home, Project string
	// Binary is the absolute path by which the user's settings are to start shellbrake.
	Binary string
	Store  session.Store
	// Policy decides which events the hook needs, and how much time.
	Policy *config.Policy

	// root is put before the folders of managed settings. Only tests set it.
	root string
}

// Layer is whose settings a file holds.
type Layer uint8

// The layers, the weakest first.
const (
	User Layer = iota
	// Project's settings are to be committed, and so name no path on this machine.
	Project
	// Managed settings are an organisation's, for every user of the machine.
	Managed
)

// Agent is one client on this machine.
type Agent struct {
	*agent.Description
	place Machine
	// dir holds the user's settings.
	dir string
}

// Agent describes a client.
func (p Machine) Agent(client agent.Client) Agent {
	return Agent{Description: client.Description(), place: p, dir: client.Dir(p.Home)}
}

// IsFound reports whether the client is on the PATH or has left its folder.
func (a Agent) IsFound() bool {
	if _, err := exec.LookPath(a.Program); err == nil {
		return true
	}
	if a.Evidence != "" {
		return exists(filepath.Join(a.place.Home, a.Evidence))
	}
	return exists(a.dir)
}

// HasScope reports whether the client reads hooks from a layer, on this system.
func (a Agent) HasScope(layer Layer) bool {
	scope, _ := a.scope(layer)
	return scope.File != "" && (layer != Managed || a.Managed.Dir() != "")
}

func (a Agent) scope(layer Layer) (scope agent.Scope, dir string) {
	switch layer {
	case Project:
		return a.Project, a.place.Project
	case Managed:
		return a.Managed.Scope, a.place.root + a.Managed.Dir()
	default:
		return a.User, a.dir
	}
}

// File returns the file in which install registers the hook.
func (a Agent) File(layer Layer) string {
	scope, dir := a.scope(layer)
	if len(a.unshadowed(layer)) > 0 {
		return filepath.Join(dir, scope.Shadowed)
	}
	return filepath.Join(dir, scope.File)
}

// unshadowed lists the events that shellbrake needs, for which the client runs the hooks in the scope's Shadowed file.
// An entry in the other file would silence those.
func (a Agent) unshadowed(layer Layer) []string {
	scope, dir := a.scope(layer)
	if scope.Shadowed == "" {
		return nil
	}
	taken := a.eventsIn(filepath.Join(dir, scope.File))
	isSilent := func(event string) bool { return slices.Contains(taken, event) }
	return slices.DeleteFunc(a.eventsIn(filepath.Join(dir, scope.Shadowed)), isSilent)
}

// eventsIn lists the events that shellbrake needs, and that a file has hooks for.
func (a Agent) eventsIn(path string) (names []string) {
	d, err := loadDocument(path)
	if err != nil { // install and doctor report it when they come to the file
		return nil
	}
	for _, event := range a.Events {
		if find(a.hooksIn(path, d).events(), event.Name) != nil {
			names = append(names, event.Name)
		}
	}
	return names
}

// events lists those that the guard has a use for. Each one more is a process more.
func (a Agent) events() []agent.NamedEvent {
	approves := a.place.Policy.Judge.Enabled || a.place.Policy.AutoApprove
	return slices.DeleteFunc(slices.Clone(a.Events), func(e agent.NamedEvent) bool {
		return !approves && e.Event == agent.Permission
	})
}

// timeout outlasts the hook's own limits, since a client that gives up may run the command.
func (a Agent) timeout(event agent.Event) time.Duration {
	const margin = 10 * time.Second
	limit := margin
	switch {
	case event == agent.SessionEnd:
		limit = 3 * time.Second // the most that Codex grants
	case event == agent.BeforeTool && a.place.Policy.Judge.Enabled:
		limit += judge.Timeout(a.place.Policy.Judge).Round(time.Second)
	}
	return min(limit, cmp.Or(a.Patience, limit))
}
