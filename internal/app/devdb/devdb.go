// Package devdb dumps and restores a development database, with the server's own client programs.
//
// It connects only to what Open has found to be a database server on this machine. A password travels in
// the environment of those programs, and appears in no argument, error or dump.
package devdb

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// MaxSize is the size of the largest database that is dumped, in bytes.
const MaxSize = 200 << 20

// The reasons for which there is nothing to save. Any other error leaves a database unsaved.
var (
	ErrElsewhere = errors.New("it is not on this machine")
	ErrDown      = errors.New("its server is not running")
	ErrMissing   = errors.New("it does not exist")
)

// ErrPassword is the server's refusal of a login.
var ErrPassword = errors.New("the server refused the login")

// ErrHalfway marks a restore that has failed after it had begun to replace the database.
var ErrHalfway = errors.New("the restore stopped halfway")

var errTooSlow = errors.New("it took too long")

// server is what differs between the kinds of database server.
type server interface {
	// sockets are where a client looks for a login whose host is "" or a path.
	sockets(login Login) []string
	// client reads SQL from its input, prints bare rows and stops at the first error. dumper prints SQL.
	client(login Login) program
	dumper(login Login) program
	// probe is SQL that prints the database's size, and then text that differs after any write.
	probe() string
	// checkDumper fails if the dumper would wait for a lock, or leave something out without a word.
	checkDumper(ctx context.Context, db *Database) error
	newTally() tally
	// create is SQL for the login's server that makes its database.
	create(login Login) (through Login, sql string)
	// load replaces all that is in the database with a whole dump.
	load(ctx context.Context, db *Database, dump []byte) error
	// cause returns ErrMissing or ErrPassword for a client's complaint, or nil.
	cause(complaint string) error
}

var servers = map[Engine]server{Postgres: postgres{}, MySQL: mysql{}}

// Options say what may be connected to, and with which programs.
type Options struct {
	// Project is the folder from which no program is run.
	Project string
	// Listed are the addresses, as host:port, that a trusted file vouches for.
	Listed []string
	// MaxSize takes the place of the constant if it is not 0.
	MaxSize int64
}

// Database is one that may be connected to.
type Database struct {
	Login   Login
	server  server
	options Options
	// isForwarded is set if a container runtime listens in the server's place.
	isForwarded bool
	// container is set once the programs in there are used.
	container *container
}

// Open checks what a login leads to. It connects to nothing.
func Open(login Login, options Options) (*Database, error) {
	login.Port = login.port()
	db := &Database{Login: login, server: servers[login.Engine], options: options}
	if db.server == nil {
		return nil, fmt.Errorf("%q is no kind of server that this version knows", login.Engine)
	}
	isListed := slices.ContainsFunc(options.Listed, login.isAt)
	if !login.isLocal() {
		if !isListed {
			return nil, ErrElsewhere
		}
		return db, nil
	}
	holder, err := db.findListener()
	db.isForwarded = holder == forwarder
	switch {
	case errors.Is(err, ErrDown):
		return nil, err
	case isListed:
	case err != nil:
		return nil, fmt.Errorf("%w; if it is a development database, list %s under undo.databases", err, login.address())
	}
	return db, nil
}

// Version costs one query, and returns text that is the same for as long as nothing on the server is written to.
// It fails for a database that is too large to dump.
func (db *Database) Version(ctx context.Context) (string, error) {
	answer, err := db.query(ctx, db.Login, db.server.probe())
	if err != nil {
		return "", err
	}
	first, version, _ := strings.Cut(answer, "\n")
	size, err := strconv.ParseInt(strings.TrimSpace(first), 10, 64)
	limit := cmp.Or(db.options.MaxSize, MaxSize)
	switch {
	case err != nil:
		return "", errors.New("its server did not tell its size")
	case size > limit:
		return "", fmt.Errorf("it holds %d MB, and the limit is %d MB", size>>20, limit>>20)
	}
	return digestOf(version), nil
}

// Dump writes the database as SQL, as it is at one moment. After an error, what was written is of no use.
func (db *Database) Dump(ctx context.Context, w io.Writer) (Contents, error) {
	return db.dumpThrough(ctx, db.newCounter(w))
}

