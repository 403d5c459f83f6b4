package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/duration"
)

// Command is one run of `undo` or `rewind`. The hook reads it too, to save for an agent whose sandbox keeps the command
// itself from writing to the store.
type Command struct {
	IsRewind bool
	Args     []string

	Yes, DryRun, Diff, Force, KeepNew bool
	To, Session                       string
}

// Name is the subcommand.
func (c *Command) Name() string {
	if c.IsRewind {
		return "rewind"
	}
	return "undo"
}

// Declare adds the command's flags to a set.
func (c *Command) Declare(flags *pflag.FlagSet) {
	flags.BoolVarP(&c.Yes, "yes", "y", false, "do not ask")
	flags.BoolVar(&c.DryRun, "dry-run", false, "show the plan, and change nothing")
	flags.BoolVar(&c.Diff, "diff", false, "show the lines that would change")
	flags.BoolVar(&c.Force, "force", false, "also restore what has changed since, after saving it")
	flags.StringVar(&c.To, "to", "", "put the saved files below this `DIR`, or a database under this name, and leave the originals alone")
	flags.StringVar(&c.Session, "session", "", "only the conversation whose `ID` starts with this")
	if c.IsRewind {
		flags.BoolVar(&c.KeepNew, "keep-new", false, "leave the files that were made")
	}
}

// Caller says who runs a command, and where.
type Caller struct {
	Store        *timeline.Store
	Project, Dir string
	// Conversations are those of the agents that may be running it. They are none for the person.
	Conversations []string
	// Forbidden, if not nil, says why a file may not be written, or returns "".
	Forbidden func(timeline.Name) string
	// RunsFilters lets the repository's smudge filter run, as a restore needs. The hook and `history` leave it off.
	RunsFilters bool
}

// UnknownID is the error for an id that no timeline has.
type UnknownID string

func (id UnknownID) Error() string {
	return fmt.Sprintf("no saved call has the id %s; `shellbrake history` lists them", string(id))
}

// Resolve makes a path on the command line absolute, as the timeline spells it.
func (by Caller) Resolve(arg string) timeline.Name {
	if !filepath.IsAbs(arg) {
		arg = filepath.Join(by.Dir, arg)
	}
	return timeline.Name(workspace.RealEntry(filepath.Clean(arg)))
}

// Histories reads the timelines that may have what is asked for: those of this folder, of the folders above and below
// it, and of all others if everywhere is set. The project's own comes first. The caller closes them.
func (by Caller) Histories(ctx context.Context, paths []timeline.Name, everywhere bool) (list []*timeline.History, err error) {
	own := timeline.Name(workspace.RealPath(by.Project))
	var names []string
	for _, path := range paths {
		names = append(names, string(path))
	}
	// Where the store cannot be written to, the hook has just caught up.
	roots, _ := by.Store.Projects(ctx)
	if by.Store.Has(string(own)) {
		_ = by.Store.CatchUp(string(own), names)
		roots, _ = by.Store.Projects(ctx) // it may have taken over a renamed project's
	}
	hasOwn := slices.Contains(roots, own)
	if hasOwn {
		roots = slices.Insert(slices.DeleteFunc(roots, func(root timeline.Name) bool { return root == own }), 0, own)
	}
	// Any other folder is only a part of the project that is above it.
	_, isRepository := gitrepo.At(string(own))
	isProject := hasOwn || isRepository
	for _, root := range roots {
		hasPath := slices.ContainsFunc(paths, func(path timeline.Name) bool { return timeline.Within(path, root) })
		isNear := timeline.Within(root, workspace.RealPath(by.Dir)) || !hasOwn && timeline.Within(own, root)
		if !timeline.Within(own, root) && !isNear && !hasPath && !everywhere {
			continue
		}
		if root != own && (hasPath || isNear) {
			_ = by.Store.CatchUp(string(root), names)
		}
		h, err := by.Store.History(string(root))
		if err != nil {
			return list, err
		}
		if isProject && isOuter(root, own) && !everywhere {
			narrow(h, own)
		}
		if by.RunsFilters {
			h.Form = gitrepo.Filtered
		}
		list = append(list, h)
	}
	return list, nil
}

// Find returns the timeline that has a call or turn with some id, or nil.
func Find(histories []*timeline.History, id string) *timeline.History {
	for _, h := range histories {
		if h.Call(id) != nil || h.Turn(id) != nil {
			return h
		}
	}
	return nil
}

