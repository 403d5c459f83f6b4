package repo

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// Finder finds work trees, and keeps what it learns about each. The zero value is ready to use.
type Finder struct {
	// byDir holds nil for a path that is in no work tree.
	byDir map[string]*tree
}

// tree is what all the Repo values of one work tree share.
//
// A question about one path is cheap, and a listing of a large repository is not. So the first few paths are
// asked about singly, and all further ones are looked up in one listing.
type tree struct {
	root string
	// asked holds the paths that each kind of question has been put about.
	asked   map[string][]string
	index   []gitformat.IndexEntry
	changes map[string][]Change
	ignored map[string]bool
	// listings is nil unless the disk ignores letter case, which is known once caseChecked is set.
	listings    map[string][]string
	caseChecked bool
	texts       map[string]map[string][]byte
}

// Holding finds the work tree that a path is in.
func (f *Finder) Holding(file string, facts Facts) (Repo, bool) {
	if !path.IsAbs(file) {
		return Repo{}, false
	}
	found := f.find(file, facts)
	if found == nil {
		return Repo{}, false
	}
	return Repo{Root: found.root, Dir: found.root, facts: facts, tree: found}, true
}

func (f *Finder) find(dir string, facts Facts) *tree {
	found, known := f.byDir[dir]
	if known {
		return found
	}
	if _, exists := facts.Stat(path.Join(dir, ".git")); exists {
		found = &tree{
			root: dir, asked: map[string][]string{}, changes: map[string][]Change{},
			ignored: map[string]bool{}, texts: map[string]map[string][]byte{},
		}
	} else if dir != "/" {
		found = f.find(path.Dir(dir), facts)
	}
	if f.byDir == nil {
		f.byDir = map[string]*tree{}
	}
	f.byDir[dir] = found
	return found
}

// scope notes a question about a path, and returns the path to put it to git about: itself, or the whole work tree.
func (r Repo) scope(question, file string) string {
	const singly = 2
	asked := r.tree.asked[question]
	switch {
	case slices.Contains(asked, file):
	case len(asked) < singly:
		r.tree.asked[question] = append(asked, file)
	default:
		return r.Root
	}
	return file
}

// relative returns a path from the top of the work tree, which itself is "".
func (r Repo) relative(file string) string {
	return strings.TrimPrefix(strings.TrimPrefix(file, r.Root), "/")
}

// asOnDisk spells a path as the disk does. Git minds letter case even where the disk ignores it, as on macOS
// and Windows, and would find no changes in SRC.
func (r Repo) asOnDisk(file string) string {
	if !r.tree.caseChecked {
		r.tree.caseChecked = true
		if _, ignoresCase := r.facts.Stat(r.Root + "/.GIT"); ignoresCase {
			r.tree.listings = map[string][]string{}
		}
	}
	if r.tree.listings == nil || len(file) <= len(r.Root) {
		return file
	}
	dir, name := r.asOnDisk(path.Dir(file)), path.Base(file)
	names, listed := r.tree.listings[dir]
	if !listed {
		names = r.facts.ReadDir(dir)
		r.tree.listings[dir] = names
	}
	if i := slices.IndexFunc(names, func(entry string) bool { return strings.EqualFold(entry, name) }); i >= 0 {
		name = names[i]
	}
	return path.Join(dir, name)
}

// top returns the same work tree, with git running at its top.
func (r Repo) top() Repo {
	r.Dir = r.Root
	return r
}

// below returns those of the sorted items that are at or below a path from the top of the work tree.
func below[T any](items []T, name string, pathOf func(T) string) []T {
	if name == "" {
		return items
	}
	from := func(bound string) int {
		i, _ := slices.BinarySearchFunc(items, bound, func(item T, bound string) int {
			return strings.Compare(pathOf(item), bound)
		})
		return i
	}
	// In byte order, "0" follows "/".
	return slices.Concat(items[from(name):from(name+"\x00")], items[from(name+"/"):from(name+"0")])
}

func (r Repo) listIndex(pathspecs ...string) ([]gitformat.IndexEntry, bool) {
	output, ok := r.git(append([]string{"ls-files", "-z", "-v", "--stage", "--full-name", "--"}, pathspecs...)...)
	return gitformat.ParseIndex(output), ok
}

// indexBelow lists the tracked files at or below a path.
func (r Repo) indexBelow(file string) ([]gitformat.IndexEntry, bool) {
	file = r.asOnDisk(file)
	if r.scope("index", file) != r.Root {
		return r.top().listIndex(Literal(file))
	}
	if r.tree.index == nil {
		entries, ok := r.top().listIndex()
		if !ok {
			return nil, false
		}
		r.tree.index = entries
	}
	return below(r.tree.index, r.relative(file), gitformat.IndexEntry.Path), true
}

// changesBelow lists the changes at or below a path. list is run for that path or for the whole work tree,
// where it may give a directory in place of all that is in it.
func (r Repo) changesBelow(question, file string, list func(scope string) ([]Change, bool)) ([]Change, bool) {
	file = r.asOnDisk(file)
	if r.scope(question, file) == file {
		return list(file)
	}
	all, known := r.tree.changes[question]
	if !known {
		listed, ok := list(r.Root)
		if !ok {
			return nil, false
		}
		all = listed
		slices.SortStableFunc(all, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
		r.tree.changes[question] = all
	}
	name := r.relative(file)
	found := below(all, name, func(c Change) string { return c.Path })
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		i, isListed := slices.BinarySearchFunc(all, dir+"/", func(c Change, dir string) int {
			return strings.Compare(c.Path, dir)
		})
		if isListed {
			found = append(found, all[i])
		}
	}
	return found, true
}
