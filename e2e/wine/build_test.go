//go:build e2e

package wine

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// olderDeletion has os.RemoveAll and os.Root delete files as it does on older versions of Windows. Wine 8 lacks the newer call.
const olderDeletion = `
import _ "unsafe"

//go:linkname deletesTheOlderWay internal/syscall/windows.TestDeleteatFallback
var deletesTheOlderWay bool

func init() { deletesTheOlderWay = true }
`

// build runs a go command that makes a Windows program of the package in a folder of the repository.
func (m machine) build(t *testing.T, folder, name, program string, command ...string) {
	t.Helper()
	dir, err := filepath.Abs("../../" + folder)
	fixture.Must(t, err)
	scratch := t.TempDir()
	overlay, err := json.Marshal(map[string]any{
		"Replace": map[string]string{filepath.Join(dir, "wine.go"): filepath.Join(scratch, "added.go")},
	})
	fixture.Must(t, err)
	fixture.Must(t, fixture.Write(scratch, map[string]string{
		"added.go": "package " + name + olderDeletion, "overlay.json": string(overlay),
	}))
	build := exec.Command("go", append(command, "-ldflags=-checklinkname=0",
		"-overlay", filepath.Join(scratch, "overlay.json"), "-o", m.path(program), dir)...)
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
