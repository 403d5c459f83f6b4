package undo

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// reverseFile takes one change out of what a step wants its file to be.
func (p *Plan) reverseFile(step *Step, it *item) error {
	now, before, after := step.wanted, it.stored(it.Before), it.stored(it.After)
	// Whoever reads a database may make or remove an empty log.
	isIdleLog := it.IsDatabaseLog() && now.Size == 0 && after.Size == 0
	result := before
	switch {
	case now.Type == timeline.Special:
		return errors.New("what is there now is not a plain file, or cannot be read")
	case p.sameContent(now, after), isIdleLog:
		if now.isOnDisk && now.Content == "" {
			step.now.Blob = after.Blob
		}
	case p.sameContent(now, before):
		result = now
	case now.Type == timeline.Absent && (it.ByGit || p.Removes) && !p.query.Force:
		return conflict("it has been deleted since")
	case now.Type == timeline.Absent: // bringing it back overwrites nothing
	default:
		merged, err := p.merge(now, before, after, it)
		if err == nil {
			result = merged
		} else if !p.query.Force {
			return err
		}
	}
	// Its mode goes back only if the change set it, and nobody has since.
	if result.Type == now.Type && after.Type == now.Type {
		if result.Mode = now.Mode; now.Mode == after.Mode {
			result.Mode = before.Mode
		}
	}
	step.wanted = result
	return nil
}

func (p *Plan) merge(now, before, after file, it *item) (file, error) {
	if before.Type == timeline.Absent {
		return file{}, conflict("it is new, but someone else has changed it since")
	}
	var texts [][]byte
	for _, f := range []file{now, after, before} {
		text, err := p.text(f)
		if err != nil || f.Type != timeline.Regular || it.Whole != "" {
			return file{}, errChanged
		}
		texts = append(texts, text)
	}
	merged, err := gitrepo.Merge(p.ctx, texts[0], texts[1], texts[2])
	if errors.Is(err, gitrepo.ErrConflict) {
		return file{}, conflict(err.Error())
	} else if err != nil {
		return file{}, errChanged
	}
	version := timeline.Version{Type: timeline.Regular, Mode: now.Mode, Size: int64(len(merged))}
	return file{Version: version, path: it.Name, merged: append([]byte{}, merged...)}, nil
}

// checkFiles holds what the disk, the store or a rule stands in the way of.
func (p *Plan) checkFiles() {
	planned, wholes := map[timeline.Name]*Step{}, map[timeline.Name]error{}
	for _, step := range p.Steps {
		if step.Kind == timeline.FileChange && step.State == Ready {
			planned[step.Name] = step
		}
	}
	for _, step := range p.Steps {
		if planned[step.Name] != step {
			continue
		}
		if _, isChecked := wholes[step.Whole]; !isChecked {
			wholes[step.Whole] = p.checkWhole(step.Whole)
		}
		err := wholes[step.Whole]
		if err == nil {
			err = p.checkFile(step, planned)
		}
		if err != nil {
			p.holdStep(step, Blocked, err.Error())
		}
	}
	p.checkMoves(planned)
}

// checkMoves leaves a moved file where it is if it cannot go back to where it was.
func (p *Plan) checkMoves(planned map[timeline.Name]*Step) {
	isStuck := map[timeline.Name]bool{}
	for _, it := range p.items {
		if h, isHeld := p.held[it.unit]; it.Kind == timeline.FileChange && isHeld && h.state != Declined {
			isStuck[it.Name] = true
		}
	}
	for _, it := range p.items {
		if !isStuck[it.MovedFrom] || p.query.Force {
			continue
		}
		isStuck[it.Name] = true // it may have been moved on
		if step := planned[it.Name]; step != nil && step.Removes() {
			p.holdStep(step, ChangedSince, "it cannot be moved back")
		}
	}
}

func (p *Plan) checkFile(step *Step, planned map[timeline.Name]*Step) error {
	isGitsOwn := step.IsOperationFile()
	if step.now.Type == timeline.Folder && step.wanted.Type != timeline.Folder && !p.getsEmpty(step.Name, planned) {
		if step.wanted.Type != timeline.Absent {
			return errors.New("a folder with files in it is there now; --to DIR puts the saved file elsewhere")
		}
		step.State = AlreadyBack // a new folder stays with what else is in it, which FilledFolders tells of
		return nil
	}
	if p.query.Forbidden != nil && !isGitsOwn {
		if why := p.query.Forbidden(step.Name); why != "" {
			return errors.New(why)
		}
	}
	if step.wanted.merged == nil && !step.wanted.isOnDisk {
		if err := p.history.Check(step.wanted.Version); err != nil {
			return err
		}
	}
	for dir := parentOf(step.Name); !step.Removes(); dir = parentOf(dir) {
		found := p.view.At(dir).Type
		if above := planned[dir]; above != nil {
			found = above.wanted.Type
		}
		if found == timeline.Folder {
			break
		} else if found != timeline.Absent {
			return errors.New(string(dir) + " is a " + string(found) + " now, and no longer a folder")
		}
	}
	return nil
}

// FilledFolders returns the topmost of the new folders that stay, since they hold more than the plan takes away.
func (p *Plan) FilledFolders() (folders []timeline.Name) {
	for _, step := range p.Steps {
		isFilled := step.State == AlreadyBack && step.now.Type == timeline.Folder && step.wanted.Type == timeline.Absent
		if isFilled && !slices.Contains(folders, parentOf(step.Name)) {
			folders = append(folders, step.Name)
		}
	}
	return folders
}

func parentOf(path timeline.Name) timeline.Name { return timeline.Name(filepath.Dir(string(path))) }

// getsEmpty reports whether the plan removes every file below a folder.
func (p *Plan) getsEmpty(dir timeline.Name, planned map[timeline.Name]*Step) bool {
	entries, err := os.ReadDir(string(dir))
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		path := timeline.Name(filepath.Join(string(dir), entry.Name()))
		if entry.IsDir() {
			return !p.getsEmpty(path, planned)
		}
		return planned[path] == nil || !planned[path].Removes()
	})
}

// checkWhole says why a database or another program's folder cannot be restored now.
func (p *Plan) checkWhole(whole timeline.Name) error {
	switch found := p.view.At(whole).Type; {
	case whole == "" || found == timeline.Absent:
		return nil
	case found == timeline.Folder:
		if entries, _ := os.ReadDir(string(whole)); len(entries) == 0 || p.isAllGone(whole) {
			return nil
		}
		return errors.New(string(whole) + " is another program's own, and goes back only if all of it is gone")
	case isOpen(string(whole)):
		return errors.New("a running program has the database open; stop it first")
	}
	// A newer log beside an older database would be read as a part of it.
	for _, log := range timeline.DatabaseFiles(whole)[1:] {
		isOfLog := func(it *item) bool { return it.Name == log }
		if p.view.At(log).Size > 0 && !slices.ContainsFunc(p.items, isOfLog) {
			return errors.New("it has newer rows in " + string(log) + "; open and close it once, so that they move in")
		}
	}
	return nil
}

// isAllGone reports whether a folder that was deleted whole has come back only by a restore that was cut short.
func (p *Plan) isAllGone(whole timeline.Name) bool {
	return slices.ContainsFunc(p.items, func(it *item) bool { return it.Name == whole && it.After.Type == timeline.Absent })
}
