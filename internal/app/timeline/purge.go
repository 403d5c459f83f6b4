package timeline

import (
	"context"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Purge deletes a project's timeline and the copies that others have of its files, and returns how many calls it had.
// Given paths, it deletes every copy of those files instead, in all projects and under any name, and returns how many
// versions there were.
func (s *Store) Purge(ctx context.Context, project string, paths []string) (count int, err error) {
	if err := s.convert(ctx); err != nil {
		return 0, err
	}
	if len(paths) > 0 {
		// A write to a link lands on its target.
		return s.purgeFiles(ctx, newPathSet(realEntries(paths), resolved(paths, workspace.RealPath)), Purged)
	}
	p := s.project(Name(workspace.RealPath(project)))
	if err := p.settle(ctx); err != nil {
		return 0, err
	}
	err = s.clear(ctx, func(c *clearing) error {
		return c.apply(ctx, func() {
			if r := c.ledgers[fileName(string(p.root))]; r != nil {
				count, r.state, r.events = r.countCalls(), &state{}, nil
			}
			for _, r := range c.ledgers {
				if !Within(r.root, p.root) { // a project below it keeps what is its own
					r.purgeFolder(p.root)
				}
			}
		})
	})
	return count, err
}

// purgeFolder drops the copies of the files and repositories in a folder.
func (r *ledger) purgeFolder(dir Name) {
	r.forget(Purged, func(path Name, _ vault.ID) bool { return Within(path, dir) })
	for common, h := range r.Histories {
		if Within(common, dir) && len(h.Packs) > 0 {
			h.Packs, h.Packed, r.isEdited = nil, nil, true
		}
	}
}

func (r *ledger) countCalls() (count int) {
	for _, e := range r.events {
		if e.Start != nil {
			count++
		}
	}
	return count
}

func (s *Store) purgeFiles(ctx context.Context, paths pathSet, reason Reason) (count int, err error) {
	isPurged := func(path Name) bool { return paths.covers(path) || paths[DatabaseOf(path)] }
	err = s.clear(ctx, func(c *clearing) error {
		for _, r := range c.ledgers {
			r.repackWithout(ctx, c.vault, isPurged, func(root Name) bool {
				return paths.covers(root) || paths.hasBelow(root)
			})
		}
		return c.apply(ctx, func() {
			doomed := map[vault.ID]bool{}
			for _, r := range c.ledgers {
				r.forget(reason, func(path Name, id vault.ID) bool {
					if isPurged(path) {
						doomed[c.vault.Canonical(id)] = true
					}
					return isPurged(path)
				})
			}
			count = len(doomed)
			for _, r := range c.ledgers {
				r.forget(reason, func(_ Name, id vault.ID) bool { return doomed[c.vault.Canonical(id)] })
				r.forgetCommands(isPurged)
			}
		})
	})
	return count, err
}

// forgetCommands takes out the commands that named a file and wrote to it, since they may spell out its text.
func (r *ledger) forgetCommands(isPurged func(Name) bool) {
	written := map[string]Name{}
	for _, c := range changesIn(r.events) {
		if c.Kind == FileChange && c.After.Size > 0 && len(c.Named) > 0 && isPurged(c.Name) {
			for _, id := range c.Named {
				written[id] = c.Name
			}
		}
	}
	for _, e := range r.events {
		if path, isWriter := written[e.ID]; isWriter && e.Start != nil && e.Start.Undoes == nil {
			e.Start.Command, r.isEdited = Withheld(string(path)), true
		}
	}
}

// Withheld stands for a command that writes to a file of which no copy is wanted.
func Withheld(path string) string { return "(a write to " + Name(path).base() + ")" }

func (set pathSet) hasBelow(dir Name) bool {
	for path := range set {
		if Within(path, dir) {
			return true
		}
	}
	return false
}

// repackWithout takes files out of the packs of the work trees that may have had them. A chain that git cannot repack
// goes whole.
func (r *ledger) repackWithout(ctx context.Context, v *vault.Vault, isLeftOut, isAffected func(Name) bool) {
	for common, h := range r.Histories {
		if len(h.Packs) == 0 || !slices.ContainsFunc(r.workTreesOf(common), isAffected) {
			continue
		}
		if err := r.repack(ctx, v, common, isLeftOut); err != nil && ctx.Err() == nil {
			r.repacked[common] = repacked{replaces: slices.Clone(h.Packs), isLost: true}
		}
	}
}

// PurgeExcluded takes out the copies that were made before the exclusions were what they are now: all those of the
// project's timeline, and those that other timelines have of its files.
func (s *Store) PurgeExcluded(ctx context.Context, project string) error {
	if !s.HasNewExclusions(project) {
		return nil
	}
	p := s.project(Name(workspace.RealPath(project)))
	return p.clear(ctx, func(c *clearing) error {
		own := c.ledgers[fileName(string(p.root))]
		if own == nil {
			return nil
		}
		isExcludedIn := func(r *ledger) func(Name) bool {
			return func(path Name) bool { return (r == own || Within(path, p.root)) && p.excludes(string(path)) }
		}
		for _, r := range c.ledgers {
			r.repackWithout(ctx, c.vault, isExcludedIn(r), func(tree Name) bool { return r == own || Within(tree, p.root) })
		}
		return c.apply(ctx, func() {
			for _, r := range c.ledgers {
				isExcluded := isExcludedIn(r)
				r.forget(Excluded, func(path Name, _ vault.ID) bool { return isExcluded(path) })
				r.forgetCommands(isExcluded)
			}
			own.Exclusions, own.isEdited = p.ExclusionsKey, true
		})
	})
}

// HasNewExclusions reports whether a timeline may have copies of files that have been excluded since.
func (s *Store) HasNewExclusions(project string) bool {
	if s.ExclusionsKey == "" {
		return false
	}
	st, err := s.project(Name(workspace.RealPath(project))).readState()
	return err == nil && s.hasNewExclusions(st)
}

func (s *Store) hasNewExclusions(st *state) bool {
	return s.ExclusionsKey != "" && st.Exclusions != s.ExclusionsKey
}
