package programs

// Earlier calls on a line may change git's settings or its branch, which the real git cannot tell yet. Each such
// change is kept on the line's model of the disk, under a name that no file could have, for one scope: a repository,
// or the user's own settings.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
)

// userScope holds in every repository.
const userScope = ""

// These are remembered beside the settings.
const (
	// The two branches have no value while they are the one that the line started on.
	currentBranchKey  = "current branch"
	previousBranchKey = "previous branch"
	// madeFromKey marks a work tree that the line has made. Its value is the one whose settings it has.
	madeFromKey = "made from"
	// startKey goes before a new branch's name. Its values are the two halves of a start such as origin/main.
	startKey = "start of "
)

func memoryFile(scope, key string) string { return hole.Some + scope + "\x00" + key }

func (g gitProgram) remember(scope, key string, values ...string) {
	g.Disk.Apply(disk.Change{
		Op: effect.Overwrite, Path: memoryFile(scope, key), Origin: effect.FromStdin, Text: strings.Join(values, "\x00"),
	})
}

func (g gitProgram) remembered(scope, key string) (values []string, changed bool) {
	text, changed := g.Disk.Written(memoryFile(scope, key))
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), changed
}

// rememberChanges notes what the call changes, for the rest of the line.
func (g gitProgram) rememberChanges() {
	switch g.rest[0].Text {
	case "config":
		g.rememberConfig()
	case "remote":
		g.rememberRemote()
	case "init", "clone", "worktree":
		g.rememberWorkTree()
	case "switch", "checkout", "rebase":
		g.rememberSwitch()
	case "branch":
		g.rememberBranch()
	}
}

func (g gitProgram) rememberConfig() {
	call := g.call()
	action, operands := call.Operand(1), call.From(1)
	if slices.Contains([]string{"set", "unset"}, action) {
		operands = operands[1:]
	}
	if len(operands) == 0 || action == "get" || call.Has("--get|--get-all|--get-regexp") {
		return
	}
	scope := g.localScope()
	switch file, isNamed := call.Value("--file"); {
	case strings.HasSuffix(file, ".git/config"):
	case call.Has("--global|--system"), strings.HasSuffix(file, ".gitconfig"), strings.HasSuffix(file, "git/config"):
		scope = userScope
	case isNamed: // git does not read it
		return
	}
	switch key := gitformat.NewSetting(operands[0].Text, "").Key; {
	case action == "unset" || call.Has("--unset|--unset-all"):
		g.remember(scope, key)
	case len(operands) > 1 && call.Has("--add|--append"):
		g.remember(scope, key, append(g.storedIn(scope, key), operands[1].Text)...)
	case len(operands) > 1:
		g.remember(scope, key, operands[1].Text)
	}
}

func (g gitProgram) rememberRemote() {
	call, scope := g.call(), g.localScope()
	remote, keys := "remote."+call.Operand(2), []string{".url", ".mirror", ".push"}
	switch call.Operand(1) {
	case "add":
		g.remember(scope, remote+".url", call.Operand(3))
		if mode, mirrors := call.Value("--mirror"); mirrors && mode != "fetch" {
			g.remember(scope, remote+".mirror", "true")
		}
	case "rename":
		for _, key := range keys {
			g.remember(scope, "remote."+call.Operand(3)+key, g.storedIn(scope, remote+key)...)
		}
	case "remove", "rm":
		for _, key := range keys {
			g.remember(scope, remote+key)
		}
	}
}

// rememberWorkTree notes a new repository, or a new work tree of this one.
func (g gitProgram) rememberWorkTree() {
	call := g.call()
	uses := infer.Of(call, g).Uses
	if len(uses) == 0 {
		return
	}
	made := paths.Resolve(g.Dir, uses[0].File.Text)
	if g.rest[0].Text == "worktree" {
		g.remember(made, madeFromKey, g.repository())
		created, isNew := call.Value("-b|-B")
		g.remember(made, currentBranchKey, cmp.Or(created, call.Operand(3), path.Base(made)))
		if isNew {
			g.rememberStart(created, call.Operand(3))
		}
		return
	}
	g.remember(made, madeFromKey, made)
	if g.rest[0].Text == "init" {
		return
	}
	named, _ := call.Value("--origin")
	scope, remote := g.scopeOf(made), "remote."+cmp.Or(named, "origin")
	g.remember(scope, remote+".url", call.Operand(1))
	if call.Has("--mirror") {
		g.remember(scope, remote+".mirror", "true")
	}
	for _, given := range call.Values("--config") {
		setting := gitformat.ParseSetting(given.Text, "=")
		g.remember(scope, setting.Key, setting.Value)
	}
}

func (g gitProgram) rememberSwitch() {
	call, tree := g.call(), g.workTree()
	branch := infer.AfterGit(call, g).SwitchedTo
	if branch == "" {
		return
	}
	previous, switched := g.remembered(tree, previousBranchKey)
	if branch == infer.PreviousBranch && switched {
		branch = strings.Join(previous, "")
	}
	left, _ := g.remembered(tree, currentBranchKey)
	g.remember(tree, previousBranchKey, left...)
	g.remember(tree, currentBranchKey, branch)
	if call.Has("-b|-B|--create|--force-create|--track") {
		g.rememberStart(branch, call.Operand(1))
	}
}

func (g gitProgram) rememberBranch() {
	call := g.call()
	switch upstream, isGiven := call.Value("--set-upstream-to"); {
	case isGiven:
		remote, name, _ := strings.Cut(upstream, "/")
		g.rememberUpstream(cmp.Or(call.Operand(1), g.branch()), remote, name)
	case call.Has("--unset-upstream"):
		g.rememberUpstream(cmp.Or(call.Operand(1), g.branch()), "", "")
	case len(call.Options) == 0 || call.Has("--track"):
		g.rememberStart(call.Operand(1), call.Operand(2))
	}
}

// rememberStart notes where a new branch starts. Whether it tracks that takes a run of git, which can wait for a push.
func (g gitProgram) rememberStart(branch, start string) {
	switch remote, name, hasSlash := strings.Cut(start, "/"); {
	case !hasSlash || g.call().Has("--no-track"):
	case g.call().Has("--track"):
		g.rememberUpstream(branch, remote, name)
	default:
		g.remember(g.localScope(), startKey+branch, remote, name)
	}
}

func (g gitProgram) rememberUpstream(branch, remote, name string) {
	g.remember(g.localScope(), startKey+branch)
	g.remember(g.localScope(), "branch."+branch+".remote", remote)
	g.remember(g.localScope(), "branch."+branch+".merge", name)
}
