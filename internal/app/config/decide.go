package config

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// Subject is a tool call.
type Subject struct {
	// Typed is the shell line, or empty for another tool.
	Typed string
	Tool  ToolCall
	Facts *workspace.Workspace
	// Parse finds the call's commands. A policy that describes programs of its own passes other files than Facts.
	Parse func(parse.Files) parse.Line
}

// Verdict is what one rule does with one command.
type Verdict struct {
	Action catalog.Action
	RuleID string
	// Message and Instead are the configuration's own, and are empty where a built-in rule's stand.
	Message, Instead string
	// OncePerConversation makes a deferral hold for the rule, and not for each command.
	OncePerConversation bool
	// Command is nil when a rule matched the line or the tool as a whole.
	Command *parse.Command
	Words   []parse.Word
	// Finding is set for a built-in rule.
	Finding *detectors.Finding
	// LockedBy is the policy file that holds the verdict in place, or "".
	LockedBy string
	// IgnoredFile is a file that would have lifted the verdict if it were trusted, or "".
	IgnoredFile string

	priority int
	// file is the last one to set the rule, or "".
	file string
	// fill replaces the placeholders in Instead. It is nil if Command is.
	fill func(advice string) string
	// lockedAt is the action that LockedBy requires, which another file may have raised.
	lockedAt catalog.Action
	// exact is set when the rule matched all of the command or path, and so may lift a built-in stop.
	exact bool
	// wholeCall is set when the rule matched the tool, and so every command of the call.
	wholeCall bool
	path      string
}

// Path returns the file that the verdict is about, or "". It is encoded like parse.Word.Text.
func (v Verdict) Path() string { return v.path }

// Advice returns the way forward, fitted to the command, or "". It may run git.
func (v Verdict) Advice() string {
	switch {
	case v.Instead == "" && v.Finding != nil:
		return v.Finding.Advice()
	case v.fill == nil:
		return v.Instead
	}
	return v.fill(v.Instead)
}

// IsFinal reports whether a policy file denies the call, so that the person cannot let it through either.
func (v Verdict) IsFinal() bool { return v.lockedAt >= catalog.Deny }

// PartialMatch is a configured rule that came close to deciding a command.
type PartialMatch struct {
	RuleID string
	// Command is nil for a rule about the tool.
	Command *parse.Command
	Why     string
}

// Decision is the outcome for a call.
type Decision struct {
	Action catalog.Action
	// Verdicts are sorted strongest first.
	Verdicts []Verdict
	Partial  []PartialMatch
	// Line and Report are the call as the trusted files see it.
	Line   parse.Line
	Report detectors.Report
}

// Decide judges a call by one policy. A profile in options outranks the policy's.
func (p *Policy) Decide(subject Subject, options detectors.Options) Decision {
	options = p.configure(options, subject.Facts)
	m := matcher{Subject: subject, policy: p, files: options.Facts, line: subject.Parse(options.Facts)}
	m.report = detectors.Detect(m.line, options)
	m.roots = match.Roots{Home: options.Home, Project: options.Project}
	m.applyRules(options.Profile)
	verdicts := m.withBuiltins(options.Profile)
	sortVerdicts(verdicts)
	action := m.strongest(verdicts)
	return Decision{Action: action, Verdicts: verdicts, Partial: m.partial, Line: m.line, Report: m.report}
}

func (p *Policy) configure(options detectors.Options, facts *workspace.Workspace) detectors.Options {
	options.Profile, options.Facts = p.profile(options.Profile), facts
	options.ProtectedBranches, options.Disposable, options.Production = p.ProtectedBranches, p.Disposable, p.Production
	if p.tools != nil {
		options.Facts = describedFacts{facts, p}
	}
	if p.readOnly != nil {
		options.ReadOnly = func(c *parse.Command) bool { return match.Read(c, p.Tool(c.Name())).SurelyFits(p.readOnly) }
	}
	options.Enabled = func(rule *catalog.Rule) bool { return p.Builtin(rule).Enabled }
	if p.isFloor { // a guess about hidden code would stop many a committed script
		options.Locked = func(rule *catalog.Rule) bool { return p.names(rule) && !reportsHiding(rule) }
	}
	return options
}

// profile returns the profile in force, given the one that a flag or a mode has chosen, if any.
func (p *Policy) profile(chosen catalog.Profile) catalog.Profile {
	// git-guardian.sh's is only a default, which gives way to any other in a file.
	if chosen == "" || chosen == catalog.GitGuardian && p.Profile != catalog.Standard {
		chosen = cmp.Or(p.Profile, chosen, catalog.Standard)
	}
	if p.lowestProfile != "" {
		return stricter(chosen, p.lowestProfile)
	}
	return chosen
}

