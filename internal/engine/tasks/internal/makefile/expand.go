package makefile

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// maxExpansions bounds the references that are followed, since variables can refer to each other.
const maxExpansions = 50_000

func escaped(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// isKnown reports whether expanded text is final, with nothing left for the shell to fill in.
func isKnown(text string) bool { return hole.None(text) && !strings.ContainsAny(text, "$*") }

// definition returns a variable's text before expansion.
func (f *File) definition(name string, locals map[string]string) (string, bool) {
	for _, variables := range [...]map[string]string{f.overrides, locals, f.variables} {
		if text, defined := variables[name]; defined {
			return text, true
		}
	}
	return f.host.Getenv(name)
}

func (f *File) expand(text string, locals map[string]string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		b.WriteString(before)
		if !found || after == "" {
			return b.String()
		}
		name, rest := reference(after)
		b.WriteString(f.value(name, locals))
		text = rest
	}
}

// reference splits what follows a `$` into what it refers to and the rest.
func reference(text string) (name, rest string) {
	if text[0] != '(' && text[0] != '{' {
		_, size := utf8.DecodeRuneInString(text)
		return text[:size], text[size:]
	}
	open, closing := text[0], byte(')')
	if open == '{' {
		closing = '}'
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case open:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			return text[1:i], text[i+1:]
		}
	}
	return "", ""
}

// value expands one reference: a variable, a substitution such as A:.c=.o, or a function call.
func (f *File) value(name string, locals map[string]string) string {
	if name == "$" {
		return "$"
	}
	f.expansions += 1 + len(name)/64
	if f.expansions > maxExpansions {
		return hole.Any
	}
	if function, arguments, isCall := cutOutside(name, ' '); isCall {
		return f.call(function, strings.TrimSpace(arguments), locals)
	}
	name = f.expand(name, locals)
	if variable, change, substitutes := strings.Cut(name, ":"); substitutes {
		from, to, _ := strings.Cut(change, "=")
		if !strings.Contains(from, "%") {
			from, to = "%"+from, "%"+to
		}
		return transform("patsubst", []string{from, to, f.value(variable, locals)})
	}
	definition, defined := f.definition(name, locals)
	f.expansions += len(definition) / 64
	switch {
	case defined:
		return f.expand(definition, locals)
	case slices.Contains([]string{"HOME", "PWD", "TMPDIR"}, name): // the shell knows these
		return "${" + name + "}"
	}
	return hole.Any
}

// call evaluates the functions that choose what to expand, and hands the others to transform.
func (f *File) call(function, text string, locals map[string]string) string {
	var arguments []string
	for rest, more := text, true; more; {
		var argument string
		argument, rest, more = cutOutside(rest, ',')
		arguments = append(arguments, argument)
	}
	expanded := func(n int) string {
		if n >= len(arguments) {
			return ""
		}
		return f.expand(arguments[n], locals)
	}
	inner := map[string]string{}
	maps.Copy(inner, locals)

	switch function {
	case "shell":
		code := f.expand(text, locals)
		if f.reading != nil {
			f.startup = append(f.startup, Line{File: *f.reading, Code: code, Always: true})
		}
		return "$(" + code + ")" // in a recipe, the shell can work it out as well
	case "info", "warning", "error", "eval":
		return ""
	case "wildcard": // the shell expands it just the same
		return expanded(0)
	case "abspath", "realpath":
		return eachWord(expanded(0), f.absolute)
	case "if":
		condition := strings.TrimSpace(expanded(0))
		if !isKnown(condition) {
			return hole.Any
		}
		if condition == "" {
			return expanded(2)
		}
		return expanded(1)
	case "call":
		for n := 1; n <= 9; n++ {
			inner[strconv.Itoa(n)] = escaped(expanded(n))
		}
		return f.value(strings.TrimSpace(expanded(0)), inner)
	case "foreach":
		variable := strings.TrimSpace(expanded(0))
		body := strings.Join(arguments[min(2, len(arguments)):], ",")
		return eachWord(expanded(1), func(word string) string {
			inner[variable] = escaped(word)
			return f.expand(body, inner)
		})
	}
	for n := range arguments {
		arguments[n] = expanded(n)
	}
	return transform(function, arguments)
}

func (f *File) absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	if !isKnown(name) {
		return hole.Any
	}
	return path.Join(f.host.Dir, name)
}

// transform evaluates a function on text. The words to work on are its last argument.
func transform(function string, arguments []string) string {
	const maxText = 1 << 16 // nested calls multiply their lengths
	first, text := arguments[0], arguments[len(arguments)-1]
	second := arguments[min(1, len(arguments)-1)]
	words := strings.Fields(text)
	if !isKnown(text) || len(text) > maxText || len(words)*len(first) > maxText {
		return hole.Any
	}
	switch function {
	case "strip", "sort":
		return strings.Join(words, " ")
	case "firstword":
		return strings.Join(words[:min(1, len(words))], "")
	case "lastword":
		return strings.Join(words[max(0, len(words)-1):], "")
	case "addprefix":
		return eachWord(text, func(word string) string { return first + word })
	case "addsuffix":
		return eachWord(text, func(word string) string { return word + first })
	case "notdir":
		return eachWord(text, path.Base)
	case "dir":
		return eachWord(text, func(word string) string { return strings.TrimSuffix(path.Dir(word), "/") + "/" })
	}
	if !isKnown(first) || strings.Count(text, first)*len(second) > maxText || len(words)*len(second) > maxText {
		return hole.Any
	}
	switch function {
	case "subst":
		return strings.ReplaceAll(text, first, second)
	case "patsubst":
		return eachWord(text, func(word string) string {
			if stem, matches := stemOf(strings.TrimSpace(first), word); matches {
				return strings.Replace(second, "%", stem, 1)
			}
			return word
		})
	case "filter", "filter-out":
		patterns := strings.Fields(first)
		return strings.Join(slices.DeleteFunc(words, func(word string) bool {
			return matchesAny(patterns, word) != (function == "filter")
		}), " ")
	}
	return hole.Any
}

func matchesAny(patterns []string, word string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		_, matches := stemOf(pattern, word)
		return matches
	})
}

func eachWord(text string, change func(word string) string) string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = change(word)
	}
	return strings.Join(words, " ")
}
