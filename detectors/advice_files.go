package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse"
)

// Advice for the commands that discard uncommitted work. It names commands only where the repository's state
// shows that they work, keep a copy of everything and end where the stopped command would have.

const (
	keepsCopy    = ". The stash keeps a copy of the changes."
	commitFirst  = "Commit the changes or copy them elsewhere first, or ask the user whether they can go."
	askToDelete  = "Tell the user what you want removed and why."
	nothingThere = "Nothing there has uncommitted changes, so leave the command out."
)

// stash is how the changes that a command would discard are set aside.
type stash struct {
	steps steps
	// hasConflict is set if a conflict anywhere keeps git from stashing a part of the work tree.
	hasConflict bool
	// lost are the files whose content is at stake, from the top of the work tree.
	lost []string
}

// setAside plans a stash of what a command would discard. paths are its pathspecs as they were typed.
func (d *detector) setAside(g gitCall, how discard, paths []parse.Word) (plan stash, ok bool) {
	if !g.known || !g.repo.IsRevision("HEAD") { // git cannot stash before the first commit
		return plan, false
	}
	lost := d.discardLoss(g, how)
	all, listed := g.repo.Changes(repo.Tracked)
	own, _ := g.repo.Changes(repo.Tracked, how.pathspecs...)
	if !listed || !lost.isMeasured || g.repo.MayHideChanges(how.removes, how.pathspecs...) {
		return plan, false
	}
	plan.lost = lost.files
	if len(own) > 0 && strings.HasPrefix(how.revision, "stash") { // a new stash would take over the name
		return plan, false
	}
	if len(paths) > 0 {
		paths, ok = d.stashable(g, how, paths, own, lost.files)
		if !ok {
			return plan, false
		}
		if len(paths) == 0 {
			return plan, true
		}
		paths = append(words("--"), paths...)
	}

	if len(own) > 0 {
		push := "stash push"
		if how.keepsIndex && how.revision == "" && slices.ContainsFunc(own, repo.Change.Staged) {
			push += " --keep-index"
		}
		plan.hasConflict = slices.ContainsFunc(all, repo.Change.Unmerged)
		plan.steps = append(readyToStash(g.repo, all, g.git), g.git(push, paths...))
	} else if !g.isSettled() && len(lost.files) == 0 { // an earlier step of the line may make changes
		plan.steps = steps{g.git("stash push", paths...)}
	}
	inTheWay := slices.DeleteFunc(slices.Clone(lost.files), func(file string) bool {
		return slices.ContainsFunc(own, func(c repo.Change) bool { return c.Path == file })
	})
	if len(inTheWay) > 0 {
		plan.steps = append(plan.steps, g.git("stash push --all --", pathspecs(g.repo, inTheWay...)...))
	}
	return plan, true
}

// stashable returns the pathspecs for a stash of a part of the work tree. own are the changes in that part.
func (d *detector) stashable(
	g gitCall, how discard, paths []parse.Word, own []repo.Change, lost []string,
) ([]parse.Word, bool) {
	isUntracked := func(word parse.Word) bool { return !g.repo.Tracks(d.pathIn(g, word.Text).path) }
	var taken []string
	for _, change := range own {
		// Git cannot stash by name what has left the index.
		if change.Index == 'D' && (g.repo.InTheWayOf(change.Path) != "" || slices.ContainsFunc(paths, isUntracked)) {
			return nil, false
		}
		// A checkout leaves a newly added file alone, and a stash would not.
		if change.Index != 'A' || !how.overlay || how.revision == "" || slices.Contains(lost, change.Path) {
			taken = append(taken, change.Path)
		}
	}
	if len(taken) == len(own) {
		return paths, true
	}
	return pathspecs(g.repo, taken...), len(taken) > 0 || len(lost) == 0
}

// readyToStash stages the files over which `git stash` would fail, as they are on disk.
func readyToStash(r repo.Repo, changes []repo.Change, git gitSpeller) steps {
	var blocking []string
	for _, change := range changes {
		if change.BlocksStash() {
			blocking = append(blocking, change.Path)
		}
	}
	const mostNamed = 3
	// Staging everything would overwrite what is staged of a file that has changed again.
	hasTwoVersions := func(c repo.Change) bool { return c.Staged() && c.Tree != ' ' }
	switch {
	case len(blocking) == 0:
		return nil
	case len(blocking) > mostNamed && !slices.ContainsFunc(changes, hasTwoVersions):
		return steps{git("add -u")}
	}
	return steps{git("add --", pathspecs(r, blocking...)...)}
}

// setAllAside plans a stash for a command that moves the whole work tree to a revision.
func (d *detector) setAllAside(g gitCall, revision string) (steps, bool) {
	if g.known && !g.repo.IsRevision(revision) { // it may yet be fetched
		revision = "HEAD"
	}
	plan, ok := d.setAside(g, discard{revision: revision}, nil)
	if ok && len(plan.steps) == 0 && g.repo.IsMerging() { // a stash ends the merge only if there is something in it
		plan.steps = steps{g.git("merge --abort")}
	}
	return plan.steps, ok
}

