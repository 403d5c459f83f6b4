package saving

import (
	"regexp"
	"strings"
	"sync"
)

var (
	documentStart  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^<])<<-?\s*["'\\]?([A-Za-z_][\w.-]*)`) })
	documentWriter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:cat|tee)[ \t<>]`) })
)

// WithoutDocuments takes the here-documents that go into files out of a command. The timeline keeps commands as plain
// text, and the content of files only sealed.
func WithoutDocuments(command string) string {
	var shown strings.Builder
	end := ""
	for line := range strings.Lines(command) {
		if end != "" && strings.TrimSpace(line) != end {
			continue
		}
		shown.WriteString(line)
		end = ""
		isWriting := strings.Contains(line, "<<") && documentWriter().MatchString(line)
		if !isWriting {
			continue
		}
		if match := documentStart().FindStringSubmatch(line); match != nil {
			end = match[1]
			shown.WriteString("…\n")
		}
	}
	return shown.String()
}
