package timeline

import (
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
)

// sweptArea is an area as a survey has found it. Outside git it is empty.
type sweptArea struct {
	repo   gitrepo.Repo
	status gitrepo.Status
	refs   gitrepo.Refs
	tree   *workTree
	// isGuest is set for a linked work tree inside another area, where another agent may be at work.
	isGuest bool
}

// sweep adds what git could not bring back in the work tree around a folder, or else all that is in the folder.
func (s *survey) sweep(top Name) {
	if s.view.At(top).HasContent() {
		s.swept[top] = &sweptArea{}
		s.add(top, fromUntracked)
		return
	}
	repo, inGit := gitrepo.Above(string(top))
	if inGit {
		s.sweepRepo(repo, false)
	}
	// A repository of dotfiles in the home folder says nothing about the projects below it.
	if (!inGit || s.isTooWide(repo.Root)) && s.swept[top] == nil {
		s.swept[top] = &sweptArea{}
		if s.view.At(top).Type == Folder {
			s.walk(top, fromUntracked)
		}
	}
}

// sweepNested reports false if a folder is not a repository, and so has to be walked.
func (s *survey) sweepNested(dir Name, from source) bool {
	repo, ok := gitrepo.At(string(dir))
	if ok && from.covers != 0 {
		s.sweepRepo(repo, repo.IsLinked())
	}
	return ok && from.covers != 0
}

func (s *survey) sweepRepo(repo gitrepo.Repo, isGuest bool) {
	root := Name(repo.Root)
	if s.swept[root] != nil || s.failed[root] {
		return
	}
	found, err := s.askGit(repo)
	if err != nil {
		s.failed[root] = true
		if errors.Is(err, outOfTime) || s.ctx.Err() != nil {
			s.miss(root, outOfTime, wholeSweep)
			s.addTopFiles(root)
		} else {
			s.miss(root, gitFailed, wholeSweep)
			s.walk(root, fromUntracked)
		}
		return
	}
	found.isGuest = isGuest && !slices.Contains(s.scope.Tops, root)
	s.swept[root] = found
	if s.isTooWide(repo.Root) {
		s.blind[root] = true
		s.miss(root, tooWide, UnsavedWork|IgnoredFiles)
	}
	s.addStatus(root, found)
	s.addGitFiles(repo)
}

// mostFailures is how often git gets more time after running out of it. A repository that is slower still is swept
// only now and then.
const mostFailures, sweepPause = 3, 2 * time.Minute

// askGit asks its three questions at once.
func (s *survey) askGit(repo gitrepo.Repo) (*sweptArea, error) {
	var earlier indexFacts
	var filters filterFacts
	if old := s.Areas[Name(repo.Root)]; old != nil && old.Failures > mostFailures && time.Since(old.FailedAt) < sweepPause {
		return nil, outOfTime
	} else if old != nil && old.Git != nil {
		earlier, filters = old.Git.Index, old.Git.Filters
	}
	found := &sweptArea{repo: repo}
	index := lstat(Name(repo.IndexFile()))
	facts := indexFacts{Stamp: index.Stamp, Size: index.Size}
	isSameIndex := earlier.Stamp == facts.Stamp

	var statusErr, refsErr, indexErr error
	var others sync.WaitGroup
	others.Go(func() { found.refs, refsErr = repo.Refs(s.ctx) })
	if !isSameIndex {
		others.Go(func() { indexErr = facts.read(s, repo) })
	}
	if statusErr = filters.refresh(s, repo); statusErr == nil {
		found.status, statusErr = repo.Status(s.ctx, filters.Off, s.isTooWide(repo.Root))
	}
	others.Wait()

	switch cleaners := found.status.Filters; {
	case isSameIndex && slices.Equal(earlier.Filters, cleaners):
		facts = earlier
	case isSameIndex:
		indexErr = facts.read(s, repo)
		fallthrough
	default:
		filtered, err := repo.Filtered(s.ctx, cleaners)
		facts.Filters, facts.Overlooked = cleaners, append(facts.Overlooked, toNames(filtered)...)
		indexErr = errors.Join(indexErr, err)
	}
	found.tree = newWorkTree(repo, found.status, facts)
	found.tree.Filters = filters
	return found, errors.Join(statusErr, refsErr, indexErr)
}

func (f *filterFacts) refresh(s *survey, repo gitrepo.Repo) error {
	stampAt := func(file Name) Stamp { return VersionOf(os.Stat(string(file))).Stamp } // dotfiles are often links
	choice := fileName(repo.SettingsChoice())
	isCurrent := len(f.Sources) > 0 && f.Choice == choice
	for file, stamp := range f.Sources {
		isCurrent = isCurrent && stampAt(file) == stamp
	}
	if isCurrent {
		return nil
	}
	off, files, err := repo.FiltersOff(s.ctx)
	*f = filterFacts{Choice: choice, Off: off, Sources: map[Name]Stamp{}}
	for _, file := range toNames(files) {
		if f.Sources[file] = stampAt(file); !f.Sources[file].settledBy(s.began) {
			f.Sources = nil
			break
		}
	}
	return err
}

func (f *indexFacts) read(s *survey, repo gitrepo.Repo) error {
	listed, err := repo.Overlooked(s.ctx)
	f.Submodules, f.Links, f.Overlooked = toNames(listed.Submodules), toNames(listed.Links), toNames(listed.Files)
	return err
}

func toNames(paths []string) (names []Name) {
	for _, path := range paths {
		names = append(names, Name(path))
	}
	return names
}

