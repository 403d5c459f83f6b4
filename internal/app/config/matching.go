package config

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/suggest"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// matcher applies one policy's configured rules to one call.
type matcher struct {
	Subject
	policy *Policy
	files  parse.Files
	line   parse.Line
	report detectors.Report
	roots  match.Roots

	decided   map[*parse.Command]bool
	found     []Verdict
	partial   []PartialMatch
	pipelines []pipeline
}

// applyRules fills found. For the tool, for each command and for each file, the first rule that matches decides.
// A critical rule has its say even after that.
func (m *matcher) applyRules(profile catalog.Profile) {
	rules := slices.DeleteFunc(slices.Clone(m.policy.Rules), func(r *Rule) bool { return !r.isOnIn(profile) })
	m.decided = map[*parse.Command]bool{}
	toolDecided := false
	for _, rule := range rules {
		switch {
		case rule.Type == schema.ToolCall && (!toolDecided || rule.Critical):
			toolDecided = m.toolRule(rule) || toolDecided
		case rule.Type == schema.Command:
			m.commandRule(rule)
		case rule.Type == schema.Regex && m.Typed != "":
			for _, pattern := range rule.Patterns {
				m.regexRule(rule, pattern)
			}
		}
	}
	m.pathRules(rules)
	for i, v := range m.found {
		if v.fill == nil && v.Command != nil {
			m.found[i].fill = suggest.Over(m.line, m.files, v.Command, v.Words).Fill
		}
	}
}

func (r *Rule) verdict(p Pattern, c *parse.Command) Verdict {
	v := Verdict{
		Action: r.Action, RuleID: r.ID, Message: cmp.Or(p.Message, r.Message), Instead: r.Instead,
		OncePerConversation: r.OncePer == "conversation", Command: c, priority: r.Priority, file: r.File,
	}
	if p.Action != nil {
		v.Action = *p.Action
	}
	return v
}

func (m *matcher) add(rule *Rule, v Verdict) {
	if (!m.decided[v.Command] || rule.Critical) && !m.isExcepted(v, rule.Except) {
		m.decided[v.Command] = v.Command != nil
		m.found = append(m.found, v)
	}
}

func (m *matcher) notePartial(rule string, c *parse.Command, why string) {
	m.partial = append(m.partial, PartialMatch{rule, c, why})
}

func (m *matcher) call(c *parse.Command) *match.Scanned {
	call := match.Read(c, m.policy.Tool(c.Name()))
	call.Targets = m
	return call
}

// Matches implements tools.TargetMatcher.
func (m *matcher) Matches(call tools.Process, globs string) bool {
	return m.report.Target(call.(*parse.Command)).Matches(globs)
}

// Exempts implements tools.TargetMatcher.
func (m *matcher) Exempts(call tools.Process, globs string) bool {
	return m.report.Target(call.(*parse.Command)).Exempts(globs)
}

func (m *matcher) commandRule(rule *Rule) {
	for _, c := range m.line.Commands {
		if c.Name() == "" {
			continue
		}
		// Reading a command's options is the costly part, and most rules are about another program.
		named := tools.Read(c.Words[:1], m.policy.Tool(c.Name()), nil)
		if !slices.ContainsFunc(rule.Match, func(spec tools.Spec) bool { return named.IsProgram(spec.Program) }) {
			continue
		}
		call := m.call(c)
		hit, fits := call.First(rule.Match)
		v := rule.verdict(Pattern{}, c)
		v.Words, v.exact = hit.Words, hit.Whole && redirects(c) == ""
		v.fill = suggest.Over(m.line, m.files, c, nil).Matched(call.Invocation, hit).Fill
		switch {
		case !fits && fitsSubcommand(call, rule.Match):
			m.notePartial(rule.ID, c, "the program and subcommand fit, but the rest does not")
		case !fits, v.Action > catalog.Allow && call.WantsHelp():
		case v.Action <= catalog.Continue && !call.IsExempt(rule.Match):
			m.notePartial(rule.ID, c, "it does not name the production target")
		case v.Action == catalog.Allow && redirects(c) != "":
			m.notePartial(rule.ID, c, "it does not approve a redirect")
		case v.Action == catalog.Allow && spelledOut(c) != resolved(c):
			m.notePartial(rule.ID, c,
				"it does not approve a command with variables in front, or a program from another folder")
		default:
			m.add(rule, v)
		}
	}
}

func fitsSubcommand(call *match.Scanned, specs []tools.Spec) bool {
	return slices.ContainsFunc(specs, func(spec tools.Spec) bool {
		_, fits := call.Fit(&tools.Spec{Program: spec.Program, Subcommand: spec.Subcommand})
		return fits
	})
}
