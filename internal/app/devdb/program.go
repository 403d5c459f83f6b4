package devdb

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// program is a run of one of a server's client programs.
type program struct {
	// names are those that it may go by, the preferred one first.
	names []string
	args  []string
}

// command prepares the person's own copy of a program, or else the one in the server's container.
func (db *Database) command(ctx context.Context, of func(Login) program, login Login) (*exec.Cmd, error) {
	p := of(login)
	file, isInstalled := db.find(p.names...)
	if db.container != nil || !isInstalled && db.enterContainer(ctx) {
		login.Host, login.Port = "127.0.0.1", db.container.port
		p = of(login)
		// The shell's text is ours alone. It picks the name that the image has.
		script := `for name in ` + strings.Join(p.names, " ") + `; do command -v $name >/dev/null && break; done; exec $name "$@"`
		docker := []string{"exec", "--interactive", "--env", login.Engine.PasswordVariable(), db.container.id, "sh", "-c", script, "sh"}
		file, p.args = db.container.docker, append(docker, p.args...)
	} else if !isInstalled {
		return nil, fmt.Errorf("%s is not on the PATH", strings.Join(p.names, " or "))
	}
	cmd := db.prepare(ctx, file, p.args...)
	if login.Password != "" {
		cmd.Env = append(cmd.Env, login.Engine.PasswordVariable()+"="+login.Password)
	}
	return cmd, nil
}

// prepare hands a program no variable that could lead it to another server, or into the project.
func (db *Database) prepare(ctx context.Context, file string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, file, args...)
	cmd.Dir, cmd.WaitDelay = filepath.Dir(file), time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		isClients := strings.HasPrefix(name, "PG") || strings.HasPrefix(name, "MYSQL_")
		return isClients && !slices.Contains([]string{"PGPASSWORD", "PGPASSFILE", "MYSQL_PWD"}, name)
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "PATH="+strings.Join(db.folders(), string(os.PathListSeparator)))
	return cmd
}

// find looks for a program on the PATH, by the first of its names that is there.
func (db *Database) find(names ...string) (file string, found bool) {
	for _, dir := range db.folders() {
		for _, name := range names {
			if file, err := exec.LookPath(filepath.Join(dir, name)); err == nil && !db.isProjects(file) {
				return file, true
			}
		}
	}
	return "", false
}

// folders are those of the PATH that the project has no say over.
func (db *Database) folders() []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || db.isProjects(dir)
	})
}

func (db *Database) isProjects(file string) bool {
	if db.options.Project == "" {
		return false
	}
	project := paths.Slashed(db.options.Project)
	resolved, _ := filepath.EvalSymlinks(file) // what does not resolve cannot be run
	return paths.Within(paths.Slashed(file), project) || paths.Within(paths.Slashed(resolved), project)
}

// container is the one that publishes the server's port. port is the server's own, inside it.
type container struct{ docker, id, port string }

// enterContainer switches to the programs in the server's container, and reports whether there is one.
func (db *Database) enterContainer(ctx context.Context) bool {
	docker, isInstalled := db.find("docker")
	if !db.isForwarded || !isInstalled {
		return false
	}
	// An engine on another machine may well publish the same port.
	engine, _ := db.prepare(ctx, docker, "context", "inspect", "--format", "{{.Endpoints.docker.Host}}").Output()
	if !strings.HasPrefix(string(engine), "unix://") {
		return false
	}
	listing, _ := db.prepare(ctx, docker, "ps", "--format", "{{.ID}} {{.Ports}}").Output()
	for line := range strings.Lines(string(listing)) {
		if _, inner, publishes := strings.Cut(line, ":"+db.Login.Port+"->"); publishes {
			id, _, _ := strings.Cut(line, " ")
			port, _, _ := strings.Cut(inner, "/")
			db.container = &container{docker, id, port}
			return true
		}
	}
	return false
}
