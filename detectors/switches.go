package detectors

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// hookSwitches are globs for the settings that turn an agent's hooks off, with no spaces or quotes.
var hookSwitches = [...]string{
	// Generated from internal/app/agent: the switches.
	"*disableAllHooks[:=]true*", "*hooksConfig*enabled[:=]false*", "*features*hooks[:=]false*",
	"*features*codex_hooks[:=]false*", "*hooksDisabled[:=]true*", "*hooks*hooksDisabled[:=]true*",
	"*chat*useHooks[:=]false*", "*disabledPlugins[:=]*shellbrake*", "*shellbrake*enabled[:=]false*",
	// End of the generated part.
}

// switchFiles may hold such a setting, among others that an agent is free to change.
var switchFiles = [...]string{
	// Generated from internal/app/agent: the files with switches.
	"~/.config/Code/User/settings.json", "~/Library/Application Support/Code/User/settings.json",
	"~/AppData/Roaming/Code/User/settings.json", "*/.vscode/settings.json", "~/.config/goose/settings.json",
	"*/.config/goose/settings.json",
	// End of the generated part.
}

// startsWithoutHooks reads Claude Code's --settings, which is JSON or a file of it, if nothing else made the rule fit.
func startsWithoutHooks(d *detector, m matched, _ *Finding) bool {
	if !slices.ContainsFunc(m.Hit.Words, func(w argv.Word) bool { return strings.HasPrefix(w.Text, "--settings") }) {
		return true
	}
	// The other agents' switches mean nothing to it, and settings that install the hook could fit them.
	disablesHooks := func(settings string) bool { return strings.Contains(compacted(settings), "disableAllHooks:true") }
	return slices.ContainsFunc(m.Values("--settings"), func(w argv.Word) bool {
		return disablesHooks(w.Text) || disablesHooks(commandPlace{d, m.Command}.Text(w.Text))
	})
}

func switchesHooksOff(change string) bool {
	compact := compacted(change)
	return slices.ContainsFunc(hookSwitches[:], func(pattern string) bool { return glob.Match(pattern, compact) })
}

func compacted(text string) string {
	return strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", `"`, "", `\`, "").Replace(text)
}
