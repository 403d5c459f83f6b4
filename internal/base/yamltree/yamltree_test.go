package yamltree

import "testing"

func TestMerges(t *testing.T) {
	const anchors = "a: &a {x: a, y: a}\nb: &b {y: b, z: b}\nc: &c {<<: *b, w: c}\n"
	for mapping, want := range map[string]string{
		"{<<: *a}":             "x=a y=a ",
		"{<<: [*a, *b]}":       "z=b x=a y=a ",
		"{y: own, <<: [*b]}":   "z=b y=own ",
		"{<<: *c}":             "y=b z=b w=c ",
		"{'<<': text}":         "<<=text ",
		"&m {<<: *m, x: self}": "x=self ",
	} {
		got := ""
		for key, value := range Parse(anchors + "it: " + mapping).Get("it").Entries() {
			got += key + "=" + value.Text() + " "
		}
		if got != want {
			t.Errorf("%s has %q, want %q", mapping, got, want)
		}
	}
}

func TestMissingValueIsEmpty(t *testing.T) {
	for _, text := range []string{"", "a: [", "b: 1"} {
		if v := Parse(text).Get("a").Get("b"); v.Exists() || v.Text() != "" || v.Items() != nil {
			t.Errorf("%q has a.b", text)
		}
	}
}
