package gitformat

import (
	"reflect"
	"testing"
)

func TestDirsOf(t *testing.T) {
	files := map[string]string{
		"/w/task/.git":                          "gitdir: ../shop/.git/worktrees/task\r\n",
		"/w/shop/.git/worktrees/task/commondir": "../..\n",
		"/w/shop/lib/.git":                      "gitdir: /w/shop/.git/modules/lib\n",
	}
	read := func(file string, _ int) (string, bool) { return files[file], files[file] != "" }
	for root, want := range map[string]Dirs{
		"/w/shop":     {"/w/shop/.git", "/w/shop/.git"},
		"/w/task":     {"/w/shop/.git/worktrees/task", "/w/shop/.git"},
		"/w/shop/lib": {"/w/shop/.git/modules/lib", "/w/shop/.git/modules/lib"},
	} {
		if got := DirsOf(root, read); got != want {
			t.Errorf("%s has %v, want %v", root, got, want)
		}
	}
}

func TestParseStatus(t *testing.T) {
	got := ParseStatus("# branch.oid c1\x00# branch.head (detached)\x00# stash 2\x00" +
		"1 A. N... 000000 100644 100644 000 b1 new file\x00" +
		"u AA N... 000000 100644 100755 100644 000 b2 b3 both\x00? a\nb\x00! dist/\x00")
	want := Status{Commit: "c1", Changes: []Change{
		{Index: 'A', Tree: ' ', Path: "new file", Stages: [4]Blob{{"100644", "b1"}}, TreeMode: "100644"},
		{
			Index: 'A', Tree: 'A', Path: "both", TreeMode: "100644",
			Head: Blob{"100644", "b2"}, Stages: [4]Blob{2: {"100644", "b2"}, {"100755", "b3"}},
		},
		{Index: '?', Tree: '?', Path: "a\nb"},
		{Index: '!', Tree: '!', Path: "dist/"},
	}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf(" got: %+v\nwant: %+v", got, want)
	}
}

func TestParseSettings(t *testing.T) {
	got := ParseSettings("Remote.My.Fork.Mirror\x00alias.a\nlog\n-1\x00")
	if want := []Setting{{"remote.My.Fork.mirror", "true"}, {"alias.a", "log\n-1"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseIndex(t *testing.T) {
	type reading struct {
		path, version                 string
		isMarked, isSubmodule, isLink bool
	}
	var got []reading
	for _, e := range ParseIndex("H 160000 c1 0\tlib\x00h 120000 b1 0\ta\tb c\x00M 100644 b2 3\tboth\x00S 100") {
		got = append(got, reading{e.Path(), e.Version(), e.IsMarked(), e.IsSubmodule(), e.IsLink()})
	}
	want := []reading{
		{path: "lib", version: "160000 c1 0", isSubmodule: true},
		{path: "a\tb c", version: "120000 b1 0", isMarked: true, isLink: true},
		{path: "both", version: "100644 b2 3"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf(" got: %+v\nwant: %+v", got, want)
	}
}
