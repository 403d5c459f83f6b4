// Package gitrepo is the git plumbing of saved work. It reads a repository's status, refs and objects for the timeline,
// and sets them back for an undo. Paths are absolute, and in the system's own form.
package gitrepo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Repo is a work tree and the folders of its repository.
type Repo struct {
	workspace.Repository
	// standIn, if set, is a temporary repository that answers in place of this one. See WithPacks.
	standIn string
}

// At reports false if root is not the top of a work tree.
func At(root string) (Repo, bool) {
	found, ok := workspace.RepositoryAt(root)
	return Repo{Repository: found}, ok
}

// Above finds the work tree that a folder is in. A bare repository is in none.
func Above(dir string) (Repo, bool) {
	for ; ; dir = filepath.Dir(dir) {
		if repo, ok := At(dir); ok || dir == filepath.Dir(dir) || isBare(dir) {
			return repo, ok
		}
	}
}

// Former describes a repository that may have gone since.
func Former(root, commonDir string) Repo {
	if repo, ok := At(root); ok {
		return repo
	}
	return Repo{Repository: workspace.Repository{Root: root, CommonDir: commonDir}}
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func isBare(dir string) bool {
	return filepath.Base(dir) != ".git" && exists(dir, "HEAD") && exists(dir, "objects") && exists(dir, "refs")
}

// HasWorkTree reports whether the work tree was there when the Repo was made.
func (r Repo) HasWorkTree() bool { return r.GitDir != "" }

// HasHistory reports whether the folder of objects and refs is there.
func (r Repo) HasHistory() bool { return exists(r.CommonDir, "HEAD") && exists(r.CommonDir, "objects") }

// IsLinked reports whether the work tree's history is kept in another's.
func (r Repo) IsLinked() bool { return r.HasWorkTree() && r.GitDir != r.CommonDir }

// IndexFile is where the index is.
func (r Repo) IndexFile() string { return filepath.Join(r.GitDir, "index") }

func (r Repo) absolute(relative string) string {
	return filepath.Join(r.Root, filepath.FromSlash(relative))
}

// Relative spells a path of the work tree as git does.
func (r Repo) Relative(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(strings.TrimPrefix(path, r.Root), string(filepath.Separator)))
}

// command prepares git. Once the work tree is gone, it must not find another repository further up.
func (r Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	dir := r.Root
	if !r.HasWorkTree() {
		gitDir := r.CommonDir
		if !r.HasHistory() && r.standIn != "" {
			gitDir = r.standIn
		}
		dir, args = os.TempDir(), slices.Concat([]string{"--git-dir=" + gitDir, "--work-tree=" + gitDir}, args)
	}
	cmd := workspace.GitCommand(ctx, dir, args...)
	if r.standIn != "" { // in quotes, or a colon would divide the path
		cmd.Env = append(cmd.Env, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strconv.Quote(filepath.Join(r.standIn, "objects")))
	}
	return cmd
}

func (r Repo) git(ctx context.Context, args ...string) (string, error) {
	return r.feed(ctx, nil, args...)
}

// feed runs git with something on its standard input.
func (r Repo) feed(ctx context.Context, input io.Reader, args ...string) (string, error) {
	var output, complaint bytes.Buffer
	cmd := r.command(ctx, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, &output, &complaint
	err := cmd.Run()
	switch {
	case err == nil:
		return output.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	}
	line, _, _ := strings.Cut(complaint.String(), "\n")
	return output.String(), fmt.Errorf("git failed (%w): %s", err, line)
}

// exitCode returns -1 for an error that is not git's own answer.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

func lines(items ...[]string) io.Reader {
	return strings.NewReader(strings.Join(slices.Concat(items...), "\n") + "\n")
}

// negated turns revisions into those whose history is left out.
func negated(revisions []string) (list []string) {
	for _, revision := range revisions {
		list = append(list, "^"+revision)
	}
	return list
}

// fields splits output in which a zero byte ends each item.
func fields(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
