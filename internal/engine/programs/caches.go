package programs

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// cacheQuestions are the commands that print nothing but the folder of their tool's cache.
var cacheQuestions = []string{
	"go env GOCACHE", "go env GOMODCACHE", "npm config get cache", "npm get cache", "yarn cache dir", "pnpm store path",
	"yarn config get cacheFolder", "bun pm cache", "pip cache dir", "python -m pip cache dir", "uv cache dir",
	"poetry config cache-dir", "pdm config cache_dir", "composer config cache-dir",
	"composer config --global cache-dir", "composer config -g cache-dir", "brew --cache", "cypress cache path",
	"ccache --get-config cache_dir", "ccache -k cache_dir", "helm env HELM_CACHE_HOME",
}

// namesCache reports whether the program prints where its cache is, and the line has not put that somewhere else.
func (p *program) namesCache() bool {
	unversioned := strings.TrimRight(p.name, "0123456789.")
	if p.Remote || !slices.Contains(cacheQuestions, unversioned+" "+argv.Joined(p.args())) {
		return false
	}
	pairs, _ := p.Environ()
	return !slices.ContainsFunc(pairs, func(pair string) bool {
		return glob.MatchAny([]string{"*cache*=*", "*store*=*"}, strings.ToLower(pair))
	})
}
