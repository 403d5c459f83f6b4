package setup

import "path/filepath"

// EntryFiles are the values of an entry's --config and --policy. Either may be "".
type EntryFiles struct{ Config, Policy string }

// EntryFiles lists the files that the agent's entries have the hook read, which other commands know nothing of.
func (a Agent) EntryFiles() (all []EntryFiles) {
	inProject := func(file string) string {
		if file == "" || filepath.IsAbs(file) {
			return file
		}
		return filepath.Join(a.place.Project, file)
	}
	for _, hook := range a.examine().hooks {
		files := EntryFiles{inProject(hook.flag("--config").text), inProject(hook.flag("--policy").text)}
		if files != (EntryFiles{}) {
			all = append(all, files)
		}
	}
	return all
}
