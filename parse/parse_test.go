package parse_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/parse"
)

// parseInShop parses a line in /shop, on a machine of which only the home directory is known.
func parseInShop(line string) parse.Line {
	return parse.Parse(line, parse.Env{Dir: "/shop", Getenv: func(name string) string { return map[string]string{"HOME": "/home/dev"}[name] }})
}

// callsOfX describes each call of the program x, sorted and without repeats, separated by " | ".
func callsOfX(line string, describe func(*parse.Command) string) string {
	var calls []string
	for _, c := range parseInShop(line).Commands {
		if c.Name() == "x" {
			calls = append(calls, describe(c))
		}
	}
	slices.Sort(calls)
	return strings.Join(slices.Compact(calls), " | ")
}

type lineCase struct{ line, want string }

func checkCalls(t *testing.T, describe func(*parse.Command) string, cases []lineCase) {
	t.Helper()
	for _, test := range cases {
		if got := callsOfX(test.line, describe); got != test.want {
			t.Errorf("%s\n got: %s\nwant: %s", test.line, got, test.want)
		}
	}
}

func checkWords(t *testing.T, cases []lineCase) {
	t.Helper()
	checkCalls(t, (*parse.Command).String, cases)
}

func TestQuotesBracesAndTildes(t *testing.T) {
	checkWords(t, []lineCase{
		{`\x "a b" c\ d '' e"f"'g'`, `x 'a b' 'c d' '' efg`},
		{`$'\x78' $'\101\t'`, "x 'A\t'"},
		{"x a\\\nb", `x ab`},
		{`x a{b,c} {1..3} \{a,b}`, `x ab ac 1 2 3 '{a,b}'`},
		{`x ~ ~/a "~" a~ ~+ of=~/a`, `x /home/dev /home/dev/a '~' a~ /shop of=/home/dev/a`},
		{`v=a:~/b; x $v a:~/b`, `x a:/home/dev/b a:~/b`},
		{"x a\r\n", `x a`},
	})
}

func TestParameters(t *testing.T) {
	checkWords(t, []lineCase{
		{`v='a b'; x $v "$v"`, `x a b 'a b'`},
		{`v=; x $v "$v"`, `x ''`},
		{`v=a; v=b x $v; x $v`, `x a`},
		{`v=a/b.tar.gz; x ${v##*/} ${v%%.*} ${v/b/c} ${v:2:1} ${v^^}`, `x b.tar.gz a/b a/c.tar.gz b A/B.TAR.GZ`},
		{`v=; x ${v:-a} ${v-b} ${v:+c} ${v:=d} $v`, `x a d d`},
		{`v=; w=${v:=a} y; x $v`, `x a`},
		{`v=; x ${v:-a b\ c}`, `x a 'b c'`},
		{`v=1; x "${v+'a'}"`, `x ''\''a'\'''`},
		{`a=(p 'q r'); a+=(s); x "${a[@]}" "${a[*]}" ${a[2]}`, `x p 'q r' s 'p q r s' s`},
		{`a=(); x "${a[@]}" "${a[@]:+set}"`, `x`},
		{`set -- a b c; shift; x "-$@-" $1 "${@:2}"`, `x -b c- b c`},
		{`set - a; x "$@"`, `x a`},
		{`IFS=' ,'; v='a ,b,,c'; x $v`, `x a b '' c`},
		{`old=$IFS; IFS=,; IFS=$old; v='a b,c'; x $v`, `x a b,c`},
		{`v=a; export v=b w=$v; x $w`, `x a`},
		{`v=a; command export v=b; x $v`, `x b`},
		{`export v={a,b}; x $v`, `x b`},
		{`export v=a v+={b,c}; x $v`, `x abc`},
		{`v=(a b); f() { local v=c; x "${v[@]}"; }; f`, `x c`},
		{`read -r v w <<<'a b c'; x "$v" "$w"`, `x a 'b c'`},
		{`x $(echo a b) "$(printf %s/%s a b)" $(dirname /a//b/c) $(pwd)`, `x a b a/b /a//b /shop`},
	})
}

