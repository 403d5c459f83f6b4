package timeline

// A file is a turn's own work if it was absent, or as it is committed, and each change since belongs to one of the
// turn's calls. The log does not list everything: a new repository's files are only discovered, and output is passed
// over. Such a file counts if it lies in a folder that the turn has made, and the disk's own times say that it was made
// and last changed while one of those calls ran.
//
// A file that the turn has made may still be the last copy of somebody's work. So it does not count if it has the text
// that the turn took from their file, or if the call that wrote it also removed such a file, as `gzip` does.

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
)

// TurnWork is what a conversation has made or changed since the person's last prompt. A nil one holds nothing.
type TurnWork struct {
	turn     *Turn
	history  *History
	excluded func(path string) bool
	// runs has each file that has changed since the prompt, with the turn's own changes since the last by anyone else.
	runs map[Name][]*Entry
	// folders are those that the log shows the turn to have made.
	folders pathSet
	// borrowed are the texts that were moved, replaced or removed from files that the turn had not made.
	borrowed map[vault.ID]bool
	// removers are the calls that removed such a file, whose text git lacks.
	removers map[*Call]bool
}

// TurnWork reads a conversation's present turn. It returns nil unless a prompt has begun that.
func (s *Store) TurnWork(project, conversation string) *TurnWork {
	h, err := s.History(project)
	if err != nil {
		return nil
	}
	w := &TurnWork{
		history: h, excluded: s.Excluded, runs: map[Name][]*Entry{}, folders: pathSet{},
		borrowed: map[vault.ID]bool{}, removers: map[*Call]bool{},
	}
	for _, turn := range h.Turns {
		if turn.Conversation == conversation {
			w.turn = turn
		}
	}
	if w.turn == nil || !w.turn.Prompted {
		return nil
	}
	for _, e := range h.Changes {
		if !e.Time.Before(w.turn.Time) {
			w.add(e)
		}
	}
	return w
}

func (w *TurnWork) add(e *Entry) {
	if e.Kind != FileChange {
		return
	}
	byTurn := e.Owner != nil && e.Owner.Turn == w.turn
	if run := w.runs[e.Name]; e.Before.Content != "" && !startsWithAddition(run) {
		losesUnsaved := byTurn && e.Kept == "" && e.Before.Blob == "" && e.Before.Size > 0
		if e.Kept == Moved || losesUnsaved && len(run) == 0 {
			w.borrowed[e.Before.Content] = true
		}
		if losesUnsaved && !e.After.HasContent() {
			w.removers[e.Owner] = true
		}
	}
	if !byTurn || e.Kept == Stashed { // what comes out of a stash may be anybody's
		w.runs[e.Name] = nil
		return
	}
	w.runs[e.Name] = append(w.runs[e.Name], e)
	if e.After.Type == Folder && e.IsAddition() {
		w.folders[e.Name] = true
	}
}

// startsWithAddition reports whether a file was absent before a run of changes, and not only removed and written again.
func startsWithAddition(run []*Entry) bool { return len(run) > 0 && run[0].IsAddition() }

// Holds reports whether all at or below a path is the turn's own work, apart from what tools make again.
// committed is the blob that HEAD has for the path, or "".
func (w *TurnWork) Holds(path, committed string) bool {
	if w == nil {
		return false
	}
	defer w.history.Close()
	top := realEntries([]string{path})[0]
	hasOwn, hasOthers := w.folders.covers(top), false
	err := filepath.WalkDir(string(top), func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && junk.IsGenerated(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
		case w.holdsFile(Name(file), committed):
			hasOwn = true
		default:
			hasOthers = true
			return fs.SkipAll
		}
		return nil
	})
	return err == nil && hasOwn && !hasOthers
}

func (w *TurnWork) holdsFile(file Name, committed string) bool {
	if w.excluded != nil && w.excluded(string(file)) {
		return false
	}
	now, born := lstat(file), identityOf(file).Born
	run, isListed := w.runs[file]
	if !isListed {
		isInOwnFolder := w.folders.covers(file) || w.wasAtWork(identityOf(file.parent()).Born)
		isWrittenByTurn := now.HasContent() && w.wasAtWork(born) && w.wasAtWork(now.Stamp.Changed)
		return isWrittenByTurn && (isInOwnFolder || junk.IsJunk(file.base()))
	}
	// A file that seems new and is older than the turn was moved here from where no look has been.
	isYoung := born == 0 || born > w.turn.Time.Add(-clockLag).UnixNano()
	wasAsCommitted := func(e *Entry) bool {
		return committed != "" && w.history.isOneOf(context.Background(), e.Before, []string{committed})
	}
	startsAfresh := startsWithAddition(run) && isYoung || slices.ContainsFunc(run, wasAsCommitted)
	isBorrowed := func(e *Entry) bool { return w.borrowed[e.After.Content] || w.removers[e.Owner] }
	if !startsAfresh || slices.ContainsFunc(run, isBorrowed) {
		return false
	}
	// A file that was only touched, or written with the same text, has a later stamp in the state than in the log.
	latest, seen := run[len(run)-1].After, w.history.state.Files[file]
	isUnchanged := latest.LooksLike(now) || seen.LooksLike(now) && seen.Equals(latest)
	return isUnchanged && w.history.Check(latest) == nil
}

// clockLag is how far the times of files may be behind the real time.
const clockLag = 10 * time.Millisecond

// wasAtWork reports whether one of the turn's calls, other than the removers, was running at a file's time.
func (w *TurnWork) wasAtWork(nanoseconds int64) bool {
	at := time.Unix(0, nanoseconds)
	return slices.ContainsFunc(w.turn.Calls, func(call *Call) bool {
		return at.After(call.Time) && at.Before(call.Ended) && !w.removers[call]
	})
}
