package schema

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// The types of rule. Only the catalog has detectors.
const (
	Command  = "command"
	Regex    = "pre_use_bash"
	Path     = "path_access"
	ToolCall = "tool"
	Detector = "detector"
)

// Rule is a rule as one file gives it. What it leaves out is nil or empty, so that files merge field by field.
type Rule struct {
	ID, Type string
	File     string
	Line     int
	// Broken is set when the rule has a problem.
	Broken bool

	Action           *catalog.Action
	Message, Instead string
	Priority         *int
	Enabled          *bool
	// OncePer is "command" or "conversation", for a deferral.
	OncePer string
	Scope   match.Scope

	Patterns []Pattern
	Match    []tools.Spec
	// Name holds globs for the agent's tool, separated by `|`. HasInput is set if Patterns came from `input`.
	Name          string
	HasInput      bool
	Except        []Exception
	Stops, Passes []string

	Critical bool
	Profiles []catalog.Profile
	// Traits count only in the catalog.
	Traits []match.Trait
}

// Pattern is one regular expression or path glob, which may depart from its rule.
type Pattern struct {
	Text string
	// Field is the part of a tool's input that is searched, or "" for all of it.
	Field   string
	Line    int
	Action  *catalog.Action
	Message string
	Scope   match.Scope
}

var (
	matchKeys = []string{
		"program", "subcommand", "options", "arguments", "unless_options", "unless_arguments", "max_arguments",
		"unless_after", "environment", "unless_environment", "target", "unless_target",
	}
	ruleKeys = slices.Concat(matchKeys, []string{
		"type", "action", "message", "instead", "priority", "enabled", "once_per", "scope", "pattern",
		"commands", "paths", "name", "input", "except", "examples", "critical", "profiles", "traits", "either",
	})
)

func (d *decoder) rule(id, body *yaml.Node) Rule {
	before := len(d.problems)
	r := Rule{ID: id.Value, File: d.file, Line: id.Line}
	var m matchBuilder
	patternKey := ""
	d.fields(body, "rule "+r.ID, ruleKeys, func(key string, value *yaml.Node) {
		switch key {
		case "type":
			r.Type = choice(d, value, "type", Command, Regex, Path, ToolCall, Detector)
		case "action":
			r.Action = d.action(value)
		case "message":
			r.Message = d.text(value)
		case "instead":
			r.Instead = d.text(value)
		case "priority":
			r.Priority = new(d.integer(value))
		case "enabled":
			r.Enabled = new(d.boolean(value))
		case "once_per":
			r.OncePer = choice(d, value, "once_per", "command", "conversation")
		case "scope":
			r.Scope = d.scope(value)
		case "name":
			r.Name = strings.Join(d.texts(value), "|")
		case "input":
			r.Patterns, r.HasInput = append(r.Patterns, d.inputPatterns(value)...), true
		case "except":
			r.Except = d.exceptions(value)
		case "examples":
			r.Stops, r.Passes = d.examples(value, "stop", "pass")
		case "critical":
			r.Critical = d.boolean(value)
		case "profiles":
			d.items(value, func(item *yaml.Node) {
				r.Profiles = append(r.Profiles, choice(d, item, "profile", append(Profiles[:], catalog.GitGuardian)...))
			})
		case "traits":
			d.items(value, func(item *yaml.Node) {
				r.Traits = append(r.Traits, choice(d, item, "trait", match.Traits[:]...))
			})
		case "pattern", "commands", "paths":
			if patternKey != "" && patternKey != key {
				d.fault(value, "rule %s has both %s and %s; keep one", r.ID, patternKey, key)
			}
			patternKey, r.Patterns = key, nil
			d.items(value, func(item *yaml.Node) { r.Patterns = append(r.Patterns, d.onePattern(item)) })
		default:
			m.set(d, key, value)
		}
	})
	r.Match = m.build(d, id)
	if patternKey == "commands" && r.Type == Path || patternKey == "paths" && r.Type == Regex {
		d.fault(id, "rule %s is of type %s, which has no %s", r.ID, r.Type, patternKey)
	}
	r.Broken = len(d.problems) > before
	return r
}

func (d *decoder) scope(node *yaml.Node) match.Scope {
	return choice(d, node, "scope", match.Reading, match.Writing, match.ReadWrite)
}

func (d *decoder) onePattern(node *yaml.Node) Pattern {
	p := Pattern{Line: node.Line}
	if node.Kind != yaml.MappingNode {
		p.Text = d.pattern(node)
		return p
	}
	given := false
	keys := []string{"pattern", "action", "message", "scope"}
	d.fields(node, "a pattern", keys, func(key string, value *yaml.Node) {
		switch key {
		case "pattern":
			p.Text, p.Line, given = d.pattern(value), value.Line, true
		case "action":
			p.Action = d.action(value)
		case "message":
			p.Message = d.text(value)
		case "scope":
			p.Scope = d.scope(value)
		}
	})
	if !given {
		d.fault(node, "this entry has no pattern")
	}
	return p
}

