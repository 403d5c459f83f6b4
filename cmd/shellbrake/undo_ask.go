package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/undo"
)

// ask lets the person see the lines and pick among the steps, until they say yes or no.
func (v *planView) ask() bool {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return false
	}
	input := bufio.NewScanner(os.Stdin)
	answerTo := func(question string) string {
		if fmt.Print(question); !input.Scan() { // Ctrl-D leaves the cursor behind the question
			fmt.Println()
		}
		return strings.ToLower(strings.TrimSpace(input.Text()))
	}
	for v.plan.Count(undo.Ready) > 0 {
		steps := v.shown(undo.Ready)
		switch answerTo("Restore " + display.Count(len(steps), "item") + "? [y]es, [N]o, see the [d]iff, [p]ick ") {
		case "y", "yes":
			return true
		case "", "n", "no", "q":
			return false
		case "d", "diff":
			for _, step := range steps {
				v.printStep(step)
				v.printStepDiff(step)
			}
		case "p", "pick":
			for i, step := range steps {
				fmt.Printf("%3d", i+1)
				v.printStep(step)
			}
			v.pick(steps, strings.Fields(strings.ReplaceAll(answerTo("Which? Give numbers (1 3-5) or parts of names: "), ",", " ")))
		}
	}
	return false
}

// pick declines the steps that no word stands for. A word that stands for none is a typing error, and changes nothing.
func (v *planView) pick(steps []*undo.Step, words []string) {
	picked := map[*undo.Step]bool{}
	for _, word := range words {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		isKnown := false
		for i, step := range steps {
			matches := first <= i+1 && i+1 <= last
			if firstErr != nil || lastErr != nil {
				matches = strings.Contains(strings.ToLower(v.subjectOf(&step.Change)), word)
			}
			picked[step], isKnown = picked[step] || matches, isKnown || matches
		}
		if !isKnown {
			fmt.Printf("%q is none of them.\n", word)
			return
		}
	}
	if len(words) == 0 {
		return
	}
	v.plan.KeepOnly(slices.DeleteFunc(slices.Clone(steps), func(step *undo.Step) bool { return !picked[step] }))
	for _, step := range v.shown(undo.Ready) {
		v.printStep(step)
	}
}
