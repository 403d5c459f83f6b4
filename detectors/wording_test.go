package detectors_test

import (
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// TestAdviceFitsTheProgram holds advice to the stopped program, its options, and the flags that it really has.
func TestAdviceFitsTheProgram(t *testing.T) {
	for _, c := range []struct{ line, has, lacks string }{
		{"aws s3 rb s3://assets --force", "", "`aws"},
		{"kubectl replace --force -f app.yml", "", "`kubectl replace"},
		{"tofu -chdir=infra destroy", "`tofu -chdir=infra plan -destroy", "terraform"},
		{"flask db downgrade base", "`flask db ", "alembic"},
		{"diskutil eraseDisk APFS New disk2", "", "lsblk"},
		{"docker compose -f prod.yml down -v", "`docker compose -f prod.yml down`", " -v"},
		{"crontab -u deploy -r", "`crontab -l -u deploy | grep -v TEXT | crontab -u deploy -`", "-r"},
		{"git stash drop", "Leave the stash", "pop"},
		{"git checkout -- app/unknown.rb", "check the", "Nothing there"},
	} {
		found := verdict.Detect(c.line, verdict.Shared, detectors.Options{Facts: verdict.Facts}).Findings
		if len(found) == 0 {
			t.Errorf("%s is not stopped", c.line)
		} else if advice := found[0].Advice(); !strings.Contains(advice, c.has) || strings.Contains(advice, c.lacks) {
			t.Errorf("%s: want %q and no %q in: %s", c.line, c.has, c.lacks, advice)
		}
	}
}

func TestABundleIsNotToBeSplit(t *testing.T) {
	place, err := fixture.New(t.TempDir())
	fixture.Must(t, err)
	fixture.Must(t, fixture.Write(place.Project, map[string]string{"dist/cli.js": strings.Repeat("var a=1;", 300_000)}))
	for _, f := range verdict.Detect("node dist/cli.js", place, detectors.Options{Facts: verdict.PatientFacts()}).Findings {
		if !strings.Contains(f.Advice(), "let the user confirm") {
			t.Errorf("the advice of %s is %q", f.Rule.ID, f.Advice())
		}
	}
}
