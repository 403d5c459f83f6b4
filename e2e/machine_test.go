//go:build e2e

package e2e

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// machine is a scratch home with a project in it, whose src/app.py has an uncommitted edit.
type machine struct {
	*testing.T
	fixture.Sandbox
	// url is where model answers.
	url   string
	model *atomic.Pointer[model]
}

func newMachine(t *testing.T) machine {
	t.Parallel()
	dir, err := os.MkdirTemp("", "home") //nolint:usetesting // the test's own folder is too long a path for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	place, err := fixture.New(dir)
	if err != nil {
		t.Fatal(err)
	}
	m := machine{T: t, Sandbox: place, model: new(atomic.Pointer[model])}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter,
		r *http.Request) {
		m.model.Load().ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	m.write(map[string]string{"tmp/.keep": ""})
	return m
}

// write puts files below the home.
func (m machine) write(files map[string]string) {
	for name, text := range files {
		if err := fixture.Write(m.Home, map[string]string{name: m.fill(text)}); err != nil {
			m.Fatal(err)
		}
	}
}

// read returns a file below the home, or "" if it is not there.
func (m machine) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(m.Home, name))
	return string(data)
}

// command prepares a program to run in the project, with nothing of this machine's environment but the PATH.
func (m machine) command(env []string, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(m.Context(), 8*time.Minute)
	m.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	path := filepath.Join(m.Home, "bin") + ":" + filepath.Dir(m.linkPath()) + ":" + os.Getenv("PATH")
	cmd.Env = append(m.Environ(), "PATH="+path, "TMPDIR="+filepath.Join(m.Home, "tmp"), "SHELL=/bin/bash",
		"LANG=C.UTF-8")
	cmd.Env = append(cmd.Env, env...)
	cmd.Dir, cmd.SysProcAttr, cmd.WaitDelay = m.Project, &syscall.SysProcAttr{Setpgid: true}, 2*time.Second
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// shellbrake runs the binary, which must end with a given status.
func (m machine) shellbrake(status int, args ...string) string {
	m.Helper()
	cmd := m.command(nil, binary, args...)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		m.Fatalf("shellbrake %s: %v, want status %d\n%s", args, err, status, output)
	}
	return string(output)
}

func (m machine) expect(what, text string, parts ...string) {
	m.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			m.Errorf("%s has no %q:\n%s", what, part, text)
		}
	}
}

func (m machine) expectAbsent(name string) {
	m.Helper()
	if _, err := os.Stat(filepath.Join(m.Home, name)); err == nil {
		m.Errorf("%s is there, and should not be", name)
	}
}

// linkPath is one that every client must be given quoted.
func (m machine) linkPath() string { return filepath.Join(m.Home, "dev's tools", "shellbrake") }

// link puts shellbrake on the PATH, by a name that install then registers.
func (m machine) link() string {
	link := m.linkPath()
	m.write(map[string]string{".bash_profile": `PATH="` + filepath.Dir(link) + `:$PATH"`}) // a login shell resets it
	if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(binary, link)); err != nil {
		m.Fatal(err)
	}
	return link
}

// running has a lock for each client, since some listen on a fixed port.
var running sync.Map

// start runs the client until it ends, and returns its output.
func (m machine) start(c client, script *model) ([]byte, error) {
	lock, _ := running.LoadOrStore(c.name, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()

	m.model.Store(script)
	// Whatever the client starts ends with it.
	args := append([]string{"--pid", "--kill-child", "--mount-proc", "sh", "-c", `"$@"; exit`, "sh"},
		m.fillAll(c.words())...)
	return m.command(m.fillAll(c.env), "unshare", args...).CombinedOutput()
}

// drive runs the client to the end of the script, and returns what the model was told of each call.
func (m machine) drive(c client, script *model) []string {
	m.Helper()
	output, err := m.start(c, script)
	script.mutex.Lock()
	defer script.mutex.Unlock()
	if len(script.results) < len(script.calls) {
		m.Fatalf("%s ended (%v) after %d of %d calls: %s\n%s", c.name, err, len(script.results), len(script.calls),
			script.results, output)
	}
	return script.results
}

// fill puts this machine's model and folders in place of {url}, {home}, {project} and {clients}.
func (m machine) fill(text string) string {
	return strings.NewReplacer("{url}", m.url, "{home}", m.Home, "{project}", m.Project,
		"{clients}", os.Getenv(clientsVariable)).Replace(text)
}

func (m machine) fillAll(texts []string) (filled []string) {
	for _, text := range texts {
		filled = append(filled, m.fill(text))
	}
	return filled
}
