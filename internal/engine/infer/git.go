package infer

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// gitCall is a call of git. Its operands start with the subcommand.
type gitCall struct {
	tools.Invocation
	// own are the options in front of the subcommand, and dir is where their -C lead, or "".
	own             []argv.Option
	dir, subcommand string
	// isVague is set if words that are not known come first. They may be nothing, options or the real subcommand.
	isVague bool
}

func readGit(call *tools.Invocation) gitCall {
	g := gitCall{Invocation: *call, own: call.Options}
	if i := slices.IndexFunc(call.Operands, func(o argv.Operand) bool { return hole.None(o.Text) }); i >= 0 {
		g.Operands, g.subcommand = call.Operands[i:], call.Operand(i)
		g.own = slices.DeleteFunc(slices.Clone(g.own), func(o argv.Option) bool { return o.Next > g.Operands[0].Position })
	}
	g.isVague = !hole.None(call.Operand(0))
	for _, option := range g.own {
		if option.Is("-C") && option.Value.Text != "" {
			g.dir = g.file(option.Value).Text
		}
	}
	return g
}

// is reports whether the subcommand is one of these.
func (g gitCall) is(subcommands ...string) bool { return slices.Contains(subcommands, g.subcommand) }

// does reports whether the word after the subcommand is one of these.
func (g gitCall) does(actions ...string) bool { return slices.Contains(actions, g.Operand(1)) }

func (g gitCall) doesNothing() bool {
	return len(g.Operands) == 0 || g.WantsHelp() || g.Has("--dry-run")
}

// git says what a subcommand does to the files that it names, the work tree, the index and the refs.
func git(e *Effects, call *tools.Invocation, place Resolver) {
	e.Reach, e.Dirs = 0, nil
	g := readGit(call)
	if g.doesNothing() {
		return
	}
	e.Reach = effect.Anything | effect.Commits
	if !g.isVague {
		e.Reach, e.Uses = g.reach(), append(e.Uses, g.uses(place)...)
	}
	switch trees := g.Values("--work-tree"); {
	case g.takesWorktree():
		e.Dirs = []string{g.file(g.Operands[2].Word).Text}
	case len(trees) > 0:
		e.Dirs = []string{g.file(trees[0]).Text}
	case g.dir != "":
		e.Dirs = []string{g.dir}
	}
}

// file gives a path as seen from the command's working directory.
func (g gitCall) file(word argv.Word) argv.Word {
	if g.dir != "" {
		word.Text = paths.Join(g.dir, word.Text)
	}
	return word
}

// These lose no file, staged content or commit. Hooks aside, they only read or add.
var harmlessGit = []string{
	"add", "stage", "annotate", "archive", "blame", "bundle", "cat-file", "check-attr", "check-ignore",
	"cherry", "clone", "config", "count-objects", "describe", "diff", "diff-files", "diff-index",
	"diff-tree", "for-each-ref", "format-patch", "fsck", "grep", "hash-object", "help", "init", "log",
	"ls-files", "ls-remote", "ls-tree", "merge-base", "merge-tree", "name-rev", "push", "range-diff",
	"remote", "rev-list", "rev-parse", "shortlog", "show", "show-branch", "show-ref", "status", "var",
	"verify-commit", "verify-tag", "version", "whatchanged", "write-tree",
}

