package config

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/schema"
)

// Own returns shellbrake's own file of a layer, as opposed to a predecessor's. It may be missing.
func (c *Config) Own(layer Layer) *Source {
	var own *Source
	for _, s := range c.Sources {
		// A layer's own file is read last. That of the project's root comes before that of the agent's folder.
		if s.Layer == layer && (own == nil || filepath.Base(filepath.Dir(own.Path)) != projectDir || layer == User) {
			own = s
		}
	}
	// A linked worktree falls back on the main checkout's local file, so one made there serves them all.
	if layer == Local && !own.Found {
		return &Source{Path: filepath.Join(c.place.Project.Main, projectDir, localFile), Layer: Local, folder: own.folder}
	}
	return own
}

// IsProjectRule reports whether a rule is defined in the project's files, and not in the user's or the catalog.
func (c *Config) IsProjectRule(id string) bool {
	defines := func(r schema.Rule) bool { return r.ID == id && r.Type != "" }
	return catalog.Find(id) == nil && !slices.ContainsFunc(c.Sources, func(s *Source) bool {
		return !s.Layer.InProject() && slices.ContainsFunc(s.File.Rules, defines)
	})
}

// Edit replaces a file's text in one step. A missing file is empty, and a link to the file is kept.
// The change is the person's own, so the file is trusted afterwards unless it held something that was not.
func (c *Config) Edit(s *Source, change func(text string) (string, error)) error {
	before, err := atomicfile.Read(s.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	after, err := change(string(before))
	if err != nil {
		return err
	}
	if err := atomicfile.Write(s.Path, []byte(after), 0o644); err != nil {
		return err
	}
	wasTrusted := len(before) == 0 || s.confirmed == s && bytes.Equal(before, s.text)
	if s.Layer.InProject() && wasTrusted {
		file := cmp.Or(s.origin, c.originOf(s.folder, filepath.Join(projectDir, filepath.Base(s.Path))))
		if err := c.trustText(file, []byte(after)); err != nil {
			return err
		}
	}
	if s.Layer == Local && !s.Found {
		return c.ignoreLocalFile(filepath.Dir(s.Path))
	}
	return nil
}

// ignoreLocalFile keeps `git add -A` from committing the local file.
func (c *Config) ignoreLocalFile(dir string) error {
	if _, ignored := c.place.Facts.Git(dir, "check-ignore", localFile); ignored {
		return nil
	}
	list := filepath.Join(dir, ".gitignore")
	text, err := atomicfile.Read(list)
	switch {
	case errors.Is(err, fs.ErrNotExist): // it ignores itself too, so that the work tree stays clean
		return os.WriteFile(list, []byte(".gitignore\n"+localFile+"\n"), 0o644)
	case err != nil:
		return err
	}
	return atomicfile.Write(list, []byte(localFile+"\n"+string(text)), 0o644)
}
