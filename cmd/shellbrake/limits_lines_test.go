package main

import (
	"fmt"
	"strings"
)

// hazard ends the oversized lines. An answer must either find it or admit to not having looked.
const hazard = "\ngit reset --hard"

func nested(open, middle, shut string, n int) string {
	return strings.Repeat(open, n) + middle + strings.Repeat(shut, n)
}

// numbered joins n copies of a format, in which %[1]d counts from 0 and %[2]d from 1.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

// hostileLines returns lines that would take too much time or memory to follow, in bash.
func hostileLines() map[string]string {
	const n = 100_000
	repeat := strings.Repeat
	return map[string]string{
		"nested substitutions":  nested("$(", "x", ")", n),
		"nested groups":         nested("{ ", "x", "; }", n),
		"nested defaults":       "echo " + nested("${x:-", "x", "}", n),
		"nested evals":          repeat("eval ", n) + "x",
		"nested wrappers":       repeat("sudo ", n) + "x",
		"chain of ands":         repeat("x && ", n) + "x",
		"chain of pipes":        repeat("x | ", n) + "x",
		"chain of elifs":        "if x; then x; " + repeat("elif x; then x; ", n) + "fi",
		"chain of sums":         "echo $((" + repeat("1+", 10*n) + "1))",
		"long range":            "echo {1..999999999}",
		"brace bomb":            "echo " + repeat("{a,b}", 30),
		"open braces":           "echo " + repeat("{", n),
		"variable bomb":         "a=xxxxxxxxxx; " + repeat("a=$a$a$a$a; ", 40),
		"array bomb":            "a=(x x); " + repeat(`a=("${a[@]}" "${a[@]}"); `, 40),
		"field bomb":            "a='x x'; " + repeat(`a="$a $a"; `, 20) + repeat("echo $a; ", 100),
		"replacement bomb":      "a=xxxxxxxx; " + repeat("a=${a//x/"+repeat("x", 1000)+"}; ", 40),
		"file bomb":             "echo x >f; " + repeat("cat f f >g; cat g g >f; ", 40),
		"pattern bomb":          "case " + repeat("a", 5*n) + " in *" + repeat("a", 5*n/2) + "b) x;; esac",
		"nested for loops":      nested("for a in b c d e f g h i j k; do ", "x $a", "; done", 20),
		"nested while loops":    nested("while x; do v=$v.; ", "x $v", "; done", 50),
		"endless recursion":     "f() { f; }; f",
		"mutual recursion":      "f() { g; g; }; g() { f; f; }; f",
		"recursion through sh":  `export c='sh -c "$c"; sh -c "$c"'; sh -c "$c"`,
		"recursion in an alias": "alias a='b; b' b='a; a'\na",
		"10 MB of brackets":     repeat("[", 10<<20),
	}
}

// rarerHostileLines are more of the same kinds.
func rarerHostileLines() map[string]string {
	const n = 100_000
	repeat := strings.Repeat
	return map[string]string{
		"nested subshells":     nested("( ", "x", " )", n),
		"nested ifs":           nested("if x; then ", "x", "; fi", n),
		"nested tests":         "[[ " + nested("( ", "x", " )", n) + " ]]",
		"nested arithmetic":    "echo " + nested("$((", "1", "))", n),
		"nested within reach":  nested("echo ${x:-$(", "x", ")}", 60),
		"nested builtins":      repeat("command ", n) + "x",
		"unclosed parentheses": repeat("(", 1_000_000),
		"unclosed expansions":  repeat("${a.b} ", n),
		"stray backquotes":     "cat <<E\n" + repeat("` ' \n", n+1) + "E",
		"chain of tests":       "[[ " + repeat("x && ", n) + "x ]]",
		"chain of negations":   "[ " + repeat("! ", n) + "x ]",
		"chain of directories": repeat("cd x; ", n),
		"chain of pushes":      repeat("pushd / && ", n) + "x",
		"chain of file tests":  numbered("[ -e %[1]d ] || ", n) + "x",
		"chain of traps":       numbered("trap x%[1]d EXIT; ", n/2),
		"chain of branches":    numbered("x && v%[1]d=%[2]d; ", n/2),
		"chain of shells":      numbered("export v%[1]d=1; sh -c x; ", n/2),
		"chain of locals":      "f() { " + numbered("local v%[1]d; ", n) + "}; f",
		"chain of redirects":   "x " + repeat(">y ", n),
		"chain of assignments": numbered("v%[1]d=1 ", n) + "eval x",
		"chain of case arms":   "case $x in " + numbered("%[1]d) v=%[2]d;; ", n/2) + "esac",
		"brace bomb of text":   "echo " + repeat("{a,b}", 13) + repeat("x", 10*n),
		"printf bomb":          "printf '%999999999s' x | sh; a=$(printf '" + repeat("x", n) + "%s' {1..9999})",
		"output bomb":          "a=xxxxxxxxxx; " + repeat("a=$(echo $a; echo $a); ", 60),
		"long word in a loop":  "for a in {a..z}{a..z}{a..d}; do echo " + repeat("x*", 5*n) + "; done",
		"many words in a loop": "for a in {a..z}{a..z}{a..d}; do true" + repeat(" x", 5*n) + "; done",
		"long input in a loop": "while x; do for a in {a..z}{a..z}; do read v; done; done <<<" + repeat("x", 10*n),
		"function bomb":        "f0() { x; }; " + numbered("f%[2]d() { f%[1]d; f%[1]d; }; ", 60) + "f60",
		"brackets":             repeat("[", 2_000_000),
	}
}

