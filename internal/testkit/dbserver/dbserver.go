//go:build unix

// Package dbserver starts PostgreSQL and MariaDB on loopback, for tests. It never uses a server that is running.
package dbserver

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// Password is that of the user dev, who owns the databases but is no superuser. It needs escaping everywhere.
const Password = `p@ss w'rd/1`

// Server is one that a test has started, and that ends with it.
type Server struct {
	Engine devdb.Engine
	// Dir holds its files and its socket.
	Dir, Port string
	databases int
}

// Each runs a test with a server of each engine.
func Each(t *testing.T, test func(*testing.T, *Server)) {
	for _, engine := range []devdb.Engine{devdb.Postgres, devdb.MySQL} {
		t.Run(string(engine), func(t *testing.T) { test(t, Start(t, engine)) })
	}
}

// Need returns the path of a program. Without it the test is skipped, or fails in CI.
func Need(t testing.TB, name string) string {
	t.Helper()
	debians, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name)
	for _, candidate := range append([]string{name, "/usr/sbin/" + name}, debians...) {
		if file, err := exec.LookPath(candidate); err == nil {
			return file
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", name)
	}
	t.Skipf("%s is not installed", name)
	return ""
}

// Start starts a server with no database but its own.
func Start(t testing.TB, engine devdb.Engine) *Server {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "db") //nolint:usetesting // a socket's path must be short, and open to another user
	fixture.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	s := &Server{Engine: engine, Dir: dir, Port: FreePort(t)}
	fixture.Need(t, s.Admin("").Args[0]) // without the client, the wait for the server would never end
	data := filepath.Join(dir, "data")
	var setUp, serve *exec.Cmd
	stop, makeUser := syscall.SIGKILL, "CREATE USER dev IDENTIFIED BY %[1]s; GRANT ALL ON `shop%%`.* TO dev;"
	if engine == devdb.Postgres {
		setUp = exec.Command(Need(t, "initdb"), "-D", data, "-U", "root", "-E", "UTF8", "--no-locale", "--no-sync",
			"--auth-local=trust", "--auth-host=scram-sha-256")
		serve = exec.Command(Need(t, "postgres"), "-D", data, "-h", "127.0.0.1", "-p", s.Port, "-k", dir, "-F",
			"-c", "autovacuum=off")
		stop, makeUser = syscall.SIGQUIT, "CREATE USER dev CREATEDB PASSWORD %[1]s;"
	} else {
		small := []string{"--no-defaults", "--datadir=" + data, "--innodb-log-file-size=8M", "--skip-name-resolve"}
		setUp = exec.Command(Need(t, "mariadb-install-db"),
			append(small, "--auth-root-authentication-method=normal", "--skip-test-db")...)
		serve = exec.Command(Need(t, "mariadbd"), append(small, "--bind-address=127.0.0.1", "--port="+s.Port,
			"--socket="+s.Socket(), "--innodb-flush-log-at-trx-commit=0", "--debug-no-sync",
			"--log-bin", "--log-bin-trust-function-creators")...)
	}
	s.unprivileged(t, setUp, serve)
	if output, err := setUp.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	fixture.Must(t, serve.Start())
	ended := make(chan error)
	go func() { ended <- serve.Wait(); close(ended) }()
	t.Cleanup(func() { _, _ = serve.Process.Signal(stop), <-ended })
	for s.Admin("").Run() != nil {
		select {
		case err := <-ended:
			t.Fatalf("the server has ended: %v", err)
		case <-time.After(50 * time.Millisecond):
		}
	}
	s.SQL(t, "", fmt.Sprintf(makeUser, "'"+strings.ReplaceAll(Password, "'", "''")+"'"))
	return s
}

// unprivileged hands the server to an account of the system's where the tests run as root, which it refuses.
func (s *Server) unprivileged(t testing.TB, commands ...*exec.Cmd) {
	var credential *syscall.Credential
	if os.Getuid() == 0 {
		account, err := user.Lookup("daemon")
		fixture.Must(t, err)
		uid, _ := strconv.Atoi(account.Uid)
		fixture.Must(t, os.Chown(s.Dir, uid, uid))
		credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}
	}
	for _, cmd := range commands {
		cmd.Dir, cmd.Env, cmd.SysProcAttr = s.Dir, s.environ(), &syscall.SysProcAttr{Credential: credential}
	}
}

