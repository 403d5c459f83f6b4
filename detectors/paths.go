package detectors

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

const (
	maxPath    = 4096
	maxLinks   = 40
	maxMatches = 2000
)

// target is a path that a command names.
type target struct {
	// path has its links resolved, and typed has not. Both may hold holes.
	path, typed string
	// remote is set when the local disk says nothing about it.
	remote    bool
	wildcards disk.Options
}

func (t target) parent() target {
	return target{path.Dir(t.path), path.Dir(t.typed), t.remote, t.wildcards}
}

// places holds directories that are worked out on first use.
type places struct {
	resolvedRoots *match.Roots
	newDirs       map[string]bool
	// listings holds what searches have found in each path that they have looked at.
	listings map[string][]string
}

func (d *detector) roots() match.Roots {
	if d.resolvedRoots == nil {
		d.resolvedRoots = &match.Roots{Home: hole.Any, Project: hole.Any}
		if d.Home != "" {
			d.resolvedRoots.Home = d.resolve(d.Home, true)
		}
		if d.Project != "" {
			d.resolvedRoots.Project = d.resolve(d.Project, true)
		}
	}
	return *d.resolvedRoots
}

func (d *detector) target(c *parse.Command, text string, followLast bool) target {
	absolute := c.Path(text)
	if c.Remote {
		return target{path: clean(absolute), typed: clean(absolute), remote: true}
	}
	var t target
	if !hole.None(absolute) {
		t.wildcards.DotFiles, t.wildcards.AnyCase = c.Wildcards()
		absolute = disk.Literal(d.Facts, absolute, t.wildcards)
	}
	t.path, t.typed = d.resolve(absolute, followLast), clean(absolute)
	return t
}

// clean is path.Clean, except that `..` cannot cancel an unknown part.
func clean(file string) string {
	if i := hole.Index(file); i >= 0 && hole.Open(file) && strings.Contains(file[i:]+"/", "/../") {
		return hole.Any
	}
	return path.Clean(file)
}

// speller is implemented by Facts on a real disk, which may find a file by several spellings.
type speller interface {
	// Spelling returns the last element of a path as the disk has it, or else as it is given.
	Spelling(path string) string
}

// resolve follows links and `..` in the order that the kernel does, as far as the path is known.
func (d *detector) resolve(file string, followLast bool) string {
	file = paths.Slashed(file)
	speller, canSpell := d.Facts.(speller)
	if !path.IsAbs(file) || len(file) > maxPath {
		return clean(file)
	}
	done, rest := "", file
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		switch {
		case name == "" || name == ".":
			continue
		case name == "..":
			done = done[:max(0, strings.LastIndexByte(done, '/'))]
			continue
		case !hole.None(name):
			return clean(done + "/" + name + "/" + rest)
		}
		next := child(done, name, file)
		if canSpell {
			if spelled := speller.Spelling(next); spelled != name {
				next = done + "/" + spelled
			}
		}
		if links < maxLinks && (rest != "" || followLast) && !paths.Within(next, "/proc") {
			if to, isLink := d.readlink(next); isLink {
				links, rest = links+1, to+"/"+rest
				if hole.StartsOpen(to) {
					return clean(rest)
				}
				if path.IsAbs(to) {
					done = ""
				}
				continue
			}
		}
		done = next
	}
	return cmp.Or(done, "/")
}

// child is dir/name. That is mostly how the whole path starts, and then needs no new string.
func child(dir, name, whole string) string {
	rest, ok := strings.CutPrefix(whole, dir)
	if ok && strings.HasPrefix(rest, "/") && strings.HasPrefix(rest[1:], name) {
		return whole[:len(dir)+1+len(name)]
	}
	return dir + "/" + name
}

func (d *detector) readlink(file string) (string, bool) {
	if to, made := d.disk.Link(file); made {
		return to, true
	}
	return d.Facts.Readlink(file)
}

func (d *detector) stat(t target) (fs.FileMode, bool) {
	if t.remote || !hole.None(t.path) {
		return 0, false
	}
	return d.Facts.Stat(t.path)
}

// expand lists the existing files that a target with shell wildcards matches.
func (d *detector) expand(t target, followLast bool) (matches []target) {
	if t.remote {
		return nil
	}
	for _, file := range disk.Expand(d.Facts, t.path, t.wildcards, maxMatches) {
		matches = append(matches, target{path: d.resolve(file, followLast), typed: file})
	}
	return matches
}

// covers reports whether the file could be what pattern stands for, or lie below it.
// Letter case is ignored, as it is by the usual macOS disk.
func covers(pattern, file string) bool {
	if hole.StartsOpen(pattern) {
		return false
	}
	names := strings.Split(strings.ToLower(file), "/")
	for i, name := range strings.Split(strings.TrimSuffix(strings.ToLower(pattern), "/"), "/") {
		if name == hole.Below {
			return true
		}
		if i >= len(names) {
			return false
		}
		if name != names[i] && (!strings.ContainsFunc(name, hole.IsGlob) || !hole.AnyCaseMatcher(name)(names[i])) {
			return false
		}
	}
	return true
}

// repoOf returns the git work tree that holds a path.
func (d *detector) repoOf(file string) (repo.Repo, bool) {
	if !hole.None(file) {
		return repo.Repo{}, false
	}
	return d.repos.Holding(file, d.Facts)
}
