package detectors

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// matched is a command that a rule's description fits.
type matched struct {
	*match.Scanned
	Hit  tools.Hit
	Rule *catalog.Rule
}

// reasoning has the last word on whether a rule holds where its description fits. It may add to the finding.
type reasoning struct {
	id string
	// onCommand is for a rule of type command, and onPath for one of type path_access.
	onCommand func(*detector, matched, *Finding) bool
	onPath    func(*detector, Effect, target, *Finding) bool
}

// reasoners lists the rules that need more than their description in the catalog.
var reasoners = [...]reasoning{
	{id: "disk.write-device", onPath: writesContent},
	{id: "files.crontab-replace", onCommand: replacesCrontab},
	{id: "files.permissions", onCommand: changesSystemModes},
	{id: "files.precious", onPath: losesPreciousFile},
	{id: "files.rsync-delete", onCommand: syncDeletes},
	{id: "files.shred", onCommand: shredsKeptFiles},
	{id: "git.branch-force-delete", onCommand: deletesBranches},
	{id: "git.checkout-force", onCommand: switchesByForce},
	{id: "git.checkout-paths", onCommand: overwritesPaths},
	{id: "git.clean", onCommand: cleans},
	{id: "git.extras-discard", onCommand: isInKeptRepo},
	{id: "git.filter-history", onCommand: isInKeptRepo},
	{id: "git.gc-prune", onCommand: isInKeptRepo},
	{id: "git.push-force", onCommand: rewritesRemote},
	{id: "git.push-lease", onCommand: rewritesRemote},
	{id: "git.push-lease-protected", onCommand: rewritesProtected},
	{id: "git.reflog-expire", onCommand: isInKeptRepo},
	{id: "git.reset-hard", onCommand: resets},
	{id: "git.restore", onCommand: overwritesPaths},
	{id: "git.rm-force", onCommand: removesByForce},
	{id: "git.stash-drop", onCommand: dropsStashes},
	{id: "git.submodule-deinit-force", onCommand: isInKeptRepo},
	{id: "git.update-ref-delete", onCommand: isInKeptRepo},
	{id: "git.worktree-remove-force", onCommand: removesWorktree},
	{id: "git.write-internals", onPath: changesGitInternals},
	{id: "guard.agent-settings", onPath: changesSettings},
	{id: "guard.agent-without-hooks", onCommand: startsWithoutHooks},
	{id: "guard.files", onPath: isInUse},
	{id: "guidance.gh-api", onCommand: hasEquivalent},
	{id: "http.delete", onCommand: deletesOverHTTP},
	{id: "kubectl.delete", onCommand: deletesLastingKind},
	{id: "mcp.delete", onCommand: namesDeletion},
	{id: "performance.grep_suggestion", onCommand: standsAlone},
	{id: "powershell.http-delete", onCommand: deletesOverHTTP},
	{id: "prisma.reset", onCommand: resetsRealDatabase},
	{id: "process.kill-found", onCommand: killsByName},
	{id: "process.remove-containers", onCommand: takesEveryContainer},
	{id: "redis.delete-all", onCommand: deletesEveryKey},
	{id: "secrets.print", onCommand: printsToConversation},
	{id: "ship.push-protected", onCommand: updatesProtectedBranch},
	{id: "sql.schema-push", onCommand: pushesToSharedHost},
	{id: "terraform.auto-approve", onCommand: skipsApproval},
	{id: "terraform.destroy", onCommand: destroysInfrastructure},
	{id: "windows.mirror", onCommand: mirrorsOverKeptFiles},
}

func reasoningOf(id string) reasoning {
	for _, r := range &reasoners {
		if r.id == id {
			return r
		}
	}
	return reasoning{}
}

// holds reports whether a rule that matches really objects.
func (d *detector) holds(m matched, f *Finding) bool {
	holds := reasoningOf(m.Rule.ID).onCommand
	return holds == nil || holds(d, m, f)
}

func changesSystemModes(d *detector, m matched, _ *Finding) bool {
	return slices.ContainsFunc(m.Hit.Rest, func(o argv.Operand) bool {
		// The /f of takeown is a switch, and not the drive F:.
		isSwitch := glob.MatchAny([]string{"/?", "//?"}, o.Text) &&
			glob.MatchAny([]string{"icacls*", "takeown*"}, strings.ToLower(m.Name()))
		return !isSwitch && d.isSystemOrHome(d.target(m.Command, o.Text, true))
	})
}

// replacesCrontab reports whether a new crontab is not made from a listing of the old one.
func replacesCrontab(d *detector, m matched, _ *Finding) bool {
	isSpelledOut := m.Input != "" && hole.None(m.Input)
	return isSpelledOut || !slices.ContainsFunc(d.recentCommands(), func(c *parse.Command) bool {
		return c.Name() == m.Name() && match.Read(c, m.Tool).Has("-l")
	})
}

func shredsKeptFiles(d *detector, m matched, _ *Finding) bool {
	return slices.ContainsFunc(m.Hit.Rest, func(o argv.Operand) bool {
		return !d.isDisposable(d.target(m.Command, o.Text, true))
	})
}

func hasEquivalent(_ *detector, m matched, f *Finding) bool { return adviseOnAPI(m.Scanned, m.Hit, f) }

// standsAlone reports whether a command starts a line that has no pipe.
func standsAlone(d *detector, _ matched, _ *Finding) bool {
	return d.index == 0 && !slices.ContainsFunc(d.line.Commands, func(c *parse.Command) bool { return c.Stage > 0 })
}

// skipsApproval reports whether Terraform is given its approval: by the option, its input or a variable.
func skipsApproval(_ *detector, m matched, f *Finding) bool {
	adviseOnCDKTF(m, f)
	pairs, _ := m.Environ()
	return !slices.Contains([]string{"terraform", "tofu"}, m.Name()) || m.Has("-auto-approve") ||
		strings.HasPrefix(m.Input, "yes") ||
		slices.ContainsFunc(pairs, func(pair string) bool { return glob.Match("TF_CLI_ARGS*-auto-approve*", pair) })
}
