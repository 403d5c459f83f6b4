package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"
)

// maxDirs bounds the directories that are listed for one pattern.
const maxDirs = 20_000

// workspace is a repository of several JavaScript packages.
type workspace struct {
	root    *jsPackage
	members []*jsPackage
	// dependencies and dependents link the members. link fills them in when they are first needed.
	dependencies, dependents map[*jsPackage][]*jsPackage
}

func (w *workspace) withRoot() []*jsPackage { return append([]*jsPackage{w.root}, w.members...) }

// workspace reads the workspace that Dir is in. If no manifest declares one, it takes
// the packages that lie near the current one, as pnpm and lerna do.
func (s *search) workspace() *workspace {
	dir, patterns := s.declaredWorkspace()
	if patterns == nil {
		dir, patterns = s.Dir, []string{"*", "*/*"}
		if current := s.currentPackage(); current != nil {
			dir = current[0].dir
		}
	}
	return s.readWorkspace(dir, patterns)
}

// installedPackages returns the packages whose scripts an install runs.
func (s *search) installedPackages() []*jsPackage {
	if dir, patterns := s.declaredWorkspace(); patterns != nil {
		return s.readWorkspace(dir, patterns).withRoot()
	}
	return s.currentPackage()
}

func (s *search) readWorkspace(root string, patterns []string) *workspace {
	w := &workspace{}
	w.root, _ = s.readPackage(root)
	for _, dir := range s.memberDirs(root, patterns) {
		if p, ok := s.readPackage(dir); ok {
			w.members = append(w.members, p)
		}
	}
	return w
}

// declaredWorkspace finds the closest manifest that lists where packages are.
func (s *search) declaredWorkspace() (root string, patterns []string) {
	for _, dir := range upwards(s.Dir) {
		var pnpm struct{ Packages []string }
		if text, ok := s.Files.Read(path.Join(dir, "pnpm-workspace.yaml")); ok {
			_ = yaml.Unmarshal([]byte(text), &pnpm) // pnpm runs nothing if it is broken
		}
		manifest, _ := s.Files.Read(path.Join(dir, "package.json"))
		workspaces := gjson.Get(manifest, "workspaces")
		patterns = slices.Concat(pnpm.Packages, stringsOf(workspaces), stringsOf(workspaces.Get("packages")))
		if s.call.Tool.Name == "lerna" {
			lerna, _ := s.Files.Read(path.Join(dir, "lerna.json"))
			patterns = append(patterns, stringsOf(gjson.Get(lerna, "packages"))...)
		}
		if len(patterns) > 0 {
			return dir, patterns
		}
	}
	return "", nil
}

// memberDirs lists the paths below root that the patterns find. A pattern that starts with `!` takes some away.
func (s *search) memberDirs(root string, patterns []string) (dirs []string) {
	var excluded []string
	for _, pattern := range patterns {
		if negated, excludes := strings.CutPrefix(pattern, "!"); excludes {
			excluded = append(excluded, path.Clean(negated))
		} else {
			dirs = append(dirs, s.expand(root, path.Clean(pattern))...)
		}
	}
	slices.Sort(dirs)
	dirs = slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool {
		return dir == "." || slices.ContainsFunc(excluded, func(pattern string) bool { return pathMatches(pattern, dir) })
	})
	for i, dir := range dirs {
		dirs[i] = path.Join(root, dir)
	}
	return dirs
}

// expand lists the paths from root that a pattern finds. It goes level by level, so that the limit cuts off the deepest.
func (s *search) expand(root, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[{") {
		return []string{pattern}
	}
	base, below := doublestar.SplitPattern(pattern)
	anyDepth := strings.Contains(below, "**")
	found, level := []string{base}, []string{base}
	for depth := 0; len(level) > 0 && (anyDepth || depth <= strings.Count(below, "/")); depth++ {
		start := len(found)
		for _, dir := range level {
			if len(found) >= maxDirs {
				break
			}
			names := s.Files.ReadDir(path.Join(root, dir))
			inPackage := dir != base && (slices.Contains(names, "package.json") || slices.Contains(names, "project.json"))
			for _, name := range names {
				isSkipped := isHidden(name) || anyDepth && inPackage && isContent(name)
				if !isSkipped || strings.Contains(below, name) {
					found = append(found, path.Join(dir, name))
				}
			}
		}
		level = found[start:]
	}
	return slices.DeleteFunc(found, func(dir string) bool { return !pathMatches(pattern, dir) })
}

func isHidden(name string) bool { return name == "node_modules" || strings.HasPrefix(name, ".") }

// isContent is true of a package's sources and output, which hold most of the files and no further packages.
func isContent(name string) bool {
	return strings.Contains(name, ".") || slices.Contains([]string{"src", "dist", "build", "coverage"}, name)
}

// maxBraces bounds a pattern's groups of choices, each of which multiplies the time that a match takes.
const maxBraces = 6

// pathMatches matches a glob in which `*` stops at a slash. A pattern with too many braces is read up to the first.
func pathMatches(pattern, file string) bool {
	if strings.Count(pattern, "{") > maxBraces {
		start, _, _ := strings.Cut(pattern, "{")
		pattern = start + "*/**"
	}
	return doublestar.MatchUnvalidated(pattern, file)
}

// nameMatches matches a package's name, in which `*` also crosses the slash after a scope.
func nameMatches(pattern, name string) bool {
	return pathMatches(strings.ReplaceAll(pattern, "/", ":"), strings.ReplaceAll(name, "/", ":"))
}

// scriptMatches matches a script's name, whose colons are like the slashes of a path.
func scriptMatches(pattern, name string) bool {
	swap := strings.NewReplacer(":", "/", "/", ":")
	return pathMatches(swap.Replace(pattern), swap.Replace(name))
}

// link works out which members depend on which.
func (w *workspace) link() {
	if w.dependencies != nil {
		return
	}
	w.dependencies, w.dependents = map[*jsPackage][]*jsPackage{}, map[*jsPackage][]*jsPackage{}
	byName := map[string]*jsPackage{}
	for _, p := range w.members {
		byName[p.name] = p
	}
	for _, p := range w.withRoot() {
		for _, kind := range []string{"dependencies", "devDependencies", "optionalDependencies", "peerDependencies"} {
			for name := range gjson.Get(p.manifest, kind).ForEach {
				if other := byName[name.Str]; other != nil {
					w.dependencies[p] = append(w.dependencies[p], other)
					w.dependents[other] = append(w.dependents[other], p)
				}
			}
		}
	}
}
