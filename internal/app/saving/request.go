package saving

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/parse"
)

// requester turns a call's effects into what has to be saved.
type requester struct {
	timeline.Request
	// home and project have their links resolved, and are spelled as the engine's paths are.
	home, project string
	isShell       bool
	decision      config.Decision
	facts         *workspace.Workspace
	// doomed are the named paths that the call deletes or overwrites, and how.
	doomed map[string]effect.Op
	// hasUnknownTarget is set if the call writes to a path that only running it would reveal.
	hasUnknownTarget bool
	// lastWord is the latest one whose links were looked for. A wildcard gives many effects with the same word.
	lastWord string
}

func (s *Saver) request(d config.Decision, needs timeline.Coverage) *requester {
	home, _ := os.UserHomeDir()
	q := &requester{
		Request: timeline.Request{
			Project: workspace.RealPath(s.Project), Agent: string(s.Call.Client), Conversation: s.Call.Session,
			Command: s.Shown, Key: s.Key, Outlives: s.Call.Outlives || outlives(d), Needs: needs,
		},
		home: resolved(home), project: resolved(s.Project), isShell: s.Call.Kind == agent.Shell,
		decision: d, facts: s.Facts, doomed: map[string]effect.Op{},
	}
	for _, e := range d.Report.Effects {
		if e.Writes() && !e.Command.Remote {
			q.addEffect(e)
		}
	}
	for _, u := range d.Report.Unnamed() {
		if !IsShellbrake(u.Command) { // an undo keeps its own record
			q.addUnnamed(u)
		}
	}
	for _, c := range d.Line.Commands {
		if !c.Remote {
			q.addMadeFolders(c)
			q.addRepository(c)
		}
	}
	// An unknown target is mostly one that another command of the line has listed.
	if q.hasUnknownTarget && len(q.Sweep) > 0 {
		for _, c := range d.Line.Commands {
			q.addArguments(c)
		}
	}
	if i := slices.IndexFunc(q.InPlace, s.excludes); i >= 0 && q.isShell {
		q.Command = timeline.Withheld(q.InPlace[i])
	}
	for _, list := range []*[]string{&q.Paths, &q.InPlace, &q.Scratch, &q.Sweep} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return q
}

func (q *requester) isEmpty() bool { return len(q.Paths)+len(q.Scratch)+len(q.Sweep)+len(q.Shred) == 0 }

// IsShellbrake reports whether a command is this program, under either of its names.
func IsShellbrake(c *parse.Command) bool {
	return c.Name() == "shellbrake" || c.Name() == "git-guardian.sh"
}

func (q *requester) addUnnamed(u detectors.Unnamed) {
	c := u.Command
	if git, isGit := q.decision.Report.Git(c); isGit && hole.None(u.Dir) {
		q.addGit(u, git)
		return
	}
	// A write with a hole in its path is sure to land in the folder, wherever that is.
	var writes []detectors.Effect
	for _, e := range q.decision.Report.Effects {
		if e.Command == c && e.Writes() && !hole.None(e.Path) {
			writes = append(writes, e)
		}
	}
	if slices.ContainsFunc(writes, func(e detectors.Effect) bool { return e.Op == effect.Shred }) {
		q.Shred = append(q.Shred, paths.Native(paths.KnownFolder(u.Dir)))
		return
	}
	if len(writes) > 0 && u.Reach == effect.Files && !slices.ContainsFunc(writes, isMissed) {
		if q.isOutput(u.Dir) {
			q.Scratch = append(q.Scratch, paths.Native(u.Dir))
		}
		return
	}
	q.Sweep = append(q.Sweep, q.Project)
	if hole.None(u.Dir) && (len(writes) > 0 && u.Dir != c.Dir || q.isWorkFolder(u.Dir)) {
		q.Sweep = append(q.Sweep, paths.Native(u.Dir))
	}
	q.addArguments(c)
	q.addNamedInCode(c)
	if slices.Contains(compressors, c.Name()) { // any file may be among those that it is given
		q.NoLink = append(q.NoLink, q.Sweep...)
	}
}

