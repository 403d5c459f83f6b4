package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	targets "github.com/shellbrake/shellbrake/internal/engine/target"
	"github.com/shellbrake/shellbrake/parse"
)

// actionByOrigin weighs a finding by where its code comes from. A script that the team has
// committed, or a package manager installed, has been seen by people; a new one has not.
func (d *detector) actionByOrigin(f Finding) catalog.Action {
	script := f.Command.Script
	if d.isBehindSeenImport(f.Command) {
		return catalog.Continue
	}
	holdsEverywhere := f.Rule.Critical && hasKnownTarget(f) || d.Locked != nil && d.Locked(f.Rule)
	if script == nil || script.Written || d.isAppended(f) || holdsEverywhere {
		return f.Rule.Action
	}
	switch d.originOf(script.Path) {
	case installed:
		return catalog.Continue
	case committed:
		if match.Has(f.Rule.ID, match.ScriptsMay) || isRoutine(f.Command) && d.staysOnThisMachine(f) {
			return catalog.Continue
		}
		return min(f.Rule.Action, catalog.Ask)
	default:
		return f.Rule.Action
	}
}

// origin is where a file of code comes from.
type origin uint8

const (
	// unseen code is new or modified, or the conversation has committed it.
	unseen origin = iota
	committed
	installed
)

func (d *detector) originOf(script string) origin {
	switch file := d.resolve(script, true); {
	case d.wasWritten(file):
		return unseen
	case d.isInstalled(file):
		return installed
	case d.isCommitted(file) && !d.isCommittedByConversation(file):
		return committed
	}
	return unseen
}

// isBehindSeenImport reports whether a command is reached by any import but that of a new module by new code.
// Which parts of a module run is a guess, and one that is worth a stop only in code that nobody has seen.
func (d *detector) isBehindSeenImport(c *parse.Command) bool {
	isSeen := func(script *parse.Script) bool {
		return script != nil && !script.Written && d.originOf(script.Path) != unseen
	}
	for ; c != nil; c = c.Parent {
		if c.Script != nil && c.Script.Imported && (isSeen(c.Script) || isSeen(c.Script.Importer)) {
			return true
		}
	}
	return false
}

// staysOnThisMachine reports whether a finding is about nothing but what is here, which a test or a build may remake.
func (d *detector) staysOnThisMachine(f Finding) bool {
	isUsuallyLocal := f.Path != "" || match.Has(f.Rule.ID, match.Local) || match.Has(f.Rule.ID, match.Undoable) ||
		match.Has(f.Rule.ID, match.WithinDatabase)
	switch d.targets.of(f.Command).Location() {
	case targets.ThisMachine: // a container here may still reach for a cloud
		return isUsuallyLocal || !f.Command.Remote
	case targets.Unknown:
		return isUsuallyLocal && !f.Command.Remote
	default:
		return false
	}
}

// isAppended reports whether the file at fault was typed, as in `npm run clean -- src`,
// and so is no part of the script.
func (d *detector) isAppended(f Finding) bool {
	runner := f.Command
	for runner != nil && runner.Script != nil {
		runner = runner.Parent
	}
	script := f.Command.Script
	isTask := script.Name != path.Base(script.Path)
	if f.Path == "" || runner == nil || len(runner.Words) <= 2 || !isTask {
		return false
	}
	word := f.Words[0].Text
	// In `make clean docs`, docs is another task.
	isOfThatTask := func(c *parse.Command) bool { return c.Script != nil && c.Script.Name == word }
	return slices.Contains(argv.Texts(runner.Words[2:]), word) && !slices.ContainsFunc(d.line.Commands, isOfThatTask)
}

func hasKnownTarget(f Finding) bool {
	if match.Has(f.Rule.ID, match.OnDevice) && f.Path == "" { // build scripts format images, too
		return slices.ContainsFunc(f.Command.Words, func(w parse.Word) bool {
			return strings.HasPrefix(w.Text, "/dev/") && hole.None(w.Text)
		})
	}
	return !hole.Open(f.Path)
}

func (d *detector) isInstalled(file string) bool {
	var (
		packages = []string{
			"*/node_modules/*", "*/site-packages/*", "*/.venv/*", "*/venv/*", "*/.tox/*", "*/vendor/bin/*",
			"*/vendor/bundle/*",
		}
		system = []string{
			"/usr/*", "/bin/*", "/sbin/*", "/lib/*", "/opt/*", "/nix/*", "/snap/*", "/etc/*", "/Applications/*",
			"/home/linuxbrew/*",
		}
		toolDirs = []string{
			".nvm/*", ".pyenv/*", ".rbenv/*", ".asdf/*", ".cargo/*", ".rustup/*", ".sdkman/*", ".bun/*",
			".local/share/*", ".local/lib/*", "*conda*/*", "go/pkg/*",
		}
	)
	inHome, underHome := strings.CutPrefix(file, d.roots().Home+"/")
	isTool := !underHome && glob.MatchAny(system, file) || underHome && glob.MatchAny(toolDirs, inHome)
	return glob.MatchAny(packages, file) || isTool && !paths.Within(file, d.roots().Project)
}

// isCommitted reports whether a script is the same as in HEAD.
func (d *detector) isCommitted(file string) bool {
	r, ok := d.repoOf(file)
	if unmodified := ok && r.IsUnmodified(file); unmodified || !ok || path.Base(file) != "package.json" {
		return unmodified
	}
	current, _ := d.Facts.ReadText(file, maxManifest)
	inHead, known := r.CommittedText(file)
	return known && codeIn(file, inHead) != "" && codeIn(file, inHead) == codeIn(file, current)
}

const maxManifest = 1 << 20

// codeIn leaves out what does not run: adding a dependency changes package.json, but none of its scripts.
func codeIn(file, text string) string {
	if path.Base(file) == "package.json" {
		return gjson.Get(text, "scripts|@ugly").Raw
	}
	return text
}

// isCommittedByConversation reports whether a script has been committed, with other code than it had, since the
// conversation began to commit. One that came with a pull or another branch has an older commit.
func (d *detector) isCommittedByConversation(file string) bool {
	before := d.earlierCalls().FirstCommit
	r, inGit := d.repoOf(file)
	if before.Time.IsZero() || !inGit || !r.WasCommittedSince(file, before.Time) {
		return false
	}
	old, existed := r.TextAt(before.Head, file)
	current, _ := r.TextAt("HEAD", file)
	return !existed || codeIn(file, old) != codeIn(file, current)
}

// isRoutine reports whether a script on the command's route has a name such as test or build.
func isRoutine(c *parse.Command) bool {
	for ; c != nil; c = c.Parent {
		if c.Script == nil {
			continue
		}
		isSeparator := func(r rune) bool { return strings.ContainsRune(":-_./ ", r) }
		words := strings.FieldsFunc(strings.ToLower(c.Script.Name), isSeparator)
		has := func(globs string) bool {
			return slices.ContainsFunc(words, func(w string) bool { return glob.Any(globs, w) })
		}
		if has("test|tests|build|lint|dev|ci|e2e|pretest|posttest|prebuild|postbuild") &&
			!has("reset|drop|wipe|nuke|destroy|purge|fresh|teardown") {
			return true
		}
	}
	return false
}
