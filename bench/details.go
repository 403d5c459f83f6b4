//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// printDetails times single events of each kind, against a Go program that does nothing.
func (b *bench) printDetails(small, large fixture.Sandbox) error {
	rules := filepath.Join(b.dir, "rules.yml")
	if err := os.WriteFile(rules, fiftyRules(), 0o644); err != nil {
		return err
	}
	readOnly, runs := shellCalls("Bash", readOnlyOf(small, b.commands)...), b.rounds*callsPerRound
	if len(readOnly) == 0 {
		return fmt.Errorf("%s has no read-only command", b.commandFile)
	}
	empty, among := newProgram(b.dir, "empty", false), fmt.Sprintf(", among %d files", b.files)
	programs := []program{empty, newProgram(b.dir, "shellbrake", false)}
	subjects := []*subject{
		{name: "Empty Go program", argv: []string{empty.installed}, calls: readOnly, runs: runs},
		{name: "Read-only command", calls: readOnly, runs: runs},
		{name: "The same with 50 rules", argv: append(b.hook, "--config", rules), calls: readOnly, runs: runs},
		{name: "Read-only PowerShell", calls: powerShellCalls()},
		{name: "Saving a file before a Write", calls: writeCalls(small), edits: true},
		{name: "Saving a file before `rm`", calls: shellCalls("Bash", "rm "+editedFile), edits: true},
		{name: "Stop that names the loss", calls: stoppedCalls(), want: "src/app.py|notes/"},
		{name: "Stop that names the loss" + among, at: large, calls: stoppedCalls(), want: "shellbrake blocked"},
		{name: "Prompt" + among, at: large, calls: []call{{conversation: "prompts"}}, edits: true, events: promptEvent},
	}
	if runtime.GOOS == "linux" {
		const suffix = ", as after a restart"
		empty, shellbrake := newProgram(b.dir, "empty", true), newProgram(b.dir, "shellbrake", true)
		programs = append(programs, empty, shellbrake)
		base := &subject{name: "Empty Go program" + suffix, argv: []string{empty.installed}, calls: readOnly, runs: runs}
		base.base = base
		subjects = append(subjects, base, &subject{
			name: "Read-only command" + suffix, argv: []string{shellbrake.installed, "hook"},
			calls: readOnly, runs: runs, base: base,
		})
	}
	for _, s := range subjects {
		s.at, s.runs, s.base = cmp.Or(s.at, small), cmp.Or(s.runs, runs/4), cmp.Or(s.base, subjects[0])
		if s.argv == nil {
			s.argv = b.hook
		}
	}
	if err := measure(subjects, programs); err != nil {
		return err
	}

	fmt.Println("\n| One event | Runs | Median | 95th percentile | Times the empty program | Peak memory |")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	for _, s := range subjects {
		peak, err := s.peakMemory(filepath.Join(b.dir, "peak"))
		if err != nil {
			return err
		}
		median := s.times.percentile(50)
		fmt.Printf("| %s | %d | %.2f ms | %.2f ms | %.2f | %.1f MB |\n",
			s.name, s.runs, median, s.times.percentile(95), median/s.base.times.percentile(50), peak/1e6)
	}
	if err := printThousandEdits(b.dir, b.hook); err != nil {
		return err
	}
	return printThroughput(small, b.commands)
}

// fiftyRules is a configuration of the three types, in which one pattern in five needs look-ahead.
func fiftyRules() []byte {
	text := "rules:\n"
	for i := range 50 {
		match := [...]string{
			"type: pre_use_bash\n    pattern: '^tool%d\\s+(deploy|release)\\b'",
			"type: pre_use_bash\n    pattern: '\\bservice%d .*--force'",
			"type: pre_use_bash\n    pattern: '^job%d run(?!.*--dry-run)'",
			"type: path_access\n    pattern: '**/private%d/**'",
			"type: command\n    program: ctl%d\n    subcommand: purge",
		}[i%5]
		text += fmt.Sprintf("  team.rule-%d:\n    action: ask\n    message: This needs a person to agree.\n", i)
		text += fmt.Sprintf("    "+match+"\n", i)
	}
	return []byte(text)
}

// printThroughput times parsing, detecting and deciding in this process, on one core.
func printThroughput(at fixture.Sandbox, commands []string) error {
	runtime.GOMAXPROCS(1)
	g, start, n := guard.New(guard.Options{Dir: at.Project}), time.Now(), 0
	for ; time.Since(start) < 3*time.Second; n++ {
		if command := commands[n%len(commands)]; g.Check(guard.Shell(command)).Action != catalog.Continue {
			return fmt.Errorf("%q did not pass", command)
		}
	}
	fmt.Printf("\nIn-process, on one core: %.0f commands a second\n", float64(n)/time.Since(start).Seconds())
	return nil
}
