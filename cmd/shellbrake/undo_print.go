package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
)

// planView shows a plan to the person.
type planView struct {
	*savedWork
	plan    *undo.Plan
	command *undo.Command
}

// shown returns the steps in some states that a person would want to hear of.
func (v *planView) shown(states ...undo.State) []*undo.Step { return shownSteps(v.plan, states...) }

func shownSteps(plan *undo.Plan, states ...undo.State) (steps []*undo.Step) {
	var changes []*timeline.Change
	files := map[timeline.Name]bool{}
	for _, step := range plan.Steps {
		if step.State != undo.AlreadyBack {
			changes = append(changes, &step.Change)
			files[step.Name] = files[step.Name] || step.Kind == timeline.FileChange
		}
	}
	isWorthShowing := worthShowing(changes)
	for _, step := range plan.Steps {
		isLeft := step.State == undo.Blocked || step.State == undo.ChangedSince
		isImplied := step.Kind == timeline.IndexChange && step.Kept != "" && (files[step.Name] || step.IsOfOperation())
		isNews := isWorthShowing(&step.Change) && !isImplied
		if slices.Contains(states, step.State) && (isNews || isLeft && step.IsCause) {
			steps = append(steps, step)
		}
	}
	return steps
}

func (v *planView) print() {
	const most = 40
	for _, passed := range v.plan.PassedOver {
		left := shownSteps(passed, undo.ChangedSince, undo.Blocked)
		fmt.Printf("Passed over %s, which cannot be restored: %s: %s.\n",
			cmp.Or(passed.ID, "a later change"), v.subjectOf(&left[0].Change), display.Line(left[0].Why, 600))
	}
	v.printHeading()
	for _, state := range []undo.State{undo.Ready, undo.ChangedSince, undo.Blocked} {
		unlisted := 0
		for i, step := range v.shown(state) {
			// However many files there are, a branch that moves must be seen.
			isOfFile := step.Kind == timeline.FileChange || step.Kind == timeline.IndexChange
			if i >= most && isOfFile && !v.command.DryRun && !v.command.Diff {
				unlisted++
			} else if v.printStep(step); v.command.Diff {
				v.printStepDiff(step)
			}
		}
		if unlisted > 0 {
			fmt.Printf("  and %d more; --dry-run lists them\n", unlisted)
		}
	}
	if len(v.plan.Calls) == 1 {
		for _, gap := range v.plan.Calls[0].Gaps {
			fmt.Println(" ", v.gapLine(gap))
		}
	}
	if v.command.To == "" {
		v.printNotes()
	}
}

func (v *planView) printHeading() {
	for _, turn := range v.plan.Turns {
		fmt.Println(turnLine(turn))
	}
	switch {
	case len(v.plan.Turns) > 0:
		fmt.Println(dim.paint("Taking back " + display.Count(len(v.plan.Calls), "call") + ":"))
	case len(v.plan.Calls) == 0:
		fmt.Printf("No call is known to have done this. It was noticed at %s.\n", shownTime(v.plan.Time()))
	default:
		for _, call := range v.plan.Calls {
			fmt.Println(callLine(call))
		}
	}
}

func (v *planView) printStep(step *undo.Step) {
	name, what := v.subjectOf(&step.Change), verb(&step.Change)
	if detail := detailOf(&step.Change); detail != "" {
		what += ", " + detail
	}
	switch why := display.Line(step.Why, 600); {
	case step.State == undo.ChangedSince:
		fmt.Printf("  %s %s (%s): %s\n", yellow.paint("leave  "), name, what, why)
	case step.State == undo.Blocked:
		fmt.Printf("  %s %s: %s\n", red.paint("cannot "), name, why)
	case v.command.To != "":
		fmt.Printf("  %s %s\n", green.paint("write  "), name)
	case step.Removes() && step.Kind != timeline.IndexChange:
		fmt.Printf("  %s %s\n", yellow.paint("remove "), name)
	case step.Merges():
		fmt.Printf("  %s %s (%s; later edits stay)\n", green.paint("restore"), name, what)
	default:
		fmt.Printf("  %s %s (%s)\n", green.paint("restore"), name, what)
	}
}

func (v *planView) printStepDiff(step *undo.Step) {
	if step.State == undo.Ready && hasLines(&step.Change) {
		v.printDiff("    ", step.Name, func() (undo.Diff, error) { return v.plan.Diff(step) })
	}
}

func (v *planView) printNotes() {
	if slices.ContainsFunc(v.shown(undo.Ready), (*undo.Step).Removes) {
		fmt.Println(dim.paint("What it removes is saved first."))
	}
	if folders := v.plan.FilledFolders(); len(folders) > 0 {
		fmt.Println("These new folders stay, with what else is in them:", v.fewPaths(folders))
	}
	if stays := v.plan.Stays; len(stays) > 0 && v.plan.Removes {
		fmt.Println("These are new, and stay:", v.fewPaths(stays))
	} else if len(stays) > 0 {
		fmt.Println("An undo deletes nothing, so what the call made stays:", v.fewPaths(stays))
	}
	ownsWithoutEnd := func(call *timeline.Call) bool { return call.Ended.IsZero() && len(call.Changes) > 0 }
	if len(v.plan.Calls) == 1 && v.plan.Calls[0].Ended.IsZero() {
		fmt.Println("Nothing marked this call's end, so shellbrake cannot tell its changes from later ones.")
	} else if slices.ContainsFunc(v.plan.Calls, ownsWithoutEnd) {
		fmt.Println("Nothing marked the end of some calls, so shellbrake cannot tell their changes from later ones.")
	}
	isTold := map[timeline.Name]bool{}
	for _, call := range slices.Backward(v.plan.Calls) {
		left := slices.DeleteFunc(v.plan.Doubts(call), func(name timeline.Name) bool { return isTold[name] })
		for _, name := range left {
			isTold[name] = true
		}
		if len(left) > 0 {
			fmt.Printf("Call %s ran beside others or has no known end, so these are not restored: %s. `shellbrake undo %[1]s --force` does that.\n",
				call.ID, v.fewPaths(left))
		}
	}
	if earlier := v.plan.Earlier; earlier != nil && v.plan.IsDone() && !v.hasDoubts() {
		fmt.Printf("`shellbrake rewind %s` goes back one more turn.\n", earlier.ID)
	}
	if v.plan.Count(undo.ChangedSince) > 0 {
		elsewhere := "--to DIR puts the saved files elsewhere."
		if slices.ContainsFunc(v.shown(undo.ChangedSince), func(s *undo.Step) bool { return s.Kind == timeline.DatabaseChange }) {
			elsewhere = "--to NAME restores into a new database."
		}
		fmt.Println(elsewhere, "--force saves what has changed since, and replaces it.")
	}
}

func (v *planView) hasDoubts() bool {
	return slices.ContainsFunc(v.plan.Calls, func(call *timeline.Call) bool { return len(v.plan.Doubts(call)) > 0 })
}

func (v *planView) fewPaths(paths []timeline.Name) string { return display.Few(paths, v.shownPath) }

// printWayOn follows a plan of which nothing can be restored.
func (v *planView) printWayOn() {
	if earlier := v.plan.Earlier; earlier != nil {
		fmt.Printf("Nothing was restored. `shellbrake rewind %s` goes back one more turn.\n", earlier.ID)
	} else {
		fmt.Println("Nothing was restored. `shellbrake history` lists the other calls.")
	}
}
