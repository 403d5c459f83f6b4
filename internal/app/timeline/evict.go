package timeline

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// When the store is nearly full, the copies that would be missed least go first. Each has a worth, by what it is a copy
// of. Among equals, the one that lies deepest in its project's pile goes first. A pile has the light files on top, and
// a file's versions weigh on its older ones, so a database that changes with every test run pushes out itself, and
// then the rest of its project, before it touches another. The top of each pile is cheap to keep, and goes last of all.

// worth orders copies by how much they would be missed.
type worth uint8

const (
	// output is what a build or a test run makes again.
	output worth = iota
	olderVersion
	// presentVersion is of an idle project, and is saved again before the next call there.
	presentVersion
	// lastCopy is of something that has gone.
	lastCopy
	// pinned is never evicted: it was promised, a call may be about to destroy it, or one has only just done so.
	pinned
)

// recently is how long a project counts as in use, and its latest loss as likely to be undone.
const recently = time.Hour

// holding is one claim on the vault: a version of a file, or a repository's chain of packs, which goes only whole.
type holding struct {
	contents []vault.ID
	path     Name
	time     time.Time
	worth    worth
	size     int64
	// weight adds the newer versions of its file or crowd to its size, and depth is all that lies on it in its pile.
	weight, depth int64
}

// holdings lists what a timeline has in the vault, and what each is worth to it.
func (r *ledger) holdings() (all []*holding) {
	add := func(path Name, at time.Time, w worth, id vault.ID) {
		if id != "" {
			all = append(all, &holding{contents: []vault.ID{id}, path: path, time: at, worth: w})
		}
	}
	newest, lastLoss := map[Name]*Change{}, ""
	hasLostCommits, hasPromised := pathSet{}, pathSet{}
	for e, c := range changesIn(r.events) {
		if hasCopy := c.Before.Size > 0 && c.Before.Content != "" || c.Dumps != nil; hasCopy && c.Kept == "" {
			if newest[c.Name] = c; time.Since(e.Time) < recently {
				lastLoss = e.ID
			}
		}
		hasLostCommits[c.Repo.Common] = hasLostCommits[c.Repo.Common] || c.Kind != FileChange && c.IsLoss()
		hasPromised[c.Repo.Common] = hasPromised[c.Repo.Common] || c.Promised != nil
	}
	for e, c := range changesIn(r.events) {
		before, after := olderVersion, olderVersion
		switch {
		case c.Promised != nil, e.ID == lastLoss && c.Kept != Scratch:
			before = pinned
		case c.Kept == Scratch:
			before, after = output, output
		case newest[c.Name] == c && (c.Vanished() || c.Dumps != nil || hasGone(c.Name)):
			before = lastCopy
		}
		add(c.Name, e.Time, before, c.Before.Content)
		add(c.Name, e.Time, after, c.After.Content)
		add(c.Name, e.Time, pinned, c.Members)
		if c.Dumps != nil {
			add(c.Name, e.Time, before, c.Dumps.Before.Dump)
			add(c.Name, e.Time, after, c.Dumps.After.Dump)
		}
	}

	present := presentVersion
	if r.isInUse() {
		present = pinned
	}
	for path, file := range r.Files {
		w := present
		if w != pinned && file.Content != "" && !file.LooksLike(lstat(path)) {
			w = lastCopy
		}
		add(path, time.Now(), w, file.Content)
	}
	for name, database := range r.Databases {
		add(name, time.Now(), present, database.Latest.Dump)
	}
	for common, h := range r.Histories {
		chain := &holding{path: common, time: time.Now(), worth: present}
		for _, p := range h.Packs {
			chain.contents = append(chain.contents, p.Content)
		}
		if hasPromised[common] {
			chain.worth = pinned
		} else if hasLostCommits[common] || hasGone(common) {
			chain.worth = max(chain.worth, lastCopy)
		}
		all = append(all, chain)
	}
	return all
}

func hasGone(path Name) bool {
	now := lstat(path)
	return now.Type == Absent || now.Type == Regular && now.Size == 0
}

func (r *ledger) isInUse() bool {
	isOpen := func(call *running) bool { return !call.isDue() || call.Promised != 0 }
	return slices.ContainsFunc(r.Running, isOpen) || len(r.events) > 0 && time.Since(r.events[len(r.events)-1].Time) < recently
}

