package argv

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

func TestSpell(t *testing.T) {
	for text, want := range map[string]string{
		"--to=HEAD~1":                `--to=HEAD~1`,
		"":                           `''`,
		"app/[id]/page.tsx":          `'app/[id]/page.tsx'`,
		"src/*":                      `'src/*'`,
		"~/a":                        `'~/a'`,
		"{a,b}":                      `'{a,b}'`,
		"it's":                       `'it'\''s'`,
		hole.Glob("my docs/*.md"):    `'my docs/'*.md`,
		hole.Glob(".[![:digit:]]n?"): `.[![:digit:]]n?`,
		"a/" + hole.Any + "/b":       `a/…/b`,
		"a " + hole.Any:              `'a …'`,
	} {
		if got := Spell(Word{Text: text}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASwitchIsOffInEverySpellingOfFalse(t *testing.T) {
	for _, value := range []string{"false", "False", "FALSE", "f", "F", "0", "none"} {
		if Scan("--dry-run=?", Of("--dry-run", "--dry-run="+value)).Has("--dry-run") {
			t.Errorf("--dry-run=%s is on", value)
		}
	}
	for _, words := range [][]Word{Of("--dry-run=True"), Of("--dry-run=client"), Of("-n", "0"), Of("-n0"), Of("--count=0")} {
		if !Scan("--dry-run=? -n|--count=", words).Has("--dry-run|-n") {
			t.Errorf("%s is off", Joined(words))
		}
	}
}
