package timeline

import (
	"cmp"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Shares of the store's cap, in percent.
const (
	// sweepShare is the most that one sweep's files take, or they would push out all that came before.
	sweepShare = 50
	// Eviction starts at highWater and goes down to lowWater. What is above bulkShare is kept free for small files.
	lowWater  = 60
	highWater = 80
	bulkShare = 90
	// reserveShare is how much of each project's lightest copies outlasts all the heavy ones.
	reserveShare = 1
)

// space is what the settings and the disk allow.
type space struct {
	// capacity is the store's cap, and spare how much the disk can give before it is nearly full.
	capacity, spare int64
	// allowed is the part of the capacity that the project at hand may take.
	allowed int64
}

func (s *Store) space(v *vault.Vault) space {
	const largestDefault, largestFloor = 20 << 30, 2 << 30
	free, total, known := diskSpace(string(s.nearestFolder()))
	if !known {
		free, total = 10*largestDefault, 0
	}
	found := space{capacity: s.MaxSize, spare: free - min(largestFloor, total/50)}
	if found.capacity == 0 {
		found.capacity = min(largestDefault, (free+v.Usage())/10)
	}
	found.capacity = max(found.capacity, s.ProjectSize, s.readMark(largestMark))
	found.allowed = cmp.Or(s.ProjectSize, found.capacity)
	return found
}

func (s space) share(percent int64) int64 { return s.capacity / 100 * percent }

func (s space) ownShare(percent int64) int64 { return s.allowed / 100 * percent }

// noteLimits keeps the project's settings for the clearings that other projects begin.
func (w *writer) noteLimits() {
	w.KeptFor, w.SizeLimit = w.Keep, w.ProjectSize
	if w.ProjectSize > 0 && w.ProjectSize > w.readMark(largestMark) {
		_ = writeJSON(w.path(largestMark), w.ProjectSize) // or else the next clearing does
	}
}

// longestLog is the size from which a timeline's log is thinned.
func (s space) longestLog() int64 { return min(64<<20, max(1<<20, s.share(10))) }

// limitToBulk lets a vault grow by a share of the cap at most, and not into the room that is kept for small files.
func (s *Store) limitToBulk(v *vault.Vault, percent int64) {
	room := s.space(v)
	ceiling := min(room.share(bulkShare), v.Usage()+min(room.ownShare(percent), room.spare))
	v.Room = func() int64 { return ceiling - v.Usage() }
}

// nearestFolder is the store's own, or else the nearest above it that is there.
func (s *Store) nearestFolder() Name {
	dir := Name(s.dir)
	for lstat(dir).Type == Absent && dir != dir.parent() {
		dir = dir.parent()
	}
	return dir
}

// Three files say when the next clearing is due. Each holds a number of bytes.
const (
	// tidyMark has the time of the latest clearing, and the usage that it left.
	tidyMark = "tidied"
	// wantedMark has the size of a file that a save has found no room for since.
	wantedMark = "wanted"
	// largestMark has the largest limit that a project has set for itself.
	largestMark = "largest"
)

func (s *Store) markTidied(usage int64) { _ = writeJSON(s.path(tidyMark), usage) } // or else it runs more often

func (s *Store) readMark(name string) (size int64) {
	_ = readJSON(s.path(name), &size) // one that is missing says 0
	return size
}

// askForRoom has the next clearing make room for a file, if it is one that the store could hold.
func (w *writer) askForRoom(size int64, room space) {
	const pause = time.Minute // the last clearing may have had nothing to give
	if size <= room.ownShare(bulkShare) && ageOf(w.path(wantedMark)) > pause {
		_ = writeJSON(w.path(wantedMark), size) // the save has said what it lacks
	}
}

func (s *Store) takeWanted() int64 {
	size := s.readMark(wantedMark)
	if size > 0 {
		_ = writeJSON(s.path(wantedMark), 0) // or else it is made room for again
	}
	return size
}

// isClearingDue reports whether the store has not been cleared of old work for a day, or lacks room. What the last
// clearing could not evict is no reason for another.
func (s *Store) isClearingDue(v *vault.Vault) bool {
	const day = 24 * time.Hour
	if ageOf(s.path(tidyMark)) > min(day, s.Keep/8) || s.readMark(wantedMark) > 0 {
		return true
	}
	usage, room := v.Usage(), s.space(v)
	added := usage - s.readMark(tidyMark)
	if room.allowed < room.capacity && added > room.ownShare(highWater-lowWater) {
		return true
	}
	return usage > room.share(highWater) && (added > room.share(reserveShare) || ageOf(s.path(tidyMark)) > recently)
}

// needsTidying reports whether Tidy has work to do.
func (w *writer) needsTidying() bool {
	if lstat(Name(w.path(tidyMark))).Type == Absent { // a new store has nothing to clear
		w.markTidied(0)
	}
	return w.isClearingDue(w.vault) || w.isConversionDue()
}