// withBuiltins weighs the detectors' findings against the configured verdicts, and returns those that stand.
func (m *matcher) withBuiltins(profile catalog.Profile) []Verdict {
	verdicts := make([]Verdict, 0, len(m.report.Findings)+len(m.found))
	outranked := make([]bool, len(m.found))
	for i := range m.report.Findings {
		finding := &m.report.Findings[i]
		rule := m.policy.Builtin(finding.Rule)
		builtin := rule.findingVerdict(finding)
		if rule.isWaived(profile) || m.isExcepted(builtin, rule.Except) {
			continue
		}
		if rule.Except != nil {
			m.notePartial(rule.ID, builtin.Command, "none of its exceptions matches")
		}
		lifted := false
		for j, v := range m.found {
			switch {
			case !v.concerns(builtin):
			case v.priority <= builtin.priority:
				// A deferral lets the repeat through, so a configured objection must outlast it.
				outranked[j] = outranked[j] || builtin.Action != catalog.Defer || v.Action < catalog.Warn
				m.notePartial(v.RuleID, v.Command, "its priority is not above that of "+rule.ID)
			case v.Action >= builtin.Action: // both stand
			case finding.Rule.Critical:
				m.notePartial(v.RuleID, v.Command, "it cannot override "+rule.ID+", which is critical")
			case !v.exact:
				m.notePartial(v.RuleID, v.Command,
					"it does not cover the whole command, so it does not override "+rule.ID)
			default:
				lifted = true
			}
		}
		if !lifted {
			verdicts = append(verdicts, builtin)
		}
	}
	for j, v := range m.found {
		if !outranked[j] {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

func sortVerdicts(verdicts []Verdict) {
	slices.SortStableFunc(verdicts, func(a, b Verdict) int {
		return cmp.Or(cmp.Compare(b.Action, a.Action), cmp.Compare(b.lockedAt, a.lockedAt),
			cmp.Compare(b.priority, a.priority), cmp.Compare(b.rank(), a.rank()))
	})
}

// rank orders equally strong verdicts, so that the gravest is the one reported.
func (v Verdict) rank() int {
	if v.Finding != nil && v.Finding.Rule.Critical {
		return 1
	}
	return 0
}

func (r *Rule) findingVerdict(f *detectors.Finding) Verdict {
	v := r.verdict(Pattern{}, f.Command)
	v.Words, v.Finding, v.path, v.fill = f.Words, f, f.Path, f.Fill
	// A finding that is weaker than its rule comes from a committed script, and a file can only weaken it further.
	if !r.actionSet || f.Action < f.Rule.Action && f.Action <= r.Action {
		v.Action = f.Action
	}
	return v
}

// concerns reports whether a configured verdict is about the same thing as a built-in one.
func (v Verdict) concerns(builtin Verdict) bool {
	if v.path != "" {
		return v.Command == builtin.Command && v.path == builtin.path && match.IsPathRule(builtin.RuleID)
	}
	// `npx prisma migrate reset` is one command to the user, although it is two to the parser.
	for c := builtin.Command; c != nil && c.Source == builtin.Command.Source; c = c.Parent {
		if c == v.Command {
			return true
		}
	}
	return false
}

// strongest returns the action for the whole call. It is Allow only if every command is allowed.
func (m *matcher) strongest(verdicts []Verdict) catalog.Action {
	if len(verdicts) == 0 {
		return catalog.Continue
	}
	if verdicts[0].Action > catalog.Allow {
		return verdicts[0].Action
	}
	allowed, wholeCall := map[*parse.Command]bool{}, false
	for _, v := range verdicts {
		// Approving one path of a shell command says nothing about the rest of that command.
		allowed[v.Command] = allowed[v.Command] || v.path == "" || isFileTool(v.Command)
		wholeCall = wholeCall || v.wholeCall
	}
	for _, c := range m.line.Commands {
		// Approving `npm test` approves its script, and `uv run pytest` its pytest.
		inherits := c.Parent != nil && allowed[c.Parent] && (c.Script != nil || c.Source == c.Parent.Source)
		allowed[c] = allowed[c] || inherits || wholeCall
		if !allowed[c] || c.Kind == parse.Unparsed || c.Kind == parse.Unchecked {
			return catalog.Continue
		}
	}
	return catalog.Allow
}

// isFileTool reports whether a command stands for the work of one of the agent's file tools.
func isFileTool(c *parse.Command) bool { return len(c.Words) == 0 && len(c.Uses) > 0 }
