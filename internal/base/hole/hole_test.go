package hole

import (
	"testing"
)

func TestKinds(t *testing.T) {
	for _, test := range []struct {
		text, shown, pattern string
		open, startsOpen     bool
	}{
		{"a*b", "a*b", "a[*]b", false, false},
		{Glob("a*b?[cd]["), "a*b?[cd][", "a*b?[cd][[]", false, false},
		{Any + "/build", "…/build", "*/build", true, true},
		{"/tmp/" + Split, "/tmp/…", "/tmp/*", true, false},
		{"run-" + Some, "run-…", "run-*", false, false},
		{"/tmp/" + Fresh(3), "/tmp/…", "/tmp/*", false, false},
		{"src/" + Below + "/" + Star, "src/**/*", "src/**/*", false, false},
	} {
		if Show(test.text) != test.shown || Pattern(test.text) != test.pattern ||
			Open(test.text) != test.open || StartsOpen(test.text) != test.startsOpen {
			t.Errorf("%q is shown as %q, has the pattern %q, is open: %t, starts open: %t",
				test.text, Show(test.text), Pattern(test.text), Open(test.text), StartsOpen(test.text))
		}
	}
}

func TestMatcher(t *testing.T) {
	for word, want := range map[string]bool{
		".[[:alpha:]]nv": true, ".[[:lower:]]*": true, ".[^a]n?": true, ".[[=e=]]nv": true, "*v": true,
		".[[:upper:]]nv": false, ".[![:alpha:]]nv": false, `.[e]\nv`: false, ".ENV": false,
	} {
		if got := Matcher(Glob(word))(".env"); got != want {
			t.Errorf("%s fits .env: got %v", word, got)
		}
	}
	if !AnyCaseMatcher(Glob("[[:upper:]]SER?"))("Users") || Matcher("a*"+Glob("[b]"))("aab") {
		t.Error("letter case counts, or a quoted star is a wildcard")
	}
}

func TestSameButFresh(t *testing.T) {
	if !SameButFresh("/tmp/"+Fresh(1), "/tmp/"+Fresh(2)) || SameButFresh("/tmp/"+Fresh(1), "/tmp/"+Any) {
		t.Error("only the numbers of made-up names may differ")
	}
}
