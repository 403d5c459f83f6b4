//go:build unix

package fuzz

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
	"github.com/shellbrake/shellbrake/parse"
)

// FuzzZsh runs a generated script in real zsh, and expects parse to have foreseen every call that it makes.
func FuzzZsh(f *testing.F) { newShell(f, "zsh", zshGrammar()).fuzz(f) }

func TestZshAgrees(t *testing.T) { newShell(t, "zsh", zshGrammar()).checkSeeds(t) }

// zshGrammar is scriptGrammar with zsh's own forms in place of those that only bash has.
// It is harmless in the same way.
func zshGrammar() map[string][]string {
	grammar := maps.Clone(scriptGrammar)
	maps.Copy(grammar, map[string][]string{
		"script": {"«setup»\n«list»\n«list»\n«call» é"},
		"whole": {
			"~", "~/a", "~+", `"~"`, `\~`, "{p,q}", "a{,b}c", "{1..3}", "{a,{b,c}}d", `\{a,b}`, `{"$v",'x y'}`, `"*"`,
			`"$@"`, "$@", "$*", "$argv", `"${arr[@]}"`, "${arr[*]}", "$arr[2,-1]", `"${(@)arr[1,2]}"`, `"${@:2}"`,
			`"${arr[@]:1:2}"`, `"${arr[@]#p}"`, `"${@:-none}"`, "$(blab «tag»)", "$unset", "p${^arr}q", "${arr:#p}",
			"~/a/*.txt", "~/a/[o]ne.tx?", "~/**/*.txt", "~/a/**/two.txt", "~/a/*(.)", "~/a/*(/N)", "~/a/one.txt(N)",
			"~/a/*.txt(:t)", "~/(a|'c d')/*.txt", "~/a/(b|one.txt)", "~/a/*(e:'zork «tag» $REPLY':)",
		},
		"literal": slices.DeleteFunc(slices.Clone(scriptGrammar["literal"]), func(text string) bool {
			return text == `$"p"` || text == "="
		}),
		"value": {"«literal»", "«piece»", "«piece»«piece»", "'p q'", "a/b/c.tar.gz", "~/a", "", `"$(blab «tag»)"`, "'*'"},
		"name":  {"v", "w", "v", "w", "1", "2", "arr", "arr[1]", "arr[2]", "arr[-1]"},
		"rare": {
			"${#«name»}", "$((1+2))", "${unset:-«operand»}", "$#arr", "${+v}", "${=«name»}", "$=v", "${(f)«var»}",
			"${(s:,:)«var»}", "${(j:,:)arr}", "${«name»:h}", "${«name»:t:r}", "${«var»:e}", "${«var»:u}", "$v:t", "$arr[1]",
			"${${«var»#p}%q}", `${(f)"$(print -l p 'q r')"}`, "${(U)v}", "${(L)arr}", "${(u)arr}", "${(z)v}",
			"$v[1]",
		},
		"edit": {":1", ":0:1", ":h", ":l"},
		"change": {
			":", "«var»=«value»", "«var»=«value»", "«var»+=«value»", "v=«value» w=$v", "export «var»=«value»",
			"typeset «var»=«value»", "unset «var»", "arr=(«words»)", "arr+=(«words»)", "arr+=«value»", "arr[1]=«value»",
			"arr=«value»", "typeset -a arr=(«words»)", "set -A arr «words»", "set -- «words»", "set --", "shift", "shift arr",
			"arr=($(blab «tag») p)", "echo p q | read v w", "print -r p | read -r «var»", "read -A arr <<<'p q'",
			"integer num; num=1+1; «var»=$num", "print -v «var» p", "setopt sh_word_split", "unsetopt shwordsplit",
			"setopt err_exit", "set +e", "IFS=,", "«move»", "«move»", "true | «move»",
		},
		"move": {
			"cd «dir»", "cd «dir» || «leave»", "cd «dir» && «call»", "cd", "cd ~/a; cd ..", "pushd «dir»", "chdir «dir»",
			"builtin cd «dir»", "command cd «dir»", "noglob cd «dir»", `d=«dir»; cd $d`, "cd ~/a; cd /a '/c d'",
		},
		"leave": {"exit", "exit 1", "return", "return 1"},
		"loop": {
			"for «var» in «words»; do «list»; done", "for «var» («words») «call»", "for v w in «words»; do «list»; done",
			"for «var»; do «list»; done", "repeat 2 «call»", "repeat 2 { «list» }", "foreach «var» (p q) «list»; end",
			`print -l «words» | while read -r «var»; do «list»; done`,
		},
		"group": {
			"{ «list»; }", "( «list» )", "{ «list»; } | { «list»; }", "«change» | «call»", "«call» | «change»",
			"{ «list»; } always { «list»; }", "{ «call» &! }", "! { «list»; }",
		},
		"function": {
			"«tag»() { «list»; }; «same» «words»", "function «tag» { local «var»=«value»; «list»; }; «same» «words»; «call»",
			"() { «list»; } «words»", "function «tag» other { «call»; }; other p", `«tag»() { print -r $1; }; v=$(«same» p)`,
		},
		"nested": {
			"eval «'list»", "zsh -c «'list»", "zsh -c «'list» name «words»", "print -r -- «'list» | zsh", "zsh <<<«'list»",
			`echo 'zork «tag»\nzork «tag»' | zsh`, "source =(print -r -- «'list»)", "bash -c 'v=\"p q\"; zork «tag» $v'",
			"{ print -r -- «'list» >! ~/saved«tag»; zsh ~/saved«same»; }", "print -r -- «'call» >~/saved«tag» | zsh",
		},
		"wrapped": {
			"«wrapper» zork «tag» «words»", "command zork «tag» «words»", "nocorrect zork «tag» «words»", "=zork «tag» p",
			"noglob zork «tag» p", "echo p 'q r' | xargs «batch» zork «tag»",
		},
		"hidden": {": «run»", "w=«run»", ": ${unset:-«run»}", ": ${(f)\"«run»\"}", ": ${${:-«run»}:h}", "cat =( «list» )"},
		"run":    {"$(zork «tag»)", "$({ «list»; } >/dev/null)"},
		"input":  {"{ read -r v <<«tag»\np q\n«same»\n}"},
	})
	return grammar
}

func detectZsh(line string, facts detectors.Facts) detectors.Report {
	getenv := func(name string) string { return map[string]string{"HOME": verdict.Shared.Home}[name] }
	parsed := parse.Parse(line, parse.Env{Dir: verdict.Shared.Project, Getenv: getenv, Files: facts, Shell: "zsh"})
	return detectors.Detect(parsed, detectors.Options{Home: verdict.Shared.Home, Project: verdict.Shared.Project, Facts: facts})
}

// FuzzZshText gives arbitrary text to parse as zsh, and words each stop. It is only judged, never run.
func FuzzZshText(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(generateScript(zshGrammar(), seed+1))
	}
	for _, rule := range catalog.Rules() {
		f.Add(rule.Stops[0])
	}
	f.Fuzz(func(t *testing.T, line string) {
		watchdog := time.AfterFunc(hang, func() { panic("no answer within " + hang.String()) })
		defer watchdog.Stop()
		// Without facts, no path that the fuzzer makes up reaches the disk or git.
		for _, found := range detectZsh(line, nil).Findings {
			if text := found.Reason() + found.Instead + found.Advice(); strings.ContainsFunc(text, hole.Is) {
				t.Errorf("%s shows a placeholder: %q", found.Rule.ID, text)
			}
		}
	})
}