// inputPatterns reads a regular expression for each field of a tool's input, or one for all of them.
func (d *decoder) inputPatterns(node *yaml.Node) (patterns []Pattern) {
	if node.Kind == yaml.ScalarNode {
		return []Pattern{{Text: d.pattern(node), Line: node.Line}}
	}
	d.entries(node, "input", func(field, value *yaml.Node) {
		patterns = append(patterns, Pattern{Text: d.pattern(value), Field: field.Value, Line: value.Line})
	})
	return patterns
}

func (d *decoder) examples(node *yaml.Node, hitKey, missKey string) (hits, misses []string) {
	d.fields(node, "examples", []string{hitKey, missKey}, func(key string, value *yaml.Node) {
		if key == hitKey {
			hits = d.texts(value)
		} else {
			misses = d.texts(value)
		}
	})
	return hits, misses
}

// matchBuilder gathers a rule's own match keys, and the alternatives under `either` that add to them.
type matchBuilder struct {
	given bool
	// anyProgram is set where a match may leave the program out.
	anyProgram bool
	common     tools.Spec
	either     []tools.Spec
}

func (b *matchBuilder) set(d *decoder, key string, value *yaml.Node) {
	b.given = true
	if key != "either" {
		d.matchField(&b.common, key, value)
		return
	}
	d.items(value, func(item *yaml.Node) {
		var m tools.Spec
		d.fields(item, "an alternative", matchKeys, func(key string, value *yaml.Node) { d.matchField(&m, key, value) })
		b.either = append(b.either, m)
	})
}

func (d *decoder) matchField(m *tools.Spec, key string, value *yaml.Node) {
	options := func() []string {
		list := d.texts(value)
		for _, option := range list {
			if option == "" || option[0] != '-' {
				d.fault(value, "%q is not an option: it must start with a dash", option)
			}
		}
		return list
	}
	switch key {
	case "program":
		d.items(value, func(item *yaml.Node) { m.Program += "|" + d.pattern(item) })
		m.Program = m.Program[min(1, len(m.Program)):]
	case "subcommand":
		m.Subcommand = ""
		d.items(value, func(item *yaml.Node) { m.Subcommand += " " + d.pattern(item) })
		m.Subcommand = m.Subcommand[min(1, len(m.Subcommand)):]
	case "options":
		m.Options = options()
	case "unless_options":
		m.UnlessOptions = options()
	case "arguments":
		m.Arguments = d.texts(value)
	case "unless_arguments":
		m.UnlessArguments = d.texts(value)
	case "unless_after":
		m.UnlessAfter = d.texts(value)
	case "environment":
		m.Environment = d.texts(value)
	case "unless_environment":
		m.UnlessEnvironment = d.texts(value)
	case "target":
		m.Target = d.targetGlobs(value)
	case "unless_target":
		m.UnlessTarget = d.targetGlobs(value)
	case "max_arguments":
		m.FewerArgumentsThan = d.integer(value) + 1
	}
}

func (b *matchBuilder) build(d *decoder, at *yaml.Node) []tools.Spec {
	if !b.given {
		return nil
	}
	matches := b.either
	if matches == nil {
		matches = make([]tools.Spec, 1)
	}
	for i, m := range matches {
		matches[i] = tools.Spec{
			Program:            cmp.Or(m.Program, b.common.Program),
			Subcommand:         cmp.Or(m.Subcommand, b.common.Subcommand),
			UnlessAfter:        slices.Concat(b.common.UnlessAfter, m.UnlessAfter),
			Options:            slices.Concat(b.common.Options, m.Options),
			Arguments:          slices.Concat(b.common.Arguments, m.Arguments),
			UnlessOptions:      slices.Concat(b.common.UnlessOptions, m.UnlessOptions),
			UnlessArguments:    slices.Concat(b.common.UnlessArguments, m.UnlessArguments),
			Environment:        slices.Concat(b.common.Environment, m.Environment),
			UnlessEnvironment:  slices.Concat(b.common.UnlessEnvironment, m.UnlessEnvironment),
			Target:             cmp.Or(m.Target, b.common.Target),
			UnlessTarget:       cmp.Or(m.UnlessTarget, b.common.UnlessTarget),
			FewerArgumentsThan: cmp.Or(m.FewerArgumentsThan, b.common.FewerArgumentsThan),
		}
		if matches[i].Program == "" && !b.anyProgram {
			d.fault(at, "a command match needs a program")
		}
	}
	return matches
}
