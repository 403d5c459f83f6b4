package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// Repository is a git work tree and its folders.
type Repository struct {
	// Root is the top of the work tree, as it was given. The other two are real paths.
	Root string
	// GitDir holds HEAD and the index, and CommonDir the objects and refs. They differ for a linked work tree.
	GitDir, CommonDir string
}

// RepositoryAt reports false if root is not the top of a work tree whose repository is there.
func RepositoryAt(root string) (Repository, bool) {
	if _, err := os.Lstat(filepath.Join(root, ".git")); err != nil {
		return Repository{}, false
	}
	dirs := gitformat.DirsOf(paths.Slashed(RealPath(root)), new(Workspace).ReadText)
	found := Repository{root, RealPath(paths.Native(dirs.Own)), RealPath(paths.Native(dirs.Common))}
	if _, err := os.Lstat(filepath.Join(found.GitDir, "HEAD")); err != nil {
		return Repository{}, false
	}
	return found, true
}

// repository finds the nearest folder with a .git, whether or not git could use that.
func (w *Workspace) repository(dir string) Project {
	for ; ; dir = filepath.Dir(dir) {
		switch mode, exists := w.Stat(filepath.Join(dir, ".git")); {
		case mode.IsDir():
			return Project{dir, dir}
		case exists:
			dirs := gitformat.DirsOf(paths.Slashed(dir), w.ReadText)
			if main, name := filepath.Split(paths.Native(dirs.Common)); dirs.IsLinked() && name == ".git" {
				return Project{dir, filepath.Clean(main)}
			}
			return Project{dir, dir}
		case dir == filepath.Dir(dir):
			return Project{}
		}
	}
}

// HasHooks reports whether git may run a hook in dir: from its hooks folder, another folder or its settings.
func (w *Workspace) HasHooks(dir string) bool {
	found, ok := RepositoryAt(w.repository(dir).Root)
	if !ok {
		return false
	}
	isHook := func(name string) bool { return filepath.Ext(name) != ".sample" }
	if slices.ContainsFunc(w.ReadDir(filepath.Join(found.CommonDir, "hooks")), isHook) {
		return true
	}
	settings, err := w.settings(dir)
	return err != nil || slices.ContainsFunc(settings, func(s gitformat.Setting) bool {
		return s.Key == "core.hookspath" && s.Value != os.DevNull || glob.Match("hook.*.command", s.Key)
	})
}
