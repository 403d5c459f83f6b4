package setup

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

func TestObstacles(t *testing.T) {
	const managedHook = `"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"/opt/tools/shellbrake hook"}]}]}`
	for _, c := range []struct {
		client agent.Client
		// files are written after install, below the user's folder or, after "managed/", the organisation's.
		files map[string]string
		level Level
		text  string
	}{
		{agent.Claude, map[string]string{"managed/managed-settings.json": `{"disableAllHooks":true}`}, Failed, "managed-settings.json"},
		{agent.Claude, map[string]string{"managed/managed-settings.d/a.json": `{"allowManagedHooksOnly":true}`}, Failed, "not managed"},
		{agent.Claude, map[string]string{"managed/managed-settings.json": `{"allowManagedHooksOnly":true,` + managedHook + `}`}, "", ""},
		{agent.Claude, map[string]string{"managed/managed-settings.json": "{" + managedHook + "}", "settings.json": `{"disableAllHooks":true}`}, "", ""},
		{agent.Gemini, map[string]string{"managed/settings.json": `{"hooksConfig":{"enabled":false}}`}, Failed, "hooksConfig.enabled"},
		{agent.Codex, map[string]string{"config.toml": "[features]\nhooks = false\n"}, Failed, "features.hooks is false"},
		{agent.Qwen, map[string]string{"managed/settings.json": `{"disableAllHooks":true}`}, Failed, "disableAllHooks"},
		{agent.Droid, map[string]string{"settings.json": `{"hooks":{"hooksDisabled":true}}`}, Failed, "hooksDisabled"},
		{agent.OpenCode, map[string]string{"plugins/shellbrake.js": pluginHeader + "\nconst command = [\"/opt/shellbrake\"];"}, Failed, "not the plugin"},
		{agent.Goose, map[string]string{"../../.config/goose/settings.json": `{"disabledPlugins":["a","shellbrake"]}`}, Failed, "lists shellbrake"},
		{agent.Goose, map[string]string{"../../project/.config/goose/settings.json": `{"disabledPlugins":["a"]}`}, "", ""},
		{agent.VSCode, map[string]string{"../.config/Code/User/settings.json": `{"chat.useHooks":false, /* off */}`}, Failed, "chat.useHooks is false"},
		{agent.VSCode, map[string]string{
			"../.config/Code/User/settings.json": `{"chat.useHooks":false}`, "../project/.vscode/settings.json": `{"chat.useHooks":true}`,
		}, "", ""},
		{agent.Windsurf, nil, Note, "Devin Local"},
		{agent.Kiro, map[string]string{"hooks/shellbrake.json": `{"hooks":[{"trigger":"PreToolUse","enabled":false,"action":{"command":"/opt/shellbrake hook"}}]}`}, Failed, "not enabled"},
		{agent.OpenClaw, nil, "", ""},
		{agent.OpenClaw, map[string]string{"openclaw.json": `{}`}, ToDo, "enabled is true"},
		{agent.OpenClaw, map[string]string{"openclaw.json": `{"plugins":{"allow":["other"]}}`}, ToDo, "plugins.allow"},
		{agent.OpenClaw, map[string]string{"openclaw.json": `{plugins: {}}`}, Note, "unless openclaw.json enables it"},
		{agent.Pi, map[string]string{"settings.json": `{"extensions":["-extensions/shellbrake.js"]}`}, Failed, "switched off"},
		{agent.Kimi, map[string]string{"config.toml": "[[hooks]]\nevent='PreToolUse'\ncommand='/opt/shellbrake hook'\nname='a'"}, Failed, `the key "name"`},
	} {
		a := scratch(t, c.client, "")
		changes, err := a.Install(Request{})
		applied(t, a, changes, err)
		for name, text := range c.files {
			if managed, ok := strings.CutPrefix(name, "managed/"); ok {
				write(t, filepath.Join(a.place.root+a.Managed.Dir(), managed), text)
			} else {
				write(t, filepath.Join(a.dir, name), text)
			}
		}
		found := a.Obstacles()
		isWanted := func(f Finding) bool {
			return f.Level == c.level && strings.Contains(f.Text, c.text) &&
				f.Fix != ""
		}
		if c.text == "" && len(found) > 0 || c.text != "" && !slices.ContainsFunc(found, isWanted) {
			t.Errorf("%s with %v: got %v, want %s %q", c.client, c.files, found, c.level, c.text)
		}
	}
}
