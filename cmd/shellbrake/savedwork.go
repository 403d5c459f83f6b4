package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// savedWork is what `history`, `undo` and `rewind` work on.
type savedWork struct {
	undo.Caller
	guard *guard.Guard
	// byAgent is set if an agent runs the command, and must be held to the path rules.
	byAgent bool
	// savedAs is the id under which the hook has saved for this command, if it has.
	savedAs string
}

func openSavedWork(options guard.Options) (*savedWork, error) {
	g, err := newGuard(options)
	if err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := &savedWork{guard: g, Caller: undo.Caller{Store: g.Timeline(), Project: g.Project.Root, Dir: dir}}
	w.Forbidden = func(path timeline.Name) string { return w.forbidden(effect.Overwrite, path) }

	isMarked := requirePerson() != nil
	var notes []guard.AgentNote
	if !isTerminal(os.Stdin) || agent.Mark() != "" {
		notes = guard.AgentNotes(w.Project, isMarked)
	}
	for _, note := range notes {
		w.Conversations = append(w.Conversations, note.Conversation)
	}
	if w.byAgent = isMarked || len(notes) > 0; len(notes) > 0 {
		w.guard = guard.New(notes[0].Options)
		w.Store = w.guard.Timeline()
	} else if w.byAgent {
		w.guard = guard.New(guard.Options{})
	}
	if len(notes) == 1 {
		w.savedAs = notes[0].SavedAs
	}
	return w, nil
}

// forbidden says why the agent may not use a file that way, or returns "".
func (w *savedWork) forbidden(access effect.Op, file timeline.Name) string {
	if !w.byAgent {
		return ""
	}
	if rule := w.guard.RuleAgainst(access, string(file)); rule != "" {
		return "the rule " + rule + " leaves this file to the user, who can run the command in their own terminal"
	}
	return ""
}

func (w *savedWork) unreadable(file timeline.Name) string { return w.forbidden(effect.Read, file) }

// printNothingFound also gives the reasons for which something might not have been saved.
func (w *savedWork) printNothingFound(opening string, args []string) {
	if len(args) > 0 {
		fmt.Printf("%s for %s.\n", opening, display.Line(strings.Join(args, ", "), 600))
	} else {
		fmt.Printf("%s in %s.\n", opening, display.Line(w.Project, 400))
	}
	_, gaps, err := w.guard.UndoHealth()
	switch {
	case !w.guard.Undo().Enabled:
		fmt.Println("Saving is switched off (undo.enabled in the configuration).")
	case err != nil && !w.byAgent: // its sandbox is no obstacle to the hook
		gaps = append(gaps, err.Error())
	}
	for _, gap := range gaps {
		fmt.Println("Note:", display.Line(gap, 800)+".")
	}
}

// shownPath spells a path from the working directory if it is in the project, and else from the home.
func (w *savedWork) shownPath(name timeline.Name) string {
	path := string(name)
	home, _ := os.UserHomeDir()
	home = workspace.RealPath(home)
	relative, err := filepath.Rel(workspace.RealPath(w.Dir), path)
	switch {
	case err == nil && timeline.Within(path, workspace.RealPath(w.Project)):
		path = relative
	case timeline.Within(path, home):
		path = "~" + strings.TrimPrefix(path, home)
	}
	return display.Line(path, 400)
}
