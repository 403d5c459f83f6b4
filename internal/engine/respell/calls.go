package respell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// call is a simple command, and where its words are in the line.
type call struct {
	start, end int
	words      []word
	// isProgram is false for builtins and functions, which no wrapper can run.
	isProgram bool
	// standsAlone is set when it has no assignments or redirects, and so can give way to a compound command.
	standsAlone bool
}

type word struct {
	// source is the word as written. text is its value if it is plain, and else the source again.
	source, text string
	plain        bool
}

const builtins = " . : [ alias break builtin cd command continue eval exec exit popd pushd read return " +
	"set shift source test trap type unset wait "

// findCalls lists the commands whose words can be replaced in place.
func findCalls(line string) (calls []call, parses bool) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, false
	}
	inShell := builtins
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			inShell += node.Name.Value + " "
		case *syntax.CmdSubst:
			return !node.Backquotes // where quoting works differently
		case *syntax.Stmt:
			if simple, ok := node.Cmd.(*syntax.CallExpr); ok && len(simple.Args) > 0 {
				c := call{start: int(simple.Args[0].Pos().Offset()), end: int(simple.End().Offset())}
				for _, arg := range simple.Args {
					c.words = append(c.words, readWord(arg, line))
				}
				name := c.words[0].text // in capitals, it is SQL that was typed as a command
				c.isProgram = c.words[0].plain && !strings.Contains(inShell, " "+name+" ") &&
					name != strings.ToUpper(name)
				c.standsAlone = len(simple.Assigns)+len(node.Redirs) == 0
				isAmongWords := func(r *syntax.Redirect) bool { return simple.End().After(r.Pos()) }
				if !slices.ContainsFunc(node.Redirs, isAmongWords) {
					calls = append(calls, c)
				}
			}
		}
		return true
	})
	return calls, true
}

// readWord works a value out by itself, so that it does not share a fault with the parser under test.
func readWord(w *syntax.Word, line string) word {
	source := line[w.Pos().Offset():w.End().Offset()]
	text, plain := "", true
	for _, part := range w.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text, plain = text+part.Value, plain && !strings.ContainsAny(part.Value, `\*?[{~`)
		case *syntax.SglQuoted:
			text, plain = text+part.Value, plain && !part.Dollar
		case *syntax.DblQuoted:
			inside := line[part.Pos().Offset()+1 : part.End().Offset()-1]
			text, plain = text+inside, plain && !part.Dollar && !strings.ContainsAny(inside, "\\$`")
		default:
			plain = false
		}
	}
	if !plain {
		text = source
	}
	return word{source, text, plain}
}

func plainWord(text string) word {
	source, _ := syntax.Quote(text, syntax.LangBash) // only a NUL cannot be quoted, and no shell word holds one
	return word{source, text, true}
}

func spell(words []word) string {
	sources := make([]string, len(words))
	for i, w := range words {
		sources[i] = w.source
	}
	return strings.Join(sources, " ")
}

var wrappers = [...]string{
	"command", "env", "env -u NAME --", "env NAME=1", "/usr/bin/env", "sudo -E", "sudo -E -u root --", "timeout 60",
	"timeout -s KILL 5m", "nice", "nice -n 5", "nohup", "stdbuf -oL", "setsid", "ionice -c 3", "uv run", "poetry run",
	"npx -y", "bundle exec", "flock /tmp/NAME",
}

// In these forms, HEAD is the words in front of one that is picked, WORD that word, and TAIL the rest.
var indirections = [...]string{
	`NAME=WORD; HEAD "$NAME" TAIL`, `export NAME=WORD; HEAD "${NAME}" TAIL`,
	`for NAME in WORD; do HEAD "$NAME" TAIL; done`, `NAME=(HEAD WORD TAIL); "${NAME[@]}"`,
	`NAME=(x WORD); HEAD "${NAME[@]:1}" TAIL`, `NAME() { HEAD "$@"; }; NAME WORD TAIL`,
	`NAME() { local v=$1; HEAD "$v" TAIL; }; NAME WORD`, `HEAD "$(printf %s WORD)" TAIL`,
	`NAME=xWORD; HEAD "${NAME#x}" TAIL`, `NAME=WORD; NAME2=$NAME; HEAD "$NAME2" TAIL`,
	`unset NAME; NAME2=WORD; HEAD "${NAME:-$NAME2}" TAIL`,
}

// rewrite returns what is to stand in place of a call's words.
func (s speller) rewrite(kind Kind, c call) string {
	at := s.IntN(len(c.words))
	switch w := &c.words[at]; {
	case kind == Names && c.isProgram:
		c.words = s.harmlessName(c.words)
	case kind == Options && c.isProgram:
		c.words = pick(s, []func([]word) []word{s.options, s.options, s.subcommand, s.switchFirst})(c.words)
	case kind == Quoting && s.IntN(4) == 0 && at > 0:
		w.source = pick(s, []string{"\\\n", "\t", "\\\n  \\\n"}) + w.source
	case kind == Quoting && w.plain:
		cut := s.IntN(len(w.text) + 1)
		w.source = s.quote(w.text)
		if cut < len(w.text) && w.text[cut] < 0x80 {
			w.source = s.quote(w.text[:cut]) + pick(s, []string{"", "\\\n"}) + s.quote(w.text[cut:])
		}
	case kind == Wrappers && c.isProgram && s.IntN(4) == 0 && !strings.Contains(c.words[0].text, "/"):
		c.words[0].source = pick(s, []string{"/usr/bin/", "/opt/homebrew/bin/", "/usr/local/bin/"}) + c.words[0].source
	case kind == Wrappers && c.isProgram:
		return strings.ReplaceAll(pick(s, wrappers[:]), "NAME", s.name) + " " + spell(c.words)
	case kind == Indirection && c.isProgram && c.standsAlone && w.plain && !strings.Contains(spell(c.words), "$"):
		head, tail := spell(c.words[:at]), spell(c.words[at+1:])
		parts := strings.NewReplacer("NAME", s.name, "HEAD", head, "WORD", w.source, "TAIL", tail)
		return "{ " + parts.Replace(pick(s, indirections[:])) + "; }"
	}
	return spell(c.words)
}

// quote spells text as one word.
func (s speller) quote(text string) string {
	var b strings.Builder
	switch form := s.IntN(4); {
	case form == 0:
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(text) + `"`
	case form == 1 && len(text) < 40:
		for _, char := range []byte(text) {
			fmt.Fprintf(&b, pick(s, []string{`\x%02x`, `\%03o`}), char)
		}
		return "$'" + b.String() + "'"
	case form == 2 && len(text) < 40 && text != "" && !strings.Contains(text, "\n"):
		for _, char := range text {
			b.WriteString(`\` + string(char))
		}
		return b.String()
	}
	return argv.Quote(text)
}
