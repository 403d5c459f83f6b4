package setup

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
)

// Diagnose examines the agent as it would be if started in the project.
func (a Agent) Diagnose() (findings []Finding, registered bool) {
	x := a.examine()
	fromMarketplace, settings := x.installation().Setting(a.Marketplace)
	if len(x.hooks) == 0 && !fromMarketplace.Bool() {
		x.report(Note, x.reinstall(source{}), "shellbrake is not registered")
		return x.findings, false
	}
	if fromMarketplace.Bool() {
		x.report(OK, "", "registered as a plugin in %s; doctor does not run it", settings)
	}
	for _, hook := range x.hooks {
		if !x.checkLoaded(hook) {
			continue
		}
		x.report(OK, "", "registered in %s", hook.source.path)
		x.checkEntry(hook)
		x.checkProgram(hook)
	}
	x.checkObstacles()
	x.checkCalls()
	return x.findings, true
}

// Registrations lists the files of a layer in which the hook is registered.
func (a Agent) Registrations(layer Layer) (paths []string) {
	for _, hook := range a.examine().hooks {
		if hook.source.layer == layer {
			paths = append(paths, hook.source.path)
		}
	}
	return paths
}

func (x *exam) checkEntry(hook registration) {
	fix := x.reinstall(hook.source)
	if hook.isAsync() {
		x.report(Failed, fix, "the hook is async, so the call does not wait for its verdict")
	}
	configured := cmp.Or(x.place.Policy.Profile, catalog.Standard)
	if profile := hook.flag("--profile").text; profile != "" && !strings.EqualFold(profile, string(configured)) {
		x.report(Note, "Remove the flag, or have every agent follow it with `shellbrake install --profile "+profile+"`.",
			"its entry chooses the %s profile, while `rules`, `check` and `mode` go by the configuration", profile)
	}
	if !hook.coversAll() {
		x.report(Note, fix, "it sees only the tools that match %q", textOf(find(hook.group, "matcher")))
	}
	if condition := textOf(find(hook.handler, "if")); condition != "" {
		x.report(Note, `Remove "if" from the entry.`, "it sees only the calls that match %q", condition)
	}
	ticks, err := strconv.ParseFloat(textOf(find(hook.handler, x.Layout.TimeoutKey)), 64)
	has, needs := time.Duration(ticks*float64(x.Layout.Tick)), x.timeout(agent.BeforeTool)
	if err == nil && has < needs-5*time.Second {
		x.report(Failed, fix, "its timeout of %s may end it before it has answered; it needs %s", has, needs)
	}

	var missing []string
	consequence := ""
	for _, event := range x.events() {
		isFor := func(e entry) bool { return strings.EqualFold(e.event, event.Name) }
		if slices.ContainsFunc(hook.source.entries, isFor) {
			continue
		}
		missing = append(missing, event.Name)
		if event.Event == agent.AfterTool {
			consequence = ", so it does not see a call end: nobody is told when work vanishes, " +
				"and undo cannot tell the call's changes from later ones"
		} else if event.Event == agent.Prompt && consequence == "" {
			consequence = ", so rewind has to guess where a turn begins"
		}
	}
	if len(missing) > 0 {
		x.report(Note, fix, "it is not registered for %s%s", strings.Join(missing, ", "), consequence)
	}
}

func (x *exam) checkProgram(hook registration) {
	program := hook.words[hook.program].text
	if strings.Contains(program, "/") && !filepath.IsAbs(program) {
		program = filepath.Join(x.place.Project, program)
	}
	binary, err := exec.LookPath(program)
	switch {
	case err != nil && program == "shellbrake": // checkObstacles reports it
		return
	case err != nil:
		x.report(Failed, x.reinstall(hook.source), "%s is missing, or is not executable", program)
		return
	case x.place.isOutdatedCopy(binary):
		x.report(Note, x.reinstall(source{}), "%s is a copy of another version than this one", binary)
	}
	if filepath.Base(binary) == gitGuardian {
		x.checkOldScripts(filepath.Dir(binary))
	}
	x.probe(hook, binary)
}

// checkOldScripts looks beside the drop-in for the script that made way for it, and for patterns that were left behind.
func (x *exam) checkOldScripts(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), gitGuardian+".*") // the pattern is ours
	for _, name := range names {
		script := filepath.Join(dir, name)
		added, _ := addedPatterns(script) // it may be any other file
		for _, old := range added {
			isSame := func(p config.Pattern) bool { return p.Text == old.pattern }
			hasIt := func(r *config.Rule) bool { return slices.ContainsFunc(r.Patterns, isSame) }
			if !slices.ContainsFunc(x.place.Policy.Rules, hasIt) {
				x.report(Note, "Write it as a pre_use_bash rule in your configuration, or delete the old script.",
					"the pattern %s, which you added to %s, is not in force", old.pattern, script)
			}
		}
	}
}

// checkCalls reports what the hook has noted of the client.
func (x *exam) checkCalls() {
	startsSessions := x.Plugin != "" || slices.ContainsFunc(x.Events, func(e agent.NamedEvent) bool {
		return e.Event == agent.SessionStart
	})
	if at, seen := x.place.Store.LastCall(string(x.Name)); seen {
		x.report(OK, "", "last called at the start of a session on %s", at.Local().Format("2006-01-02 15:04"))
		x.checkUnchangedSince(at)
	} else if startsSessions {
		x.report(Note, x.tryAgain(), "no call seen yet")
	}
	if tools := x.guessedTools(); len(tools) > 0 {
		x.report(Note, "Upgrade shellbrake, or report the names to its maintainers.",
			"it has called tools that this version does not know, whose input was judged as a shell command: %s",
			strings.Join(tools, ", "))
	}
	if x.Tested == "" {
		x.report(Note, "", "support for %s follows its documentation, and has not been tested against it", x.Title)
	}
}

func (x *exam) tryAgain() string {
	return "Start a new session of " + x.Title + ", and run `shellbrake doctor` again."
}

// checkUnchangedSince covers the faults that only the client knows of: a call proves that it has loaded the file.
func (x *exam) checkUnchangedSince(call time.Time) {
	for _, hook := range x.hooks {
		if file, err := os.Stat(hook.source.path); err == nil && file.ModTime().After(call) && x.Loader.DropsFile != 0 {
			x.report(Note, x.tryAgain(), "%s has changed since then, and %s drops a whole file for one bad value",
				hook.source.path, x.Title)
		}
	}
}
