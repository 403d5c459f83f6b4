package match

import "slices"

// Trait is a property of a built-in rule that policy depends on. Rules list theirs under `traits`.
type Trait string

// The traits, as the catalog spells them.
const (
	// Undoable rules are about local files, the index or refs, which the safety net can bring back.
	Undoable Trait = "undoable"
	// ScriptsMay marks what a committed, unmodified script may do without a question.
	ScriptsMay Trait = "scripts-may"
	// GitGuardianBlocks marks what git-guardian.sh blocks, however harmless the case.
	GitGuardianBlocks Trait = "git-guardian-blocks"
	// Advisory rules give guidance, and protect nothing.
	Advisory Trait = "advisory"
	// WorkTreeOnly marks a git rule that puts only files at stake, and no branch or stash.
	WorkTreeOnly Trait = "work-tree-only"
	// OnDevice marks a rule whose target is known only if the command names a device.
	OnDevice Trait = "on-device"
	// WithinDatabase marks a rule about data in the command's own database, which may be one that is kept for tests.
	WithinDatabase Trait = "within-database"
	// Local marks a rule about something on this machine, unless the command's target is known to be elsewhere.
	Local Trait = "local"
)

// Traits lists them all.
var Traits = [...]Trait{
	Undoable, ScriptsMay, GitGuardianBlocks, Advisory, WorkTreeOnly, OnDevice, WithinDatabase, Local,
}

type ruleTrait struct {
	id    string
	trait Trait
}

// Has reports whether the built-in rule with this id has the trait.
func Has(id string, trait Trait) bool { return slices.Contains(ruleTraits[:], ruleTrait{id, trait}) }
