package gitrepo

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// markNewEntries gives index entries the marks of those that they replaced, which keep private edits out of a commit.
// It also marks those that a sparse checkout leaves out, or else they would look deleted.
func (r Repo) markNewEntries(ctx context.Context, before []gitformat.IndexEntry, moves map[string]Move) (failures error) {
	pathsByMark := map[string][]string{}
	mark := func(path, option string) {
		if now := Entry(moves[path].To); now != "" && !now.IsConflict() {
			pathsByMark[option] = append(pathsByMark[option], r.Relative(path))
		}
	}
	for _, entry := range before {
		for _, option := range entry.Marks() {
			mark(r.absolute(entry.Path()), option)
		}
	}
	if r.isSparse(ctx) {
		for path := range moves {
			if !exists(r.Root, filepath.Dir(r.Relative(path))) {
				mark(path, gitformat.SkipWorktree)
			}
		}
	}
	for option, paths := range pathsByMark {
		_, err := r.feed(ctx, strings.NewReader(strings.Join(paths, "\x00")), "update-index", option, "-z", "--stdin")
		failures = errors.Join(failures, err)
	}
	return failures
}

func (r Repo) isSparse(ctx context.Context) bool {
	setting, _ := r.git(ctx, "config", "--type=bool", "core.sparseCheckout") // it fails if that is not set
	return strings.TrimSpace(setting) == "true"
}
