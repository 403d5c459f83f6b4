package makefile

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// maxChain bounds how many pattern rules may lead from a target to a file that exists.
const maxChain = 3

// Line is one command for the shell, with make's variables expanded.
type Line struct {
	// File holds the recipe, and Goal is what make was asked for.
	File, Goal string
	Code       string
	// Env holds the exported variables, as NAME=value.
	Env []string
	// Always is set for a line that runs even under -n, -q and -t.
	Always bool
}

// Lines lists what making the goals runs, prerequisites first.
func (f *File) Lines(goals []string) []Line {
	if len(goals) == 0 {
		goals = strings.Fields(f.expand(f.variables[".DEFAULT_GOAL"], nil))
	}
	if len(goals) == 0 {
		goals = []string{f.first}
	}
	b := build{File: f, seen: map[string]bool{}, phony: map[string]bool{}}
	for _, line := range f.startup {
		line.Goal = goals[0]
		b.lines = append(b.lines, line)
	}
	if declared := f.targets[".PHONY"]; declared != nil {
		for _, name := range declared.prerequisites {
			b.phony[name] = true
		}
	}
	for _, b.goal = range goals {
		b.make(b.goal, nil)
	}
	return b.lines
}

type build struct {
	*File
	goal        string
	seen, phony map[string]bool
	lines       []Line
}

// make adds the lines for one target. A target hands its own variables down to its prerequisites.
func (b *build) make(name string, inherited map[string]string) {
	if b.seen[name] {
		return
	}
	b.seen[name] = true
	r := b.ruleFor(name)
	locals := map[string]string{}
	maps.Copy(locals, inherited)
	maps.Copy(locals, r.variables)
	for _, prerequisite := range r.prerequisites {
		b.make(prerequisite, locals)
	}
	if len(r.recipe) == 0 {
		return
	}

	all := strings.Join(r.prerequisites, " ")
	first, _, _ := strings.Cut(all, " ")
	for automatic, value := range map[string]string{"@": name, "*": r.stem, "<": first, "^": all, "+": all, "?": all} {
		locals[automatic] = escaped(value)
		locals[automatic+"D"], locals[automatic+"F"] = escaped(path.Dir(value)), escaped(path.Base(value))
	}
	b.lines = append(b.lines, b.linesOf(r, locals)...)
}

func (b *build) linesOf(r rule, locals map[string]string) []Line {
	var env []string
	for _, name := range b.exported {
		env = append(env, name+"="+b.expand("$("+name+")", locals))
	}
	var lines []Line
	for _, written := range r.recipe {
		recurses := strings.Contains(written, "$(MAKE)") || strings.Contains(written, "${MAKE}")
		// A variable made with `define` yields several lines.
		for expanded := range strings.SplitSeq(b.expand(written, locals), "\n") {
			code := strings.TrimLeft(expanded, " \t@-+")
			always := recurses || strings.Contains(strings.TrimSuffix(expanded, code), "+")
			switch {
			case code == "":
			case len(lines) > 0 && b.targets[".ONESHELL"] != nil:
				lines[0].Code += "\n" + code
				lines[0].Always = lines[0].Always || recurses
			default:
				lines = append(lines, Line{File: r.file, Goal: b.goal, Code: code, Env: env, Always: always})
			}
		}
	}
	return lines
}

// ruleFor returns a target's rule, completed by a pattern rule or .DEFAULT if it has no recipe of its own.
func (b *build) ruleFor(name string) rule {
	var r rule
	explicit := b.targets[name]
	if explicit != nil {
		r = *explicit
	}
	if len(r.recipe) > 0 || b.phony[name] {
		return r
	}
	fallback := b.targets[".DEFAULT"]
	if implicit, found := b.implicitRule(name, maxChain); found {
		r.file, r.stem, r.recipe = implicit.file, implicit.stem, implicit.recipe
		r.prerequisites = slices.Concat(implicit.prerequisites, r.prerequisites)
	} else if explicit == nil && fallback != nil && !b.host.Exists(name) {
		r.file, r.recipe = fallback.file, fallback.recipe
	}
	return r
}

// implicitRule picks, of the pattern rules that can make a target, the one with the shortest stem.
func (b *build) implicitRule(name string, chain int) (best rule, found bool) {
	for _, pattern := range b.patterns {
		stem, matches := stemOf(pattern.name, name)
		if !matches || stem == "" || len(pattern.recipe) == 0 || found && len(stem) >= len(best.stem) {
			continue
		}
		b.expansions++
		if b.expansions > maxExpansions {
			break
		}
		if len(pattern.prerequisites) == 0 && b.host.Exists(name) {
			continue // it is up to date
		}
		prerequisites := strings.Fields(strings.ReplaceAll(strings.Join(pattern.prerequisites, " "), "%", stem))
		if !slices.ContainsFunc(prerequisites, func(needed string) bool { return !b.canMake(needed, chain-1) }) {
			best = rule{file: pattern.file, stem: stem, prerequisites: prerequisites, recipe: pattern.recipe}
			found = true
		}
	}
	return best, found
}

func (b *build) canMake(name string, chain int) bool {
	if b.targets[name] != nil || b.phony[name] || !isKnown(name) || b.host.Exists(name) {
		return true
	}
	if chain == 0 {
		return false
	}
	_, found := b.implicitRule(name, chain)
	return found
}

// stemOf returns the part of name that the % in pattern stands for.
func stemOf(pattern, name string) (stem string, matches bool) {
	return glob.Stem(pattern, "%", name)
}
