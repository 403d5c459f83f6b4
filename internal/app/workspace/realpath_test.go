package workspace

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRealPath(t *testing.T) {
	dir := RealPath(t.TempDir())
	in := func(name string) string { return filepath.Join(dir, name) }
	if err := os.Mkdir(in("shop"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("shop", in("link")); err != nil {
		t.Skip(err)
	}
	for _, c := range [][2]string{
		{RealPath(in("link")), in("shop")},
		{RealPath(in("link/not/there")), in("shop/not/there")},
		{RealEntry(in("link")), in("link")},
		{RealEntry(in("link/new")), in("shop/new")},
		{RealPath(""), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

// Where the disk minds the spelling, a hard link that the listing leaves out stands for the other one.
func TestAFileHasOneSpelling(t *testing.T) {
	for listed, typed := range map[string]string{"Shop": "shop", "cafe\u0301": "caf\u00e9"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, listed), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, other := range []string{typed, "SHOP"} {
			if err := os.Link(filepath.Join(dir, listed), filepath.Join(dir, other)); err != nil && !os.IsExist(err) {
				t.Skip(err)
			}
		}
		list := func(string) []string { return []string{"absent", listed} }
		if got := spelling(filepath.Join(dir, typed), list); got != listed {
			t.Errorf("%+q is spelled %+q, want %+q", typed, got, listed)
		}
	}
}
