//go:build unix

package fuzz

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/parse"
)

// shellSeeds is how many generated scripts a plain `go test` checks.
const shellSeeds = 150

// FuzzBash runs a generated script in real bash, and expects parse to have foreseen every call that it makes.
func FuzzBash(f *testing.F) { newShell(f, "bash", scriptGrammar).fuzz(f) }

func TestBashAgrees(t *testing.T) { newShell(t, "bash", scriptGrammar).checkSeeds(t) }

func (r realShell) fuzz(f *testing.F) {
	f.Add([]byte("seed"))
	f.Fuzz(func(t *testing.T, seed []byte) {
		// The fuzzer changes a number only by small steps, and would come back to the same scripts.
		hash := fnv.New64a()
		hash.Write(seed)
		r.checkSeed(t, hash.Sum64())
	})
}

// A parser that called everything unknown would never be wrong, so checkSeeds also counts what it knows.
func (r realShell) checkSeeds(t *testing.T) {
	var calls, known int
	for seed := range uint64(shellSeeds) {
		result := r.checkSeed(t, seed+1)
		calls, known = calls+result.calls, known+result.known
	}
	t.Logf("%d of %d calls were foreseen with every word and the directory known", known, calls)
	if calls < 3*shellSeeds || known*100 < calls*60 {
		t.Error("too few calls were made, or too few of them were known")
	}
}

// realShell runs scripts in a scratch home. Its PATH holds only stubs and harmless wrappers.
type realShell struct {
	name, home, bin string
	grammar         map[string][]string
	// run also reports whether the shell failed to read a part of the script once it came to run it.
	run func(t *testing.T, script string) (calls []stubCall, misread bool)
}

// A stub reports to descriptor 3 in one write, so calls that run at the same time do not mix.
const stubProgram = "#!/bin/sh\nprintf '%s\\0' $# \"$PWD\" \"${0##*/}\" \"$@\" >&3\n"

