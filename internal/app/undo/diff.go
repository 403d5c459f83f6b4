package undo

import (
	"context"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// Diff is how a file's text differs between two versions.
type Diff struct {
	From, To timeline.Version
	// Hunks are those of a unified diff.
	Hunks string
}

// DiffOf compares a file before a change with that after it.
func DiffOf(ctx context.Context, h *timeline.History, c *timeline.Change) (Diff, error) {
	it := item{Change: *c}
	return newWorld(ctx, h).diff(it.stored(c.Before), it.stored(c.After))
}

// Diff compares a file as it is now with what a ready step makes of it.
func (p *Plan) Diff(step *Step) (Diff, error) { return p.diff(step.now, step.wanted) }

func (w *world) diff(from, to file) (Diff, error) {
	before, err := w.text(from)
	if err != nil {
		return Diff{}, err
	}
	after, err := w.text(to)
	if err != nil {
		return Diff{}, err
	}
	_, hunks, _ := strings.Cut(string(diff.Diff("a", before, "b", after)), "+++ b\n")
	return Diff{from.Version, to.Version, hunks}, nil
}

// Patch spells the diff as git does, for a path from the top of the work tree.
func (d Diff) Patch(path string) string {
	from, to := quotePath("a/"+path), quotePath("b/"+path)
	patch := "diff --git " + from + " " + to + "\n"
	switch was, is := gitMode(d.From), gitMode(d.To); {
	case d.From.Type == timeline.Absent:
		patch, from = patch+"new file mode "+is+"\n", "/dev/null"
	case d.To.Type == timeline.Absent:
		patch, to = patch+"deleted file mode "+was+"\n", "/dev/null"
	case was != is:
		patch += "old mode " + was + "\nnew mode " + is + "\n"
	case d.Hunks == "":
		return ""
	}
	if d.Hunks == "" {
		return patch
	}
	return patch + "--- " + from + "\t\n+++ " + to + "\t\n" + d.Hunks
}

func gitMode(v timeline.Version) string {
	switch {
	case v.Type == timeline.Link:
		return gitformat.LinkMode
	case v.Mode&0o100 != 0:
		return gitformat.ExecutableMode
	}
	return "100644"
}

// quotePath uses the octal escapes of C, which are those that git reads.
func quotePath(path string) string {
	var quoted strings.Builder
	for _, b := range []byte(path) {
		if b < ' ' || b == 0x7f || b == '"' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	if quoted.Len() == len(path) {
		return path
	}
	return `"` + quoted.String() + `"`
}