// pile gives the holdings of one project their depths. Each content comes once, with its highest worth.
func pile(holdings []*holding, scale *vault.Scale) []*holding {
	slices.SortStableFunc(holdings, func(a, b *holding) int { return cmp.Or(cmp.Compare(b.worth, a.worth), b.time.Compare(a.time)) })
	seen, below := map[vault.ID]bool{}, map[Name]int{}
	var distinct []*holding
	for _, h := range holdings {
		if len(h.contents) > 0 && !seen[h.contents[0]] {
			seen[h.contents[0]], distinct = true, append(distinct, h)
			for dir, level := h.path.parent(), 0; level < crowdLevels; dir, level = dir.parent(), level+1 {
				below[dir]++
			}
		}
	}
	weights := map[Name]int64{}
	for _, h := range distinct {
		for _, id := range h.contents {
			h.size += scale.Add(id)
		}
		group := crowdOf(h.path, below)
		weights[group] += h.size
		h.weight = weights[group]
	}
	for _, h := range distinct {
		if group := crowdOf(h.path, below); group != h.path { // no file of a crowd is lighter than the crowd
			h.weight += weights[group]
		}
	}
	slices.SortStableFunc(distinct, func(a, b *holding) int { return cmp.Compare(a.weight, b.weight) })
	depths := map[worth]int64{}
	for _, h := range distinct {
		depths[h.worth] += h.size
		h.depth = depths[h.worth]
	}
	return distinct
}

// crowdLevels is how far up a file's crowd is looked for.
const crowdLevels = 3

// crowdOf returns the nearest folder with a great many copies, or else the path itself.
func crowdOf(path Name, below map[Name]int) Name {
	const crowd = 500
	for dir, level := path.parent(), 0; level < crowdLevels; dir, level = dir.parent(), level+1 {
		if below[dir] > crowd {
			return dir
		}
	}
	return path
}

// overLimits picks the content that has to go, for the store's cap and for each project's own. wanted is the room that
// a save has lacked.
func (c *clearing) overLimits(wanted int64) map[vault.ID]bool {
	var all []*ledger
	for _, name := range slices.Sorted(maps.Keys(c.ledgers)) {
		all = append(all, c.ledgers[name])
	}
	doomed := c.leastValuable(all, c.space(c.vault), wanted)
	for _, r := range all {
		if r.SizeLimit == 0 {
			continue
		}
		own := c.leastValuable([]*ledger{r}, space{capacity: r.SizeLimit}, 0)
		for _, other := range all {
			if other != r && len(own) > 0 {
				needed := other.contents()
				maps.DeleteFunc(own, func(id vault.ID, _ bool) bool { return needed[id] })
			}
		}
		maps.Copy(doomed, own)
	}
	return doomed
}

// leastValuable picks the content that has to go for some timelines to fit in a space.
func (c *clearing) leastValuable(ledgers []*ledger, room space, wanted int64) map[vault.ID]bool {
	scale := c.vault.NewScale()
	var all []*holding
	claims := map[vault.ID]int{}
	for _, r := range ledgers {
		all = append(all, pile(r.holdings(), scale)...)
	}
	for _, h := range all {
		for _, id := range h.contents {
			claims[id]++
		}
	}
	standing := func(h *holding) int {
		if isOnTop := h.worth != output && h.depth <= room.share(reserveShare); isOnTop {
			return int(pinned) + int(h.worth)
		}
		return int(h.worth)
	}
	all = slices.DeleteFunc(all, func(h *holding) bool { return h.worth == pinned })
	slices.SortStableFunc(all, func(a, b *holding) int {
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(b.depth, a.depth))
	})

	doomed := map[vault.ID]bool{}
	fitsWanted := room.share(bulkShare) - wanted
	if scale.Total() <= min(room.share(lowWater), fitsWanted) {
		return doomed
	}
	for _, h := range all {
		// Only what is cheap to lose goes for the sake of room to spare.
		target := room.share(highWater)
		if standing(h) <= int(olderVersion) {
			target = min(room.share(lowWater), fitsWanted)
		}
		if scale.Total() <= target {
			break
		}
		for _, id := range h.contents {
			if claims[id]--; claims[id] == 0 {
				doomed[id] = true
				scale.Remove(id)
			}
		}
	}
	return doomed
}

// spare takes out of the plan what the timeline has come to need since that was made.
func (r *ledger) spare(doomed map[vault.ID]bool) {
	for _, c := range changesIn(r.latest) {
		if delete(doomed, c.Before.Content); c.Dumps != nil {
			delete(doomed, c.Dumps.Before.Dump)
		}
	}
	if !r.isInUse() {
		return
	}
	for _, file := range r.Files {
		delete(doomed, file.Content)
	}
	for _, database := range r.Databases {
		delete(doomed, database.Latest.Dump)
	}
	for _, h := range r.Histories {
		for _, p := range h.Packs {
			delete(doomed, p.Content)
		}
	}
}

func (r *ledger) evict(doomed map[vault.ID]bool) {
	r.forget(Evicted, func(_ Name, id vault.ID) bool { return doomed[id] })
	for name, database := range r.Databases {
		if doomed[database.Latest.Dump] {
			delete(r.Databases, name)
			r.isEdited = true
		}
	}
	// A change keeps the id of its dump, since one without says that there was no database.
	r.evicted = doomed
	for _, h := range r.Histories {
		if slices.ContainsFunc(h.Packs, func(p pack) bool { return doomed[p.Content] }) {
			h.Packs, h.Packed, r.isEdited = nil, nil, true // the next look begins a new chain
		}
	}
}
