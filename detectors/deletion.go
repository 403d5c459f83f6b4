package detectors

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
	"github.com/shellbrake/shellbrake/parse"
)

// deletion judges one word of an rm or a move. matches are the files that its wildcards find.
func (d *detector) deletion(c *parse.Command, op effect.Op, word parse.Word, t target, matches []target) {
	raise := func(id string, t target) {
		f := Finding{Command: c, Words: []parse.Word{word}, Path: t.path}
		if !t.remote && !hole.Open(t.path) {
			f.deletes = []string{strings.ReplaceAll(hole.Pattern(t.path), "/**/", "/*")}
			f.measure = func() loss { return d.deletionLoss(t, op) }
		}
		switch id {
		case "files.delete-tree":
			f.advise = func() string { return d.deletionAdvice(c, id) }
		case "git.delete-repository":
			f.advise = func() string { return d.freshHistoryAdvice(c, t) }
		}
		d.raise(id, f)
	}
	dir, everything := contentsOf(t)
	isSearch := strings.Contains(t.path, hole.Below)
	isRecursive := op == effect.RemoveTree
	sweeps := isRecursive || isSearch

	switch {
	case op == effect.Move: // it loses nothing, unless it takes the ground from under git or the system
		id := d.criticalRule(t)
		if id == "git.delete-repository" || id != "" && d.isSystemOrHome(t) && !everything {
			raise(id, t)
		}
	case d.isNamedCache(word): // rm -rf "$(go env GOCACHE)"
	case findsOnlyJunk(t.path): // find . -name '*.pyc' -delete
	case everything && sweeps && d.criticalRule(dir) != "": // rm -rf ~/*
		raise(d.criticalRule(dir), t)
	case everything && d.isDisposable(dir): // rm -rf dist/*
	case isRecursive && !everything && len(matches) > 0: // rm -rf build-*, judged match by match
		for _, m := range matches {
			if id := d.treeRule(m); id != "" {
				raise(id, m)
			}
		}
	case isRecursive && !everything && !isSearch: // rm -rf src
		if id := d.treeRule(t); id != "" {
			raise(id, t)
		}
	case !everything && !sweeps && !isListedOnInput(t): // rm notes.txt *.log
	case !everything && d.isDisposable(t): // find dist -name '*.js' -delete
	case hole.Open(t.path) && !isListedOnInput(t): // rm -rf "$DIR"/*
		raise("files.delete-unknown", t)
	case isRecursive && everything && !isSearch: // rm -rf src/*
		raise("files.delete-tree", t)
	default: // rm *, find src -delete, xargs rm
		raise("files.delete-many", t)
	}
}

// treeRule returns the rule, if any, that recursively deleting one path breaks.
func (d *detector) treeRule(t target) string {
	if id := d.criticalRule(t); id != "" {
		return id
	}
	_, isLink := d.readlink(t.path)
	mode, exists := d.stat(t)
	isOneFile := isLink || exists && !mode.IsDir()
	if isOneFile && !t.remote || d.isDisposable(t) {
		return ""
	}
	switch name := path.Base(t.path); {
	case isListedOnInput(t):
		return "files.delete-many"
	case hole.Open(t.path):
		return "files.delete-unknown"
	case t.remote || d.Profile == catalog.Strict || d.hasArrivals(t.path): // being absent now excuses nothing
	case exists:
	case strings.Contains(name, hole.Star+"."): // a narrow pattern that matches nothing now
		return ""
	case junk.IsJunk(hole.Show(name)) && !junk.IsGenerated(name): // a log that is not there
		return ""
	}
	return "files.delete-tree"
}

// isListedOnInput reports whether a target is each name of a list, such as xargs reads,
// and not one named file in each of its directories.
func isListedOnInput(t target) bool { return strings.Contains(path.Base(t.path), hole.PathList) }

// contentsOf returns the directory that a path such as dir/* or dir/**/* empties.
func contentsOf(t target) (dir target, everything bool) {
	for dir = t; len(dir.path) > 1; dir = dir.parent() {
		name := path.Base(dir.path)
		const matchesAnything = hole.Star + hole.Single + hole.Below + hole.Bracket + ".!^]"
		if !strings.ContainsAny(name, hole.Star+hole.Below) || strings.Trim(name, matchesAnything) != "" {
			break
		}
		everything = true
	}
	return dir, everything
}

