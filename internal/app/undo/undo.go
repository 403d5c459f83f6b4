// Package undo goes back along a project's timeline.
//
// That takes three steps. A Selection says which changes to take back: those of one call for an undo, or of one
// conversation for a rewind. A Plan works out what that makes of each file and ref as it is now, and touches nothing.
// Apply saves what it is about to replace, as a call of its own on the timeline, and carries the plan out.
package undo

import (
	"errors"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// Query says what the person, or an agent, has asked for.
type Query struct {
	// ID is that of a call or a turn.
	ID string
	// Paths, if any, are the only ones to restore.
	Paths []timeline.Name
	// Here is the working directory.
	Here timeline.Name
	// Conversation, if not empty, is the only one whose calls are chosen without an id.
	Conversation string

	// Force restores what has changed since, and KeepNew leaves the files that a rewind would take away.
	Force, KeepNew bool
	// Forbidden, if not nil, says why a file may not be written, or returns "".
	Forbidden func(path timeline.Name) string
}

// ErrNothing reports that there is nothing to take back.
var ErrNothing = errors.New("nothing to take back")

func (q Query) isWanted(c *timeline.Change) bool {
	// A lost folder comes back with any file in it, since it may have been private.
	isLostFolder := c.Before.Type == timeline.Folder && c.After.Type == timeline.Absent
	takesIn := func(path timeline.Name) bool {
		return timeline.Within(c.Name, path) || c.Whole == path || isLostFolder && timeline.Within(path, c.Name)
	}
	hasPath := c.Kind == timeline.FileChange || c.Kind == timeline.IndexChange
	return len(q.Paths) == 0 || hasPath && slices.ContainsFunc(q.Paths, takesIn)
}

// lostRepositories finds those whose deleted .git is at or below a path that is asked for. They come back whole.
func (q Query) lostRepositories(entries []*timeline.Entry) map[timeline.Repo]bool {
	lost := map[timeline.Repo]bool{}
	for _, e := range entries {
		takesIn := func(path timeline.Name) bool { return timeline.Within(e.Name, path) }
		if e.Kind == timeline.RepositoryChange && e.Vanished() && slices.ContainsFunc(q.Paths, takesIn) {
			lost[e.Repo] = true
		}
	}
	return lost
}

func (q Query) mayChoose(call *timeline.Call) bool {
	return call.Undoes == nil && (q.Conversation == "" || call.Conversation == q.Conversation)
}

// Selection is the changes that are to be taken back.
type Selection struct {
	// ID is what to give to the command for the same selection. It is "" if no call is known to have made the changes.
	ID string
	// Calls has the earliest first. Turns is set for a rewind.
	Calls []*timeline.Call
	Turns []*timeline.Turn
	// Removes is set if what was made goes too.
	Removes bool

	entries []*timeline.Entry
	// piecewise is set if the person has named files, which then go back without the git operation that wrote them.
	piecewise bool
	// keepsCommits is set if an operation that only added commits stays.
	keepsCommits bool
}

// live leaves out the changes that have been taken back.
func live(entries []*timeline.Entry) []*timeline.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *timeline.Entry) bool { return e.UndoneBy != nil })
}
