package config

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// isExcepted reports whether one of a rule's exceptions lifts its verdict.
func (m *matcher) isExcepted(v Verdict, exceptions []schema.Exception) bool {
	return slices.ContainsFunc(exceptions, func(e schema.Exception) bool {
		return (e.Name == "" || m.Tool.isSurely(e.Name)) &&
			(!e.InProject || RunsIn(v.Command, m.roots.Project)) &&
			(e.Paths == nil || m.isAboutPath(v, e.Paths)) &&
			(e.Match == nil || slices.ContainsFunc(e.Match, func(spec tools.Spec) bool {
				return m.isOnRoute(v, spec, e.Exact)
			}))
	})
}

// isAboutPath goes by where the path leads, so that a link cannot carry an exception elsewhere.
func (m *matcher) isAboutPath(v Verdict, globs []string) bool {
	if v.path == "" || hole.Open(v.path) {
		return false
	}
	if v.Command.Remote { // this machine's project and home mean nothing there
		return slices.ContainsFunc(globs, func(pattern string) bool { return glob.Match(pattern, hole.Show(v.path)) })
	}
	roots := match.Roots{Home: realPath(m.roots.Home), Project: realPath(m.roots.Project)}
	return slices.ContainsFunc(globs, func(pattern string) bool { return roots.Path(pattern, hole.Show(v.path)) })
}

// RunsIn reports whether a command, or the one that starts it on another host, surely runs in a directory or below it.
func RunsIn(c *parse.Command, dir string) bool {
	c = LocalCommand(c)
	return c != nil && hole.None(c.Dir) && paths.Within(realPath(c.Dir), realPath(dir))
}

// LocalCommand returns a command or, for a remote one, the command on this machine that starts it, such as ssh.
func LocalCommand(c *parse.Command) *parse.Command {
	for c != nil && c.Remote && c.Parent != nil {
		c = c.Parent
	}
	return c
}

func realPath(dir string) string { return paths.Slashed(workspace.RealPath(paths.Native(dir))) }

// isOnRoute tries a spec on the command at fault and, if it names a program, on the ones that start that command.
func (m *matcher) isOnRoute(v Verdict, spec tools.Spec, exact bool) bool {
	own := ProgramOf(v.Command)
	for c := own; c != nil; c = c.Parent {
		if c.Name() != "" && (c == own || spec.Program != "") && m.fitsException(v, c, spec, exact) {
			return true
		}
	}
	return false
}

func (m *matcher) fitsException(v Verdict, c *parse.Command, spec tools.Spec, exact bool) bool {
	call := m.call(c)
	if c == ProgramOf(v.Command) {
		call.Process = v.Command // SQL can move on from the database that its client connects to
	}
	hit, _ := call.Fit(&spec)
	if !call.IsExempt([]tools.Spec{spec}) || exact && !hit.Whole {
		return false
	}
	// An exception for `rm -r scratch` says nothing about the src in `rm -r scratch src`.
	if v.path != "" && c == v.Command && spec.Arguments != nil && len(v.Words) == 1 {
		isNamed := func(globs string) bool { return glob.Any(globs, v.Words[0].String()) }
		if !slices.ContainsFunc(spec.Arguments, isNamed) {
			return false
		}
	}
	// A word that is not known could be any operand, or the very option that is ruled out.
	countsWords := spec.Arguments != nil || spec.UnlessArguments != nil || spec.UnlessOptions != nil ||
		spec.FewerArgumentsThan > 0
	return !countsWords || call.SurelyFits([]tools.Spec{spec})
}

// ProgramOf returns a command, or for SQL the client that sends it. It is nil if there is none.
func ProgramOf(c *parse.Command) *parse.Command {
	if c != nil && c.Kind == parse.Query {
		return c.Parent
	}
	return c
}
