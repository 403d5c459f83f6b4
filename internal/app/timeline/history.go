package timeline

import (
	"context"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// History is a project's timeline, read for showing it and for going back.
type History struct {
	Project Name
	// Turns, Calls and Changes have the earliest first. An undo or a rewind is a call that is in no turn.
	Turns   []*Turn
	Calls   []*Call
	Changes []*Entry
	// Damaged counts the lines of the log that could not be read.
	Damaged int
	*Reader

	state        *state
	openDatabase func(Source) (*devdb.Database, error)
	calls        map[string]*Call
	// marksEnds has the agents that send after-call events.
	marksEnds map[string]bool
}

// Turn is one conversation's calls from one prompt to the next.
type Turn struct {
	ID   string
	Time time.Time
	Speaker
	// Prompt is its first line. Prompted is false where a pause has begun the turn.
	Prompt   string
	Prompted bool
	Calls    []*Call
}

// Call is one tool call, with what it did.
type Call struct {
	ID   string
	Time time.Time
	Start
	// Ran is set once its after-call event has come. Ended stays zero if it went on after that.
	Ran   bool
	Ended time.Time
	Turn  *Turn
	// Changes are those that it owns, and Doubtful those of nobody's that it could have made.
	Changes, Doubtful []*Entry
}

// Entry is a change in its place on the timeline.
type Entry struct {
	*Change
	// Look is the id of the look that found it.
	Look string
	Time time.Time
	// Seq orders the changes.
	Seq int
	// Owner is nil for a change of the person's or of nobody's.
	Owner *Call
	// Operation is the same for all that was found during one rebase, merge or the like.
	Operation *Operation
	// UndoneBy is the undo that has taken it back, unless that was undone in turn.
	UndoneBy *Call
}

// IsPersons reports whether no call was running.
func (e *Entry) IsPersons() bool { return len(e.Named)+len(e.Others) == 0 && !e.Unsure }

// Operation is something that git did over several calls.
type Operation struct {
	Changes  []*Entry
	Finished bool
}

// Projects lists the folders that have a timeline.
func (s *Store) Projects(ctx context.Context) (roots []Name, err error) {
	err = s.convert(ctx)
	for _, h := range s.homes() {
		roots = append(roots, h.Root)
	}
	slices.Sort(roots)
	return roots, err
}

// Has reports whether a project has a timeline, under this path or an earlier one.
func (s *Store) Has(project string) bool {
	p := s.project(Name(workspace.RealPath(project)))
	return p.exists() || p.formerRoot() != ""
}

// History reads a project's timeline. It writes nothing. The caller closes the result.
func (s *Store) History(project string) (*History, error) {
	p := s.project(Name(workspace.RealPath(project)))
	st, err := p.readState()
	if err != nil {
		return nil, err
	}
	events, damaged, err := p.readLog(st)
	if err != nil {
		return nil, err
	}
	v, err := s.openVault()
	if err != nil {
		return nil, err
	}
	h := newHistory(p.root, st, events)
	h.openDatabase = s.OpenDatabase
	h.Damaged, h.Reader = damaged, newReader(v, st.Histories)
	h.Form = gitrepo.Converted
	return h, nil
}

func newHistory(root Name, st *state, events []event) *History {
	h := &History{Project: root, state: st, calls: map[string]*Call{}, marksEnds: map[string]bool{}}
	latest := map[Speaker]*Turn{}
	var operation *Operation
	for _, e := range events {
		switch call := h.calls[e.ID]; {
		case e.Prompt != nil:
			latest[e.Prompt.Speaker] = h.addTurn(e, e.Prompt.Speaker, e.Prompt.Line, true)
		case e.Start != nil:
			h.addCall(e, latest)
		case e.Look != nil:
			operation = h.addLook(e, operation)
		case call == nil: // its start has expired
		case e.End != nil:
			if call.Ran, h.marksEnds[call.Agent] = true, true; !e.End.Outlives {
				call.Ended = e.Time
			}
		case e.Asked:
			call.Asked = true
		}
	}
	for _, entry := range h.Changes {
		h.assign(entry)
	}
	h.markUndone()
	return h
}

func (h *History) addTurn(e event, speaker Speaker, prompt string, prompted bool) *Turn {
	turn := &Turn{ID: e.ID, Time: e.Time, Speaker: speaker, Prompt: prompt, Prompted: prompted}
	h.Turns = append(h.Turns, turn)
	return turn
}

func (h *History) addCall(e event, latest map[Speaker]*Turn) {
	const pause = 3 * time.Minute
	call := &Call{ID: e.ID, Time: e.Time, Start: *e.Start}
	h.Calls, h.calls[call.ID] = append(h.Calls, call), call
	if call.Undoes != nil {
		return
	}
	turn := latest[call.Speaker]
	if turn == nil || !turn.Prompted && call.Time.Sub(turn.lastActive()) > pause {
		turn = h.addTurn(e, call.Speaker, "", false)
		latest[call.Speaker] = turn
	}
	call.Turn, turn.Calls = turn, append(turn.Calls, call)
}

func (t *Turn) lastActive() time.Time {
	last := t.Calls[len(t.Calls)-1]
	if last.Ended.IsZero() {
		return last.Time
	}
	return last.Ended
}

// addLook returns the operation that is still under way.
func (h *History) addLook(e event, operation *Operation) *Operation {
	if e.Look.IsBusy && !e.Look.WasBusy || e.Look.WasBusy && operation == nil {
		operation = &Operation{}
	}
	for i := range e.Look.Changes {
		entry := &Entry{Change: &e.Look.Changes[i], Look: e.ID, Time: e.Time, Seq: len(h.Changes), Operation: operation}
		h.Changes = append(h.Changes, entry)
		if operation != nil {
			operation.Changes = append(operation.Changes, entry)
		}
	}
	if e.Look.WasBusy && !e.Look.IsBusy {
		operation.Finished = true
		return nil
	}
	return operation
}

// markUndone goes by what each undo set out to take back, and checks that against what it changed.
func (h *History) markUndone() {
	type key struct {
		look string
		Subject
	}
	var entries map[key]*Entry
	for _, undo := range slices.Backward(h.Calls) {
		if undo.Undoes == nil {
			continue
		}
		if entries == nil {
			entries = map[key]*Entry{}
			for _, entry := range h.Changes {
				entries[key{entry.Look, entry.Subject()}] = entry
			}
		}
		done, hasMovedGit := map[Subject]bool{}, false
		for _, own := range undo.Changes {
			done[own.Subject()] = own.UndoneBy == nil
			hasMovedGit = hasMovedGit || own.Kind != FileChange && own.Kind != DatabaseChange && own.UndoneBy == nil
		}
		for look, subjects := range undo.Undoes.Changes {
			for _, subject := range subjects {
				entry := entries[key{look, subject}]
				if entry == nil {
					continue
				}
				followsGit := entry.Kind != DatabaseChange && (entry.Kind != FileChange || entry.ByGit)
				if done[subject] || hasMovedGit && followsGit {
					entry.UndoneBy = undo
				}
			}
		}
	}
}

// Call returns nil if no call has the id.
func (h *History) Call(id string) *Call { return h.calls[id] }

// Turn returns nil if no turn has the id.
func (h *History) Turn(id string) *Turn {
	if i := slices.IndexFunc(h.Turns, func(t *Turn) bool { return t.ID == id }); i >= 0 {
		return h.Turns[i]
	}
	return nil
}

// Present describes a path as it is now, with the id of its content if the latest look has stored that.
func (h *History) Present(view View, path Name) Version {
	now := view.At(path)
	if file := h.state.Files[path]; now.HasContent() && file.LooksLike(now) && !file.Racy {
		now.Content = file.Content
	}
	return now
}

// Known returns the latest snapshot's version of each file at or below a path.
func (h *History) Known(path Name) map[Name]Version {
	found := map[Name]Version{}
	for name, file := range h.state.Files {
		if Within(name, path) {
			found[name] = file.Version
		}
	}
	return found
}