// Plan works out what the command is to do. The caller closes the result.
func (c *Command) Plan(ctx context.Context, by Caller) (*Plan, error) {
	q := Query{Here: timeline.Name(workspace.RealPath(by.Dir)), Force: c.Force, KeepNew: c.KeepNew, Forbidden: by.Forbidden}
	args := c.Args
	var since time.Time
	if len(args) > 0 && timeline.IsID(args[0]) {
		q.ID, args = strings.ToLower(args[0]), args[1:]
	}
	for _, arg := range args {
		if arg == "" {
			return nil, errors.New("a path is empty")
		}
		q.Paths = append(q.Paths, by.Resolve(arg))
	}
	if c.IsRewind {
		q.Paths = nil
	}
	if c.IsRewind && len(c.Args) > 0 && q.ID == "" {
		age, err := duration.Parse(c.Args[0])
		if err != nil {
			return nil, fmt.Errorf("%q is neither an id from `shellbrake history` nor an age such as 20m", c.Args[0])
		}
		since = time.Now().Add(-age)
	}

	plan, err := c.planAmong(ctx, by, q, since, false)
	if isWide := q.ID != "" || len(q.Paths) > 0; isWide && (errors.Is(err, ErrNothing) || errors.Is(err, UnknownID(q.ID))) {
		plan, err = c.planAmong(ctx, by, q, since, true)
	}
	if !errors.Is(err, UnknownID(q.ID)) {
		return plan, err
	}
	// What looks like an id may be an age such as 2hours, or a file's name.
	if age, notAge := duration.Parse(q.ID); c.IsRewind && notAge == nil {
		q.ID = ""
		return c.planAmong(ctx, by, q, time.Now().Add(-age), false)
	} else if !c.IsRewind {
		q.ID, q.Paths = "", append(q.Paths, by.Resolve(c.Args[0]))
		if byPath, pathErr := c.planAmong(ctx, by, q, since, true); pathErr == nil {
			return byPath, nil
		}
	}
	return nil, err
}

// planAmong takes the latest plan. The project's own yields only to one from a folder above it that restores something.
func (c *Command) planAmong(ctx context.Context, by Caller, q Query, since time.Time, everywhere bool) (best *Plan, err error) {
	histories, err := by.Histories(ctx, q.Paths, everywhere)
	defer func() {
		for _, h := range histories {
			if best == nil || h != best.history {
				h.Close()
			}
		}
	}()
	if err != nil {
		return nil, err
	}
	candidates := histories
	if q.ID != "" {
		if candidates = []*timeline.History{Find(histories, q.ID)}; candidates[0] == nil {
			return nil, UnknownID(q.ID)
		}
	} else if q.Conversation, err = c.conversation(by, histories); err != nil {
		return nil, err
	}
	own := timeline.Name(workspace.RealPath(by.Project))
	for _, h := range candidates {
		hasOwn := best != nil && best.history.Project == own
		if hasOwn && !isOuter(h.Project, own) {
			continue
		}
		var plan *Plan
		if c.IsRewind {
			plan, err = PlanRewind(ctx, h, q, since)
		} else {
			plan, err = PlanUndo(ctx, h, q)
		}
		switch {
		case errors.Is(err, ErrNothing):
			if err := h.CheckDatabasesOf(ctx, q.ID); err != nil {
				return nil, err
			}
		case err != nil:
			return nil, err
		case best == nil, plan.recency().After(best.recency()) && (!hasOwn || plan.Count(Ready) > 0):
			best = plan
		}
	}
	if best == nil {
		return nil, ErrNothing
	}
	return best, nil
}

func (c *Command) conversation(by Caller, histories []*timeline.History) (string, error) {
	switch {
	case c.Session != "":
		return Conversation(histories, c.Session)
	case len(by.Conversations) > 1:
		return "", errors.New("several conversations are running shellbrake here; give an id from `shellbrake history`")
	}
	return cmp.Or(by.Conversations...), nil
}

// Conversation returns the one whose id starts with some text.
func Conversation(histories []*timeline.History, start string) (found string, err error) {
	for _, h := range histories {
		for _, turn := range h.Turns {
			switch {
			case turn.Conversation == start:
				return start, nil
			case !strings.HasPrefix(turn.Conversation, start):
			case found != "" && found != turn.Conversation:
				err = fmt.Errorf("--session %s: several conversations start with that", start)
			default:
				found = turn.Conversation
			}
		}
	}
	if found == "" {
		err = fmt.Errorf("--session %s: no saved conversation starts with that", start)
	}
	return found, err
}

// Time is that of the plan's latest change.
func (p *Plan) Time() time.Time {
	if len(p.entries) == 0 {
		return time.Time{}
	}
	return p.entries[len(p.entries)-1].Time
}

// Close ends the processes that the plan has read committed files with.
func (p *Plan) Close() { p.history.Close() }
