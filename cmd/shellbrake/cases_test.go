package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// tableCase is a line of a file in testdata/cases.
type tableCase struct {
	Command, Want, Tool, Kind string
	// Rule is the id that a stop must name.
	Rule       string
	Input      json.RawMessage
	Files, Env map[string]string
}

var throughBinary = flag.Bool("binary", false, "give every case to the built hook, which is far slower")

// eachTable runs a test on the lines of each file of cases.
func eachTable(t *testing.T, test func(t *testing.T, file string, lines []string)) {
	t.Helper()
	tables, _ := filepath.Glob("../../testdata/cases/*.jsonl")
	if len(tables) == 0 {
		t.Fatal("no case table was found")
	}
	for _, table := range tables {
		t.Run(strings.TrimSuffix(filepath.Base(table), ".jsonl"), func(t *testing.T) {
			data, err := os.ReadFile(table)
			must(t, err)
			test(t, table, strings.Split(strings.TrimSpace(string(data)), "\n"))
		})
	}
}

// TestCases judges each case, as text, in this process. With -update, it adds the rule to each stop that names none.
func TestCases(t *testing.T) {
	judge := judgeHere
	if *throughBinary {
		judge = askHook
	}
	eachTable(t, func(t *testing.T, file string, lines []string) {
		place := newPlace(t)
		setEnviron(t, place.Environ())
		for i, line := range lines {
			var c tableCase
			must(t, json.Unmarshal([]byte(line), &c))
			rule, reason := c.ruling(t, place, i, judge)
			if *update && c.Want == "stop" && c.Rule == "" && rule != "" {
				c.Rule, lines[i] = rule, strings.TrimSuffix(line, "}")+`, "rule": "`+rule+`"}`
			}
			c.expect(t, i, rule, reason)
		}
		if *update {
			must(t, os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
		}
	})
}

// TestHookAgreesOnCases gives the built hook a few cases of each table, each in a conversation of its own.
func TestHookAgreesOnCases(t *testing.T) {
	const samples = 5
	eachTable(t, func(t *testing.T, _ string, lines []string) {
		t.Parallel()
		place := newPlace(t)
		for i := 0; i < len(lines); i += len(lines)/samples + 1 {
			var c tableCase
			must(t, json.Unmarshal([]byte(lines[i]), &c))
			rule, reason := c.ruling(t, place, i, askHook)
			c.expect(t, i, rule, reason)
		}
	})
}

func (c tableCase) expect(t *testing.T, index int, rule, reason string) {
	t.Helper()
	if (rule != "") != (c.Want == "stop") || rule != c.Rule {
		got := cmp.Or(strings.TrimSpace(rule+" "+reason), "a pass")
		t.Errorf("line %d should %s %s: %s%s\ngot %s", index+1, c.Want, c.Rule, c.Command, c.Input, got)
	}
}

// A caseJudge returns the rule that stops a payload, or "", and its reason. env adds to the place's own variables.
type caseJudge func(t *testing.T, place fixture.Sandbox, payload []byte, env []string) (rule, reason string)

func judgeHere(t *testing.T, place fixture.Sandbox, payload []byte, env []string) (rule, reason string) {
	t.Helper()
	if len(env) > 0 {
		replaceEnviron(t, append(place.Environ(), env...))
		defer replaceEnviron(t, place.Environ())
	}
	call, err := agent.Read(bytes.NewReader(payload), agent.Claude)
	must(t, err)
	result := guard.New(guard.Options{Dir: call.Dir, Started: os.Getenv("CLAUDE_PROJECT_DIR")}).Check(call.Tool)
	if result.Action < catalog.Defer {
		return "", ""
	}
	finding := newCheckReport(result, false).Findings[0]
	return finding.Rule, finding.Reason
}

func askHook(t *testing.T, place fixture.Sandbox, payload []byte, env []string) (rule, reason string) {
	t.Helper()
	reason = gjson.Get(runHook(t, place, payload, env...), "hookSpecificOutput.permissionDecisionReason").Str
	return strings.TrimSuffix(reason[strings.LastIndexByte(reason, '(')+1:], ")"), reason
}

// setEnviron gives this process only these variables, until the test ends.
func setEnviron(t *testing.T, env []string) {
	t.Helper()
	t.Cleanup(func() { replaceEnviron(t, startEnviron) })
	replaceEnviron(t, env)
}

func replaceEnviron(t *testing.T, env []string) {
	t.Helper()
	os.Clearenv()
	for _, variable := range env {
		if name, value, _ := strings.Cut(variable, "="); name != "" { // Windows has some without a name
			must(t, os.Setenv(name, value)) //nolint:usetesting // setEnviron restores them all
		}
	}
}

// ruling puts the case's files in place for as long as it is judged.
func (c tableCase) ruling(t *testing.T, place fixture.Sandbox, index int, judge caseJudge) (rule, reason string) {
	t.Helper()
	for name := range c.Files {
		file := filepath.Join(place.Project, name)
		if before, err := os.ReadFile(file); err == nil {
			defer func() { must(t, os.WriteFile(file, before, 0o644)) }()
			continue
		}
		for _, err := os.Stat(filepath.Dir(file)); err != nil; _, err = os.Stat(filepath.Dir(file)) {
			file = filepath.Dir(file)
		}
		defer func() { must(t, os.RemoveAll(file)) }()
	}
	must(t, fixture.Write(place.Project, c.Files))

	var input any = map[string]string{"command": c.Command}
	if c.Input != nil {
		places := strings.NewReplacer("{project}", place.Project, "{home}", place.Home)
		input = json.RawMessage(places.Replace(string(c.Input)))
	}
	payload, err := json.Marshal(map[string]any{
		"session_id": fmt.Sprint("case-", index), "cwd": place.Project, "tool_name": cmp.Or(c.Tool, "Bash"), "tool_input": input,
	})
	must(t, err)
	var env []string
	for name, value := range c.Env {
		env = append(env, name+"="+value)
	}
	return judge(t, place, payload, env)
}

func runHook(t *testing.T, place fixture.Sandbox, payload []byte, env ...string) string {
	t.Helper()
	hook := exec.Command(binary(t), "hook")
	hook.Dir, hook.Env, hook.Stdin = place.Project, append(place.Environ(), env...), bytes.NewReader(payload)
	reply, err := hook.Output()
	if err != nil {
		t.Error(err)
	}
	return string(reply)
}

var must = fixture.Must
