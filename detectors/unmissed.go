package detectors

// Some stops are right by the letter and welcome to nobody, since what would go is the agent's own scratch work, or
// is kept elsewhere. These pass, except under the strict profile and under git-guardian.sh's name.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

func (d *detector) passesUnmissed() bool {
	return d.Profile == catalog.Standard || d.Profile == catalog.Relaxed
}

// losesOnlyOwnScratch reports whether all that a finding is about was made by the conversation in its current turn.
func (d *detector) losesOnlyOwnScratch(f Finding) bool {
	if d.MadeThisTurn == nil || !d.passesUnmissed() || f.Command.Remote || d.modifiedAny {
		return false
	}
	if f.Rule.Critical || !match.Has(f.Rule.ID, match.Undoable) || d.Locked != nil && d.Locked(f.Rule) {
		return false
	}
	var files []string
	var committed map[string]string
	if f.Path != "" {
		files = d.untrackedAtStake(f)
	} else if f.measure != nil {
		if lost := f.measure(); lost.atStake != nil {
			files, committed = lost.atStake(), lost.committed
		}
	}
	return len(files) > 0 && !slices.ContainsFunc(files, func(file string) bool {
		return d.hasArrivals(file) || !d.MadeThisTurn(file, committed[file])
	})
}

// untrackedAtStake returns paths that hold all that a finding about a file would take. It returns nil if they are
// not known, are not there, or hold a file that git tracks.
func (d *detector) untrackedAtStake(f Finding) []string {
	if hole.Open(f.Path) || d.followsLinks(f.Command) {
		return nil
	}
	top := paths.KnownFolder(f.Path)
	files := []string{top}
	if top != f.Path { // a wildcard may lead out of its folder through a link
		for _, e := range d.effects {
			if e.Command == f.Command && e.Word == f.Words[0] && !paths.Within(e.Path, top) {
				files = append(files, e.Path)
			}
		}
	}
	for _, file := range files {
		r, inGit := d.repoOf(path.Dir(file))
		_, exists := d.stat(target{path: file})
		if !exists || paths.Within(d.roots().Project, file) || inGit && !r.TracksNothingIn(file) {
			return nil
		}
	}
	return files
}

// areSquashMerged reports whether a main line has the changes of each branch that `git branch -D` names, but not
// the commits of them all. For such a branch, -d is a dead end.
func (d *detector) areSquashMerged(g gitCall) bool {
	areTaskBranches := !g.Has("--remotes") && !slices.ContainsFunc(g.rest, d.isProtected)
	if !d.passesUnmissed() || !g.known || d.movedBranches || !areTaskBranches {
		return false
	}
	inHead := g.repo.BranchesIn(cmp.Or(g.switchedTo, "HEAD"))
	others := slices.DeleteFunc(slices.Clone(g.rest), func(branch string) bool { return slices.Contains(inHead, branch) })
	return len(others) > 0 && g.repo.WereMerged(others, slices.Concat(d.deletedBranches, g.rest))
}

// removableWorktree finds the linked work tree at a path, unless removing it could lose more than its files show.
func (d *detector) removableWorktree(dir string) (repo.Repo, bool) {
	tree, found := d.repoOf(dir)
	if !found || tree.Root != dir || !tree.IsLinked() || tree.IsLocked() || tree.MayHideChangesBelow(dir) {
		return tree, false
	}
	if tree.Branch() != "" {
		return tree, true
	}
	stranded, known := tree.CommitsOnlyOn([]string{""}, d.deletedBranches, "")
	return tree, known && len(stranded) == 0 && !d.movedRefs
}

// isCleanWorktree reports whether a linked work tree holds nothing but what git has, and what tools make again.
func (d *detector) isCleanWorktree(dir string) bool {
	tree, isRemovable := d.removableWorktree(dir)
	if !isRemovable || d.wasWritten(dir) {
		return false
	}
	changes, known := tree.Changes(repo.IgnoredFolders)
	return known && len(changes) <= maxMeasured && !slices.ContainsFunc(changes, func(c repo.Change) bool {
		file := path.Join(dir, c.Path)
		if !c.Untracked() {
			return c.Staged() || c.Tree != 'D' // git has a file that was only deleted
		}
		_, isLink := d.readlink(file)
		isLitter := c.Index == '!' && junk.IsJunk(path.Base(file))
		return !isLink && !isLitter && !d.isRegenerable(file)
	})
}

// isMarkedAsGenerated reports whether a folder says of itself that it is a cache or a Python virtual environment.
// One that has anything else beside the environment, as after `python -m venv .`, does not count.
func (d *detector) isMarkedAsGenerated(dir string) bool {
	has := func(name string) bool {
		_, exists := d.stat(target{path: dir + "/" + name})
		return exists
	}
	if !d.passesUnmissed() {
		return false
	}
	if !has("pyvenv.cfg") {
		return has("CACHEDIR.TAG")
	}
	list := func(folder string) []string { return slices.Clone(d.Facts.ReadDir(path.Join(dir, folder))) }
	return junk.IsOnlyEnvironment(list("."), list)
}

// isNamedCache reports whether a word is a cache that its tool has named, or a part of that. A tool that is missing
// prints nothing, so the rest of the word must by itself name no file.
func (d *detector) isNamedCache(word parse.Word) bool {
	below, isCache := strings.CutPrefix(word.Text, hole.Cache)
	if !isCache || !d.passesUnmissed() {
		return false
	}
	if below == "" {
		return true
	}
	_, exists := d.stat(target{path: paths.KnownFolder(below)})
	return path.IsAbs(below) && hole.OnlyWildcards(below) && !strings.Contains(below, "..") && !exists
}
