package programs

// git's configuration can turn a plain push into a mirror, force it, or aim it at another branch than its namesake.
// Where it does, the push is reported a second time with all that spelled out, so that the same rules judge it.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

func (g gitProgram) pushAsConfigured() {
	call := g.call()
	if call.Has("--mirror|--delete|--dry-run") {
		return
	}
	remote, typed := g.pushRemote(), argv.Texts(call.From(2))
	var meant []string
	for _, refspec := range typed {
		meant = append(meant, g.mapped(remote, g.withBranchNamed(refspec)))
	}
	if len(typed) == 0 {
		meant = g.pushedByDefault(remote)
	}
	if call.Has("--set-upstream") {
		g.rememberPushed(remote, meant)
	}
	if slices.Equal(meant, typed) {
		return
	}
	words := slices.Clone(g.Words)
	for _, operand := range slices.Backward(call.Operands[1:]) {
		words = slices.Delete(words, 1+operand.Position, 2+operand.Position)
	}
	g.Report(slices.Concat(words, argv.Of(remote), argv.Of(meant...)))
}

// withBranchNamed fills in `$(git branch --show-current)`.
func (g gitProgram) withBranchNamed(refspec string) string {
	if !strings.Contains(refspec, hole.Branch) {
		return refspec
	}
	return strings.ReplaceAll(refspec, hole.Branch, cmp.Or(g.branch(), hole.Branch))
}

// rememberPushed notes that each pushed branch now tracks the one that it went to.
func (g gitProgram) rememberPushed(remote string, refspecs []string) {
	if len(refspecs) == 0 {
		refspecs = []string{"HEAD"}
	}
	for _, refspec := range refspecs {
		source, destination, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		if source == "HEAD" || source == "@" {
			source = g.branch()
		}
		g.rememberUpstream(source, remote, cmp.Or(destination, source))
	}
}

// pushRemote returns the remote that the push goes to.
func (g gitProgram) pushRemote() string {
	byOption, _ := g.call().Value("--repo")
	if named := cmp.Or(g.call().Operand(1), byOption); named != "" {
		return named
	}
	tracked, _ := g.upstream(g.branch())
	return cmp.Or(g.setting("branch."+g.branch()+".pushremote"), g.setting("remote.pushdefault"), tracked, "origin")
}

// pushedByDefault returns the arguments that a push with no refspec amounts to, or nil for just the current branch.
func (g gitProgram) pushedByDefault(remote string) []string {
	switch refspecs := g.settings("remote." + remote + ".push"); {
	case !gitformat.IsOff(g.setting("remote." + remote + ".mirror")):
		return []string{"--mirror"} // with --tags, newer versions of git then delete every branch
	case g.call().Has("--all|--tags"), slices.Equal(refspecs, []string{"HEAD"}):
	case len(refspecs) > 0:
		return refspecs
	case g.setting("push.default") == "matching":
		return []string{":"}
	case g.pushesToUpstream():
		if upstream := g.otherUpstream(g.branch()); upstream != "" {
			return []string{"HEAD:" + upstream}
		}
	}
	return nil
}

// mapped gives a branch that is pushed with no destination the one that is configured for it, and its force.
func (g gitProgram) mapped(remote, refspec string) string {
	if strings.ContainsAny(refspec, ":+") || refspec == "HEAD" || refspec == "@" {
		return refspec
	}
	branch := strings.TrimPrefix(refspec, "refs/heads/")
	ref := "refs/heads/" + branch
	for _, configured := range g.settings("remote." + remote + ".push") {
		mapping, isForced := strings.CutPrefix(configured, "+")
		source, destination, _ := strings.Cut(mapping, ":")
		starred, fits := glob.Stem(source, "*", ref)
		switch destination = strings.Replace(destination, "*", starred, 1); {
		case !fits || destination == "":
		case isForced:
			return "+" + refspec + ":" + destination
		case destination == ref:
			return refspec
		default:
			return refspec + ":" + destination
		}
	}
	if upstream := g.otherUpstream(branch); upstream != "" && g.pushesToUpstream() {
		return refspec + ":" + upstream
	}
	return refspec
}

func (g gitProgram) pushesToUpstream() bool {
	return slices.Contains([]string{"upstream", "tracking"}, g.setting("push.default"))
}

// otherUpstream returns the remote's branch that a branch tracks, or "" if that has the same name.
func (g gitProgram) otherUpstream(branch string) string {
	if _, upstream := g.upstream(branch); upstream != branch {
		return upstream
	}
	return ""
}
