package undo

import (
	"cmp"
	"errors"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// A plan starts from each thing as it is now, and reverses the selected changes to it, the latest first. Where it is
// not as a change left it, someone has worked on it since. A text is then merged, so that their work stays. If that
// fails, the change's whole unit is held, and the plan starts again without it. So each pass holds more or is the last,
// and no unit ends up half taken back.

// State says what can be done about one step.
type State string

// The states of a step.
const (
	Ready       State = "ready"
	AlreadyBack State = "already back"
	// ChangedSince can be overridden by force, and Blocked cannot.
	ChangedSince State = "changed since"
	Blocked      State = "blocked"
	// Declined is for what the person has not picked.
	Declined State = "declined"
	Restored State = "restored"
)

// Step takes one thing back.
type Step struct {
	// Change is the net of what is taken back.
	timeline.Change
	State State
	// Why explains a step that is left. IsCause is set unless it is left only for the sake of another.
	Why     string
	IsCause bool
	// IsHalfway is set for a database whose restore has failed, and has not left it as it was.
	IsHalfway bool

	// now and wanted are for a file, and move for what is git's. A database has the change's Dumps.
	now, wanted file
	move        gitrepo.Move
	units       []unit
	entries     []*timeline.Entry
	// isCopy is set for a database that is restored under a new name.
	isCopy bool
}

// Merges reports whether the step keeps later edits to its file.
func (s *Step) Merges() bool { return s.wanted.merged != nil }

// Removes reports whether the step takes away something that was made.
func (s *Step) Removes() bool {
	if s.Kind == timeline.FileChange {
		return s.wanted.Type == timeline.Absent
	}
	return s.Kind != timeline.DatabaseChange && s.move.To == ""
}

// Replaces reports whether the step overwrites or removes something.
func (s *Step) Replaces() bool {
	return s.now.HasContent() || s.move.From != "" || s.Dumps != nil && s.Dumps.After.Exists()
}

// IsOfOperation reports whether the step is a part of a git operation.
func (s *Step) IsOfOperation() bool { return slices.ContainsFunc(s.units, unit.isOperation) }

// Plan is what an undo or a rewind would do.
type Plan struct {
	Selection
	// Steps has the databases first, and then the files, by name.
	Steps []*Step
	// Stays are the new files and repositories that it leaves by design.
	Stays []timeline.Name
	// PassedOver are later losses, of which nothing can be restored. Earlier is the turn before a rewind's.
	PassedOver []*Plan
	Earlier    *timeline.Turn
	// Warn, if not nil, is told what the person must know before a step that can stop halfway.
	Warn func(string)

	*world
	query Query
	items []*item
	held  map[unit]hold
	// reversed has the steps that the present pass has come to.
	reversed map[timeline.Subject]*Step
}

// hold is why a unit is left as it is. cause is the subject that is at fault.
type hold struct {
	state State
	why   string
	cause timeline.Subject
}

func (w *world) plan(s Selection, q Query) *Plan {
	p := &Plan{Selection: s, world: w, query: q, held: map[unit]hold{}}
	p.items, p.Stays = w.itemsOf(s, q)
	if s.Removes {
		w.view.TellApart(p.madeOrDeleted())
	}
	p.settle()
	return p
}

func (p *Plan) madeOrDeleted() (names []timeline.Name) {
	for _, it := range p.items {
		if it.Kind == timeline.FileChange && (it.Before.Type == timeline.Absent || it.After.Type == timeline.Absent) {
			names = append(names, it.Name)
		}
	}
	return names
}

// Count returns how many steps are in a state.
func (p *Plan) Count(state State) (n int) {
	for _, step := range p.Steps {
		if step.State == state {
			n++
		}
	}
	return n
}

// IsDone reports whether all is back already.
func (p *Plan) IsDone() bool { return p.Count(AlreadyBack)+p.Count(Restored) == len(p.Steps) }

// KeepOnly declines all but some steps, what cannot go back without them, and their entries in the index.
func (p *Plan) KeepOnly(steps []*Step) {
	kept, names := map[unit]bool{}, map[timeline.Name]bool{}
	for _, step := range steps {
		names[step.Name] = true
		for _, u := range step.units {
			kept[u] = true
		}
	}
	for _, it := range p.items {
		if !kept[it.unit] && (it.unit.isOperation() || !names[it.Name]) {
			p.holdUnit(it.unit, hold{state: Declined})
		}
	}
	p.settle()
}

// Doubts returns the files and databases that may have lost something to one of the plan's calls, or to somebody else, and stay.
func (p *Plan) Doubts(call *timeline.Call) (files []timeline.Name) {
	for _, e := range live(call.Doubtful) {
		isData := e.Kind == timeline.FileChange || e.Kind == timeline.DatabaseChange
		if isData && e.IsLoss() && p.query.isWanted(e.Change) && !slices.Contains(p.entries, e) {
			files = append(files, e.Name)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (p *Plan) holdUnit(u unit, h hold) {
	if _, isHeld := p.held[u]; !isHeld {
		p.held[u] = h
	}
}

func (p *Plan) holdStep(step *Step, state State, why string) {
	for _, u := range step.units {
		p.holdUnit(u, hold{state, why, step.Subject()})
	}
}

func (p *Plan) settle() {
	for before := -1; before != len(p.held); {
		before = len(p.held)
		p.reverseAll()
		if before == len(p.held) {
			p.checkFiles()
			p.checkDatabases()
		}
		if before == len(p.held) {
			p.checkRepositories()
		}
	}
	p.addHeld()
	rank := func(s *Step) int {
		return slices.Index([]timeline.Kind{
			timeline.DatabaseChange, timeline.FileChange, timeline.RepositoryChange, timeline.HeadChange, timeline.RefChange,
			timeline.CheckoutChange, timeline.StashChange, timeline.IndexChange,
		}, s.Kind)
	}
	slices.SortStableFunc(p.Steps, func(a, b *Step) int {
		if a.Kind == timeline.StashChange && b.Kind == a.Kind { // they stay as they are to be stored, the oldest first
			return 0
		}
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name))
	})
}

// reverseAll is one pass. It stops at the first operation that fails, since that may be why earlier changes would.
func (p *Plan) reverseAll() {
	p.Steps, p.reversed = nil, map[timeline.Subject]*Step{}
	failed := map[timeline.Subject]bool{}
	for _, it := range slices.Backward(p.items) {
		subject := it.Subject()
		if _, isHeld := p.held[it.unit]; isHeld || failed[subject] {
			continue
		}
		step := p.reversed[subject]
		err := p.unreadable[it.unit]
		if step == nil && err == nil {
			step, err = p.newStep(it)
			p.reversed[subject], p.Steps = step, append(p.Steps, step)
		}
		if err == nil {
			err = p.reverse(step, it)
		}
		if err != nil {
			state := Blocked
			if _, isConflict := errors.AsType[conflict](err); isConflict {
				state = ChangedSince
			}
			p.held[it.unit], failed[subject] = hold{state, err.Error(), subject}, true
			if it.unit.isOperation() || it.Whole != "" {
				return
			}
		}
	}
	for _, step := range p.Steps {
		isSame := step.move.From == step.move.To && step.now.Mode == step.wanted.Mode && p.sameContent(step.now, step.wanted)
		if step.Kind == timeline.DatabaseChange {
			isSame = isBack(step.Dumps)
		}
		if step.State = Ready; isSame {
			step.State = AlreadyBack
		}
	}
}

func (p *Plan) newStep(latest *item) (step *Step, err error) {
	step = &Step{Change: latest.Change}
	switch latest.Kind {
	case timeline.FileChange:
		step.now = p.present(latest.Name)
		step.wanted = step.now
	case timeline.DatabaseChange:
		err = p.startDatabase(step)
	default:
		step.move.From, err = p.current(&latest.Change)
		step.move.To = step.move.From
	}
	return step, err
}

// conflict is a failure that force overrides.
type conflict string

func (c conflict) Error() string { return string(c) }

const errChanged = conflict("it has changed since")

func (p *Plan) reverse(step *Step, it *item) error {
	if len(step.entries) > 0 {
		step.LinesLost = 0
	}
	step.Before, step.Was, step.entries = it.Before, it.Was, append(step.entries, it.entries...)
	if !slices.Contains(step.units, it.unit) {
		step.units = append(step.units, it.unit)
	}
	switch it.Kind {
	case timeline.FileChange:
		return p.reverseFile(step, it)
	case timeline.DatabaseChange:
		return p.reverseDatabase(step, it)
	}
	return p.reverseGit(step, it)
}

// addHeld adds a step for each thing that is left. Of a git operation it shows only the cause and the refs.
func (p *Plan) addHeld() {
	steps := map[timeline.Subject]*Step{}
	for _, it := range slices.Backward(p.items) {
		h, isHeld := p.held[it.unit]
		subject := it.Subject()
		if step := steps[subject]; step != nil && isHeld {
			step.Before, step.Was, step.entries = it.Before, it.Was, append(step.entries, it.entries...)
			continue
		}
		isDetail := it.Kind == timeline.IndexChange || it.Kind == timeline.CheckoutChange || it.ByGit && !it.IsLoss() ||
			it.Kept == timeline.Companion
		if !isHeld || subject != h.cause && isDetail && (it.unit.isOperation() || it.Whole != "") {
			continue
		}
		step := &Step{Change: it.Change, State: h.state, Why: h.why, IsCause: subject == h.cause, entries: it.entries, units: []unit{it.unit}}
		if subject != h.cause && it.unit.isOperation() {
			step.Why = "a git operation goes back whole or not at all"
		} else if subject != h.cause {
			step.Why = "it goes back only with the rest of its folder or database"
		}
		steps[subject], p.Steps = step, append(p.Steps, step)
	}
}
