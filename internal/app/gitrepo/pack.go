package gitrepo

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
)

// ObjectsBeyond lists the objects that some tips need and the others do not, less the files that are to be left out.
// Tips that the repository no longer has are passed over.
func (r Repo) ObjectsBeyond(ctx context.Context, tips, others []string, leftOut func(path string) bool) ([]string, error) {
	if len(tips) == 0 {
		return nil, nil
	}
	output, err := r.feed(ctx, lines(tips, negated(others)),
		"rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin")
	var objects []string
	for line := range strings.Lines(output) {
		line = strings.TrimSuffix(line, "\n")
		if _, path, _ := strings.Cut(line, " "); path == "" || !leftOut(r.absolute(path)) {
			objects = append(objects, line) // git compresses better when it knows the path
		}
	}
	return objects, err
}

// Pack hands a pack of objects to use, as a stream that ends in an error if the pack is not whole.
func (r Repo) Pack(ctx context.Context, objects []string, use func(io.Reader) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	reader, writer := io.Pipe()
	cmd := r.command(ctx, "pack-objects", "--stdout", "--quiet", "--delta-base-offset")
	cmd.Stdin, cmd.Stdout = lines(objects), writer
	cmd.WaitDelay = 0 // use may take its time
	go func() { _ = writer.CloseWithError(cmd.Run()) }()
	return errors.Join(use(reader), reader.Close())
}

// AddPack gives the repository the objects of a pack.
func (r Repo) AddPack(ctx context.Context, pack io.Reader) error {
	_, err := r.feed(ctx, pack, "index-pack", "--stdin")
	return err
}

// Holds reports whether the repository has these objects, and all that they refer to.
func (r Repo) Holds(ctx context.Context, ids []string) bool {
	if len(ids) == 0 {
		return true
	}
	_, err := r.feed(ctx, lines(ids), "rev-list", "--quiet", "--objects", "--stdin", "--not", "--all")
	return err == nil
}

// WithPacks returns a Repo that reads as if it still had the objects that fill adds to a temporary one, even if the
// real one has gone. The real one is not changed. sampleID is any of its ids.
func (r Repo) WithPacks(ctx context.Context, sampleID string, fill func(temporary Repo)) (_ Repo, release func(), err error) {
	dir, err := os.MkdirTemp("", workFolders)
	if err != nil {
		return r, func() {}, err
	}
	if err = initAt(ctx, dir, sampleID, "--bare"); err == nil {
		var temporary Repo
		temporary.CommonDir = dir
		fill(temporary)
		r.standIn = dir
	}
	return r, func() { _ = os.RemoveAll(dir) }, err
}

// AddedObjects lists those that WithPacks has added.
func (r Repo) AddedObjects(ctx context.Context) (map[string]bool, error) {
	var temporary Repo
	temporary.CommonDir = r.standIn
	output, err := temporary.git(ctx, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)")
	ids := map[string]bool{}
	for id := range strings.FieldsSeq(output) {
		ids[id] = true
	}
	return ids, err
}
