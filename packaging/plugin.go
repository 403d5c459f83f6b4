package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

//go:embed files/shellbrake.sh
var pluginLauncher []byte

//go:embed files/rewind.md
var pluginRewind []byte

// writePlugin writes a marketplace for Claude Code that holds one plugin, with the binary for every platform.
func (r *release) writePlugin() error {
	author := object{"name": "The shellbrake authors"}
	plugin := []file{
		jsonFile(".claude-plugin/plugin.json", object{
			"name": "shellbrake", "version": r.version, "description": summary, "author": author,
			"homepage": homepage, "license": "MIT",
		}),
		{name: "hooks/hooks.json", data: r.pluginHooks},
		{name: "commands/rewind.md", data: pluginRewind},
		{name: "bin/shellbrake", data: pluginLauncher, executable: true},
		r.licence, r.notices,
	}
	for _, p := range r.platforms {
		plugin = append(plugin, below("bin/"+p.OS+"-"+p.Arch, r.binary(p))...)
	}
	marketplace := jsonFile(".claude-plugin/marketplace.json", object{
		"name": "shellbrake", "description": summary, "owner": author,
		"plugins": []object{{"name": "shellbrake", "source": "./shellbrake", "description": summary}},
	})
	return writeFiles(r.out, below("claude-plugin", append(below("shellbrake", plugin...), marketplace)...)...)
}

// pluginHooks returns the entries that `shellbrake install` writes in an empty home, but for the plugin's launcher.
func pluginHooks(binary, home string) ([]byte, error) {
	if err := os.MkdirAll(filepath.Join(home, ".claude"), 0o700); err != nil {
		return nil, err
	}
	install := exec.Command(binary, "install", "--agent", "claude-code")
	install.Dir, install.Env = home, []string{"HOME=" + home, "USERPROFILE=" + home}
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("shellbrake install: %w\n%s", err, output)
	}
	settings, err := os.ReadFile(filepath.Join(home, ".claude", "settings.json"))
	program := regexp.MustCompile(`"command": *"(?:[^"\\]|\\.)*? hook `)
	const launcher = `"command": "\"${CLAUDE_PLUGIN_ROOT}/bin/shellbrake\" hook `
	return program.ReplaceAllLiteral(settings, []byte(launcher)), err
}
