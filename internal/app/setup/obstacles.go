package setup

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// Obstacles lists what keeps the client from calling a registered hook, which only the user can clear.
func (a Agent) Obstacles() []Finding {
	x := a.examine()
	for _, hook := range x.hooks {
		x.checkLoaded(hook)
	}
	x.checkObstacles()
	return x.findings
}

func (x *exam) checkObstacles() {
	for _, hook := range x.hooks {
		if hook.words[hook.program].text == "shellbrake" {
			x.checkPath(hook.source)
		}
	}
	for _, s := range x.Switches {
		x.checkSwitch(s)
	}
	if x.Patience > 0 && x.place.Policy.Judge.Enabled {
		x.report(Note, "Give "+x.Title+" a configuration without the judge, by adding --config to its hook.",
			"%s waits only %s for a hook, so a call that the judge takes longer over is stopped", x.Title, x.Patience)
	}
	if x.Settings.Obstacles == nil {
		return
	}
	for _, obstacle := range x.Settings.Obstacles(x.installation()) {
		level := [...]Level{agent.Doubtful: Note, agent.Pending: ToDo, agent.Blocking: Failed}[obstacle.Severity]
		x.report(level, obstacle.Fix, "%s", obstacle.Text)
	}
}

// checkPath looks for the program of an entry that names no folder.
func (x *exam) checkPath(s source) {
	fix := "Put " + filepath.Dir(x.place.Binary) + " on the PATH that " + x.Title + " starts with."
	switch found, err := exec.LookPath("shellbrake"); {
	case err != nil:
		x.report(ToDo, fix, "%s calls shellbrake by name, and it is not on the PATH", s.path)
	case x.place.IsTransient(found):
		x.report(Note, fix, "%s calls shellbrake by name, and the PATH leads to a package manager's launcher, "+
			"which is slower and may not last", s.path)
	}
}

// checkSwitch reports a setting that turns the hook off. A hook in managed settings yields only to those.
func (x *exam) checkSwitch(s agent.Switch) {
	isManaged := slices.ContainsFunc(x.hooks, func(h registration) bool { return h.source.layer == Managed })
	var decisive source
	var value *hujson.Value
	for _, file := range x.holdersOf(s) {
		if file.document == nil || file.layer != Managed && (s.Managed || isManaged) {
			continue
		}
		// In VS Code's settings, the dots are part of one name.
		if found := cmp.Or(find(&file.root, s.Key), find(&file.root, strings.Split(s.Key, ".")...)); found != nil {
			decisive, value = file, found
		}
	}
	isOff := func(it item) bool { return textOf(it.value) == s.Off }
	switch {
	case s.Listed && slices.ContainsFunc(items(value), isOff):
		x.report(Failed, "Remove it from that list.", "%s in %s lists %s", s.Key, decisive.path, s.Off)
	case textOf(value) != s.Off, s.Managed && isManaged:
	case s.Managed:
		x.report(Failed, "Ask whoever manages that file to register shellbrake in it.",
			"%s is %s in %s, which switches off every hook that is not managed", s.Key, s.Off, decisive.path)
	case decisive.layer == Managed:
		x.report(Failed, "Ask whoever manages that file to remove the setting.",
			"%s is %s in %s, which switches hooks off", s.Key, s.Off, decisive.path)
	default:
		x.report(Failed, "Remove that setting.", "%s is %s in %s, which switches hooks off", s.Key, s.Off,
			decisive.path)
	}
}

// holdersOf returns the files in which a switch may be set, the weakest first.
func (x *exam) holdersOf(s agent.Switch) (files []source) {
	if s.Files == nil {
		return x.sources
	}
	for _, name := range s.Files {
		file := source{path: filepath.Join(x.place.Project, name), layer: Project}
		if inHome, ok := strings.CutPrefix(name, "~/"); ok {
			file = source{path: filepath.Join(x.place.Home, inHome), layer: User}
		}
		file.document, _ = loadDocument(file.path) // one that cannot be read switches nothing off
		files = append(files, file)
	}
	return files
}
