package saving

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// IsUndoable reports whether a complete save would make up for all that a call is stopped for. It saves nothing.
func IsUndoable(d config.Decision) bool { return d.Action >= catalog.Ask && coverageNeeded(d) != 0 }

// coverageNeeded returns what must be saved for all of a call's stops to be lifted, or 0 if no save would do.
func coverageNeeded(d config.Decision) (needs timeline.Coverage) {
	for _, v := range d.Verdicts {
		if v.Action < catalog.Ask {
			break
		}
		f := v.Finding
		if f == nil || v.LockedBy != "" || v.Action == catalog.Halt || f.Rule.Critical {
			return 0
		}
		if !match.Has(f.Rule.ID, match.Undoable) || !isSaveable(d, f.Command) {
			return 0
		}
		needs |= timeline.NamedFiles
		if _, isGit := d.Report.Git(f.Command); isGit {
			needs |= gitCoverage(d, f.Rule.ID, f.Command)
		}
	}
	// Another step of the line may carry work into harm's way, after the save has been made.
	if slices.ContainsFunc(d.Report.Effects, movesUnknown) {
		return 0
	}
	if needs&timeline.Commits != 0 {
		for _, c := range d.Line.Commands {
			git, _ := d.Report.Git(c)
			needs |= takenIntoGit(git.Stages)
		}
	}
	return needs
}

func movesUnknown(e detectors.Effect) bool { return e.Op == effect.Move && couldBeAnyFile(e.Path) }

// couldBeAnyFile reports whether a path has a hole in it. A wildcard that is left over matched nothing.
func couldBeAnyFile(file string) bool {
	return strings.ContainsFunc(file, func(r rune) bool { return hole.Is(r) && !hole.IsGlob(r) })
}

// takenIntoGit returns the kinds of file that a command may put in the index, a commit or a stash.
func takenIntoGit(staging effect.Staging) timeline.Coverage {
	switch staging {
	case effect.StagesIgnored:
		return timeline.UnsavedWork | timeline.IgnoredFiles
	case effect.StagesUnsaved:
		return timeline.UnsavedWork
	default:
		return 0
	}
}

func gitCoverage(d config.Decision, rule string, c *parse.Command) timeline.Coverage {
	needs := timeline.Commits
	for _, u := range d.Report.Unnamed() {
		if u.Command == c && u.Reach&effect.Files != 0 && rule != "git.stash-drop" {
			needs |= timeline.UnsavedWork
		}
	}
	if rule == "git.clean" {
		needs |= timeline.IgnoredFiles
	}
	return needs
}

// isSaveable reports whether all that a command can destroy is known, and lies where a save can reach it.
func isSaveable(d config.Decision, c *parse.Command) bool {
	git, isGit := d.Report.Git(c)
	if c.Remote || git.Elsewhere || git.OtherRefs || d.Report.FollowsLinks(c) {
		return false
	}
	known, searches := false, false
	for _, e := range d.Report.Effects {
		if e.Command != c || !e.Writes() {
			continue
		}
		isSpecial := !path.IsAbs(e.Path) || glob.MatchAny([]string{"/dev/*", "/proc/*", "/sys/*"}, e.Path)
		if couldBeAnyFile(e.Path) || e.Op == effect.Shred || isSpecial {
			return false
		}
		known, searches = true, searches || isSearch(e.Path)
	}
	for _, u := range d.Report.Unnamed() {
		if u.Command != c {
			continue
		}
		if !hole.None(u.Dir) || !isGit && !searches {
			return false
		}
		known = true
	}
	return known
}
