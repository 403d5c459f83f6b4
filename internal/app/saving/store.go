package saving

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
	"github.com/shellbrake/shellbrake/internal/engine/match"
)

// Options say how a project's work is saved.
type Options struct {
	config.Undo
	StateDir, Project string
	// Hidden reports whether a path rule keeps the agent from reading a file.
	Hidden func(path string) bool
}

// Open opens the store of saved work.
func Open(o Options) *timeline.Store {
	home, _ := os.UserHomeDir()
	settings := timeline.Settings{
		Keep: o.Keep, MaxSize: o.MaxSize, ProjectSize: o.ProjectSize, Budget: timelimit.Of(time.Second), Hidden: o.Hidden,
	}
	if len(o.Exclude) > 0 {
		settings.Excluded = excluder(o.Exclude, match.Roots{Home: resolved(home), Project: resolved(o.Project)})
		settings.ExclusionsKey = session.Key(o.Exclude...)
	}
	return timeline.Open(o.StateDir, home, settings)
}

// resolved spells a path as the engine does, without links.
func resolved(path string) string { return paths.Slashed(workspace.RealPath(path)) }

// excluder matches paths as path rules do. A pattern for a folder takes in all that is below it.
func excluder(patterns []string, roots match.Roots) func(string) bool {
	return func(file string) bool {
		for ; file != filepath.Dir(file); file = filepath.Dir(file) {
			name := paths.Slashed(file)
			if name == roots.Project || name == roots.Home {
				break
			}
			fits := func(pattern string) bool { return roots.Path(strings.TrimSuffix(pattern, "/"), name) }
			if slices.ContainsFunc(patterns, fits) {
				return true
			}
		}
		return false
	}
}