func (s *Server) environ() []string { return []string{"HOME=" + s.Dir, "PATH=" + os.Getenv("PATH")} }

// FreePort returns a port on which nothing listens.
func FreePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	fixture.Must(t, err)
	defer func() { fixture.Must(t, listener.Close()) }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// Socket is what a login's host is, to reach the server without TCP.
func (s *Server) Socket() string {
	if s.Engine == devdb.Postgres {
		return s.Dir
	}
	return filepath.Join(s.Dir, "socket")
}

// Admin prepares the server's client, as its superuser. database may be "".
func (s *Server) Admin(database string, args ...string) *exec.Cmd {
	cmd := exec.Command("mariadb", "--no-defaults", "--socket="+s.Socket(), "--user=root", "--batch",
		"--skip-column-names", "--unbuffered", "--default-character-set=utf8mb4", "--database="+database)
	cmd.Env = s.environ()
	if s.Engine == devdb.Postgres {
		cmd = exec.Command("psql", "-XAtq", "--host="+s.Dir, "--port="+s.Port, "--username=root")
		cmd.Env = append(s.environ(), "PGDATABASE=postgres")
		if database != "" {
			cmd.Env = append(cmd.Env, "PGDATABASE="+database)
		}
	}
	cmd.Args, cmd.Dir = append(cmd.Args, args...), s.Dir
	return cmd
}

// SQL runs statements that must succeed, and returns what they print. What they make belongs to dev.
func (s *Server) SQL(t testing.TB, database, sql string) string {
	t.Helper()
	cmd := s.Admin(database)
	if s.Engine == devdb.Postgres {
		cmd.Args = append(cmd.Args, "--set=ON_ERROR_STOP=1")
		if database != "" {
			sql = "SET ROLE dev;" + sql
		}
	}
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(sql), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s\n%v: %s", sql, err, &stderr)
	}
	return strings.TrimSpace(string(output))
}

// Hold runs statements in a session that stays open, with its locks, until release is called.
func (s *Server) Hold(t testing.TB, database, sql string) (release func()) {
	t.Helper()
	cmd := s.Admin(database)
	input, err := cmd.StdinPipe()
	fixture.Must(t, err)
	output, err := cmd.StdoutPipe()
	fixture.Must(t, err)
	fixture.Must(t, cmd.Start())
	_, err = io.WriteString(input, sql+"; SELECT 'held';\n")
	fixture.Must(t, err)
	for lines := bufio.NewScanner(output); lines.Scan() && lines.Text() != "held"; {
		t.Log(lines.Text())
	}
	release = func() { _, _ = input.Close(), cmd.Wait() }
	t.Cleanup(release)
	return release
}

// NewShop makes another database, whose table people has 500 rows.
func (s *Server) NewShop(t testing.TB) devdb.Login {
	t.Helper()
	s.databases++
	name := "shop" + strconv.Itoa(s.databases)
	if s.Engine == devdb.Postgres {
		s.SQL(t, "", "CREATE DATABASE "+name+" OWNER dev")
		s.SQL(t, name, "CREATE TABLE people (id serial PRIMARY KEY, name text); INSERT INTO people (name) SELECT generate_series(1, 500)")
	} else {
		s.SQL(t, "", "CREATE DATABASE "+name+" COLLATE utf8mb4_bin")
		s.SQL(t, name, "CREATE TABLE people (id int PRIMARY KEY AUTO_INCREMENT, name text); INSERT INTO people (name) SELECT seq FROM seq_1_to_500")
	}
	return devdb.Login{Engine: s.Engine, Host: "127.0.0.1", Port: s.Port, User: "dev", Password: Password, Database: name}
}

// URL spells a login as a project's settings would.
func URL(l devdb.Login) string {
	password := strings.NewReplacer("@", "%40", " ", "%20", "'", "%27", "/", "%2F").Replace(l.Password)
	return fmt.Sprintf("%s://%s:%s@%s:%s/%s", l.Engine, l.User, password, l.Host, l.Port, l.Database)
}
