package programs

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
)

// gitAsker is the part of detectors.Facts that the Files of a line may have too.
type gitAsker interface {
	Git(dir string, args ...string) (output string, ok bool)
}

// ask puts a question to the real git, and returns "" if it has no answer.
func (g gitProgram) ask(args ...string) string {
	git, canAsk := g.Disk.Files.(gitAsker)
	dir := g.repository()
	if !canAsk || g.Remote || !hole.None(dir) {
		return ""
	}
	if mode, _ := g.Disk.Files.Stat(dir); !mode.IsDir() {
		dir = "/" // the user's own settings hold in a directory that is yet to be made, too
	}
	output, _ := git.Git(dir, args...)
	return output
}

// workTree returns the top of the call's work tree, which the line may have made, or else its bare repository.
func (g gitProgram) workTree() string {
	byOption, _ := g.call().Value("--git-dir")
	if gitDir := cmp.Or(byOption, g.Getenv("GIT_DIR")); gitDir != "" && hole.None(gitDir) {
		return strings.TrimSuffix(paths.Resolve(g.dir, gitDir), "/.git")
	}
	for dir := g.dir; dir != path.Dir(dir); dir = path.Dir(dir) {
		_, isMade := g.remembered(dir, madeFromKey)
		if isMade || !g.Remote && (g.Disk.Exists(dir+"/.git") || g.isBare(dir)) {
			return dir
		}
	}
	return g.dir
}

func (g gitProgram) isBare(dir string) bool {
	return path.Base(dir) != ".git" && g.Disk.Exists(dir+"/HEAD") && g.Disk.IsDir(dir+"/objects")
}

// repository returns the folder in which git has the call's settings.
func (g gitProgram) repository() string {
	tree := g.workTree()
	if from, _ := g.remembered(tree, madeFromKey); len(from) > 0 {
		return from[0]
	}
	return tree
}

func (g gitProgram) localScope() string { return g.scopeOf(g.repository()) }

// scopeOf is the same for all the work trees of one repository.
func (g gitProgram) scopeOf(tree string) string {
	if g.Disk.Files == nil || g.Remote || !hole.None(tree) {
		return tree
	}
	return gitformat.DirsOf(tree, g.Disk.Files.ReadText).Common
}

// settings returns the values of a key: those in git's files as the line has left them, and then those of this call.
func (g gitProgram) settings(key string) []string { return append(g.stored(key), g.given(key)...) }

// setting returns the value that counts for a key that has only one, or "".
func (g gitProgram) setting(key string) string {
	values := g.settings(key)
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

func (g gitProgram) stored(key string) []string {
	if g.isChanged(key) {
		return append(g.storedIn(userScope, key), g.storedIn(g.localScope(), key)...)
	}
	return valuesOf(key, gitformat.ParseSettings(g.ask("config", "-z", "--list")))
}

// isChanged reports whether an earlier call on the line has set or unset a key.
func (g gitProgram) isChanged(key string) bool {
	_, forUser := g.remembered(userScope, key)
	_, forRepository := g.remembered(g.localScope(), key)
	return forUser || forRepository
}

func (g gitProgram) storedIn(scope, key string) []string {
	if values, changed := g.remembered(scope, key); changed {
		return values
	}
	file := "--local"
	if scope == userScope {
		file = "--global"
	}
	return valuesOf(key, gitformat.ParseSettings(g.ask("config", file, "--includes", "-z", "--list")))
}

// given returns the values from GIT_CONFIG_COUNT with its numbered variables, and then from -c and --config-env.
func (g gitProgram) given(key string) []string {
	const most = 100
	var settings []gitformat.Setting
	count, _ := strconv.Atoi(g.Getenv("GIT_CONFIG_COUNT")) // one that is not known sets none
	for i := range min(count, most) {
		n := strconv.Itoa(i)
		settings = append(settings, gitformat.NewSetting(g.Getenv("GIT_CONFIG_KEY_"+n), g.Getenv("GIT_CONFIG_VALUE_"+n)))
	}
	for _, option := range g.call().Options {
		if option.Is("-c|--config-env") && option.Next < len(g.front) {
			setting := gitformat.ParseSetting(option.Value.Text, "=")
			if option.Is("--config-env") {
				setting.Value = g.Getenv(setting.Value)
			}
			settings = append(settings, setting)
		}
	}
	return valuesOf(key, settings)
}

func valuesOf(key string, settings []gitformat.Setting) (values []string) {
	for _, setting := range settings {
		if setting.Key == key {
			values = append(values, setting.Value)
		}
	}
	return values
}

// branch returns the one that the call runs on, or "".
func (g gitProgram) branch() string {
	tree := g.workTree()
	switch names, _ := g.remembered(tree, currentBranchKey); {
	case slices.Equal(names, []string{infer.PreviousBranch}):
		return strings.TrimSpace(g.ask("rev-parse", "--abbrev-ref", infer.PreviousBranch))
	case len(names) > 0:
		return names[0]
	case g.Disk.Files == nil || g.Remote || !hole.None(tree):
		return ""
	}
	if name, known := gitformat.DirsOf(tree, g.Disk.Files.ReadText).Branch(g.Disk.Files.ReadText); known {
		return name
	}
	return strings.TrimPrefix(strings.TrimSpace(g.ask("symbolic-ref", "HEAD")), "refs/heads/")
}

// upstream returns the remote that a branch tracks, and the name of the branch there.
func (g gitProgram) upstream(branch string) (remote, name string) {
	if start, _ := g.remembered(g.localScope(), startKey+branch); len(start) == 2 {
		tracksByDefault := slices.Contains([]string{"", "true", "always"}, g.setting("branch.autosetupmerge"))
		if tracksByDefault && g.setting("remote."+start[0]+".url") != "" {
			return start[0], start[1]
		}
	}
	return g.setting("branch." + branch + ".remote"), strings.TrimPrefix(g.setting("branch."+branch+".merge"), "refs/heads/")
}
