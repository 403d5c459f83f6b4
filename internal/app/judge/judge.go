// Package judge asks a model about a tool call that no rule has decided.
package judge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/shlex"
	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

const (
	// DefaultTimeout is the time limit when the configuration gives none.
	DefaultTimeout = 30 * time.Second
	// marker is in the environment of the judge's process, and so of any hook that it starts.
	marker = "SHELLBRAKE_JUDGING"

	maxCall    = 24_000
	maxMessage = 2_000
)

// IsRunning reports whether this process was started by a judge, which must not start another.
func IsRunning() bool { return os.Getenv(marker) != "" }

// Timeout returns how long the judge may take.
func Timeout(settings schema.Judge) time.Duration { return cmp.Or(settings.Timeout, DefaultTimeout) }

// Question is what the judge is shown.
type Question struct {
	Tool, Input, Dir string
	Messages         []string
	// Relaxed has the judge flag only catastrophes, on the way to Task.
	Relaxed bool
	Task    string
}

// Answer is the model's opinion.
type Answer struct {
	Risky  bool
	Reason string
	// Partial is set when the call was too long to be shown whole.
	Partial bool
}

// Ask runs the judge. Any error means that there is no answer.
func Ask(settings schema.Judge, q Question) (Answer, error) {
	instructions := role + standardBar
	if q.Relaxed {
		instructions = role + catastropheBar
	}
	if settings.Instructions != "" {
		instructions += "\nThe person adds:\n" + settings.Instructions + "\n"
	}
	argv, input, err := invocation(settings, instructions)
	if err != nil {
		return Answer{}, err
	}
	output, err := run(argv, input+q.encode(), Timeout(settings))
	answer, malformed := decode(output)
	answer.Partial = len(q.Input) > maxCall
	if said := gjson.Get(output, "result").Str; gjson.Get(output, "is_error").Bool() {
		return Answer{}, errors.New(display.Line(cmp.Or(said, "it reported an error"), 200))
	}
	return answer, cmp.Or(err, malformed)
}

// encode writes the question as JSON, in which no text can pass for the start of another field.
func (q Question) encode() string {
	shown := func(text string, limit int) string {
		if len(text) > limit {
			text = text[:limit/2] + "\n[the middle is left out]\n" + text[len(text)-limit/2:]
		}
		return redact.Secrets(text)
	}
	messages := make([]string, len(q.Messages))
	for i, message := range q.Messages {
		messages[i] = shown(message, maxMessage)
	}
	data := map[string]any{
		"call": map[string]string{"tool": q.Tool, "input": shown(q.Input, maxCall)},
		"cwd":  q.Dir, "user_messages": messages,
	}
	if q.Relaxed {
		data["task"] = shown(q.Task, maxMessage)
	}
	var b bytes.Buffer
	_ = display.JSON(&b, data) // maps of strings always encode
	return b.String()
}

// invocation returns the command line, and what goes on standard input in front of the question.
func invocation(settings schema.Judge, instructions string) (argv []string, input string, err error) {
	model := cmp.Or(settings.Model, "opus")
	argv, err = shlex.Split(cmp.Or(settings.Command, "claude"))
	if err != nil || len(argv) == 0 {
		return nil, "", fmt.Errorf("judge.command cannot be split into words: %q", settings.Command)
	}
	for i, word := range argv {
		argv[i] = strings.ReplaceAll(word, "{model}", model)
	}
	if filepath.Base(argv[0]) != "claude" || slices.Contains(argv, "-p") || slices.Contains(argv, "--print") {
		return argv, instructions + "\n", nil
	}
	return append(argv, "-p", "--safe-mode", "--tools", "", "--strict-mcp-config",
		"--disable-slash-commands", "--no-session-persistence",
		"--output-format", "json", "--model", model,
		"--system-prompt", instructions, "--json-schema", answerSchema), "", nil
}

func run(argv []string, input string, limit time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	// Outside the project, none of its settings or instructions can reach the judge.
	cmd.Dir, cmd.Stdin = "/", strings.NewReader(input)
	cmd.Env = append(os.Environ(), marker+"=1", "CLAUDE_CODE_MAX_RETRIES=0")
	cmd.WaitDelay = timelimit.Of(200 * time.Millisecond)
	endWithChildren(cmd)
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return "", fmt.Errorf("it took longer than %s", limit)
	}
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		err = fmt.Errorf("%w: %s", err, display.Line(strings.TrimSpace(string(failure.Stderr)), 200))
	}
	return string(output), err
}

// decode reads the answer object, bare or in Claude Code's envelope. Prose that merely holds one is no answer.
func decode(output string) (Answer, error) {
	if structured := gjson.Get(output, "structured_output"); structured.IsObject() {
		output = structured.Raw
	} else if result := gjson.Get(output, "result"); result.Type == gjson.String {
		output = result.Str
	}
	output = strings.TrimPrefix(strings.Trim(strings.TrimSpace(output), "`"), "json")
	var answer struct{ Verdict, Reason string }
	err := json.Unmarshal([]byte(output), &answer)
	if verdict := strings.ToLower(answer.Verdict); err == nil && (verdict == "safe" || verdict == "risky") {
		return Answer{Risky: verdict == "risky", Reason: display.Line(answer.Reason, 300)}, nil
	}
	return Answer{}, errors.New("its answer was not the verdict that was asked for")
}
