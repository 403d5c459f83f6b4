package detectors

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse"
)

// Advice for the commands that discard commits.

// branchAdvice is for `git branch -D`.
func branchAdvice(g gitCall) string {
	const fallback = "Leave the branch, which costs nothing, or ask the user whether its commits can go."
	if !g.known || len(g.rest) == 0 || g.Has("--remotes") {
		return fallback
	}
	branches, _ := g.repo.Branches()
	inHead := g.repo.BranchesIn(cmp.Or(g.switchedTo, "HEAD"))
	var merged, others []string
	for _, name := range g.rest {
		info, exists := branches[name]
		isLeft := info.Worktree == g.repo.Root && g.switchedTo != "" && g.switchedTo != name
		switch {
		case !exists, info.Worktree != "" && !isLeft: // git would refuse it even with -D
			return fallback
		case info.HasUpstream && !info.Ahead, !info.HasUpstream && slices.Contains(inHead, name): // git's own test
			merged = append(merged, name)
		default:
			others = append(others, name)
		}
	}

	var plan steps
	if len(merged) > 0 {
		plan = append(plan, g.git("branch -d", words(merged...)...))
	}
	if len(others) == 0 {
		return plan.or(" needs no force, since git finds it merged.", fallback)
	}
	if _, isInTheWay := branches["archive"]; isInTheWay {
		return fallback
	}
	for _, name := range others {
		plan = append(plan, g.git("branch -m", words(name, freeName(g.repo, "archive/"+name))...))
	}
	return plan.or(" frees the name and keeps the commits.", fallback)
}

// pushAdvice is for a push that may rewrite the remote's history. A pull is never the answer: after a rewrite,
// it brings back the very commits that were meant to go.
func (d *detector) pushAdvice(g gitCall, protected bool) string {
	const fallback = "Push to a new branch instead, or ask the user whether the remote's commits can go."
	if !g.known || len(g.rest) > 2 || g.Has("--mirror|--all|--tags|--repo|--delete|--prune") {
		return fallback
	}
	source := g.branch()
	remote, destination := g.repo.PushTarget(source)
	if len(g.rest) > 0 && g.rest[0] != remote {
		remote, destination = g.rest[0], source
	}
	if len(g.rest) > 1 {
		source, destination = g.pushed(g.rest[1])
	}
	branches, _ := g.repo.Branches()
	if _, isBranch := branches[source]; !isBranch { // a lease on a tag is always stale
		return fallback
	}

	tracking := "refs/remotes/" + remote + "/" + destination
	replaced, isTracked := g.repo.CountMissing(tracking, "refs/heads/"+source)
	unseen := 0
	if replaced > 0 {
		unseen, _ = g.repo.CountMissing(tracking, append(g.repo.PastTips(source), "refs/heads/"+source)...)
	}
	mayLease := !protected && !d.isProtected(destination) && d.Profile != catalog.Strict
	switch {
	case unseen > 0:
		look := g.git("log --oneline", words(source+".."+remote+"/"+destination)...)
		return steps{look}.or(" lists commits on the remote that this branch never had. "+
			"Bring them in before you push, or ask the user whether they can go.", fallback)
	case mayLease && source == destination:
		return steps{g.unforced("--force-with-lease", "--force-if-includes")}.or(refusesIfMoved, fallback)
	case mayLease: // git looks for what was seen in the reflog of the destination's namesake
		return steps{g.unforced("--force-with-lease")}.or(refusesIfMoved, fallback)
	case isTracked && replaced == 0 && g.isSettled():
		return steps{g.unforced()}.or(" needs no force, unless someone has pushed since the last fetch.", fallback)
	}
	aside := destination + "-rewritten"
	if g.repo.IsRevision("refs/remotes/" + remote + "/" + aside) {
		return fallback
	}
	return steps{g.git("push", words(remote, source+":refs/heads/"+aside)...)}.
		or(" publishes it as a new branch. Leave it to the user to replace the old one.", fallback)
}

const refusesIfMoved = " does the same, but refuses if someone else has pushed."

// unforced spells a push without any force, and with these options.
func (g gitCall) unforced(options ...string) string {
	edited := g.stopped.Edited("--force|--force-with-lease|--force-if-includes", options...)
	for i, word := range edited {
		if slices.Contains(g.stopped.Rest, word) {
			edited[i].Text = strings.TrimPrefix(word.Text, "+")
		}
	}
	return g.stopped.Run(edited...)
}

// freshHistoryAdvice is for deleting a .git directory.
func (d *detector) freshHistoryAdvice(c *parse.Command, t target) string {
	const fallback = "Leave the repository, and tell the user what you want to start afresh."
	gitDir, _ := contentsOf(t)
	r, found := d.repoOf(path.Dir(gitDir.path))
	if !found || t.remote || !hole.None(gitDir.path) || r.Root != d.roots().Project || r.Root+"/.git" != gitDir.path {
		return fallback
	}
	changes, listed := r.Changes(repo.Tracked)
	if !listed || r.Branch() == "" || r.IsMerging() || slices.ContainsFunc(changes, repo.Change.Unmerged) {
		return fallback
	}
	// `git switch --orphan` would remove every tracked file.
	return steps{gitIn(d.stoppedOver(c, nil), r.Root)("checkout --orphan " + freeName(r, "fresh"))}.
		or(" starts a fresh history with the files as they are, and keeps the old one on its branch.", fallback)
}
