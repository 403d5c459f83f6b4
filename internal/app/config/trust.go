package config

// Trust is of content. `shellbrake trust` stores the text of a project's files, and the stored text is what may loosen
// the guard. A file that has changed since then counts twice: as it was trusted, and as it is now, where that is
// stricter. So what the person agreed to goes on working, while what a pull or a checkout adds can only tighten.
//
// A local file that git does not track is most likely the person's own, and may lift a stop as it is. It may also
// have come in an archive, so a change in it is announced, and it approves nothing until it is trusted.

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// origin identifies a project's file, in whichever worktree it is read.
type origin struct {
	// project is the real path of the main checkout, and name the file's path from the root.
	project, name string
}

func (c *Config) originOf(root, name string) origin {
	project := c.place.Facts.FindProject(root, "")
	below, _ := filepath.Rel(project.Root, filepath.Join(root, name)) // both are absolute
	return origin{workspace.RealPath(project.Main), filepath.ToSlash(below)}
}

func (s *Source) isSound() bool { return len(s.Problems) == 0 }

// loadTrust finds the confirmed version of each file. It needs their problems.
func (c *Config) loadTrust() {
	c.carryOver(workspace.RealPath(c.place.Project.Main)) // even with no file, or the first to appear would be trusted
	for _, s := range c.Sources {
		switch {
		case !s.isSound():
		case !s.Found, !s.Layer.InProject(), c.carryOver(s.project):
			s.confirmed = s
		default:
			s.confirmed = c.trustedVersion(s)
		}
	}
}

// carryOver turns trust that was given to a whole folder into trust of its files as they are now.
// It reports whether there was such trust.
func (c *Config) carryOver(project string) bool {
	if !c.place.Store.TrustsFolder(project) {
		return false
	}
	texts := map[string][]byte{}
	for _, s := range c.Trustable() {
		if s.project == project {
			texts[s.name] = s.text
		}
	}
	_ = c.place.Store.Trust(project, texts) // failing that, it is tried again on the next call
	return true
}

func (c *Config) trustedVersion(s *Source) *Source {
	text, isTrusted := c.place.Store.TrustedTexts(s.project)[s.name]
	switch {
	case !isTrusted:
		return nil
	case bytes.Equal(text, s.text):
		return s
	}
	earlier := &Source{Path: s.Path, Layer: s.Layer, Found: true, isGuardians: s.isGuardians}
	if earlier.File, earlier.Problems = schema.Decode(s.Path, text); !earlier.isSound() {
		return nil
	}
	return earlier
}

// Trustable lists the project's files that Trust stores. One with an error is left out.
func (c *Config) Trustable() []*Source {
	return slices.DeleteFunc(slices.Clone(c.Sources), func(s *Source) bool {
		return !s.Found || !s.Layer.InProject() || !s.isSound()
	})
}

// Trust makes the project's files trusted as they were read. It takes effect with the next Load.
func (c *Config) Trust() (err error) {
	for _, s := range c.Trustable() {
		err = errors.Join(err, c.trustText(s.origin, s.text))
	}
	return err
}

func (c *Config) trustText(file origin, text []byte) error {
	texts := c.place.Store.TrustedTexts(file.project)
	texts[file.name] = text
	return c.place.Store.Trust(file.project, texts)
}

// Trusts reports whether a file, as it is now, may lift a stop. For a local file, it may run git.
func (c *Config) Trusts(s *Source) bool {
	return s.confirmed == s || s.isSound() && s.Layer == Local && !c.place.Facts.MayBeTracked(s.Path)
}

// inEffect returns the version of a file that may lift a stop, or nil. It may run git.
func (c *Config) inEffect(s *Source) *Source {
	switch {
	case s.confirmed == s || !c.Trusts(s):
		return s.confirmed
	case s.File.ReadOnly != nil: // under auto_approve, that is an approval
		limited := *s
		limited.File.ReadOnly = nil
		return &limited
	}
	return s
}

// Confirmed returns the policy of what the person has written or trusted. Only it can approve a call.
func (c *Config) Confirmed() *Policy { return c.confirmed }

// Trusted adds to Confirmed the local files that git does not track. It may run git.
func (c *Config) Trusted() *Policy {
	if c.trusted == nil {
		c.trusted = c.policyOf(c.inEffect)
	}
	return c.trusted
}

// policyOf merges one version of each file, leaving out those that have none.
func (c *Config) policyOf(versionOf func(*Source) *Source) *Policy {
	var versions []*Source
	for _, s := range c.Sources {
		if version := versionOf(s); version != nil {
			versions = append(versions, version)
		}
	}
	if slices.Equal(versions, c.Sources) {
		return c.All
	}
	return merge(versions, c.floors)
}
