package redact

import (
	"path"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// maxArguments is how far after a program's name its options are looked for.
const maxArguments = 200

// Options masks the values of the options that a program's description marks as secret. find may return nil.
func Options(text string, find func(program string) *tools.Tool) string {
	return throughVariables(text, func(text string) string { return maskOptions(text, find) })
}

// maskOptions takes text that need not be valid shell code, or code at all: it may be JSON, a message, or cut short.
// So any word may name a program, and whatever stands in quotes may hold more commands.
func maskOptions(text string, find func(program string) *tools.Tool) string {
	var secrets []span
	collect(text, span{0, len(text)}, find, &secrets)
	return maskSpans(text, secrets)
}

func collect(text string, within span, find func(string) *tools.Tool, secrets *[]span) {
	commands, quoted := split(text, within)
	for _, words := range commands {
		for i, word := range words {
			tool := find(path.Base(strings.ReplaceAll(strings.Trim(word.Text, `"'`), `\`, "/")))
			if tool != nil && tool.Secrets != "" {
				*secrets = append(*secrets, secretValues(words[i:min(len(words), i+maxArguments)], tool)...)
			}
		}
	}
	for _, inside := range quoted {
		collect(text, inside, find, secrets)
	}
}

func secretValues(words []argv.Word, tool *tools.Tool) (secrets []span) {
	call := tools.Read(words, tool, nil)
	if running, runs := call.Running(); runs { // the options of the command that it runs are not its own
		call = running.Own
	}
	for _, value := range call.Values(tool.Secrets) {
		// A variable is no secret, and masking a substitution would hide a command.
		isVariable := strings.HasPrefix(strings.TrimPrefix(value.Text, `"`), "$")
		substitutes := strings.Contains(value.Text, "$(") || strings.Contains(value.Text, "`")
		if value.Text != "" && !isVariable && (!substitutes || value.Text[0] == '\'') {
			secrets = append(secrets, span{value.End - len(value.Text), value.End})
		}
	}
	return secrets
}

// split cuts text into commands, whose words keep their quotes, and also returns what is inside those.
func split(text string, within span) (commands [][]argv.Word, quoted []span) {
	var words []argv.Word
	start := within.start
	endWord := func(end int) {
		if word := text[start:end]; word != "" {
			words = append(words, argv.Word{Text: word, Start: start, End: end})
		}
		start = end + 1
	}
	for i := within.start; i < within.end; i++ {
		switch text[i] {
		case '\\':
			if i == start && strings.HasPrefix(text[i:within.end], "\\\n") { // the line goes on
				start += 2
			}
			i++
		case '"', '\'':
			if length, closes := quoteLength(text[i:within.end]); closes {
				quoted = append(quoted, span{i + 1, i + length})
				i += length
			}
		case ' ', '\t', '\r', '<', '>':
			endWord(i)
		case '\n', ';', '&', '|', '(', ')', '`':
			endWord(i)
			commands, words = append(commands, words), nil
		}
	}
	endWord(within.end)
	return append(commands, words), quoted
}

// quoteLength returns the offset of the quote that closes the one that text starts with.
func quoteLength(text string) (length int, closes bool) {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == text[0]:
			return i, true
		case text[i] == '\\' && text[0] == '"':
			i++
		}
	}
	return 0, false
}
