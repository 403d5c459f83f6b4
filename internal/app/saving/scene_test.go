package saving_test

import (
	"crypto/rand"
	"errors"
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

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// unsavedWork adds a branch, a tag, a stash, a staged edit and more untracked files to the tests' project.
const unsavedWork = `
rm link-to-home && ln -s "$BASH" ~/.cache/tool
git stash -q && git switch -q -c spike && echo idea > docs/spike.md && git add docs
git commit -qm spike && git tag v0
git switch -q feature && echo one > docs/one.md && git add docs && git commit -qm one && git stash apply -q
echo staged >> docs/guide.md && git add docs/guide.md && echo unstaged >> docs/guide.md
echo deploy > notes/deploy.sh && chmod 750 notes/deploy.sh && ln -s todo.md notes/current
echo plan > 'notes/plan für Q3.md' && echo new > src/new.py && echo odd > $'odd\nname'
`

func TestMain(m *testing.M) {
	timelimit.Factor = "60"
	m.Run()
}

// saveScene is one conversation in a scratch home, in which calls really run.
type saveScene struct {
	fixture.Sandbox
	t                  *testing.T
	profile            catalog.Profile
	withoutAfterEvents bool
	hasPromise         bool
	calls              int
}

func newSaveScene(t *testing.T, profile catalog.Profile) *saveScene {
	t.Helper()
	fixture.NeedUnix(t, "links and modes for these scripts")
	fixture.Need(t, "bash")
	s := &saveScene{Sandbox: fixture.Enter(t), t: t, profile: profile}
	if !s.shell("set -e" + unsavedWork) {
		t.FailNow()
	}
	return s
}

// shell runs a script in the project, and reports whether it succeeded.
func (s *saveScene) shell(script string) bool {
	cmd := exec.Command("bash", "-c", script)
	cmd.Dir, cmd.Env = s.Project, s.Environ()
	output, err := cmd.CombinedOutput()
	s.t.Logf("$ %s\n%s", strings.TrimSuffix(script, unsavedWork), output)
	return err == nil
}

// opaque returns a command that runs a script which the guard cannot read.
func (s *saveScene) opaque(script string) string {
	s.t.Logf("the program runs: %s", script)
	if err := fixture.Write(s.Home, map[string]string{".cache/job": script}); err != nil {
		s.t.Fatal(err)
	}
	return "~/.cache/tool ~/.cache/job"
}

func (s *saveScene) guard() *guard.Guard {
	return guard.New(guard.Options{Dir: s.Project, Profile: s.profile})
}

func (s *saveScene) send(event agent.Event, command string) agent.Reply {
	call := agent.Unread(agent.Claude)
	call.Event, call.Session, call.ID, call.Tool = event, "test", fmt.Sprint(s.calls), guard.Shell(command)
	hook := guard.Hook{Guard: s.guard(), Call: call, Extend: func(time.Duration) {}}
	return hook.Answer()
}

// call runs a command as an agent would, unless it is stopped. It returns what the guard has said.
func (s *saveScene) call(command string) (ran bool, said string) {
	s.calls++
	reply := s.send(agent.BeforeTool, command)
	said = reply.Reason + reply.Notice
	if reply.Action >= catalog.Ask {
		return false, said
	}
	s.shell(command)
	if !s.withoutAfterEvents {
		said += s.send(agent.AfterTool, command).Reason
	}
	return true, said
}

// wantUndone runs a call that must pass and do harm, and checks that a plain undo brings everything back.
func (s *saveScene) wantUndone(command string) {
	s.t.Helper()
	before := s.work()
	if ran, said := s.call(command); !ran || len(differences(before, s.work())) == 0 {
		s.t.Fatalf("the call did no harm: %s", said)
	}
	s.undo()
	if missing := differences(before, s.work()); len(missing) > 0 {
		s.t.Errorf("not restored: %q", missing)
	}
}

// tooLarge is for a store that has been shrunk.
const tooLarge = 2 << 20

func (s *saveScene) shrinkStore() {
	fixture.Must(s.t, fixture.Write(s.Home, map[string]string{".config/shellbrake/config.yml": "undo: {max_size: 1MB}"}))
}

// grow makes a file of noise, which shares no piece with another.
func (s *saveScene) grow(name string, size int) {
	data := make([]byte, size)
	rand.Read(data)
	fixture.Must(s.t, fixture.Write(s.Project, map[string]string{name: string(data)}))
}

func (s *saveScene) history() *timeline.History {
	h, err := s.guard().Timeline().History(s.Project)
	fixture.Must(s.t, err)
	s.t.Cleanup(h.Close)
	return h
}

// latestID is that of the newest call on the timeline.
func (s *saveScene) latestID() string {
	calls := s.history().Calls
	if len(calls) == 0 {
		return ""
	}
	return calls[len(calls)-1].ID
}

func (s *saveScene) undo(args ...string) {
	s.t.Helper()
	by := undo.Caller{Store: s.guard().Timeline(), Project: s.Project, Dir: s.Project}
	// What changes during a call with no end is nobody's, and comes back only by force, unless it was promised.
	plan, err := (&undo.Command{Args: args, Force: s.withoutAfterEvents && !s.hasPromise}).Plan(s.t.Context(), by)
	if errors.Is(err, undo.ErrNothing) {
		return
	}
	fixture.Must(s.t, err)
	defer plan.Close()
	plan.Apply(by.Store, "undo", "")
	for _, step := range plan.Steps {
		s.t.Logf("undo: %s %q is %s %s", step.Kind, step.Name, step.State, step.Why)
	}
}

// work describes everything that a person would miss.
func (s *saveScene) work() map[string]string {
	found := map[string]string{}
	notWork := []string{".git", ".local", ".cache", "node_modules", "dist", "build", ".venv", "__pycache__"}
	err := filepath.WalkDir(s.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && slices.Contains(notWork, entry.Name()) {
			return fs.SkipDir
		}
		name := strings.TrimPrefix(path, s.Home)
		if target, err := os.Readlink(path); err == nil {
			found[name] = "link to " + target
		} else if info, err := entry.Info(); err == nil && !entry.IsDir() {
			content, _ := os.ReadFile(path)
			found[name] = fmt.Sprint(info.Mode(), " ", string(content))
		}
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
	lines := func(args ...string) []string {
		output, _ := s.Git(args...)
		return strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
	}
	for _, line := range lines("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/notes", "refs/keep") {
		id, name, _ := strings.Cut(line, " ")
		found[name] = id
	}
	for _, line := range lines("ls-files", "--stage") {
		entry, name, _ := strings.Cut(line, "\t")
		found["index:"+name] += entry
	}
	for _, id := range lines("stash", "list", "--format=%H") {
		found["stash:"+id] = "there"
	}
	found["HEAD"] = strings.Join(lines("rev-parse", "--symbolic-full-name", "HEAD"), "")
	found["commit"] = strings.Join(lines("rev-parse", "HEAD"), "")
	return found
}

// differences lists what is wanted, and is missing or not the same.
func differences(want, got map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(want)), func(name string) bool { return want[name] == got[name] })
}
