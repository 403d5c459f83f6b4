//go:build unix

package fuzz

import (
	"strings"
	"testing"
)

// parserGaps are the scripts that bash runs and mvdan/sh rejects, or reads without the call that X marks.
var parserGaps = map[string]string{
	"comment ending in a backslash":      "echo a # c \\\nX",
	"carriage return before a hash":      "echo a\r#; X",
	"carriage return after a backslash":  "echo a\\\r\nX",
	"carriage return after a delimiter":  "cat <<E\nE\r\n'\nE\nX\n#'",
	"delimiter and parenthesis, twice":   "echo \"$(cat <<'E'\nx\nE)\"\nX\necho \"$(cat <<'E'\ny\nE\n)\"",
	"delimiter after a continuation":     "cat <<E\n\\\nE\nX\nE",
	"delimiter in dollar quotes":         "cat <<$'\\x45'\nE\nX\n\\x45",
	"negated subshell":                   "!(X)",
	"time with dashes":                   "time -- X",
	"substitution in an extended glob":   "[[ a == @($(X)) ]]",
	"single quotes in a quoted default":  `echo "${x:-'$(X)'}"`,
	"process substitution in a default":  "cat ${x:-<(X)}",
	"single quotes in arithmetic":        "echo $(( '$(X)' ))",
	"single quotes in a subscript":       "a['$(X)']=1",
	"subscript in a numeric test":        "[[ 'a[$(X)]' -eq 0 ]]",
	"continuation after a dollar":        "echo \"$\\\n(X)\"",
	"backquotes three deep":              "echo `echo \\`echo \\\\\\`X\\\\\\`\\``",
	"delimiter and parenthesis":          "echo \"$(cat <<'EOF'\nx\nEOF)\" && X",
	"stray backquote in a document":      "cat <<E\na ` b\nE\nX",
	"dotted name in a document":          "cat <<E\n${a.b}\nE\nX",
	"workflow expression in a document":  "cat <<E\n${{ x }}\nE\nX",
	"variable as a delimiter":            "cat <<$V\na\n$V\nX",
	"document without an end":            "bash <<E\nX",
	"substitution that opens a subshell": "echo $((X) )",
	"subshell that opens a subshell":     "((cd a; X) )",
	"empty arithmetic":                   "echo $(( )); X",
	"operator in a variable":             "op=+; echo $((1 $op 2)); X",
	"dotted key":                         "declare -A m; m[a.b]=1; X",
	"path as a key":                      "declare -A m; m[/a/b]=1; X",
	"bad substitution later on the line": `X; echo "${a.b}"`,
	"bad substitution later in the list": `X && echo ${x.y}`,
	"fraction later on the line":         "X; echo $((1.5*2))",
	"open quote in backquotes":           "echo \"`'`\"; X",
	"bad name to export":                 "export a-b=1; X",
	"double negation":                    "! ! X",
	"timed negation":                     "time ! X",
	"array in front of a program":        "a=(1) X",
	"equals sign in a word of an array":  `a=(=p "q"=); X`,
	"case toggle":                        "echo ${x~~}; X",
	"continuation inside an operator":    "true &\\\n& X",
	"invalid UTF-8 in a comment":         "# \xff\nX",
	"NUL in a piped script":              "printf 'ec\\0ho; X' | bash",
	"lines before a real syntax error":   "X\nif then",
	"declaration with a substitution":    "export a=$(X)",
	"let with a substitution":            "let a=$(X)1",
	"document opened before a statement": "cat <<E; X\na\nE\n)",
}

func TestParserGapsAreClosed(t *testing.T) {
	shell := newShell(t, "bash", scriptGrammar)
	for name, gap := range parserGaps {
		t.Run(name, func(t *testing.T) {
			script := strings.ReplaceAll(gap, "X", "zork found")
			if result := shell.compare(t, script); result.calls != 1 || result.known != 1 {
				t.Errorf("%q: bash made %d calls, and parse knew %d\n%s",
					script, result.calls, result.known, result.fault)
			}
		})
	}
}