// largeLines are harmless and grow with n. The size that the tests use has n = 10.
var largeLines = map[string]func(n int) string{
	"here-document": func(n int) string {
		return "cat >notes.txt <<EOF\n" + strings.Repeat("A line of forty bytes, by $USER, at last\n", n*2500) + "EOF"
	},
	"quoted here-document": func(n int) string {
		return "cat >notes.txt <<'EOF'\n" + strings.Repeat("Forty bytes that name git reset --hard.\n", n*2500) + "EOF"
	},
	"plain commands": func(n int) string { return numbered("echo step %[1]d\ncp src/%[1]d.txt out/%[2]d.txt\n", n*250) },
}

func hostileZshLines() map[string]string {
	repeat := strings.Repeat
	return map[string]string{
		"array bomb":         "a=(x x); " + repeat("a=($a $a); ", 40),
		"join bomb":          "a=(x x x x); " + repeat(`b=${(j::)a}; a=($b $b $b $b); `, 40),
		"separator bomb":     "a=({1..9000}); " + repeat("b=${(j:"+repeat("x", 50_000)+":)a}; ", 20),
		"split bomb":         "a='x x'; " + repeat(`a="$a $a"; `, 20) + repeat("echo ${=a} ${(s: :)a}; ", 100),
		"product of arrays":  "a=(x y); echo " + repeat("${^a}", 60),
		"product of groups":  "echo " + repeat("(a|b)", 60) + "x",
		"chain of groups":    "echo " + repeat("(a)", 50_000) + "x",
		"chain of ranges":    "echo " + repeat("<1-2>", 100_000),
		"chain of modifiers": "a=x; echo " + repeat("$a:h", 100_000),
		"nested parameters":  "echo " + nested("${", "x", "}", 50_000),
		"nested functions":   nested("() { ", "x", " }", 50_000),
		"nested repeats":     repeat("repeat 2 ", 50_000) + "x",
		"nested try blocks":  "f() { " + nested("{ x } always { ", "x", " }", 60) + " }; f",
		"nested modifiers":   repeat("noglob ", 100_000) + "x",
	}
}

// hostileWindowsLines would take too much time or memory to follow. Those of cmd are for a batch file.
func hostileWindowsLines() map[string]string {
	const n = 100_000
	repeat := strings.Repeat
	return map[string]string{
		"nested subexpressions": nested("$(", "x", ")", n),
		"nested blocks":         nested("& { ", "x", " }", n),
		"nested strings":        nested(`"$(`, "x", `)"`, n),
		"nested tables":         nested("@{a=", "1", "}", n),
		"nested indexes":        nested("$a[", "1", "]", n),
		"nested negations":      repeat("!", 10*n) + "$x",
		"nested evals":          repeat("iex ", n) + "x",
		"nested loops":          nested("foreach ($a in 1..9) { ", "x $a", " }", 20),
		"nested while loops":    nested("while (x) { $v += 'a'; ", "x $v", " }", 50),
		"nested broken blocks":  repeat("{ ", 150) + "x",
		"chain of sums":         repeat("1+", 5*n) + "1",
		"chain of members":      "$a" + repeat(".b", 5*n),
		"chain of ands":         repeat("x && ", n) + "x",
		"chain of pipes":        repeat("x | ", n) + "x",
		"chain of branches":     numbered("if (x) { $v%[1]d = %[2]d }; ", n/4),
		"chain of variables":    numbered("$env:v%[1]d = 1; x; ", n/2),
		"chain of directories":  repeat("pushd x; ", n),
		"chain of parameters":   "function f(" + numbered("$p%[1]d,", n/2) + "$q) { }; f" + repeat(" a", n/2),
		"many arguments":        "Remove-Item" + repeat(" -Force a", n),
		"string bomb":           "$a = 'xxxxxxxxxx'; " + repeat(`$a = "$a$a$a$a"; `, 40),
		"sum bomb":              "$a = 'xxxxxxxxxx'; " + repeat(`$a += $a; `, 60),
		"array bomb":            "$a = 1, 2; " + repeat("$a += $a; ", 60),
		"table bomb":            "$a = @{}; " + repeat("$a = @{x = $a; y = $a}; ", 60) + "if (x) { $b = 1 }; Get-Date $a",
		"replacement bomb":      "$a = 'xxxxxxxx'; " + repeat("$a = $a.Replace('x', '"+repeat("x", 1000)+"'); ", 40),
		"file bomb":             "'x' > f; " + repeat("gc f, f > g; gc g, g > f; ", 40),
		"listing bomb":          "gci" + repeat(" | gci -Include a, b, c", 40),
		"endless recursion":     "function f { f; f }; f",
		"unclosed strings":      repeat(`"$( '`, n),
		"cmd nested groups":     nested("(", "x", ")", n),
		"cmd nested ifs":        repeat("if exist x ", n) + "x",
		"cmd nested loops":      repeat("for %%a in (1 2 3 4 5 6 7 8 9) do ", 20) + "x %%a",
		"cmd nested calls":      repeat("call ", n) + "x",
		"cmd chain of ands":     repeat("x && ", n) + "x",
		"cmd chain of branches": numbered("if exist x set v%[1]d=1\n", n/2),
		"cmd variable bomb":     "set a=xxxxxxxx\n" + repeat("set a=%a%%a%%a%%a%\n", 40),
		"cmd percent signs":     "echo " + repeat("% ", 5*n),
		"cmd growing loop":      ":a\nset v=%v%x\nif exist x goto a",
		"cmd endless recursion": ":a\ncall :a\ncall :a",
	}
}

// inPowerShell adds the hazard to a hostile line, and puts one of cmd into a batch file.
func inPowerShell(name, code string) string {
	if strings.HasPrefix(name, "cmd ") {
		return "Set-Content x.bat '" + code + hazard + "'; ./x.bat"
	}
	return code + hazard
}
