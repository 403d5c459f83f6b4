package detectors

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// ghEquivalents gives, for the endpoints below repos/OWNER/REPO, the subcommand that reads the same.
// In an endpoint, # is a number and @ any name; either is the command's argument.
var ghEquivalents = [...]struct{ endpoint, command string }{
	{"pulls", "pr list"},
	{"pulls/#", "pr view #"},
	{"pulls/#/files", "pr diff #"},
	{"pulls/#/commits", "pr view # --json commits"},
	{"pulls/#/reviews", "pr view # --json reviews"},
	{"issues", "issue list"},
	{"issues/#", "issue view #"},
	{"issues/#/comments", "issue view # --comments"},
	{"actions/runs", "run list"},
	{"actions/runs/#", "run view #"},
	{"actions/runs/#/jobs", "run view # --json jobs"},
	{"actions/runs/#/logs", "run view # --log"},
	{"actions/jobs/#/logs", "run view --job # --log"},
	{"actions/workflows", "workflow list"},
	{"releases", "release list"},
	{"releases/latest", "release view"},
	{"releases/tags/@", "release view @"},
	{"labels", "label list"},
}

// adviseOnAPI names the direct equivalent of a `gh api` call. It reports false for a read of a file, which has none.
func adviseOnAPI(call *match.Scanned, hit tools.Hit, f *Finding) bool {
	method := "GET"
	if call.Has("--field|--raw-field|--input") {
		method = "POST"
	}
	for _, given := range call.Values("--method") {
		method = strings.ToUpper(given.Text)
	}
	if len(hit.Rest) == 0 || method != "GET" {
		return true
	}
	endpoint, _, _ := strings.Cut(hole.Show(hit.Rest[0].Text), "?")
	parts := strings.Split(strings.Trim(strings.TrimPrefix(endpoint, "https://api.github.com"), "/"), "/")
	contents := slices.Index(parts, "contents")
	if parts[0] == "repos" && (contents == 3 || contents == 2 && parts[1] == "…") {
		return false
	}
	if parts[0] != "repos" || len(parts) < 3 || strings.ContainsFunc(endpoint, func(r rune) bool {
		return r > 'z' && r != '{' && r != '}' || r < '-' || strings.ContainsRune(";<>`\\", r)
	}) {
		return true
	}

	repository := " --repo " + parts[1] + "/" + parts[2]
	if strings.ContainsAny(parts[1], "{:") { // gh fills these in from the current directory, and so do its subcommands
		repository = ""
	}
	if len(parts) == 3 {
		f.Instead = "`gh repo view" + strings.TrimPrefix(repository, " --repo") + "` reads the same. " + f.Instead
	}
	for _, known := range ghEquivalents {
		argument := ""
		if slices.EqualFunc(strings.Split(known.endpoint, "/"), parts[3:], func(want, got string) bool {
			if want == "@" || want == "#" && strings.Trim(got, "0123456789") == "" {
				argument = cmp.Or(argument, got)
				return true
			}
			return want == got
		}) {
			command := strings.NewReplacer("#", argument, "@", argument).Replace(known.command)
			f.Instead = "`gh " + command + repository + "` reads the same. " + f.Instead
		}
	}
	return true
}
