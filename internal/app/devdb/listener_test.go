//go:build unix

package devdb

import (
	"errors"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// PretendForwarded stands for a container runtime that publishes the server on another port.
func (db *Database) PretendForwarded(port string) { db.isForwarded, db.Login.Port = true, port }

// The test's own process stands for the near end of a tunnel. Open connects to nothing.
func TestOnlyServersAreOpened(t *testing.T) {
	tunnel, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Must(t, err)
	port := strconv.Itoa(tunnel.Addr().(*net.TCPAddr).Port)
	t.Chdir(t.TempDir()) // which keeps the socket's name short
	proxy, err := net.Listen("unix", "socket")
	fixture.Must(t, err)
	defer func() { fixture.Must(t, proxy.Close()) }()
	socket, err := filepath.Abs("socket")
	fixture.Must(t, err)

	tunnelled := Login{Engine: Postgres, Host: "localhost", Port: port}
	far := Login{Engine: Postgres, Host: "db.invalid"}
	check := func(login Login, want error, listed ...string) {
		t.Helper()
		if _, err := Open(login, Options{Listed: listed}); !errors.Is(err, want) {
			t.Errorf("%s with %q listed: the error is %v, want %v", login, listed, err, want)
		}
	}
	check(tunnelled, errStranger)
	check(tunnelled, errStranger, "localhost:1")
	check(tunnelled, nil, "localhost:"+port)
	check(Login{Engine: MySQL, Host: socket}, errStranger)
	check(Login{Engine: MySQL, Host: socket + "2"}, ErrDown)
	check(far, ErrElsewhere)
	check(far, nil, "db.invalid:5432")
	check(Login{Engine: Postgres, Host: "127.0.0.1.invalid"}, ErrElsewhere)

	if lsof, err := exec.LookPath("lsof"); err == nil {
		listeners, err := askLsof(lsof, "-iTCP:"+port, "-sTCP:LISTEN")
		if !slices.Equal(listeners, []listener{{holder: stranger}}) {
			t.Errorf("lsof finds %v, %v", listeners, err)
		}
	}
	fixture.Must(t, tunnel.Close())
	check(tunnelled, ErrDown)
}
