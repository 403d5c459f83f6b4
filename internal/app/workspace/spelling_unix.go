//go:build !windows

package workspace

// Spelling returns a file's name as the disk has it. The usual macOS disk ignores letter case and Unicode form,
// and a Windows drive under WSL ignores letter case.
func (w *Workspace) Spelling(file string) string {
	if w.spellings == nil {
		w.spellings, w.listings = map[string]string{}, map[string][]string{}
	}
	name, asked := w.spellings[file]
	if !asked {
		name = spelling(file, w.listOnce)
		w.spellings[file] = name
	}
	return name
}

func (w *Workspace) listOnce(dir string) []string {
	if _, listed := w.listings[dir]; !listed {
		w.listings[dir] = listDir(dir)
	}
	return w.listings[dir]
}
