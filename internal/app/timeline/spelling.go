package timeline

import (
	"maps"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// The usual disks of macOS and Windows find a file by any spelling of its name. After `mv app.js App.js`, the old name
// would seem to be there still and the new one to be a second file, so a rewind would remove the only one.
// A name that is merely spelled otherwise than on the disk, as git's may be, is left alone.

// formerSpellings returns those of some paths whose file the disk has under another of them.
func formerSpellings(all []Name) (former []Name) {
	byFold := map[string][]Name{}
	for _, path := range all {
		if folded := paths.Fold(string(path)); !slices.Contains(byFold[folded], path) {
			byFold[folded] = append(byFold[folded], path)
		}
	}
	for _, spellings := range byFold {
		if len(spellings) == 1 {
			continue
		}
		for _, path := range spellings {
			if onDisk := Name(workspace.RealEntry(string(path))); onDisk != path && slices.Contains(spellings, onDisk) {
				former = append(former, path)
			}
		}
	}
	return former
}

// TellApart makes a path count as absent if the disk has its file under another of the paths.
func (v View) TellApart(all []Name) {
	for _, path := range formerSpellings(all) {
		v[path] = Version{}
	}
}

// tellApart does the same for the survey's files, among themselves and some other paths.
// It spares the names in git's index, since git goes on using them after such a rename.
func (s *survey) tellApart(others ...Name) {
	for _, path := range formerSpellings(slices.AppendSeq(others, maps.Keys(s.files))) {
		_, found, isSwept := nearest(s.swept, path)
		isInIndex := isSwept && found.status.Dirty[string(path)].Index != ""
		if c := s.files[path]; c != nil && !isInIndex {
			c.Version = Version{}
		}
	}
}
