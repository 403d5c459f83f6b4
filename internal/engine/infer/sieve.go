package infer

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// narrowTrees says what a program leaves out of the folders that it reads. A search that names none reads its own.
func (e *Effects) narrowTrees(call *tools.Invocation) {
	readsTree := func(use effect.Use) bool { return use.Op == effect.ReadTree }
	isSearch := isLikeRipgrep(call) && !call.Has("--files|--type-list") || isGrep(call) && call.Has("-r")
	if isSearch && !slices.ContainsFunc(e.Uses, readsTree) {
		here := effect.Use{Op: effect.ReadTree, File: argv.Word{Text: "."}, Sieve: sieveOf(call)}
		here.Sieve.PrefersInput = isLikeRipgrep(call)
		e.Uses = append(e.Uses, here)
		return
	}
	for i, use := range e.Uses {
		if readsTree(use) {
			e.Uses[i].Sieve = sieveOf(call)
		}
	}
}

func isGrep(call *tools.Invocation) bool {
	return slices.Contains([]string{"grep", "egrep", "fgrep", "zgrep"}, call.Tool.Name)
}

func isLikeRipgrep(call *tools.Invocation) bool {
	return call.Tool.Name == "rg" || call.Tool.Name == "ag"
}

func sieveOf(call *tools.Invocation) (sieve effect.Sieve) {
	globs := func(option string) (all []string) {
		for _, word := range call.Values(option) {
			all = append(all, hole.Show(word.Text))
		}
		return all
	}
	sieve.Skip = globs("--exclude|--exclude-dir|--ignore-dir")
	switch {
	case isGrep(call):
		sieve.Only = globs("--include")
	case isLikeRipgrep(call):
		unrestricted := 0 // -u takes in what is ignored, and -uu what is hidden too
		for _, option := range call.Options {
			if option.Is("-u") {
				unrestricted++
			}
		}
		sieve.SkipsIgnored = unrestricted < 1 && !call.Has("--no-ignore|--no-ignore-vcs")
		sieve.SkipsHidden = unrestricted < 2 && !call.Has("--hidden")
		for _, glob := range globs("--glob|--iglob") {
			sieve.Add(glob)
		}
		for _, name := range globs("--type") {
			sieve.AddType(name)
		}
		for _, name := range globs("--type-not") {
			sieve.Skip = append(sieve.Skip, "*."+name)
		}
	}
	return sieve
}
