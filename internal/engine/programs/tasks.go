package programs

import (
	"cmp"
	"path"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/tasks"
)

// manifests is the disk as package tasks reads it.
type manifests struct {
	*disk.Disk
	process Process
}

// Read reports a file that is too long as code past the limit, and not as a runner without recipes.
func (m manifests) Read(file string) (string, bool) {
	text, ok := m.Disk.Read(file)
	if len(text) > disk.MaxText {
		m.process.With(Setup{File: file}).Enter(text)
		return "", false
	}
	return text, ok
}

// task follows a task runner into its recipes. It reports whether the call runs tasks.
func (p *program) task() bool {
	if p.tool == nil || !tasks.IsRunner(p.name) {
		return false
	}
	place := tasks.Caller{Dir: p.Dir, Files: manifests{p.Disk, p.Process}}
	place.Stdin, _ = p.Disk.Fill(p.Stdin)
	if p.Remote {
		place.Files = manifests{new(disk.Disk), p.Process}
	}
	recipes, handled := tasks.Find(p.call(), place)
	for _, recipe := range recipes {
		inside := p.with(Setup{
			Dir: recipe.Dir, Env: recipe.Env, EnvFiles: recipe.EnvFiles,
			File: recipe.File, Task: recipe.Name, Quiet: recipe.File != "",
		})
		if len(recipe.Words) > 0 {
			inside.Start(recipe.Words)
			continue
		}
		interpreter := path.Base(cmp.Or(recipe.Interpreter, "sh"))
		inside.runWith(interpreter, recipe.Code, append(argv.Of(interpreter), recipe.Args...))
	}
	if handled {
		p.Print(hole.Any)
	}
	return handled
}
