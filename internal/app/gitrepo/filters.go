package gitrepo

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// FiltersOff returns the options that keep git from running any filter. They hold for as long as SettingsChoice is the
// same, and the files that it returns do not change or appear. It returns no files if there is no telling, since the
// settings include others.
func (r Repo) FiltersOff(ctx context.Context) (options, files []string, err error) {
	listed, err := r.git(ctx, "config", "-z", "--list", "--show-origin")
	if err != nil {
		return nil, nil, err
	}
	var settings []gitformat.Setting
	files, includes := r.usualSettingsFiles(), false
	for items := fields(listed); len(items) >= 2; items = items[2:] { // the origin, and then the setting
		setting := gitformat.ParseSetting(items[1], "\n")
		settings, includes = append(settings, setting), includes || strings.HasPrefix(setting.Key, "include")
		if file, isInFile := strings.CutPrefix(items[0], "file:"); isInFile { // or else it is from -c or the environment
			files = append(files, file)
		}
	}
	if options, err = workspace.FiltersOff(settings, "required=false"); includes {
		return options, nil, err
	}
	for i, file := range files {
		if !filepath.IsAbs(file) {
			files[i] = r.absolute(file)
		}
	}
	slices.Sort(files)
	return options, slices.Compact(files), err
}

// usualSettingsFiles are where git looks for settings. It lists only those that have some.
func (r Repo) usualSettingsFiles() []string {
	home, _ := os.UserHomeDir()
	return []string{
		cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), filepath.Join(string(filepath.Separator), "etc", "gitconfig")),
		cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig")),
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "config"),
		filepath.Join(r.CommonDir, "config"), filepath.Join(r.GitDir, "config.worktree"),
	}
}

// SettingsChoice is all that decides git's settings, apart from what is in their files. It may hold a secret.
func (r Repo) SettingsChoice() string {
	variables := slices.DeleteFunc(os.Environ(), func(pair string) bool { return !strings.HasPrefix(pair, "GIT_CONFIG_") })
	slices.Sort(variables)
	return strings.Join(append(variables, r.usualSettingsFiles()...), "\x00")
}

// cleaners finds the filters that alter what is committed, among the options that switch all filters off.
func cleaners(options []string) (names []string) {
	for _, option := range options {
		for _, key := range []string{".clean=", ".process="} {
			if name, ok := strings.CutSuffix(strings.TrimPrefix(option, "filter."), key); ok && name != "lfs" {
				names = append(names, name)
			}
		}
	}
	return slices.Compact(names)
}
