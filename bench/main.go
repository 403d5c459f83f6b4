//go:build unix

// Bench times how long a call waits for the hook, beside cc-safety-net and git. Run it with `go run ./bench`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

const (
	module = "github.com/shellbrake/shellbrake"
	rival  = "cc-safety-net@2.4.5"
)

// bench is one run.
type bench struct {
	// These come from the command line.
	rounds, files, stored  int
	withRival, withDetails bool
	commandFile, binary    string

	// dir holds the programs and the repositories.
	dir            string
	hook, commands []string
}

// callsPerRound is about the number of everyday commands.
const callsPerRound = 50

func main() {
	var b bench
	flag.IntVar(&b.rounds, "rounds", 20, "how often each everyday command is timed")
	flag.BoolVar(&b.withRival, "rival", true, "install "+rival+" from npm, and time it too")
	flag.BoolVar(&b.withDetails, "details", true, "also time single events of each kind")
	flag.IntVar(&b.files, "files", 10_000, "the size of the large repository")
	flag.IntVar(&b.stored, "stored", 0, "time history, undo and rewind with `N` calls stored, and nothing else")
	flag.StringVar(&b.binary, "binary", "", "time this `FILE` in place of a new build")
	flag.StringVar(&b.commandFile, "commands", "",
		"time the commands of this JSON Lines `FILE` in place of the everyday ones. None of them is run")
	flag.Parse()
	log.SetFlags(0)
	if b.rounds < 1 || flag.NArg() > 0 {
		log.Fatal("bench takes only flags, and at least one round; see -help")
	}
	var err error
	if b.dir, err = os.MkdirTemp("", "shellbrake-bench-"); err == nil {
		err = errors.Join(b.run(), os.RemoveAll(b.dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run() error {
	if err := b.build(); err != nil {
		return err
	}
	if b.stored > 0 {
		return b.printStored()
	}
	small, smallErr := newPlace(b.dir, "small", 0)
	large, largeErr := newPlace(b.dir, "large", b.files)
	if err := errors.Join(smallErr, largeErr, moveInto(small)); err != nil {
		return err
	}
	if err := b.chooseCommands(small); err != nil {
		return err
	}
	shellbrake := newProgram(b.dir, "shellbrake", false)
	b.hook = []string{shellbrake.installed, "hook"}
	columns := []waits{b.newWaits("Small repository", small), b.newWaits(fmt.Sprint(b.files, " files"), large)}
	if err := measure(append(columns[0].subjects(), columns[1].subjects()...), []program{shellbrake}); err != nil {
		return err
	}
	if printWaits(columns); !b.withDetails {
		return nil
	}
	return b.printDetails(small, large)
}

// build puts the programs in dir.
func (b *bench) build() error {
	err := shell(".", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.dir,
		module+"/cmd/shellbrake", module+"/bench/empty", module+"/bench/peak")
	if err == nil && b.binary != "" {
		err = shell(".", "cp", b.binary, filepath.Join(b.dir, "shellbrake"))
	}
	if err == nil && b.withRival && b.stored == 0 {
		err = shell(b.dir, "npm", "install", "--silent", "--ignore-scripts", "--prefix", b.dir, rival)
	}
	return err
}

func (b *bench) rivalHook() []string {
	return []string{filepath.Join(b.dir, "node_modules/.bin/cc-safety-net"), "hook", "--claude-code"}
}

// moveInto gives this process the environment that the hooks get, so that the user's own configuration plays no part.
func moveInto(at fixture.Sandbox) error {
	environment := at.Environ()
	os.Clearenv()
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return nil
}

func shell(dir string, argv ...string) error {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	return nil
}

// newPlace builds the tests' project, with more committed files.
func newPlace(dir, name string, files int) (fixture.Sandbox, error) {
	dir = filepath.Join(dir, name)
	if err := os.Mkdir(dir, 0o755); err != nil {
		return fixture.Sandbox{}, err
	}
	place, err := fixture.New(dir)
	if err != nil || files == 0 {
		return place, err
	}
	more := map[string]string{}
	for i := range files {
		more[fmt.Sprintf("src/gen/%d/%d.txt", i/100, i)] = "text\n"
	}
	if err := fixture.Write(place.Project, more); err != nil {
		return place, err
	}
	time.Sleep(time.Second) // git reads every file again that is as new as its index
	if _, err = place.Git("add", "src/gen"); err == nil {
		_, err = place.Git("-c", "gc.auto=0", "commit", "-q", "-m", "more")
	}
	return place, err
}
