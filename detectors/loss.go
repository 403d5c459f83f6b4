package detectors

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
	"github.com/shellbrake/shellbrake/parse"
)

// loss is what a command would destroy. The zero value is a loss that is not known.
type loss struct {
	text    string
	nothing bool
	// addsToMessage is set if the text does not say by itself what the command does.
	addsToMessage bool
	// isMeasured is set if git has shown every file that is at stake.
	isMeasured bool
	// files are those that the text counts.
	files []string
	// deletes holds globs for paths that would go, where the command's own words do not name them.
	deletes []string
	// atStake, if not nil, returns paths that hold all that would be lost, or nil if there may be more.
	atStake func() []string
	// committed has the blobs that HEAD has for those paths.
	committed map[string]string
}

// maxMeasured is the most files that are weighed one by one.
// Past it, a loss is not known, since git's time limit does not cover this work.
const maxMeasured = 5000

// counted writes "2 files: a, b", naming as many as fit a short message.
func counted(singular, plural string, items []string) string {
	const room = 120
	shown, used := 0, 0
	for ; shown < len(items) && used+len(items[shown]) <= room; shown++ {
		used += len(items[shown]) + len(", ")
	}
	text := fmt.Sprintf("%d %s", len(items), plural)
	if len(items) == 1 {
		text = "1 " + singular
	}
	if shown > 0 {
		text += ": " + strings.Join(items[:shown], ", ")
	}
	if shown > 0 && shown < len(items) {
		text += fmt.Sprintf(" and %d more", len(items)-shown)
	}
	return text + "."
}

// discard describes a command that puts files back to some state.
type discard struct {
	// revision is where the new content comes from, or "" for the index. No pathspecs means all files.
	revision  string
	pathspecs []string
	// keepsIndex is set if only the work tree is written, and overlay if files that the revision lacks stay.
	keepsIndex, overlay bool
	// picksSide is set if the command resolves conflicts, and removes if it deletes the files outright.
	picksSide, removes bool
}

// discardLoss measures the uncommitted content that would be left neither on disk nor in the index.
func (d *detector) discardLoss(g gitCall, how discard) loss {
	scope := repo.Tracked
	if d.added {
		scope = repo.Untracked
	}
	changes, ok := g.repo.Changes(scope, how.pathspecs...)
	if !ok || len(changes) > maxMeasured {
		return loss{}
	}
	differs := map[string]byte{}
	if how.revision == "HEAD" { // the status tells this already, which saves a process
		for _, change := range changes {
			differs[change.Path] = change.Index
		}
	} else if how.revision != "" {
		differs, ok = g.repo.Compare(how.revision, how.pathspecs...)
	}
	if !ok || len(differs) > maxMeasured {
		return loss{}
	}

	var files []string
	keptStaged, losesOtherVersion := false, false
	for _, change := range changes {
		onDisk := change.Path
		if change.Tree == 'D' { // something else may have taken its place
			onDisk = g.repo.InTheWayOf(change.Path)
		}
		staged := change.Index != ' ' && change.Index != 'D'
		// The disk does not say whose a staged version is that differs from it.
		losesOtherVersion = losesOtherVersion || staged && change.Tree != ' ' && !how.keepsIndex
		switch {
		case change.Unmerged() && g.repo.InTheWayOf(change.Path) == "": // the sides of a conflict are committed
		case change.Unmerged() && how.picksSide: // resolving it is what the command is for
		case !change.Unmerged() && how.overlay && differs[change.Path] == 'A': // the revision lacks it, so it stays
		case change.Tree != ' ' && onDisk != "", staged && !how.keepsIndex:
			files = append(files, cmp.Or(onDisk, change.Path))
		case staged:
			keptStaged = true
		}
	}
	for file, letter := range differs {
		if letter == 'D' {
			if untracked := g.repo.InTheWayOf(file); untracked != "" && differs[untracked] != 'A' {
				files = append(files, untracked)
			}
		}
	}

	if len(files) == 0 || g.repo.HasSubmodules() {
		entersSubmodules := how.removes || g.repo.HasSubmodules() && g.repo.IsOn("submodule.recurse", false)
		if g.repo.MayHideChanges(entersSubmodules, how.pathspecs...) {
			return loss{}
		}
	}
	if len(files) > 0 {
		lost := lossOfFiles("It would erase uncommitted changes in ", files)
		lost.committed = map[string]string{}
		for _, change := range changes {
			lost.committed[path.Join(g.repo.Root, change.Path)] = change.Head.ID
		}
		lost.atStake = func() (absolute []string) {
			if losesOtherVersion || g.repo.MayHideChanges(how.removes, how.pathspecs...) || d.hasArrivals(g.repo.Root) {
				return nil
			}
			for _, file := range lost.files {
				absolute = append(absolute, path.Join(g.repo.Root, file))
			}
			return absolute
		}
		return lost
	}
	sparesStaged := !keptStaged || how.picksSide || d.Profile == catalog.Relaxed
	return loss{nothing: sparesStaged && !d.wasWrittenIn(g, how.pathspecs), isMeasured: true}
}

