package undo_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

var must = fixture.Must

func TestMain(m *testing.M) {
	timelimit.Factor = "60"
	m.Run()
}

// prelude gives scripts `put FILE LINE TEXT`, which replaces one line, and makes a commit's id depend on its content alone.
const prelude = `
export GIT_EDITOR=true GIT_AUTHOR_DATE='2020-01-01T00:00:00Z' GIT_COMMITTER_DATE=${COMMITTED-'2020-01-01T00:00:00Z'}
put() { local text; text=$(awk -v n="$2" -v t="$3" 'NR == n { $0 = t } 1' "$1") && printf '%s\n' "$text" >"$1"; }
count() { awk -v n="$1" 'BEGIN { for (i = 1; i <= n; i++) print i }'; }
`

// start commits two long files, and leaves notes/todo.md untracked.
const start = `rm -r link-to-home src/__pycache__; git checkout -q .; count 300 >a.txt; count 300 >b.txt; git add a.txt b.txt; git commit -qm start`

// scene is a scratch home in which calls really run. Scripts stand for programs that the guard cannot read.
type scene struct {
	fixture.Sandbox
	t *testing.T
	// session is the conversation that calls come from.
	session string
	profile catalog.Profile
	calls   int
}

func newScene(t *testing.T) *scene {
	t.Helper()
	fixture.NeedUnix(t, "bash with Unix paths")
	fixture.Need(t, "bash", "awk")
	s := sceneIn(t, fixture.Enter(t))
	s.person(start)
	return s
}

func (s *scene) run(script string) (string, error) {
	cmd := exec.Command("bash", "-c", prelude+script)
	cmd.Dir, cmd.Env = s.Project, s.Environ()
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

// person runs a script outside any call, and fails the test if it fails. That also serves for checks.
func (s *scene) person(script string) string {
	s.t.Helper()
	output, err := s.run("set -e\n" + script)
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}

func (s *scene) guard() *guard.Guard {
	return guard.New(guard.Options{Dir: s.Project, Profile: s.profile})
}

func (s *scene) send(call agent.Call) agent.Reply {
	hook := guard.Hook{Guard: s.guard(), Call: call, Extend: func(time.Duration) {}}
	return hook.Answer()
}

func (s *scene) prompt(text string) {
	call := agent.Unread(agent.Claude)
	call.Event, call.Session, call.Prompt = agent.Prompt, s.session, text
	s.send(call)
}

// opaque is a command of which the guard knows nothing, so that it sweeps.
const opaque = "some-generator"

// begin sends a call's first event, and returns the function that sends its second.
func (s *scene) begin(command string) (end func(outlives bool) string) {
	s.t.Helper()
	s.calls++
	call := agent.Unread(agent.Claude)
	call.Event, call.Session, call.ID, call.Tool = agent.BeforeTool, s.session, fmt.Sprint(s.calls), guard.Shell(command)
	if reply := s.send(call); reply.Action > catalog.Ask {
		s.t.Fatalf("%s was denied: %s", command, reply.Reason)
	}
	return func(outlives bool) string {
		call.Event, call.Outlives = agent.AfterTool, outlives
		return s.send(call).Reason
	}
}

// callAs runs a script while the guard is shown a command, and returns what it says afterwards.
func (s *scene) callAs(command, script string) string {
	s.t.Helper()
	end := s.begin(command)
	output, _ := s.run(script)
	s.t.Logf("%s$ %s\n%s", s.session, script, output)
	return end(false)
}

func (s *scene) call(command string)          { s.callAs(command, command) }
func (s *scene) program(script string) string { return s.callAs(opaque, script) }

func (s *scene) caller() undo.Caller {
	return undo.Caller{Store: s.guard().Timeline(), Project: s.Project, Dir: s.Project}
}

// plan takes a command line such as "rewind --keep-new".
func (s *scene) plan(line string) (*undo.Plan, error) {
	words := strings.Fields(line)
	command, flags := undo.Command{IsRewind: words[0] == "rewind"}, pflag.NewFlagSet("", pflag.ContinueOnError)
	command.Declare(flags)
	must(s.t, flags.Parse(words[1:]))
	command.Args = flags.Args()
	return command.Plan(s.t.Context(), s.caller())
}

// goBack carries a command out. It returns the id that takes that back, and why steps were left.
func (s *scene) goBack(line string) (id, left string) {
	s.t.Helper()
	plan, err := s.plan(line)
	if err != nil {
		return "", err.Error()
	}
	defer plan.Close()
	id = plan.Apply(s.guard().Timeline(), line, "")
	for _, step := range plan.Steps {
		if step.State == undo.Blocked || step.State == undo.ChangedSince {
			left += fmt.Sprintf("%s %s: %s\n", step.Kind, filepath.Base(string(step.Name)), step.Why)
		}
	}
	return id, left
}

func (s *scene) wantWhole(line string) (id string) {
	s.t.Helper()
	id, left := s.goBack(line)
	if left != "" {
		s.t.Fatalf("%s left:\n%s", line, left)
	}
	return id
}

func (s *scene) wantLeft(line, why string) {
	s.t.Helper()
	if _, left := s.goBack(line); !strings.Contains(left, why) {
		s.t.Fatalf("%s gave %q, want %q", line, left, why)
	}
}

// work is all that a person would miss: files by their paths, and what git has under other keys.
type work map[string]string

func (s *scene) files() work {
	found := work{}
	must(s.t, filepath.WalkDir(s.Project, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		info, _ := entry.Info()
		text, _ := os.ReadFile(path)
		if target, err := os.Readlink(path); err == nil {
			text = []byte(target)
		}
		if entry.Name() != ".git" {
			found[strings.TrimPrefix(path, s.Project)] = fmt.Sprintf("%v %s", info.Mode(), text)
		}
		return nil
	}))
	return found
}

func (s *scene) work() work {
	found := s.files()
	for _, question := range []string{
		"git for-each-ref refs/heads refs/tags", "git rev-parse --symbolic-full-name HEAD HEAD@{0}", "git rev-parse HEAD",
		"git ls-files --stage", "git stash list --format=%H", "git status --porcelain", "ls .git | grep -E 'MERGE_HEAD|rebase-'",
	} {
		found[question], _ = s.run(question)
	}
	return found
}

func (s *scene) wantWork(when string, want work) {
	s.t.Helper()
	s.compare(when, s.work(), want)
}

func (s *scene) compare(when string, got, want work) {
	s.t.Helper()
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(want))))) {
		if got[key] != want[key] {
			s.t.Errorf("%s, %s has %q and lacks %q", when, key, linesOnlyIn(got[key], want[key]), linesOnlyIn(want[key], got[key]))
		}
	}
}

func linesOnlyIn(text, other string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return slices.Contains(strings.Split(other, "\n"), line)
	})
}

func (s *scene) history() *timeline.History {
	h, err := s.guard().Timeline().History(s.Project)
	must(s.t, err)
	s.t.Cleanup(h.Close)
	return h
}
