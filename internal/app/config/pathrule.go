package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/parse"
)

// pathRules tries the rules on each use of a file. Those that hide a file are tried on the likely reads too.
func (m *matcher) pathRules(rules []*Rule) {
	effects := m.report.Effects
	if slices.ContainsFunc(rules, func(r *Rule) bool { return r.Type == schema.Path }) {
		effects = slices.Concat(effects, m.report.LikelyReads())
	}
	for i, e := range effects {
		decided := false
		for _, rule := range rules {
			if decided && !rule.Critical {
				continue
			}
			v, matched := rule.pathVerdict(e)
			if !matched {
				v, matched = m.searchVerdict(rule, e)
			}
			if !matched || m.isExcepted(v, rule.Except) {
				continue
			}
			decided = true
			if isCertain := i < len(m.report.Effects); isCertain || v.Action >= catalog.Ask {
				m.found = append(m.found, v)
			}
		}
	}
}

// searchVerdict objects to a search that gets to a file which the rule hides.
func (m *matcher) searchVerdict(r *Rule, e detectors.Effect) (Verdict, bool) {
	if r.Type != schema.Path {
		return Verdict{}, false
	}
	for _, pattern := range r.Patterns {
		if r.verdict(pattern, e.Command).Action < catalog.Ask || !cmp.Or(pattern.Scope, r.Scope).Covers(false) {
			continue
		}
		for _, file := range e.Reaches(append([]string{pattern.Text}, r.Excluded...)) {
			// An earlier pattern or an exception may let this very file be read.
			if v, _ := r.pathVerdict(e.On(file)); v.Action >= catalog.Ask && !m.isExcepted(v, r.Except) {
				v.Message = strings.TrimSpace(v.Message + " " + detectors.ReachNote(file))
				return v, true
			}
		}
	}
	return Verdict{}, false
}

// pathVerdict tries a path rule on one use of a file.
func (r *Rule) pathVerdict(e detectors.Effect) (Verdict, bool) {
	if r.Type != schema.Path && (r.Type != pathRegex || !r.namesTool(e)) {
		return Verdict{}, false
	}
	for _, pattern := range r.Patterns {
		v := r.verdict(pattern, e.Command)
		v.Words, v.path = []parse.Word{e.Word}, e.Path
		var written bool
		if r.Type == pathRegex {
			var first, second error
			written, first = pattern.regex.search(e.Word.String())
			v.exact, second = pattern.regex.search(hole.Show(e.Path))
			if cmp.Or(first, second) != nil {
				return r.unchecked(pattern, e.Command), true
			}
		} else if cmp.Or(pattern.Scope, r.Scope).Covers(e.Writes()) {
			written, v.exact = e.IsAmong(append([]string{pattern.Text}, r.Excluded...))
			if v.Action <= catalog.Continue { // in another letter case it may be another file
				_, isSame := e.Fits(pattern.Text)
				v.exact = v.exact && isSame
			}
		}
		// A link must not lead out of an approved folder, nor into a forbidden one unseen.
		fits := v.exact && !hole.Open(e.Path)
		if v.Action > catalog.Continue {
			fits = v.exact || written
		}
		if fits {
			return v, true
		}
	}
	return Verdict{}, false
}

// namesTool applies guard-and-guide's matcher. The shell's changes to a file count as both Write and Edit.
func (r *Rule) namesTool(e detectors.Effect) bool {
	switch byFileTool := isFileTool(e.Command); {
	case !e.Writes():
		return slices.Contains(r.tools, "read")
	case e.Op.TakesAway() && glob.Match("*/.git/*.lock", e.Path): // git's stale lock is not a file that anyone edits
		return false
	case byFileTool && e.Op == effect.Edit:
		return slices.Contains(r.tools, "edit")
	case byFileTool && e.Op == effect.Overwrite && len(e.Command.Uses) == 1:
		return slices.Contains(r.tools, "write")
	}
	return slices.Contains(r.tools, "write") || slices.Contains(r.tools, "edit")
}
