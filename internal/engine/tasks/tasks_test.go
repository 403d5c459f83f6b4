package tasks

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// Each file in testdata is a project whose tasks run only a stub, `mark`, which logs its directory and arguments.
// The comment lists calls, as "DIR$ COMMAND", each followed by what it logs in any order.
const stub = "#!/bin/sh\necho \".${PWD#\"$PROJECT\"}: $*\" >>\"$LOG\"\n"

type example struct {
	dir, command string
	want         []string
}

// TestRecipes runs what Find returns.
func TestRecipes(t *testing.T) {
	forEachExample(t, func(t *testing.T, p *project, e example) {
		call := callOf(t, e.command)
		recipes, _ := Find(&call, Caller{Dir: filepath.Join(p.root, e.dir), Files: disk{}})
		for _, r := range recipes {
			command := argv.Texts(r.Words)
			if len(command) == 0 {
				command = append([]string{"sh", "-c", r.Code, r.Name}, argv.Texts(r.Args)...)
			}
			if strings.HasPrefix(r.Code, "npm ") {
				fixture.Need(t, "npm")
			}
			p.run(t, r.Dir, r.Env, command)
		}
	})
}

// TestRealRunners holds the same examples against the programs themselves.
func TestRealRunners(t *testing.T) {
	if testing.Short() {
		t.Skip("the runners are slow to start")
	}
	forEachExample(t, func(t *testing.T, p *project, e example) {
		command := argv.Texts(callOf(t, e.command).Argv)
		program, err := exec.LookPath(command[0])
		if err == nil && command[0] == "node" {
			err = exec.Command(program, "-e", "process.exit(+(parseInt(process.versions.node) < 22))").Run()
		}
		if err != nil && os.Getenv("CI") == "" {
			t.Skipf("%s is missing or too old; .ci/run installs it", command[0])
		}
		if command[0] == "nx" { // it wants to find itself in the project, and the link may be there already
			_ = os.Symlink(filepath.Dir(filepath.Dir(program)), filepath.Join(p.root, "node_modules"))
		}
		p.run(t, filepath.Join(p.root, e.dir), nil, command)
	})
}

func forEachExample(t *testing.T, run func(*testing.T, *project, example)) {
	if runtime.GOOS == "windows" {
		t.Skip("the stub needs a POSIX shell")
	}
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			p := newProject(t, archive)
			for _, e := range examplesIn(string(archive.Comment)) {
				t.Run(e.command, func(t *testing.T) {
					run(t, p, e)
					slices.Sort(e.want)
					if got := p.takeLog(t); !slices.Equal(got, e.want) {
						t.Errorf("ran %q, want %q", got, e.want)
					}
				})
			}
		})
	}
}

func examplesIn(text string) (examples []example) {
	for line := range strings.SplitSeq(text, "\n") {
		if dir, command, isCall := strings.Cut(line, "$ "); isCall {
			examples = append(examples, example{dir: dir, command: command})
		} else if line != "" {
			last := &examples[len(examples)-1]
			last.want = append(last.want, line)
		}
	}
	return examples
}

func callOf(t testing.TB, command string) tools.Invocation {
	t.Helper()
	texts, err := shlex.Split(command)
	if err != nil {
		t.Fatal(err)
	}
	return tools.Read(argv.Of(texts...), tools.Find(texts[0]), nil)
}

type project struct{ home, root string }

func newProject(t *testing.T, archive *txtar.Archive) *project {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"bin/mark": stub}
	for _, file := range archive.Files {
		files["project/"+file.Name] = string(file.Data)
	}
	if err := fixture.Write(home, files); err != nil {
		t.Fatal(err)
	}
	return &project{home, filepath.Join(home, "project")}
}

func (p *project) run(t *testing.T, dir string, env, command []string) {
	t.Helper()
	cmd := exec.Command("/usr/bin/env", command...) // which looks the program up in the new PATH
	cmd.Dir = dir
	cmd.Env = slices.Concat([]string{
		"PATH=" + p.home + "/bin:" + os.Getenv("PATH"), "HOME=" + p.home, "PROJECT=" + p.root, "LOG=" + p.home + "/log",
		// Keep the runners off the network, out of the background and from asking.
		"CI=1", "DO_NOT_TRACK=1", "npm_config_update_notifier=false", "pnpm_config_verify_deps_before_run=false",
		"DENO_NO_UPDATE_CHECK=1", "MISE_OFFLINE=1", "MISE_TRUSTED_CONFIG_PATHS=" + p.root, "NX_DAEMON=false",
		"NX_NO_CLOUD=true", "NX_ISOLATE_PLUGINS=false",
		"TURBO_NO_UPDATE_NOTIFIER=1", "COMPOSER_ALLOW_SUPERUSER=1", "COMPOSER_DISABLE_NETWORK=1",
	}, env)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%q: %v\n%s", command, err, output)
	}
}

func (p *project) takeLog(t *testing.T) []string {
	file := filepath.Join(p.home, "log")
	log, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := errors.Join(err, os.Remove(file)); err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(log)), "\n"))
}

// disk is the real file system.
type disk struct{}

func (disk) Read(path string) (string, bool) {
	text, err := os.ReadFile(path)
	return string(text), err == nil
}

func (disk) ReadDir(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (disk) Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func BenchmarkThousandPackages(b *testing.B) {
	const packages = 1000
	files := map[string]string{
		"package.json": `{"workspaces": ["packages/**"]}`,
		"turbo.json":   `{"tasks": {"build": {"dependsOn": ["^build"]}}}`,
		"nx.json":      `{"targetDefaults": {"build": {"dependsOn": ["^build"]}}}`,
	}
	for n := range packages {
		files[fmt.Sprintf("packages/p%d/package.json", n)] = fmt.Sprintf(
			`{"name": "p%d", "scripts": {"build": "tsc"}, "dependencies": {"p%d": "*"}}`, n, n/2)
	}
	root := b.TempDir()
	if err := fixture.Write(root, files); err != nil {
		b.Fatal(err)
	}
	commands := []string{"pnpm -r build", "pnpm --filter ...p0 build", "turbo build", "nx run-many -t build"}
	for _, command := range commands {
		b.Run(command, func(b *testing.B) {
			call := callOf(b, command)
			for b.Loop() {
				if recipes, _ := Find(&call, Caller{Dir: root, Files: disk{}}); len(recipes) != packages {
					b.Fatalf("found %d recipes", len(recipes))
				}
			}
		})
	}
}
