package detectors

// A search or an archive of a folder reads files that it does not name. To learn whether one of them is a file that a
// rule hides, the folder is not listed whole: each of the rule's globs has a fixed start, such as ~/.aws, and only what
// lies below both that and the folder is walked. Only a glob such as *.pem takes a walk of it all, which is bounded.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// maxWalked bounds the names that one line's searches look at.
const maxWalked = 30_000

// search is a read of the files below a folder that get through a sieve.
type search struct {
	folder string
	sieve  effect.Sieve
}

func (e Effect) search() (s search, isSearch bool) {
	if e.Writes() || e.detector == nil || e.Command.Remote {
		return search{}, false
	}
	// As in `find exports -name '*.csv' -exec cat {} +`.
	if folder, name, isFound := strings.Cut(e.Path, "/"+hole.Below+"/"); isFound && hole.None(folder) {
		return search{folder, effect.Sieve{Only: []string{hole.Show(name)}}}, true
	}
	return search{e.Path, e.sieve}, e.Op == effect.ReadTree && hole.None(e.Path)
}

// Reaches lists the first few files that the effect reads without naming them, of those that globs list as for IsAmong.
// It may run git.
func (e Effect) Reaches(globs []string) (files []string) {
	s, isSearch := e.search()
	if !isSearch {
		return nil
	}
	const most = 200
	d := e.detector
	var walked []string
	for _, pattern := range globs {
		start := d.fixedStart(pattern)
		if slices.Contains(walked, start) {
			continue
		}
		walked = append(walked, start)
		for _, file := range d.walk(s, start) {
			isListed := len(files) < most && !slices.Contains(files, file) && d.roots().Lists(globs, file, match.Roots.Path)
			if isListed && d.isReadable(file) {
				files = append(files, file)
			}
		}
	}
	if r, inGit := d.repoOf(s.folder); inGit && s.sieve.SkipsIgnored && len(files) > 0 {
		// A folder that is named is searched although it is ignored.
		if ignored := r.IgnoredAmong(append([]string{s.folder}, files...)); !slices.Contains(ignored, s.folder) {
			files = slices.DeleteFunc(files, func(file string) bool { return slices.Contains(ignored, file) })
		}
	}
	return files
}

// On returns the read of one of the files that the effect Reaches.
func (e Effect) On(file string) Effect {
	e.Path, e.typed, e.Op = file, file, effect.Read
	return e
}

func (d *detector) isReadable(file string) bool {
	_, ok := d.Facts.ReadText(file, 1)
	return ok
}

// fixedStart returns a path at or above all that a glob fits, or "" for an exception.
func (d *detector) fixedStart(pattern string) string {
	fixed := pattern
	if wildcard := strings.IndexAny(pattern, "*?["); wildcard >= 0 {
		fixed = path.Dir(pattern[:wildcard] + "x")
	}
	switch {
	case strings.HasPrefix(pattern, "!"):
		return ""
	case strings.HasPrefix(pattern, "~/"):
		return path.Join(d.roots().Home, fixed[len("~"):])
	case path.IsAbs(pattern):
		return fixed
	case fixed == "." || !strings.Contains(pattern, "/"):
		return "/"
	}
	return path.Join(d.roots().Project, fixed)
}

// walk lists what a search takes at or below a path, the nearest first.
func (d *detector) walk(s search, start string) (files []string) {
	switch {
	case start == "":
		return nil
	case paths.Within(s.folder, start):
		start = s.folder
	case !paths.Within(start, s.folder):
		return nil
	}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		file := queue[0]
		below := cmp.Or(strings.TrimPrefix(strings.TrimPrefix(file, s.folder), "/"), ".")
		if below != "." && s.sieve.Takes(below) {
			files = append(files, file)
		}
		isGenerated := file != start && (path.Base(file) == ".git" || junk.IsGenerated(path.Base(file)))
		if !isGenerated && s.sieve.Enters(below) {
			queue = append(queue, d.entriesOf(file)...)
		}
	}
	return files
}

// entriesOf returns the paths in a folder, and nothing for a file or a link, or once the line has looked at too many.
func (d *detector) entriesOf(folder string) []string {
	entries, isListed := d.listings[folder]
	if isListed || len(d.listings) >= maxWalked {
		return entries
	}
	names := d.Facts.ReadDir(folder)
	if len(names) > 0 {
		if _, isLink := d.readlink(folder); isLink {
			names = nil
		}
	}
	for _, name := range names {
		entries = append(entries, path.Join(folder, name))
	}
	if d.listings == nil {
		d.listings = map[string][]string{}
	}
	d.listings[folder] = entries
	return entries
}

