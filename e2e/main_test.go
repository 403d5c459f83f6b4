//go:build e2e

package e2e

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/sys/unix"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// These variables tell the tests, in their namespace, what has been prepared outside it.
const (
	binaryVariable  = "SHELLBRAKE_E2E_BINARY"
	clientsVariable = "SHELLBRAKE_E2E_CLIENTS"
)

// binary is shellbrake.
var binary = os.Getenv(binaryVariable)

func TestMain(m *testing.M) {
	var err error
	if binary == "" {
		err = prepareAndIsolate()
	} else if err = raiseLoopback(); err == nil {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// prepareAndIsolate does what needs the network, and then runs this program again without one.
func prepareAndIsolate() error {
	dir, err := os.MkdirTemp("", "shellbrake-e2e-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	clientsDir, err := filepath.Abs(cmp.Or(os.Getenv(clientsVariable), dir))
	if err != nil {
		return err
	}
	const isRecent = `const [major, minor] = process.versions.node.split(".").map(Number);
		process.exit(major * 100 + minor < 2416 ? 1 : 0)`
	if err := exec.Command("node", "-e", isRecent).Run(); err != nil {
		return fmt.Errorf("the clients need Node 24.16 or later on the PATH: %w", err)
	}
	built := filepath.Join(dir, "shellbrake")
	if err := errors.Join(build(built), installClients(clientsDir)); err != nil {
		return err
	}
	tests := exec.Command("unshare", append([]string{"--user", "--map-root-user", "--net"}, os.Args...)...)
	tests.Env = append(os.Environ(), binaryVariable+"="+built, clientsVariable+"="+clientsDir)
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	return tests.Run()
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	loopback, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	loopback.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback)
}

func build(output string) error {
	cmd := exec.Command("go", "build", "-o", output, "../cmd/shellbrake")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building shellbrake: %w\n%s", err, output)
	}
	return nil
}

// installClients gives each client a folder of its own, so that their dependencies do not meet.
func installClients(dir string) error {
	failures := make([]error, len(clients))
	slots := make(chan struct{}, 3)
	var all sync.WaitGroup
	for i, c := range clients {
		slots <- struct{}{}
		all.Go(func() {
			failures[i] = c.installInto(filepath.Join(dir, string(c.name)))
			<-slots
		})
	}
	all.Wait()
	return errors.Join(failures...)
}

func (c client) installInto(dir string) error {
	version, _, _ := strings.Cut(c.name.Description().Tested, " ")
	manifest, _ := os.ReadFile(filepath.Join(dir, "package.json")) // which npm writes last
	if gjson.GetBytes(manifest, "dependencies").Map()[c.npm].Str == version {
		return nil
	}
	var output []byte
	var err error
	for range 3 { // a download may fail once
		output, err = exec.Command("npm", "install", "--prefix", dir, "--save-exact", "--no-audit", "--no-fund",
			c.npm+"@"+version).CombinedOutput()
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("installing %s with npm: %w\n%s", c.npm, err, output)
}

func programOf(name agent.Client) string {
	return filepath.Join(os.Getenv(clientsVariable), string(name), "node_modules", ".bin", name.Description().Program)
}

func TestEveryClientMarkedAsTestedIsDriven(t *testing.T) {
	driven := map[agent.Client]bool{}
	for _, c := range clients {
		driven[c.name] = true
	}
	for _, name := range agent.Clients {
		if isMarked := name.Description().Tested != ""; isMarked != driven[name] {
			t.Errorf("%s: marked as tested %v, driven %v", name, isMarked, driven[name])
		}
	}
}