func (db *Database) newCounter(w io.Writer) *counter {
	return &counter{tally: db.server.newTally(), kept: bufio.NewWriterSize(w, 1<<16)}
}

func (db *Database) dumpThrough(ctx context.Context, c *counter) (Contents, error) {
	if err := db.server.checkDumper(ctx, db); err != nil {
		return Contents{}, err
	}
	contents, err := db.dump(ctx, c)
	// A dumper that is older than its server gives up before it has printed anything.
	isTooOld := err != nil && strings.Contains(err.Error(), "version mismatch")
	if isTooOld && db.container == nil && db.enterContainer(ctx) {
		return db.dump(ctx, c)
	}
	return contents, err
}

func (db *Database) dump(ctx context.Context, c *counter) (Contents, error) {
	if err := db.run(ctx, db.server.dumper, db.Login, nil, c); err != nil {
		return Contents{}, err
	}
	return c.contents()
}

// Restore replaces all that is in the database with a dump, and makes the database if it is missing.
// Where the engine IsTransactional, a restore that fails or is killed changes nothing.
func (db *Database) Restore(ctx context.Context, dump io.Reader) error {
	whole, err := db.readWhole(dump, false)
	if err != nil {
		return err
	}
	if _, err := db.query(ctx, db.Login, ""); errors.Is(err, ErrMissing) {
		return db.fillNew(ctx, whole)
	}
	return db.server.load(ctx, db, whole)
}

// RestoreAs makes a new database on the same server from a dump. It fails if the name is taken.
// The copy is the login's own, so it can be made even where another user owns the tables.
func (db *Database) RestoreAs(ctx context.Context, name string, dump io.Reader) error {
	whole, err := db.readWhole(dump, true)
	if err != nil {
		return err
	}
	fresh := *db
	fresh.Login.Database = name
	return fresh.fillNew(ctx, whole)
}

func (db *Database) fillNew(ctx context.Context, dump []byte) error {
	through, sql := db.server.create(db.Login)
	if _, err := db.query(ctx, through, sql); err != nil {
		return err
	}
	return db.server.load(ctx, db, dump)
}

// readWhole makes sure that a dump can be read to its end before anything is dropped for it.
func (db *Database) readWhole(dump io.Reader, disowns bool) ([]byte, error) {
	var whole bytes.Buffer
	counter := db.newCounter(&whole)
	counter.disowns = disowns
	if _, err := io.Copy(counter, dump); err != nil {
		return nil, fmt.Errorf("cannot read the dump: %w", err)
	}
	_, err := counter.contents()
	return whole.Bytes(), err
}

func (db *Database) query(ctx context.Context, login Login, sql string) (string, error) {
	var answer strings.Builder
	err := db.run(ctx, db.server.client, login, strings.NewReader(sql), &answer)
	return answer.String(), err
}

// run runs a client program, and turns its complaint into an error that holds no password.
func (db *Database) run(ctx context.Context, of func(Login) program, login Login, in io.Reader, out io.Writer) error {
	cmd, err := db.command(ctx, of, login)
	if err != nil {
		return err
	}
	var stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, &stderr
	err = cmd.Run()
	complaint := complaintIn(stderr.String())
	_, hasFailed := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return errTooSlow
	case err == nil && !strings.HasPrefix(complaint, "ERROR"): // MySQL's client may go on after one, and succeed
		return nil
	case err != nil && (!hasFailed || complaint == ""):
		return err
	}
	if cause := db.server.cause(complaint); cause != nil {
		return cause
	}
	if login.Password != "" {
		complaint = strings.ReplaceAll(complaint, login.Password, "***")
	}
	return errors.New(complaint)
}

// complaintIn picks the first error from among a program's warnings.
func complaintIn(stderr string) (complaint string) {
	for line := range strings.Lines(stderr) {
		complaint = strings.TrimSpace(line)
		if strings.HasPrefix(complaint, "ERROR") || strings.Contains(strings.ToLower(complaint), "error:") {
			break
		}
	}
	return complaint
}
