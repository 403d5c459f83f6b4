package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

const reflogNote = "shellbrake undo"

// Init makes an empty repository at Root, whose ids are as long as the given one.
func (r Repo) Init(ctx context.Context, sampleID string) (Repo, error) {
	// A submodule's .git is a file that leads elsewhere, and git will not follow it to a folder without a HEAD.
	if link, err := os.Lstat(filepath.Join(r.Root, ".git")); err == nil && link.Mode().IsRegular() && !r.HasHistory() {
		err = errors.Join(
			os.MkdirAll(filepath.Join(r.CommonDir, "objects"), 0o777), os.MkdirAll(filepath.Join(r.CommonDir, "refs"), 0o777),
			os.WriteFile(filepath.Join(r.CommonDir, "HEAD"), []byte("ref: "+BranchPrefix+"main\n"), 0o666))
		if err != nil {
			return r, err
		}
	}
	if err := initAt(ctx, r.Root, sampleID); err != nil {
		return r, err
	}
	made, ok := At(r.Root)
	if !ok {
		return r, errors.New("git made no repository in " + r.Root)
	}
	return made, nil
}

func initAt(ctx context.Context, dir, sampleID string, options ...string) error {
	if len(sampleID) == gitformat.SHA256Digits {
		options = append(options, "--object-format=sha256")
	}
	args := slices.Concat([]string{"init", "--quiet", "--template="}, options, []string{dir})
	_, err := anywhere().git(ctx, args...)
	return err
}

// anywhere runs the commands that need no repository.
func anywhere() (r Repo) {
	r.Root, r.GitDir = os.TempDir(), os.DevNull
	return r
}

// CheckWritable finds out beforehand whether a lock or a sandbox would stop a change halfway.
func (r Repo) CheckWritable() error {
	for _, lock := range []string{r.IndexFile() + ".lock", filepath.Join(r.GitDir, "HEAD.lock")} {
		if _, err := os.Lstat(lock); err == nil {
			return fmt.Errorf("git is at work, or has left %s behind", lock)
		}
	}
	probe, err := os.CreateTemp(r.CommonDir, "shellbrake-")
	if errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.EPERM) { // as sandboxes answer on Linux and on macOS
		return fmt.Errorf("%s is read-only from here; run this again outside the sandbox", r.CommonDir)
	} else if err != nil {
		return fmt.Errorf("%s cannot be written to from here (%w)", r.CommonDir, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Move is a value now and the one that is wanted. "" is none.
type Move struct{ From, To string }

// MoveRefs moves all the refs or none. git refuses if one is no longer at From.
func (r Repo) MoveRefs(ctx context.Context, moves map[string]Move) error {
	var commands []string
	for name, move := range moves {
		switch {
		case move.From == "":
			commands = append(commands, "create "+name+" "+move.To)
		case move.To == "":
			commands = append(commands, "delete "+name+" "+move.From)
		default:
			commands = append(commands, "update "+name+" "+move.To+" "+move.From)
		}
	}
	if len(commands) == 0 {
		return nil
	}
	_, err := r.feed(ctx, lines(commands), "update-ref", "-m", reflogNote, "--no-deref", "--stdin")
	return err
}

// SetHead points HEAD at a branch, or detaches it at a commit. It touches no file.
func (r Repo) SetHead(ctx context.Context, head string) (err error) {
	if strings.HasPrefix(head, BranchPrefix) {
		_, err = r.git(ctx, "symbolic-ref", "-m", reflogNote, "HEAD", head)
	} else {
		_, err = r.git(ctx, "update-ref", "-m", reflogNote, "--no-deref", "HEAD", head)
	}
	return err
}

// SetIndex sets the entries of some paths in one step, and leaves all others as they are.
func (r Repo) SetIndex(ctx context.Context, moves map[string]Move) error {
	if len(moves) == 0 {
		return nil
	}
	var removals, additions strings.Builder
	for _, path := range slices.Sorted(maps.Keys(moves)) {
		// Mode 0 takes out all of a path's stages. The id is not used, but must have the right length.
		for _, s := range Entry(moves[path].From).stages() {
			fmt.Fprintf(&removals, "0 %s\t%s\x00", s.id, r.Relative(path))
		}
		for _, s := range Entry(moves[path].To).stages() {
			fmt.Fprintf(&additions, "%s %s %s\t%s\x00", s.mode, s.id, s.number, r.Relative(path))
		}
	}
	before, err := r.listIndex(ctx)
	if err != nil {
		return err
	}
	if _, err := r.feed(ctx, strings.NewReader(removals.String()+additions.String()), "update-index", "-z", "--index-info"); err != nil {
		return err
	}
	return r.markNewEntries(ctx, before, moves)
}

// FillEmpty gives an empty index the entries of a commit, and checks out those of its files that are not there.
func (r Repo) FillEmpty(ctx context.Context, commit string) error {
	if _, err := r.git(ctx, "read-tree", commit); err != nil {
		return err
	}
	_, _ = r.git(ctx, "checkout-index", "--all", "--quiet") // it fails over each file that it leaves alone
	return nil
}

// RefreshIndex has git look at the files again, or else its plumbing takes those with a new entry for modified.
func (r Repo) RefreshIndex(ctx context.Context) {
	_, _ = r.git(ctx, "update-index", "-q", "--unmerged", "--refresh") // the next `git status` does it too
}

// StoreStash puts a stash on top of the list.
func (r Repo) StoreStash(ctx context.Context, stash Stash) error {
	// Once its log has expired the ref is in no list, and git would see nothing to store if it is at the same commit.
	if listed, err := r.stashes(ctx); err == nil && len(listed) == 0 {
		_, _ = r.git(ctx, "update-ref", "-d", stashRef, stash.Commit)
	}
	_, err := r.git(ctx, "stash", "store", "--message="+stash.Message, stash.Commit)
	return err
}

// DropStash takes a stash off the list, wherever it is by now.
func (r Repo) DropStash(ctx context.Context, commit string) error {
	stashes, err := r.stashes(ctx)
	if i := slices.IndexFunc(stashes, func(s Stash) bool { return s.Commit == commit }); i >= 0 {
		_, err = r.git(ctx, "stash", "drop", "--quiet", fmt.Sprintf("stash@{%d}", i))
	}
	return err
}

// ErrConflict reports that two edits touch the same lines.
var ErrConflict = errors.New("the same lines have changed since")

// Merge applies the edit that leads from base to other to the current text.
func Merge(ctx context.Context, current, base, other []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", workFolders)
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	args := []string{"merge-file", "--stdout", "--quiet"}
	for i, text := range [][]byte{current, base, other} {
		args = append(args, filepath.Join(dir, fmt.Sprint(i)))
		if err := os.WriteFile(args[len(args)-1], text, 0o600); err != nil {
			return nil, err
		}
	}
	merged, err := anywhere().git(ctx, args...)
	if conflicts := exitCode(err); conflicts > 0 && conflicts < 128 {
		return nil, ErrConflict
	}
	return []byte(merged), err
}
