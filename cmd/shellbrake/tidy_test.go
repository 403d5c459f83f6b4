package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestBackgroundTakesANewExclusionToEveryProject(t *testing.T) {
	place := newPlace(t)
	other := fixture.Sandbox{Home: place.Home, Project: filepath.Join(place.Home, "Documents")}
	write := func(where fixture.Sandbox, name string) {
		input := map[string]string{"file_path": filepath.Join(where.Project, name), "content": "new"}
		payload, _ := json.Marshal(map[string]any{"session_id": "one", "cwd": where.Project, "tool_name": "Write", "tool_input": input})
		runHook(t, where, payload)
	}
	hasCopy := func() bool {
		output, _ := person(t, other, "undo", "--dry-run", "thesis.tex")
		return strings.Contains(output, "restore thesis.tex")
	}
	write(other, "thesis.tex")
	must(t, os.Remove(filepath.Join(other.Project, "thesis.tex")))
	jobs := filepath.Join(place.Home, ".local", "state", "shellbrake", "undo", "jobs")
	if _, err := os.Stat(jobs); err == nil || !hasCopy() {
		t.Fatal("a plain save must keep the file, and start no process")
	}
	write(place, "README.md")

	must(t, fixture.Write(place.Home, map[string]string{".config/shellbrake/config.yml": "undo: {exclude: ['*.tex']}"}))
	write(place, "src/app.py")
	for deadline := time.Now().Add(time.Minute); hasCopy(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the other project still has its copy")
		}
	}
	// A purge waits for the clearing before it, so nothing writes to the folder when the test removes it.
	if output, err := person(t, place, "history", "--purge", "README.md"); err != nil {
		t.Error(output)
	}
}
