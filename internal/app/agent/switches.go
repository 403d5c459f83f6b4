package agent

import (
	"slices"
	"strings"
)

// Switch is a setting that turns hooks off when it has the value Off.
type Switch struct {
	Key, Off string
	// Listed is set if the setting is a list, and Off one of its items.
	Listed bool
	// Managed is set for one that counts only in managed settings, and leaves the hooks there on.
	Managed bool
	// Files hold it, the weakest first, if the files that hold the hooks do not.
	// Each begins with "~/", or is relative to the project.
	Files []string
}

// SwitchPatterns returns globs for a text that turns a client's hooks off, once its spaces and quotes are removed.
func SwitchPatterns() (globs []string) {
	for _, d := range descriptions {
		for _, s := range d.Switches {
			value := s.Off
			if s.Listed {
				value = "*" + value
			}
			glob := "*" + strings.ReplaceAll(s.Key, ".", "*") + "[:=]" + value + "*"
			if !s.Managed && !slices.Contains(globs, glob) {
				globs = append(globs, glob)
			}
		}
	}
	return globs
}

// SwitchFiles returns the catalog's globs for the files that can switch hooks off, and are otherwise free to change.
func SwitchFiles() (globs []string) {
	for _, d := range descriptions {
		for _, s := range d.Switches {
			for _, file := range s.Files {
				if !strings.HasPrefix(file, "~/") {
					file = "*/" + file
				}
				globs = append(globs, file)
			}
		}
	}
	return globs
}
