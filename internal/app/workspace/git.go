package workspace

import (
	"context"
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// The reasons why git may give no answer. Each reads on from "because".
var (
	ErrGitMissing = errors.New("git is not on the PATH")
	ErrGitRefused = errors.New("git refuses this folder, which another user owns (see its safe.directory setting)")
	ErrGitSlow    = errors.New("git ran out of time")
)

// answer is the outcome of one run of git.
type answer struct {
	output string
	// err is set if git failed, which is also how it says no to some questions.
	err error
}

// Git runs git without a shell or a lock, and with every way switched off in which a repository can name a program.
// The arguments are a subcommand and its own, after any number of `-c SETTING`.
func (w *Workspace) Git(dir string, args ...string) (string, bool) {
	result := w.askOnce(dir, args...)
	return result.output, result.err == nil
}

// GitProblem returns why git has left a question unanswered, or nil if it has not.
func (w *Workspace) GitProblem() error {
	for _, problem := range []error{ErrGitMissing, ErrGitRefused, ErrGitSlow} {
		for _, known := range w.answers {
			if errors.Is(known.err, problem) {
				return problem
			}
		}
	}
	return nil
}

// ResetGit gives git the time budget of a new call, and another try at what it was too slow for.
func (w *Workspace) ResetGit() {
	w.GitBudget = New().GitBudget
	maps.DeleteFunc(w.answers, func(_ string, known answer) bool { return errors.Is(known.err, ErrGitSlow) })
}

// CheckGit returns why git cannot answer questions about a directory, or nil if it can or there is no repository.
func (w *Workspace) CheckGit(dir string) error {
	if w.repository(dir).Root == "" {
		return w.ask(dir, []string{"version"}).err
	}
	err := w.ask(dir, []string{"status", "--porcelain", "--untracked-files=no"}).err
	if err != nil && strings.Contains(err.Error(), "clean filter") { // the guard has switched it off, and git is fine
		return nil
	}
	return err
}

func (w *Workspace) askOnce(dir string, args ...string) answer {
	key := dir + "\x00" + strings.Join(args, "\x00")
	if known, asked := w.answers[key]; asked {
		return known
	}
	result := w.ask(dir, args)
	if w.answers == nil {
		w.answers = map[string]answer{}
	}
	w.answers[key] = result
	return result
}

func (w *Workspace) ask(dir string, args []string) answer {
	var options []string
	for args[0] == "-c" {
		options, args = append(options, args[:2]...), args[2:]
	}
	if args[0] == "status" { // the only question that reads files' content, and so would run filters
		return w.status(dir, options, args[1:])
	}
	return w.run(dir, append(options, args...))
}

func (w *Workspace) settings(dir string) ([]gitformat.Setting, error) {
	listed := w.askOnce(dir, "config", "-z", "--list")
	return gitformat.ParseSettings(listed.output), listed.err
}

// spendBudget returns a context that ends with git's time. done takes the time that has passed off the budget.
func (w *Workspace) spendBudget() (ctx context.Context, done func()) {
	start := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), w.GitBudget)
	return ctx, func() {
		cancel()
		w.GitBudget -= time.Since(start)
	}
}

func (w *Workspace) run(dir string, args []string) answer {
	ctx, done := w.spendBudget()
	defer done()
	output, err := GitCommand(ctx, paths.Native(dir), args...).Output()
	switch {
	case err == nil:
		return answer{output: string(output)}
	case errors.Is(err, exec.ErrNotFound):
		return answer{err: ErrGitMissing}
	case ctx.Err() != nil:
		return answer{err: ErrGitSlow}
	}
	return answer{err: complaint(err)}
}

// complaint returns the cause of a failure in git's own words, if it gave any.
func complaint(err error) error {
	exit, ran := errors.AsType[*exec.ExitError](err)
	if !ran || len(exit.Stderr) == 0 {
		return err
	}
	if strings.Contains(string(exit.Stderr), "safe.directory") {
		return ErrGitRefused
	}
	first, _, _ := strings.Cut(string(exit.Stderr), "\n")
	return errors.New("git failed: " + strings.TrimPrefix(first, "fatal: "))
}

// GitAlias returns what a git alias stands for in dir, or "".
func (w *Workspace) GitAlias(dir, name string) string {
	if mode, _ := w.Stat(dir); !mode.IsDir() {
		dir = "/" // the user's own aliases hold in a directory that is yet to be made, too
	}
	alias, _ := w.Git(dir, "config", "--get", "alias."+name)
	return strings.TrimSuffix(alias, "\n")
}

// MayBeTracked reports whether a file could have come with a clone.
func (w *Workspace) MayBeTracked(file string) bool {
	// A tracked link can lead to the file, so git is asked about each name on the way.
	resolved, err := filepath.EvalSymlinks(file)
	if err != nil {
		return true
	}
	return slices.ContainsFunc([]string{file, resolved, filepath.Dir(file)}, func(path string) bool {
		dir, name := filepath.Split(path)
		_, isLink := w.Readlink(path)
		if w.repository(dir).Root == "" || path == filepath.Dir(file) && !isLink {
			return false
		}
		tracked, ok := w.Git(dir, "ls-files", "--", ":(icase,literal)"+name)
		return !ok || tracked != ""
	})
}
