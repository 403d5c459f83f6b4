// Package saving stands between the guard and the timeline. It works out what a call could destroy, has that saved,
// and says what the save's receipt does not cover.
package saving

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/parse"
)

// Saver saves around one tool call.
type Saver struct {
	Store        *timeline.Store
	Facts        *workspace.Workspace
	Conversation session.Conversation
	Call         agent.Call
	// Project is the root of the project in which the call runs.
	Project string
	// Shown is the call as the history shows it, and Key is the same before and after it.
	Shown, Key string
}

// MayChange reports whether a call could change anything that the timeline follows.
func MayChange(d config.Decision) bool {
	changes := func(c *parse.Command) bool {
		git, _ := d.Report.Git(c)
		return len(c.Makes) > 0 || git.RunsHooks || addsToRepository(git)
	}
	return len(d.Report.Unnamed()) > 0 || slices.ContainsFunc(d.Report.Effects, detectors.Effect.Writes) ||
		slices.ContainsFunc(d.Line.Commands, changes) && !d.Report.ReadOnly()
}

// Before saves what a call could lose. action is the guard's answer, which lets it run or leaves that to the person.
func (s *Saver) Before(d config.Decision, action catalog.Action) Gaps {
	q := s.request(d, 0)
	q.Asked = action == catalog.Ask
	if q.isEmpty() {
		return Gaps{}
	}
	receipt, err := within(s.LongestWait(), func() (timeline.Receipt, error) { return s.Store.Begin(q.Request) })
	if err != nil {
		return s.failure(q, err)
	}
	return s.gaps(q, receipt.Misses)
}

// patience is how many times the usual budget a durable save gets, since the other way is to wait for a person.
const patience = 3

// LongestWait is the time after which any step gives up.
func (s *Saver) LongestWait() time.Duration { return 2 * patience * s.Store.Budget }

// Durably saves all that an undoable call would destroy, checks it and flushes it to disk. It returns the words that
// say so.
func (s *Saver) Durably(d config.Decision) (string, error) {
	q := s.request(d, coverageNeeded(d))
	receipt, err := within(s.LongestWait(), func() (timeline.Receipt, error) { return s.Store.Begin(q.Request) })
	if err != nil {
		return "", err
	}
	text := "What it destroys has been saved, and `shellbrake undo " + receipt.ID + "` brings it back."
	var output []string
	for _, miss := range receipt.Misses {
		if miss.Lacks == 0 && !miss.Reason.IsIntended() {
			output = append(output, miss.Path)
		}
	}
	if len(output) > 0 {
		text += " That leaves out what looks like output: " + s.names(output) + "."
	}
	return text, nil
}

// Asked notes that the call has become a question since it was saved, so that it may never run.
func (s *Saver) Asked() { _ = s.Store.Asked(s.Key) } // without the note, its end is only missing

// After records what a call changed, and speaks up if work has gone that the call did not name or that has no copy.
func (s *Saver) After() string {
	// Without its record, the changes are worked out by the next event.
	ending, _ := within(s.LongestWait(), func() (timeline.Ending, error) { return s.Store.End(s.Key, s.Call.Outlives) })
	var lines []string
	if len(ending.Vanished) > 0 {
		lines = append(lines,
			"shellbrake: that call deleted or emptied work that git does not have: "+s.names(ending.Vanished)+".",
			"If that was not intended, `shellbrake undo "+ending.ID+" --yes` brings it back.")
		if slices.ContainsFunc(ending.Vanished, func(file string) bool { return filepath.Base(file) == ".git" }) {
			lines = append(lines, "Pushed commits were not saved: if there are any, run `git fetch` after it, and then run it again.")
		}
	}
	// A database that is too large to save may change with every run of the tests, which is said once.
	isKnown := func(file string) bool { return hasContent(file) && !s.isNews("changed "+file) }
	if unsaved := slices.DeleteFunc(ending.Unsaved, isKnown); len(unsaved) > 0 {
		lines = append(lines, "shellbrake: that call deleted or changed work that could not be saved, "+
			"so `shellbrake undo` cannot bring it back: "+s.names(unsaved)+". Tell the user.")
	}
	return strings.Join(append(lines, s.databaseNews(ending)...), "\n")
}

func hasContent(file string) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Size() > 0
}

// names lists files as seen from the project.
func (s *Saver) names(files []string) string {
	root := workspace.RealPath(s.Project) + string(filepath.Separator)
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimPrefix(file, root))
	}
	return message.Files(names)
}

// within runs a step that must not take the verdict with it if it panics, or hangs as it may on a dead network disk.
func within[T any](limit time.Duration, step func() (T, error)) (none T, err error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				done <- result{err: fmt.Errorf("internal error: %v", failure)}
			}
		}()
		value, err := step()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-time.After(limit):
		return none, fmt.Errorf("saving took longer than %s", limit)
	}
}
