package frontend

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// Path spells a Windows path with slashes.
func Path(text string) string {
	text = strings.TrimPrefix(text, `\\?\`)
	if share, isShare := strings.CutPrefix(text, `\\`); isShare {
		text = paths.Shares + "/" + share
	}
	text = strings.ReplaceAll(text, `\`, "/")
	if len(text) == 2 && hasDrive(text) { // the directory that is current on the drive, which is mostly its root
		return text + "/"
	}
	return text
}

func hasDrive(text string) bool {
	return len(text) > 1 && text[1] == ':' && unicode.IsLetter(rune(text[0]))
}

// Argument returns a program's argument with slashes if it looks like a path. The backslashes
// of a regular expression, a format or a piece of code stay.
func Argument(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	value := text
	if strings.HasPrefix(text, "-") {
		_, value, _ = strings.Cut(text, "=")
	}
	first, _, _ := strings.Cut(value, `\`)
	rooted := hasDrive(value) || hole.StartsOpen(value) || strings.HasPrefix(value, "/") ||
		slices.Contains([]string{".", "..", "~"}, first)
	switch {
	case strings.ContainsAny(value, "\n\"|<>;"):
	case rooted, first != "" && !strings.ContainsAny(value, ` '%^$+(){}`), strings.HasPrefix(value, `\\`), value == `\`:
		return Path(text)
	}
	return text
}

// Program spells a program's path with slashes, and without .exe.
func Program(text string) string {
	if strings.EqualFold(path.Ext(text), ".exe") {
		text = text[:len(text)-len(".exe")]
	}
	return Path(text)
}

// IsShell reports whether a program reads its arguments as Windows shell code, in which every backslash counts.
func IsShell(program string) bool {
	return slices.Contains([]string{"cmd", "pwsh", "powershell"}, strings.ToLower(path.Base(program)))
}

// Fields splits a command line as a Windows program does for itself: there, `\"` is a quotation mark.
func Fields(line string) []string {
	var fields []string
	var field strings.Builder
	started, quoted := false, false
	for i := 0; i < len(line); i++ {
		switch char := line[i]; {
		case char == '\\':
			rest := strings.TrimLeft(line[i:], `\`)
			count := len(line) - i - len(rest)
			i += count - 1
			if !strings.HasPrefix(rest, `"`) {
				field.WriteString(strings.Repeat(`\`, count))
				break
			}
			field.WriteString(strings.Repeat(`\`, count/2))
			if count%2 == 1 {
				field.WriteByte('"')
				i++
			}
		case quoted && strings.HasPrefix(line[i:], `""`):
			field.WriteByte('"')
			i++
		case char == '"':
			quoted = !quoted
		case !quoted && (char == ' ' || char == '\t'):
			if started {
				fields = append(fields, field.String())
			}
			field.Reset()
			started = false
			continue
		default:
			field.WriteByte(char)
		}
		started = true
	}
	if started {
		fields = append(fields, field.String())
	}
	return fields
}

// LookupEnv finds a variable among NAME=value pairs, in any letter case.
func LookupEnv(env []string, name string) (value string, found bool) {
	for _, pair := range env {
		if set, value, _ := strings.Cut(pair, "="); strings.EqualFold(set, name) {
			return value, true
		}
	}
	return "", false
}

// Setenv returns a copy of NAME=value pairs in which a variable has a new value.
func Setenv(env []string, name, value string) []string {
	others := slices.DeleteFunc(slices.Clone(env), func(pair string) bool {
		set, _, _ := strings.Cut(pair, "=")
		return strings.EqualFold(set, name)
	})
	others = append(others, name+"="+value)
	slices.Sort(others) // so that the same variables make the same list
	return others
}

// BlendEnv returns the NAME=value pairs that cover two lists. A variable in which they differ is unknown.
func BlendEnv(a, b []string) []string {
	blended := a
	for _, pair := range slices.Concat(a, b) {
		if name, _, _ := strings.Cut(pair, "="); !slices.Contains(a, pair) || !slices.Contains(b, pair) {
			blended = Setenv(blended, name, hole.Any)
		}
	}
	return blended
}
