package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// How `history`, `undo` and `rewind` speak of turns, calls and changes.

func shownTime(at time.Time) string {
	at = at.Local()
	if at.Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		return at.Format(time.TimeOnly)
	}
	return at.Format(time.DateTime)
}

func turnLine(turn *timeline.Turn) string {
	const shownOfConversation = 8
	prompt := dim.paint("(no prompt was seen)")
	if turn.Prompt != "" {
		prompt = bold.paint("“" + display.Line(turn.Prompt, maxShown) + "”")
	}
	who := turn.Agent + " " + turn.Conversation[:min(len(turn.Conversation), shownOfConversation)]
	return cyan.paint(turn.ID) + "  " + dim.paint(shownTime(turn.Time)) + "  " + prompt + "  " + dim.paint(display.Line(who, 40))
}

func callLine(call *timeline.Call) string {
	return yellow.paint(call.ID) + "  " + dim.paint(shownTime(call.Time)) + "  " + display.Line(call.Command, 2*maxShown)
}

// verb says in a word what happened to the subject of a change.
func verb(c *timeline.Change) string {
	switch {
	case c.Kind == timeline.StashChange && c.Was != "" && c.Kept != "":
		return "applied"
	case c.Kind == timeline.StashChange && c.Was != "":
		return "dropped"
	case c.Kind == timeline.IndexChange:
		return "changed"
	case c.IsAddition():
		return "made"
	case c.Kind == timeline.DatabaseChange && c.Dumps.After.Exists():
		return "changed"
	case c.Kind != timeline.FileChange && c.Became == "":
		return "deleted"
	case c.Kind != timeline.FileChange, c.Kept == timeline.Moved:
		return "moved"
	case c.After.Type == timeline.Absent && c.Kept != "":
		return "removed"
	case c.After.Type == timeline.Absent:
		return "deleted"
	case c.Before.Type != c.After.Type:
		return "replaced"
	case c.Vanished():
		return "emptied"
	}
	return "changed"
}

// subjectOf names what a change is to.
func (w *savedWork) subjectOf(c *timeline.Change) string {
	name, where := display.Line(string(c.Name), 200), ""
	if c.Repo.Root != "" && string(c.Repo.Root) != workspace.RealPath(w.Project) {
		where = " in " + w.shownPath(c.Repo.Root)
	}
	switch {
	case c.Kind == timeline.IndexChange:
		return "what is staged for " + w.shownPath(c.Name)
	case c.Kind == timeline.RefChange:
		return strings.NewReplacer("refs/heads/", "branch ", "refs/tags/", "tag ").Replace(name) + where
	case c.Kind == timeline.HeadChange, c.Kind == timeline.CheckoutChange:
		return name + where
	case c.Kind == timeline.StashChange:
		return `stash "` + name + `"` + where
	case c.Kind == timeline.DatabaseChange:
		return "the database " + name
	case c.Kind == timeline.RepositoryChange:
		return "the repository " + w.shownPath(c.Name)
	case c.Before.Type == timeline.Folder, c.IsAddition() && c.After.Type == timeline.Folder:
		return w.shownPath(c.Name) + string(filepath.Separator)
	}
	return w.shownPath(c.Name)
}

// detailOf says how much a change took, or returns "".
func detailOf(c *timeline.Change) string {
	isOfCommits := c.Kind == timeline.RefChange || c.Kind == timeline.HeadChange || c.Kind == timeline.CheckoutChange
	switch {
	case c.Kind == timeline.DatabaseChange:
		return display.Line(devdb.Summary(c.Dumps.Tables()), 600)
	case isOfCommits && c.Was != "":
		return "was " + shortRef(c.Was)
	case c.Before.Missing != "" && c.Before.Blob == "":
		return "not saved: " + display.Line(string(c.Before.Missing), 200)
	case c.LinesLost > 0 && c.Kept == "":
		return display.Count(c.LinesLost, "line") + " lost"
	case c.Before.Type == c.After.Type && c.Before.Mode != c.After.Mode:
		return fmt.Sprintf("mode %o to %o", c.Before.Mode.Perm(), c.After.Mode.Perm())
	case c.Kept == timeline.Stashed && c.Kind == timeline.FileChange:
		return "by a stash"
	}
	return ""
}

func shortRef(value timeline.Name) string {
	if branch, ok := strings.CutPrefix(string(value), "refs/heads/"); ok {
		return "on " + display.Line(branch, 200)
	}
	return "at " + string(value[:min(len(value), 7)])
}

// isGitsBookkeeping is true of what goes without saying beside a moved branch or HEAD.
func isGitsBookkeeping(c *timeline.Change) bool {
	return c.Kind == timeline.CheckoutChange || c.Kind == timeline.IndexChange && c.Kept == timeline.Committed ||
		c.IsOperationFile()
}

// worthShowing also leaves out a folder whose files are listed, and what only came along with a database or a folder of
// another program's.
func worthShowing(changes []*timeline.Change) func(*timeline.Change) bool {
	filled, whole := map[string]bool{}, map[timeline.Name]bool{}
	for _, c := range changes {
		filled[filepath.Dir(string(c.Name))] = true
		whole[c.Name] = whole[c.Name] || c.Whole == c.Name && c.Kept != timeline.Companion
	}
	return func(c *timeline.Change) bool {
		isFolder := c.Before.Type == timeline.Folder && c.After.Type == timeline.Absent || c.IsAddition() && c.After.Type == timeline.Folder
		switch {
		case c.Whole != "" && (whole[c.Whole] || c.Kept == timeline.Companion):
			return c.Name == c.Whole && whole[c.Name]
		case isFolder:
			return !filled[string(c.Name)]
		}
		return !isGitsBookkeeping(c)
	}
}

func (w *savedWork) gapLine(gap timeline.Gap) string {
	gap.First = timeline.Name(w.shownPath(gap.First))
	return dim.paint("skipped  ") + display.Line(gap.String(), 800)
}

// printDiff shows a file's changed lines to a person, or else why not.
func (w *savedWork) printDiff(indent string, path timeline.Name, diff func() (undo.Diff, error)) {
	why := w.unreadable(path)
	var d undo.Diff
	if why == "" {
		var err error
		if d, err = diff(); err != nil {
			why = err.Error()
		}
	}
	if why != "" {
		fmt.Println(indent + dim.paint("No lines are shown: "+display.Line(why, 600)+"."))
	}
	styles := map[byte]style{'-': removedLine, '+': addedLine, '@': dim, '\\': dim}
	for line := range strings.Lines(d.Hunks) {
		shown := display.Line(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "), 2000)
		if s, ok := styles[line[0]]; ok {
			shown = s.paint(shown)
		}
		fmt.Println(indent + shown)
	}
}

func hasLines(c *timeline.Change) bool {
	return c.Kind == timeline.FileChange && (c.Before.HasContent() || c.After.HasContent())
}
