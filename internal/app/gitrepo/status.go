package gitrepo

import (
	"context"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// BranchPrefix starts the full name of a branch.
const BranchPrefix = "refs/heads/"

// Status is how a work tree differs from its commit.
type Status struct {
	// Head is the full name of the current branch, or else the commit. Commit is "" before the first.
	Head, Commit string
	// Dirty are the tracked paths that are staged or modified.
	Dirty map[string]Tracked
	// Untracked are files, and the tops of other repositories. Ignored are files and folders.
	Untracked, Ignored []string
	// Filters are the names of the filters that are configured, other than that of Git LFS.
	Filters []string
}

// Tracked is a path's entry in the commit and in the index.
type Tracked struct{ Head, Index Entry }

// Status runs no filter, so a file may look modified when it is not. That costs only a copy.
func (r Repo) Status(ctx context.Context, filtersOff []string, trackedOnly bool) (Status, error) {
	args := append(slices.Clone(filtersOff), "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind",
		"--no-renames", "--ignore-submodules=dirty")
	if trackedOnly {
		args = append(args, "--untracked-files=no")
	} else {
		args = append(args, "--untracked-files=all", "--ignored=matching")
	}
	output, err := r.git(ctx, args...)
	parsed := gitformat.ParseStatus(output)
	status := Status{Head: parsed.Commit, Commit: parsed.Commit, Dirty: map[string]Tracked{}, Filters: cleaners(filtersOff)}
	if parsed.Branch != "" {
		status.Head = BranchPrefix + parsed.Branch
	}
	for _, c := range parsed.Changes {
		path := r.absolute(c.Path)
		switch {
		case c.Index == '!':
			status.Ignored = append(status.Ignored, path)
		case c.Untracked():
			status.Untracked = append(status.Untracked, path)
		default:
			t := Tracked{Head: newEntry(c.Head.Mode, c.Head.ID, 0)}
			for number, blob := range c.Stages {
				t.Index = t.Index.with(newEntry(blob.Mode, blob.ID, number))
			}
			status.Dirty[path] = t
		}
	}
	return status, err
}

// Overlooked is what a clean status says nothing of.
type Overlooked struct {
	// Files are those that git is told to assume unchanged.
	Files, Submodules, Links []string
}

// Overlooked reads it from the index.
func (r Repo) Overlooked(ctx context.Context) (found Overlooked, err error) {
	entries, err := r.listIndex(ctx)
	for _, entry := range entries {
		switch path := entry.Path(); {
		case entry.IsSubmodule():
			found.Submodules = append(found.Submodules, r.absolute(path))
		case entry.IsMarked() && exists(r.Root, path): // a sparse checkout lacks most of them
			found.Files = append(found.Files, r.absolute(path))
		case entry.IsLink():
			found.Links = append(found.Links, r.absolute(path))
		}
	}
	return found, err
}

// Filtered lists the tracked files that go through one of the filters, and so may hold more than git has.
func (r Repo) Filtered(ctx context.Context, filters []string) (files []string, err error) {
	for _, name := range filters {
		output, err := r.git(ctx, "ls-files", "-z", "--", ":(attr:filter="+name+")")
		if ctx.Err() != nil {
			return nil, err
		}
		for _, path := range fields(output) { // none, for a name that an attribute cannot have
			files = append(files, r.absolute(path))
		}
	}
	return files, nil
}

// Index reads all entries, by path.
func (r Repo) Index(ctx context.Context) (map[string]Entry, error) {
	entries, err := r.listIndex(ctx)
	index := map[string]Entry{}
	for _, entry := range entries {
		path := r.absolute(entry.Path())
		index[path] = index[path].with(Entry(entry.Version()))
	}
	return index, err
}

func (r Repo) listIndex(ctx context.Context) ([]gitformat.IndexEntry, error) {
	output, err := r.git(ctx, "ls-files", "-z", "-v", "--stage")
	return gitformat.ParseIndex(output), err
}

// OperationFiles are the names, in a repository's own folder, of what it keeps during a rebase, merge, pick or revert.
var OperationFiles = []string{
	"rebase-merge", "rebase-apply", "sequencer", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD",
	"MERGE_MODE", "MERGE_MSG", "MERGE_AUTOSTASH",
}

// IsBusy reports whether such an operation is under way.
func (r Repo) IsBusy() bool {
	const marks = 6 // the rest can be left over
	return slices.ContainsFunc(OperationFiles[:marks], func(name string) bool { return exists(r.GitDir, name) })
}
