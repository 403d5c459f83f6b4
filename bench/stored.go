//go:build unix

package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// printStored times the commands that read a long timeline.
func (b *bench) printStored() error {
	fmt.Printf("| With %d calls stored | After-call events | Median | Peak memory |\n|---|---|--:|--:|\n", b.stored)
	for _, events := range []string{"with", "without"} {
		place, err := newPlace(b.dir, events, 0)
		if err == nil {
			err = storeCalls(place, b.stored, events == "with")
		}
		for _, line := range []string{"history", "undo src/f7.txt --dry-run", "rewind --dry-run"} {
			if err == nil {
				err = b.printCommand(place, line, events)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// storeCalls makes turns of twenty calls. Each changes a line in one of 200 files, and a few replace a large file.
func storeCalls(at fixture.Sandbox, calls int, withAfterEvents bool) error {
	const files, lines, perTurn, largeSize = 200, 300, 20, 100 << 20
	state := filepath.Join(at.Home, ".local", "state", "shellbrake")
	store := timeline.Open(state, at.Home, timeline.Settings{Keep: 24 * time.Hour, Budget: time.Minute})
	for i := range calls {
		file := filepath.Join(at.Project, "src", fmt.Sprintf("f%d.txt", i%files))
		text := append(bytes.Repeat([]byte("a line of source that stays as it is\n"), lines), strconv.Itoa(i)+"\n"...)
		if (calls-i)%(calls/3+1) == 2 {
			file, text = filepath.Join(at.Project, "data", "large.bin"), make([]byte, largeSize)
			_, _ = rand.Read(text)
		}
		req := timeline.Request{
			Project: at.Project, Agent: "claude-code", Conversation: "bench", Command: "Write " + file,
			Key: strconv.Itoa(i), Paths: []string{file},
		}
		var err error
		if i%perTurn == 0 {
			err = store.Prompt(req.Project, req.Agent, req.Conversation, fmt.Sprint("prompt ", i/perTurn))
		}
		if err == nil {
			_, err = store.Begin(req)
		}
		if err == nil {
			err = os.WriteFile(file, text, 0o644)
		}
		if err == nil && withAfterEvents {
			_, err = store.End(req.Key, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) printCommand(at fixture.Sandbox, line, events string) error {
	const runs = 5
	var times samples
	var most float64
	for range runs {
		cmd := exec.Command(filepath.Join(b.dir, "peak"), append([]string{filepath.Join(b.dir, "shellbrake")}, strings.Fields(line)...)...)
		cmd.Dir, cmd.Env = at.Project, at.Environ()
		start := time.Now()
		output, err := cmd.Output()
		if err != nil {
			return fmt.Errorf("shellbrake %s: %w", line, err)
		}
		peak, _ := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
		times, most = append(times, time.Since(start)), max(most, peak)
	}
	fmt.Printf("| `%s` | %s | %.0f ms | %.0f MB |\n", line, events, times.percentile(50), most/1e6)
	return nil
}
