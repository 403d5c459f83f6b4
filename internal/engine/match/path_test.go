package match

import "testing"

func TestARuleListsAPathInAnySpelling(t *testing.T) {
	roots := Roots{Home: "/Users/dev", Project: "/Users/dev/Caf\u00e9"}
	globs := []string{"./r\u00e9sum\u00e9s/*", "!*.pub"}
	for file, want := range map[string]bool{
		"/Users/dev/Caf\u00e9/r\u00e9sum\u00e9s/a":       true,
		"/users/dev/cafe\u0301/Re\u0301sume\u0301s/a":    true,
		"/Users/dev/Caf\u00e9/re\u0301sume\u0301s/a.PUB": false,
		"/Users/dev/Caf\u00e9/resumes/a":                 false,
	} {
		if got := roots.Lists(globs, file, Roots.Path); got != want {
			t.Errorf("%+q is listed: %v", file, got)
		}
	}
}
