package detectors

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// The reasoners of git's rules. Each says whether its rule holds, how to measure the loss and how to advise.

// isInKeptRepo reports whether a command acts on another repository than one that the line has made to throw away.
func isInKeptRepo(d *detector, m matched, _ *Finding) bool {
	_, kept := d.inKeptRepo(m)
	return kept
}

func (d *detector) inKeptRepo(m matched) (g gitCall, kept bool) {
	g = d.gitCall(m.Scanned)
	g.stopped = d.stopped(m)
	for _, operand := range m.Hit.Rest {
		g.rest = append(g.rest, operand.String())
		// Git's subcommands disagree on what an exclusion leaves when they run in a subdirectory.
		if !hole.OnlyWildcards(operand.Text) ||
			glob.MatchAny([]string{":!*", ":^*", ":(*exclude*"}, operand.Text) {
			g.known = false
		}
	}
	isNew := !g.redirected && d.isNewRepo(g.dir, match.Has(m.Rule.ID, match.WorkTreeOnly))
	return g, !isNew || d.alwaysDenies(m.Rule.ID)
}

// explain gives a finding its loss and its advice, both to be worked out if they are wanted.
func (g gitCall) explain(f *Finding, measure func() loss, advise func() string) {
	f.advise = advise
	if !g.known || measure == nil {
		return
	}
	f.measure = func() loss {
		lost := measure()
		// Git's wildcards match more than the shell's.
		if slices.ContainsFunc(g.stopped.Rest, func(word parse.Word) bool { return !hole.None(word.Text) }) {
			lost.text = ""
		}
		return lost
	}
}

func resets(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	g.explain(f, func() loss { return d.resetLoss(g, g.rest) }, func() string { return d.resetAdvice(g) })
	return kept
}

func switchesByForce(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	// Telling paths from a branch may take git, so it waits until it is needed.
	asPaths := func() (revision string, paths []parse.Word, is bool) {
		revision, paths = d.overwrittenPaths(g, m.Hit.Rest)
		return revision, paths, g.subcommand == "checkout" && (len(paths) > 0 || g.picksPaths())
	}
	measure := func() loss {
		if revision, paths, is := asPaths(); is {
			return d.overwriteLoss(g, revision, paths)
		}
		return d.resetLoss(g, g.rest)
	}
	g.explain(f, measure, func() string {
		if revision, paths, is := asPaths(); is {
			return d.overwriteAdvice(g, revision, paths)
		}
		return d.switchAdvice(g)
	})
	return kept
}

func overwritesPaths(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	if nobodyAnswers := g.Has("--patch") && g.Stage == 0 && hole.Only(g.Input); nobodyAnswers || !kept {
		return false
	}
	revision, paths := d.overwrittenPaths(g, m.Hit.Rest)
	if len(paths) == 0 && !g.picksPaths() || d.overwritesNothing(g, revision, paths) {
		return false
	}
	g.stopped.Rest = paths
	f.Words, f.fill = append(f.Words, paths...), g.stopped.Fill
	f.Instead = f.fill(m.Rule.Instead)
	g.explain(f,
		func() loss { return d.overwriteLoss(g, revision, paths) },
		func() string { return d.overwriteAdvice(g, revision, paths) })
	return true
}

func cleans(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	if g.subcommand == "clean" {
		g.explain(f, func() loss { return d.cleanLoss(g, g.rest) }, nil)
	}
	return kept && (g.Has("--force|--interactive") || cleansUnforced(g))
}

// cleansUnforced reports whether configuration lets `git clean` delete without --force.
func cleansUnforced(g gitCall) bool {
	for _, setting := range slices.Backward(g.Values("-c|--config-env")) {
		if key, value, _ := strings.Cut(strings.ToLower(setting.Text), "="); key == "clean.requireforce" {
			return !slices.Contains([]string{"true", "yes", "on", "1"}, value)
		}
	}
	return !g.known || !g.repo.IsOn("clean.requireForce", true)
}

