package saving

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
	"github.com/shellbrake/shellbrake/parse"
)

// compressors put a smaller file in the place of the one that they are given, and refuse one with a second hard link.
var compressors = []string{"gzip", "gunzip", "pigz", "bzip2", "bunzip2", "xz", "unxz"}

// addEffect adds the path that a command names, by what it does there.
func (q *requester) addEffect(e detectors.Effect) {
	q.addLinks(e)
	if !hole.None(e.Path) {
		q.addPattern(e)
		return
	}
	file := paths.Native(e.Path)
	switch {
	case e.Op == effect.Shred:
		q.Shred = append(q.Shred, file)
	case e.Op == effect.Append && !isCheapToSave(file): // an append loses nothing
	case q.isPathspec(e):
		q.Sweep = append(q.Sweep, file)
	case !q.isDisposable(e):
		q.Paths = append(q.Paths, file)
		if writesInPlace(e) {
			q.InPlace = append(q.InPlace, file)
			q.addLinkedFiles(file)
		}
		isCompressor := slices.Contains(compressors, e.Command.Name())
		if isCompressor {
			q.NoLink = append(q.NoLink, file)
		}
		if e.Op.Deletes() || e.Op.Replaces() && !isCompressor {
			q.doomed[file] = max(q.doomed[file], e.Op)
		}
	case q.isOutput(e.Path) || !isGenerated(e.Path) && isRegular(file):
		q.Scratch = append(q.Scratch, file)
	}
}

// isPathspec reports whether a folder only tells git where to look. git then touches no more of it than the files that
// it tracks, and a sweep covers those without copying what is committed. But `git rm` takes a submodule whole, with the
// ignored output that a sweep leaves out.
func (q *requester) isPathspec(e detectors.Effect) bool {
	if mode, _ := q.facts.Stat(e.Path); !mode.IsDir() {
		return false
	}
	git, _ := q.decision.Report.Git(e.Command)
	if !slices.Contains([]string{"rm", "checkout", "restore"}, git.Subcommand) {
		return false
	}
	return git.Subcommand != "rm" || !q.mayHoldSubmodule(paths.Resolve(e.Command.Dir, git.Dir), e.Path)
}

// mayHoldSubmodule asks the repository around gitDir whether a folder is a submodule, or has one in it.
func (q *requester) mayHoldSubmodule(gitDir, folder string) bool {
	index, ok := q.facts.Git(gitDir, "ls-files", "-z", "-v", "--stage", "--", ":(literal)"+paths.Native(folder))
	return !ok || slices.ContainsFunc(gitformat.ParseIndex(index), gitformat.IndexEntry.IsSubmodule)
}

// addPattern adds what can be told of a path that has holes.
func (q *requester) addPattern(e detectors.Effect) {
	q.hasUnknownTarget = q.hasUnknownTarget || hole.StartsOpen(e.Path)
	switch {
	case isSearch(e.Path):
		// The sweep of the folder will do, unless a stop depends on having every file.
		if q.Needs != 0 {
			q.Paths = append(q.Paths, paths.Native(paths.KnownFolder(e.Path)))
		}
		q.CleansIgnored = q.CleansIgnored || e.Op.Deletes() && !isGenerated(hole.Show(e.Path))
	case disk.CanExpand(e.Path) && !e.Op.TakesAway() && !q.isDisposable(e): // it matches nothing, so it is a new name
		q.Paths = append(q.Paths, paths.Native(hole.Show(e.Path)))
	}
}

// isSearch reports whether a path stands for what `find` comes across below a known folder.
func isSearch(file string) bool { return strings.Contains(file, hole.Below) && !hole.Open(file) }

// addLinks adds the links that a write goes through. Programs such as `sed -i` and `ln -f` replace the link itself.
func (q *requester) addLinks(e detectors.Effect) {
	typed := path.Clean(e.Command.Path(e.Word.Text))
	if e.Op.TakesAway() || typed == e.Path || typed == q.lastWord || hole.Open(typed) {
		return
	}
	q.lastWord = typed
	const most = 2000
	everything := disk.Options{DotFiles: true}
	for _, file := range append(disk.Expand(q.facts, typed, everything, most), hole.Show(typed)) {
		if _, isLink := q.facts.Readlink(file); isLink {
			q.Paths = append(q.Paths, workspace.RealEntry(paths.Native(file)))
		}
	}
}

// addLinkedFiles adds the files that the links in a folder lead to, since a copy into the folder writes through them.
func (q *requester) addLinkedFiles(dir string) {
	const most = 10_000
	seen := 0
	_ = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case seen > most:
			return fs.SkipAll
		case err != nil || entry.IsDir() && junk.IsGenerated(entry.Name()):
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink:
			if target := workspace.RealPath(file); isRegular(target) {
				q.Sweep = append(q.Sweep, target)
			}
		}
		return nil
	})
}

// addMadeFolders names the topmost of the folders that a command creates, so that a rewind can take them away.
func (q *requester) addMadeFolders(c *parse.Command) {
	for _, made := range c.Makes {
		if !hole.OnlyWildcards(made) {
			continue
		}
		top := ""
		for dir := resolved(paths.Native(hole.Show(made))); dir != path.Dir(dir); dir = path.Dir(dir) {
			if _, exists := q.facts.Stat(dir); exists {
				break
			}
			top = dir
		}
		if top != "" && q.isWorkFolder(top) && !isGenerated(top) {
			q.Paths = append(q.Paths, paths.Native(top))
		}
	}
}

// writesInPlace reports whether an effect may change the file itself, and not only what its name leads to.
func writesInPlace(e detectors.Effect) bool {
	isRedirect := slices.ContainsFunc(e.Command.Redirects, func(r parse.Redirect) bool { return r.Target == e.Word })
	renames := slices.Contains([]string{"mv", "ln", "git", "sed", "perl", "install"}, e.Command.Name())
	return e.Op != effect.Chmod && !e.Op.TakesAway() && (isRedirect || !renames)
}

func isCheapToSave(file string) bool {
	info, err := os.Lstat(file)
	return err != nil || !info.IsDir() && info.Size() <= 16<<20
}

func isRegular(file string) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular()
}

// isDisposable reports whether nobody would miss what an effect destroys, to judge by its name.
func (q *requester) isDisposable(e detectors.Effect) bool {
	switch {
	case glob.Match("*/.git/*.lock", e.Path):
		return true
	case !q.isShell && paths.Within(e.Path, q.project): // asking git would cost more than the copy
		return false
	}
	isLogAgain := len(e.Command.Redirects) > 0 && !e.Op.TakesAway() && path.Ext(e.Path) == ".log"
	return isLogAgain || e.Disposable()
}

// isOutput reports whether a disposable path is worth a copy all the same, since people keep work in tmp and out too.
// A temp folder, a cache and what never means anything but a tool's output are not.
func (q *requester) isOutput(file string) bool {
	return hole.None(file) && file != q.project && q.isWorkFolder(file) && !isGenerated(file) &&
		!paths.Within(file, q.home+"/Library") && !paths.Within(file, q.home+"/AppData")
}

func isGenerated(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), junk.IsGenerated)
}