func (d *detector) resetAdvice(g gitCall) string {
	revision := append(g.rest, "HEAD")[0]
	plan, ok := d.setAllAside(g, revision)
	if !ok || len(g.rest) > 1 || g.subcommand != "reset" && revision != "HEAD" {
		return commitFirst
	}
	remark := keepsCopy
	if len(plan) == 0 {
		remark = "."
	}
	if revision == "HEAD" || revision == "@" {
		if len(plan) == 0 {
			return nothingThere
		}
		return plan.or(remark, commitFirst)
	}
	if left, _ := g.repo.CommitsOnlyOn([]string{g.branch()}, nil, revision); len(left) > 0 {
		plan = append(plan, g.git("branch "+freeName(g.repo, "before-reset")))
	}
	return append(plan, g.git("reset --keep", g.stopped.Rest...)).or(remark, commitFirst)
}

func (d *detector) switchAdvice(g gitCall) string {
	plan, ok := d.setAllAside(g, append(g.rest, "HEAD")[0])
	switch hasDestination := len(g.rest) > 0 || g.Has("-b|-B|--create|--force-create|--orphan|--detach"); {
	case !ok || g.subcommand == "checkout-index":
		return commitFirst
	case !hasDestination && len(plan) == 0:
		return nothingThere
	case !hasDestination:
		return plan.or(keepsCopy, commitFirst)
	case len(plan) == 0:
		return steps{g.without("--force|--discard-changes")}.or(" needs no force.", commitFirst)
	}
	return append(plan, g.without("--force|--discard-changes")).or(keepsCopy, commitFirst)
}

func (d *detector) overwriteAdvice(g gitCall, revision string, paths []parse.Word) string {
	how, ok := g.overwriting(revision, paths)
	if !ok || g.Has("--ours|--theirs|--merge|--conflict") {
		return commitFirst
	}
	plan, ok := d.setAside(g, how, paths)
	onlyFiles := !slices.ContainsFunc(paths, func(word parse.Word) bool { return !d.isNamedFile(g, word) })
	isKnown := func(word parse.Word) bool {
		file := d.pathIn(g, word.Text).path
		return g.repo.Tracks(file) || revision != "" && g.repo.Holds(revision, file)
	}
	switch {
	case !ok:
		return commitFirst
	case onlyFiles && !slices.ContainsFunc(paths, isKnown):
		return "Git has no such file here, so check the path and the directory."
	case plan.hasConflict && onlyFiles:
		return d.moveAsideAdvice(g, how, plan.lost)
	case plan.hasConflict:
		return commitFirst
	case how.revision == "" && len(plan.lost) == 0 && g.isSettled():
		return nothingThere
	}

	var differing []string
	if revision != "" {
		differing, _ = g.repo.Differing(revision, how.overlay, how.pathspecs...)
	}
	switch {
	case len(differing) == 0 && len(plan.steps) == 0:
		return nothingThere
	case len(differing) == 0:
		return plan.steps.or(keepsCopy, commitFirst)
	case onlyFiles: // the guard passes these once they are unmodified, which it must see for itself
		return append(plan.steps, g.without("--force")).or(", each in a call of its own"+keepsCopy, commitFirst)
	}
	plan.steps = append(plan.steps, g.applyDifference(how, paths))
	return plan.steps.or(". Unlike a checkout, this overwrites nothing.", commitFirst)
}

// applyDifference spells a pipeline that brings paths from HEAD to a revision, and fails if they have changes.
func (g gitCall) applyDifference(how discard, paths []parse.Word) string {
	diff, apply := "diff-tree -p --binary", "apply"
	if how.overlay {
		diff += " --diff-filter=d"
	}
	if !how.keepsIndex {
		apply += " --index"
	}
	from := g.git(diff, slices.Concat(words("HEAD", how.revision, "--"), paths)...)
	// Below the top, apply skips the files of other directories.
	to := gitIn(g.stopped, g.repo.Root)(apply)
	if from == "" || to == "" {
		return ""
	}
	return from + " | " + to
}

// moveAsideAdvice is for named files in the middle of a conflict, where a stash would end the merge.
func (d *detector) moveAsideAdvice(g gitCall, how discard, lost []string) string {
	changes, _ := g.repo.Changes(repo.Tracked, how.pathspecs...)
	if slices.ContainsFunc(changes, func(c repo.Change) bool { return c.Staged() || c.Unmerged() && how.keepsIndex }) {
		return commitFirst
	}
	var plan steps
	for _, file := range lost {
		from, to := g.stopped.Path(g.repo.Root+"/"+file), g.stopped.Path(g.repo.Root+"/"+file+".saved")
		if _, isTaken := d.Facts.Stat(g.repo.Root + "/" + file + ".saved"); isTaken || from == "" {
			return commitFirst
		}
		plan = append(plan, "mv "+from+" "+to)
	}
	return append(plan, g.without("--force")).or(", each in a call of its own.", commitFirst)
}

