package schema

import (
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
)

func TestSetProfile(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "profile: strict\n",
		"#profile: standard\r\nrules:":      "#profile: standard\r\nrules:\r\nprofile: strict\r\n",
		"\uFEFFProfile: 'Relaxed' # mine\n": "\uFEFFProfile: 'strict' # mine\n",
		"{log: all}\n":                      "{log: all}\n---\nprofile: strict\n",
		"profile:\n  relaxed\n":             "profile:\n  strict\n",
		"profil: relaxed":                   "",
	} {
		if got, err := SetProfile(text, catalog.Strict); got != want || (err != nil) != (want == "") {
			t.Errorf("%q becomes %q, %v; want %q", text, got, err, want)
		}
	}
}
