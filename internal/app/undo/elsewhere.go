package undo

import (
	"path/filepath"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Elsewhere turns a plan into one that puts the old files below another folder and an old database under its name, and overwrites nothing.
// unreadable says why a file may not be copied, or returns "".
func (p *Plan) Elsewhere(dir string, unreadable func(timeline.Name) string) *Plan {
	dir = workspace.RealPath(dir)
	copies := &Plan{Selection: p.Selection, world: p.world, query: p.query, held: map[unit]hold{}}
	taken := map[timeline.Name]bool{}
	copies.query.Force, copies.Removes = false, false
	for _, it := range p.items {
		if it.Kind == timeline.DatabaseChange {
			if !taken[it.Name] && it.Dumps.Before.Exists() {
				taken[it.Name], copies.items = true, append(copies.items, copyOfDatabase(it, dir))
			}
			continue
		}
		below := strings.TrimPrefix(string(it.Name), filepath.VolumeName(string(it.Name)))
		if timeline.Within(it.Name, p.history.Project) {
			below = strings.TrimPrefix(string(it.Name), string(p.history.Project))
		}
		target := timeline.Name(filepath.Join(dir, below))
		isGitsOwn := it.IsOperationFile()
		if taken[target] || !it.Before.HasContent() || isGitsOwn {
			continue
		}
		taken[target] = true
		change := timeline.Change{Kind: timeline.FileChange, Name: target, Repo: it.Repo, Before: it.Before}
		own := ownUnit(&change)
		copies.items = append(copies.items, &item{Change: change, unit: own, entries: it.entries, origin: it.Name})
		if why := unreadable(it.Name); why != "" {
			copies.held[own] = hold{Blocked, why, own.subject}
		} else if now := p.present(target); now.Type != timeline.Absent && !p.sameContent(now, it.stored(it.Before)) {
			copies.held[own] = hold{Blocked, "a file is there already", own.subject}
		}
	}
	copies.settle()
	return copies
}

// Copy carries out a plan from Elsewhere. It replaces nothing, so there is nothing to save or to undo.
func (p *Plan) Copy() {
	p.carryOut()
	p.restoreDatabases("")
}
