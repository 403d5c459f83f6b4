package gitrepo

import (
	"context"
	"fmt"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// Entry is what the index or a commit has for a path: "MODE ID STAGE", several of them with commas between in a
// conflict, or nothing.
type Entry string

func newEntry(mode, id string, stage int) Entry {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return Entry(fmt.Sprintf("%s %s %d", mode, id, stage))
}

func (e Entry) with(other Entry) Entry {
	if e == "" || other == "" {
		return e + other
	}
	return e + "," + other
}

type stage struct{ mode, id, number string }

func (e Entry) stages() (stages []stage) {
	for text := range strings.SplitSeq(string(e), ",") {
		if parts := strings.Fields(text); len(parts) == 3 {
			stages = append(stages, stage{parts[0], parts[1], parts[2]})
		}
	}
	return stages
}

// IsConflict reports whether the entry has several stages.
func (e Entry) IsConflict() bool { return strings.Contains(string(e), ",") }

// Blobs lists the contents that an entry refers to.
func (e Entry) Blobs() (ids []string) {
	for _, s := range e.stages() {
		if s.mode != gitformat.SubmoduleMode {
			ids = append(ids, s.id)
		}
	}
	return ids
}

// File returns what a checkout makes of the entry. The blob is "" for nothing, a conflict or a submodule.
func (e Entry) File() (mode, blob string) {
	if stages := e.stages(); len(stages) == 1 && stages[0].mode != gitformat.SubmoduleMode {
		return stages[0].mode, stages[0].id
	}
	return "", ""
}

// Difference is a path's entry in two commits.
type Difference struct{ From, To Entry }

// Diff lists the paths that differ between two commits, either of which may be "" for none.
func (r Repo) Diff(ctx context.Context, from, to string) (map[string]Difference, error) {
	differences := map[string]Difference{}
	if from == to {
		return differences, nil
	}
	for _, commit := range []*string{&from, &to} {
		if *commit == "" {
			emptyTree, err := r.git(ctx, "hash-object", "-t", "tree", "--stdin")
			if err != nil {
				return nil, err
			}
			*commit = strings.TrimSpace(emptyTree)
		}
	}
	output, err := r.git(ctx, "diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", from, to)
	r.eachDifference(output, func(path string, d Difference) { differences[path] = d })
	return differences, err
}

// eachDifference reads git's raw format, in which ":MODE MODE ID ID STATUS" comes before each path.
func (r Repo) eachDifference(output string, use func(path string, d Difference)) {
	items := fields(output)
	for i := 0; i+1 < len(items); i++ {
		about, isDifference := strings.CutPrefix(strings.TrimSpace(items[i]), ":")
		if f := strings.Fields(about); isDifference && len(f) == 5 {
			i++
			use(r.absolute(items[i]), Difference{newEntry(f[0], f[2], 0), newEntry(f[1], f[3], 0)})
		}
	}
}

// BlobsGained lists, by path, the contents that the commits of some tips brought and those of the older tips did not.
func (r Repo) BlobsGained(ctx context.Context, tips, older []string) (map[string][]string, error) {
	const mostCommits = "--max-count=200"
	commits, err := r.feed(ctx, lines(tips, negated(older)), "rev-list", mostCommits, "--parents", "--ignore-missing", "--stdin")
	if err != nil {
		return nil, err
	}
	// Against its parent with the untracked files, a stash would seem to have gained every other.
	var withFirstParent []string
	for line := range strings.Lines(commits) {
		ids := strings.Fields(line)
		withFirstParent = append(withFirstParent, strings.Join(ids[:min(2, len(ids))], " "))
	}
	output, err := r.feed(ctx, lines(withFirstParent),
		"diff-tree", "--stdin", "-r", "-z", "--root", "--no-commit-id", "--no-renames", "--no-abbrev")
	gained := map[string][]string{}
	r.eachDifference(output, func(path string, d Difference) { gained[path] = append(gained[path], d.To.Blobs()...) })
	return gained, err
}

// Tracks reports whether a revision has a file or folder at a path.
func (r Repo) Tracks(ctx context.Context, revision, path string) bool {
	_, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+":"+r.Relative(path))
	return exitCode(err) != 1 // without an answer, it may
}
