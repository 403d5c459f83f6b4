package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// onlyReads reports whether a call leaves every file as it is, though it may run the project's own plugins.
func onlyReads(call *tools.Invocation, place Resolver) bool {
	if !call.SurelyFits(call.Tool.OnlyReads) {
		return false
	}
	switch {
	case call.Tool.Name == "ruff" && call.Operand(0) == "check":
		return !mayBeSetToFix(place, "pyproject.toml", "ruff.toml", ".ruff.toml", ".config/ruff/ruff.toml")
	case call.Tool.Name == "golangci-lint" && call.Operand(0) == "run":
		return !mayBeSetToFix(place, ".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json")
	}
	return true
}

// mayBeSetToFix reports whether a linter's settings, here or in a folder above such as the home, have it rewrite
// files unasked, or take more settings from elsewhere.
func mayBeSetToFix(place Resolver, names ...string) bool {
	const mostFolders = 6
	setting := regexp.MustCompile(`\bfix(-only)?"?\s*[=:]\s*true|\bextend\s*=`)
	for up := range mostFolders {
		if slices.ContainsFunc(names, func(name string) bool {
			return setting.MatchString(place.Text(strings.Repeat("../", up) + name))
		}) {
			return true
		}
	}
	return false
}
