package programs

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// finder reads a find expression to learn which names reach each of its actions.
// What it finds is written as a pattern: `find src -name '*.o'` yields src/**/*.o.
type finder struct {
	*program
	roots []string
	rest  []argv.Word
	acted bool
	depth int
}

// Tests whose argument must not be mistaken for a part of the expression.
var findTests = []string{
	"-type", "-xtype", "-maxdepth", "-mindepth", "-mtime", "-mmin", "-atime", "-amin", "-ctime", "-cmin",
	"-newer", "-newermt", "-size", "-perm", "-user", "-group", "-regex", "-iregex", "-lname", "-links",
	"-inum", "-printf", "-fprint", "-samefile",
}

func (p *program) find() {
	f := finder{program: p, rest: p.args()}
	for len(f.rest) > 0 && slices.Contains([]string{"-H", "-L", "-P", "-E", "-x", "-s", "-d", "--"}, f.rest[0].Text) {
		f.next()
	}
	for len(f.rest) > 0 && !strings.HasPrefix(f.rest[0].Text, "-") && !slices.Contains([]string{"(", "!"}, f.rest[0].Text) {
		f.roots = append(f.roots, f.next())
	}
	if len(f.roots) == 0 {
		f.roots = []string{"."}
	}
	for {
		names := f.alternatives(nil)
		if !f.acted {
			f.list(names)
		}
		f.next() // a stray `)`
		if len(f.rest) == 0 {
			return
		}
	}
}

func (f *finder) next() string {
	if len(f.rest) == 0 {
		return ""
	}
	text := f.rest[0].Text
	f.rest = f.rest[1:]
	return text
}

// alternatives reads up to the closing parenthesis. names are the patterns that a file must
// have matched to get here, and the result those to get through; nil stands for any name.
func (f *finder) alternatives(names []string) []string {
	var through []string
	current, anyName := names, false
	for len(f.rest) > 0 && f.rest[0].Text != ")" && f.Spend(1) {
		if slices.Contains([]string{"-o", "-or", ","}, f.rest[0].Text) {
			f.next()
			through, anyName, current = append(through, current...), anyName || current == nil, names
		} else {
			current = f.primary(current)
		}
	}
	if anyName || current == nil {
		return nil
	}
	return append(through, current...)
}

func (f *finder) primary(names []string) []string {
	const maxDepth = 200
	f.depth++
	defer func() { f.depth-- }()
	if f.depth > maxDepth {
		f.Spend(math.MaxInt32) // which reports the line as too much to check
		f.rest = nil
	}
	switch word := f.next(); word {
	case "!", "-not":
		f.primary(names)
	case "(":
		names = f.alternatives(names)
		f.next()
	case "-name", "-iname":
		return byName(names, hole.Glob(f.next()))
	case "-path", "-ipath", "-wholename":
		if pattern := f.next(); names == nil {
			return f.byPath(pattern)
		}
	case "-empty":
		return []string{hole.Empty}
	case "-print", "-print0":
		f.acted = true
		f.list(names)
	case "-delete":
		f.acted = true
		f.Report(argv.Of(append([]string{"rm", "--"}, f.found(names)...)...))
	case "-exec", "-execdir", "-ok", "-okdir":
		end := slices.IndexFunc(f.rest, func(word argv.Word) bool { return word.Text == ";" || word.Text == "+" })
		if end < 0 {
			end = len(f.rest)
		}
		f.run(f.rest[:end], names)
		f.rest = f.rest[min(end+1, len(f.rest)):]
	default:
		if word == "-printf" {
			f.acted = true
			f.Print(hole.Any)
		}
		if slices.Contains(findTests, word) {
			f.next()
		}
	}
	return names
}

// wholePath marks a pattern that is not a name below each root, but a path as find prints it.
const wholePath = "\x00"

// byName narrows the search by -name, unless an earlier test has fixed the name.
func byName(names []string, pattern string) []string {
	if names == nil {
		return []string{pattern}
	}
	narrowed := slices.Clone(names)
	for i, name := range names {
		if strings.HasSuffix(name, "/"+hole.Star) {
			narrowed[i] = strings.TrimSuffix(name, hole.Star) + pattern
		}
	}
	return narrowed
}

// byPath narrows the search by -path, in which a star also matches slashes.
func (f *finder) byPath(pattern string) []string {
	if name, anywhere := strings.CutPrefix(pattern, "*/"); anywhere {
		return []string{hole.Glob(name)}
	}
	dir, name := path.Split(pattern)
	switch {
	case dir == "" || strings.ContainsAny(dir, "*?["):
		return nil
	case strings.Contains(name, "*"):
		return []string{wholePath + dir + hole.Below + "/" + hole.Glob(name)}
	}
	return []string{wholePath + dir + hole.Glob(name)}
}

func (f *finder) found(names []string) []string {
	if names == nil {
		names = []string{hole.Star}
	}
	var paths []string
	for _, root := range f.roots {
		for _, name := range names {
			file, isWhole := strings.CutPrefix(name, wholePath)
			if !isWhole {
				file = strings.TrimSuffix(root, "/") + "/" + hole.Below + "/" + name
			}
			if f.Spend(1) {
				paths = append(paths, file)
			}
		}
	}
	return paths
}

func (f *finder) list(names []string) {
	if f.Captured {
		f.Print(strings.Join(f.found(names), "\n") + "\n")
	}
}

func (f *finder) run(command []argv.Word, names []string) {
	f.acted = true
	for _, file := range f.found(names) {
		f.With(Setup{Maybe: true}).Start(replaced(command, "{}", file))
	}
}
