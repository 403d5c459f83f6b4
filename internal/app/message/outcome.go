package message

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/parse"
)

// Outcome is a call with the verdicts on it.
type Outcome struct {
	config.Decision
	Tool  agent.Tool
	Facts *workspace.Workspace
}

// IsFinal reports whether a policy file denies the call, so that the person cannot let it through either.
func (o Outcome) IsFinal() bool { return slices.ContainsFunc(o.Verdicts, config.Verdict.IsFinal) }

// Reason explains one of the verdicts. It may run git.
func (o Outcome) Reason(v config.Verdict) Reason {
	r := Reason{Command: o.Shown(v.Command), Rule: v.RuleID, Final: o.IsFinal()}
	if route := o.Route(v.Command); len(route) > 0 {
		r.RunBy = route[0]
	}
	if v.Action <= catalog.Continue {
		r.Why = display.Lines(v.Message, maxMessage)
		return r
	}
	r.Why, r.Instead, r.Target = Why(v), Instead(v), o.TargetOf(v)
	r.Notes = o.Notes(v)
	return r
}

// Why says what would go wrong: what exactly would be lost, if that is known.
func Why(v config.Verdict) string {
	switch f := v.Finding; {
	case v.Message != "":
		return display.Lines(v.Message, maxMessage)
	case f == nil:
		return "It matches a rule in shellbrake's configuration."
	case f.Command.Kind == parse.Unchecked:
		return "It could not be checked, because " + f.Command.Words[0].Text + "."
	default:
		return display.Line(f.Reason(), maxMessage)
	}
}

// Instead returns the way forward, or "".
func Instead(v config.Verdict) string {
	template, advice := v.Instead, v.Advice()
	if v.Finding != nil {
		template = cmp.Or(template, v.Finding.Rule.Instead)
	}
	if advice != template && redact.Secrets(advice) != advice {
		return "" // it repeats a secret from the command, and would not work with that masked
	}
	return display.Lines(advice, maxMessage)
}

// Target names the cluster, database or account that a command acts on, or is "".
func (o Outcome) Target(c *parse.Command) string {
	if c == nil {
		return ""
	}
	return display.Line(o.Report.Target(c).String(), 2*maxShown)
}

// TargetOf is Target for a verdict. One about a file has none, whatever the program.
func (o Outcome) TargetOf(v config.Verdict) string {
	switch {
	case v.Finding != nil:
		return display.Line(v.Finding.Target(), 2*maxShown)
	case v.Path() != "":
		return ""
	}
	return o.Target(v.Command)
}

// Notes gives the causes of a stop that lie outside the command. Call it after Why and Instead, which may run git.
func (o Outcome) Notes(v config.Verdict) (notes []string) {
	if err := o.Facts.GitProblem(); err != nil && v.Finding != nil {
		notes = append(notes, "Some facts could not be checked, because "+display.Line(err.Error(), 200)+".")
	}
	switch {
	case v.LockedBy != "":
		notes = append(notes, "The policy in "+display.Line(v.LockedBy, 200)+" locks this rule.")
	case v.IgnoredFile != "":
		notes = append(notes, display.Line(v.IgnoredFile, 200)+" makes an exception for this, but is not trusted. "+
			"The user can read it and run `shellbrake trust`.")
	}
	return notes
}
