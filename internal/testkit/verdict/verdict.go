// Package verdict lets tests put command lines to the detectors. It only judges them, and runs none.
package verdict

import (
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/parse"
)

var (
	// Shared is the project in which examples are judged. No test changes it.
	Shared fixture.Sandbox
	// Facts keeps git's answers about Shared.
	Facts = PatientFacts()
)

// Run is the TestMain of a package that uses Shared.
func Run(m *testing.M) {
	dir, err := os.MkdirTemp("", "shellbrake-test-")
	if err == nil {
		Shared, err = fixture.New(dir)
	}
	if err == nil {
		err = os.Setenv("HOME", Shared.Home)
	}
	if err != nil {
		log.Fatal(err)
	}
	timelimit.Factor = "30"
	m.Run()
	_ = os.RemoveAll(dir)
}

// PatientFacts asks git afresh, and waits however busy the machine is.
func PatientFacts() *workspace.Workspace { return &workspace.Workspace{GitBudget: 24 * time.Hour} }

// Detect judges a line in a place, with the options' other fields as given.
func Detect(line string, at fixture.Sandbox, options detectors.Options) detectors.Report {
	options.Home, options.Project = at.Home, at.Project
	getenv := func(name string) string { return map[string]string{"HOME": at.Home, "USER": "dev"}[name] }
	return detectors.Detect(parse.Parse(line, parse.Env{Dir: at.Project, Getenv: getenv, Files: options.Facts}), options)
}

// Findings judges a line in the shared project, under whatever it takes for a rule to be in force.
func Findings(line string, rule *catalog.Rule) []detectors.Finding {
	options := detectors.Options{Facts: Facts, Enabled: func(r *catalog.Rule) bool { return !r.OptIn || r == rule }}
	if len(rule.Profiles) > 0 {
		options.Profile = rule.Profiles[0]
	}
	if rule.ID == "files.delete-piecemeal" {
		options.Stopped = func() []string { return []string{Shared.Project + "/data"} }
	}
	return Detect(line, Shared, options).Findings
}

// IDs names the rules of some findings.
func IDs(found []detectors.Finding) (list []string) {
	for _, f := range found {
		list = append(list, f.Rule.ID)
	}
	return list
}

// EachRule runs a subtest for each built-in rule.
func EachRule(t *testing.T, test func(*testing.T, *catalog.Rule)) {
	t.Helper()
	rules := catalog.Rules()
	for i := range rules {
		t.Run(rules[i].ID, func(t *testing.T) { test(t, &rules[i]) })
	}
}

// QuotedCommands returns what advice has in backticks.
func QuotedCommands(prose string) (commands []string) {
	for i, piece := range strings.Split(prose, "`") {
		if i%2 == 1 {
			commands = append(commands, piece)
		}
	}
	return commands
}

// ReadOnlyEntries reads the catalog's, for a test in one of the top folders.
func ReadOnlyEntries(t testing.TB) (entries []schema.ReadOnly) {
	t.Helper()
	names, _ := filepath.Glob("../catalog/*.yml")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, _ := schema.Decode(name, data)
		entries = append(entries, file.ReadOnly...)
	}
	if len(entries) == 0 {
		t.Fatal("the catalog has no read_only entry")
	}
	return entries
}

// IsReadOnly judges a line in the shared project.
func IsReadOnly(line string) bool {
	return Detect(line, Shared, detectors.Options{Facts: Facts}).ReadOnly()
}
