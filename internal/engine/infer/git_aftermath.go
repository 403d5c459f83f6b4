package infer

import (
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Aftermath is how a call of git changes what later commands would lose.
type Aftermath struct {
	// Tracks is set if untracked files may have become tracked.
	Tracks bool
	// MovesRefs is set if a branch may have gained commits, or have become the only one to hold some.
	MovesRefs bool
	// Commits is set if that is only by adding to the current branch, and Prunes if only by forgetting a remote's.
	Commits, Prunes bool
	// LeavesBranch is set if a branch that was checked out may no longer be, so that git would delete it.
	LeavesBranch bool
	// Modifies is set if any file may now differ from HEAD.
	Modifies bool
	// DeletedBranches are gone, and SwitchedTo is the new current branch or "".
	DeletedBranches []string
	SwitchedTo      string
}

// PreviousBranch is SwitchedTo after `git switch -`.
const PreviousBranch = "@{-1}"

// AfterGit returns the aftermath of a call of git.
func AfterGit(call *tools.Invocation, place Resolver) Aftermath {
	g := readGit(call)
	if g.doesNothing() {
		return Aftermath{}
	}
	after := Aftermath{Tracks: g.is("add", "stage", "update-index"), MovesRefs: g.movesRefs()}
	after.Commits = g.is("commit", "merge", "cherry-pick", "revert", "am")
	after.Prunes = g.is("fetch", "pull") && !g.Has("--force") && len(g.refs()) == 0
	after.LeavesBranch = g.is("switch", "checkout", "worktree", "symbolic-ref", "stash", "bisect")
	switch g.subcommand {
	case "branch":
		if g.Has("-D|--delete") {
			after.DeletedBranches = argv.Texts(g.From(1))
		}
	case "apply":
		after.Modifies = true
	case "merge", "cherry-pick", "revert", "pull", "rm":
		after.Modifies = g.Has("--no-commit|--squash|--cached")
	case "reset":
		after.Modifies = !g.Has("--hard") && g.namesAnotherCommit(place)
	case "stash":
		after.Modifies = g.does("pop", "apply", "branch")
	case "switch", "checkout":
		if created := g.Values("-b|-B|--create|--force-create"); len(created) > 0 {
			after.SwitchedTo = created[0].Text
		} else if len(g.Operands) == 2 && g.namesAnotherCommit(place) {
			after.SwitchedTo = g.Operand(1)
			if _, local, isRemote := strings.Cut(g.Operand(1), "/"); isRemote && g.Has("--track") {
				after.SwitchedTo = local
			} else if g.Operand(1) == "-" {
				after.SwitchedTo = PreviousBranch
			}
		}
	case "rebase":
		after.SwitchedTo = g.Operand(2)
	}
	return after
}

func (g gitCall) movesRefs() bool {
	switch g.subcommand {
	case "commit", "merge", "rebase", "cherry-pick", "revert", "am", "reset", "update-ref", "refs", "history", "replay":
		return true
	case "fetch", "pull", "push", "tag":
		return g.Has("-p|-d|-f|--prune|--mirror") || len(g.refs()) > 0
	case "branch":
		return !g.Has("-D|--delete") && g.Has("--force|--move|-M")
	}
	return g.Has("-B|--force-create|--prune|--mirror")
}

// namesAnotherCommit reports whether the first operand of a reset or checkout seems to be that, and not a file.
func (g gitCall) namesAnotherCommit(place Resolver) bool {
	if len(g.Operands) < 2 || g.Operands[1].AfterDashes || g.Operand(1) == "HEAD" {
		return false
	}
	// A name without a dot counts even if it exists, as a program built as `main` does.
	return !strings.Contains(g.Operand(1), ".") || !place.Exists(g.file(g.Operands[1].Word).Text)
}
