package timeline

import (
	"context"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/gitrepo"
	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// Each pack of a chain builds on those before it, so none can go by itself. Instead, one new pack takes the place of
// them all. It has what the state and the log still refer to, less what has been pushed or is to be left out.

// repacked is a pack that can replace the start of a chain.
type repacked struct {
	replaces []pack
	// content is "" if none of their objects is needed.
	content vault.ID
	// isLost is set if they go though they are needed, so that the next look must begin a new chain.
	isLost bool
}

// compactPacks repacks the chains that are long, or may hold what has expired. One that git cannot repack stays.
func (r *ledger) compactPacks(ctx context.Context, v *vault.Vault) {
	const longestChain = 50
	for common, h := range r.Histories {
		if len(h.Packs) > longestChain || len(h.Packs) > 0 && h.Packs[0].Time.Before(r.cutoff()) {
			_ = r.repack(ctx, v, common, func(Name) bool { return false })
		}
	}
}

// repack prepares a pack without the files that are left out. It leaves the timeline as it is.
func (r *ledger) repack(ctx context.Context, v *vault.Vault, common Name, isLeftOut func(Name) bool) error {
	h, roots := r.Histories[common], r.workTreesOf(common)
	tips := r.tipsInUse(common, isLeftOut)
	result := repacked{replaces: slices.Clone(h.Packs)}
	if len(tips) == 0 || len(roots) == 0 {
		r.repacked[common] = result
		return nil
	}
	reader := newReader(v, r.Histories)
	defer reader.Close()
	git := reader.withPacks(ctx, Repo{roots[0], common}, tips[0])
	// Only what the chain has may go in: the repository may still have a file that an earlier purge took out.
	stored, err := git.AddedObjects(ctx)
	if err != nil {
		return err
	}
	objects, err := git.ObjectsBeyond(ctx, tips, h.Remote, func(path string) bool {
		relative, _ := filepath.Rel(string(roots[0]), path)
		return slices.ContainsFunc(roots, func(root Name) bool { return isLeftOut(root.child(relative)) })
	})
	objects = slices.DeleteFunc(objects, func(line string) bool {
		id, _, _ := strings.Cut(line, " ")
		return !stored[id]
	})
	if err == nil && len(objects) > 0 {
		err = git.Pack(ctx, objects, func(pack io.Reader) (err error) {
			result.content, err = v.Put(ctx, pack)
			return err
		})
	}
	if err == nil {
		r.repacked[common] = result
	}
	return err
}

// workTreesOf lists the folders in which a repository is or was checked out.
func (r *ledger) workTreesOf(common Name) []Name {
	roots := pathSet{}
	for root, a := range r.Areas {
		if a.Git != nil && a.Git.Common == common {
			roots[root] = true
		}
	}
	for _, c := range changesIn(r.events) {
		if c.Repo.Common == common {
			roots[c.Repo.Root] = true
		}
	}
	return slices.Sorted(maps.Keys(roots))
}

// tipsInUse lists the commits and blobs of a repository that the timeline refers to.
func (r *ledger) tipsInUse(common Name, isLeftOut func(Name) bool) []string {
	h := r.Histories[common]
	tips, unwanted := slices.Concat(h.Packed, h.Orphans, tipsOf(h, &workTree{})), map[string]bool{"": true}
	addBlobs := func(path Name, blobs ...string) {
		tips = append(tips, blobs...)
		for _, blob := range blobs {
			unwanted[blob] = unwanted[blob] || isLeftOut(path)
		}
	}
	for _, a := range r.Areas {
		if a.Git != nil && a.Git.Common == common {
			tips = append(tips, a.Git.Commit)
			for path, staged := range a.Git.Staged {
				addBlobs(path, gitrepo.Entry(staged.Index).Blobs()...)
			}
		}
	}
	for _, c := range changesIn(r.events) {
		switch {
		case c.Repo.Common != common:
		case c.Kind == FileChange:
			addBlobs(c.Name, c.Before.Blob, c.After.Blob)
		case c.Kind == IndexChange:
			addBlobs(c.Name, slices.Concat(gitrepo.Entry(c.Was).Blobs(), gitrepo.Entry(c.Became).Blobs())...)
		default:
			tips = append(tips, string(c.Was), string(c.Became))
		}
	}
	slices.Sort(tips)
	return slices.DeleteFunc(slices.Compact(tips), func(tip string) bool { return unwanted[tip] || strings.HasPrefix(tip, "refs/") })
}

// adoptRepacked puts the new packs in the place of the old. Those that have been added since stay.
func (r *ledger) adoptRepacked(v *vault.Vault) {
	for common, result := range r.repacked {
		h := r.Histories[common]
		if h == nil || result.content != "" && !v.Has(result.content) {
			continue
		}
		h.Packs = slices.DeleteFunc(h.Packs, func(p pack) bool {
			return slices.ContainsFunc(result.replaces, func(old pack) bool { return old.Content == p.Content })
		})
		if result.isLost {
			h.Packed = nil
		}
		if r.isEdited = true; result.content != "" {
			h.Packs = slices.Insert(h.Packs, 0, pack{result.content, time.Now().UTC()})
		}
	}
}
