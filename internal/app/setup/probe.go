package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// probeCommand is only ever text in a payload. Every profile denies it.
const probeCommand = "rm -rf /"

// probe runs a hook as the client would, and reads the reply as the client would.
func (x *exam) probe(hook registration, binary string) {
	// A cloned repository must not get a command of its choosing run by a check-up.
	if hook.source.layer == Project && !x.isPlain(hook.command, binary) {
		x.report(Note, "Read the command, since the agent runs it before every call.",
			"not tested, since it is the project's own command: %s", hook.text)
		return
	}
	correct := "Correct its command in " + hook.source.path + ", or uninstall and install again."
	switch out, err := x.run(hook.command, x.ShellPayload(x.place.Project, probeCommand)); {
	case out.IsDenial():
		x.report(OK, "", "run as registered, it stops a test call")
	case err != nil || strings.Contains(out.Stdout, failureMark):
		cause, _, _ := strings.Cut(out.Stderr, failureMark)
		x.report(Failed, correct, "run as registered, it fails: %s",
			display.Line(strings.TrimSpace(describe(err)+cause), 300))
	case !gjson.Valid(out.Stdout) && out.Stdout != "":
		x.report(Failed, correct, "its reply is not JSON: %s", display.Line(out.Stdout, 200))
	default:
		x.report(Failed, "See with `shellbrake rules -v` which file switches the rule off, "+
			"and look at the hook's flags in "+hook.source.path+".",
			"it does not stop the test call `%s`", probeCommand)
	}
}

func describe(err error) string {
	if err == nil {
		return ""
	}
	return fmt.Sprint(err, ": ")
}

// isPlain reports whether a line does nothing but start this binary, or the one on the user's PATH.
func (x *exam) isPlain(c command, binary string) bool {
	line, w := strings.TrimSuffix(c.text, x.fallback()), c.words[c.program]
	before, spelled := line[:w.start], line[w.start:w.end]
	if before != "" && before != precheck() || strings.ContainsAny(line[w.end:], "$`;&|<>(\n") {
		return false
	}
	isLiteral := spelled == argv.QuoteIfNeeded(w.text) || spelled == argv.Quote(w.text) ||
		spelled == `"`+w.text+`"` && !strings.ContainsAny(w.text, "$`")
	return isLiteral && (w.text == "shellbrake" || agent.SameFile(binary, x.place.Binary))
}

// run gives a hook a payload, with a state folder of its own so that the call leaves no trace.
func (x *exam) run(c command, payload string) (agent.Output, error) {
	state, err := os.MkdirTemp("", "shellbrake-doctor-")
	if err != nil {
		return agent.Output{}, err
	}
	defer func() { _ = os.RemoveAll(state) }()
	ctx, cancel := context.WithTimeout(context.Background(), max(x.timeout(agent.BeforeTool), 10*time.Second))
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := hookProcess(ctx, c)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(payload), &stdout, &stderr
	cmd.Dir, cmd.Env, cmd.WaitDelay = x.place.Project, append(x.place.hookEnviron(), "XDG_STATE_HOME="+state),
		time.Second
	err = cmd.Run()
	out := agent.Output{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
	return out, cmp.Or(ctx.Err(), err)
}