func isMissed(e detectors.Effect) bool { return !e.Disposable() }

func (q *requester) addGit(u detectors.Unnamed, git effect.Git) {
	dir := paths.Native(u.Dir)
	q.Sweep = append(q.Sweep, dir)
	for _, revision := range git.Revisions {
		q.addOverwrittenOutput(u.Dir, revision)
	}
	q.Revisions = append(q.Revisions, git.Revisions...)
	// Even without -x: an earlier step of the line may have changed what is ignored.
	q.CleansIgnored = q.CleansIgnored || git.Subcommand == "clean" || git.Stages == effect.StagesIgnored
	if git.TakesWorktree {
		q.addWorktree(paths.Resolve(u.Command.Dir, git.Dir), u.Dir)
	}
}

// addOverwrittenOutput adds the files that a revision has and the index lacks. git writes over them without a word
// if they are ignored, and a sweep leaves out those that look like output.
func (q *requester) addOverwrittenOutput(dir, revision string) {
	if revision == "HEAD" {
		return
	}
	root := q.facts.FindProject(paths.Native(dir), "").Root
	listing, _ := q.facts.Git(dir, "diff-index", "--cached", "--name-only", "-z", "--diff-filter=D", "--end-of-options", revision, "--")
	for name := range strings.SplitSeq(listing, "\x00") {
		if file := filepath.Join(root, name); isRegular(file) && !isGenerated(name) {
			q.Scratch = append(q.Scratch, file)
		}
	}
}

// addWorktree adds a worktree that is removed. It goes whole, with its committed files and its place in the repository.
// git finds it by its path, or by the end of that.
func (q *requester) addWorktree(gitDir, named string) {
	trees := []string{named}
	ending := "/" + strings.TrimPrefix(named, resolved(paths.Native(gitDir))+"/")
	listing, _ := q.facts.Git(gitDir, "worktree", "list", "--porcelain")
	for line := range strings.SplitSeq(listing, "\n") {
		if tree, ok := strings.CutPrefix(line, "worktree "); ok && strings.HasSuffix(tree, ending) {
			trees = append(trees, resolved(tree))
		}
	}
	for _, tree := range trees {
		if found, ok := workspace.RepositoryAt(paths.Native(tree)); ok && found.GitDir != found.CommonDir {
			q.Paths, q.Sweep = append(q.Paths, found.Root), append(q.Sweep, found.Root)
		}
	}
}

// addsToRepository reports whether git may change the index or a ref without losing anything, which a rewind takes back.
func addsToRepository(git effect.Git) bool {
	return slices.Contains([]string{"add", "stage", "commit", "branch", "tag", "switch", "checkout"}, git.Subcommand)
}

// addRepository sweeps for a call of git that is harmless in itself, but adds something or runs hooks.
func (q *requester) addRepository(c *parse.Command) {
	git, _ := q.decision.Report.Git(c)
	dir := paths.Resolve(c.Dir, git.Dir)
	if !hole.None(dir) {
		dir = q.project
	}
	if addsToRepository(git) || git.RunsHooks && q.facts.HasHooks(paths.Native(dir)) {
		q.Sweep = append(q.Sweep, paths.Native(dir))
	}
}

// isWorkFolder reports whether a program that runs in a folder may be expected to change the person's work there.
// Hidden folders in the home hold settings, caches and keys, which must not be copied on a guess.
func (q *requester) isWorkFolder(dir string) bool {
	if q.isInProject(dir) {
		return true
	}
	if paths.Within(dir, q.home) {
		return !strings.Contains(strings.TrimPrefix(dir, q.home), "/.")
	}
	_, err := os.Lstat(filepath.Join(paths.Native(dir), ".git"))
	return err == nil
}

func (q *requester) isInProject(file string) bool {
	return paths.Within(file, q.project) && q.project != q.home
}
