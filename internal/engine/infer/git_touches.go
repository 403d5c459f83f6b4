package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

const (
	branchPrefix = "refs/heads/"
	tagPrefix    = "refs/tags/"
)

// Git says what a call touches in its repository, and reports whether it is one of git.
func Git(call *tools.Invocation) (effect.Git, bool) {
	if call.Tool.Name != "git" {
		return effect.Git{}, false
	}
	g := readGit(call)
	touched := effect.Git{Subcommand: g.subcommand, Dir: g.dir, Elsewhere: g.actsElsewhere()}
	if g.doesNothing() {
		return touched, true
	}
	touched.Refs, touched.Stages, touched.RunsHooks = g.refs(), g.stages(), g.runsHooks()
	touched.Prunes, touched.TakesWorktree = g.prunes(), g.takesWorktree()
	if g.reach()&effect.Files != 0 {
		touched.Revisions = g.revisions()
	}
	if g.is("update-ref", "refs", "fetch", "pull") {
		touched.OtherRefs = g.Has("--stdin") || slices.ContainsFunc(touched.Refs, isOtherRef)
	}
	return touched, true
}

func isOtherRef(name string) bool {
	isUsual := strings.HasPrefix(name, branchPrefix) || strings.HasPrefix(name, tagPrefix) || name == "refs/stash"
	return !isUsual && (strings.HasPrefix(name, "refs/") || !hole.None(name))
}

func (g gitCall) refs() []string {
	named := g.From(1)
	switch g.subcommand {
	case "branch":
		switch {
		case g.Has("--remotes"):
			return prefixed("refs/remotes/", named)
		case g.Has("-d|-D|-m|-M|-c|-C"):
			return prefixed(branchPrefix, named)
		case g.Has("--force"):
			return prefixed(branchPrefix, first(named))
		}
	case "tag":
		switch {
		case g.Has("--delete"):
			return prefixed(tagPrefix, named)
		case g.Has("--force"):
			return prefixed(tagPrefix, first(named))
		}
	case "checkout", "switch", "worktree":
		return prefixed(branchPrefix, g.Values("-B|--force-create"))
	case "fetch", "pull":
		return g.fetchedInto()
	case "rebase": // the branch to rebase follows its upstream
		if g.Has("--root") {
			return prefixed(branchPrefix, named)
		}
		return prefixed(branchPrefix, g.From(2))
	case "update-ref":
		return argv.Texts(first(named))
	case "refs":
		if g.reach()&effect.Commits != 0 {
			return argv.Texts(g.From(2))
		}
	case "reset", "commit", "stash", "reflog", "gc", "prune", "repack":
	default:
		if g.reach()&effect.Commits != 0 { // it is not understood, so any operand may be one
			return argv.Texts(named)
		}
	}
	return nil
}

// fetchedInto returns the local refs that a fetch writes, which are the destinations of its refspecs.
func (g gitCall) fetchedInto() (refs []string) {
	for _, refspec := range g.From(2) {
		_, destination, _ := strings.Cut(refspec.Text, ":")
		if destination != "" && !strings.HasPrefix(destination, "refs/remotes/") {
			refs = append(refs, hole.Glob(destination))
		}
	}
	if g.Has("--prune-tags") {
		refs = append(refs, tagPrefix+hole.Star)
	}
	return refs
}

func (g gitCall) revisions() []string {
	isPath := func(operand argv.Operand) bool { return operand.AfterDashes }
	named := argv.Words(slices.DeleteFunc(slices.Clone(g.Operands[1:]), isPath))
	var revisions []string
	switch g.subcommand {
	case "clean", "rm", "mv", "apply", "am", "checkout-index", "update-index", "sparse-checkout", "worktree":
	case "restore":
		revisions = argv.Texts(g.Values("--source"))
	case "checkout", "switch": // either may make the branch from origin's
		revisions = append(argv.Texts(first(named)), prefixed("origin/", first(named))...)
	case "reset":
		revisions = argv.Texts(first(named))
	case "pull":
		revisions = prefixed(g.Operand(1)+"/", g.From(2))
	case "stash":
		if g.does("pop", "apply") {
			revisions = []string{cmp.Or(g.Operand(2), "stash")}
		}
	default:
		revisions = argv.Texts(append(named, g.Values("--onto")...))
	}
	if i := slices.Index(revisions, "-"); i >= 0 {
		revisions[i] = "@{-1}"
	}
	return slices.DeleteFunc(revisions, func(name string) bool { return !hole.None(name) || name == "origin/-" })
}

func (g gitCall) stages() effect.Staging {
	switch {
	case g.is("add", "stage") && g.Has("--force"), g.is("stash") && g.Has("--all"), g.is("update-index"):
		return effect.StagesIgnored
	case g.is("add", "stage", "commit"):
		return effect.StagesUnsaved
	case g.is("stash") && !g.does("drop", "clear", "list", "show", "pop", "apply", "branch"):
		return effect.StagesUnsaved
	}
	return effect.StagesNothing
}

func (g gitCall) prunes() bool {
	return g.is("gc", "prune", "repack", "maintenance") || g.is("reflog") && g.does("expire", "delete", "drop")
}

func (g gitCall) takesWorktree() bool {
	return g.is("worktree") && g.does("remove") && len(g.Operands) > 2
}

func (g gitCall) runsHooks() bool {
	if g.is("push") { // a commit runs two of its four hooks even with --no-verify
		return !g.Has("--no-verify")
	}
	return g.is("commit", "merge", "pull", "rebase", "cherry-pick", "revert", "am", "checkout", "switch", "hook")
}

func (g gitCall) actsElsewhere() bool {
	variables := []string{"GIT_DIR=?*", "GIT_WORK_TREE=?*", "GIT_INDEX_FILE=?*", "GIT_COMMON_DIR=?*", "GIT_NAMESPACE=?*"}
	for _, option := range g.own {
		movesWorkTree := option.Is("-c|--config-env") && glob.Match("core.worktree=*", strings.ToLower(option.Value.Text))
		if movesWorkTree || option.Is("--git-dir|--work-tree|--namespace") {
			return true
		}
	}
	if g.Process == nil {
		return false
	}
	pairs, _ := g.Process.Environ()
	return slices.ContainsFunc(pairs, func(pair string) bool { return glob.MatchAny(variables, pair) })
}

func first(words []argv.Word) []argv.Word { return words[:min(1, len(words))] }

func prefixed(prefix string, words []argv.Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, prefix+word.Text)
	}
	return texts
}
