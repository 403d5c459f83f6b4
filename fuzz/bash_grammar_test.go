//go:build unix

package fuzz

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// scriptGrammar describes the scripts that real bash runs. «name» is replaced by one of that rule's
// alternatives, and «'name» or «"name» by one in quotes. «tag» is a word that is new each time, and
// «same» repeats the first one of its alternative.
//
// What keeps a script harmless: it names only stubs, builtins and the test's wrappers; it never
// sets HOME or PATH; it writes only to /dev/null and ~/saved*; no word holds a `>`; and every loop ends.
// A rule's first alternative is the shortest way out of it.
var scriptGrammar = map[string][]string{
	"script": {"«setup»\n«list»\n«list»\n«call» é of=~/a p=a:~/b"},
	"setup":  {":", "«values»", "«values»", "«values»", "v=«value»; w=«value» arr=(); set --"},
	"values": {"v=«literal» w=«literal»; arr=(«words»); set -- «words»", "v= w= arr=(); set --; v=«value» w=«value»; arr=(«words»); set -- «words»"},
	"list":   {"«statement»", "«statement»; «statement»", "«statement»\n«statement»", "«change»; «call»", "«change»; «statement»; «call»"},
	"statement": {
		":", "«call»", "«call»", "«change»", "«change»", "«branch»", "«branch»", "«loop»", "«group»", "«function»",
		"«nested»", "«wrapped»", "«hidden»", "«input»", "«test» && «leave»",
	},
	"call": {"«stub» «tag» «words»", "zork «tag» «words»", `zork «tag» "$v" $w "${arr[@]}"`, `zork «tag» "$@"`, "«var»=«value» zork «tag» «words»"},
	"stub": {"zork", "flop", `\zork`, `"zo"rk`, `z'or'k`, `$'\x7aork'`, "zo\\\nrk", `"$(echo zork)"`, "~/../bin/zork"},

	"words": {"«word»", "«word» «word»", "«word» «word» «word»"},
	"word":  {"«piece»", "«piece»", "«piece»", "«piece»«piece»", "«piece»«piece»«piece»", "«whole»"},
	"whole": {
		"~", "~/a", "~+", `"~"`, `\~`, "a~", "{p,q}", "a{,b}c", "{1..3}", "{c..a}", "{01..05..2}", "{a,{b,c}}d", "{a}", `\{a,b}`,
		`{"$v",'x y'}`, "~/a/*.txt", "~/a/[o]ne.tx?", `~/a/["o"]ne.txt`, `"*"`, `"$@"`, "$@", "$*", `"${arr[@]}"`, "${arr[*]}", `"${@:2}"`, `"${arr[@]:1:2}"`,
		`"${arr[@]#p}"`, `"${@:-none}"`, `"${arr[@]:+set}"`, `${1+"$@"}`, "$(blab «tag»)", "$unset", "a#b",
	},
	"piece": {"«literal»", "«literal»", `"«quoted»"`, `"«quoted»«quoted»"`, "«parameter»", "«parameter»", "«printed»"},
	"literal": {
		"p", "q.r", "a/b", "-n", "p,q", "p:", `''`, `""`, `' p  q '`, `'p, q'`, `'$v'`, `'\'`, `\ `, `\\`, `\$v`, `\"`, `\'`, "=", "'p\nq'", "p\\\nq",
		`$'p\tq'`, `$'\101\''`, `$'\x70\\'`, `$"p"`, `'p;q'`,
	},
	"quoted": {"p", " ", "'", `\"`, `\\`, `\p`, `\$`, "~", "{p,q}", "p\\\nq", "«parameter»", "«parameter»", "«parameter»", "«printed»", "$*", "${arr[*]}"},
	"value":  {"«literal»", "«piece»", "«piece»«piece»", "'p q'", "a/b/c.tar.gz", "~/a", "p:~", "", `"$(blab «tag»)"`, `"$@"`, "{p,q}"},
	"var":    {"v", "w"},
	"name":   {"v", "w", "v", "w", "1", "2", "arr", "arr[1]", "arr[2]"},
	"parameter": {
		"${«name»}", "${«name»}", "${«name»}", "${«name»«fallback»«operand»}", "${«name»«fallback»«operand»}", "${«name»«trim»«pattern»}",
		"${«name»«trim»«pattern»}", "${«name»/«pattern»/«operand»}", "${«name»//«pattern»}", "${«name»«edit»}", "${«var»:=«operand»}", "${PWD}", "«rare»",
	},
	"rare":     {"${#«name»}", "$((1+2))", "${unset:-«operand»}", "${arr[-1]}", "${#}", "${v@Q}", "${#arr[@]}"},
	"fallback": {":-", "-", ":+", "+"},
	"trim":     {"#", "##", "%", "%%"},
	"edit":     {":1", ":1:2", ": -2", "^^", "^", ",,", "/#p/x", "/%q/x"},
	"operand":  {"d", "", "d e", `"d e"`, "'d'", `d\ e`, "${«var»}", `"${«var»}"`, "«printed»"},
	"pattern":  {"p", "*.", ".*", "?", "[pq]", "[!p]", "p*", `"*"`, `\.`, `"${«var»}"`, "' '"},
	"printed": {
		"$(echo p)", "$(echo «words»)", "`echo p  q`", `$(printf %s-%s «words»)`, `$(printf '%s\n' «words»)`, "$(pwd)", "$(cd «dir» && pwd)", "$(echo p; echo q)",
		`$(echo -e 'p\tq\cr')`, "$(cat <<<p«value»)", `$(dirname "p/$v")`, `$(basename "p/$v")`, "$(echo p >/dev/null)", "$(echo p | cat)", "$(echo -n p; echo q)", `$(printf 'p%%\\%s' «word»)`, `$(echo -E 'p\tq')`, "$(echo p 2>&1)", "$(echo p 1>&2 2>&1)", "$(cat - <(echo q) <<<p)",
		"$(echo p | tee /dev/null)", `$(printf %b 'p\x71')`, "$(echo p >&2)",
	},

	"change": {
		":", "«var»=«value»", "«var»=«value»", "saved=$IFS; IFS=,; «call»; IFS=$saved", "IFS=$(blab «tag»)", "arr=($(blab «tag») p)", "set -- $(blab «tag») p",
		"declare -i num; num=1+1; «var»=$num", "read -r «var» < <(echo «words»)", "((arr[1]=5))", "getopts p: «var» -p q", "export -n «var»", "ref2=«var»; w=${!ref2}",
		"declare \"«var»=«quoted»\"", "command export «var»=p", "\\declare «var»=q", "set -o pipefail",
		"«var»=«value» eval 'w=$v'", "«var»=«value» :", "IFS=«separators» eval 'arr=($v)'", "declare -A map=([k]=«literal»); «var»=${map[k]}", "arr=([2]=p q)", "arr[1]+=p",
		"[[ p =~ (p) ]]; «var»=${BASH_REMATCH[1]}", "read <<<' p '; «var»=$REPLY", "read -d , «var» <<<p,q", "declare -u big=p; big+=q; «var»=$big", "set - p", "set -- \"$@\" «word»",
		"«var»=$(«var»=q; echo \"$v\")", "«var»=$(«test» || exit; echo p)", "export «var»+=«value»", "unset -v v w", "«var»=$(for w in «words»; do echo \"$w\"; done)", "«var»+=«value»", "v=«value» w=$v", "export «var»=«value»", "export v=«value» w=$v", "export «var»", "declare «var»=«value»",
		"unset «var»", "arr=(«words»)", "arr+=(«words»)", "arr[1]=«value»", "arr=«value»", "declare -a arr=(«words»)", "unset 'arr[0]'", "set -- «words»", "set --", "shift", "shift 2",
		"IFS=«separators»", "unset IFS", "«move»", "«move»", "«move»", "set -e", "set +e", "printf -v «var» %s «words»", "((«var»=2))", "let «var»=3", `let "«var» = 4"`,
		"read -r v w <<<p«value»", "IFS=«separators» read -r v w <<<p«value»", "read -ra arr <<<p«value»", "mapfile -t arr <<<p", "declare -n ref=«var»; ref=«value»; unset -n ref",
		"trap «'call» EXIT", `trap "zork «tag» '$PWD'" EXIT`, `trap 'zork «tag» "$v" "$@"' ERR`,
	},
	"separators": {",", "' ,'", "''", ":", `$'\n'`, "."},
	"move": {
		"cd «dir»", "cd «dir»", "cd «dir» || «leave»", "cd «dir» && «call»", "cd", "cd ~/a; cd ..", "cd ~/a; cd -", "pushd «dir»", "pushd «dir»; «call»; popd", "popd",
		"builtin cd «dir»", "command cd -- «dir»", `d=«dir»; cd "$d"`, "cd «dir» 2>/dev/null", "eval cd a", "cd -P «dir»", "cd a b", "pushd ~/a; pushd b; pushd; popd", "pushd -n a", "cd ~+/a", "OLDPWD=~/a; cd -", `: «dir» && cd "$_"`,
	},
	"dir":   {"a", "b", "a/b", "./a/", "~", "~/a", "~/a/b/..", `~/"c d"`, "missing", "''"},
	"leave": {"exit", "exit 1", "return", "return 1", "break", "continue", "break 2", "continue 2"},

	"test": {
		"«call»", "zork «tag»", "flop «tag»", "true", "false", "! flop «tag»", `[ "$v" = «word» ]`, `[ -n "$«var»" ]`, `[ -z $«var» ]`, `test "$1" != p`, "[ «words» ]", `[ ! "$v" = "$w" ]`,
		"[[ $«var» == «pattern» ]]", "[[ ! -z $«var» ]]", "[[ $v != $w ]]", "[[ $v == p || $w =~ q ]]", "[ -d a ]", "[ $# -gt 1 ]", "[[ $# == 0 ]]", "[ ${#arr[@]} -ne 2 ]", "[ -e missing ]", "cd «dir»", "((1))",
	},
	"branch": {
		"«test» && «statement»", "«test» || «statement»", "«test» && «change» || «change»", "if «test»; then «list»; fi", "if «test»; then «list»; else «list»; fi",
		"if «test»; then «change»; elif «test»; then «change»; else «change»; fi", "case «word» in «arm» «arm» *) «list»;; esac", "case $«var» in «arm» «arm» esac",
	},
	"arm": {"«pattern») «list»;;", "p|«pattern») «change»;;", "(«pattern») «change»;&", "«pattern») «change»;;&", "$w) «call»;;", "[[:alpha:]]*) «call»;;", "[^q]) «call»;;"},
	"loop": {
		"for «var» in «words»; do «list»; done", "for «var» in p q; do «list»; «test» && «leave»; «call»; done", "for «var»; do «list»; done",
		"for ((«tag»=0; «same»<3; «same»++)); do «list»; done", "«tag»=0; while ((«same»++ < 3)); do «list»; done", "«tag»=0; until [ $((«same»+=1)) -ge 3 ]; do «list»; done",
		`printf '%s\n' «words» | while read -r «var»; do «list»; done`, "while read -r v w; do «list»; done <<<$'p q r\\n s'", "while shift; do «call»; done",
		`while [ $# -gt 0 ]; do case $1 in p) v=$2;; *) w=$1;; esac; shift; done`,
	},
	"group": {"{ «list»; }", "( «list» )", "{ «list»; } >/dev/null", "{ «list»; } | { «list»; }", "«change» | «call»", "{ «list»; } & wait", "time { «list»; }", "! { «list»; }",
		"{ «list»; } |& cat", "{ { «list»; } 2>&1; } <<<p"},
	"function": {
		"«tag»() { «list»; }; «same» «words»", "function «tag» { local «var»=«value»; «list»; }; «same» «words»; «call»", "«tag»() ( «list» ); «var»=«value» «same»",
		"«tag»() { «change»; local v w=$v; «list»; }; «same» && «call»", "«tag»() { «test» && return 1; «change»; }; «same» || «call»; «same» «words»",
		`«tag»() { echo "$1"; }; v=$(«same» «words»)`, `«tag»() { zork «same» "$1"; shift && «same» "$@"; }; «same» p q r «word»`, "«tag»() { «call»; }; export -f «same»; bash -c '«same» p'",
		"«tag»() { local v=«value»; trap «'call» RETURN; }; «same»; trap - RETURN",
		"«tag»() { local «var»; «call»; «change»; }; «same»; «call»", "«tag»() { inner() { «change»; }; local v=q; inner; «call»; }; «same»; «call»",
		"«tag»() { declare -g other=«value»; local -a arr=(«words»); «call»; }; «same» && v=$other", "if «test»; then «tag»() { «call»; }; else «same»() { «call»; }; fi; «same» p",
		"«tag»() { «call»; }; unset -f «same»; «same»", "«tag»() { «list»; } >/dev/null; «same» | cat",
	},
	"nested": {
		"eval «'list»", "eval «\"list»", "bash -c «'list»", "sh -c «\"list» name «words»", "«var»=«value» bash -ec «'list»", "echo «'list» | bash", `printf '%s\n' «'list» «'list» | sh -s p q`,
		"bash <<<«'list»", "{ bash <<'«tag»'\n«list»\n«same»\n}", "bash <(echo «'list»)", "bash /dev/stdin p <<<«'list»", "echo «'list» | source /dev/stdin",
		"shopt -s expand_aliases; alias «tag»='zork «same»'; eval '«same» p'", ". <(echo «'list»)", `code=«'list»; eval "$code"`, `eval "$(echo «'list»)"`,
		"{ echo «'list» >~/saved«tag»; bash ~/saved«same» «words»; }", "{ echo «'list» | tee ~/saved«tag»; source ~/saved«same»; }",
		"if «test»; then echo «'call» >~/saved«tag»; else echo «'call» >~/saved«same»; fi; sh ~/saved«same»", "{ echo «'change»; «test» && echo «'call»; } | bash",
	},
	"wrapped": {
		"«wrapper» zork «tag» «words»", "«wrapper» «wrapper» zork «tag» «words»", "«wrapper» bash -c «'list»", "command zork «tag» «words»", "(exec zork «tag» «words»)",
		"echo p 'q r' | xargs «batch» zork «tag»", "blab «tag» | xargs «batch» zork «tag»", `printf '%s\0' p 'q r' | xargs -0 zork «tag»`, `printf 'p\nq r\n' | xargs -I{} zork «tag» {}.x`,
		`find ~/a -name '*.txt' -exec zork «tag» {} \;`, "find ~/a -mindepth 1 -exec zork «tag» {} +", `find ~/a -type f -exec sh -c 'zork «tag» "$1"' _ {} \;`,
		`find ~/a -type f | while read -r f; do zork «tag» "$f"; done`,
	},
	"wrapper": {"env", "env «var»=«literal»", "nice", "nice -n 1", "timeout 60", "timeout -s INT 60", "env --"},
	"batch":   {"", "-n1", "-n 2", "-r"},
	"hidden": {
		": «run»", `: "p«run»"`, "w=«run»", "arr=(«run»)", ": ${unset:-«run»}", `: "${v:+«run»}"`, `: ${v#«run»}`, `: ${v/p/«run»}`, ": ${v:«run»0}", ": $((«run»0))", "((«run»0))",
		"[[ «run» ]]", "[[ p == «run» ]]", "[[ p =~ «run» ]]", "case «run» in «run») ;; esac", "for v in «run»; do :; done", ": ${arr[«run»0]}", "arr[«run»0]=p", "declare other=«run»",
		": 2>~/saved«run»", ": <<<«run»", "cat <( «list» )", ": > >( «list» )", "cat < <( «list» )", "{ : <<«tag»\np '«run»'\n«same»\n}", "{ :; } 2>~/saved«run»", ": {p,q}«run»",
		"for ((i=«run»0; i<0; )); do :; done", "other=«run» true", "echo «'call» > >(bash)",
	},
	"run": {"$(zork «tag»)", "$({ «list»; } >/dev/null)", "`zork «tag» $v`", "`: \\`zork «tag»\\``", `$(zork «tag» "$(zork «tag» ')')")`, "$(case p in p) zork «tag»;; esac)"},
	"input": {
		"{ read -r v <<«tag»\n«quoted» p\n«same»\n}", "{ v=$(cat <<'«tag»'\n$v \\\\ `p` \"\n«same»\n); }", "{ w=$(cat <<-«tag»\n\t«quoted»p\n\t\tq\n\t«same»\n); }",
		"{ bash <<«tag»\nzork «tag» \\$w '$PWD' \\\\p\n«same»\n}", "{ read -r v; read -r w; } <<<p«value»", "{ echo «words» >~/saved«tag»; v=$(<~/saved«same»); }",
	},
}

