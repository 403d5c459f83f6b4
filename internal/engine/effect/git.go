package effect

// Git is what a call of git touches in its repository. Its texts are encoded like those of words.
type Git struct {
	// Subcommand is "" if there is none, or it is not known.
	Subcommand string
	// Dir is where the -C options lead from the working directory, or "".
	Dir string
	// Refs are the named refs that it may delete or move by force: in full where that can be told, and else as typed.
	// The current branch is among them, as HEAD, only if its reflog may not keep what it lets go of.
	Refs []string
	// OtherRefs is set if it may delete or move a ref that is no branch, tag or stash, or one that is not known.
	OtherRefs bool
	// Revisions may name the commits whose files it writes into the work tree.
	Revisions []string
	// Stages says which files it may take from the work tree into the index, a commit or a stash.
	Stages Staging
	// Prunes is set if it may delete objects that no ref holds, or the reflog entries that keep them.
	Prunes bool
	// TakesWorktree is set if it removes a whole linked work tree, which is where its Reach applies.
	TakesWorktree bool
	// Elsewhere is set if options or variables give it another repository, work tree or index than its directory's.
	Elsewhere bool
	// RunsHooks is set if it runs the repository's hooks for a commit, push, merge or checkout, should there be any.
	RunsHooks bool
}

// Staging is a choice of files from the work tree. Each includes the one before it.
type Staging uint8

// The choices.
const (
	StagesNothing Staging = iota
	// StagesUnsaved is for files that are modified or untracked.
	StagesUnsaved
	StagesIgnored
)
