package tasks

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// concurrently runs each operand in a shell. npm:NAME is short for `npm run NAME`, and NAME may have a wildcard.
func concurrently(s *search) bool {
	if s.call.Has("--help|--version") {
		return false
	}
	for _, command := range append(s.call.From(0), s.call.Values("--teardown")...) {
		manager, script, _ := strings.Cut(command.Text, ":")
		pattern, _, _ := strings.Cut(hole.Show(script), " ")
		switch {
		case !slices.Contains([]string{"npm", "pnpm", "yarn", "bun", "node"}, manager):
			s.add(Recipe{Dir: s.Dir, Code: command.Text})
		case strings.Contains(pattern, "*"):
			pattern, omitted, _ := strings.Cut(strings.TrimSuffix(pattern, ")"), "(!") // as in lint:*(!fix)
			s.runScripts(s.currentPackage(), scripts{match: func(name string) bool {
				return glob.Match(pattern, name) && (omitted == "" || !strings.Contains(name, omitted))
			}})
		default:
			s.add(Recipe{Dir: s.Dir, Code: "npm run " + script})
		}
	}
	return true
}
