package target

// There is no standard for .env files. This reads what any of the usual loaders does: those of Node, Ruby, Python,
// Laravel, Symfony and Compose. A reference that cannot be filled in is a hole, and never "".

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// envFile holds the variables of a file, with their references as they are written.
type envFile struct {
	name   string
	values map[string]string
}

func (f envFile) exists() bool { return f.values != nil }

// envFiles are in their order of precedence.
type envFiles []envFile

func (l *lookup) envFile(name string) envFile {
	text := l.file(name)
	values, isParsed := l.dotenvs[text]
	if !isParsed && text != "" {
		values = parseDotenv(text)
		if l.dotenvs == nil {
			l.dotenvs = map[string]map[string]string{}
		}
		l.dotenvs[text] = values
	}
	return envFile{name, values}
}

func (l *lookup) envFiles(names ...string) (files envFiles) {
	for _, name := range names {
		files = append(files, l.envFile(name))
	}
	return files
}

// parseDotenv takes `KEY=value` and `KEY: value`. The last of a name counts. A quoted value may run across lines.
func parseDotenv(text string) map[string]string {
	values := map[string]string{}
	for text != "" {
		line, after, _ := strings.Cut(text, "\n")
		end := strings.IndexAny(line, "=:")
		words := strings.Fields(line[:max(0, end)])
		isAssignment := len(words) == 1 && words[0][0] != '#' || len(words) == 2 && words[0] == "export"
		if !isAssignment {
			text = after
			continue
		}
		value, _, _ := strings.Cut(strings.ReplaceAll(line[end+1:], "\t", " "), " #")
		if quoted, rest, isQuoted := cutQuoted(strings.TrimLeft(text[end+1:], " \t")); isQuoted {
			value = quoted
			_, after, _ = strings.Cut(rest, "\n")
		}
		values[words[len(words)-1]], text = strings.TrimSpace(value), after
	}
	return values
}

// cutQuoted parts a text behind the quotation that it starts with.
func cutQuoted(text string) (quoted, rest string, isQuoted bool) {
	if text == "" || !strings.ContainsRune("\"'`", rune(text[0])) {
		return "", "", false
	}
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && text[0] == '"':
			i++
		case text[i] == text[0] && text[0] == '\'' && !strings.Contains(text[:i], "${"):
			// To most loaders a $ is literal here. In Node's, ${NAME} is filled in anyway.
			return strings.ReplaceAll(text[1:i], "$", `\$`), text[i+1:], true
		case text[i] == text[0]:
			return strings.ReplaceAll(text[1:i], `\"`, `"`), text[i+1:], true
		}
	}
	return "", "", false
}

// find returns the first file that sets a variable.
func (files envFiles) find(name string) (envFile, bool) {
	i := slices.IndexFunc(files, func(f envFile) bool {
		_, isSet := f.values[name]
		return isSet
	})
	if i < 0 {
		return envFile{}, false
	}
	return files[i], true
}

// value returns a variable with its references filled in: from outside, or else from any of the files.
func (files envFiles) value(name string, outside func(name string) string) string {
	references := 64 // which ends a cycle, and values that multiply each other's lengths
	var route []string
	var valueOf func(name string) string
	valueOf = func(name string) string {
		file, isSet := files.find(name)
		if references--; !isSet || references < 0 || slices.Contains(route, name) {
			return ""
		}
		route = append(route, name)
		defer func() { route = route[:len(route)-1] }()
		return withReferences(file.values[name], hole.Any, func(other string) string {
			if value := outside(other); value != "" {
				return value
			}
			return valueOf(other)
		})
	}
	return valueOf(name)
}

// withReferences fills in $NAME, ${NAME} and ${NAME:-default}. unset stands for one that has no value and no default.
func withReferences(text, unset string, valueOf func(name string) string) string {
	const longest = 4096 // no address is longer, and defaults can nest
	if len(text) > longest {
		return hole.Any
	}
	var filled strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		literal, isEscaped := strings.CutSuffix(before, `\`)
		if !found {
			return filled.String() + text
		}
		name, fallback, hasFallback, rest := cutReference(after)
		if isEscaped || name == "" {
			filled.WriteString(literal + "$")
			text = after
			continue
		}
		value := valueOf(name)
		if value == "" && hasFallback {
			value = withReferences(fallback, unset, valueOf)
		} else if value == "" {
			value = unset
		}
		filled.WriteString(before + value)
		text = rest
	}
}

// cutReference reads what follows a $.
func cutReference(text string) (name, fallback string, hasFallback bool, rest string) {
	inside, isBraced := strings.CutPrefix(text, "{")
	rest = strings.TrimLeftFunc(inside, func(r rune) bool {
		return r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
	})
	name = strings.TrimSuffix(inside, rest)
	if !isBraced {
		return name, "", false, rest
	}
	depth := 1
	end := strings.IndexFunc(rest, func(r rune) bool {
		depth += strings.Count(string(r), "{") - strings.Count(string(r), "}")
		return depth == 0
	})
	if end < 0 {
		return "", "", false, text
	}
	if operation := strings.TrimPrefix(rest[:end], ":"); strings.IndexAny(operation, "-=") == 0 {
		fallback, hasFallback = operation[1:], true
	}
	return name, fallback, hasFallback, rest[end+1:]
}
