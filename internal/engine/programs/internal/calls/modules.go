package calls

// Importing a module does not run all of it. Its code is cut into blocks where a line starts at the margin. A block
// that defines something counts only if the importer, or another block that counts, mentions its name.

import (
	"slices"
	"strings"
)

// Import is a file that code may load. It need not exist.
type Import struct {
	Path string
	// IsBeside is set if Path starts from the importing file's folder, and not from where modules are looked for.
	IsBeside bool
}

// block is a run of tokens.
type block struct {
	tokens []token
	start  int
}

func (r *reader) blocks(code string) (blocks []block) {
	start := 0
	for i, t := range r.tokens {
		if t.start > 0 && code[t.start-1] == '\n' && (t.kind == name && !t.is("end") || t.is("@")) {
			blocks, start = append(blocks, block{r.tokens[start:i], start}), i
		}
	}
	return append(blocks, block{r.tokens[start:], start})
}

// defines returns the name that has to be used for a block to run, or "" if importing it is enough.
func (b block) defines() string {
	const never = " " // which is no name
	tokens := b.tokens
	tokens, _ = startsWith(tokens, "export")
	tokens, _ = startsWith(tokens, "async")
	tokens, _ = startsWith(tokens, "module", ".")
	if len(tokens) < 4 {
		return ""
	}
	has := func(tokens []token, values ...string) bool {
		return slices.ContainsFunc(tokens, func(t token) bool { return slices.ContainsFunc(values, t.is) })
	}
	switch first := tokens[:1]; {
	case has(first, "def") && tokens[1].is("self"):
		return tokens[3].value
	case has(first, "def", "class", "function", "module"), has(first, "const", "let") && has(tokens, "function", ">"):
		return tokens[1].value
	case has(first, "exports") && tokens[1].is("."):
		return tokens[2].value
	case has(first, "exports", "{") && has(tokens, "{") && !has(tokens, "(", "from"): // a list of what is exported
		return never
	case has(first, "if") && has(tokens[:min(len(tokens), 8)], "__name__", "__FILE__", "main"): // for the main script
		return never
	}
	return ""
}

// running returns, for each token of a module, whether it may run. It adds the names in those to used.
func (r *reader) running(code string, used map[string]bool) []bool {
	runs := make([]bool, len(r.tokens))
	waiting := r.blocks(code)
	for range maxDepth {
		waiting = slices.DeleteFunc(waiting, func(b block) bool {
			if needs := b.defines(); needs != "" && !used[needs] {
				return false
			}
			for i := range b.tokens {
				runs[b.start+i] = true
			}
			addNames(used, b.tokens)
			return true
		})
	}
	return runs
}

func addNames(names map[string]bool, tokens []token) {
	for _, t := range tokens {
		if t.kind == name {
			names[t.value] = true
		}
	}
}

// imports lists the files that a statement which starts at the ith token may load.
func (r *reader) imports(i int) (found []Import) {
	if r.tokens[i].kind != name {
		return nil
	}
	if r.language == Python {
		return r.pythonImports(i)
	}
	keyword, argument := r.tokens[i].value, r.at(i+1)
	if argument.is("(") {
		argument = r.at(i + 2)
	}
	var endings []string
	switch file := argument.value; {
	case argument.kind != text:
	case r.language == JavaScript && slices.Contains([]string{"require", "import", "from"}, keyword) && strings.HasPrefix(file, "."):
		endings = []string{"", ".js", ".ts", "/index.js", "/index.ts"}
		if typed, isCompiled := strings.CutSuffix(file, ".js"); isCompiled { // TypeScript names what it will become
			found = append(found, Import{typed + ".ts", true})
		}
	case r.language == Ruby && keyword == "require_relative":
		endings = []string{"", ".rb"}
	case r.language == PHP && slices.Contains([]string{"require", "require_once", "include", "include_once"}, keyword):
		endings = []string{""}
	}
	for _, ending := range endings {
		found = append(found, Import{argument.value + ending, true})
	}
	return found
}

func (r *reader) pythonImports(i int) (found []Import) {
	startsStatement := i == 0 || r.at(i-1).is("\n") || r.at(i-1).is(";") || r.at(i-1).is(":")
	if !startsStatement || !r.tokens[i].is("import") && !r.tokens[i].is("from") {
		return nil
	}
	add := func(module string) {
		name := strings.TrimLeft(module, ".")
		dots := len(module) - len(name)
		file := strings.Repeat("../", max(0, dots-1)) + "./" + strings.ReplaceAll(name, ".", "/")
		found = append(found, Import{file + ".py", dots > 0}, Import{file + "/__init__.py", dots > 0})
	}
	// `from a import b` loads a, and a.b if that is a module.
	from, module := "", ""
	for j, inList := i+1, false; j < i+maxTokens; j++ {
		t := r.at(j)
		ends := j >= len(r.tokens) || t.is(";") || t.is("\n") && !inList
		switch {
		case ends, t.is(","), t.is("import"):
			if module != "" {
				add(from + module)
			}
			if ends {
				return found
			}
			if t.is("import") {
				from = strings.TrimSuffix(module, ".") + "."
			}
			module = ""
		case t.is("("), t.is(")"):
			inList = t.is("(")
		case t.is("as"):
			j++
		case t.kind == name, t.is("."):
			module += t.value
		}
	}
	return found
}