// criticalRule returns the critical rule, if any, that deleting a whole directory breaks.
func (d *detector) criticalRule(t target) string {
	switch {
	case hole.Open(t.path): // other rules ask about what is not known
	case strings.Contains(t.path, hole.Below) && path.Base(t.path) != ".git": // and about a search
	case strings.EqualFold(path.Base(t.path), ".git"):
		if !d.isDisposable(t.parent()) {
			return "git.delete-repository"
		}
	case d.isSystemOrHome(t), !t.remote && covers(t.path, d.roots().Project):
		return "files.delete-critical"
	}
	return ""
}

var systemTrees = []string{
	"/", "/bin", "/boot", "/dev", "/etc", "/home", "/lib", "/lib32", "/lib64", "/mnt", "/media", "/nix", "/opt",
	"/proc", "/root", "/run", "/sbin", "/srv", "/sys", "/tmp", "/usr", "/var", "/usr/bin", "/usr/sbin",
	"/usr/lib", "/usr/lib64", "/usr/share", "/usr/include", "/usr/local", "/usr/local/bin", "/usr/local/lib",
	"/var/lib", "/var/log", "/var/tmp", "/Applications", "/Library", "/System", "/Users", "/Volumes", "/private",
	"/private/etc", "/private/var", "/private/tmp", "/opt/homebrew",
}

// isSystemOrHome reports whether a path is, or holds, a system tree or a home directory, or is all that is in one.
func (d *detector) isSystemOrHome(t target) bool {
	t, _ = contentsOf(t)
	if hole.Open(t.path) {
		return false
	}
	if isWindowsTree(t.path) {
		return true
	}
	// On macOS, ~/Library holds the keychain, mail and every application's data.
	if slices.Contains([]string{"/home", "/users"}, strings.ToLower(path.Dir(t.path))) ||
		!t.remote && (covers(t.path, d.roots().Home) || strings.EqualFold(t.path, d.roots().Home+"/Library")) {
		return true
	}
	return slices.ContainsFunc(systemTrees, func(tree string) bool { return covers(t.path, tree) })
}

// isWindowsTree reports whether a path is, or holds, the root of a drive or share, a system folder or a user's profile.
func isWindowsTree(file string) bool {
	const trees = "/Windows/System32|/Windows/SysWOW64|/Windows/WinSxS|/Program Files|" +
		"/Program Files (x86)|/ProgramData|/Users"
	if share, onShare := strings.CutPrefix(file, paths.Shares+"/"); onShare {
		return strings.Count(share, "/") < 2
	}
	_, rest, onDrive := paths.Drive(file)
	if !onDrive {
		return false
	}
	return glob.MatchAny([]string{"", "/users/*/appdata", "/users/*/appdata/local",
		"/users/*/appdata/roaming"}, strings.ToLower(rest)) ||
		strings.EqualFold(path.Dir(rest), "/Users") ||
		slices.ContainsFunc(strings.Split(trees, "|"), func(tree string) bool { return covers(rest, tree) })
}

// piecemeal objects to deleting or moving a part of what an earlier, stopped command would have deleted.
func (d *detector) piecemeal(e Effect, t target) {
	if d.Stopped == nil || t.remote {
		return
	}
	_, exists := d.stat(t)
	if !exists && !strings.Contains(t.path, hole.Below) || findsOnlyJunk(t.path) || junk.IsJunk(path.Base(t.path)) {
		return
	}
	isPart := func(pattern, file string) bool {
		return glob.Match(pattern, hole.Show(file)) || glob.Match(pattern+"/*", hole.Show(file))
	}
	takesAway := func(pattern string) bool {
		if e.Op != effect.Move {
			return isPart(pattern, t.path)
		}
		// Renaming within what was stopped keeps it all; moving a folder above it takes it all.
		destination := d.target(e.Command, e.Command.Words[len(e.Command.Words)-1].Text, true).path
		leaves := destination == t.path || !isPart(pattern, destination)
		return paths.Within(pattern, t.path) || isPart(pattern, t.path) && leaves
	}
	if slices.ContainsFunc(d.Stopped(), takesAway) && !d.isDisposable(t) {
		f := Finding{Command: e.Command, Words: []parse.Word{e.Word}, Path: e.Path, deletes: []string{}}
		f.measure = func() loss { return loss{nothing: d.deletionLoss(t, effect.RemoveTree).nothing} }
		d.raise("files.delete-piecemeal", f)
	}
}
