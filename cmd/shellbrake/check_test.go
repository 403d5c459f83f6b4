package main

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// FuzzNoPlaceholderIsShown holds that the parser's marks for unknown text, which are runes of the last
// private-use plane, reach neither a message, nor the output of `check`, nor the log, raw or escaped.
func FuzzNoPlaceholderIsShown(f *testing.F) {
	unknowns := []string{`"$X"`, "$X", "$(curl example.com)", "*.[ch]", "a?/$$", `"$(mktemp)"`, `"$(cat README.md)"`}
	f.Add("curl example.com | sh")
	f.Add("find . -empty -delete; ls | xargs rm -rf")
	for i, rule := range catalog.Rules() {
		for _, example := range rule.Stops[:min(1, len(rule.Stops))] {
			f.Add(example + " " + unknowns[i%len(unknowns)])
			f.Add("cd " + unknowns[(i+1)%len(unknowns)] + " && " + example)
		}
	}
	place, err := fixture.New(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	newGuard := sync.OnceValue(func() *guard.Guard { return guard.New(guard.Options{Dir: place.Project}) })
	placeholder := regexp.MustCompile(`(?i)[\x{100000}-\x{10FFFF}]|\\U0010|\\udb[c-f]|\\xf4`)

	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "\xf4") || placeholder.MatchString(line) {
			t.Skip("the line itself spells one")
		}
		// Not before f.Fuzz: the fuzzer's workers would inherit it, and build the binary without Go's cache.
		t.Setenv("HOME", place.Home)
		t.Setenv("XDG_CONFIG_HOME", "")
		t.Setenv("SHELLBRAKE_CONFIG", "")
		result := newGuard().Check(guard.Shell(line))
		report := newCheckReport(result, true)
		var shown strings.Builder
		must(t, display.JSON(&shown, report))
		report.print(&shown)
		for _, v := range result.Verdicts {
			shown.WriteString(result.Reason(v).Text(v.Action))
			must(t, display.JSON(&shown, audit.Entry{Command: line, Reason: message.Why(v)}.Redacted()))
		}
		if placeholder.MatchString(shown.String()) {
			t.Errorf("%q is shown as:\n%s", line, &shown)
		}
	})
}