// reachesStore asks about a search that gets to a file which a built-in rule hides, in its usual place.
// Even for saved work it is a question: the search is not aimed there, and the person may want all of the folder.
func (d *detector) reachesStore(rule match.PathRule, e Effect, found Finding) {
	if _, isSearch := e.search(); !isSearch {
		return
	}
	var usual []string
	for _, pattern := range rule.Globs {
		if inHome, isAnywhere := strings.CutPrefix(pattern, "*/"); isAnywhere {
			pattern = "~/" + inHome
		}
		if d.fixedStart(pattern) != "/" {
			usual = append(usual, pattern)
		}
	}
	if files := e.Reaches(usual); len(files) > 0 {
		found.Path = files[0]
		found.measure = func() loss { return loss{text: ReachNote(files[0]), addsToMessage: true} }
		d.raise("secrets.read", found)
	}
}

// ReachNote tells the agent why a call that does not name a file is stopped for it.
func ReachNote(file string) string {
	return "It reaches " + paths.Native(file) + ", so name a narrower folder or leave that file out."
}

// LikelyReads lists the reads that are only guessed at, and so are for rules that hide a file: of the files that
// an unknown program is given, and of those that git shows or searches.
func (r Report) LikelyReads() (reads []Effect) {
	d := r.detector
	for _, c := range d.line.Commands {
		if c.Name() == "" || c.Remote {
			continue
		}
		for _, use := range d.likelyReads(c) {
			t := d.target(c, use.File.Text, true)
			for _, t := range append(d.expand(t, true), t) {
				if mode, exists := d.stat(t); use.Tracked || exists && mode.IsRegular() {
					reads = append(reads, d.effectOn(c, use, t))
				}
			}
		}
	}
	return reads
}

func (d *detector) likelyReads(c *parse.Command) (uses []effect.Use) {
	tool := tools.FindWith(d.Facts, c.Name())
	if git, isGit := d.gitOf(c); isGit {
		return d.readsOfGit(c, git)
	}
	if tool != nil && !d.targets.client(c).takesSQL {
		return nil
	}
	// A name may be an option's value, or stand in quotes in a query, as in `duckdb -c "FROM 'a.csv'"`.
	isSeparator := func(r rune) bool { return strings.ContainsRune(`='"`, r) }
	const most = 64
	for _, word := range c.Words[1:] {
		for name := range strings.FieldsFuncSeq(word.Text, isSeparator) {
			if word.Text = name; len(uses) < most {
				uses = append(uses, effect.Use{Op: effect.Read, File: word})
			}
		}
	}
	return uses
}

func (d *detector) readsOfGit(c *parse.Command, git Git) (uses []effect.Use) {
	call, dir := d.scan(c), d.target(c, cmp.Or(git.Dir, "."), true).path
	r, inGit := d.repoOf(dir)
	printsFiles := slices.Contains([]string{"show", "cat-file", "diff", "blame", "annotate", "grep"}, git.Subcommand) ||
		git.Subcommand == "log" && call.Has("-p|--patch")
	if !inGit || !printsFiles {
		return nil
	}
	namesPath := false
	sieve := effect.Sieve{SkipsIgnored: true}
	for i, word := range call.From(1) {
		from := dir
		if excluded, excludes := cutExclusion(word.Text); excludes {
			sieve.Skip = append(sieve.Skip, excluded)
			continue
		}
		if git.Subcommand == "grep" && i > 0 && strings.Contains(word.Text, "*") {
			sieve.Only = append(sieve.Only, word.Text)
			continue
		}
		if _, inRevision, hasRevision := strings.Cut(word.Text, ":"); hasRevision {
			if word.Text = inRevision; !strings.HasPrefix(inRevision, "./") {
				from = r.Root
			}
		} else if _, exists := d.Facts.Stat(paths.Resolve(dir, word.Text)); !exists || git.Subcommand == "grep" && i == 0 {
			namesPath = namesPath || call.Operands[1+i].AfterDashes
			continue
		}
		word.Text, namesPath = paths.Resolve(from, word.Text), true
		uses = append(uses, effect.Use{Op: effect.Read, File: word, Tracked: true})
	}
	if git.Subcommand != "grep" {
		return uses
	}
	if !namesPath {
		uses = []effect.Use{{File: parse.Word{Text: dir}, Tracked: true}}
	}
	for i := range uses {
		uses[i].Op, uses[i].Sieve = effect.ReadTree, sieve
	}
	return uses
}

// cutExclusion returns the path that a pathspec such as :!exports leaves out.
func cutExclusion(pathspec string) (excluded string, excludes bool) {
	for _, magic := range []string{":!", ":^", ":(exclude)"} {
		if excluded, excludes = strings.CutPrefix(pathspec, magic); excludes {
			return excluded, true
		}
	}
	return "", false
}
