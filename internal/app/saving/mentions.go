package saving

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/parse"
)

// A sweep sees only the project. An unknown program may also change the places that it is told of: in its arguments,
// or in code that the agent has just written. This file finds those, so that they are swept too.

// addArguments adds the files and folders among a program's arguments.
func (q *requester) addArguments(c *parse.Command) {
	for _, argument := range arguments(c) {
		q.addMentioned(c.Path(argument))
	}
}

// arguments lists the words of a command, and the values of its options, that may be paths on this machine.
func arguments(c *parse.Command) (texts []string) {
	const most = 200
	if c.Remote || len(c.Words) == 0 || strings.HasPrefix(c.Name(), "mcp__") { // an MCP call's words are names
		return nil
	}
	for _, word := range c.Words[1:min(most, len(c.Words))] {
		text := word.Text
		if strings.HasPrefix(text, "-") {
			_, text, _ = strings.Cut(text, "=")
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

var keyFiles = []string{"*.pem", "*.key", "*.p12", "*.pfx", "id_*", "*credentials*"}

// addMentioned adds a path outside the project, or the known folder of one with holes, if work may lie there.
func (q *requester) addMentioned(file string) {
	if hole.StartsOpen(file) {
		return
	}
	file = paths.KnownFolder(path.Clean(file))
	if q.isInProject(file) {
		return
	}
	file = resolved(paths.Native(file))
	mode, exists := q.facts.Stat(file)
	isFileOrFolder := exists && (mode.IsRegular() || mode.IsDir())
	if isFileOrFolder && file != q.home && q.isWorkFolder(file) && !glob.MatchAny(keyFiles, path.Base(file)) {
		q.Sweep = append(q.Sweep, paths.Native(file))
	}
}

// addNamedInCode adds the places in the home that a program's inline code, input or new script names.
func (q *requester) addNamedInCode(c *parse.Command) {
	if c.Remote || c.Name() == "" {
		return
	}
	words := append(arguments(c), c.Words[0].Text)
	places := q.placesIn(c.Input + "\n" + strings.Join(words, "\n"))
	for _, word := range words {
		places = append(places, q.placesInScript(path.Clean(c.Path(word)))...)
	}
	for _, place := range places {
		q.addMentioned(place)
	}
}

var scriptExtensions = []string{
	"", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".lua", ".r", ".jl", ".go", ".swift", ".sh",
	".ps1",
}

// placesInScript is placesIn for a script that is not as committed. One that is has run before, and what it names is
// mostly data that it reads.
func (q *requester) placesInScript(file string) []string {
	const longest = 256 << 10
	extension := strings.ToLower(path.Ext(file))
	if !hole.None(file) || !slices.Contains(scriptExtensions, extension) {
		return nil
	}
	for _, e := range q.decision.Report.Effects {
		if e.Path == file && e.Writes() { // the line writes it first
			return q.placesIn(e.Command.Input + "\n" + strings.Join(arguments(e.Command), "\n"))
		}
	}
	code, _ := q.facts.ReadText(file, longest)
	if extension == "" && !strings.HasPrefix(code, "#!") {
		return nil
	}
	places := q.placesIn(code)
	if len(places) == 0 {
		return nil
	}
	status, inGit := q.facts.Git(path.Dir(file), "status", "--porcelain", "--ignored", "--", path.Base(file))
	if inGit && status == "" {
		return nil
	}
	return places
}

// homePath matches a path from the home directory as the common languages spell one: in one piece, in quotes or not,
// or joined from quoted names.
var homePath = sync.OnceValue(func() *regexp.Regexp {
	const (
		quotes   = "\"'`"
		inText   = `(?:~|\$\{?HOME\}?|\$?\{[\w.]*(?:home|HOME)[\w()]*\})`
		inCode   = `(?:\b[hH]ome(?:dir)?(?:\(\))?|\bHOME["'\])]*|expanduser\(["']~["']\))`
		quoted   = `[` + quotes + `]` + inText + `(/[^` + quotes + `\n]+)`
		unquoted = inText + `(/[^\s;,)` + quotes + `]+)`
		joined   = inCode + `((?:\s*[/,+.]\s*["'][^"'\n]+["'])+)`
	)
	return regexp.MustCompile(quoted + "|" + unquoted + "|" + joined)
})

// placesIn lists the paths below the home directory that some code spells out, as far as they are literal.
func (q *requester) placesIn(code string) (places []string) {
	const most = 50
	if !path.IsAbs(q.home) {
		return nil
	}
	code = strings.ReplaceAll(code, q.home+"/", "~/")
	if !strings.Contains(code, "~") && !strings.Contains(strings.ToLower(code), "home") {
		return nil
	}
	for _, match := range homePath().FindAllStringSubmatch(code, most) {
		place := match[1] + match[2]
		for i, part := range strings.Split(strings.ReplaceAll(match[3], "'", `"`), `"`) {
			if isQuoted := i%2 == 1; isQuoted {
				place += "/" + part
			}
		}
		if variable := strings.IndexAny(place, "*?{$%#"); variable >= 0 {
			place = path.Dir(place[:variable])
		}
		places = append(places, path.Join(q.home, place))
	}
	return places
}
