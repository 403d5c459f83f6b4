package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// pathRules judges one effect by the catalog's rules about paths.
func (d *detector) pathRules(e Effect, t target) {
	found := Finding{Command: e.Command, Words: []parse.Word{e.Word}, Path: e.Path}
	if e.Writes() && d.isGuarded(e, t) {
		d.raise("guard.files", found)
		return
	}
	before := len(d.findings)
	for _, rule := range match.PathRules() {
		if !rule.Scope.Covers(e.Writes()) {
			continue
		}
		switch {
		case !d.applies(catalog.Find(rule.ID)):
		case e.isListed(rule.Globs):
			d.raiseOnPath(rule.ID, e, t, found)
		case !e.Writes():
			d.reachesStore(rule, e, found)
		}
	}
	isRaised := slices.ContainsFunc(d.findings[before:], isAboutSettings)
	if e.Writes() && !isRaised && e.isListed(asListed(d.AgentSettings)) {
		d.raiseOnPath("guard.agent-settings", e, t, found)
	}
	mayHoldSwitch := e.Writes() && e.isListed(switchFiles[:]) && isInUse(d, e, t, nil)
	if mayHoldSwitch && switchesHooksOff(d.changeBy(e)) {
		d.raise("guard.hook-entry", found)
	}
	if e.Op.TakesAway() && !e.tracked {
		d.piecemeal(e, t)
	}
	if e.Op.Replaces() && isProgram(e.Command, "dd") {
		if mode, exists := d.stat(t); exists && mode.IsRegular() && !d.isDisposable(t) {
			d.raise("disk.dd-overwrite", found)
		}
	}
}

// isListed reports whether the path, as written or as resolved, is among those that a rule's globs list.
func (e Effect) isListed(globs []string) bool {
	listed := func(file string) bool { return e.roots().Lists(globs, file, match.Roots.Path) }
	// A search that takes every file stands for its whole folder.
	folder, isSearch := strings.CutSuffix(e.Path, "/"+hole.Below+"/"+hole.Star)
	return listed(hole.Show(e.Path)) || e.typed != e.Path && listed(hole.Show(e.typed)) ||
		isSearch && listed(hole.Show(folder))
}

func (d *detector) isGuarded(e Effect, t target) bool {
	return !t.remote && slices.ContainsFunc(d.Guarded, func(own string) bool {
		if paths.Within(e.typed, paths.Slashed(own)) {
			return true
		}
		own = d.resolve(own, true)
		// Taking away the home directory or the project has a rule of its own.
		return paths.Within(e.Path, own) || e.Op.TakesAway() && paths.Within(own, e.Path) && d.criticalRule(t) == ""
	})
}

// asListed spells paths as the catalog's globs are spelled.
func asListed(files []string) (globs []string) {
	for _, file := range files {
		globs = append(globs, paths.Slashed(file))
	}
	return globs
}

func isAboutSettings(f Finding) bool {
	return f.Rule.ID == "guard.agent-settings" || f.Rule.ID == "guard.hook-entry"
}

// raiseOnPath raises a rule whose globs fit an effect, if its reasoning agrees.
func (d *detector) raiseOnPath(id string, e Effect, t target, f Finding) {
	f.Rule = catalog.Find(id)
	if holds := reasoningOf(id).onPath; holds == nil || holds(d, e, t, &f) {
		d.raise(f.Rule.ID, f)
	}
}

func writesContent(_ *detector, e Effect, _ target, _ *Finding) bool {
	return e.Op.InPlace() || e.Op.Replaces()
}

func changesGitInternals(d *detector, e Effect, t target, _ *Finding) bool {
	repository, inside := e.Path, ""
	for dir := e.Path; len(dir) > 1 && dir != path.Dir(dir); dir = path.Dir(dir) {
		if strings.EqualFold(path.Base(dir), ".git") {
			repository, inside = path.Dir(dir), e.Path[len(dir):]
		}
	}
	isStaleLock := e.Op.TakesAway() && strings.HasSuffix(inside, ".lock")
	harmless := e.Op == effect.Chmod || isStaleLock || e.Op.InPlace() && inside == "/info/exclude"
	return !harmless && !d.isDisposable(target{path: repository, remote: t.remote})
}

func losesPreciousFile(d *detector, e Effect, t target, _ *Finding) bool {
	return (e.Op.Replaces() || e.Op.Deletes()) && !e.tracked && d.isIrreplaceable(e, t)
}

// isInUse excuses only other machines and temp folders. Being new is no excuse: a new file is read as readily.
func isInUse(d *detector, _ Effect, t target, _ *Finding) bool {
	return !t.remote && !d.isScratch(t.path)
}

// changesSettings hands the finding to the graver rule if the change would take the hook out.
func changesSettings(d *detector, e Effect, t target, f *Finding) bool {
	if e.Op == effect.Chmod || !isInUse(d, e, t, f) {
		return false
	}
	if d.dropsHook(e) {
		f.Rule = catalog.Find("guard.hook-entry")
	}
	return true
}

func (d *detector) isIrreplaceable(e Effect, t target) bool {
	if t.remote {
		return e.Op.Deletes() && !d.isDisposable(t)
	}
	mode, exists := d.stat(t)
	if !exists || !mode.IsRegular() || d.disk.WasMovedAway(t.path) || slices.Contains(e.Command.Missing, t.typed) {
		return false
	}
	if _, isLink := d.readlink(t.path); isLink || d.isDisposable(t) {
		return false
	}
	r, inGit := d.repoOf(t.path)
	return !inGit || !r.Tracks(t.path)
}

// changeBy returns the text that an effect may write, which may come from further up a pipeline, as in `jq ... | sponge`.
func (d *detector) changeBy(e Effect) string {
	change := e.Command.Input
	for _, c := range d.line.Commands[max(0, d.index-4) : d.index+1] {
		for _, word := range c.Words {
			if !strings.Contains(word.Text, path.Base(e.typed)) {
				change += word.Text + "\n"
			}
		}
	}
	return change
}

// dropsHook reports whether a change to an agent's settings takes shellbrake out of them, or switches hooks off.
func (d *detector) dropsHook(e Effect) bool {
	const maxSettings = 1 << 20
	namesHook := func(text string) bool { return glob.MatchAny([]string{"*shellbrake*", "*git-guardian*"}, text) }
	change := d.changeBy(e)
	if switchesHooksOff(change) {
		return true
	}
	if e.Op.InPlace() {
		return namesHook(change)
	}
	current, _ := d.Facts.ReadText(e.Path, maxSettings)
	// The new content is known if it comes from a file tool, a here-document or a plain echo.
	isWhole := hole.None(e.Command.Input) || slices.Contains([]string{"echo", "printf", ":"}, e.Command.Name()) ||
		len(e.Command.Words) == 0
	switch {
	case !namesHook(current):
		return false
	case e.Op.Replaces() && !isWhole:
		return glob.MatchAny([]string{"*del(.hooks*", "*.hooks={}*"}, compacted(change))
	}
	return !e.Op.Replaces() || strings.Count(change, "shellbrake")+strings.Count(change, "git-guardian") <
		strings.Count(current, "shellbrake")+strings.Count(current, "git-guardian")
}

// isProgram reports whether a command runs the program, by any of its names.
func isProgram(c *parse.Command, name string) bool {
	tool := tools.Find(c.Name())
	return tool != nil && tool.Name == name
}
