package setup

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// CheckShared returns an error for a file that managed settings must not name: one that a single user can change,
// or that the others may be unable to read.
func (p Machine) CheckShared(file string) error {
	homes := []string{paths.Slashed(p.Home), "/home", "/root", "/Users", "/c/Users"}
	target, _ := filepath.EvalSymlinks(file) // a missing file is judged by its name
	isPersonal := func(home string) bool {
		return home != "/" && (paths.Within(paths.Slashed(file), home) || paths.Within(paths.Slashed(target), home))
	}
	if slices.ContainsFunc(homes, isPersonal) || p.IsTransient(file) {
		return fmt.Errorf("%s is in a home directory or a cache, and managed settings are for every user; "+
			"put it where only an administrator can write", file)
	}
	return nil
}
