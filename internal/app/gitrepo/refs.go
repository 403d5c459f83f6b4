package gitrepo

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const stashRef = "refs/stash"

// foreignRefs begin the names of those that a fetch makes again, and those in which git or a tool on top of it keeps
// its own state.
var foreignRefs = []string{
	"refs/prefetch/", "refs/pull/", "refs/merge-requests/", "refs/changes/",
	"refs/bisect/", "refs/rewritten/", "refs/worktree/", "refs/jj/", "refs/branchless/",
}

// Refs are the names that a repository has for its commits.
type Refs struct {
	// Local are the branches, tags, notes and the like, by their full names.
	Local map[string]string
	// Remote are the commits of the remote-tracking branches, sorted.
	Remote []string
	// Stashes has the newest first.
	Stashes []Stash
	// Elsewhere has the work tree of each branch that is checked out in another than this one.
	Elsewhere map[string]string
}

// Stash is one entry of `git stash list`.
type Stash struct{ Commit, Message string }

// HasStash reports whether a commit is among the stashes.
func (refs Refs) HasStash(commit string) bool {
	return slices.ContainsFunc(refs.Stashes, func(s Stash) bool { return s.Commit == commit })
}

// Refs reads them.
func (r Repo) Refs(ctx context.Context) (Refs, error) {
	output, err := r.git(ctx, "for-each-ref", "--format=%(objectname)%00%(refname)%00%(HEAD)%00%(worktreepath)%00")
	refs := Refs{Local: map[string]string{}, Elsewhere: map[string]string{}}
	for record := range strings.SplitSeq(output, "\x00\n") {
		f := strings.Split(record, "\x00")
		if len(f) != 4 {
			continue
		}
		switch id, name, isCurrent, workTree := f[0], f[1], f[2] == "*", f[3]; {
		case name == stashRef && err == nil:
			refs.Stashes, err = r.stashes(ctx)
		case strings.HasPrefix(name, "refs/remotes/"):
			refs.Remote = append(refs.Remote, id)
		case name == stashRef, slices.ContainsFunc(foreignRefs, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		case workTree != "" && !isCurrent:
			refs.Local[name], refs.Elsewhere[name] = id, workTree
		default:
			refs.Local[name] = id
		}
	}
	slices.Sort(refs.Remote)
	refs.Remote = slices.Compact(refs.Remote)
	return refs, err
}

func (r Repo) stashes(ctx context.Context) (stashes []Stash, err error) {
	output, err := r.git(ctx, "log", "--walk-reflogs", "--format=%H %gs", stashRef, "--")
	for line := range strings.Lines(output) {
		commit, message, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		stashes = append(stashes, Stash{commit, message})
	}
	return stashes, err
}

// Head returns what a Status has under the same names.
func (r Repo) Head(ctx context.Context) (head, commit string, err error) {
	commit, err = r.git(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil && exitCode(err) != 1 {
		return "", "", err
	}
	head, err = r.git(ctx, "symbolic-ref", "--quiet", "HEAD")
	if exitCode(err) == 1 { // it is detached
		head, err = commit, nil
	}
	return strings.TrimSpace(head), strings.TrimSpace(commit), err
}

// Contains reports whether a commit has another in its history. It fails only if git had no time to answer.
func (r Repo) Contains(ctx context.Context, commit, ancestor string) (bool, error) {
	if commit == "" || ancestor == "" {
		return ancestor == "", nil
	}
	_, err := r.git(ctx, "merge-base", "--is-ancestor", ancestor, commit)
	if exitCode(err) > 0 {
		return false, nil
	}
	return err == nil, err
}

// MadeSince lists the commits of some age at most that a tip has and the other revisions lack, the newest first.
func (r Repo) MadeSince(ctx context.Context, since time.Time, tip string, others []string) ([]string, error) {
	age := fmt.Sprint("--max-age=", since.Unix()-1)
	output, err := r.feed(ctx, lines([]string{tip}, negated(others)), "rev-list", age, "--ignore-missing", "--stdin")
	return strings.Fields(output), err
}

// Fetched lists the commits that the latest fetches have brought remote-tracking branches to.
func (r Repo) Fetched(ctx context.Context) (commits []string) {
	output, _ := r.git(ctx, "log", "--walk-reflogs", "--remotes", "--max-count=50", "--format=%H %gs", "--") // there may be no log
	for line := range strings.Lines(output) {
		if commit, reason, _ := strings.Cut(line, " "); strings.HasPrefix(reason, "fetch") || strings.HasPrefix(reason, "pull") {
			commits = append(commits, commit)
		}
	}
	return commits
}

// RefsWith lists the branches, tags and remote-tracking branches that have a commit in their history.
func (r Repo) RefsWith(ctx context.Context, commit string) ([]string, error) {
	output, err := r.git(ctx, "for-each-ref", "--format=%(refname)", "--contains", commit,
		"refs/heads", "refs/tags", "refs/remotes")
	return strings.Fields(output), err
}
