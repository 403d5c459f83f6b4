package workspace

// `git status` reads a file whose times have changed, and runs the filter that the file's attributes name.
// The guard runs no such program. Without its filter the file would look modified, so git is told to fail instead,
// and the state of the work tree is not known. Git LFS is too common for that: its filter only turns a file into
// a pointer with the file's hash and size, which is worked out here.

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// status runs `git status`, whose own arguments follow git's options.
func (w *Workspace) status(dir string, options, args []string) answer {
	settings, err := w.settings(dir)
	if err != nil {
		return answer{err: err}
	}
	off, err := FiltersOff(settings, "required=true")
	if err != nil {
		return answer{err: err}
	}
	// A submodule has filters of its own, so git may look at its commit but not into its files.
	args = append([]string{"status", "--ignore-submodules=dirty"}, args...)
	result := w.run(dir, slices.Concat(options, off, args))
	if result.err == nil || !strings.Contains(result.err.Error(), "filter 'lfs'") {
		return result
	}
	result = w.run(dir, slices.Concat(options, off, []string{"-c", "filter.lfs.required=false"}, args))
	if result.err != nil {
		return result
	}
	ctx, done := w.spendBudget()
	defer done()
	result.output = withoutTouchedLFSFiles(ctx, w.repository(dir).Root, result.output)
	if ctx.Err() != nil {
		return answer{err: ErrGitSlow}
	}
	return result
}

// FiltersOff returns the options that empty the commands of each filter, and give it one more setting.
func FiltersOff(settings []gitformat.Setting, required string) (options []string, err error) {
	for _, setting := range settings {
		if !strings.HasPrefix(setting.Key, "filter.") {
			continue
		}
		if strings.Contains(setting.Key, "=") { // -c cannot spell such a name
			return nil, errors.New("the git setting " + setting.Key + " cannot be switched off")
		}
		driver := strings.TrimSuffix(setting.Key, path.Ext(setting.Key))
		options = append(options, "-c", setting.Key+"=", "-c", driver+"."+required)
	}
	return options, nil
}

// withoutTouchedLFSFiles corrects a status for the files that are just what their staged pointers describe.
func withoutTouchedLFSFiles(ctx context.Context, root, status string) string {
	var kept strings.Builder
	for record := range strings.SplitAfterSeq(status, "\x00") {
		c, _ := gitformat.ParseChange(strings.TrimSuffix(record, "\x00"))
		staged := c.Stages[0]
		mayBeTouched := c.Tree == 'M' && c.TreeMode == staged.Mode
		switch {
		case !mayBeTouched || !isPointerTo(ctx, staged.ID, paths.Native(filepath.Join(root, c.Path))):
			kept.WriteString(record)
		case c.Staged():
			kept.WriteString(record[:len("1 X")] + "." + record[len("1 XY"):])
		}
	}
	return kept.String()
}

// isPointerTo reports whether a blob's id is that of Git LFS's pointer to a file.
func isPointerTo(ctx context.Context, id, name string) bool {
	file, err := OpenRegular(name)
	if err != nil {
		return false
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // which ends the read of a large file
	content := sha256.New()
	size, err := io.Copy(content, file)
	if err != nil {
		return false
	}
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", content.Sum(nil), size)
	pointerID, _ := gitformat.BlobID(id, int64(len(pointer)), strings.NewReader(pointer)) // a string reads without fail
	return pointerID == id
}
