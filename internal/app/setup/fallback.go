package setup

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// failure is what the model is told when the binary cannot be run. It has no quotes, as it stands in JSON and in shell.
const (
	failureMark = "shellbrake is missing or has failed"
	failure     = failureMark + ", so this call was stopped. Ask the user to install it from " +
		"https://github.com/shellbrake/shellbrake and then run: shellbrake doctor"
)

// stopCall is the usual way to stop a call from a line of shell. That may be fish, in which braces group nothing.
const stopCall = `sh -c 'echo "%s" >&2; exit 2'`

const precheckStart = "command -v shellbrake >/dev/null || exec "

// precheck comes before a hook's command, and stops the call if there is no such program.
func precheck() string { return precheckStart + fmt.Sprintf(stopCall, failure) + "; " }

// fallback follows a hook's command, and stops the call if that fails.
func (a Agent) fallback() string {
	return " || " + fmt.Sprintf(cmp.Or(a.Layout.Fallback, stopCall), failure)
}

// line returns the text to register for an event. A teammate who lacks the binary is told how to get it.
func (a Agent) line(command string, event agent.Event, project bool) string {
	isPosix := hasPosixShell || a.Layout.PowerShellKey != ""
	mayBeMissing := event == agent.BeforeTool && (project || a.Layout.FailsOpen)
	switch {
	case !mayBeMissing || !isPosix || a.Layout.Plain:
		return command
	case !a.Layout.Prechecks:
		return command + a.fallback()
	case strings.HasPrefix(command, "shellbrake "): // what a user has put before the name may find it elsewhere
		return precheck() + command
	}
	return command
}

// withoutFallback takes off what line has added, in this version or another.
func withoutFallback(line string) string {
	head, tail, hasFallback := strings.Cut(line, failureMark)
	if !hasFallback {
		return line
	}
	if _, command, isClosed := strings.Cut(tail, "'; "); isClosed && strings.HasPrefix(head, precheckStart) {
		return command
	}
	if at := strings.Index(head, " || "); at >= 0 {
		return line[:at]
	}
	return line
}
