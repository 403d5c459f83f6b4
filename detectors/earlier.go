package detectors

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	targets "github.com/shellbrake/shellbrake/internal/engine/target"
	"github.com/shellbrake/shellbrake/parse"
)

// Earlier is what a conversation's earlier calls have left behind that bears on later ones.
type Earlier struct {
	// FirstCommit is where history stood when the conversation first set out to commit. It is zero if it never has.
	FirstCommit Baseline `json:"first_commit,omitzero"`
	// Tunnels are those that it has opened.
	Tunnels []Tunnel `json:"tunnels,omitempty"`
}

// Tunnel is a port on this machine that leads to another.
type Tunnel = targets.Tunnel

// Hop is one name on a Tunnel's way.
type Hop = targets.Hop

// Baseline is a moment, and the commit that was checked out then, if any.
type Baseline struct {
	Time time.Time `json:"time"`
	Head string    `json:"head"`
}

func (d *detector) earlierCalls() Earlier {
	if d.Earlier == nil {
		return Earlier{}
	}
	return d.Earlier()
}

// Leaves returns Options.Earlier for the calls that follow the line, and whether the line changes it. It may run git.
func (r Report) Leaves(now time.Time) (after Earlier, changes bool) {
	d := r.detector
	committer := slices.IndexFunc(d.line.Commands, d.mayCommit)
	opensTunnel := d.targets.resolver.OpensTunnel()
	if committer < 0 && !opensTunnel {
		return Earlier{}, false
	}
	after = d.earlierCalls()
	if committer >= 0 && after.FirstCommit.Time.IsZero() {
		after.FirstCommit, changes = Baseline{now, d.headFor(d.line.Commands[committer])}, true
	}
	if opensTunnel {
		after.Tunnels, changes = d.targets.resolver.Tunnels(), true
	}
	return after, changes
}

// mayCommit reports whether a command may put the conversation's own work into a commit.
func (d *detector) mayCommit(c *parse.Command) bool {
	if c.Name() == "" || c.Remote {
		return false
	}
	if c.Name() == "git" || c.Name() == "git.exe" {
		git, _ := d.gitOf(c)
		return slices.Contains([]string{"commit", "commit-tree", "am", "merge", "rebase", "cherry-pick", "revert"},
			git.Subcommand)
	}
	// As in `jj commit`, `npx cz` and the MCP tool git_commit.
	return slices.ContainsFunc(argv.Texts(c.Words[:min(len(c.Words), 3)]), func(word string) bool {
		return glob.MatchAny([]string{"commit", "*_commit", "cz", "git-cz", "jj", "gt"}, strings.ToLower(word))
	})
}

func (d *detector) headFor(c *parse.Command) string {
	git, _ := d.gitOf(c)
	r, inGit := d.repoOf(d.target(c, cmp.Or(git.Dir, "."), true).path)
	if !inGit {
		return ""
	}
	return r.Head()
}
