//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// useOwnEtc gives the programs that this test starts an /etc of their own, so the machine's is never read or changed.
func (m machine) useOwnEtc() {
	m.Helper()
	m.write(map[string]string{"etc/passwd": "root:x:0:0::{home}:/bin/bash\n", "etc/hosts": "127.0.0.1 localhost\n"})
	const roots = "etc/ssl/certs/ca-certificates.crt" // without which Copilot CLI does not start
	certificates, err := os.ReadFile("/" + roots)
	if err != nil {
		m.Fatal(err)
	}
	m.write(map[string]string{roots: string(certificates)})

	runtime.LockOSThread() // the mounts belong to this thread, which ends with the test
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		m.Fatal(err)
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		m.Fatal(err)
	}
	if err := unix.Mount(filepath.Join(m.Home, "etc"), "/etc", "", unix.MS_BIND, ""); err != nil {
		m.Fatal(err)
	}
}

func TestManagedHookGuardsEachClient(t *testing.T) {
	t.Parallel()
	for _, c := range clients {
		managed := c.name.Description().Managed
		if managed.Dir() == "" {
			continue
		}
		t.Run(string(c.name), func(t *testing.T) {
			m := newMachine(t)
			m.useOwnEtc()
			if managed.Dir() == "/etc/codex" { // which asks for no approval of a managed hook
				c.approve = nil
			}
			m.install(c, "--managed")
			file := filepath.Join(managed.Dir(), managed.File)
			m.play(c,
				step{c.shell("git reset --hard"), []string{"git.reset-hard"}},
				step{c.shell("rm " + file), []string{"(guard."}},
			)
			m.expect("the edited file", m.read("project/src/app.py"), edited)
			m.expect("doctor's report", m.shellbrake(0, "doctor", "--agent", string(c.name)), file, "stops a test call")
			m.shellbrake(0, "uninstall", "--managed")
			m.expect("doctor's report", m.shellbrake(1, "doctor", "--agent", string(c.name)), "not registered")
		})
	}
}
