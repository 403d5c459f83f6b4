package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// The forms of `history` that programs read: JSON lines, and a patch.

type historyLine struct {
	ID      string          `json:"id"`
	Time    time.Time       `json:"time"`
	Ended   time.Time       `json:"ended,omitzero"`
	Agent   string          `json:"agent,omitempty"`
	Session string          `json:"session,omitempty"`
	Turn    string          `json:"turn,omitempty"`
	Prompt  string          `json:"prompt,omitempty"`
	Project timeline.Name   `json:"project"`
	Command string          `json:"command"`
	Undoes  string          `json:"undoes,omitempty"`
	Lost    bool            `json:"lost"`
	Changes []changeLine    `json:"changes"`
	Made    []timeline.Name `json:"made,omitempty"`
	Skipped []timeline.Gap  `json:"skipped,omitempty"`
}

type changeLine struct {
	Kind      timeline.Kind   `json:"kind"`
	Name      timeline.Name   `json:"name"`
	Change    string          `json:"change"`
	LinesLost int             `json:"lines_lost,omitempty"`
	NotSaved  timeline.Reason `json:"not_saved,omitempty"`
	Undone    bool            `json:"undone,omitempty"`
	Unsure    bool            `json:"unsure,omitempty"`
	// Tables are like "people (500 rows to 0)".
	Tables []string `json:"tables,omitempty"`
	Diff   string   `json:"diff,omitempty"`
}

func (w *savedWork) printJSON(calls []undo.Listed, withDiff bool) error {
	for _, l := range calls {
		call := l.Call
		line := historyLine{
			ID: call.ID, Time: call.Time, Ended: call.Ended, Agent: call.Agent, Session: call.Conversation,
			Project: l.History.Project, Command: call.Command, Changes: []changeLine{}, Skipped: call.Gaps,
		}
		if call.Turn != nil {
			line.Turn, line.Prompt = call.Turn.ID, call.Turn.Prompt
		} else if call.Undoes != nil {
			line.Undoes = call.Undoes.ID
		}
		for _, e := range l.Changes {
			if line.Lost = line.Lost || e.IsLoss(); e.Kind == timeline.FileChange && e.IsAddition() && !e.IsLoss() {
				line.Made = append(line.Made, e.Name)
				continue
			}
			change := changeLine{
				Kind: e.Kind, Name: e.Name, Change: verb(e.Change), LinesLost: e.LinesLost, NotSaved: e.Before.Missing,
				Undone: e.UndoneBy != nil, Unsure: e.Owner == nil,
			}
			if e.Kind == timeline.DatabaseChange {
				for _, table := range e.Dumps.Tables() {
					change.Tables = append(change.Tables, table.String())
				}
			}
			if withDiff && hasLines(e.Change) && w.unreadable(e.Name) == "" {
				diff, _ := undo.DiffOf(context.Background(), l.History, e.Change) // a file that is not text has none
				change.Diff = diff.Hunks
			}
			line.Changes = append(line.Changes, change)
		}
		if err := display.JSON(os.Stdout, line); err != nil {
			return err
		}
	}
	return nil
}

// printPatch prints the calls' own changes that still stand, the earliest first, as git does for a series of commits.
// All else is in comments.
func (w *savedWork) printPatch(calls []undo.Listed) {
	for _, l := range slices.Backward(calls) {
		if l.Call != nil {
			fmt.Println("#", callLine(l.Call))
		}
		for _, e := range l.Changes {
			diff := sync.OnceValues(func() (undo.Diff, error) { return undo.DiffOf(context.Background(), l.History, e.Change) })
			fmt.Println("#", w.changeLine(e))
			if !hasLines(e.Change) {
				continue
			}
			stands := e.UndoneBy == nil && e.Owner != nil && e.Owner.Undoes == nil
			if path, isInTree := w.pathInPatch(e.Name); stands && isInTree && w.unreadable(e.Name) == "" {
				if d, err := diff(); err == nil {
					fmt.Print(d.Patch(path))
					continue
				}
			}
			w.printDiff("#     ", e.Name, diff)
		}
	}
}

func (w *savedWork) pathInPatch(name timeline.Name) (path string, isInTree bool) {
	path, err := filepath.Rel(workspace.RealPath(w.Project), string(name))
	isInTree = err == nil && filepath.IsLocal(path)
	path = filepath.ToSlash(path)
	return path, isInTree && !slices.Contains(strings.Split(path, "/"), ".git")
}
