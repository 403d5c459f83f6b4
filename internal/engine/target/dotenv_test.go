package target

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

func TestDotenvValue(t *testing.T) {
	outside := func(name string) string { return map[string]string{"SET": "outside"}[name] }
	for text, want := range map[string]string{
		"A=1\nA=2":                      "2",
		"A: db:5432":                    "db:5432",
		" export A = b # note\r\n":      "b",
		"A=b#c":                         "b#c",
		"# A=1\n#A=2":                   "",
		`A="b # \"c\"" # note`:          `b # "c"`,
		"A=1\nB='\nA=2\n'":              "1",
		"B=\"open\nA=1":                 "1",
		"B=b\nA=$B/${B}c":               "b/bc",
		"A=$B\nB=later":                 "later",
		"SET=inside\nA=$SET":            "outside",
		"A=x${UNSET}y":                  "x…y",
		"A=${UNSET:-${NOR_THIS-deep}}z": "deepz",
		"A=${A:-self}":                  "self",
		"A=$B\nB=$A":                    "…",
		`A=p\$ss$`:                      "p$ss$",
		"A='p$ss'":                      "p$ss",
	} {
		files := envFiles{{values: parseDotenv(text)}}
		if got := hole.Show(files.value("A", outside)); got != want {
			t.Errorf("in %q, A is %q, want %q", text, got, want)
		}
	}
}