// removalAdvice is for `git rm --force`.
func (d *detector) removalAdvice(g gitCall) string {
	plan, ok := d.setAside(g, discard{pathspecs: g.rest, removes: true}, g.stopped.Rest)
	if !ok || plan.hasConflict {
		return commitFirst
	}
	if len(plan.steps) == 0 {
		return steps{g.without("--force")}.or(" needs no force.", commitFirst)
	}
	// The stash takes a newly added file away altogether.
	return append(plan.steps, g.without("--force|--ignore-unmatch", "--ignore-unmatch")).or(keepsCopy, commitFirst)
}

// stashBelow plans a stash of all that git lacks in some directories, which are given from the top of the work tree.
// It leaves out what tools make again, and returns the ignored files, which a stash is no place for.
func stashBelow(r repo.Repo, git gitSpeller, dirs ...string) (plan steps, ignored []string, ok bool) {
	var unsaved []repo.Change
	for _, dir := range dirs {
		changes, listed := r.Unsaved(path.Join(r.Root, dir), true)
		if !listed || r.MayHideChangesBelow(path.Join(r.Root, dir)) {
			return nil, nil, false
		}
		unsaved = append(unsaved, withoutGenerated(changes)...)
	}
	needsStash := false
	for _, change := range unsaved {
		switch {
		case change.Index == '!':
			ignored = append(ignored, change.Path)
		case strings.HasSuffix(change.Path, "/"): // a repository of its own, which a stash skips
			return nil, nil, false
		default:
			needsStash = true
		}
	}
	if !needsStash {
		return nil, ignored, true
	}
	all, listed := r.Changes(repo.Tracked)
	hasConflict := slices.ContainsFunc(all, repo.Change.Unmerged)
	if !listed || hasConflict || len(unsaved) > maxMeasured || !r.IsRevision("HEAD") {
		return nil, ignored, false
	}
	var paths []parse.Word
	if dirs[0] != "" {
		paths = append(words("--"), pathspecs(r, dirs...)...)
	}
	return append(readyToStash(r, all, git), git("stash push -u", paths...)), ignored, true
}

func (d *detector) worktreeAdvice(g gitCall, dir string) string {
	const fallback = "Commit or copy elsewhere what is unsaved there, ignored files included, or ask the user."
	tree, found := d.repoOf(dir)
	if !g.known || !found || tree.Root != dir || !tree.IsLinked() || tree.IsLocked() || tree.HasSubmodules() {
		return fallback
	}
	there := func(command string, more ...parse.Word) string {
		return g.git("-C", slices.Concat(g.stopped.Rest[:1], words(strings.Fields(command)...), more)...)
	}
	plan, ignored, ok := stashBelow(tree, there, "")
	if !ok {
		return fallback
	}
	ignored = slices.DeleteFunc(ignored, func(file string) bool { return d.isRegenerable(dir + "/" + file) })
	if len(ignored) > 0 {
		// Even without force, git deletes ignored files and says nothing.
		plan = append(plan, there("stash push --all --", pathspecs(tree, ignored...)...))
	}
	remark := keepsCopy
	if len(plan) == 0 {
		remark = "."
	}
	if tree.Branch() == "" {
		if left, _ := tree.CommitsOnlyOn([]string{""}, nil, ""); len(left) > 0 {
			plan = append(plan, there("branch "+freeName(tree, "from-worktree")))
		}
	}
	return append(plan, g.without("--force")).or(remark, fallback)
}

// deletionAdvice is for the directories that one command would delete.
func (d *detector) deletionAdvice(c *parse.Command, rule string) string {
	const mostNamed = 12
	var r repo.Repo
	var dirs []string
	for _, f := range d.findings {
		if f.Command != c || f.Rule.ID != rule {
			continue
		}
		if c.Remote || !hole.None(f.Path) || d.hasArrivals(f.Path) {
			return askToDelete
		}
		if _, exists := d.Facts.Stat(f.Path); !exists {
			continue
		}
		holder, inGit := d.repoOf(f.Path)
		if !inGit || holder.Root == f.Path || len(dirs) > 0 && holder.Root != r.Root {
			return askToDelete
		}
		r, dirs = holder, append(dirs, strings.TrimPrefix(f.Path, holder.Root+"/"))
		if len(dirs) > mostNamed {
			return askToDelete
		}
	}
	if len(dirs) == 0 {
		return "There is no such directory now, so check the path, or leave the command out."
	}

	s := d.stoppedOver(c, nil)
	if here, _ := d.repoOf(s.From); here.Root == r.Root && !slices.ContainsFunc(dirs, func(dir string) bool {
		return !strings.HasPrefix(r.Root+"/"+dir, s.From+"/")
	}) {
		r.Dir = s.From
	}
	git := gitIn(s, r.Dir)
	plan, ignored, ok := stashBelow(r, git, dirs...)
	if !ok || len(ignored) > 0 {
		return askToDelete
	}
	remark := " removes it, and git can bring it back."
	if len(plan) > 0 {
		remark = ". The stash keeps what was not committed."
	}
	committed := slices.DeleteFunc(dirs, func(dir string) bool { return !r.Holds("HEAD", r.Root+"/"+dir) })
	if len(committed) > 0 {
		plan = append(plan, git("rm -r --", pathspecs(r, committed...)...))
	}
	return plan.or(remark, askToDelete)
}
