package timeline

import (
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// state is a project's latest snapshot.
type state struct {
	// LogSize is how much of the log belongs to this state. A killed process may have left more.
	LogSize int64 `json:"log_size"`
	// Files are those that git lacks or that a call has named, and the tracked files that are missing.
	Files byName[known] `json:"files,omitempty"`
	// Areas are the folders that have been swept. What they hold and Files lack is committed, or was not there.
	Areas byName[*area] `json:"areas,omitempty"`
	// Histories are by the folder that holds a repository's objects.
	Histories byName[*history] `json:"histories,omitempty"`
	// Databases are those on a server that have been dumped.
	Databases byName[*knownDatabase] `json:"databases,omitempty"`
	// KeptFor is the Keep of the project's latest call, since another project may have a shorter one.
	KeptFor time.Duration `json:"kept_for,omitempty"`
	// SizeLimit is the ProjectSize of its latest call.
	SizeLimit int64 `json:"size_limit,omitempty"`
	// Exclusions is the key of those that the timeline has been cleared of.
	Exclusions string `json:"exclusions,omitempty"`
	// Running has the earliest first.
	Running   []*running `json:"running,omitempty"`
	LastSweep sweep      `json:"last_sweep,omitzero"`
}

// known is a file in the state.
type known struct {
	Version
	// Racy is set if the file was read so soon after a write that its stamp may not show the next.
	Racy bool `json:"racy,omitempty"`
	// Linked is set while only a hard link holds the content.
	Linked bool `json:"linked,omitempty"`
	// Rewritten is set for a large file that has been seen to change in place, which a link does not survive.
	Rewritten bool `json:"rewritten,omitempty"`
	Ignored   bool `json:"ignored,omitempty"`
	Scratch   bool `json:"scratch,omitempty"`
	Whole     Name `json:"whole,omitempty"`
}

// area is a git work tree, or a folder or file outside any.
type area struct {
	SweptAt time.Time `json:"swept_at"`
	// Blind are the folders that were not listed in full.
	Blind []Name `json:"blind,omitempty"`
	// Failures counts the sweeps since then at which git gave no answer, and FailedAt is the latest.
	Failures int       `json:"failures,omitempty"`
	FailedAt time.Time `json:"failed_at,omitzero"`
	Git      *workTree `json:"git,omitempty"`
}

// workTree is what git said of an area. Its files that are not in the state are those of Commit.
type workTree struct {
	Common Name `json:"common"`
	// Own holds HEAD and the index. It is not Common for a linked work tree.
	Own Name `json:"own"`
	// Head is the full name of the current branch, or else the commit.
	Head   Name   `json:"head"`
	Commit string `json:"commit,omitempty"`
	// Staged has the entries of the index that are not the commit's.
	Staged byName[stagedEntry] `json:"staged,omitempty"`
	// Clean is set if nothing was modified or untracked, and Busy if a rebase or the like was under way.
	Clean   bool        `json:"clean,omitempty"`
	Busy    bool        `json:"busy,omitempty"`
	Index   indexFacts  `json:"index,omitzero"`
	Filters filterFacts `json:"filters,omitzero"`
}

// filterFacts spare a sweep the wait for `git config`. They hold for as long as the stamps of the settings' files do,
// and the hash of what chooses those files.
type filterFacts struct {
	Choice  string         `json:"choice,omitempty"`
	Off     []string       `json:"off,omitempty"`
	Sources map[Name]Stamp `json:"sources,omitempty"`
}

type stagedEntry struct {
	Head  Name `json:"head,omitempty"`
	Index Name `json:"index,omitempty"`
}

// indexFacts are what a status does not show. They hold for as long as the index's stamp and the filters do.
type indexFacts struct {
	Stamp      Stamp    `json:"stamp"`
	Size       int64    `json:"size"`
	Filters    []string `json:"filters,omitempty"`
	Submodules []Name   `json:"submodules,omitempty"`
	// Overlooked are tracked files that may hold more than git has, whatever it says, and Links are tracked links.
	Overlooked []Name `json:"overlooked,omitempty"`
	Links      []Name `json:"links,omitempty"`
}

// history is a repository's refs, and the copies of the objects that no remote has.
type history struct {
	Refs    byName[string] `json:"refs,omitempty"`
	Stashes []stash        `json:"stashes,omitempty"` // the newest first
	Remote  []string       `json:"remote,omitempty"`

	Packs []pack `json:"packs,omitempty"`
	// Packed are the tips whose objects are in the packs or on a remote, and Orphans those that have left a remote since.
	Packed  []string `json:"packed,omitempty"`
	Orphans []string `json:"orphans,omitempty"`
	// Slow is set if the next pack is left to the background, and Partial if one did not fit in the store.
	Slow    bool `json:"slow,omitempty"`
	Partial bool `json:"partial,omitempty"`
	// TooLittle is the room that there was for that one.
	TooLittle int64 `json:"too_little,omitempty"`
}

type stash struct {
	Commit  string `json:"commit"`
	Message Name   `json:"message"`
}

type pack struct {
	Content vault.ID  `json:"content"`
	Time    time.Time `json:"time"`
}

// sweep lets a hook that has waited for the lock use the sweep that it waited for.
type sweep struct {
	Began time.Time `json:"began"`
	Tops  []Name    `json:"tops"`
	Areas []Name    `json:"areas"`
}

// scope is where a look goes.
type scope struct {
	// Paths are taken with all that is below them, and so is Scratch, as far as the limit for output goes.
	Paths   []Name `json:"paths,omitempty"`
	Scratch []Name `json:"scratch,omitempty"`
	// Tops are the folders to sweep, and Areas those that an earlier sweep of them came to.
	Tops  []Name `json:"tops,omitempty"`
	Areas []Name `json:"areas,omitempty"`
	// Output is set if a sweep takes ignored output too.
	Output bool   `json:"output,omitempty"`
	Shred  []Name `json:"shred,omitempty"`
}

func (s scope) with(other scope) scope {
	union := func(a, b []Name) []Name { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	return scope{
		Paths: union(s.Paths, other.Paths), Scratch: union(s.Scratch, other.Scratch), Tops: union(s.Tops, other.Tops),
		Areas: union(s.Areas, other.Areas), Output: s.Output || other.Output, Shred: union(s.Shred, other.Shred),
	}
}

// running is a call that may still change something, or whose changes have not been looked for yet.
type running struct {
	ID  string `json:"id"`
	Key string `json:"key"`
	Speaker
	scope
	Started time.Time `json:"started"`
	// Blind are the folders below its Paths that were not listed in full.
	Blind    []Name `json:"blind,omitempty"`
	Asked    bool   `json:"asked,omitempty"`
	Outlives bool   `json:"outlives,omitempty"`
	IsUndo   bool   `json:"undo,omitempty"`
	// Promised is what was saved so that its stop could be lifted. HasShown is set once a look has found some of that changed.
	Promised Coverage `json:"promised,omitempty"`
	HasShown bool     `json:"shown,omitempty"`
	// Ended is set once its after-call event has come, and Lapsed once none is expected any more.
	Ended  time.Time `json:"ended,omitzero"`
	Lapsed bool      `json:"lapsed,omitempty"`
	// Vanished and Unsaved are what its after-call event is to tell of.
	Vanished []Name `json:"vanished,omitempty"`
	Unsaved  []Name `json:"unsaved,omitempty"`

	// named has Paths and Scratch, once names has needed them.
	named pathSet
}
