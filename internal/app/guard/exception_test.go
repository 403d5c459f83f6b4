package guard

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/schema"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// For each rule's examples, the exception that `allow --always` writes lets that command through.
func TestExceptionsLiftTheirStop(t *testing.T) {
	place := fixture.Enter(t)
	plain, file := New(Options{Dir: place.Project}), filepath.Join(place.Home, "exceptions.yml")
	written, refused := 0, 0
	for _, rule := range catalog.Rules() {
		for _, example := range rule.Stops[:min(3, len(rule.Stops))] {
			result := plain.Check(Shell(example))
			if result.Action < catalog.Ask {
				continue
			}
			exceptions, err := plain.exceptions(result)
			if err != nil {
				refused++
				t.Logf("%s: %v", example, err)
				continue
			}
			text := ""
			for _, e := range exceptions {
				text, err = schema.AddException(text, e.Rule, e.Entry)
				if err != nil {
					t.Fatalf("%s: %s: %v", example, e.Entry, err)
				}
			}
			if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			written++
			after := New(Options{Dir: place.Project, ConfigFile: file}).Check(Shell(example))
			if after.Action >= catalog.Ask {
				t.Errorf("%s is still stopped by %s, with:\n%s", example, after.Verdicts[0].RuleID, text)
			}
		}
	}
	if refused*4 > written {
		t.Errorf("%d examples got an exception, and %d were refused one", written, refused)
	}
}

func TestExceptionsAreReadable(t *testing.T) {
	g := New(Options{Dir: fixture.Enter(t).Project})
	for command, want := range map[string]string{
		"git reset --hard":        "{program: git, subcommand: reset, options: [--hard], exact: true}",
		"git push -f origin work": "{program: git, subcommand: push origin work, options: [--force], exact: true}",
		"gh api -X DELETE https://example.com/a?b": "{program: gh, subcommand: 'api https://example.com/a?b', " +
			"options: [--method=DELETE], exact: true}",
	} {
		got, err := g.exceptions(g.Check(Shell(command)))
		if err != nil || len(got) != 1 || got[0].UserEntry != want {
			t.Errorf("%s got %v (%v), want %s", command, got, err, want)
		}
	}
}
