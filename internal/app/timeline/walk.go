package timeline

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
)

// walk adds a folder's files, the nearest first. A folder that a call names is taken as it is, with the repositories
// and other programs' folders in it. A sweep leaves those to git, or alone.
func (s *survey) walk(top Name, from source) {
	if s.isTooWide(string(top)) {
		s.blind[top] = true
		s.miss(top, tooWide, from.covers)
		return
	}
	type folder struct {
		path Name
		from source
	}
	isNamed := from.covers&NamedFiles != 0
	for queue := []folder{{top, from}}; len(queue) > 0; queue = queue[1:] {
		dir, from := queue[0].path, queue[0].from
		entries := s.list(dir, from)
		names := namesOf(entries)
		switch {
		case isRebuilt(dir, names), from.whole == "" && isAnotherProgramsState(dir, names) && !isNamed:
			s.passOver(dir, names, from)
			continue
		case from.whole == "" && isAnotherProgramsState(dir, names):
			from.whole = dir
		}
		s.add(dir, from)
		for _, entry := range entries {
			path := dir.child(entry.Name())
			switch {
			case entry.Name() == ".git" && !isNamed:
				s.blind[path] = true
			case !entry.IsDir():
				s.addWalked(path, from)
			case isNamed || !s.sweepNested(path, from):
				if below, isWanted := s.inFolder(path, from); isWanted {
					queue = append(queue, folder{path, below})
				}
			}
		}
		// A linked work tree is of no use without its HEAD and index, which are kept elsewhere.
		if isNamed && slices.Contains(names, ".git") {
			if repo, _ := gitrepo.At(string(dir)); repo.IsLinked() {
				own := Name(repo.GitDir)
				s.alsoNamed = append(s.alsoNamed, own)
				queue = append(queue, folder{own, source{rank: from.rank, covers: from.covers, whole: own}})
			}
		}
	}
}

// inFolder says how the files of a folder that a walk has come to are ranked, and whether they are wanted at all.
func (s *survey) inFolder(dir Name, from source) (source, bool) {
	isNamed := from.covers&NamedFiles != 0
	switch name := dir.base(); {
	case from.whole != "":
	case name == "node_modules", (junk.IsGenerated(name) || name == pythonPackages) && !isNamed:
		s.blind[dir] = true
		return from, false
	case junk.IsGenerated(name): // a call that names the folder above takes a fixture or a note in there too
		from.rank = rankOutput
	case junk.IsUsualOutput(name) || name == ".git":
		from.rank = max(from.rank, rankCrowd)
	}
	return from, true
}

func (s *survey) addWalked(path Name, from source) {
	switch {
	case from.whole != "" || !junk.IsJunk(path.base()):
		s.add(path, from)
	case from.covers == IgnoredFiles:
		s.addLeftover(path)
	default:
		s.add(path, source{rank: rankOutput, covers: from.covers &^ UnsavedWork})
	}
}

// addLeftover takes an ignored log, backup or output folder only if the call is known to delete such things.
func (s *survey) addLeftover(path Name) {
	switch {
	case s.scope.Output:
		s.addNamed(path, fromScratch)
	case s.view.At(path).Type == Folder:
		s.blind[path] = true
	default:
		s.passed[path] = true
	}
}

func (s *survey) passOver(dir Name, names []string, from source) {
	s.blind[dir] = true
	if slices.ContainsFunc(names, marksServer) {
		s.miss(dir, ofServer, from.covers)
	}
}

// A Python virtual environment has environmentMark at its top, and its bulk in pythonPackages.
const environmentMark, pythonPackages = "pyvenv.cfg", "site-packages"

// isRebuilt reports whether a folder says of itself that a tool makes it again. After `python -m venv .`, one may say
// so and hold someone's work too.
func isRebuilt(dir Name, names []string) bool {
	if !slices.Contains(names, environmentMark) {
		return slices.Contains(names, "CACHEDIR.TAG") || dir.base() == "node_modules"
	}
	return junk.IsOnlyEnvironment(names, func(folder string) []string { return namesIn(dir.child(folder)) })
}

// isAnotherProgramsState reports whether a folder's files make sense only all together.
func isAnotherProgramsState(dir Name, names []string) bool {
	return slices.Contains([]string{".git", ".jj", ".hg", ".svn"}, dir.base()) || slices.ContainsFunc(names, marksServer)
}

// marksServer reports whether a file's name shows that its folder is a database server's.
func marksServer(name string) bool {
	return slices.Contains([]string{"PG_VERSION", "ibdata1", "aria_log_control", "WiredTiger"}, name)
}

func namesIn(dir Name) []string {
	entries, _ := os.ReadDir(string(dir)) // one that cannot be read is reported when it is walked
	return namesOf(entries)
}

func namesOf(entries []os.DirEntry) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// list returns as many entries of a folder as there are room and time for, and notes if those are not all.
func (s *survey) list(dir Name, from source) []os.DirEntry {
	isSweep := from.covers&(UnsavedWork|IgnoredFiles) != 0
	if s.isOffLimits(dir) || isSweep && s.walked[dir] {
		return nil
	}
	s.walked[dir] = isSweep
	entries, reason := s.readDir(dir)
	if reason != "" {
		s.blind[dir] = true
		s.miss(dir, reason, from.covers)
	}
	return entries
}

func (s *survey) readDir(dir Name) ([]os.DirEntry, Reason) {
	room := mostFiles - len(s.files)
	switch {
	case s.excludes(string(dir)):
		return nil, Excluded
	case room <= 0:
		return nil, tooMany
	case s.ctx.Err() != nil:
		return nil, outOfTime
	}
	folder, err := os.Open(string(dir))
	if err != nil {
		return nil, unreadable
	}
	defer folder.Close()
	entries, err := folder.ReadDir(room)
	switch {
	case len(entries) == room:
		return entries, tooMany
	case err != nil && !errors.Is(err, io.EOF):
		return entries, unreadable
	}
	return entries, ""
}
