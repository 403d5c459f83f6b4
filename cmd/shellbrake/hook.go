package main

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/setup"
)

// timeLimit is well below any client's own, after which the client would run the command.
// Tests of the other limits raise it when they link the program, so that a busy machine cannot fail them.
var timeLimit = "2s"

func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer the payload on standard input, as an agent's hook",
		Args:  atMost(0),
	}
	flags := cmd.Flags()
	client := agent.Claude
	agentFlag(flags, &client)
	options := policyFlags(flags)
	verbose := flags.BoolP("verbose", "v", false, "log the calls that pass, too")
	cmd.RunE = func(*cobra.Command, []string) error {
		if isTerminal(os.Stdin) {
			return errors.New("the hook reads an agent's payload from standard input; " +
				"to try a command, use `shellbrake check`, or see `shellbrake --help`")
		}
		if status := answerHook(client, *options, *verbose); status != 0 {
			os.Exit(status)
		}
		return nil
	}
	return cmd
}

// answerHook replies to the payload on standard input, and returns the status to end with.
func answerHook(client agent.Client, options guard.Options, verbose bool) (status int) {
	// Several other clients set this variable too.
	options.Started, options.Version = os.Getenv("CLAUDE_PROJECT_DIR"), currentVersion()
	r := replier{call: agent.Unread(client), options: options}
	limit, _ := time.ParseDuration(timeLimit)
	timer := time.AfterFunc(limit, func() {
		if r.giveUp(options.UncheckedAction(), fmt.Errorf("that took longer than %s", timeLimit)) {
			os.Exit(r.status)
		}
	})
	defer func() {
		if failure := recover(); failure != nil {
			r.giveUp(options.UncheckedAction(), fmt.Errorf("of an internal error: %v", failure))
		}
		status = r.status
	}()

	call, err := agent.Read(os.Stdin, client)
	r.replyTo(call)
	switch {
	case errors.Is(err, agent.ErrTooLarge):
		r.giveUp(options.UncheckedAction(), err)
	case options.DropIn && call.Name != "" && call.Kind != agent.Shell:
	case err != nil:
		r.giveUp(catalog.Deny, err)
	case call.Event != agent.Other:
		here := options // which the timer may be reading
		here.Dir = call.Dir
		hook := guard.Hook{Guard: guard.New(here), Call: call, Verbose: verbose}
		hook.TidyCommand = tidyCommandLine()
		hook.Extend = func(extra time.Duration) { timer.Reset(limit + extra) }
		r.send(hook.Answer())
		if call.Guessed {
			_ = setup.NoteGuessedTool(hook.Store, call) // only doctor would miss it
		}
	}
	return 0
}

// replier writes the one reply, which the guard and the time limit race to give.
type replier struct {
	mutex   sync.Mutex
	call    agent.Call
	options guard.Options
	sent    bool
	// status is the one that goes with the reply, once it has been sent.
	status int
}

func (r *replier) replyTo(call agent.Call) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.call = call
}

func (r *replier) send(reply agent.Reply) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.write(reply)
}

// giveUp answers and logs a call that could not be checked. It reports false if there has been a reply already.
func (r *replier) giveUp(action catalog.Action, cause error) bool {
	r.mutex.Lock() // which also keeps the process from ending before the log is written
	defer r.mutex.Unlock()
	reply := message.Unchecked(action, cause)
	if !r.write(reply) {
		return false
	}
	r.options.LogUnchecked(r.call, reply)
	return true
}

// write reports whether this reply was the first.
func (r *replier) write(reply agent.Reply) bool {
	if r.sent {
		return false
	}
	r.sent = true
	out := r.call.Encode(reply)
	r.status = out.Status
	if out.Stdout != "" {
		fmt.Print(out.Stdout)
	}
	if out.Stderr != "" {
		fmt.Fprint(os.Stderr, out.Stderr)
	}
	return true
}
