package undo

import (
	"cmp"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// prepareGit gives git the objects that it will need, and holds what has moved since the plan was made.
func (p *Plan) prepareGit() {
	fresh := newWorld(p.ctx, p.history)
	for repo, g := range p.gitSteps() {
		var problem error
		if g.makes == nil {
			if problem = repo.Git().CheckWritable(); problem == nil {
				problem = p.history.Supply(p.ctx, repo, objectsOf(g.all))
			}
		}
		for _, step := range g.all {
			current, err := fresh.current(&step.Change)
			if err == nil && current != step.move.From {
				err = errMovedOn
			}
			if err = cmp.Or(problem, err); err != nil {
				p.holdStep(step, Blocked, err.Error())
			}
		}
	}
}

// restoreGit comes after the files, since a repository's own settings may be among those.
func (p *Plan) restoreGit() {
	for repo, g := range p.gitSteps() {
		err := p.restoreRepository(repo, g)
		for _, step := range g.all {
			if step.State == Ready {
				step.conclude(err)
			}
		}
	}
}

func (p *Plan) restoreRepository(repo timeline.Repo, g *gitSteps) (err error) {
	git := repo.Git()
	if g.makes != nil {
		if git, err = p.makeRepository(repo, g); err != nil {
			return err
		}
	}
	refs, index := map[string]gitrepo.Move{}, map[string]gitrepo.Move{}
	for _, step := range g.all {
		switch step.Kind {
		case timeline.RefChange:
			refs[string(step.Name)] = step.move
		case timeline.IndexChange:
			index[string(step.Name)] = step.move
		}
	}
	// HEAD leaves a branch before that is deleted, and comes to one after that is made.
	isLeaving := g.head != nil && g.refs[g.head.move.To] == nil
	if isLeaving {
		err = git.SetHead(p.ctx, g.head.move.To)
	}
	if err == nil {
		err = git.MoveRefs(p.ctx, refs)
	}
	if err == nil && g.head != nil && !isLeaving {
		err = git.SetHead(p.ctx, g.head.move.To)
	}
	if err == nil && g.checkout != nil && g.checkout.move.From == "" && len(index) == 0 {
		err = git.FillEmpty(p.ctx, g.checkout.move.To) // its files could not be listed while only a remote had them
	}
	if err == nil {
		err = git.SetIndex(p.ctx, index)
	}
	if err != nil {
		return err
	}
	if len(index) > 0 {
		git.RefreshIndex(p.ctx)
	}
	p.restoreStashes(git, g.all)
	return nil
}

func (p *Plan) makeRepository(repo timeline.Repo, g *gitSteps) (gitrepo.Repo, error) {
	objects := objectsOf(g.all)
	git, err := repo.Git().Init(p.ctx, cmp.Or(objects...))
	if err == nil {
		err = p.history.Supply(p.ctx, repo, objects)
	}
	if head := g.makes.move.To; err == nil && (len(objects) > 0 || len(g.makes.objects()) == 0) {
		err = git.SetHead(p.ctx, head)
	}
	return git, err
}

func (p *Plan) restoreStashes(git gitrepo.Repo, steps []*Step) {
	for _, step := range steps {
		switch {
		case step.Kind != timeline.StashChange:
		case step.Removes():
			step.conclude(git.DropStash(p.ctx, step.move.From))
		default:
			step.conclude(git.StoreStash(p.ctx, gitrepo.Stash{Commit: step.move.To, Message: string(step.Name)}))
		}
	}
}
