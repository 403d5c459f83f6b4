package detectors

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
)

// branchSwitch is a change of branch that the line has made. Its workTree is "" if that is not known.
type branchSwitch struct{ workTree, branch string }

// switchedTo returns the branch that the line has switched to where a command runs, or "".
// A switch counts unless it is known to have been in another work tree.
func (d *detector) switchedTo(g gitCall) (branch string) {
	if len(d.switches) == 0 {
		return ""
	}
	here, previous := d.workTreeOf(g), infer.PreviousBranch
	for _, s := range d.switches {
		switch {
		case s.workTree != here && s.workTree != "" && here != "":
		case s.branch == infer.PreviousBranch:
			previous, branch = branch, previous
		default:
			previous, branch = branch, s.branch
		}
	}
	return branch
}

// workTreeOf returns the top of the work tree that a command runs in, which the line may have made, or "".
func (d *detector) workTreeOf(g gitCall) string {
	for _, made := range slices.Backward(slices.Concat(d.newRepos, d.newWorktrees)) {
		if top := d.resolve(made, true); !g.redirected && !g.dir.remote && paths.Within(g.dir.path, top) {
			return top
		}
	}
	return g.repo.Root
}
