package config

import (
	"cmp"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/schema"
)

const (
	defaultKeep = 7 * 24 * time.Hour
	// leastMaxSize is what a policy that demands saving, and names no size, accepts in place of the default.
	leastMaxSize = 1 << 30
)

// Undo holds the settings of the safety net, with the defaults filled in.
type Undo struct {
	Enabled bool
	// EnabledSet is whether a file has given Enabled.
	EnabledSet bool
	Keep       time.Duration
	// MaxSize caps the store, in bytes. If it is 0, the cap follows the disk.
	MaxSize int64
	// ProjectSize, unless it is 0, is the max_size of a project's file, which has no say over other projects' copies.
	ProjectSize int64
	// Exclude are globs for the files that are never saved.
	Exclude []string
}

// Undo returns the safety net's settings, which only trusted files can change.
func (c *Config) Undo() Undo {
	u := Undo{Enabled: true, Keep: defaultKeep}
	for _, s := range c.Sources {
		if s.File.Undo == nil {
			continue
		}
		if version := c.inEffect(s); version != nil && version.File.Undo != nil {
			u.apply(version.File.Undo, s.Layer)
		}
	}
	// The system's policy file is the first, and has the last word.
	for _, floor := range slices.Backward(c.floors) {
		if given := floor.source.File.Undo; given != nil {
			u.raiseTo(given, len(floor.source.Problems) == 0)
		}
	}
	return u
}

func (u *Undo) apply(given *schema.Undo, layer Layer) {
	if given.Enabled != nil {
		u.Enabled, u.EnabledSet = *given.Enabled, true
	}
	size := &u.MaxSize
	if layer.InProject() {
		size = &u.ProjectSize
	}
	u.Keep, *size = cmp.Or(given.Keep, u.Keep), cmp.Or(given.MaxSize, *size)
	u.Exclude = append(u.Exclude, given.Exclude...)
}

// raiseTo applies a policy file's settings. Only a file without faults can switch saving off.
func (u *Undo) raiseTo(floor *schema.Undo, sound bool) {
	u.Keep, u.MaxSize = max(u.Keep, floor.Keep), max(u.MaxSize, floor.MaxSize)
	if u.ProjectSize != 0 {
		u.ProjectSize = max(u.ProjectSize, floor.MaxSize)
	}
	switch {
	case floor.Enabled == nil:
	case *floor.Enabled: // excluding everything, or keeping it for a minute, would switch it off in all but name
		u.Enabled, u.EnabledSet, u.Exclude = true, true, floor.Exclude
		u.Keep = max(u.Keep, cmp.Or(floor.Keep, defaultKeep))
		for _, size := range []*int64{&u.MaxSize, &u.ProjectSize} {
			if floor.MaxSize == 0 && *size < leastMaxSize {
				*size = 0
			}
		}
	case sound: // the organisation wants no copies of its files
		u.Enabled, u.EnabledSet = false, true
	}
}
