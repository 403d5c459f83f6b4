package detectors

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/suggest"
	"github.com/shellbrake/shellbrake/parse"
)

// gitCall is a git command and the repository that it acts on.
type gitCall struct {
	*match.Scanned
	// subcommand is the first operand that is known.
	subcommand string
	dir        target
	// known is unset when nothing can be learned about that repository.
	repo  repo.Repo
	known bool
	// redirected is set when options or variables show git other files than those of dir.
	redirected bool
	// switchedTo is the branch that the line has switched to before it, or "".
	switchedTo string
	// isSettled reports whether the facts from before the line still hold when it runs.
	isSettled func() bool

	// rest are the operands after the subcommand, and stopped is what suggestions are made from.
	// Both are set only for a command that a rule matches.
	rest    []string
	stopped suggest.Stopped
}

// branch returns the branch that the command runs on, or "".
func (g gitCall) branch() string {
	if g.switchedTo == infer.PreviousBranch && g.known {
		return g.repo.BranchNamed(g.switchedTo)
	}
	return cmp.Or(g.switchedTo, g.repo.Branch())
}

// picksPaths reports whether a checkout or restore gets its paths from elsewhere than its operands.
func (g gitCall) picksPaths() bool { return g.Has("--patch|--pathspec-from-file") }

func (d *detector) gitCall(call *match.Scanned) gitCall {
	touched, _ := infer.Git(&call.Invocation)
	index := d.index
	g := gitCall{
		Scanned: call, subcommand: touched.Subcommand, dir: d.target(call.Command, touched.Dir, true),
		redirected: touched.Elsewhere || d.seesOtherFiles(call),
		isSettled:  func() bool { return d.isSettled(index) },
	}
	if _, exists := d.stat(g.dir); exists && !g.redirected {
		g.repo, g.known = d.repoOf(g.dir.path)
		g.repo.Dir = g.dir.path
	}
	g.switchedTo = d.switchedTo(g)
	return g
}

// seesOtherFiles reports whether git may be set up to find other files than it does when the guard asks it.
// A variable counts wherever the line sets it, since it may be exported already.
func (d *detector) seesOtherFiles(call *match.Scanned) bool {
	const options = "--literal-pathspecs|--noglob-pathspecs|--icase-pathspecs|--recurse-submodules"
	settings := []string{"core.excludesfile=*", "submodule.*", "include*"}
	variables := []string{"GIT_DIR", "GIT_*_DIR*", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_CONFIG*", "GIT_*PATHSPECS"}
	for name := range d.line.Variables {
		if glob.MatchAny(variables, name) {
			return true
		}
	}
	return call.Has(options) || slices.ContainsFunc(call.Values("-c|--config-env"), func(setting parse.Word) bool {
		return hole.StartsOpen(setting.Text) || glob.MatchAny(settings, strings.ToLower(setting.Text))
	})
}

// isNewRepo reports whether a directory is in a repository that the line has made in a place of no value.
// A new worktree shares its branches and stashes with the old ones, so it counts only if files alone are at stake.
func (d *detector) isNewRepo(dir target, onlyFiles bool) bool {
	candidates := d.newRepos
	if onlyFiles {
		candidates = slices.Concat(d.newRepos, d.newWorktrees)
	}
	return !dir.remote && slices.ContainsFunc(candidates, func(made string) bool {
		made = d.resolve(made, true)
		if !paths.Within(dir.path, made) || d.hasArrivals(made) {
			return false
		}
		_, hadRepo := d.stat(target{path: made + "/.git"})
		return d.isNew(made) || d.isScratch(made) && (!hadRepo || d.wasRemoved(made))
	})
}

func (d *detector) wasRemoved(dir string) bool {
	return slices.ContainsFunc(d.effects, func(e Effect) bool {
		return e.Op == effect.RemoveTree && paths.Within(dir, e.Path)
	})
}

// overwrittenPaths tells the paths of a checkout or restore from the revision that they come from.
func (d *detector) overwrittenPaths(g gitCall, operands []argv.Operand) (revision string, paths []parse.Word) {
	paths = argv.Words(operands)
	if sources := g.Values("--source"); len(sources) > 0 {
		return sources[len(sources)-1].Text, paths
	}
	if g.subcommand == "restore" || len(operands) == 0 || operands[0].AfterDashes {
		return "", paths
	}

	// Git takes the first word for a revision if it can be one.
	first := operands[0].Text
	_, exists := d.stat(d.pathIn(g, first))
	cannotBeRevision := first == "." || strings.HasPrefix(first, "./") || strings.HasPrefix(first, ":") ||
		strings.ContainsAny(hole.Show(first), `*?[\`) || strings.Contains(first, hole.PathList) ||
		g.Has("--ours|--theirs") && (len(operands) == 1 || g.known && !g.repo.IsRevision(first))
	if cannotBeRevision || exists && (!g.known || !g.repo.IsRevision(first)) {
		return "", paths
	}
	return first, paths[1:]
}

func (d *detector) pathIn(g gitCall, text string) target {
	return d.target(&parse.Command{Dir: g.dir.path, Remote: g.Remote}, text, false)
}

// isNamedFile reports whether a pathspec stands for one file.
func (d *detector) isNamedFile(g gitCall, word parse.Word) bool {
	mode, _ := d.stat(d.pathIn(g, word.Text))
	return !mode.IsDir() && hole.None(word.Text) && !strings.ContainsAny(word.Text, `*?[\:`)
}

// overwritesNothing reports whether a checkout is of named, unmodified files, or picks a side of a conflict.
func (d *detector) overwritesNothing(g gitCall, revision string, paths []parse.Word) bool {
	if !g.known {
		return false
	}
	isPattern := func(word parse.Word) bool { return !d.isNamedFile(g, word) }
	if !g.Has("--ours|--theirs") && slices.ContainsFunc(paths, isPattern) {
		return false
	}
	lost := d.overwriteLoss(g, revision, paths)
	if !lost.nothing && lost.text == "" && revision != "" && !g.repo.IsRevision(revision) {
		// It may yet be fetched. Whatever it holds, committed and unmodified files lose nothing to it.
		lost, revision = d.discardLoss(g, discard{revision: "HEAD", pathspecs: argv.Texts(paths)}), ""
	}
	return lost.nothing && !slices.ContainsFunc(paths, func(word parse.Word) bool {
		// A path that git does not know suggests that the command is meant for another place than it seems.
		file := d.pathIn(g, word.Text).path
		return !g.Has("--ours|--theirs") && !g.repo.Tracks(file) && (revision == "" || !g.repo.Holds(revision, file))
	})
}
