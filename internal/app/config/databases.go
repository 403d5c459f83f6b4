package config

import "slices"

// Databases holds the setting undo.databases.
type Databases struct {
	// Saved says whether development databases are saved at all.
	Saved bool
	// Servers are those that are vouched for, as host:port or the path of a socket.
	Servers []string
}

// Databases returns the setting, which only trusted files can change.
func (c *Config) Databases() Databases {
	d := Databases{Saved: true}
	for _, s := range c.Sources {
		if s.File.Undo == nil || s.File.Undo.Databases == nil {
			continue
		}
		if version := c.inEffect(s); version != nil && version.File.Undo != nil && version.File.Undo.Databases != nil {
			d.Saved, d.Servers = *version.File.Undo.Databases, append(d.Servers, version.File.Undo.Servers...)
		}
	}
	// The system's policy file is the first, and has the last word.
	for _, floor := range slices.Backward(c.floors) {
		if given := floor.source.File.Undo; given != nil && given.Databases != nil && len(floor.source.Problems) == 0 {
			d.Saved = *given.Databases
		}
	}
	return d
}
