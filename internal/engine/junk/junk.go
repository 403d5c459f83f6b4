// Package junk knows the names of files and folders that tools make and nobody keeps.
package junk

import "github.com/shellbrake/shellbrake/internal/base/glob"

var (
	generatedNames = []string{
		"node_modules", ".venv", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox",
		".nox", ".ipynb_checkpoints", "*.egg-info", ".eggs", ".hypothesis", ".next", ".nuxt", ".svelte-kit",
		".turbo", ".parcel-cache", ".vite", ".nyc_output", ".docusaurus", ".astro", ".sass-cache",
		".dart_tool", "__MACOSX", ".cc-writes",
	}
	usualNames = []string{
		"dist", "build", "target", "out", "coverage", "htmlcov", "tmp", "temp", ".tmp", ".cache", "cache",
		"venv", ".gradle", ".output", ".build", "_build", "_site", "obj", "bin", "Pods", "DerivedData",
		".terraform", ".angular", ".expo", "storybook-static", "test-results", "playwright-report",
		"cmake-build-*", "dist-*", "build-*", "bower_components", "vendor", "zig-out", ".zig-cache",
		".stack-work", "generated", "deps", ".vs", "TestResults",
	}
	leftoverNames = []string{
		"*.pyc", "*.pyo", "*.py[[]c*]", ".DS_Store", "._*", "Thumbs.db", "*.log", "*.tmp", "*.swp", "*.swo",
		"*~", "*.orig", "*.rej", "*.bak", "*.o", "*.class", "*.tsbuildinfo", "*.gcda", "*.gcno", ".coverage",
		".coverage.*", ".eslintcache", "*:Zone.Identifier",
	}
)

// IsGenerated reports whether a folder's name never means anything but output that a tool makes again.
func IsGenerated(name string) bool { return glob.MatchAny(generatedNames, name) }

// IsUsualOutput reports whether a folder's name usually means such output. It does if git ignores the folder too.
func IsUsualOutput(name string) bool { return glob.MatchAny(usualNames, name) }

// IsJunk reports whether a name is that of a generated folder, or of a file that editors and tools leave behind.
func IsJunk(name string) bool { return IsGenerated(name) || glob.MatchAny(leftoverNames, name) }
