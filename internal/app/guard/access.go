package guard

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/saving"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// An agent may run `history`, `undo` and `rewind`, but only for its own conversation, and not to read or write what a
// path rule keeps from it. The command knows neither by itself, so the hook leaves it a note. And since the agent's
// sandbox may keep the command from writing to the store, the hook saves beforehand what the command will replace.

// AgentNote tells a command that an agent is about to run it.
type AgentNote struct {
	// Options are the hook's own, since they can bring rules with them.
	Options      Options
	Conversation string
	// SavedAs is the id under which the hook has saved for an undo or a rewind, if it has.
	SavedAs string
}

func agentNotesDir(store session.Store) string {
	return filepath.Join(store.Dir, "undo", "agent-calls")
}

func (h *Hook) agentNotePath() string {
	return filepath.Join(agentNotesDir(h.Store), session.Key(string(h.Call.Client), h.Call.Session))
}

func mayUseSavedWork(c *parse.Command) bool {
	return saving.IsShellbrake(c) && slices.ContainsFunc(c.Words, func(word parse.Word) bool {
		text, known := word.Value()
		return !known || slices.Contains([]string{"history", "undo", "rewind"}, text)
	})
}

// noteAgentRunsUndo comes after the call's own save, so that the undo counts as having run inside the call.
func (h *Hook) noteAgentRunsUndo(r Result) {
	i := slices.IndexFunc(r.Line.Commands, mayUseSavedWork)
	if i < 0 {
		return
	}
	note := AgentNote{Options: h.portableOptions(), Conversation: h.Call.Session}
	note.Options.Profile = h.profile()
	if h.Undo().Enabled {
		h.saver() // which extends the time limit
		// A failure leaves the saving to the command, which says so if it cannot either.
		note.SavedAs, _ = once(h, "save for undo", func() (string, error) { return h.saveForUndo(r.Line.Commands[i:]) })
	}
	data, _ := json.Marshal(note)                      // strings always encode
	_ = atomicfile.WriteState(h.agentNotePath(), data) // without it, the agent's variables still give it away
}

func (h *Hook) undoKey() string { return h.saveKey() + "\x00undo" }

// saveForUndo plans the line's first undo or rewind as the command will, and starts it on the timeline.
func (h *Hook) saveForUndo(commands []*parse.Command) (id string, err error) {
	by := undo.Caller{Store: h.Timeline(), Project: h.Project.Root, Conversations: []string{h.Call.Session}}
	by.Forbidden = func(path timeline.Name) string { return h.RuleAgainst(effect.Overwrite, string(path)) }
	for _, c := range commands {
		command, ok := undoCommandOf(c)
		if !ok {
			continue
		}
		by.Dir = paths.Native(c.Dir)
		by.Project = h.Facts.FindProject(by.Dir, h.Project.Root).Root
		plan, err := command.Plan(context.Background(), by)
		if err != nil {
			return "", err
		}
		defer plan.Close()
		req := plan.Request(h.shownCall())
		req.Key, req.Agent, req.Conversation = h.undoKey(), string(h.Call.Client), h.Call.Session
		receipt, err := by.Store.Begin(req)
		if err == nil {
			plan.SaveDatabases(by.Store, req.Key)
		}
		return receipt.ID, err
	}
	if by.Store.Has(by.Project) {
		err = by.Store.CatchUp(by.Project, nil)
	}
	return "", err
}

// undoCommandOf reports false unless a command is sure to restore something in place.
func undoCommandOf(c *parse.Command) (*undo.Command, bool) {
	var words []string
	for _, word := range c.Words {
		text, known := word.Value()
		if !known {
			return nil, false
		}
		words = append(words, text)
	}
	goesBack := len(words) > 1 && slices.Contains([]string{"undo", "rewind"}, words[1])
	if !saving.IsShellbrake(c) || !goesBack || !hole.None(c.Dir) {
		return nil, false
	}
	command := &undo.Command{IsRewind: words[1] == "rewind"}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags, flags.Usage = true, func() {}
	command.Declare(flags)
	err := flags.Parse(words[2:])
	command.Args = flags.Args()
	return command, err == nil && command.Yes && !command.DryRun && command.To == ""
}

func (h *Hook) noteAgentRanUndo() {
	if !strings.Contains(h.Call.Command, "shellbrake") {
		return
	}
	if store := h.Timeline(); store.IsRunning(h.undoKey()) {
		h.saver()                                      // which extends the time limit
		_, _ = store.End(h.undoKey(), h.Call.Outlives) // or else the next look finds what it did
	}
	if !h.Call.Outlives {
		h.dropAgentNote()
	}
}

func (h *Hook) dropAgentNote() { _ = os.Remove(h.agentNotePath()) } // it expires, too

// AgentNotes returns those of the agents that may have started this process, in a project. isMarked says that its
// environment shows an agent, whose call may have waited long for the person's consent.
func AgentNotes(project string, isMarked bool) []AgentNote {
	const fresh, oldest = 2 * time.Minute, 12 * time.Hour
	dir := agentNotesDir(session.Open())
	entries, _ := os.ReadDir(dir)
	var here, elsewhere, waiting []AgentNote
	for _, entry := range entries {
		var note AgentNote
		info, infoErr := entry.Info()
		data, _ := atomicfile.Read(filepath.Join(dir, entry.Name()))
		if infoErr != nil || json.Unmarshal(data, &note) != nil {
			continue
		}
		isHere := timeline.Within(workspace.RealPath(note.Options.Dir), workspace.RealPath(project))
		switch age := time.Since(info.ModTime()); {
		case age < fresh && isHere:
			here = append(here, note)
		case age < fresh:
			elsewhere = append(elsewhere, note)
		case age < oldest && isMarked && isHere:
			waiting = append(waiting, note)
		}
	}
	for _, notes := range [][]AgentNote{here, waiting} {
		if len(notes) > 0 {
			return notes
		}
	}
	return elsewhere
}

// RuleAgainst returns the id of a rule that keeps an agent from using a file that way, or "".
// Rules that only guard against loss do not count, since an undo saves what it replaces.
func (g *Guard) RuleAgainst(access effect.Op, file string) string {
	tool := agent.Tool{Name: "Read", Kind: agent.Files, Uses: []agent.FileUse{{Access: access, Path: file}}}
	if access != effect.Read {
		tool.Name = "Write"
	}
	for _, v := range g.Check(tool).Verdicts {
		if v.Action >= catalog.Ask && !match.Has(v.RuleID, match.Undoable) {
			return v.RuleID
		}
	}
	return ""
}
