package guard

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// What a hook has no time for is left to a process of its own, which has to save and evict as that hook would. So the
// hook leaves a job in the state folder, which the guard protects. As arguments, the limits would let anyone empty the
// store.

// job is the background work that a project is waiting for.
type job struct {
	Options  Options
	Settings config.Undo
	Project  string
}

func jobsDir(store session.Store) string { return filepath.Join(store.Dir, "undo", "jobs") }

// portableOptions give the same guard in a process that starts elsewhere.
func (g *Guard) portableOptions() Options {
	options := g.given
	options.Dir = g.dir
	for _, file := range []*string{&options.ConfigFile, &options.PolicyFile} {
		if *file != "" {
			*file = absolute(*file)
		}
	}
	return options
}

// of returns the guard of a project, whose files may exclude other things than this one's.
func (g *Guard) of(project string) *Guard {
	if workspace.RealPath(project) == workspace.RealPath(g.Project.Root) {
		return g
	}
	options := g.portableOptions()
	options.Dir, options.Started = project, ""
	other := New(options)
	other.TidyCommand = g.TidyCommand
	return other
}

func (g *Guard) startBackground(project string) {
	own := g.of(project)
	data, _ := json.Marshal(job{own.portableOptions(), own.Undo(), project}) // these always encode
	if atomicfile.WriteState(filepath.Join(jobsDir(g.Store), session.Key(project)), data) == nil {
		_ = vault.Detach(g.TidyCommand) // the next event tries again
	}
}

// Tidy does the jobs that hooks have left. Without any, it does nothing.
func Tidy(ctx context.Context) (failures error) {
	dir := jobsDir(session.Open())
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		var j job
		file := filepath.Join(dir, entry.Name())
		data, _ := atomicfile.Read(file)
		isUnfinished := entry.Name()[0] == '.'
		// Whoever removes it, does it. On Windows that can be two processes, which then take turns at the store's locks.
		if !isUnfinished && os.Remove(file) == nil && json.Unmarshal(data, &j) == nil {
			failures = errors.Join(failures, j.run(ctx))
		}
	}
	return failures
}

func (j job) run(ctx context.Context) error {
	g := New(j.Options)
	store := g.timelineOf(j.Project, j.Settings)
	hasNewExclusions := store.HasNewExclusions(j.Project)
	failures := errors.Join(store.Finish(ctx, j.Project), store.Tidy(ctx))
	if !hasNewExclusions {
		return failures
	}
	// They may hold for other projects too, which each one's own configuration says.
	projects, err := store.Projects(ctx)
	for _, name := range projects {
		if project := string(name); project != j.Project {
			own := g.of(project)
			failures = errors.Join(failures, own.timelineOf(project, own.Undo()).PurgeExcluded(ctx, project))
		}
	}
	return errors.Join(failures, err)
}
