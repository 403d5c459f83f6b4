package detectors

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
)

const (
	systemCaches = "/var/lib/apt/lists|/var/cache/apt|/var/cache/apk|/var/cache/yum|/var/cache/dnf|" +
		"/var/cache/pacman/pkg"
	homeCaches = ".npm|.cargo/registry|.cargo/git|.gradle/caches|.m2/repository|go/pkg/mod|.pnpm-store|" +
		".local/share/pnpm/store|.yarn/cache|.yarn/berry/cache|.bun/install/cache|.nuget/packages|" + macCaches + "|" +
		windowsCaches
	macCaches = "Library/pnpm/store|Library/Developer/Xcode/DerivedData|Library/Developer/Xcode/iOS DeviceSupport|" +
		"Library/Developer/Xcode/watchOS DeviceSupport|Library/Developer/CoreSimulator/Caches|" +
		".cocoapods/repos/trunk"
	windowsCaches = "AppData/Local/npm-cache|AppData/Roaming/npm-cache|AppData/Local/pnpm/store|" +
		"AppData/Local/pnpm-cache|AppData/Local/Yarn/Cache|AppData/Local/pip/cache|AppData/Local/uv/cache|" +
		"AppData/Local/pypoetry/Cache|AppData/Local/go-build|AppData/Local/NuGet/v3-cache|" +
		"AppData/Local/ms-playwright|AppData/Local/Cypress/Cache|AppData/Local/electron/Cache|" +
		"AppData/Local/electron-builder/Cache|AppData/Local/node-gyp/Cache|AppData/Local/Pub/Cache"
)

// isDisposable reports whether deleting a path loses nothing that anyone would miss.
func (d *detector) isDisposable(t target) bool {
	if d.Profile == catalog.Strict || d.hasArrivals(t.path) {
		return false
	}
	if t.remote {
		return slices.ContainsFunc(tempDirs[:], func(dir string) bool { return isNamedBelow(t.path, dir) })
	}
	if hole.StartsOpen(t.path) {
		return junk.IsGenerated(path.Base(t.path))
	}
	roots := d.roots()
	if (covers(t.path, roots.Project) || covers(t.path, roots.Home)) && !strings.Contains(t.path, hole.Below) {
		return false
	}
	return d.isScratch(t.path) || d.isNew(t.path) || d.isConfigured(t.path) || d.isRegenerable(t.path)
}

var tempDirs = [...]string{"/tmp", "/private/tmp", "/var/tmp", "/private/var/tmp", "/dev/shm"}

// isScratch reports whether a path is below a temp directory or in a cache.
func (d *detector) isScratch(file string) bool {
	roots := d.roots()
	// A project or home that lives in such a directory is not a part of it.
	open := func(dir string) bool {
		return !slices.ContainsFunc([]string{roots.Project, roots.Home}, func(kept string) bool {
			// In any letter case, as macOS and Windows read it.
			reaches := paths.Within(strings.ToLower(file), strings.ToLower(kept)) ||
				strings.Contains(file, hole.Below) && covers(file, kept)
			return kept != dir && paths.Within(kept, dir) && reaches
		})
	}
	profile := roots.Home
	if !paths.Within(file, profile) {
		profile = cmp.Or(userFolder(file), profile)
	}
	parents := append(platformTempDirs(file),
		profile+"/.cache", profile+"/Library/Caches", profile+"/AppData/Local/Temp")
	temp := d.resolve(d.TempDir, true)
	if path.IsAbs(temp) && temp != "/" && temp != roots.Home && temp != roots.Project {
		parents = append(parents, temp)
	}
	if slices.ContainsFunc(parents, func(dir string) bool { return isNamedBelow(file, dir) && open(dir) }) {
		return !d.touchesUnsavedWorktree(file)
	}
	for cache := range strings.SplitSeq(systemCaches+"|"+homeCaches, "|") {
		if !path.IsAbs(cache) {
			cache = profile + "/" + cache
		}
		if paths.Within(strings.ToLower(file), strings.ToLower(cache)) && open(cache) {
			return true
		}
	}
	return false
}

