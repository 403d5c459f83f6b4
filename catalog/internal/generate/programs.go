package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// programs is all that the catalog says about programs, by their usual names.
type programs struct {
	tools   map[string]*tools.Tool
	aliases map[string]string
	// entries holds the entry under `tools` that gives each name or alias.
	entries map[string]schema.Tool
	// rules are sorted by program, and then by id.
	rules []match.CommandRule
}

func gatherPrograms(all schema.File) (programs, error) {
	p := programs{tools: map[string]*tools.Tool{}, aliases: map[string]string{}, entries: map[string]schema.Tool{}}
	var faults []error
	for _, given := range all.Tools {
		faults = append(faults, p.describe(given))
	}
	for _, entry := range all.ReadOnly {
		for _, spec := range entry.Match {
			for _, tool := range p.named(spec.Program) {
				tool.ReadOnly = append(tool.ReadOnly, anyProgram(spec))
			}
		}
	}
	specs := map[[2]string][]tools.Spec{}
	for _, rule := range all.Rules {
		for _, spec := range rule.Match {
			for _, tool := range p.named(spec.Program) {
				_, hasEntry := p.entries[tool.Name]
				tool.IsOnlyNamed = !hasEntry && tool.ReadOnly == nil
				key := [2]string{tool.Name, rule.ID}
				specs[key] = append(specs[key], anyProgram(spec))
			}
		}
	}
	for key, list := range specs {
		p.rules = append(p.rules, match.CommandRule{Program: key[0], ID: key[1], Specs: list})
	}
	slices.SortFunc(p.rules, func(a, b match.CommandRule) int {
		return cmp.Or(strings.Compare(a.Program, b.Program), strings.Compare(a.ID, b.ID))
	})
	return p, errors.Join(faults...)
}

// describe takes in one entry under `tools`. A name can have only one.
func (p programs) describe(given schema.Tool) error {
	names := strings.Split(strings.ToLower(given.Names), "|")
	aliases := map[string]string{}
	for alias := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(given.Aliases), "|", " ")) {
		aliases[alias] = names[0]
	}
	for _, name := range names {
		if given.GNU {
			aliases["g"+name] = name
		}
	}
	for _, name := range slices.Concat(names, slices.Collect(maps.Keys(aliases))) {
		if first, isTaken := p.entries[name]; isTaken {
			cause := fmt.Sprintf("%s is described twice; add to its entry at %s:%d", name, first.File, first.Line)
			return schema.Problem{File: given.File, Line: given.Line, Cause: cause}
		}
		p.entries[name] = given
	}
	maps.Copy(p.aliases, aliases)
	for _, name := range names {
		tool := given.Tool
		tool.Name = name
		p.tools[name] = &tool
	}
	return nil
}

// named returns the programs in a list, each once. One without an entry gets an empty description.
func (p programs) named(names string) (found []*tools.Tool) {
	for name := range strings.SplitSeq(strings.ToLower(names), "|") {
		for alias, usual := range p.aliases {
			if alias == name || isGlob(alias) && glob.Match(alias, name) {
				name = usual
			}
		}
		p.tools[name] = cmp.Or(p.tools[name], &tools.Tool{Name: name})
		if !slices.Contains(found, p.tools[name]) {
			found = append(found, p.tools[name])
		}
	}
	return found
}

func anyProgram(spec tools.Spec) tools.Spec {
	spec.Program = ""
	return spec
}

// table spells each program on a line of its own, so that a change to one leaves the others' lines alone.
func (p programs) table() string {
	var described, aliases, families strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.tools)) {
		tool := literal(reflect.ValueOf(p.tools[name]), "tools", true)
		fmt.Fprintf(&described, "{%q, func() *Tool { return %s }},\n", name, tool)
		if isGlob(name) {
			fmt.Fprintf(&families, "{%q, %q},\n", name, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.aliases)) {
		list := &aliases
		if isGlob(name) {
			list = &families
		}
		fmt.Fprintf(list, "{%q, %q},\n", name, p.aliases[name])
	}
	return fmt.Sprintf(`package tools

import "github.com/shellbrake/shellbrake/internal/base/argv"

var table = [...]entry{
%s}

var aliases = [...]alias{
%s}

var families = [...]alias{
%s}
`, &described, &aliases, &families)
}

func isGlob(name string) bool { return strings.Contains(name, "*") }
