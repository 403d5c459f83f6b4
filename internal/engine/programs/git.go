package programs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// An alias cannot replace one of these, so they are never looked up.
var gitCommands = []string{
	"add", "am", "annotate", "apply", "archive", "bisect", "blame", "branch", "bundle", "cat-file",
	"check-attr", "check-ignore", "check-ref-format", "checkout", "checkout-index", "cherry",
	"cherry-pick", "clean", "clone", "commit", "commit-tree", "config", "count-objects", "describe",
	"diff", "diff-files", "diff-index", "diff-tree", "difftool", "fast-export", "fetch", "filter-branch",
	"filter-repo", "for-each-ref", "format-patch", "fsck", "gc", "grep", "hash-object", "help", "init",
	"interpret-trailers", "lfs", "log", "ls-files", "ls-remote", "ls-tree", "maintenance", "merge",
	"merge-base", "merge-file", "merge-tree", "mergetool", "mktree", "mv", "name-rev", "notes",
	"pack-refs", "patch-id", "prune", "pull", "push", "range-diff", "read-tree", "rebase", "reflog",
	"remote", "repack", "replace", "rerere", "reset", "restore", "rev-list", "rev-parse", "revert", "rm",
	"shortlog", "show", "show-branch", "show-ref", "sparse-checkout", "stash", "status", "submodule",
	"subtree", "switch", "symbolic-ref", "tag", "update-index", "update-ref", "var", "verify-commit",
	"verify-pack", "verify-tag", "version", "whatchanged", "worktree", "write-tree",
}

// gitProgram is a call of git with a subcommand.
type gitProgram struct {
	*program
	// front is git and its own options, and rest the subcommand and its arguments.
	front, rest []argv.Word
	// dir is where the -C options lead.
	dir string
}

// git follows aliases, the subcommands that run a command, and what its configuration makes of a push.
func (p *program) git() {
	if len(p.call().Operands) == 0 {
		p.Print(hole.Any)
		return
	}
	g := p.asGit()
	g.follow()
	g.rememberChanges()
	if p.Captured {
		p.Print(g.printed())
	}
}

func (p *program) asGit() gitProgram {
	call := p.call()
	start := call.Operands[0].Position
	g := gitProgram{program: p, front: p.Words[:1+start], rest: p.args()[start:], dir: p.Dir}
	if touched, _ := infer.Git(call); touched.Dir != "" {
		g.dir = paths.Resolve(p.Dir, touched.Dir)
	}
	return g
}

func (g gitProgram) follow() {
	call := g.call()
	switch g.rest[0].Text {
	case "show", "cat-file":
		g.restoreByRedirect()
	case "apply":
		g.restoreByPatch()
	case "update-ref":
		g.deleteRefsFromStdin()
	case "push":
		g.pushAsConfigured()
	case "clean":
		const key = "clean.requireforce"
		if !call.Has("--force") && g.isChanged(key) && gitformat.IsOff(cmp.Or(g.setting(key), "true")) {
			g.Report(slices.Concat(g.front, argv.Of("clean", "--force"), g.rest[1:]))
		}
	case "rebase":
		for _, code := range call.Values("--exec") {
			g.With(Setup{Dir: g.dir, Maybe: true}).Shell(tools.Shell, code.Text, nil)
		}
	case "bisect":
		if call.Operand(1) == "run" {
			g.With(Setup{Dir: g.dir, Maybe: true}).Start(g.args()[call.Operands[1].Position+1:])
		}
	case "submodule":
		if call.Operand(1) == "foreach" && len(call.Operands) > 2 {
			command := g.args()[call.Operands[2].Position:]
			inside := g.With(Setup{Dir: path.Join(g.dir, hole.Some), Maybe: true})
			inside.Shell(tools.Shell, command[0].Text+argv.Quoted(command[1:]), nil)
		}
	default:
		g.alias()
	}
}

var branchQuestions = []string{
	"branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD", "symbolic-ref --short -q HEAD",
}

func (g gitProgram) printed() string {
	switch name := g.rest[0].Text; {
	case argv.Joined(g.rest) == "rev-parse --show-toplevel":
		return g.top() + "\n"
	case slices.Contains(branchQuestions, argv.Joined(g.rest)):
		return hole.Branch + "\n"
	case name == "ls-files", name == "diff" && g.call().Has("--name-only"):
		return hole.PathList + "\n"
	case name == "for-each-ref": // its format may spell a command for a shell, or for update-ref
		format, _ := g.call().Value("--format")
		if start, _, _ := strings.Cut(format, "%"); strings.Contains(start, " ") {
			return start + hole.Split + hole.OrElse
		}
	}
	return hole.Any
}

// deleteRefsFromStdin reports each `delete REF` line of `git update-ref --stdin` as the -d that it amounts to.
func (g gitProgram) deleteRefsFromStdin() {
	if !g.call().Has("--stdin") {
		return
	}
	for line := range strings.Lines(g.Stdin) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "delete" && g.Spend(1) {
			g.Report(slices.Concat(g.front, argv.Of("update-ref", "-d", words[1])))
		}
	}
}

// top returns the root of the work tree.
func (g gitProgram) top() string {
	if dir, found := g.Disk.Nearest(g.dir, ".git"); found && !g.Remote {
		return dir
	}
	return hole.Any
}

// alias follows the subcommand, if it is an alias.
func (g gitProgram) alias() {
	name := g.rest[0].Text
	expansion := g.expansionOf(name)
	if code, isShell := strings.CutPrefix(expansion, "!"); isShell {
		// Git runs these from the top of the work tree, and appends the arguments.
		g.With(Setup{Dir: g.top()}).Shell(tools.Shell, code+` "$@"`, g.rest)
		return
	}
	fields, err := shlex.Split(strings.ReplaceAll(expansion, " #", ` \#`))
	if err != nil || len(fields) == 0 || fields[0] == name {
		return
	}
	if _, inside, ok := g.Enter(expansion); ok {
		inside.Start(slices.Concat(g.front, argv.Of(fields...), g.rest[1:]))
	}
}

func (g gitProgram) expansionOf(name string) string {
	if slices.Contains(gitCommands, name) || !hole.None(name) {
		return ""
	}
	key := "alias." + strings.ToLower(name)
	if len(g.given(key)) > 0 || g.isChanged(key) || g.Disk.Files == nil || g.Remote {
		return g.setting(key)
	}
	return g.Disk.Files.GitAlias(g.dir, name)
}
