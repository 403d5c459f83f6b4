package agent

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
)

func TestLanguagesOfEachShellTool(t *testing.T) {
	for _, c := range []struct {
		client                        Client
		tool, system, userShell, want string
	}{
		{Claude, "Bash", "linux", "", "[bash]"},
		{Claude, "Bash", "linux", "/opt/zsh/bin/bash", "[bash]"},
		{Claude, "Bash", "darwin", "/bin/zsh", "[zsh]"},
		{Claude, "Bash", "darwin", "/usr/local/bin/fish", "[zsh bash]"},
		{Claude, "Bash", "windows", "", "[bash]"},
		{Claude, "PowerShell", "darwin", "/bin/zsh", "[powershell]"},
		{Gemini, "run_shell_command", "darwin", "/bin/zsh", "[bash]"},
		{Gemini, "run_shell_command", "windows", "", "[powershell]"},
		{Codex, "Bash", "linux", "/bin/bash", "[bash]"},
		{Codex, "Bash", "darwin", "/bin/zsh", "[zsh bash]"},
		{Codex, "Bash", "windows", "", "[powershell bash]"},
		{VSCode, "run_in_terminal", "windows", "", "[powershell bash]"},
		{Goose, "shell", "windows", "", "[powershell bash cmd]"},
	} {
		forms := c.client.Description().tools
		form := forms[slices.IndexFunc(forms, func(f toolForm) bool { return slices.Contains(f.names, c.tool) })]
		var got []string
		for _, language := range cmp.Or(form.shell, &anyShell).on(c.system, c.userShell) {
			got = append(got, cmp.Or(string(language), "bash"))
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s's %s on %s with SHELL=%s: got %s, want %s", c.client, c.tool, c.system, c.userShell, got, c.want)
		}
	}
}