// lossOfFiles makes no claim if one of the files is a directory, of which git does not say what it holds.
func lossOfFiles(opening string, files []string) loss {
	if len(files) == 0 || slices.ContainsFunc(files, func(file string) bool { return strings.HasSuffix(file, "/") }) {
		return loss{}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	return loss{text: opening + counted("file", "files", files), files: files, isMeasured: true}
}

// resetLoss measures `reset --hard` and a forced switch, whose one operand is where they go.
func (d *detector) resetLoss(g gitCall, operands []string) loss {
	if len(operands) > 1 || !slices.Contains([]string{"reset", "checkout", "switch"}, g.subcommand) {
		return loss{}
	}
	revision := append(operands, "HEAD")[0]
	lost := d.discardLoss(g, discard{revision: revision})
	if strings.HasPrefix(revision, "origin/") {
		if _, exists := g.repo.Compare(revision); !exists { // a fetch may be about to bring it
			lost.text = d.discardLoss(g, discard{revision: "HEAD"}).text
		}
	}
	if g.Has("--merge|--keep|--soft|--mixed|--no-soft") || g.subcommand == "switch" && len(operands) == 0 {
		lost.text = "" // these keep some of the changes, or all
	}
	movesBranch := revision != "HEAD" && g.subcommand == "reset"
	if movesBranch {
		lost.atStake = nil
	}
	if lost.nothing && movesBranch {
		// An earlier switch may have failed, so the reset could move either branch.
		branches := []string{g.repo.Branch(), g.branch()}
		commits, ok := g.repo.CommitsOnlyOn(branches, d.deletedBranches, revision)
		lost.nothing = ok && len(commits) == 0 && !d.movedRefs
	}
	return lost
}

// overwriteLoss measures a checkout or restore of paths.
func (d *detector) overwriteLoss(g gitCall, revision string, paths []parse.Word) loss {
	how, ok := g.overwriting(revision, paths)
	if !ok {
		return loss{}
	}
	lost := d.discardLoss(g, how)
	if g.Has("--ignore-unmerged") { // it may leave some of the files alone
		lost.text = ""
	}
	return lost
}

// overwriting describes a checkout or restore of paths, if they are known.
func (g gitCall) overwriting(revision string, paths []parse.Word) (discard, bool) {
	if len(paths) == 0 || g.picksPaths() || !hole.None(revision) {
		return discard{}, false
	}
	how := discard{revision: revision, picksSide: g.Has("--ours|--theirs")}
	for _, word := range paths {
		how.pathspecs = append(how.pathspecs, word.String())
	}
	switch {
	case g.subcommand == "checkout":
		how.keepsIndex, how.overlay = revision == "", true
	case g.Has("--staged"):
		how.revision = cmp.Or(revision, "HEAD")
	default:
		how.keepsIndex = true
	}
	for _, option := range g.Options {
		if option.Is("--overlay|--no-overlay") {
			how.overlay = option.Is("--overlay")
		}
	}
	return how, true
}

func (d *detector) cleanLoss(g gitCall, pathspecs []string) loss {
	if g.Has("--interactive") {
		return loss{}
	}
	var flags []string
	for _, option := range g.Options {
		if name, _, _ := strings.Cut(option.Names, "|"); slices.Contains([]string{"-f", "-d", "-x", "-X"}, name) {
			flags = append(flags, name)
		} else if name == "-e" && hole.None(option.Value.Text) {
			flags = append(flags, name, option.Value.Text)
		} else if name == "-e" {
			return loss{}
		}
	}
	removed, ok := g.repo.WouldClean(flags, pathspecs)
	if !ok || len(removed) > maxMeasured {
		return loss{}
	} else if len(removed) == 0 {
		return loss{nothing: !d.wasWritten(g.repo.Root)}
	}
	lost := loss{nothing: !d.wasWritten(g.repo.Root)}
	lost.text = "It would delete " + counted("untracked path", "untracked paths", removed)
	var targets []target
	for _, file := range removed {
		t := d.pathIn(g, file)
		targets = append(targets, t)
		lost.deletes = append(lost.deletes, hole.Pattern(t.path))
		lost.nothing = lost.nothing && d.Profile == catalog.Relaxed && d.isDisposable(t)
	}
	lost.atStake = func() (files []string) {
		if !g.isSettled() { // a restored .gitignore or another branch leaves other files untracked
			return nil
		}
		for _, t := range targets {
			if !d.isDisposable(t) {
				files = append(files, t.path)
			}
		}
		return files
	}
	return lost
}

func (d *detector) branchLoss(g gitCall, branches, gone []string) loss {
	if g.Has("--remotes") {
		return loss{}
	}
	commits, ok := g.repo.CommitsOnlyOn(branches, gone, "")
	if !ok || len(commits) == 0 {
		return loss{nothing: ok && !d.movedRefs}
	}
	lost := loss{text: "It would leave on no branch " + counted("commit", "commits", commits)}
	// Only this profile passes on the answer, which takes several runs of git.
	if d.Profile == catalog.Relaxed && !d.movedRefs {
		unmerged := branches
		if len(branches) > 1 {
			unmerged = slices.DeleteFunc(slices.Clone(branches), func(branch string) bool {
				own, known := g.repo.CommitsOnlyOn([]string{branch}, slices.Concat(gone, branches), "")
				return known && len(own) == 0
			})
		}
		lost.nothing = g.repo.WereMerged(unmerged, slices.Concat(gone, branches))
	}
	return lost
}

func (d *detector) stashLoss(g gitCall, operands []string) loss {
	stashes, ok := g.repo.Stashes()
	if !ok || len(stashes) == 0 {
		return loss{nothing: ok && d.isSettled(d.index)}
	}
	if g.Operands[len(g.Operands)-len(operands)-1].Text == "drop" {
		n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(append(operands, "0")[0], "stash@{"), "}"))
		if err != nil || n < 0 || n >= len(stashes) {
			return loss{}
		}
		stashes = stashes[n : n+1]
	}
	return loss{text: "It would discard " + counted("stash", "stashes", stashes)}
}

