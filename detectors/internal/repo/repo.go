// Package repo asks git the questions that decide what a command would lose.
package repo

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// Facts is the part of detectors.Facts that this package needs.
type Facts interface {
	Stat(path string) (fs.FileMode, bool)
	ReadText(path string, limit int) (string, bool)
	ReadDir(path string) []string
	Readlink(path string) (string, bool)
	Git(dir string, args ...string) (string, bool)
}

// Repo is a work tree. Its methods give the cautious answer, or report false, when git has none.
type Repo struct {
	// Root is the top of the work tree, and Dir the directory that pathspecs are relative to.
	Root, Dir string
	facts     Facts
	tree      *tree
}

func (r Repo) line(file string) string { return gitformat.Reader(r.facts.ReadText).Line(file) }

func (r Repo) dirs() gitformat.Dirs { return gitformat.DirsOf(r.Root, r.facts.ReadText) }

// IsLinked reports whether the work tree's history is kept in another's.
func (r Repo) IsLinked() bool { return r.dirs().IsLinked() }

// Branch returns the current branch, or "".
func (r Repo) Branch() string {
	if r.facts == nil {
		return ""
	}
	branch, known := r.dirs().Branch(r.facts.ReadText)
	if !known {
		branch, _ = r.git("symbolic-ref", "--short", "HEAD")
	}
	return strings.TrimSpace(branch)
}

// BranchNamed returns the branch that a name such as @{-1} stands for, or "".
func (r Repo) BranchNamed(name string) string {
	branch, _ := r.git("rev-parse", "--abbrev-ref", name)
	return strings.TrimSpace(branch)
}

// Worktrees lists the tops of all the repository's work trees.
func (r Repo) Worktrees() []string {
	if r.facts == nil {
		return nil
	}
	common := r.dirs().Common
	var trees []string
	if path.Base(common) == ".git" {
		trees = append(trees, path.Dir(common))
	}
	for _, name := range r.facts.ReadDir(common + "/worktrees") {
		record := common + "/worktrees/" + name
		trees = append(trees, path.Dir(paths.Resolve(record, r.line(record+"/gitdir"))))
	}
	return trees
}

func (r Repo) git(args ...string) (string, bool) { return r.facts.Git(r.Dir, args...) }

func (r Repo) list(separator string, args ...string) ([]string, bool) {
	output, ok := r.git(args...)
	if output == "" {
		return nil, ok
	}
	return strings.Split(strings.TrimSuffix(output, separator), separator), ok
}

// Literal returns the pathspec for a path, whatever characters it has.
func Literal(file string) string {
	if path.IsAbs(file) {
		file = paths.Native(file)
	}
	return ":(literal)" + file
}

// unquote reads a path as git writes it on a line.
func unquote(file string) string {
	if unquoted, err := strconv.Unquote(file); err == nil && file[0] == '"' {
		return unquoted
	}
	return file
}

// IsRevision reports whether a name is known to be a commit.
func (r Repo) IsRevision(name string) bool {
	_, ok := r.git("rev-parse", "--verify", "-q", "--end-of-options", name+"^{commit}")
	return ok
}

// Holds reports whether a revision is known to have a file.
func (r Repo) Holds(revision, file string) bool {
	_, ok := r.git("rev-parse", "--verify", "-q", "--end-of-options", revision+":"+strings.TrimPrefix(file, r.Root+"/"))
	return ok
}

// IsOn returns a boolean setting. If git has no answer, it returns the opposite of the default, which is the safe one.
func (r Repo) IsOn(key string, byDefault bool) bool {
	value, ok := r.git("config", "--type=bool", "--default="+strconv.FormatBool(byDefault), "--get", key)
	if !ok {
		return !byDefault
	}
	return value == "true\n"
}

// WouldClean lists what `git clean` with these flags would remove, relative to Dir.
func (r Repo) WouldClean(flags, pathspecs []string) ([]string, bool) {
	lines, ok := r.list("\n", slices.Concat([]string{"clean", "--dry-run"}, flags, []string{"--"}, pathspecs)...)
	var removed []string
	for _, line := range lines {
		if file, removes := strings.CutPrefix(line, "Would remove "); removes {
			removed = append(removed, unquote(file))
		}
	}
	return removed, ok
}

// CommitsOnlyOn lists the commits of these branches that no other branch, tag or remote has, nor the revision kept.
// The branches that are gone no longer count as others. The name "" stands for a detached HEAD.
func (r Repo) CommitsOnlyOn(branches, gone []string, kept string) ([]string, bool) {
	args := []string{"rev-list", "--pretty=oneline", "--abbrev-commit"}
	for _, branch := range branches {
		if branch == "" {
			args = append(args, "HEAD")
		} else {
			args = append(args, "refs/heads/"+branch)
		}
	}
	args = append(args, "--not")
	for _, branch := range slices.Concat(branches, gone) {
		args = append(args, "--exclude="+branch)
	}
	args = append(args, "--branches", "--tags", "--remotes")
	if kept != "" {
		args = append(args, "--end-of-options", kept)
	}
	return r.list("\n", append(args, "--")...)
}

// Stashes lists the stash entries, newest first.
func (r Repo) Stashes() ([]string, bool) { return r.list("\n", "stash", "list", "--format=%gs") }
