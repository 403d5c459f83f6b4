package undo

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// Request is the call that the plan is on the timeline. Saving it keeps all that the plan replaces.
func (p *Plan) Request(command string) timeline.Request {
	req := timeline.Request{
		Project: string(p.history.Project), Command: command, Key: rand.Text(),
		Undoes: &timeline.Undoes{ID: p.ID, Removes: p.Removes, Changes: map[string][]timeline.Subject{}},
	}
	for _, step := range p.Steps {
		if step.State != Ready {
			continue
		}
		for _, e := range step.entries {
			if e.Subject() == step.Subject() { // and not that of the checkout that it is a member of
				req.Undoes.Changes[e.Look] = append(req.Undoes.Changes[e.Look], e.Subject())
			}
		}
		if step.Kind == timeline.DatabaseChange {
			continue
		}
		isCommitted := step.IsOfOperation() && (step.now.Blob != "" || step.wanted.Blob != "" && !step.Replaces())
		isGitsOwn := step.IsOperationFile()
		if root := string(step.Repo.Root); step.Kind != timeline.FileChange || isCommitted || isGitsOwn {
			if !slices.Contains(req.Sweep, root) {
				req.Sweep = append(req.Sweep, root)
			}
		} else {
			req.Paths = append(req.Paths, string(step.Name))
		}
	}
	return req
}

// Apply takes the plan's ready steps, and leaves each restored or held. It saves what they replace first, and returns
// the id under which that can be undone, or "" if it cannot.
//
// In an agent's sandbox the store cannot be written. There the hook has saved the same request, under the id savedAs.
func (p *Plan) Apply(store *timeline.Store, command, savedAs string) (id string) {
	req := p.Request(command)
	receipt, err := store.Begin(req)
	id = receipt.ID
	if err != nil {
		id = savedAs
	}
	for _, step := range p.Steps {
		if why := p.whyUnsaved(step, receipt, err, savedAs); why != nil && step.State == Ready && step.Replaces() {
			p.holdStep(step, Blocked, notSavedFirst+firstLine(why))
		}
	}
	if err == nil {
		p.SaveDatabases(store, req.Key)
	} else {
		p.checkSavedByHook(err)
	}
	p.carryOut()
	p.restoreDatabases(id)
	if err == nil {
		_, _ = store.End(req.Key, false) // or else the next look finds what it did
	}
	return id
}

const notSavedFirst = "what is there now could not be saved first: "

// firstLine keeps the first of joined errors, from which the others follow.
func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// whyUnsaved returns nil if the store or git has what a step replaces.
func (p *Plan) whyUnsaved(step *Step, receipt timeline.Receipt, failure error, savedAs string) error {
	switch {
	case failure != nil && savedAs == "":
		return failure
	case step.Kind != timeline.FileChange || step.now.Blob != "":
		return nil
	case failure != nil:
		saved := step.now.Version
		if saved.Content = p.sum(step.now); saved.Content == "" || p.history.Check(saved) != nil {
			return failure
		}
	}
	for _, miss := range receipt.Misses {
		if miss.Path == string(step.Name) {
			return miss.Reason
		}
	}
	return nil
}

var errMovedOn = errors.New("it changed while the undo was running")

// carryOut first does all that can fail without changing anything, so that a failure holds a whole unit.
func (p *Plan) carryOut() {
	var files staging
	for before := -1; before != len(p.held); {
		files.discard()
		p.settle()
		before = len(p.held)
		p.prepareGit()
		files = p.stage()
	}
	defer files.discard()
	files.install()
	p.restoreGit()
}

func (s *Step) conclude(err error) {
	if s.State = Restored; err != nil {
		s.State, s.Why = Blocked, fmt.Sprint(err)
	}
}