// platformTempDirs returns the temp directories that a path may be in, on any system.
func platformTempDirs(file string) []string {
	dirs := slices.Clone(tempDirs[:])
	for dir := paths.KnownFolder(file); len(dir) > 1; dir = path.Dir(dir) {
		_, rest, _ := paths.Drive(dir)
		onWindows := glob.MatchAny([]string{"/windows/temp", "/temp", "/tmp",
			"/users/*/appdata/local/temp"}, strings.ToLower(rest))
		// macOS gives each user a temp and a cache directory, such as /var/folders/zz/k3v9/T.
		name := strings.TrimPrefix(dir, "/private")
		if onWindows || strings.Count(name, "/") == 5 && glob.Match("/var/folders/*/[TC]", name) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// userFolder returns the folder of the Windows or macOS user that a path is in, or "". Under WSL it is not the home.
func userFolder(file string) string {
	drive, rest, found := strings.Cut(file, "/Users/")
	user, _, _ := strings.Cut(rest, "/")
	_, below, onDrive := paths.Drive(drive)
	isAtTop := drive == "" || onDrive && below == ""
	if !found || !hole.None(user) || !isAtTop {
		return ""
	}
	return drive + "/Users/" + user
}

// isNamedBelow reports whether a path is below dir, and narrower than all of it whatever its holes hold.
func isNamedBelow(file, dir string) bool {
	rest, below := strings.CutPrefix(file, dir+"/")
	return below && strings.ContainsFunc(rest, func(r rune) bool {
		return hole.IsName(r) || !hole.Is(r) && r != '/' && r != '.'
	})
}

// touchesUnsavedWorktree reports whether a path holds, or is in, a worktree of the project that has unsaved work.
func (d *detector) touchesUnsavedWorktree(file string) bool {
	project, ok := d.repoOf(d.roots().Project)
	if !ok {
		return false
	}
	return slices.ContainsFunc(project.Worktrees(), func(tree string) bool {
		if !covers(file, tree) && !paths.Within(file, tree) {
			return false
		}
		r, ok := d.repoOf(tree)
		if !ok || r.Root != tree {
			return false
		}
		unsaved, known := r.Unsaved(tree, false)
		return !known || len(unsaved) > 0
	})
}

func (d *detector) isConfigured(file string) bool {
	if hole.Open(file) {
		file = paths.KnownFolder(file)
	}
	roots := d.roots()
	for ; len(d.Disposable) > 0 && len(file) > 1 && file != roots.Project && file != roots.Home; file = path.Dir(file) {
		if slices.ContainsFunc(d.Disposable, func(pattern string) bool {
			pattern = strings.TrimSuffix(pattern, "/")
			return roots.Path(pattern, hole.Show(file)) || roots.Path(pattern, hole.Show(file)+"/")
		}) {
			return true
		}
	}
	return false
}

// isRegenerable reports whether a path is at or below a build or dependency directory of the project.
func (d *detector) isRegenerable(file string) bool {
	top := d.roots().Project
	if !paths.Within(file, top) {
		project, _ := d.repoOf(top)
		trees := project.Worktrees()
		i := slices.IndexFunc(trees, func(tree string) bool { return paths.Within(file, tree) })
		if i < 0 {
			return false
		}
		top = trees[i]
	}
	for dir := file; len(dir) > len(top); dir = path.Dir(dir) {
		name := hole.Show(path.Base(dir))
		generated := junk.IsGenerated(name) || d.isMarkedAsGenerated(dir)
		if !generated && !junk.IsUsualOutput(name) {
			continue
		}
		if !hole.None(dir) { // a wildcard that matched nothing, or a search
			if generated || hole.OnlyWildcards(dir) && len(d.expand(target{path: dir}, false)) == 0 {
				return true
			}
			continue
		}
		mode, exists := d.Facts.Stat(dir)
		if !exists {
			return true
		}
		r, inGit := d.repoOf(path.Dir(dir))
		switch {
		case !mode.IsDir():
		case !inGit && generated:
			return true
		case inGit && r.TracksNothingIn(dir) && (generated || r.Ignores(dir)):
			return true
		}
	}
	return false
}

// findsOnlyJunk reports whether a search is narrowed to files that nobody keeps.
func findsOnlyJunk(file string) bool {
	_, names, found := strings.Cut(file, hole.Below+"/")
	if !found {
		return false
	}
	first, _, _ := strings.Cut(names, "/")
	isGitLock := strings.Contains(file, "/.git/") && strings.HasSuffix(names, ".lock")
	return first == hole.Empty || junk.IsJunk(hole.Show(first)) || isGitLock
}