func TestUnknownIsNeverEmptyOrStale(t *testing.T) {
	checkWords(t, []lineCase{
		{`x "$DIR"/build`, `x …/build`},
		{`x $(y)/a`, `x …/a`},
		{`x ${OUT:-dist}`, `x dist | x …`},
		{`a=($(y)); x "${a[1]}"`, `x …`},
		{`set -- $ARGS b; x "$2"`, `x …`},
		{`set -- "$ARG" b; x "$2"`, `x b`},
		{`set -- *.txt; [ -n "$2" ] && x`, `x`},
		{`v=a; read v; x $v`, `x …`},
		{`{ read v; read w; } <<<a; x $v $w`, `x a …`},
		{`read -d , v <<<a,b; x $v`, `x …`},
		{`v=a; ((v++)); x $v`, `x …`},
		{`v=a; let "v = 1"; x $v`, `x …`},
		{`v=a; declare -n r=v; r=b; x $v`, `x …`},
		{`declare -i n; n=1+1; x $n`, `x …`},
		{`IFS=$(y); v='a b'; x $v`, `x a b | x …`},
		{`x $(y && echo a)`, `x …`},
		{`v=a; while y; do v=$v/b; done; x $v`, `x a | x a/b | x …`},
	})
}

func TestEveryPathIsFollowed(t *testing.T) {
	checkWords(t, []lineCase{
		{`v=a; y && v=b; x $v`, `x a | x b`},
		{`if y; then v=a; else v=b; fi; x $v`, `x a | x b`},
		{`v=a; (v=b); v=c | y; v=d & x $v`, `x a`},
		{`for v in a b; do x $v; done`, `x a | x b`},
		{`printf '%s\n' a b | while read v; do x $v; done`, `x a | x b`},
		{`case b in a) x 1;; b) x 2;& c) x 3;; *) x 4;; esac`, `x 2 | x 3`},
		{`case b in @(a)) x 1;; *) x 2;; esac`, `x 1 | x 2`},
		{`v='\a'; case a in $v) x;; esac`, `x`},
		{`case a in a) y;& b) y;;& *) x;; esac`, `x`},
		{`[ a = b ] && x`, ``},
		{`exit; x`, ``},
		{`f() { x; }`, ``},
		{`y && a=1; y && b=1; y && c=1; if y; then f() { x a; }; else f() { x b; }; fi; f`, `x a | x b`},
		{`while y; do eval 'f() { x a; }'; done; f`, `x a`},
		{`f() { x "$1"; }; f a; f b`, `x a | x b`},
		{`f() { x "$1"; shift && f "$@"; }; f a b c d`, `x a | x b | x …`},
		{`f() { v=b; local v=c; }; v=a; f; x $v`, `x b`},
		{`f() { y && local v; v=b; }; v=a; f; x $v`, `x a | x b`},
		{`trap 'x $v' EXIT; v=a`, `x a`},
		{`v=a; trap 'x $v' ERR; y; trap - ERR; v=b`, `x a | x b`},
		{`f() { local v=a; trap 'x $v' RETURN; }; f`, `x a`},
		{"alias y='x a'\ny b", `x a b`},
		{`v=a; trap 'v=b' ERR; y; x $v`, `x a | x b`},
		{`v=a; f() { trap 'v=b' RETURN; }; f; x $v`, `x a | x b`},
		{`readonly v=a; export v=b; x $v`, `x a | x b`},
		{`declare -r v=a; read v <<<b; x $v`, `x a | x b`},
		{`readonly v=a; export v; sh -c 'x $v; v=b; x $v'`, `x a | x b`},
		{`f() { local -r v=$1; x $v; }; f a; f b; v=c; v=d; x $v`, `x a | x b | x d`},
		{`shopt -s lastpipe; v=a; echo b | read v; x $v`, `x b`},
		{`v=a; echo b | read v; x $v`, `x a`},
		{`x (echo a)`, `x | x a`},
	})
}

