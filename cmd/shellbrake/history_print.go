package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// weight is how loudly a change is shown.
type weight int

const (
	heavy weight = iota // something has gone, or most of it
	edit
	harmless
	staging
)

func weightOf(e *timeline.Entry) weight {
	const manyLines = 20
	switch {
	case !e.IsLoss() && e.Kind == timeline.IndexChange:
		return staging
	case !e.IsLoss() || e.Owner != nil && e.Owner.Undoes != nil:
		return harmless
	case e.Kind != timeline.FileChange || e.Vanished() || e.LinesLost >= manyLines || e.After.Size < e.Before.Size/2:
		return heavy
	}
	return edit
}

// shownEntries puts the losses first.
func shownEntries(entries []*timeline.Entry) []*timeline.Entry {
	var changes []*timeline.Change
	for _, e := range entries {
		changes = append(changes, e.Change)
	}
	isWorthShowing := worthShowing(changes)
	entries = slices.DeleteFunc(entries, func(e *timeline.Entry) bool { return !isWorthShowing(e.Change) })
	slices.SortStableFunc(entries, func(a, b *timeline.Entry) int { return int(weightOf(a) - weightOf(b)) })
	return entries
}

func (w *savedWork) printCalls(calls []undo.Listed, withDiff, inFull bool) {
	isOwn := func(l undo.Listed) bool { return string(l.History.Project) == workspace.RealPath(w.Project) }
	namesProjects := slices.ContainsFunc(calls, func(l undo.Listed) bool { return !isOwn(l) })
	var turn *timeline.Turn
	for i, l := range calls {
		indent := ""
		switch {
		case l.Call == nil || l.Call.Turn == nil:
			turn = nil
			fmt.Print(gapBefore(i))
		case l.Call.Turn != turn:
			turn = l.Call.Turn
			heading := turnLine(turn)
			if namesProjects {
				heading += dim.paint(" in " + w.shownPath(l.History.Project))
			}
			fmt.Println(gapBefore(i) + heading)
			fallthrough
		default:
			indent = "  "
		}
		w.printCall(l, indent, withDiff, inFull)
	}
	fmt.Println("\n`shellbrake rewind ID` goes back to before a prompt or a call.")
	fmt.Println("`shellbrake undo ID` brings back what one call lost, and `shellbrake undo PATH` one file.")
}

func gapBefore(i int) string { return strings.Repeat("\n", min(i, 1)) }

func (w *savedWork) printCall(l undo.Listed, indent string, withDiff, inFull bool) {
	const most = 6
	isLive := func(e *timeline.Entry) bool { return e.UndoneBy == nil }
	isUndone := !slices.ContainsFunc(l.Changes, isLive)
	heading := dim.paint("------  " + shownTime(l.Time) + "  noticed while no call was running")
	if l.Call != nil {
		heading = callLine(l.Call)
	}
	if isUndone {
		heading += green.paint("  (undone)")
	}
	fmt.Println(indent + heading)
	indent += "  "
	for i, e := range l.Changes {
		if i == most && len(l.Changes) > most+1 && !withDiff && !inFull && l.Call != nil {
			fmt.Printf("%sand %d more; `shellbrake history %s` lists them\n", indent, len(l.Changes)-most, l.Call.ID)
			break
		}
		line := w.changeLine(e)
		if !isUndone && !isLive(e) {
			line += green.paint("  (undone)")
		} else if e.Owner == nil && l.Call != nil {
			line += dim.paint("  (perhaps not by this call)")
		}
		if fmt.Println(indent + line); withDiff && hasLines(e.Change) {
			w.printDiff(indent+"  ", e.Name, func() (undo.Diff, error) { return undo.DiffOf(context.Background(), l.History, e.Change) })
		}
	}
	if l.Call != nil && inFull {
		for _, gap := range l.Call.Gaps {
			fmt.Println(indent + w.gapLine(gap))
		}
	}
}

// changeLine marks a real loss in a way that shows without colour too.
func (w *savedWork) changeLine(e *timeline.Entry) string {
	word, subject := fmt.Sprintf("%-8s", verb(e.Change)), w.subjectOf(e.Change)
	if detail := detailOf(e.Change); detail != "" {
		subject += " (" + display.Line(detail, 300) + ")"
	}
	switch weight := weightOf(e); {
	case weight == heavy && e.UndoneBy == nil:
		return red.paint("! "+word) + " " + bold.paint(subject)
	case weight >= harmless:
		return dim.paint("  " + word + " " + subject)
	}
	return "  " + word + " " + subject
}
