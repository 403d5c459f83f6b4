package timeline

import (
	"cmp"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Kind is what a change is to.
type Kind string

// The kinds of change.
const (
	FileChange  Kind = "file"
	IndexChange Kind = "index"
	RefChange   Kind = "ref"
	StashChange Kind = "stash"
	// HeadChange is a switch of branch, or a move of a detached HEAD.
	HeadChange Kind = "head"
	// CheckoutChange is a move of the commit that is checked out, by a switch or with its branch.
	CheckoutChange Kind = "checkout"
	// RepositoryChange is a .git that was made or deleted. Its value is what HEAD was.
	RepositoryChange Kind = "repository"
	// DatabaseChange is to a database on a server. Its name is like "shop on localhost:5432".
	DatabaseChange Kind = "database"
)

// Kept says why a change loses nothing.
type Kept string

// The reasons. A change with none, of something that was there before, is a loss.
const (
	Moved     Kept = "moved"
	Grown     Kept = "grown"
	Stashed   Kept = "stashed"
	Committed Kept = "committed"
	Staged    Kept = "staged"
	Switched  Kept = "switched"
	// Progress is a commit, a pull or a merge.
	Progress Kept = "progress"
	// Scratch is for what looks like output.
	Scratch Kept = "scratch"
	// Companion is for a part of a database that has not changed itself.
	Companion Kept = "companion"
	// Unknown is for a question that git had no time to answer.
	Unknown Kept = "unknown"
)

// Repo locates a work tree and the folder that holds its objects and refs.
type Repo struct {
	Root   Name `json:"root"`
	Common Name `json:"common"`
}

// Git returns the repository as it is now.
func (r Repo) Git() gitrepo.Repo { return gitrepo.Former(string(r.Root), string(r.Common)) }

// Change is one difference between two snapshots.
type Change struct {
	Kind Kind `json:"kind"`
	// Name is an absolute path, a ref, or a stash's message.
	Name Name `json:"name"`
	// Repo is set for all but a file that git has no part in.
	Repo Repo `json:"repo,omitzero"`
	// Before and After are for a file, and Was and Became for the other kinds.
	Before Version `json:"before,omitzero"`
	After  Version `json:"after,omitzero"`
	Was    Name    `json:"was,omitempty"`
	Became Name    `json:"became,omitempty"`
	// Dumps is for a database, in place of those.
	Dumps *Dumps `json:"dumps,omitempty"`

	// FirstNew is the oldest commit that was made for a branch, and not only fetched or merged into it.
	FirstNew string `json:"first_new,omitempty"`

	Kept      Kept `json:"kept,omitempty"`
	LinesLost int  `json:"lines_lost,omitempty"`
	// MovedFrom is where a new file was before.
	MovedFrom Name `json:"moved_from,omitempty"`
	// Promised are the calls whose stops were lifted because this could be undone. It is then never evicted.
	Promised []string `json:"promised,omitempty"`
	// ByGit is set for a file that goes back with a git operation: one that it checked out, or keeps its progress in.
	ByGit bool `json:"by_git,omitempty"`
	// Whole is the SQLite file, or another program's folder, that this file is only a part of.
	Whole Name `json:"whole,omitempty"`
	// Members holds a checkout's changes to what was and is committed. They can be many, and few readers need them.
	Members vault.ID `json:"members,omitempty"`

	Suspects
}

// Suspects are the calls that were running while something changed, in the order of their starts.
type Suspects struct {
	// Named have named the path, and Others could have changed it.
	Named  []string `json:"named,omitempty"`
	Others []string `json:"others,omitempty"`
	// Unsure is set if a look was missed, or if another agent is at home there.
	Unsure bool `json:"unsure,omitempty"`
}

// Subject is the thing that changes.
type Subject struct {
	Kind Kind `json:"kind"`
	Name Name `json:"name"`
	// In is the work tree or, for a ref or stash, the repository. A file has none.
	In Name `json:"in,omitempty"`
}

// Subject is the same for all changes to one thing.
func (c *Change) Subject() Subject {
	switch c.Kind {
	case FileChange:
		return Subject{c.Kind, c.Name, ""}
	case RefChange:
		return Subject{c.Kind, c.Name, c.Repo.Common}
	case StashChange:
		return Subject{c.Kind, cmp.Or(c.Was, c.Became), c.Repo.Common}
	}
	return Subject{c.Kind, c.Name, c.Repo.Root}
}

// IsOperationFile reports whether the change is to a file in which git keeps the progress of a rebase or the like.
func (c *Change) IsOperationFile() bool { return c.ByGit && c.Kept == Progress }

// IsDatabaseLog reports whether the change is to a file that SQLite keeps beside a database.
func (c *Change) IsDatabaseLog() bool { return c.Whole != "" && DatabaseOf(c.Name) != c.Name }

// IsAddition reports whether the change made something that was not there.
func (c *Change) IsAddition() bool {
	if c.Kind == FileChange {
		return c.Before.Type == Absent
	}
	if c.Kind == DatabaseChange {
		return !c.Dumps.Before.Exists()
	}
	return c.Was == ""
}

// IsLoss reports whether the change took away something that is kept nowhere else. An empty folder is not worth the word.
func (c *Change) IsLoss() bool {
	isNewLog := c.IsDatabaseLog() && c.After.Size > 0 // it holds the rows that changed
	return c.Kept == "" && (!c.IsAddition() || isNewLog) && (c.Before.Type != Folder || c.After.Type != Absent)
}

// Vanished reports whether a file, a repository or each changed table was deleted or emptied, so that bringing it back overwrites nothing.
func (c *Change) Vanished() bool {
	if c.Kind == RepositoryChange {
		return c.Became == ""
	}
	if c.Kind == DatabaseChange {
		hasRows := func(t devdb.Change) bool { return t.After != nil && t.After.Rows > 0 }
		return c.IsLoss() && !slices.ContainsFunc(c.Dumps.Tables(), hasRows)
	}
	isEmptied := c.After.Type == Regular && c.After.Size == 0 && (c.Before.Size > 0 || c.Before.Blob != "")
	return c.Kind == FileChange && c.Before.Type != Absent && (c.After.Type == Absent || isEmptied)
}
