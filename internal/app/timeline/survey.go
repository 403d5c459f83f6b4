package timeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// rank orders files by how much they would be missed. The lowest are saved first.
type rank uint8

const (
	rankNamed rank = iota
	rankModified
	rankUntracked
	rankInNamedFolder
	rankIgnored
	// rankCrowd is for a folder with so many files that they would use up the time by themselves.
	rankCrowd
	// rankOutput is for what looks like a build's output.
	rankOutput
)

// mostFiles bounds what one survey lists, and so the size of the state.
const mostFiles = 20_000

// isHardToReplace picks the untracked and ignored files that rank with modified ones.
func isHardToReplace(name string) bool {
	return glob.MatchAny([]string{".env.*", "*.env", "*.db", "*.sqlite", "*.sqlite3", "*.tfstate"}, name)
}

// candidate is a path that a look takes in.
type candidate struct {
	known
	path Name
	rank rank
	// covers is what a receipt lacks if the file is not saved.
	covers Coverage
	// unlisted is set for a file that only the state has brought here.
	unlisted bool
}

// source says how a survey has come across a path.
type source struct {
	rank   rank
	covers Coverage
	// whole is the folder of another program that it is in.
	whole Name
}

var (
	fromName      = source{rank: rankNamed, covers: NamedFiles}
	fromModified  = source{rank: rankModified, covers: UnsavedWork}
	fromUntracked = source{rank: rankUntracked, covers: UnsavedWork}
	fromIgnored   = source{rank: rankIgnored, covers: IgnoredFiles}
	fromScratch   = source{rank: rankOutput}
)

// survey finds the paths in a scope. It reads no content.
type survey struct {
	*writer
	ctx   context.Context
	scope scope
	began time.Time
	view  View
	// ownFiles is the state folder, which is never saved.
	ownFiles Name

	files map[Name]*candidate
	// swept are the areas that it has listed, and failed those that git has not.
	swept  map[Name]*sweptArea
	failed pathSet
	// blind are the folders that it has not listed in full, and passed the files that it has left out.
	blind, passed pathSet
	walked        pathSet
	// links may lead to more work, and alsoNamed goes with the named paths though it lies elsewhere.
	links, alsoNamed []Name
	misses           []Miss
}

func (w *writer) newSurvey(ctx context.Context, where scope) *survey {
	return &survey{
		writer: w, ctx: ctx, scope: where, began: time.Now(), view: View{}, ownFiles: Name(workspace.RealPath(w.stateDir)),
		files: map[Name]*candidate{}, swept: map[Name]*sweptArea{},
		failed: pathSet{}, blind: pathSet{}, passed: pathSet{}, walked: pathSet{},
	}
}

func (s *survey) run() {
	for _, path := range s.scope.Paths {
		s.addNamed(path, fromName)
	}
	for _, top := range s.scope.Tops {
		s.sweep(top)
	}
	s.sweepLinks()
	for _, path := range s.scope.Scratch {
		s.addNamed(path, fromScratch)
	}
	s.demoteCrowds()
	s.addKnown()
	s.addCompanions()
	s.tellApart()
}

func (s *survey) miss(path Name, reason Reason, lacks Coverage) {
	s.misses = append(s.misses, Miss{Path: string(path), Reason: reason, Lacks: lacks})
}

func (s *survey) isOffLimits(path Name) bool {
	return Within(path, s.ownFiles) || Within(path, "/proc") || Within(path, "/sys") || Within(path, "/dev")
}

func (s *survey) add(path Name, from source) {
	if s.isOffLimits(path) {
		return
	}
	if from.rank > rankModified && from.rank < rankOutput && isHardToReplace(path.base()) {
		from.rank = rankModified
	}
	c := s.files[path]
	if c == nil {
		c = &candidate{known: known{Version: s.view.At(path), Scratch: true}, path: path, rank: from.rank}
		s.files[path] = c
	}
	c.rank, c.covers, c.Whole = min(c.rank, from.rank), c.covers|from.covers, cmp.Or(c.Whole, from.whole)
	c.Ignored, c.Scratch = c.covers&IgnoredFiles != 0, c.Scratch && from.covers == 0
	if c.Type == Link && from.covers&(UnsavedWork|IgnoredFiles) != 0 {
		s.links = append(s.links, path)
	}
}

// addNamed adds a path that a call names, with all that is below it.
func (s *survey) addNamed(path Name, from source) {
	s.add(path, from)
	if s.view.At(path).Type == Folder {
		from.rank = max(from.rank, rankInNamedFolder)
		s.walk(path, from)
	}
}

// addKnown adds the state's files that lie in the scope and have not been listed: they are gone, committed or ignored.
func (s *survey) addKnown() {
	covered := newPathSet(s.scope.Paths, s.scope.Scratch, s.scope.Areas, s.areas())
	for path, old := range s.Files {
		if c := s.files[path]; c != nil {
			c.Ignored = c.Ignored || old.Ignored && c.covers&UnsavedWork == 0
			c.Scratch = c.Scratch && old.Scratch
		} else if covered.covers(path) {
			c = &candidate{known: old, path: path, rank: rankIgnored, unlisted: true}
			c.Version, c.Racy, c.Linked = s.view.At(path), false, false
			s.files[path] = c
		}
	}
}

// areas lists those that the sweep has come to, whether or not git has answered.
func (s *survey) areas() []Name {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(s.swept)), maps.Keys(s.failed))))
}

// addCompanions adds what belongs with the files: the rest of a database, and the folders that they are in.
func (s *survey) addCompanions() {
	for _, c := range slices.Collect(maps.Values(s.files)) {
		if c.unlisted && c.Type == Absent {
			continue
		}
		s.addDatabase(c)
		top, _, isSwept := nearest(s.swept, c.path)
		for dir := c.path.parent(); isSwept && len(dir) > len(top) && !c.unlisted; dir = dir.parent() {
			if listed := s.files[dir]; listed != nil && !listed.unlisted {
				break
			}
			delete(s.files, dir)
			s.add(dir, source{rank: c.rank, covers: c.covers})
		}
	}
}

// demoteCrowds judges a crowd two levels up at most, so that it does not take all of src/ with it.
func (s *survey) demoteCrowds() {
	const crowd = 500
	below := map[Name]int{}
	for path := range s.files {
		_, _, isSwept := nearest(s.swept, path)
		for dir := path.parent(); isSwept && s.swept[dir] == nil && dir != dir.parent(); dir = dir.parent() {
			below[dir]++
		}
	}
	for path, c := range s.files {
		dir := path.parent()
		inCrowd := below[dir] > crowd || below[dir.parent()] > crowd || below[dir.parent().parent()] > 4*crowd
		if inCrowd && (c.rank == rankUntracked || c.rank == rankIgnored) {
			c.rank = rankCrowd
		}
	}
}

// byValue returns the candidates, the most valuable first. Large files come last, since holding them takes no time.
func (s *survey) byValue() []*candidate {
	size := func(c *candidate) int64 { return min(1, c.Size/largeFile) }
	return slices.SortedFunc(maps.Values(s.files), func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(size(a), size(b)), cmp.Compare(a.rank, b.rank), cmp.Compare(a.Size, b.Size),
			cmp.Compare(a.path, b.path))
	})
}