func (g gitCall) reach() effect.Reach {
	const rewrites = effect.Refs | effect.Commits
	when := func(condition bool, reach effect.Reach) effect.Reach {
		if condition {
			return reach
		}
		return 0
	}
	switch g.subcommand {
	case "commit":
		return when(g.Has("--amend"), rewrites)
	case "branch":
		return when(g.Has("-d|-D|--force|-m|-M|-C"), rewrites)
	case "tag":
		return when(g.Has("-d|-f|--force"), rewrites)
	case "fetch": // only a refspec with a destination writes a local branch
		hasDestination := func(refspec argv.Word) bool { return strings.Contains(refspec.Text, ":") }
		return when(g.Has("--prune-tags|-P|--force|-f") || slices.ContainsFunc(g.From(2), hasDestination), rewrites)
	case "reflog":
		return when(g.prunes(), rewrites)
	case "refs":
		return when(g.does("delete", "update", "rename", "migrate"), rewrites)
	case "stash":
		return when(!g.does("list", "show"), effect.Anything) | when(g.does("drop", "clear", "pop", "branch"), effect.Commits)
	case "worktree":
		return when(g.does("remove", "move"), effect.Files|effect.Index) | when(g.Has("-B"), rewrites)
	case "checkout", "switch": // a new branch at HEAD changes no file
		startsAtHead := g.Has("-b|--create") && len(g.Operands) == 1 && !g.Has("--force|--discard-changes")
		return when(!startsAtHead, effect.Anything) | when(g.Has("-B|--force-create"), effect.Commits)
	case "clean":
		return effect.Files
	case "restore", "rm", "mv", "apply", "checkout-index", "read-tree", "update-index", "sparse-checkout":
		return effect.Files | effect.Index
	case "update-ref", "gc", "prune", "repack", "replace":
		return rewrites
	case "merge", "cherry-pick", "revert", "am", "submodule", "bisect":
		return effect.Anything
	}
	return when(!slices.Contains(harmlessGit, g.subcommand), effect.Anything|effect.Commits)
}

func (g gitCall) uses(place Resolver) (uses []effect.Use) {
	add := func(use effect.Use, files ...argv.Word) {
		for _, file := range files {
			use.File = g.file(file)
			uses = append(uses, use)
		}
	}
	switch operands := g.From(1); g.subcommand {
	case "init", "clone", "worktree":
		if dir, makes := g.newRepository(); makes {
			add(effect.Use{Op: effect.MakeDir}, argv.Word{Text: dir})
		}
	case "rm":
		if !g.Has("--cached") {
			add(effect.Use{Op: effect.Remove, Tracked: true}, operands...)
		}
	case "mv":
		for _, source := range operands[:max(0, len(operands)-1)] {
			landing, op := operands[len(operands)-1], effect.Append
			if len(operands) > 2 || isDir(g.file(landing).Text, place) {
				landing.Text = path.Join(landing.Text, path.Base(source.Text))
			}
			if g.Has("-f|--force") {
				op = effect.Overwrite
			}
			add(effect.Use{Op: effect.Move, Tracked: true}, source)
			add(effect.Use{Op: op, Origin: effect.Moved, From: g.file(source).Text}, landing)
		}
	case "checkout", "restore":
		for _, operand := range g.Operands[1:] {
			name := g.file(operand.Word).Text
			isPath := operand.AfterDashes || g.subcommand == "restore" || hole.None(name) && place.Exists(name)
			if isPath && !place.IsDir(name) && (!g.Has("--staged") || g.Has("--worktree")) {
				add(effect.Use{Op: effect.Overwrite, Tracked: true}, operand.Word)
			}
		}
	case "config":
		if len(operands) > 1 && !g.Has("--get|--get-all|--get-regexp") && g.Operand(1) != "get" {
			add(effect.Use{Op: effect.Edit}, g.Values("--file")...)
		}
	default:
		if g.Has("--no-index") { // it shows any two files
			add(effect.Use{Op: effect.Read}, operands...)
		}
		add(effect.Use{Op: effect.Overwrite}, g.Values("--output")...)
	}
	return uses
}

// newRepository returns the directory that `git init`, `git clone` or `git worktree add` fills.
func (g gitCall) newRepository() (dir string, makes bool) {
	switch {
	case g.subcommand == "worktree":
		return g.Operand(2), g.does("add")
	case g.subcommand == "init":
		return cmp.Or(g.Operand(1), "."), true
	case len(g.Operands) > 2:
		return g.Operand(2), true
	}
	dir = strings.TrimSuffix(path.Base(g.Operand(1)), ".git")
	if g.Has("--bare|--mirror") {
		dir += ".git"
	}
	return dir, true
}