// deletionLoss measures removing a directory, or all that is in one, by what git could not bring back.
func (d *detector) deletionLoss(t target, op effect.Op) loss {
	dir, everything := contentsOf(t)
	r, inGit := d.repoOf(dir.path)
	if _, exists := d.stat(dir); !exists && hole.None(dir.path) && !t.remote {
		return loss{nothing: !d.hasArrivals(dir.path) && !d.wasWritten(dir.path)}
	}
	if !inGit || t.remote {
		return loss{}
	}
	if holdsHistory := path.Base(dir.path) == ".git" || r.Root == dir.path && !r.IsLinked(); holdsHistory {
		return loss{}
	}
	unsaved, ok := r.Unsaved(dir.path, true)
	unsaved = withoutGenerated(unsaved)
	if !ok || len(unsaved) > maxMeasured {
		return loss{}
	}
	if (len(unsaved) == 0 || r.HasSubmodules()) && r.MayHideChangesBelow(dir.path) {
		return loss{}
	}
	var files []string
	for _, change := range unsaved {
		if change.Tree != ' ' || r.Root == dir.path { // the index has the rest, unless it goes with its worktree
			files = append(files, change.Path)
		}
	}
	// A wildcard skips dot files, and a plain rm skips directories.
	if len(files) == 0 || everything || op != effect.RemoveTree {
		return loss{nothing: len(unsaved) == 0 && !d.hasArrivals(dir.path) && !d.wasWritten(dir.path)}
	}
	return beyondGit(files)
}

func beyondGit(files []string) loss {
	lost := lossOfFiles("Git could not bring back ", files)
	lost.addsToMessage = true
	return lost
}

// claimTogether makes the findings on one command speak of all its targets, since a part would understate the loss.
func (d *detector) claimTogether(findings []Finding, targets []target, op effect.Op) {
	claim := sync.OnceValue(func() string {
		var files []string
		for _, t := range targets {
			if d.isDisposable(t) {
				continue
			}
			lost := d.deletionLoss(t, op)
			if lost.files == nil && !lost.nothing {
				return ""
			}
			files = append(files, lost.files...)
		}
		return beyondGit(files).text
	})
	for i, f := range findings {
		if f.measure != nil {
			findings[i].measure = func() loss {
				own := f.measure()
				own.text, own.addsToMessage = claim(), true
				return own
			}
		}
	}
}

// withoutGenerated drops the untracked files that a tool has made. It gives up once it has kept too many to measure.
func withoutGenerated(changes []repo.Change) (kept []repo.Change) {
	isGenerated := func(name string) bool {
		return junk.IsGenerated(name) || glob.MatchAny([]string{"*.pyc", ".DS_Store"}, name)
	}
	generated := "/" // the last such path, below which no name needs a look
	for _, change := range changes {
		if change.Untracked() && !strings.HasPrefix(change.Path, generated) {
			names := strings.Split(change.Path, "/")
			if i := slices.IndexFunc(names, isGenerated); i >= 0 {
				generated = strings.Join(names[:i+1], "/") + "/"
			}
		}
		if !change.Untracked() || !strings.HasPrefix(change.Path+"/", generated) {
			kept = append(kept, change)
		}
		if len(kept) > maxMeasured {
			break
		}
	}
	return kept
}
