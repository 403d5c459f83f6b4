package message

import (
	"fmt"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/display"
)

// Unchecked is the reply to a call that the guard failed to judge.
func Unchecked(action catalog.Action, cause error) agent.Reply {
	reason := "shellbrake could not check this call, because " + display.Line(cause.Error(), 300) + "."
	if action == catalog.Ask { // a yes runs the call
		reason += " Nothing was saved, so `shellbrake undo` cannot take it back."
	}
	return agent.Reply{Action: action, Reason: reason}
}

// Problems tells the user about broken configuration files, or is empty.
func Problems(c *config.Config) string {
	const most = 5
	problems := c.Problems()
	if len(problems) == 0 {
		return ""
	}
	notice := "shellbrake: until this is fixed, the file can only tighten the guard; " +
		"the built-in rules and other files still apply."
	if c.HasBrokenPolicy() {
		notice = "shellbrake: until this policy file is fixed, all the default rules are locked. " +
			"Tell whoever looks after it."
	}
	for _, problem := range problems[:min(len(problems), most)] {
		notice += "\n" + display.Line(problem.Error(), 400)
	}
	if len(problems) > most {
		notice += "\n`shellbrake rules` lists the rest."
	}
	return notice
}

// Greeting tells the user, when a conversation starts, all that is amiss in the configuration. It may be empty.
func Greeting(c *config.Config) string {
	notice := Problems(c)
	for _, warning := range c.Warnings() {
		notice += "\nshellbrake: " + display.Line(warning.Error(), maxMessage)
	}
	for _, line := range c.Notices() {
		notice += "\nshellbrake: " + display.Line(line, maxMessage)
	}
	return strings.TrimSpace(notice)
}

// Files names the first few of some files, and counts the rest.
func Files(names []string) string {
	const most = 3
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, display.Line(name, maxShown))
	}
	list := strings.Join(shown, ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}
