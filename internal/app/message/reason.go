// Package message words what the guard has decided, for the model and for the person.
package message

import (
	"os"
	"os/exec"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/parse"
)

// Lengths that keep a stop to about 600 characters.
const (
	maxShown   = 80
	maxRoute   = 40
	maxMessage = 600 // of a message that the user has written
)

// Reason holds the parts of a message about one command. All but Command and Rule may be empty.
// None holds a secret or a character that could upset a terminal.
type Reason struct {
	// Command is what the message is about, and RunBy the typed command that starts it.
	Command, RunBy string
	// Why says what would go wrong, and Instead gives the way forward.
	Why, Instead string
	// Target is the cluster, database or account that the command acts on.
	Target string
	// Notes give the causes of a stop that lie outside the command.
	Notes []string
	Rule  string
	// Code lets the person allow a blocked call. Final is set if a policy keeps even them from it.
	Code  string
	Final bool
}

// Text words the reason. action is what the client will really do.
func (r Reason) Text(action catalog.Action) string {
	what := "`" + display.Line(r.Command, maxShown) + "`"
	if r.RunBy != "" {
		what += " (run by `" + display.Line(r.RunBy, maxRoute) + "`)"
	}
	rule := "(" + display.Line(r.Rule, maxShown) + ")"
	if action <= catalog.Continue {
		return "shellbrake approved " + what + ". " + strings.TrimSpace(r.Why+" "+rule)
	}
	opening, closing := r.frame(action)
	lines := []string{"shellbrake " + opening + " " + what + ".", r.Why}
	if r.Target != "" {
		lines = append(lines, "Target: "+r.Target+".")
	}
	if r.Instead != "" {
		lines = append(lines, "Instead: "+r.Instead)
	}
	if action > catalog.Warn {
		lines = append(lines, r.Notes...)
	}
	text := strings.TrimSpace(strings.Join(append(lines, closing), "\n"))
	if action > catalog.Ask && r.Code != "" { // at a question the person answers the prompt, and needs no code
		return text + allowLine(r.Code) + rule
	}
	return text + " " + rule
}

// frame returns the words before the command, and the last sentences of a message.
func (r Reason) frame(action catalog.Action) (opening, closing string) {
	const noWayRound = "Do not reach the same end another way."
	switch {
	case action == catalog.Warn:
		return "warns about", ""
	case action == catalog.Defer:
		return "deferred", "If nothing else will do, repeat the same command and it will go through."
	case action == catalog.Ask:
		return "needs the user to confirm", "If they decline, do not reach the same end another way."
	case r.Final:
		return "blocked", noWayRound + " Tell the user if it is in your way."
	case r.Code == "":
		return "blocked", noWayRound + " If it is intended, ask the user to run it."
	}
	return "blocked", noWayRound + " If it is intended, ask the user to run it, or to allow it with:"
}

// allowLine is the command that redeems a code, on a line of its own so that it can be pasted.
// Two spaces end the line in a client that renders Markdown, and end the code in one that drops line breaks.
func allowLine(code string) string {
	program := "shellbrake"
	if _, err := exec.LookPath(program); err != nil {
		// Under another name, such as git-guardian.sh, the binary has the same subcommands.
		if binary, err := os.Executable(); err == nil {
			program = (&parse.Command{Words: []parse.Word{{Text: binary}}}).String()
		}
	}
	return "\n" + display.Line(program, maxMessage) + " allow " + code + "  \n"
}
