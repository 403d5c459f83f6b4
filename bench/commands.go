//go:build unix

package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// everyday has one harmless command on each line, with ⏎ for a line break inside one.
//
//go:embed everyday.txt
var everyday string

func everydayCommands() (commands []string) {
	for line := range strings.Lines(everyday) {
		commands = append(commands, strings.ReplaceAll(strings.TrimSpace(line), "⏎", "\n"))
	}
	return commands
}

// chooseCommands picks the mix, and says what is in it.
func (b *bench) chooseCommands(at fixture.Sandbox) (err error) {
	if b.commands = everydayCommands(); b.commandFile != "" {
		if b.commands, err = passingCommands(at, b.commandFile); err != nil {
			return err
		}
	}
	if len(b.commands) == 0 {
		return fmt.Errorf(`%s has no "command" that passes`, b.commandFile)
	}
	g, sweeps := guard.New(guard.Options{Dir: at.Project}), 0
	for _, command := range b.commands {
		if len(g.Check(guard.Shell(command)).Report.Unnamed()) > 0 {
			sweeps++
		}
	}
	share := func(n int) float64 { return 100 * float64(n) / float64(len(b.commands)) }
	fmt.Printf("Of %d commands, %.0f%% are read-only, and %.0f%% may change what they do not name.\n\n",
		len(b.commands), share(len(readOnlyOf(at, b.commands))), share(sweeps))
	return nil
}

// passingCommands returns, in shuffled order, those of a file's commands that the guard lets through in silence.
// The file has a JSON object with a "command" on each line.
func passingCommands(at fixture.Sandbox, file string) (commands []string, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	g := guard.New(guard.Options{Dir: at.Project})
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var entry struct{ Command string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
		isTimed := entry.Command != "" && len(line) <= largestCommand
		if isTimed && g.Check(guard.Shell(entry.Command)).Action == catalog.Continue {
			commands = append(commands, entry.Command)
		}
	}
	rand.Shuffle(len(commands), func(i, j int) { commands[i], commands[j] = commands[j], commands[i] })
	return commands, nil
}

// readOnlyOf picks the commands that the guard knows to change nothing.
func readOnlyOf(at fixture.Sandbox, commands []string) []string {
	g := guard.New(guard.Options{Dir: at.Project})
	return slices.DeleteFunc(slices.Clone(commands), func(command string) bool {
		return !g.Check(guard.Shell(command)).IsReadOnly()
	})
}