func TestCodeInText(t *testing.T) {
	checkWords(t, []lineCase{
		{`v=a; eval 'x $v'`, `x a`},
		{`v=a; export w=b; sh -c 'x $v $w $1' sh c`, `x … b c`},
		{`echo 'x a' | bash`, `x a`},
		{`{ y; echo 'x a'; } | bash`, `x a`},
		{`echo 'x a' > >(bash)`, `x a`},
		{"bash <<E\nx ~\nE", `x /home/dev`},
		{`echo 'x $1' >s.sh; sh s.sh a`, `x a`},
		{`if y; then echo 'x a' >s; else echo 'x b' >s; fi; sh s`, `x a | x b`},
		{"cat <<E\n$(x a)\nE", `x a`},
		{`: ${v:-$(x a)} $(($(x b))) <(x c); [[ $(x d) ]]`, `x a | x b | x c | x d`},
		{`echo '$(x)' x # ; x`, ``},
		{"cat <<'E'\n$(x)\nx\nE", ``},
	})
}

func TestDirectory(t *testing.T) {
	checkCalls(t, func(c *parse.Command) string { return parse.Word{Text: c.Dir}.String() }, []lineCase{
		{`cd a && x`, `/shop/a`},
		{`cd a; x`, `/shop | /shop/a`},
		{`cd a || x`, `/shop`},
		{`cd a || exit; x`, `/shop/a`},
		{`set -e; cd a; x`, `/shop/a`},
		{`mkdir a; cd a; x`, `/shop/a`},
		{`(cd a); x`, `/shop`},
		{`cd a/b && cd .. && cd - && x`, `/shop/a/b`},
		{`cd && x`, `/home/dev`},
		{`pushd /a && popd && x`, `/shop`},
		{`cd "$DIR" && x`, `…`},
	})
}

func TestInputAndRedirects(t *testing.T) {
	checkCalls(t, func(c *parse.Command) string { return parse.Word{Text: c.Input}.String() }, []lineCase{
		{`x`, `…`},
		{`echo a | x`, "a\n"},
		{`v=a; x <<<$v`, "a\n"},
		{"v=a; x <<-E\n\t$v \\$v\n\tE", "a $v\n"},
	})
	checkCalls(t, func(c *parse.Command) (all string) {
		for _, r := range c.Redirects {
			all += r.Op + r.Target.String()
		}
		return all
	}, []lineCase{
		{`x <a >|b 2>>~/c 2>&1`, `<a>b>>/home/dev/c`},
		{`x &>a >&b`, `>a>b`},
	})
}

func TestWhatCannotBeFollowedIsReported(t *testing.T) {
	for line, want := range map[string]parse.Kind{
		"if then":                        parse.Unparsed,
		":(){ :|:& };:":                  parse.ForkBomb,
		"f() { f; }; f":                  parse.Unchecked,
		"y {1..999}{1..999}":             parse.Unchecked,
		strings.Repeat("eval ", 9):       parse.Unchecked,
		strings.Repeat("y", 2<<20) + "y": parse.Unchecked,
	} {
		if !slices.ContainsFunc(parseInShop(line).Commands, func(c *parse.Command) bool { return c.Kind == want }) {
			t.Errorf("%.40q has no command of kind %d", line, want)
		}
	}
	checkWords(t, []lineCase{
		{"x a\nif then\nx b", `x a | x b`},
		{`x a; y "b`, `x a`},
		{"y 'x a'; )", ``},
	})
}

func TestWordsPointIntoTheSource(t *testing.T) {
	commands := parseInShop(`v=b; y && x "a $v" c`).Commands
	c := commands[len(commands)-1]
	if word := c.Words[1]; c.Offset != 10 || c.Source[word.Start:word.End] != `"a $v"` {
		t.Errorf("%q at %d has its first argument at %d to %d", c.Source, c.Offset, word.Start, word.End)
	}
}

func TestOnlyUnquotedWildcardsAreUnknown(t *testing.T) {
	for word, want := range map[string]bool{`*`: false, `'*'`: true, `a?`: false, `["a"]`: false, `[`: true, `a[]`: true, `\[a]`: true} {
		if _, known := parseInShop("x " + word).Commands[0].Words[1].Value(); known != want {
			t.Errorf("%s: known is %t", word, known)
		}
	}
}
