package timeline

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// sweepUntilSettingsAreKept waits out the time in which their files' stamps are too fresh to go by.
func (s *scene) sweepUntilSettingsAreKept() {
	root := Name(workspace.RealPath(s.Project))
	for range 50 {
		s.sweep()
		st, err := s.project(root).readState()
		must(s.t, err)
		if len(st.Areas[root].Git.Filters.Sources) > 0 {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	s.t.Fatal("every sweep asks git for its settings")
}

func TestASweepRunsNoFilterThatWasSetSinceTheLast(t *testing.T) {
	const key = "filter.new.clean"
	configure := func(s *scene, args ...string) {
		_, err := s.Git(append([]string{"config"}, args...)...)
		must(s.t, err)
	}
	for name, set := range map[string]func(s *scene, filter string){
		"in the repository": func(s *scene, filter string) { configure(s, key, filter) },
		"in a new file": func(s *scene, filter string) {
			must(s.t, os.MkdirAll(filepath.Join(s.Home, ".config", "git"), 0o755))
			configure(s, "--file", filepath.Join(s.Home, ".config", "git", "config"), key, filter)
		},
		"in a file that a variable names": func(s *scene, filter string) {
			configure(s, "--file", filepath.Join(s.Home, "other"), key, filter)
			s.t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(s.Home, "other"))
		},
		"in the environment": func(s *scene, filter string) {
			s.t.Setenv("GIT_CONFIG_COUNT", "1")
			s.t.Setenv("GIT_CONFIG_KEY_0", key)
			s.t.Setenv("GIT_CONFIG_VALUE_0", filter)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, 1<<30)
			s.sweepUntilSettingsAreKept()
			mark := filepath.Join(s.Home, "ran")
			set(s, "echo >'"+filepath.ToSlash(mark)+"'")
			s.put(".gitattributes", "* filter=new\n")
			must(t, os.Chtimes(s.at("README.md"), time.Time{}, time.Now().Add(-time.Hour)))
			s.sweep()
			if _, err := os.Stat(mark); err == nil {
				t.Error("the filter ran")
			}
			must(t, workspace.GitCommand(t.Context(), s.Project, "status").Run())
			if _, err := os.Stat(mark); err != nil {
				t.Error("git itself does not run the filter, so the test shows nothing")
			}
		})
	}
}
