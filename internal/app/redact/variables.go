package redact

// In `P=hunter2; mysql -p$P`, only the use of the variable shows that its value is a secret. So each use is replaced by
// a marker, the masking is tried on that, and a variable whose marker it hides has its assignments masked.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// plainDefault is that of ${NAME:-default}. It has spaces or operators but not both, so it never spans a command.
	plainDefault = `[^}$\s\x60]*|[^}$\n\x60;&|]*`
	// secretDefault may also hold a `$` that is quoted or escaped. Another shell may yet take that for a variable.
	secretDefault = `('[^'\s(\x60]*'|(?:\\\$\w|[^}$\s\x60])*|` + plainDefault + `)`
	// outerDefaults lead to the last of some defaults that have defaults, as in ${A:-${B:-${C:-default}}}.
	outerDefaults = `(?:"?\$\{\w+:?[-=])*`
)

var (
	variableUse = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\$(?:\{\w+:?[-=](?:` + plainDefault + `)\}|\{\w+\}?|[A-Za-z_]\w*)`)
	})
	// assignment has the name, as a POSIX shell or as PowerShell writes it, and then other variables or a value.
	assignment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\b([A-Za-z_]\w*)=|\$([A-Za-z_]\w*) *= *)` +
			`(?:(` + outerDefaults + `"?\$\{?\w+)|` + value + `)`)
	})
)

// throughVariables applies a masking, and also masks the value of each variable that stands where it finds a secret.
func throughVariables(text string, masking func(string) string) string {
	if !strings.Contains(text, "$") {
		return masking(text)
	}
	isSecret := secretVariables(text, masking)
	// A value is assigned before it is handed on, so a chain is followed from its end.
	for _, found := range slices.Backward(assignment().FindAllStringSubmatchIndex(text, -1)) {
		group := func(n int) string { return text[max(found[2*n], 0):max(found[2*n+1], 0)] }
		switch name, sources := group(1)+group(2), group(3); {
		case !isSecret[name]:
		case sources != "":
			for _, source := range wordsIn(sources) {
				isSecret[source] = true
			}
		default:
			end := found[1]
			text = text[:end-len(group(4))] + mask + text[end:]
		}
	}
	return masking(maskOtherValues(text, isSecret))
}

// maskOtherValues masks what a secret variable gets without an assignment: from a default, a loop or `read`.
func maskOtherValues(text string, isSecret map[string]bool) string {
	var names []string
	for name, secret := range isSecret {
		if secret {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return text
	}
	name := `(?:` + strings.Join(names, "|") + `)`
	var secrets []span
	for _, expression := range []string{
		`\$\{` + name + `:?[-=]` + outerDefaults + secretDefault + `\}`,
		`\bfor ` + name + ` in +((?:` + value + ` *)+)`,
		`\bread (?:[^\n;|&<]* )?` + name + ` *<<< *` + value,
	} {
		for _, found := range regexp.MustCompile(expression).FindAllStringSubmatchIndex(text, -1) {
			if found[2] < found[3] {
				secrets = append(secrets, span{found[2], found[3]})
			}
		}
	}
	return maskSpans(text, secrets)
}

func secretVariables(text string, masking func(string) string) map[string]bool {
	// In hexadecimal, a name such as TOKEN_FILE cannot make the word after it look like a secret.
	marker := func(name string) string { return fmt.Sprintf("x%xx", name) }
	marked := variableUse().ReplaceAllStringFunc(text, func(use string) string { return marker(nameIn(use)) })
	masked, isSecret := masking(marked), map[string]bool{}
	for _, use := range variableUse().FindAllString(text, -1) {
		name := nameIn(use)
		if _, isKnown := isSecret[name]; !isKnown {
			isSecret[name] = strings.Count(masked, marker(name)) < strings.Count(marked, marker(name))
		}
	}
	return isSecret
}

func nameIn(use string) string { return wordsIn(use)[0] }

// wordsIn leaves out the punctuation of variables and their defaults.
func wordsIn(uses string) []string {
	return strings.FieldsFunc(uses, func(r rune) bool { return strings.ContainsRune(`${}:-="`, r) })
}
