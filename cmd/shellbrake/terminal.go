package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/display"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

var usesColour = sync.OnceValue(func() bool {
	return isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
})

// style is the parameter of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"

	removedLine style = "31"
	addedLine   style = "32"
)

func (s style) paint(text string) string {
	if !usesColour() || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// styleOf returns the colour for the name of an action.
func styleOf(action string) style {
	switch action {
	case catalog.Deny.String(), catalog.Halt.String():
		return red
	case catalog.Allow.String(), catalog.Continue.String():
		return green
	}
	return yellow
}

// actionColumn is an action's name, coloured and padded to the longest.
func actionColumn(action string) string {
	return styleOf(action).paint(fmt.Sprintf("%-8s", display.Line(action, 8)))
}

// printBars draws a bar for each rule, the most frequent first, and calls after below each if it is not nil.
func printBars(counts map[string]int, after func(rule string)) {
	const longest = 30
	rules := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	width := 0
	for _, rule := range rules {
		width = max(width, len(display.Line(rule, 60)))
	}
	for _, rule := range rules {
		bar := strings.Repeat("█", max(1, counts[rule]*longest/counts[rules[0]]))
		fmt.Printf("%-*s %6d %s\n", width, display.Line(rule, 60), counts[rule], yellow.paint(bar))
		if after != nil {
			after(rule)
		}
	}
}

// showProgress rewrites one line on standard error, if that is a terminal. The last step clears it.
func showProgress(done, total int, unit string) {
	if !isTerminal(os.Stderr) {
		return
	}
	fmt.Fprint(os.Stderr, "\r\x1b[K")
	if done < total {
		fmt.Fprintf(os.Stderr, "%d of %d %s", done, total, unit)
	}
}
