package config

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Notices says which files and settings are not honoured in full, and what to do about it.
func (c *Config) Notices() (notices []string) {
	for _, s := range c.Sources {
		misnamed := strings.TrimSuffix(s.Path, ".yml") + ".yaml"
		if _, exists := c.place.Facts.Stat(misnamed); exists && !s.Found {
			notices = append(notices, misnamed+" is not read; rename it to "+filepath.Base(s.Path)+".")
		}
		if s.Layer.InProject() && (s.File.Judge != nil || s.File.AutoApprove != nil) {
			notices = append(notices,
				s.Path+": judge and auto_approve are ignored; they are not read from a project's files.")
		}
		if notice := c.trustNotice(s); notice != "" {
			notices = append(notices, notice)
		}
	}
	return append(notices, c.All.refused...)
}

// trustNotice names the parts of a file that wait for `shellbrake trust`, or is "".
func (c *Config) trustNotice(s *Source) string {
	if !s.isSound() || s.confirmed == s {
		return ""
	}
	state, news := " is not trusted", s.File
	if s.confirmed != nil {
		state, news = " has changed since it was trusted", changes(s.confirmed.File, s.File)
	}
	consequence, waiting := "count only where they tighten the guard", Loosening(news)
	if len(waiting) > 0 && c.Trusts(s) {
		consequence, waiting = "leave the agent's own prompt in place", approving(news)
	}
	if len(waiting) == 0 {
		return ""
	}
	return s.Path + state + ", so these " + consequence + ": " + strings.Join(waiting, ", ") +
		". If you have read the file and agree, run `shellbrake trust` in " + s.folder + "."
}

// Announcements tells, once for each change, of the local files that can lift a stop without having been trusted.
func (c *Config) Announcements() (news []string) {
	for _, s := range c.Sources {
		// A rule of any weaker action can take the place of a denial, and a program's description can hide one.
		mayLift := len(Loosening(s.File)) > 0 || s.File.Tools != nil || len(rulesBelow(s.File, catalog.Deny)) > 0
		if s.Layer == Local && s.confirmed != s && mayLift && c.place.Store.IsNews(workspace.RealPath(s.Path), s.text) && c.Trusts(s) {
			news = append(news, s.Path+" is new or has changed, and can loosen the guard. "+
				"If you did not write it, read it, or see `shellbrake rules`.")
		}
	}
	return news
}

// firstIgnored returns the first file that could loosen the guard if it were trusted, or "".
func (c *Config) firstIgnored() string {
	for _, s := range c.Sources {
		if s.isSound() && (s.confirmed != nil || len(Loosening(s.File)) > 0) && !c.Trusts(s) {
			return s.Path
		}
	}
	return ""
}

// Loosening names the parts of a file that are meant to make a verdict weaker.
func Loosening(f schema.File) []string {
	names := slices.DeleteFunc(f.Settings(), func(key string) bool {
		// More production targets only tighten, and the judge's keys are never read from a project.
		isHarmless := key == "production" || key == "judge" || key == "auto_approve"
		return isHarmless || key == "profile" && f.Profile == catalog.Strict
	})
	if f.DefaultRules != nil && !slices.Contains(f.DefaultRules, "*") {
		names = append(names, "default_rules")
	}
	passing := rulesBelow(f, catalog.Warn)
	for _, r := range f.Rules {
		if slices.Contains(passing, r.ID) || r.Except != nil || r.Type == "" && loosens(r) {
			names = append(names, r.ID)
		}
	}
	return names
}

// approving names the parts of a file that skip the agent's own prompt.
func approving(f schema.File) []string {
	names := rulesBelow(f, catalog.Continue)
	if f.ReadOnly != nil {
		names = append(names, "read_only")
	}
	return names
}

// rulesBelow lists the rules that give some call a weaker action than this one.
func rulesBelow(f schema.File, limit catalog.Action) (ids []string) {
	isBelow := func(action *catalog.Action) bool { return action != nil && *action < limit }
	for _, r := range f.Rules {
		if r.Action == nil && r.Type == schema.Regex {
			r.Action = new(catalog.Continue)
		}
		if isBelow(r.Action) || slices.ContainsFunc(r.Patterns, func(p schema.Pattern) bool { return isBelow(p.Action) }) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// changes returns the rules of a file that an earlier version lacks, and its settings if one of those differs.
func changes(earlier, now schema.File) (changed schema.File) {
	settings := func(f schema.File) schema.File {
		f.Rules, f.Tools, f.Production, f.DefaultRulesLine = nil, nil, nil, 0
		return f
	}
	if !reflect.DeepEqual(settings(earlier), settings(now)) {
		changed = settings(now)
	}
	for _, rule := range now.Rules {
		isSame := func(old schema.Rule) bool { return reflect.DeepEqual(meaning(old), meaning(rule)) }
		if !slices.ContainsFunc(earlier.Rules, isSame) {
			changed.Rules = append(changed.Rules, rule)
		}
	}
	return changed
}

// meaning returns a rule without its place and its prose.
func meaning(r schema.Rule) schema.Rule {
	r.Line, r.Message, r.Instead, r.Stops, r.Passes = 0, "", "", nil, nil
	r.Patterns = slices.Clone(r.Patterns)
	for i := range r.Patterns {
		r.Patterns[i].Line, r.Patterns[i].Message = 0, ""
	}
	return r
}
