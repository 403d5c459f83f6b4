package undo

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Filter says what `history` lists. Its zero value passes all.
type Filter struct {
	// ID is that of a call or a turn.
	ID string
	// A change passes if it is at or below one of the Paths, or has one of the Words in its name.
	Paths []timeline.Name
	Words []string
	// Grep is looked for in the saved text, of the files that MayRead passes.
	Grep         string
	MayRead      func(timeline.Name) bool
	Deleted      bool
	Since        time.Time
	Conversation string
}

// Listed is a call with those of its changes that pass a filter.
type Listed struct {
	History *timeline.History
	// Call is nil for what the person has deleted or changed.
	Call    *timeline.Call
	Time    time.Time
	Changes []*timeline.Entry
}

// List yields the calls of some timelines that have changed something, the latest first.
func List(ctx context.Context, histories []*timeline.History, f Filter) iter.Seq[Listed] {
	var all []Listed
	for _, h := range histories {
		all = append(all, f.listed(h)...)
	}
	slices.SortStableFunc(all, func(a, b Listed) int { return b.Time.Compare(a.Time) })
	return func(yield func(Listed) bool) {
		found := map[vault.ID]bool{}
		for _, l := range all {
			l.Changes = slices.DeleteFunc(slices.Clone(l.Changes), func(e *timeline.Entry) bool {
				return !f.passes(l.History, e) || f.Grep != "" && !f.greps(ctx, l.History, e, found)
			})
			if len(l.Changes) > 0 && !yield(l) {
				return
			}
		}
	}
}

func (f Filter) listed(h *timeline.History) (list []Listed) {
	for _, call := range h.Calls {
		isAskedFor := f.ID == "" || call.ID == f.ID || call.Turn != nil && call.Turn.ID == f.ID
		if isAskedFor && !call.Time.Before(f.Since) && (f.Conversation == "" || call.Conversation == f.Conversation) {
			// A change of nobody's is shown once, with the last call that could have made it.
			doubtful := slices.DeleteFunc(slices.Clone(call.Doubtful), func(e *timeline.Entry) bool {
				suspects := slices.Concat(e.Others, e.Named)
				return f.ID == "" && (suspects[len(suspects)-1] != call.ID || !e.IsLoss())
			})
			list = append(list, Listed{h, call, call.Time, slices.Concat(call.Changes, doubtful)})
		}
	}
	if f.ID != "" || f.Conversation != "" {
		return list
	}
	isSearch := len(f.Paths)+len(f.Words) > 0 || f.Grep != ""
	look := ""
	for _, e := range h.Changes {
		hasCall := slices.ContainsFunc(slices.Concat(e.Named, e.Others), func(id string) bool { return h.Call(id) != nil })
		isWanted := e.IsLoss() && (e.Vanished() || isSearch)
		if hasCall || !isWanted || e.Time.Before(f.Since) {
			continue
		}
		if e.Look != look {
			list, look = append(list, Listed{History: h, Time: e.Time}), e.Look
		}
		list[len(list)-1].Changes = append(list[len(list)-1].Changes, e)
	}
	return list
}

func (f Filter) passes(h *timeline.History, e *timeline.Entry) bool {
	isGoneFromGit := e.Kind != timeline.FileChange && e.IsLoss() && e.Became == ""
	isDeleted := isGoneFromGit || e.Vanished() && e.Kept != timeline.Moved
	if e.Kind == timeline.DatabaseChange {
		isDeleted = slices.ContainsFunc(e.Dumps.Tables(), devdb.Change.LosesMost)
	}
	if f.Deleted && !isDeleted {
		return false
	}
	name := strings.ToLower(filepath.ToSlash(strings.TrimPrefix(string(e.Name), string(h.Project))))
	if e.Kind == timeline.DatabaseChange {
		for _, table := range e.Dumps.Tables() {
			name += " " + strings.ToLower(table.Name)
		}
	}
	return len(f.Paths)+len(f.Words) == 0 ||
		slices.ContainsFunc(f.Paths, func(path timeline.Name) bool { return timeline.Within(e.Name, path) }) ||
		slices.ContainsFunc(f.Words, func(word string) bool { return strings.Contains(name, strings.ToLower(word)) })
}

// greps searches a file's text before and after a change, in any letter case. found spares reading a text twice.
func (f Filter) greps(ctx context.Context, h *timeline.History, e *timeline.Entry, found map[vault.ID]bool) bool {
	has := func(v timeline.Version) bool {
		id := cmp.Or(v.Content, vault.ID(v.Blob))
		if _, isRead := found[id]; !isRead {
			search := searcher{wanted: bytes.ToLower([]byte(f.Grep))}
			_ = h.Write(ctx, &search, e.Repo, e.Name, v) // what cannot be read has no match
			found[id] = search.found
		}
		return found[id]
	}
	return e.Kind == timeline.FileChange && (has(e.Before) || has(e.After)) && f.MayRead(e.Name)
}

// searcher looks for text in a stream.
type searcher struct {
	wanted, tail []byte
	found        bool
}

func (s *searcher) Write(p []byte) (int, error) {
	s.tail = append(s.tail, p...)
	s.found = s.found || bytes.Contains(bytes.ToLower(s.tail), s.wanted)
	s.tail = s.tail[max(0, len(s.tail)-2*len(s.wanted)):]
	return len(p), nil
}
