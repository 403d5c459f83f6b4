package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// history is what the earlier commands of the line have done, as far as that is modelled.
type history struct {
	// disk has resolved paths. earlier is how many of its writes the statements before the current one have made.
	disk    disk.Disk
	earlier int
	// arrivals are the places, among those writes, of the moves and links.
	arrivals []int
	unnamed  []Unnamed

	newRepos, newWorktrees, deletedBranches []string
	switches                                []branchSwitch
	// added is set once untracked files may have become tracked, and movedRefs once a branch
	// may have gained commits, or have become the only one to hold some.
	added, movedRefs bool
	// committed is set once a checked-out branch may have gained commits, and movedBranches once one that git would
	// delete may have, or a main line may have lost some.
	committed, movedBranches bool
	// modifiesAny is set once git may have made any file differ from HEAD, and modifiedAny from the next statement on.
	modifiesAny, modifiedAny bool
}

// startStatement marks the point up to which writes count as earlier than the command being judged.
func (d *detector) startStatement() { d.earlier, d.modifiedAny = len(d.disk.Writes()), d.modifiesAny }

// noteChange lays an operation over the disk.
func (d *detector) noteChange(c *parse.Command, use effect.Use, targets []target) {
	if !use.Op.Writes() || use.Tracked && use.Op != effect.Move { // what git puts back is as committed
		return
	}
	for _, t := range targets {
		d.disk.Apply(disk.Change{Op: use.Op, Path: t.path, Remote: t.remote})
	}
	if use.Origin != effect.Moved && use.Origin != effect.Symlinked {
		return
	}
	arrival := disk.Change{
		Op: use.Op, Path: d.target(c, use.File.Text, false).path, Remote: c.Remote,
		Origin: use.Origin, From: d.target(c, use.From, false).path, Text: use.From,
	}
	if use.Origin == effect.Symlinked && !path.IsAbs(use.From) {
		arrival.From = path.Join(path.Dir(arrival.Path), use.From)
	}
	d.arrivals = append(d.arrivals, len(d.disk.Writes()))
	d.disk.Apply(arrival)
}

// noteGit records the git commands that change what later ones would lose.
func (d *detector) noteGit(call *match.Scanned) {
	touched, isGit := infer.Git(&call.Invocation)
	if !isGit {
		return
	}
	after := infer.AfterGit(&call.Invocation, commandPlace{d, call.Command})
	d.added, d.movedRefs = d.added || after.Tracks, d.movedRefs || after.MovesRefs
	d.committed = d.committed || after.Commits
	rewrites := after.MovesRefs && !after.Commits && !after.Prunes
	leavesCommitted := d.committed && after.LeavesBranch
	d.movedBranches = d.movedBranches || rewrites || leavesCommitted
	d.modifiesAny = d.modifiesAny || after.Modifies
	if after.SwitchedTo != "" {
		d.switches = append(d.switches, branchSwitch{d.workTreeOf(d.gitCall(call)), after.SwitchedTo})
	}
	for _, branch := range after.DeletedBranches {
		d.deletedBranches = append(d.deletedBranches, hole.Pattern(branch))
	}
	if len(call.Makes) > 0 && touched.Subcommand == "worktree" {
		d.newWorktrees = append(d.newWorktrees, call.Makes[0])
	} else if len(call.Makes) > 0 {
		d.newRepos = append(d.newRepos, call.Makes[0])
	}
}

// wasWrittenIn reports whether the line may have changed a file that pathspecs match, or any if there are none.
func (d *detector) wasWrittenIn(g gitCall, pathspecs []string) bool {
	return len(pathspecs) == 0 && d.wasWritten(g.repo.Root) || slices.ContainsFunc(pathspecs, func(spec string) bool {
		if strings.HasPrefix(spec, ":") {
			return d.wasWritten(g.repo.Root)
		}
		if wildcard := strings.IndexAny(spec, `*?[\`); wildcard >= 0 {
			spec = path.Dir(spec[:wildcard])
		}
		return d.wasWritten(d.pathIn(g, spec).path)
	})
}

// wasWritten reports whether the line may have changed the file, or something below it.
func (d *detector) wasWritten(file string) bool {
	return d.modifiedAny || slices.ContainsFunc(d.disk.Writes()[:d.earlier], func(write disk.Change) bool {
		return covers(write.Path, file) || paths.Within(write.Path, file)
	})
}

// hasArrivals reports whether something worth keeping has been moved or linked into a path.
func (d *detector) hasArrivals(file string) bool {
	all := d.arrivals
	defer func() { d.arrivals = all }()
	for i, place := range all {
		arrival := d.disk.Writes()[place]
		if !covers(file, arrival.Path) && !covers(arrival.Path, file) {
			continue
		}
		d.arrivals = all[:i] // its source is judged as it was then
		if !d.isDisposable(target{path: arrival.From, typed: arrival.From, remote: arrival.Remote}) {
			return true
		}
	}
	return false
}

// isMadeDir reports whether the line makes exactly this directory.
func (d *detector) isMadeDir(dir string) bool {
	d.findNewDirs()
	_, made := d.newDirs[dir]
	return made
}

// isNew reports whether a path is in a directory that does not exist yet and that the line makes.
func (d *detector) isNew(file string) bool {
	d.findNewDirs()
	for ; len(d.newDirs) > 0 && len(file) > 1; file = path.Dir(file) {
		if d.newDirs[file] {
			return true
		}
	}
	return false
}

func (d *detector) findNewDirs() {
	if d.newDirs != nil {
		return
	}
	d.newDirs = map[string]bool{}
	for _, c := range d.line.Commands {
		for _, made := range c.Makes {
			if c.Remote || hole.Open(made) || strings.ContainsFunc(made, hole.IsGlob) {
				continue
			}
			for dir, exists := d.resolve(made, true), false; !exists && len(dir) > 1; dir = path.Dir(dir) {
				_, exists = d.stat(target{path: dir})
				d.newDirs[dir] = !exists
			}
		}
	}
}

// isSettled reports whether nothing before the command at index can have changed the facts.
func (d *detector) isSettled(index int) bool {
	route := map[*parse.Command]bool{}
	for c := d.line.Commands[index]; c != nil; c = c.Parent {
		route[c] = true
	}
	// A plain fetch changes no file, but it decides whether a remote has a branch's commits.
	judged, _ := d.gitOf(d.line.Commands[index])
	return !slices.ContainsFunc(d.line.Commands[:index], func(c *parse.Command) bool {
		earlier, _ := d.gitOf(c)
		onlyFetches := earlier.Subcommand == "fetch" && len(earlier.Refs) == 0 && judged.Subcommand != "branch"
		return !route[c] && !onlyFetches && !d.isReadOnly(c)
	})
}
