//go:build e2e

package wine

import (
	"strings"
	"testing"
)

// TestPackages runs the Windows build of the tests that touch the disk. Those that need git or bash skip themselves.
func TestPackages(t *testing.T) {
	m := newMachine(t)
	packages := []string{"atomicfile", "audit", "guard", "saving", "session", "timeline", "undo", "vault", "workspace"}
	for _, name := range packages {
		t.Run(name, func(t *testing.T) {
			program := `C:\Tools\` + name + ".test.exe"
			m.build(t, "internal/app/"+name, name, program, "test", "-c", "-vet=off")
			// Wine reports that it has made a symbolic link, but makes none.
			output := m.run(t, "", program, "-test.v", "-test.skip=TestRealPath")
			if !strings.HasSuffix(output, "\nPASS\n") || !strings.Contains(output, "--- PASS") {
				t.Error("a test has failed, or none has run:\n" + output)
			}
			t.Logf("%d passed, %d skipped", strings.Count(output, "--- PASS"), strings.Count(output, "--- SKIP"))
		})
	}
}