func removesByForce(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	g.known = g.known && len(g.rest) > 0
	g.explain(f,
		func() loss { return d.discardLoss(g, discard{pathspecs: g.rest, removes: true}) },
		func() string { return d.removalAdvice(g) })
	return kept
}

func deletesBranches(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	gone := d.deletedBranches
	g.explain(f, func() loss { return d.branchLoss(g, g.rest, gone) }, func() string { return branchAdvice(g) })
	return kept && !d.areSquashMerged(g)
}

func dropsStashes(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	g.explain(f, func() loss { return d.stashLoss(g, g.rest) }, nil)
	return kept
}

func removesWorktree(d *detector, m matched, f *Finding) bool {
	g, kept := d.inKeptRepo(m)
	if len(m.Hit.Rest) == 0 {
		return kept
	}
	tree := d.worktreeNamed(g, m.Hit.Rest[0].Text)
	_, exists := d.stat(tree)
	g.known = g.known && exists
	measure := func() loss {
		lost := d.deletionLoss(tree, effect.RemoveTree)
		_, isRemovable := d.removableWorktree(tree.path)
		if lost.nothing = lost.nothing && isRemovable; isRemovable {
			lost.atStake = func() []string { return []string{tree.path} }
		}
		return lost
	}
	g.explain(f, measure, func() string { return d.worktreeAdvice(g, tree.path) })
	isClean := g.known && d.passesUnmissed() && d.isCleanWorktree(tree.path)
	return kept && !isClean && !d.isNewRepo(tree, true)
}

// worktreeNamed finds a worktree as git does: as the only one whose path ends in the name, or else by the path.
func (d *detector) worktreeNamed(g gitCall, name string) target {
	fitting := slices.DeleteFunc(g.repo.Worktrees(), func(tree string) bool { return !strings.HasSuffix(tree, "/"+name) })
	if len(fitting) == 1 && len(d.newWorktrees) == 0 {
		name = fitting[0]
	}
	return d.target(&parse.Command{Dir: g.dir.path, Remote: g.Remote}, name, true)
}

// rewritesRemote always holds, since the remote outlives even a repository that the line has made.
func rewritesRemote(d *detector, m matched, f *Finding) bool {
	g, _ := d.inKeptRepo(m)
	protected := d.pushesToProtected(g, m.Hit.Rest)
	g.explain(f, nil, func() string { return d.pushAdvice(g, protected) })
	return true
}

func rewritesProtected(d *detector, m matched, f *Finding) bool {
	return d.pushesToProtected(d.gitCall(m.Scanned), m.Hit.Rest) && rewritesRemote(d, m, f)
}

func (d *detector) pushesToProtected(g gitCall, operands []argv.Operand) bool {
	refspecs := []string{"HEAD"}
	if len(operands) > 1 {
		refspecs = argv.Texts(argv.Words(operands[1:]))
	}
	return g.Has("--all") && d.isProtected("*") || slices.ContainsFunc(refspecs, func(refspec string) bool {
		_, branch := g.pushed(refspec)
		if strings.TrimPrefix(refspec, "+") == ":" { // every branch that both sides have
			branch = "*"
		}
		return d.isProtected(hole.Show(branch))
	})
}

// isProtected reports whether a branch, or one that a pattern stands for, is protected.
func (d *detector) isProtected(branch string) bool {
	protected := d.ProtectedBranches
	if protected == nil {
		protected = []string{"main", "master"}
	}
	return slices.ContainsFunc(protected, func(name string) bool {
		return glob.Match(name, branch) || glob.Match(branch, name)
	})
}

// pushed returns the local and the remote name in a refspec, as branches are usually named.
func (g gitCall) pushed(refspec string) (source, destination string) {
	short := func(name string) string {
		if name == "HEAD" || name == "@" {
			return cmp.Or(g.branch(), "HEAD")
		}
		return strings.TrimPrefix(strings.TrimPrefix(name, "refs/"), "heads/")
	}
	source, destination, _ = strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
	return short(source), short(cmp.Or(destination, source))
}
