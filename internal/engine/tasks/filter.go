package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// filter returns the packages that any selector picks and none with a leading `!` does.
// The notation is pnpm's, which turbo shares and the other runners use a part of. Paths start from dir.
func (w *workspace) filter(selectors []string, dir string) []*jsPackage {
	included, excluded := map[*jsPackage]bool{}, map[*jsPackage]bool{}
	includes := false
	for _, selector := range selectors {
		negated, excludes := strings.CutPrefix(selector, "!")
		switch {
		case !excludes:
			includes = true
			w.pick(selector, dir, included)
		case hole.None(negated) && !strings.Contains(negated, "["): // what is unknown may exclude nothing
			w.pick(negated, dir, excluded)
		}
	}
	return slices.DeleteFunc(w.withRoot(), func(p *jsPackage) bool {
		if includes {
			return excluded[p] || !included[p]
		}
		return excluded[p] || p == w.root
	})
}

// pick adds what one selector stands for. `...` after it adds the dependencies, and in front
// the dependents. A `^` beside the dots leaves the package itself out.
func (w *workspace) pick(selector, dir string, picked map[*jsPackage]bool) {
	selector, withDependents := strings.CutPrefix(selector, "...")
	selector, withDependencies := strings.CutSuffix(selector, "...")
	matched := w.matching(strings.Trim(selector, "^"), dir)
	if !strings.Contains(selector, "^") {
		for _, p := range matched {
			picked[p] = true
		}
	}
	if withDependencies {
		w.link()
		follow(matched, w.dependencies, picked)
	}
	if withDependents {
		w.link()
		follow(matched, w.dependents, picked)
	}
}

func follow(from []*jsPackage, links map[*jsPackage][]*jsPackage, picked map[*jsPackage]bool) {
	seen := map[*jsPackage]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if !seen[next] {
				seen[next], picked[next] = true, true
				queue = append(queue, next)
			}
		}
	}
}

// matching returns the packages for NAME, ./DIR or NAME{DIR}, where both may be globs.
func (w *workspace) matching(selector, dir string) []*jsPackage {
	selector, _, _ = strings.Cut(selector, "[") // any package may have changed since a [commit]
	if selector == "//" {
		return []*jsPackage{w.root}
	}
	name, place := globOf(selector), ""
	if strings.HasPrefix(name, ".") || path.IsAbs(name) {
		name, place = "", name
	} else if before, inside, found := strings.Cut(name, "{"); found && !strings.Contains(inside, ",") {
		name, place = before, strings.TrimSuffix(inside, "}")
	}

	packages := w.withRoot()
	if place != "" {
		packages = having(packages, paths.Resolve(dir, place), pathMatches, func(p *jsPackage) string { return p.dir })
	}
	if name == "" {
		return packages
	}
	byName := having(packages, name, nameMatches, func(p *jsPackage) string { return p.name })
	if len(byName) > 0 {
		return byName
	}
	// The scope may be left out.
	return having(packages, "@*/"+name, nameMatches, func(p *jsPackage) string { return p.name })
}

// having returns the packages with a property that fits a pattern, which may have braces.
func having(
	packages []*jsPackage, pattern string, match func(pattern, text string) bool, property func(*jsPackage) string,
) (found []*jsPackage) {
	for _, p := range packages {
		if match(pattern, property(p)) {
			found = append(found, p)
		}
	}
	return found
}
