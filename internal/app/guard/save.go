package guard

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/saving"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// Timeline opens the store of saved work, with the user's settings.
func (g *Guard) Timeline() *timeline.Store {
	store := g.timelineOf(g.Project.Root, g.Undo())
	// A call may have filled a database beyond the limit, which must not keep it from being undone.
	store.OpenDatabase = g.databaseOpener(10*devdb.MaxSize, func() []devdb.Login { return nil })
	store.Elsewhere = func(project string) *timeline.Store {
		if other := g.of(project); other != g {
			return other.Timeline()
		}
		return nil
	}
	if g.TidyCommand != nil {
		store.Background = g.startBackground
	}
	return store
}

func (g *Guard) timelineOf(project string, settings config.Undo) *timeline.Store {
	return saving.Open(saving.Options{
		Undo: settings, StateDir: g.Store.Dir, Project: project,
		Hidden: func(file string) bool { return g.RuleAgainst(effect.Read, file) != "" },
	})
}

// UndoHealth describes the safety net for `doctor`: its state, what it has had to skip, and why it cannot save at all.
func (g *Guard) UndoHealth() (summary string, gaps []string, err error) {
	if !g.Undo().Enabled {
		return "off, so nothing is saved before a call", nil, nil
	}
	return saving.Health(g.Timeline(), g.Project.Root)
}

// saver prepares for a step of saving, which gets time of its own.
func (h *Hook) saver() *saving.Saver {
	s := &saving.Saver{
		Store: h.Timeline(), Facts: h.Facts, Conversation: h.conversation, Call: h.Call,
		Project: h.Project.Root, Shown: h.shownCall(), Key: h.saveKey(),
	}
	s.Store.OpenDatabase = h.databaseOpener(devdb.MaxSize, h.ownDatabases)
	h.Extend(s.LongestWait())
	return s
}

// save keeps what a call could lose, if the answer lets it run or leaves that to the person.
// A loss that cannot be saved makes the answer a question.
func (h *Hook) save(r Result, a answer) answer {
	if a.action > catalog.Ask || a.action == catalog.Defer {
		return a
	}
	defer h.noteAgentRunsUndo(r)
	return h.saveDatabases(r, h.saveFiles(r, a))
}

func (h *Hook) saveFiles(r Result, a answer) answer {
	if r.Saved || !saving.MayChange(r.Decision) || !h.Undo().Enabled {
		return a
	}
	saver := h.saver()
	gaps, _ := once(h, "save", func() (saving.Gaps, error) { return saver.Before(r.Decision, a.action), nil })
	switch {
	case gaps.Loss == "" || a.allowedOnce:
	case a.action == catalog.Ask:
		a.reasons[0].Notes = append(a.reasons[0].Notes, gaps.Loss)
	default:
		if a = h.unlessAllowed(r, because(catalog.Ask, unsavedReason(r, gaps.Loss))); !a.allowedOnce {
			saver.Asked()
		}
	}
	a.notices = append(a.notices, gaps.Notices...)
	return a
}

func unsavedReason(r Result, loss string) message.Reason {
	return message.Reason{
		Command: message.Masked(Summary(r.Tool)), Why: loss, Rule: "unsaved",
		Instead: "Move it aside under another name, or let the user decide.",
	}
}

// beginTurn marks a prompt in the timeline.
func (h *Hook) beginTurn() {
	h.dropAgentNote()
	h.conversation.Drop("", session.Prompted)
	if !h.Undo().Enabled {
		return
	}
	const longest = 200
	firstLine, _, _ := strings.Cut(h.Call.Prompt, "\n")
	// Without the mark, a pause begins the turn, and nothing counts as its scratch work.
	if h.Timeline().Prompt(h.Project.Root, string(h.Call.Client), h.Call.Session, redact.Line(firstLine, longest)) == nil {
		_ = h.conversation.Put(session.Prompted, "", workspace.RealPath(h.Project.Root))
	}
}

// turnWork returns the conversation's work since the last prompt, or nil. Only the timeline that has that prompt knows.
func (h *Hook) turnWork() *timeline.TurnWork {
	if !h.Undo().Enabled || !slices.Contains(h.conversation.Get(session.Prompted, ""), workspace.RealPath(h.Project.Root)) {
		return nil
	}
	return h.Timeline().TurnWork(h.Project.Root, h.Call.Session)
}

// afterCall records what a call changed, and returns what the model should hear of that.
func (h *Hook) afterCall() string {
	h.noteAgentRanUndo()
	if !h.Undo().Enabled || !h.Timeline().IsRunning(h.saveKey()) {
		return ""
	}
	return h.saver().After()
}

// saveKey is the same before and after a call.
func (h *Hook) saveKey() string {
	if h.Call.ID != "" {
		return h.Call.Session + "\x00" + h.Call.ID
	}
	return h.Call.Session + "\x00\x00" + session.Key(h.content()) // it is stored, and the call may hold a secret
}

// shownCall is the call as the history shows it. It is kept, so it holds no secret that can be recognised.
func (h *Hook) shownCall() string {
	const longest = 500
	text := saving.WithoutDocuments(Summary(h.Call.Tool))
	if h.Call.Kind == agent.Files {
		text = h.Call.Name + " " + strings.ReplaceAll(text, h.Project.Root+string(filepath.Separator), "")
	}
	return redact.Line(h.withoutOwnSecrets(text), longest)
}
