package undo

import (
	"errors"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// reverseGit takes one change out of what a step wants a ref, HEAD or an entry of the index to be.
func (p *Plan) reverseGit(step *Step, it *item) error {
	isAsLeft := step.move.To == string(it.Became) || step.move.To == string(it.Was)
	switch {
	case p.isCommittedSince(step, it):
		return nil
	case isAsLeft:
	case it.Kind == timeline.CheckoutChange: // not even by force: the files would be those of neither commit
		return errors.New("another commit has been made or checked out since")
	case !p.query.Force && it.Kind == timeline.IndexChange:
		return errChanged
	case !p.query.Force:
		return conflict("it has moved on since")
	}
	step.move.To = string(it.Was)
	return nil
}

// isCommittedSince reports whether what a call staged is in a commit that stays. To unstage it would stage a revert.
func (p *Plan) isCommittedSince(step *Step, it *item) bool {
	if it.Kind != timeline.IndexChange || it.Kept != timeline.Staged || gitrepo.Entry(it.Was).IsConflict() {
		return false
	}
	r := p.repository(it.Repo)
	commit := r.commit
	if checkout := p.reversed[timeline.Subject{Kind: timeline.CheckoutChange, Name: "HEAD", In: it.Repo.Root}]; checkout != nil {
		if slices.Contains(checkout.units, it.unit) {
			return false
		}
		commit = checkout.move.To
	}
	return step.move.To == string(r.committed(p.ctx, commit, it.Name))
}

// gitSteps are the ready steps in one work tree.
type gitSteps struct {
	all            []*Step
	refs           map[string]*Step
	head, checkout *Step
	// makes is the step that brings back the repository itself.
	makes *Step
}

func (p *Plan) gitSteps() map[timeline.Repo]*gitSteps {
	byRepo := map[timeline.Repo]*gitSteps{}
	for _, step := range p.Steps {
		if step.Kind == timeline.FileChange || step.Kind == timeline.DatabaseChange || step.State != Ready {
			continue
		}
		if byRepo[step.Repo] == nil {
			byRepo[step.Repo] = &gitSteps{refs: map[string]*Step{}}
		}
		g := byRepo[step.Repo]
		switch g.all = append(g.all, step); step.Kind {
		case timeline.RefChange:
			g.refs[string(step.Name)] = step
		case timeline.HeadChange:
			g.head = step
		case timeline.CheckoutChange:
			g.checkout = step
		case timeline.RepositoryChange:
			g.makes = step
		}
	}
	return byRepo
}

// objects lists those that a step needs git to have.
func (s *Step) objects() []string {
	switch {
	case s.Kind == timeline.IndexChange:
		return gitrepo.Entry(s.move.To).Blobs()
	case s.move.To == "" || strings.HasPrefix(s.move.To, gitrepo.BranchPrefix):
		return nil
	}
	return []string{s.move.To}
}

func objectsOf(steps []*Step) (ids []string) {
	for _, step := range steps {
		ids = append(ids, step.objects()...)
	}
	return ids
}

// checkRepositories holds what would leave git in a state that nobody made, or take a commit from under someone.
func (p *Plan) checkRepositories() {
	for repo, g := range p.gitSteps() {
		r := p.repository(repo)
		before := len(p.held)
		hasAll := p.history.CanSupply(p.ctx, repo, objectsOf(g.all))
		for _, step := range g.all {
			_, isHeld := p.held[step.units[0]]
			if isHeld {
				continue
			}
			err := p.checkGit(step, g, r)
			if err == nil && !hasAll && !p.history.CanSupply(p.ctx, repo, step.objects()) {
				err = timeline.ErrNoObjects
			}
			if err != nil {
				p.holdStep(step, Blocked, err.Error())
			} else if step.Kind == timeline.RefChange && !p.query.Force {
				p.checkShared(step, g, r)
			}
		}
		if before == len(p.held) {
			p.checkHead(g, r)
		}
	}
}

func (p *Plan) checkGit(step *Step, g *gitSteps, r *repository) error {
	needsWorkTree := step.Kind != timeline.RefChange && step.Kind != timeline.StashChange
	branch := string(step.Name)
	if step.Kind == timeline.HeadChange {
		branch = step.move.To
	}
	switch elsewhere := r.refs.Elsewhere[branch]; {
	case g.makes != nil:
		return nil
	case !r.git.HasHistory(), needsWorkTree && !r.git.HasWorkTree():
		return errors.New(r.git.Root + " is no longer a git work tree")
	case elsewhere != "":
		return errors.New(strings.TrimPrefix(branch, gitrepo.BranchPrefix) + " is checked out in " + elsewhere)
	case (step == g.head || step == g.checkout) && r.git.IsBusy() && !p.endsOperation(step.Repo):
		return errors.New("git has a rebase or merge under way")
	}
	return nil
}

// endsOperation reports whether the plan takes back the start of the rebase or merge that is under way.
func (p *Plan) endsOperation(repo timeline.Repo) bool {
	return slices.ContainsFunc(p.Steps, func(s *Step) bool {
		return s.Kind == timeline.FileChange && s.Repo == repo && s.Kept == timeline.Progress && s.State == Ready
	})
}

// checkShared keeps the commits that have been pushed, or that another branch is built on. It holds the latest
// operation that made some, and with that the earlier ones on the branch.
func (p *Plan) checkShared(step *Step, g *gitSteps, r *repository) {
	for _, it := range slices.Backward(p.items) {
		if _, isHeld := p.held[it.unit]; isHeld || it.FirstNew == "" || it.Subject() != step.Subject() {
			continue
		}
		holders, _ := r.git.RefsWith(p.ctx, it.FirstNew) // a commit that git no longer has is on none
		for _, ref := range holders {
			why := "its commits are in " + strings.TrimPrefix(ref, "refs/") + " too"
			if remote, isPushed := strings.CutPrefix(ref, "refs/remotes/"); isPushed {
				why = "its commits have been pushed to " + remote
			}
			if g.refs[ref] == nil {
				p.holdUnit(it.unit, hold{ChangedSince, why, step.Subject()})
				return
			}
		}
	}
}

// checkHead makes sure that HEAD ends up at the commit whose files and index the work tree will have.
func (p *Plan) checkHead(g *gitSteps, r *repository) {
	head, checkedOut := r.head, r.commit
	if g.head != nil {
		head = g.head.move.To
	} else if g.makes != nil {
		head = g.makes.move.To
	}
	if g.checkout != nil {
		checkedOut = g.checkout.move.To
	}
	commit := head
	if branch := g.refs[head]; branch != nil {
		commit = branch.move.To
	} else if strings.HasPrefix(head, gitrepo.BranchPrefix) {
		commit = r.refs.Local[head]
	}
	if commit == checkedOut || g.makes != nil {
		return
	}
	for _, step := range []*Step{g.refs[head], g.head, g.checkout} {
		if step != nil {
			p.holdStep(step, Blocked, "the work tree has another commit's files than "+
				strings.TrimPrefix(head, gitrepo.BranchPrefix)+" would then have")
			return
		}
	}
}
