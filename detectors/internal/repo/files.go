package repo

import (
	"path"
	"strings"
)

// Tracks reports whether git is known to track a file, or one below a directory.
func (r Repo) Tracks(file string) bool {
	entries, _ := r.indexBelow(file)
	return len(entries) > 0
}

// TracksNothingIn reports whether a directory is known to hold no tracked file.
func (r Repo) TracksNothingIn(dir string) bool {
	entries, ok := r.indexBelow(dir)
	return ok && len(entries) == 0
}

// Ignores reports whether git is known to ignore a directory that holds no tracked file.
func (r Repo) Ignores(dir string) bool {
	name := r.relative(dir)
	if ignored, known := r.tree.ignored[name]; known {
		return ignored
	}
	names := []string{name}
	if r.scope("ignored "+path.Base(name), dir) == r.Root {
		names = append(names, r.namesakes(path.Base(name))...)
	}
	for len(names) > 0 {
		names = r.checkIgnored(names)
	}
	return r.tree.ignored[name]
}

// namesakes lists the directories of one name, such as dist, in all tracked directories, unless they are known.
func (r Repo) namesakes(name string) (found []string) {
	entries, _ := r.indexBelow(r.Root)
	seen := map[string]bool{}
	for _, entry := range entries {
		for dir := entry.Path(); dir != ""; {
			dir, _ = path.Split(strings.TrimSuffix(dir, "/"))
			if seen[dir] {
				break
			}
			seen[dir] = true
			if _, known := r.tree.ignored[dir+name]; !known && r.isRealDir(dir+name) {
				found = append(found, dir+name)
			}
		}
	}
	return found
}

// isRealDir reports whether a path from the top is a directory and no link, behind which git refuses to look.
func (r Repo) isRealDir(name string) bool {
	if mode, _ := r.facts.Stat(r.Root + "/" + name); !mode.IsDir() {
		return false
	}
	for ; name != "."; name = path.Dir(name) {
		if _, isLink := r.facts.Readlink(r.Root + "/" + name); isLink {
			return false
		}
	}
	return true
}

// checkIgnored asks git about as many directories as fit a command line, and returns the rest.
func (r Repo) checkIgnored(names []string) (rest []string) {
	const longestLine = 30000 // on Windows
	args := []string{"check-ignore", "--no-index", "--"}
	for length := 0; len(names) > 0 && length < longestLine; names = names[1:] {
		r.tree.ignored[names[0]] = false
		args = append(args, "./"+names[0]+"/") // without the dot, a leading colon would be magic
		length += len(args[len(args)-1]) + len(" ")
	}
	lines, _ := r.top().list("\n", args...)
	for _, line := range lines {
		r.tree.ignored[path.Clean(unquote(line))] = true
	}
	return names
}

// CommittedText returns the text that a file has in HEAD, give or take a last newline.
func (r Repo) CommittedText(file string) (string, bool) {
	name := r.relative(file)
	pathspec := Literal(name)
	if r.scope("text "+path.Base(name), file) == r.Root {
		pathspec = ":(glob)**/" + path.Base(name)
	}
	if _, known := r.tree.texts[pathspec]; !known {
		r.tree.texts[pathspec] = r.committedTexts(pathspec)
	}
	text, found := r.tree.texts[pathspec][name]
	return string(text), found
}

// committedTexts searches for every line, which unlike cat-file reads many files without standard input.
func (r Repo) committedTexts(pathspec string) map[string][]byte {
	const grep = "grep -z --text --no-color --no-line-number --no-column --no-textconv " +
		"--no-recurse-submodules -e ^ -G HEAD --"
	lines, _ := r.top().list("\n", append(strings.Fields(grep), pathspec)...)
	texts := map[string][]byte{}
	for _, line := range lines {
		name, text, _ := strings.Cut(strings.TrimPrefix(line, "HEAD:"), "\x00")
		texts[name] = append(append(texts[name], text...), '\n')
	}
	return texts
}

// IgnoredAmong returns those of some paths that git's patterns ignore.
func (r Repo) IgnoredAmong(files []string) (ignored []string) {
	args := []string{"check-ignore", "--no-index", "--"}
	for _, file := range files {
		if file != r.Root {
			args = append(args, "./"+r.relative(file))
		}
	}
	lines, _ := r.top().list("\n", args...)
	for _, line := range lines {
		ignored = append(ignored, path.Join(r.Root, unquote(line)))
	}
	return ignored
}
