// Package config finds the configuration files, merges them, and decides a call by them.
package config

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Layer is whose file a source is.
type Layer string

// The layers, in the order in which they are read.
const (
	// Organisation is a policy file, whose rules and settings are a floor for the other layers.
	Organisation Layer = "policy"
	User         Layer = "user"
	Shared       Layer = "shared"
	Local        Layer = "local"
)

const (
	projectDir  = ".shellbrake"
	guardianDir = ".claude/guardian"
	localFile   = "config.local.yml"
)

// InProject reports whether the layer's files are kept in the project.
func (l Layer) InProject() bool { return l == Shared || l == Local }

// Source is one place where a file may be.
type Source struct {
	Path  string
	Layer Layer
	Found bool
	// Problems make the file untrusted, so that a half-read one cannot loosen anything.
	Problems []schema.Problem
	// Warnings are about entries that are ignored, while the rest of the file counts in full.
	Warnings []schema.Problem
	File     schema.File

	text []byte
	// origin and folder are set for a project's file. The folder is the one in which it is found.
	origin
	folder string
	// confirmed is the version that the person has written or trusted: the source itself, an earlier one, or nil.
	confirmed *Source
	// isGuardians is set for a file of claude-code-guardian's.
	isGuardians bool
	// tools holds, for guard-and-guide's rules, the tools that each one names.
	tools map[string][]string
}

// Lookup says where to look.
type Lookup struct {
	Home    string
	Project workspace.Project
	// Started is the directory that the agent was started in, or "".
	Started string
	// Explicit is the file given with --config, which takes the place of the user's file of its format.
	Explicit string
	// PolicyFiles are the system's policy file, which may be missing, and then any that must be there.
	PolicyFiles []string
	// Store holds what the person has trusted.
	Store session.Store
	Facts *workspace.Workspace
}

// Config is everything that was found.
type Config struct {
	Sources []*Source
	// All is the policy of every file, trusted or not.
	All *Policy

	place              Lookup
	floors             []floor
	confirmed, trusted *Policy
}

// UserFile returns the user's own configuration file, which may be missing.
func UserFile(home string) string {
	base := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(base) {
		base = filepath.Join(home, ".config")
	}
	own := cmp.Or(os.Getenv("SHELLBRAKE_CONFIG"), filepath.Join(base, "shellbrake"))
	if !IsYAML(own) {
		own = filepath.Join(own, "config.yml")
	}
	return own
}

// addUserFiles reads guard-and-guide's file, claude-code-guardian's and shellbrake's own.
func (c *Config) addUserFiles() {
	home, explicit := c.place.Home, c.place.Explicit
	guardAndGuide := filepath.Join(home, ".config", "guard-and-guide", "rules.toml")
	guardian := cmp.Or(os.Getenv("CLAUDE_CODE_GUARDIAN_CONFIG"), filepath.Join(home, ".config", "claude-code-guardian"))
	own := UserFile(home)
	if IsYAML(explicit) {
		own = explicit
	} else if explicit != "" {
		guardAndGuide = explicit
	}
	guardians := c.read(filepath.Join(guardian, "config.yml"), User)
	guardians.isGuardians = true
	c.Sources = append(c.Sources, c.read(guardAndGuide, User), guardians, c.read(own, User))
}

// IsYAML reports whether a file has shellbrake's format, and not guard-and-guide's.
func IsYAML(file string) bool {
	extension := strings.ToLower(filepath.Ext(file))
	return extension == ".yml" || extension == ".yaml"
}

// Load reads every file that is there. It cannot fail: what is wrong with a file is among its Problems.
func Load(place Lookup) *Config {
	c := &Config{place: place}
	for _, file := range place.PolicyFiles {
		c.Sources = append(c.Sources, c.read(file, Organisation))
	}
	c.addUserFiles()

	roots := []string{place.Project.Root}
	if place.Started != "" && place.Started != place.Project.Root && place.Started != place.Project.Main {
		roots = append(roots, place.Started)
	}
	for _, layer := range [...]Layer{Shared, Local} {
		name := "config.yml"
		if layer == Local {
			name = localFile
		}
		for _, root := range roots {
			for _, dir := range [...]string{guardianDir, projectDir} {
				c.addProjectFile(root, dir, name, layer)
			}
		}
	}
	c.All = mergeAndCheck(c.Sources)
	for _, s := range c.Sources {
		if s.Layer == Organisation && (s.Found || len(s.Problems) > 0) {
			c.floors = append(c.floors, newFloor(s))
		}
	}
	if c.floors != nil { // a floor depends on its file's problems, which only the first merge has found
		c.All = merge(c.Sources, c.floors)
	}
	c.loadTrust()
	c.confirmed = c.policyOf(func(s *Source) *Source { return s.confirmed })
	return c
}

func (c *Config) addProjectFile(root, dir, base string, layer Layer) {
	project, name := c.place.Project, filepath.Join(dir, base)
	source := c.read(filepath.Join(root, name), layer)
	// A linked worktree has no copy of the files that git does not track.
	if !source.Found && root == project.Root && project.Main != root {
		if main := c.read(filepath.Join(project.Main, name), layer); main.Found {
			source = main
		}
	}
	source.folder, source.isGuardians = root, dir == guardianDir
	if source.Found {
		source.origin = c.originOf(root, name)
	}
	c.Sources = append(c.Sources, source)
}

const maxFile = 1 << 20

func (c *Config) read(path string, layer Layer) *Source {
	s := &Source{Path: path, Layer: layer}
	required := path == c.place.Explicit || slices.Index(c.place.PolicyFiles, path) > 0
	file, err := workspace.OpenRegular(path)
	if !required && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)) {
		return s
	}
	s.Found = !errors.Is(err, fs.ErrNotExist)
	if err == nil {
		defer file.Close()
		s.text, err = io.ReadAll(io.LimitReader(file, maxFile+1))
	}
	switch {
	case err != nil:
		s.Problems = []schema.Problem{{File: path, Cause: "cannot be read: " + errors.Unwrap(err).Error()}}
	case len(s.text) > maxFile:
		s.Problems = []schema.Problem{{File: path, Cause: "is larger than 1 MiB"}}
	case IsYAML(path), layer == Organisation:
		s.File, s.Problems = schema.Decode(path, s.text)
	default:
		s.decodeTOML(s.text)
	}
	return s
}

// Problems lists what is wrong with the files.
func (c *Config) Problems() (all []schema.Problem) {
	for _, source := range c.Sources {
		all = append(all, source.Problems...)
	}
	return all
}

// Warnings lists the entries that are ignored, such as those for a rule that this version does not have.
func (c *Config) Warnings() (all []schema.Problem) {
	for _, source := range c.Sources {
		all = append(all, source.Warnings...)
	}
	return all
}
