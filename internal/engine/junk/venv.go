package junk

import (
	"slices"
	"strings"
)

// environmentNames are all that venv, virtualenv, uv and the packages in it put at the top of a virtual environment.
var environmentNames = []string{
	"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc", "man", ".gitignore", ".lock",
	"cachedir.tag", ".ds_store",
}

// IsOnlyEnvironment reports whether a Python virtual environment has nothing else in its folder, as it has after
// `python -m venv .`. list returns the names in one of its folders.
func IsOnlyEnvironment(names []string, list func(folder string) []string) bool {
	programFolders := 0
	for _, name := range names {
		switch lower := strings.ToLower(name); {
		case !slices.Contains(environmentNames, lower):
			return false
		case lower == "bin", lower == "scripts": // an environment has one or the other
			programFolders++
		case lower == "lib" && len(slices.DeleteFunc(list(name), IsJunk)) > 1: // it has only python3.N, or site-packages
			return false
		}
	}
	return programFolders <= 1
}
