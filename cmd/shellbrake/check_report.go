package main

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse"
)

// checkReport is the output of `check --json`.
type checkReport struct {
	// Verdict is "stop" or "pass".
	Verdict  string `json:"verdict"`
	Action   string `json:"action"`
	ReadOnly bool   `json:"read_only"`
	// Saved is set when the undoable profile passes the command only once what it destroys has been saved.
	Saved    bool           `json:"saved,omitempty"`
	Findings []checkFinding `json:"findings"`
	Commands []checkedStep  `json:"commands,omitempty"`
	Partial  []partialMatch `json:"partial,omitempty"`
}

type checkFinding struct {
	Rule    string   `json:"rule"`
	Action  string   `json:"action"`
	Command string   `json:"command"`
	Route   []string `json:"route,omitempty"`
	Reason  string   `json:"reason"`
	Instead string   `json:"instead,omitempty"`
	Target  string   `json:"target,omitempty"`
	// LockedBy is a policy file.
	LockedBy string   `json:"locked_by,omitempty"`
	Notes    []string `json:"notes,omitempty"`

	source string
	words  []parse.Word
}

type checkedStep struct {
	Command string   `json:"command"`
	Dir     string   `json:"cwd"`
	Remote  bool     `json:"remote,omitempty"`
	Route   []string `json:"route,omitempty"`
	Target  string   `json:"target,omitempty"`
}

// partialMatch is a configured rule that came close to deciding a command.
type partialMatch struct {
	Rule    string `json:"rule"`
	Command string `json:"command"`
	Why     string `json:"why"`
}

func newCheckReport(r guard.Result, explain bool) checkReport {
	report := checkReport{Verdict: "pass", Action: r.Action.String(), ReadOnly: r.IsReadOnly(), Saved: r.Saved}
	report.Findings = []checkFinding{} // an empty list in JSON, and not null
	if r.Action >= catalog.Defer {
		report.Verdict = "stop"
	}
	seen := map[[3]string]bool{} // a command appears once for each directory or value that it could have
	for _, v := range r.Verdicts {
		f := checkFinding{
			Rule: v.RuleID, Action: v.Action.String(), Command: r.Shown(v.Command), Route: r.Route(v.Command),
			Reason: message.Why(v), Instead: message.Instead(v), Target: r.TargetOf(v), LockedBy: v.LockedBy,
			words: v.Words,
		}
		f.Notes, f.source = r.Notes(v), f.Command
		if v.Command != nil && v.Command.Source != "" && !hole.Only(strings.TrimSpace(v.Command.Source)) {
			f.source = redact.Secrets(v.Command.Source)
			if f.source != v.Command.Source { // masking has moved the words
				f.words = nil
			}
		}
		if key := [...]string{f.Rule, f.Command, f.Reason}; !seen[key] {
			seen[key], report.Findings = true, append(report.Findings, f)
		}
	}
	if explain {
		report.explain(r)
	}
	return report
}

func (r *checkReport) explain(result guard.Result) {
	for _, c := range result.Line.Commands {
		step := checkedStep{spell(c), hole.Show(c.Dir), c.Remote, fullRoute(c), result.Target(c)}
		r.Commands = append(r.Commands, step)
	}
	seen := map[partialMatch]bool{}
	for _, p := range result.Partial {
		if match := (partialMatch{p.RuleID, result.Shown(p.Command), p.Why}); !seen[match] {
			seen[match], r.Partial = true, append(r.Partial, match)
		}
	}
}

// spell shows a command as resolved, with its redirects.
func spell(c *parse.Command) string {
	text := map[parse.Kind]string{
		parse.Query: "SQL: ", parse.ForkBomb: "fork bomb: ",
		parse.Unparsed: "syntax error: ", parse.Unchecked: "not checked: ",
	}[c.Kind]
	text += hole.Show(strings.Join(append(slices.Clip(c.Env), c.String()), " "))
	for _, r := range c.Redirects {
		text += " " + r.Op + " " + r.Target.String()
	}
	return redact.Secrets(strings.TrimSpace(text))
}

// fullRoute names every program on the way to a command, wrappers included, outermost first.
func fullRoute(c *parse.Command) (route []string) {
	for ; c.Parent != nil; c = c.Parent {
		step := hole.Show(c.Parent.Name())
		if c.Script != nil && c.Script != c.Parent.Script && c.Script.Name != step {
			step += " " + c.Script.Name
		}
		route = append(route, step)
	}
	slices.Reverse(route)
	return route
}
