package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
)

func TestManagedInstallIsFoundAndRemoved(t *testing.T) {
	for _, client := range agent.Clients {
		a := scratch(t, client, "")
		if !a.HasScope(Managed) || !filepath.IsAbs(a.Managed.Dir()) || filepath.VolumeName(a.Managed.Dir()) != "" {
			continue // a Windows folder cannot be put below the scratch one
		}
		changes, err := a.Install(Request{Layer: Managed})
		applied(t, a, changes, err)
		if files := a.Registrations(Managed); !slices.Equal(files, []string{a.File(Managed)}) {
			t.Errorf("%s: registered in %q", client, files)
		}
		if exists(a.place.Store.Dir) {
			t.Errorf("%s: the administrator has written to the user's state", client)
		}

		judging := a.examine()
		judging.place.Policy.Judge.Enabled = true
		if judging.checkEntry(judging.hooks[0]); len(judging.findings) > 0 {
			t.Errorf("%s: a user who turns on the judge is told %v", client, judging.findings)
		}

		changes, err = a.Uninstall(Managed)
		if applied(t, a, changes, err); exists(a.File(Managed)) {
			t.Errorf("%s: %s is left", client, a.File(Managed))
		}
	}
}

func TestManagedSettingsNameNothingPersonal(t *testing.T) {
	place := scratch(t, agent.Claude, "").place
	own, link := filepath.Join(place.Home, "bin", "shellbrake"), filepath.Join(t.TempDir(), "shellbrake")
	write(t, own, "")
	refused := []string{own, "/home/other/go/bin/shellbrake", "/opt/node_modules/shellbrake/shellbrake"}
	if os.Symlink(own, link) == nil {
		refused = append(refused, link)
	}
	for _, file := range refused {
		if place.CheckShared(file) == nil {
			t.Errorf("%s is accepted", file)
		}
	}
	for _, file := range []string{"/opt/tools/shellbrake", ""} {
		if err := place.CheckShared(file); err != nil {
			t.Error(err)
		}
	}
}

func TestProfileStaysOnlyInAnEntryWithItsOwnConfiguration(t *testing.T) {
	for flags, want := range map[string]string{
		"--profile=relaxed":                   "hook --agent claude-code",
		"--config a.toml --profile relaxed":   "hook --agent claude-code --config a.toml",
		"--profile relaxed --config mine.yml": "hook --agent claude-code --profile strict --config mine.yml",
	} {
		a := scratch(t, agent.Claude, `{"hooks":{"PreToolUse":[{"hooks":[{"command":"shellbrake hook `+flags+`"}]}]}}`)
		changes, err := a.Install(Request{Profile: catalog.Strict})
		if got := applied(t, a, changes, err); !strings.Contains(got, want+`"`) {
			t.Errorf("%s: got %s, want %s", flags, got, want)
		}
	}
}