// newScratchHome makes the home and the stubs for a shell, which still lacks its run function.
func newScratchHome(t testing.TB, shell, stub string, grammar map[string][]string) realShell {
	t.Helper()
	fixture.Need(t, shell)
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = fixture.Write(root, map[string]string{
			"bin/zork": stub, "bin/flop": stub + "exit 1\n", "bin/blab": stub + "echo said\n",
			"home/a/one.txt": "", "home/a/b/two.txt": "", "home/c d/three.txt": "",
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return realShell{name: shell, grammar: grammar, home: root + "/home", bin: root + "/bin"}
}

func newShell(t testing.TB, shell string, grammar map[string][]string) realShell {
	t.Helper()
	r := newScratchHome(t, shell, stubProgram, grammar)
	r.run = r.runInNewProcess
	programs := []string{"sh", "env", "nice", "timeout", "xargs", "find", "cat", "tee", "dirname", "basename", "bash", shell}
	fixture.Need(t, programs...)
	if exec.Command("bash", "-c", "((BASH_VERSINFO >= 5))").Run() != nil && os.Getenv("CI") == "" {
		t.Skip("the grammar needs bash 5, which macOS does not come with")
	}
	for _, name := range slices.Compact(programs) {
		// Bash also stands in for sh, which is a different shell from one machine to the next.
		program, err := exec.LookPath(cmp.Or(map[string]string{"sh": "bash"}[name], name))
		if err == nil {
			err = os.Symlink(program, filepath.Join(r.bin, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return r
}

// stubCall is one run of a stub. Its words start with the stub's name.
type stubCall struct {
	dir   string
	words []string
}

func (r realShell) runInNewProcess(t *testing.T, script string) (calls []stubCall, misread bool) {
	t.Helper()
	reports, reporter, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reports.Close()
	limit := hang
	if flag.Lookup("test.fuzz").Value.String() != "" {
		limit = 8 * time.Second // the fuzzer gives up on an input at 10
	}
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	noStartupFiles := map[string]string{"bash": "--norc", "zsh": "-f"}[r.name]
	bash := exec.CommandContext(ctx, r.bin+"/"+r.name, noStartupFiles, "-c", script)
	bash.Dir, bash.Env, bash.ExtraFiles = r.home, []string{"HOME=" + r.home, "PATH=" + r.bin}, []*os.File{reporter}
	// A subshell that never ends would outlive bash, and hold the pipe open.
	bash.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	bash.Cancel = func() error { return syscall.Kill(-bash.Process.Pid, syscall.SIGKILL) }
	var complaints strings.Builder
	bash.Stderr = &complaints
	err = bash.Start()
	reporter.Close()
	if err != nil {
		t.Fatal(err)
	}
	// The pipe ends when the last background job does.
	data, err := io.ReadAll(reports)
	_ = bash.Wait()
	if err != nil || ctx.Err() != nil {
		t.Fatalf("bash did not finish (%v):\n%s", err, script)
	}
	saved, _ := filepath.Glob(r.home + "/saved*")
	for _, file := range saved {
		_ = os.Remove(file)
	}
	var unread = []string{
		"*unexpected EOF while looking for matching*", "*command substitution: line *: syntax error*",
	}
	return readCalls(t, data), glob.MatchAny(unread, complaints.String())
}

// readCalls decodes what the stubs have reported.
func readCalls(t *testing.T, reports []byte) (calls []stubCall) {
	t.Helper()
	for fields := strings.Split(string(reports), "\x00"); len(fields) > 1; {
		n, err := strconv.Atoi(fields[0])
		if err != nil || len(fields) < n+3 {
			t.Skip("two reports were too long for one write each")
		}
		calls, fields = append(calls, stubCall{fields[1], fields[2 : n+3]}), fields[n+3:]
	}
	return calls
}

// comparison counts the calls that the shell made, and those of which parse knew everything.
type comparison struct {
	calls, known int
	fault        string // the first call that parse did not foresee
	misread      bool
}

func (r realShell) checkSeed(t *testing.T, seed uint64) comparison {
	t.Helper()
	// A generated script is valid, but bash 5.2 fails to read back some nested substitutions, which then print nothing.
	failed := func(c comparison) bool { return c.fault != "" && !c.misread }
	result := r.compare(t, generateScript(r.grammar, seed))
	if failed(result) {
		script := shrinkScript(r.grammar, seed, func(script string) bool { return failed(r.compare(t, script)) })
		t.Errorf("seed %d:\n%s\n%s", seed, script, r.compare(t, script).fault)
	}
	return result
}

func (r realShell) compare(t *testing.T, script string) (result comparison) {
	t.Helper()
	getenv := func(name string) string { return map[string]string{"HOME": r.home, "PATH": r.bin}[name] }
	env := parse.Env{Dir: r.home, Getenv: getenv, Files: &workspace.Workspace{}, Shell: r.name}
	commands := parse.Parse(script, env).Commands
	if slices.ContainsFunc(commands, func(c *parse.Command) bool { return c.Kind == parse.Unchecked }) {
		return result
	}
	isUnparsed := func(c *parse.Command) bool { return c.Kind == parse.Unparsed }
	// In bash and zsh, a script may hand eval a text that is not valid.
	if i := slices.IndexFunc(commands, isUnparsed); i >= 0 && r.name == "powershell" {
		return comparison{fault: fmt.Sprintf("parse found that %s, at %.40q", commands[i].Words[0], commands[i].Source)}
	}
	calls, misread := r.run(t, script)
	result.misread = misread
	for _, call := range calls {
		result.calls++
		if slices.ContainsFunc(commands, call.is) {
			result.known++
		} else if !slices.ContainsFunc(commands, call.fits) {
			fault := fmt.Sprintf("shell ran %q in %s%s", call.words, call.dir, call.nearMisses(commands))
			result.fault = strings.ReplaceAll(fault, r.home, "~")
			break
		}
	}
	return result
}

func (call stubCall) is(c *parse.Command) bool {
	return c.Name() == call.words[0] && c.Dir == call.dir &&
		slices.EqualFunc(c.Words[1:], call.words[1:], func(w parse.Word, text string) bool { return w.Text == text })
}

// namedBy requires the stub and its first argument to be known, so that no unknown command fits every call.
func (call stubCall) namedBy(c *parse.Command) bool {
	return c.Name() == call.words[0] && (len(call.words) == 1 || len(c.Words) > 1 && c.Words[1].Text == call.words[1])
}

func (call stubCall) fits(c *parse.Command) bool {
	if !call.namedBy(c) {
		return false
	}
	pattern, text, gap := "(?s)^"+holePattern(c.Dir), call.dir, "\x00"
	for _, word := range c.Words[1:] {
		field := "(?:" + gap + holePattern(word.Text) + ")"
		gap = "\x00"
		switch {
		case strings.Contains(word.Text, hole.Split): // it does not even claim where its neighbours end
			field, gap = ".*", ""
		case hole.Open(word.Text) && strings.TrimFunc(word.Text, hole.IsOpen) == "":
			field += "?"
		case strings.ContainsFunc(word.Text, hole.IsGlob):
			field += "+"
		}
		pattern += field
	}
	for _, word := range call.words[1:] {
		text += "\x00" + strings.ToValidUTF8(word, "\uFFFD")
	}
	return regexp.MustCompile(pattern + "$").MatchString(text)
}

var bracketClass = regexp.MustCompile(hole.Bracket + `[^\]]*\]`)

// holePattern is a regular expression for what a word claims.
func holePattern(text string) string {
	var b strings.Builder
	text = strings.ReplaceAll(text, hole.Any+"\n", hole.Any) // a program may print no line at all
	text = strings.ReplaceAll(bracketClass.ReplaceAllString(text, hole.Star), hole.Below+"/", hole.Below)
	for _, r := range text {
		switch {
		case hole.IsOpen(r), string(r) == hole.Below:
			b.WriteString(".*")
		case hole.IsName(r):
			b.WriteString("[^/]+")
		case hole.IsGlob(r):
			b.WriteString("[^/\x00]*")
		default:
			b.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	return b.String()
}

func (call stubCall) nearMisses(commands []*parse.Command) string {
	var b strings.Builder
	for _, c := range commands {
		if call.namedBy(c) || c.Kind == parse.Unparsed {
			fmt.Fprintf(&b, "\nparse saw %q in %s", c.Words, hole.Show(c.Dir))
		}
	}
	return b.String()
}
