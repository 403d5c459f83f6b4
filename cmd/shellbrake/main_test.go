package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/shellbrake/shellbrake/internal/base/timelimit"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

var update = flag.Bool("update", false, "rewrite the expected text in the scripts")

// patience is the factor on the time limits of the code under test.
const patience = "30"

var (
	binaryDir string
	// startEnviron has the real home, and so Go's caches, whatever a test goes on to set.
	startEnviron = os.Environ()
)

func TestMain(m *testing.M) {
	timelimit.Factor = patience
	var err error
	if binaryDir, err = os.MkdirTemp("", "shellbrake-bin-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binaryDir) //nolint:errcheck // it is in the temp folder
	m.Run()
}

var buildOnce = sync.OnceValues(func() ([]byte, error) {
	linking := "-ldflags=-s -w -X main.timeLimit=60s " +
		"-X github.com/shellbrake/shellbrake/internal/base/timelimit.Factor=" + patience
	build := exec.Command("go", "build", linking, "-o", binaryDir, ".")
	build.Env = slices.Concat(startEnviron, []string{"CGO_ENABLED=0"})
	return build.CombinedOutput()
})

// binary returns the program as users build it, but for its time limits.
func binary(t testing.TB) string {
	t.Helper()
	if output, err := buildOnce(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(binaryDir, "shellbrake")
}

// TestScripts drives the built binary. A script starts in $HOME/project, which testdata/cases/README.md
// describes; $HOME is $WORK, so the script's own files land in the home directory.
func TestScripts(t *testing.T) {
	program := binary(t)
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			place, err := fixture.New(env.WorkDir)
			for _, variable := range place.Environ() {
				name, value, _ := strings.Cut(variable, "=")
				env.Setenv(name, value)
			}
			env.Setenv("PATH", binaryDir+string(os.PathListSeparator)+os.Getenv("PATH"))
			env.Setenv("BINARY", program)
			env.Cd = place.Project
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"hook": hookStep, "capture": captureStep, "status": statusStep},
	})
}

// hookStep is `hook COMMAND` or `hook TOOL JSON`. It sends the call to `shellbrake hook $FLAGS` as Claude Code
// would, in the conversation $SESSION, for the event $EVENT, with the further JSON fields in $FIELDS.
func hookStep(ts *testscript.TestScript, _ bool, args []string) {
	payload := map[string]any{"session_id": ts.Getenv("SESSION"), "cwd": ts.MkAbs("."), "hook_event_name": "PreToolUse"}
	switch len(args) {
	case 1:
		payload["tool_name"], payload["tool_input"] = "Bash", map[string]string{"command": args[0]}
	case 2:
		payload["tool_name"], payload["tool_input"] = args[0], json.RawMessage(strings.ReplaceAll(args[1], "$HOME", ts.Getenv("HOME")))
	}
	if event := ts.Getenv("EVENT"); event != "" {
		payload["hook_event_name"] = event
	}
	ts.Check(json.Unmarshal([]byte("{"+ts.Getenv("FIELDS")+"}"), &payload))
	data, err := json.Marshal(payload)
	ts.Check(err)
	file := filepath.Join(ts.Getenv("WORK"), "payload.json")
	ts.Check(os.WriteFile(file, data, 0o600))
	ts.Check(ts.Exec("sh", "-c", `exec shellbrake hook $FLAGS <"$0"`, file))
}

// captureStep is `capture NAME PREFIX`. It sets a variable to the word after PREFIX in the last output.
func captureStep(ts *testscript.TestScript, _ bool, args []string) {
	_, after, found := strings.Cut(ts.ReadFile("stdout"), args[1])
	if !found {
		ts.Fatalf("the output has no %q", args[1])
	}
	ts.Setenv(args[0], strings.Fields(after)[0])
}

// statusStep is `status N PROGRAM ARGUMENTS`, which is exec for a program that must exit with N.
func statusStep(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
