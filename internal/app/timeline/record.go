package timeline

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Request says what a call could change. Its paths are absolute.
type Request struct {
	Project, Agent, Conversation, Command string
	// Key is the same in the call's after-call event.
	Key string
	// Asked is set if the call waits for the person's consent, and Outlives if it may go on after its event.
	Asked, Outlives bool

	// Paths are made or changed for sure. A folder is saved with all that is in it.
	Paths []string
	// InPlace are those of them that may be written to, and NoLink those that must not get a second hard link.
	InPlace, NoLink []string
	// Scratch are deleted or overwritten too, but look like output. They are saved as far as the limit for that goes.
	Scratch []string
	// Shred must not be copied. Their links are resolved.
	Shred []string
	// Sweep are the folders in which the call may change anything, and files that it merely mentions.
	Sweep []string
	// CleansIgnored is set if it may delete ignored output there.
	CleansIgnored bool
	// Revisions are the words that may name a commit whose files git is to check out.
	Revisions []string

	// Needs is set if a stop is to be lifted for the save. It is then checked and flushed to disk, and fails with a
	// Miss if it lacks any of that.
	Needs Coverage
	// Undoes is set for an undo or a rewind, whose save has no limit but the disk.
	Undoes *Undoes
}

func resolved(paths []string, resolve func(string) string) (names []Name) {
	for _, path := range paths {
		names = append(names, Name(resolve(path)))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// realEntries resolves the links above each path, with one look at each folder.
func realEntries(paths []string) []Name {
	folders := map[Name]Name{}
	typed := resolved(paths, func(path string) string {
		dir := Name(path).parent()
		if folders[dir] == "" {
			folders[dir] = Name(workspace.RealEntry(path)).parent()
		}
		return string(folders[dir].child(Name(path).base()))
	})
	const mostRespelled = 100
	if len(paths) >= mostRespelled {
		return typed
	}
	// The name itself may be in another letter case. A call that has it in two may rename the file.
	names := append(resolved(paths, workspace.RealEntry), formerSpellings(typed)...)
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (req Request) scope() scope {
	return scope{
		Paths: realEntries(req.Paths), Scratch: realEntries(req.Scratch), Shred: realEntries(req.Shred),
		Tops: resolved(req.Sweep, workspace.RealPath), Output: req.CleansIgnored,
	}
}

func (req Request) terms(where scope) terms {
	t := terms{
		named: newPathSet(where.Paths), output: newPathSet(where.Scratch),
		inPlace: newPathSet(realEntries(req.InPlace)), noLink: newPathSet(realEntries(req.NoLink)),
		verify: req.Needs != 0, unlimited: req.Undoes != nil,
	}
	if req.CleansIgnored {
		maps.Copy(t.output, newPathSet(where.Tops, []Name{Name(workspace.RealPath(req.Project))}))
	}
	return t
}

// lockWait is how many budgets an event waits for those that came before it.
const lockWait = 4

// update changes a project's timeline under its lock.
func (s *Store) update(project string, change func(*writer) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait*s.Budget)
	defer cancel()
	w, err := s.write(ctx, Name(workspace.RealPath(project)))
	if err != nil {
		return err
	}
	defer w.close()
	return change(w)
}

// Prompt begins a turn. The conversation's calls that have not ended by now were declined or interrupted.
func (s *Store) Prompt(project, agent, conversation, line string) error {
	speaker := Speaker{agent, conversation}
	return s.update(project, func(w *writer) error {
		for _, call := range w.Running {
			call.Lapsed = call.Lapsed || call.Speaker == speaker && !call.Outlives
		}
		w.log(event{ID: newID(), Prompt: &promptEvent{speaker, line}})
		return w.commit()
	})
}

// Begin saves what a call could lose, and starts it. For a key that is running, it only saves again.
func (s *Store) Begin(req Request) (receipt Receipt, err error) {
	err = s.update(req.Project, func(w *writer) (err error) {
		receipt, err = w.begin(req)
		return err
	})
	s.noteFailure(err)
	return receipt, err
}

func (w *writer) begin(req Request) (Receipt, error) {
	where := req.scope()
	t := req.terms(where)
	call := &running{
		ID: newID(), Key: req.Key, Speaker: Speaker{req.Agent, req.Conversation}, scope: where,
		Asked: req.Asked, Outlives: req.Outlives, IsUndo: req.Undoes != nil,
	}
	// Several hook entries may be run for one call. But an old call with the same key is another, which never ended.
	const sameCall = 10 * time.Second
	twin := w.running(req.Key)
	if twin != nil && w.arrived.Sub(twin.Started) > sameCall {
		twin.Lapsed, twin = true, nil
	}
	if w.hasJustSwept(where) && !t.verify && !t.unlimited {
		call.Areas, where.Tops = w.LastSweep.Areas, nil
	}
	l := w.takeLook(where, t)
	misses := l.allMisses(t)
	if err := l.firstNeeded(req, misses); err != nil {
		return Receipt{}, errors.Join(w.commit(), err)
	}
	if twin != nil && !twin.isDue() {
		call = twin
	} else {
		l.start(call, Start{call.Speaker, req.Command, req.Asked, gapsOf(misses), req.Undoes})
	}
	if req.Undoes == nil {
		w.noteLimits()
	}
	call.Promised |= req.Needs
	err := errors.Join(atomicfile.WriteState(w.runningPath(req.Key), []byte(w.root)), w.commit())
	if err == nil && (t.verify || t.unlimited) {
		err = w.flush()
	}
	return Receipt{call.ID, misses}, err
}

// hasJustSwept reports whether a sweep of the same folders began while this process waited for the lock.
func (w *writer) hasJustSwept(where scope) bool {
	return len(where.Tops) > 0 && !where.Output && w.LastSweep.Began.After(w.arrived) && slices.Equal(w.LastSweep.Tops, where.Tops)
}

func (l *look) start(call *running, start Start) {
	const mostRunning = 100
	call.Started = time.Now()
	if len(call.Tops) > 0 && call.Areas == nil {
		call.Areas = l.areasFor(call.Tops)
	}
	call.Paths = append(call.Paths, l.alsoNamed...)
	for dir := range l.blind {
		if call.names(dir) {
			call.Blind = append(call.Blind, dir)
		}
	}
	if l.Running = append(l.Running, call); len(l.Running) > mostRunning {
		l.Running[0].Lapsed = true
	}
	l.log(event{ID: call.ID, Time: call.Started, Start: &start})
}

// areasFor leaves out the areas that the look has swept only for another call's sake.
func (l *look) areasFor(tops []Name) []Name {
	others := slices.DeleteFunc(slices.Clone(l.scope.Tops), func(top Name) bool { return slices.Contains(tops, top) })
	return slices.DeleteFunc(l.areas(), func(root Name) bool {
		isAround := func(top Name) bool { return Within(top, root) || Within(root, top) }
		return slices.ContainsFunc(others, isAround) && !slices.ContainsFunc(tops, isAround)
	})
}

func (st *state) running(key string) *running {
	for _, call := range slices.Backward(st.Running) {
		if call.Key == key && call.Ended.IsZero() {
			return call
		}
	}
	return nil
}

func (s *Store) runningPath(key string) string { return s.path("running", fileName(key)) }

// runningIn returns the root of the project where a call runs under the key, or "" if none does.
func (s *Store) runningIn(key string) (root string, err error) {
	text, err := atomicfile.Read(s.runningPath(key))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}

// IsRunning reports whether a call has begun under a key, and not ended.
func (s *Store) IsRunning(key string) bool { return lstat(Name(s.runningPath(key))).Type == Regular }

// updateRunning does nothing if the call is not running.
func (s *Store) updateRunning(key string, change func(*writer, *running) error) error {
	root, err := s.runningIn(key)
	if root == "" {
		return err
	}
	return s.update(root, func(w *writer) error {
		if call := w.running(key); call != nil && s.IsRunning(key) {
			return change(w, call)
		}
		return nil
	})
}

// Asked notes that a call has become a question since it began, and so may never run.
func (s *Store) Asked(key string) error {
	return s.updateRunning(key, func(w *writer, call *running) error {
		call.Asked = true
		w.log(event{ID: call.ID, Asked: true})
		return w.commit()
	})
}

// Ending is what a call has taken that the agent may not know of.
type Ending struct {
	ID, Project string
	// Vanished is work that git lacks and the call did not name. Unsaved has gone or changed, and has no copy.
	Vanished, Unsaved []string
	Databases         []DatabaseEnding
}

// End records what a call changed. It returns the zero value if the call is not running.
func (s *Store) End(key string, outlives bool) (ending Ending, err error) {
	ended := time.Now()
	databases := s.endDatabases(key, outlives)
	err = s.updateRunning(key, func(w *writer, call *running) error {
		if call.Outlives = call.Outlives || outlives; !call.Outlives {
			call.Ended = ended
		}
		w.log(event{ID: call.ID, Time: ended, End: &endEvent{call.Outlives}})
		if w.canPutOff(call) {
			w.unfinished = true
		} else {
			w.lookAfter(call)
		}
		ending = w.takeEnding(call)
		ending.Databases = databases
		return errors.Join(w.commit(), atomicfile.Remove(s.runningPath(key)))
	})
	return ending, err
}

func (w *writer) lookAfter(call *running) {
	where, tops := call.scope, call.Tops
	if w.hasJustSwept(where) {
		call.Tops, where.Tops, where.Areas = nil, nil, nil
		defer func() { call.Tops = tops }()
	}
	w.takeLook(where, terms{unlimited: call.IsUndo})
}

// canPutOff reports whether the wait for `git status` would be felt, and could show nothing to tell the agent of.
// The background takes that look, or else the next event does.
func (w *writer) canPutOff(call *running) bool {
	const largeIndex = 100 << 10 // about a thousand files
	isLarge, view := false, View{}
	for _, root := range call.Areas {
		if old := w.Areas[root]; old != nil && old.Git != nil {
			if lstat(old.Git.Own.child("HEAD")).Type == Absent {
				return false
			}
			isLarge = isLarge || old.Git.Index.Size > largeIndex
		}
	}
	if !isLarge || w.Background == nil || call.Outlives || call.IsUndo || len(call.Shred) > 0 {
		return false
	}
	for path, old := range w.Files {
		if !old.HasContent() || !call.sweeps(path) && !call.names(path) {
			continue
		}
		now := view.At(path)
		hasNoCopy := old.Content == "" || old.Linked
		isEmptied := now.Size == 0 && old.Size > 0
		if !now.HasContent() || isEmptied || hasNoCopy && !old.LooksLike(now) {
			return false
		}
	}
	return true
}

// takeEnding tells of each loss once, though other calls may have been running too.
func (w *writer) takeEnding(call *running) Ending {
	ending := Ending{ID: call.ID, Project: string(w.root)}
	told := newPathSet(call.Vanished, call.Unsaved)
	for _, path := range slices.Compact(slices.Sorted(slices.Values(call.Vanished))) {
		if hasGone(path) {
			ending.Vanished = append(ending.Vanished, string(path))
		}
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(call.Unsaved))) {
		ending.Unsaved = append(ending.Unsaved, string(path))
	}
	isTold := func(path Name) bool { return told[path] }
	for _, other := range w.Running {
		other.Vanished, other.Unsaved = slices.DeleteFunc(other.Vanished, isTold), slices.DeleteFunc(other.Unsaved, isTold)
	}
	return ending
}