func newWorkTree(repo gitrepo.Repo, status gitrepo.Status, facts indexFacts) *workTree {
	tree := &workTree{
		Common: Name(repo.CommonDir), Own: Name(repo.GitDir), Head: Name(status.Head), Commit: status.Commit,
		Staged: map[Name]stagedEntry{}, Clean: len(status.Dirty)+len(status.Untracked) == 0, Busy: repo.IsBusy(), Index: facts,
	}
	for path, entries := range status.Dirty {
		if entries.Index != entries.Head {
			tree.Staged[Name(path)] = stagedEntry{Name(entries.Head), Name(entries.Index)}
		}
	}
	return tree
}

func (s *survey) addStatus(root Name, found *sweptArea) {
	for path := range found.status.Dirty {
		s.add(Name(path), fromModified)
		s.sweepNested(Name(path), fromUntracked) // a repository in the place of a tracked file is not listed
	}
	for _, path := range found.tree.Index.Overlooked {
		s.add(path, fromModified)
	}
	s.links = append(s.links, found.tree.Index.Links...)
	folders := s.addUntracked(root, toNames(found.status.Untracked))
	for _, path := range toNames(found.status.Ignored) {
		isFolder := s.view.At(path).Type == Folder
		switch name := path.base(); {
		case s.blind.covers(path):
		case junk.IsGenerated(name):
			s.blind[path] = true
		case isFolder && junk.IsUsualOutput(name), !isFolder && junk.IsJunk(name):
			s.addLeftover(path)
		case isFolder:
			folders = append(folders, path)
		default:
			s.addListed(path, fromIgnored)
		}
	}
	for _, path := range found.tree.Index.Submodules {
		s.sweepNested(path, fromUntracked)
	}
	for _, folder := range folders {
		if !s.sweepNested(folder, fromIgnored) {
			s.walk(folder, fromIgnored)
		}
	}
}

// addUntracked returns the folders among them, which are repositories.
func (s *survey) addUntracked(root Name, paths []Name) (folders []Name) {
	for _, path := range paths {
		dir, names := path.parent(), []string{path.base()}
		if path.base() == environmentMark {
			names = namesIn(dir)
		}
		if dir != root && (isRebuilt(dir, names) || marksServer(path.base())) && !s.blind.covers(dir) {
			s.passOver(dir, names, fromUntracked)
		}
		for ; len(dir) > len(root); dir = dir.parent() {
			name := dir.base()
			if name == pythonPackages || strings.ContainsAny(name, "._") && (junk.IsGenerated(name) || isAnotherProgramsState(dir, nil)) {
				s.blind[dir] = true
			}
		}
	}
	// If there are too many, those nearest to the top are the likeliest to be someone's work.
	depth := func(path Name) int { return strings.Count(string(path), string(os.PathSeparator)) }
	slices.SortStableFunc(paths, func(a, b Name) int { return depth(a) - depth(b) })
	for _, path := range paths {
		switch {
		case s.blind.covers(path):
		case len(s.files) < mostFiles && s.view.At(path).Type == Folder:
			folders = append(folders, path)
		default:
			s.addListed(path, fromUntracked)
		}
	}
	return folders
}

// addListed adds a file that git has listed, if there is room for it.
func (s *survey) addListed(path Name, from source) {
	if len(s.files) < mostFiles {
		s.add(path, from)
		return
	}
	s.blind[path.parent()] = true
	s.miss(path.parent(), tooMany, from.covers)
}

// addTopFiles is what can be done without git, beside looking at the files that are known.
func (s *survey) addTopFiles(root Name) {
	entries, _ := os.ReadDir(string(root))
	for _, entry := range entries {
		if isHardToReplace(entry.Name()) && !s.isTooWide(string(root)) {
			s.add(root.child(entry.Name()), fromModified)
		}
	}
}

// addGitFiles adds what a repository keeps in plain files, and neither in objects nor in refs.
func (s *survey) addGitFiles(repo gitrepo.Repo) {
	root, own, common := Name(repo.Root), Name(repo.GitDir), Name(repo.CommonDir)
	var paths []Name
	for _, name := range gitrepo.OperationFiles {
		paths = append(paths, own.child(name))
	}
	if own != root.child(".git") {
		paths = append(paths, root.child(".git"))
	}
	if own == common {
		paths = append(paths, common.child("config"), common.child("info").child("exclude"))
		hooks, _ := os.ReadDir(string(common.child("hooks")))
		for _, hook := range hooks {
			if !strings.HasSuffix(hook.Name(), ".sample") {
				paths = append(paths, common.child("hooks").child(hook.Name()))
			}
		}
	}
	for _, path := range paths {
		if found := s.view.At(path); found.Type == Folder {
			s.walk(path, fromModified)
		} else if found.HasContent() {
			s.add(path, fromModified)
		}
	}
}

// sweepLinks takes in the files and folders that links lead to, such as a .env that several work trees share.
// Another repository, a cache and a tool's store are left alone.
func (s *survey) sweepLinks() {
	home := workspace.RealPath(s.home)
	for _, link := range slices.Clone(s.links) {
		target := Name(workspace.RealPath(string(link)))
		found := s.view.At(target)
		_, _, isSwept := nearest(s.swept, target)
		if isSwept && !s.blind.covers(target) || junk.IsUsualOutput(link.base()) || junk.IsJunk(link.base()) {
			continue
		}
		_, inGit := gitrepo.Above(string(target))
		isWork := Within(target, home) && !strings.Contains(string(target[len(home):]), string(os.PathSeparator)+".")
		switch {
		case found.Type == Regular && (isWork || isHardToReplace(link.base())):
			s.swept[target] = &sweptArea{}
			s.add(target, fromIgnored)
		case found.Type == Folder && isWork && (!inGit || link.base() == "data") && !s.isTooWide(string(target)):
			s.swept[target] = &sweptArea{}
			s.walk(target, fromIgnored)
		}
	}
}
