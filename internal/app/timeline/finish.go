package timeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/vault"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Finish does in the background what a project's hooks had no time for: the look after a call, the rest of the copies,
// large packs, and the purge of what has been excluded since it was saved. It holds the project's lock for one look at
// a time, so that the next hook gets its turn.
func (s *Store) Finish(ctx context.Context, project string) error {
	quiet := *s
	quiet.Background = nil
	p := quiet.project(Name(workspace.RealPath(project)))
	if !p.exists() {
		return nil
	}
	return errors.Join(p.lookUntilDone(ctx), p.storeSlowly(ctx), p.lookUntilDone(ctx), quiet.PurgeExcluded(ctx, project))
}

// lookUntilDone takes the looks that are due, and more for as long as each stores some of the small files that are left.
func (p project) lookUntilDone(ctx context.Context) error {
	for before := -1; ctx.Err() == nil; {
		st, err := p.readState()
		if err != nil {
			return err
		}
		left := st.leftForLackOfTime()
		hasEnded := before < 0 && slices.ContainsFunc(st.Running, (*running).isDue)
		isSmall := func(path Name) bool { return st.Files[path].Size < largeFile }
		if !hasEnded && (len(left) == before || !slices.ContainsFunc(left, isSmall)) {
			return nil
		}
		before = len(left)
		err = p.update(string(p.root), func(w *writer) error {
			w.takeLook(scope{Areas: left}, terms{}) // they are not named, so that the limits of a sweep hold
			return w.commit()
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (st *state) leftForLackOfTime() (paths []Name) {
	for path, file := range st.Files {
		if file.Missing == outOfTime && !file.Scratch {
			paths = append(paths, path)
		}
	}
	return paths
}

// storeSlowly stores the large files that could not be held, and the large packs. It keeps out eviction and others of
// its kind, but no hook.
func (p project) storeSlowly(ctx context.Context) (failures error) {
	for _, file := range []string{p.file("packing"), p.path("lock")} {
		short, cancel := context.WithTimeout(ctx, p.Budget)
		lock, err := takeLock(short, file, file == p.file("packing"))
		if cancel(); err != nil {
			return nil // another process is at it, or the next look asks again
		}
		defer func() { _ = lock.Unlock() }()
	}
	st, stateErr := p.readState()
	v, vaultErr := p.openVault()
	if err := errors.Join(stateErr, vaultErr); err != nil {
		return err
	}
	for _, path := range st.leftForLackOfTime() {
		if file := st.Files[path].Version; file.Size >= largeFile && !p.excludes(string(path)) {
			failures = errors.Join(failures, p.copySlowly(ctx, v, path, file))
		}
	}
	done := pathSet{}
	for _, root := range slices.Sorted(maps.Keys(st.Areas)) {
		job, isDue := (&writer{project: p, state: st}).packJob(root)
		if isDue && st.Histories[job.repo.Common].Slow && !done[job.repo.Common] {
			done[job.repo.Common] = true
			failures = errors.Join(failures, p.packSlowly(ctx, v, job))
		}
	}
	return failures
}

// copySlowly counts the copy only if the file is still as the state has it.
func (p project) copySlowly(ctx context.Context, v *vault.Vault, path Name, file Version) error {
	if !file.LooksLike(lstat(path)) {
		return nil
	}
	content, err := openOnDisk(path, file)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	p.limitToBulk(v, bulkShare)
	id, err := v.Put(ctx, content)
	if err != nil || !file.LooksLike(lstat(path)) {
		return err
	}
	return p.update(string(p.root), func(w *writer) error {
		if known := w.Files[path]; known.Missing == outOfTime && known.LooksLike(file) {
			known.Content, known.Missing, known.Racy = id, "", false
			w.Files[path] = known
		}
		return w.commit()
	})
}

func (p project) packSlowly(ctx context.Context, v *vault.Vault, job packJob) error {
	id, packErr := job.run(ctx, p.Store, v)
	return p.update(string(p.root), func(w *writer) error {
		if h := w.Histories[job.repo.Common]; h != nil {
			job.conclude(h, id, packErr)
		}
		return w.commit()
	})
}

// CatchUp takes a look before the timeline is read, so that it has what has happened since the last call.
// paths are more files to look at, if the timeline knows them.
func (s *Store) CatchUp(project string, paths []string) error {
	if s.Elsewhere != nil {
		s = cmp.Or(s.Elsewhere(project), s)
	}
	if err := s.convert(context.Background()); err != nil {
		return err
	}
	s.catchUpOnDatabases(project)
	return s.update(project, func(w *writer) error {
		where := scope{Areas: realEntries(paths)}
		for _, call := range w.Running {
			where = where.with(call.scope)
		}
		if _, _, isSwept := nearest(w.Areas, w.root); isSwept {
			where.Tops = append(where.Tops, w.root)
		}
		where.Areas = append(where.Areas, w.root)
		w.takeLook(where.with(scope{}), terms{})
		return w.commit()
	})
}