// scriptWriter expands a grammar. Each expansion has a seed of its own, so one can be
// made plain, which means taking first alternatives, and leave the others as they were.
type scriptWriter struct {
	grammar map[string][]string
	plain   map[uint64]bool
	seeds   []uint64 // of the expansions that were not plain, outermost first
	tags    int
}

func generateScript(grammar map[string][]string, seed uint64) string {
	return (&scriptWriter{grammar: grammar}).expand("script", seed, 0)
}

// shrinkScript returns the plainest script that it can reach from a seed and that still fails.
func shrinkScript(grammar map[string][]string, seed uint64, fails func(script string) bool) string {
	plain := map[uint64]bool{}
	best := scriptWriter{grammar: grammar, plain: plain}
	script := best.expand("script", seed, 0)
	for i := 1; i < len(best.seeds); {
		plain[best.seeds[i]] = true
		trial := scriptWriter{grammar: grammar, plain: plain}
		if shorter := trial.expand("script", seed, 0); shorter == script || fails(shorter) {
			best, script = trial, shorter
		} else {
			delete(plain, best.seeds[i])
			i++
		}
	}
	return script
}

func (w *scriptWriter) expand(rule string, seed uint64, depth int) string {
	const deep = 7 // from here on, a plain expansion becomes ever more likely
	random := rand.New(rand.NewPCG(seed, 0))
	alternatives := w.grammar[rule]
	if seed == 0 || w.plain[seed] {
		return w.fill(alternatives[0], func() uint64 { return 0 }, depth)
	}
	w.seeds = append(w.seeds, seed)
	if rule != "word" && depth > deep && random.IntN(depth-deep+1) > 0 {
		alternatives = alternatives[:1]
	}
	return w.fill(alternatives[random.IntN(len(alternatives))], random.Uint64, depth)
}

func (w *scriptWriter) fill(template string, nextSeed func() uint64, depth int) string {
	var b strings.Builder
	var first string
	for template != "" {
		var text, name string
		text, template, _ = strings.Cut(template, "«")
		name, template, _ = strings.Cut(template, "»")
		b.WriteString(text)
		switch {
		case name == "":
		case name == "tag":
			w.tags++
			tag := "t" + strconv.Itoa(w.tags)
			b.WriteString(tag)
			if first == "" {
				first = tag
			}
		case name == "same":
			b.WriteString(first)
		case name[0] == '\'':
			b.WriteString("'" + strings.ReplaceAll(w.expand(name[1:], nextSeed(), depth+1), "'", `'\''`) + "'")
		case name[0] == '"':
			escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`")
			b.WriteString(`"` + escaper.Replace(w.expand(name[1:], nextSeed(), depth+1)) + `"`)
		default:
			b.WriteString(w.expand(name, nextSeed(), depth+1))
		}
	}
	return b.String()
}
