package repo

import (
	"slices"
	"strconv"
	"strings"
)

// IsMerging reports whether a merge waits to be committed.
func (r Repo) IsMerging() bool { return r.line(r.dirs().Own+"/MERGE_HEAD") != "" }

// IsLocked reports whether a linked work tree is locked against removal.
func (r Repo) IsLocked() bool {
	_, exists := r.facts.Stat(r.dirs().Own + "/locked")
	return exists
}

// BranchInfo is what decides whether `git branch -d` deletes a branch.
type BranchInfo struct {
	// HasUpstream is set if its upstream still exists, and Ahead if it has commits that this lacks.
	HasUpstream, Ahead bool
	// Worktree is where it is checked out, or "".
	Worktree string
}

// Branches describes the local branches, by name.
func (r Repo) Branches() (map[string]BranchInfo, bool) {
	const format = "--format=%(refname:lstrip=2)%00%(upstream)%00%(upstream:track)%00%(worktreepath)"
	lines, ok := r.list("\n", "for-each-ref", format, "refs/heads")
	branches := map[string]BranchInfo{}
	for _, line := range lines {
		if fields := strings.Split(line, "\x00"); len(fields) == 4 {
			branches[fields[0]] = BranchInfo{
				HasUpstream: fields[1] != "" && fields[2] != "[gone]",
				Ahead:       strings.Contains(fields[2], "ahead"),
				Worktree:    fields[3],
			}
		}
	}
	return branches, ok
}

// BranchesIn lists the local branches whose commits a revision has.
func (r Repo) BranchesIn(revision string) []string {
	names, _ := r.list("\n", "for-each-ref", "--format=%(refname:lstrip=2)", "--merged="+revision, "refs/heads")
	return names
}

// CountMissing returns how many commits of a revision none of the others has.
func (r Repo) CountMissing(revision string, others ...string) (int, bool) {
	args := []string{"rev-list", "--end-of-options", revision}
	for _, other := range others {
		args = append(args, "^"+other)
	}
	commits, ok := r.list("\n", append(args, "--")...)
	return len(commits), ok
}

// PastTips lists the commits that a branch has lately pointed to.
func (r Repo) PastTips(branch string) []string {
	tips, _ := r.list("\n", "rev-list", "--walk-reflogs", "--max-count=200", "refs/heads/"+branch, "--")
	return tips
}

// PushTarget returns the remote and the branch there that a bare `git push` would send a branch to.
func (r Repo) PushTarget(branch string) (remote, name string) {
	line, _ := r.git("for-each-ref", "--format=%(push:remotename) %(push)", "refs/heads/"+branch)
	remote, tracking, _ := strings.Cut(strings.TrimSpace(line), " ")
	if name, known := strings.CutPrefix(tracking, "refs/remotes/"+remote+"/"); known {
		return remote, name
	}
	if remote == "" {
		remote = "origin"
	}
	return remote, branch
}

// WereMerged reports whether the changes of each branch are known to be in a main line of the repository, in one
// squashed commit or in rebased copies. The branches that are gone do not count as main lines.
func (r Repo) WereMerged(branches, gone []string) bool {
	mainLines := r.mainLines(slices.Concat(branches, gone))
	return len(mainLines) > 0 && !slices.ContainsFunc(branches, func(branch string) bool {
		return !r.wasMerged("refs/heads/"+branch, mainLines)
	})
}

func (r Repo) mainLines(except []string) []string {
	args := []string{"for-each-ref", "--format=%(refname)", "refs/remotes/*/HEAD"}
	for _, name := range []string{"main", "master", "develop", "trunk", r.Branch()} {
		if name != "" && !slices.Contains(except, name) {
			args = append(args, "refs/heads/"+name, "refs/remotes/*/"+name)
		}
	}
	refs, _ := r.list("\n", args...)
	return slices.DeleteFunc(refs, func(ref string) bool { // a pattern also matches what is below it
		return slices.Contains(except, strings.TrimPrefix(ref, "refs/heads/"))
	})
}

func (r Repo) wasMerged(branch string, mainLines []string) bool {
	r = r.top()
	own, ok := r.patches(slices.Concat([]string{branch, "--not"}, mainLines, []string{"--"})...)
	if !ok || len(own) == 0 || len(own) == maxPatches {
		return ok && len(own) == 0
	}
	base, ok := r.git(append([]string{"merge-base", branch}, mainLines...)...)
	if !ok {
		return false
	}
	diff, ok := r.git(slices.Concat([]string{"diff-tree"}, patchFormat(), []string{strings.TrimSpace(base), branch})...)
	squashed := readPatch(diff)
	if !ok || len(squashed.files) == 0 || len(squashed.files) > maxPatches {
		return false
	}

	// Only the commits that touch the same files can be copies. Each is compared whole, as git's patch ids are.
	search := slices.Concat([]string{"--no-merges", "--full-history", "--full-diff", "^" + branch}, mainLines)
	search = append(search, "--")
	for _, file := range squashed.files {
		search = append(search, Literal(file))
	}
	theirs, _ := r.patches(search...)
	isThere := func(p patch) bool {
		return p.text != "" && slices.ContainsFunc(theirs, func(other patch) bool { return other.text == p.text })
	}
	// A merge commit has no patch here, so a branch with one counts only if it was squashed.
	return isThere(squashed) || !slices.ContainsFunc(own, func(p patch) bool { return !isThere(p) })
}

// maxPatches bounds the commits and the files that are compared for one branch.
const maxPatches = 500

// patch is a change, without what differs when it is applied to another commit.
type patch struct {
	text  string
	files []string
}

func patchFormat() []string {
	return strings.Fields("--patch --unified=1 --full-index --no-renames --no-color --no-ext-diff --no-textconv " +
		"--no-prefix --diff-algorithm=myers --inter-hunk-context=0 --ignore-submodules=none --submodule=short")
}

// patches lists the changes of the commits that `git log` selects.
func (r Repo) patches(selection ...string) ([]patch, bool) {
	log := []string{"log", "--format=%x00", "--no-notes", "--no-follow", "--max-count=" + strconv.Itoa(maxPatches)}
	output, ok := r.git(slices.Concat(log, patchFormat(), selection)...)
	var found []patch
	for _, diff := range strings.Split("\n"+output, "\n\x00")[1:] {
		found = append(found, readPatch(diff))
	}
	return found, ok
}

func readPatch(diff string) (p patch) {
	var text strings.Builder
	blobs := ""
	for line := range strings.SplitSeq(diff, "\n") {
		switch {
		case strings.TrimSpace(line) == "": // between commits, or blank context
			continue
		case strings.HasPrefix(line, "diff --git "): // followed by the same name twice
			names := strings.TrimPrefix(line, "diff --git ")
			p.files = append(p.files, unquote(names[:len(names)/2]))
		case strings.HasPrefix(line, "index "): // the ids change with any other part of the file
			blobs = line
			continue
		case strings.HasPrefix(line, "@@ "): // and so do the line numbers
			line = "@@"
		case strings.HasPrefix(line, "Binary files "): // here the ids are all that there is to compare
			line = blobs
		}
		text.WriteString(line + "\n")
	}
	p.text = text.String()
	return p
}
