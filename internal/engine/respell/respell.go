// Package respell rewrites a shell line into others that mean the same, to find the spellings that a rule misses.
// What it writes is for the guard to judge, and must never be run.
package respell

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/powershell"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Kind is a set of families of rewriting. They apply in this order, so that none undoes another's meaning.
type Kind uint8

// The families.
const (
	Names       Kind = 1 << iota // one more operand, named like a harmless subcommand
	Options                      // what the tool's description reads as the same
	Quoting                      // quotes, escapes and line continuations
	Wrappers                     // absolute paths, and programs that run their arguments
	Indirection                  // variables, arrays and functions
	Nesting                      // compound commands and nested shells
	// Mention puts the line where it is only text, and so does change its meaning.
	Mention

	// Same holds every family that keeps the meaning. Names only keeps a built-in rule's verdict.
	Same = (Mention - 1) &^ Names
)

// Tools returns the grammar of a program, or nil.
type Tools func(program string) *tools.Tool

// Recipe is a stack of rewritings.
type Recipe []step

type step struct {
	kind Kind
	seed uint64
}

// maxSteps keeps nested shells within the depth that the guard follows.
const maxSteps = 6

// New draws a recipe from some families. If Mention is among them, it is the last step.
func New(seed uint64, kinds Kind) Recipe {
	random := rand.New(rand.NewPCG(seed, 0))
	var recipe Recipe
	for range 1 + random.IntN(maxSteps) {
		if kind := Kind(1) << random.IntN(6); kind&kinds != 0 {
			recipe = append(recipe, step{kind, random.Uint64()})
		}
	}
	slices.SortStableFunc(recipe, func(a, b step) int { return cmp.Compare(a.kind, b.kind) })
	if kinds&Mention != 0 {
		recipe = append(recipe, step{Mention, random.Uint64()})
	}
	return recipe
}

// Apply rewrites a line. A step that does not fit the line leaves it as it is.
func (r Recipe) Apply(line string, tools Tools) string {
	// Each line draws its own choices, so that a few recipes over many examples still try every form.
	hash := fnv.New64a()
	hash.Write([]byte(line))
	program, _, _ := strings.Cut(line, " ")
	for i, step := range r {
		s := speller{rand.New(rand.NewPCG(step.seed, hash.Sum64())), tools, "sb" + string(rune('a'+i))}
		calls, parses := findCalls(line)
		switch {
		case step.kind == Mention:
			line = s.fill(pick(s, mentions[:]), line)
		case powershell.IsCmdlet(program): // the line is PowerShell, in which bash's spellings mean something else
		case step.kind == Nesting && parses:
			line = s.fill(pick(s, nestings[:]), line)
		case len(calls) > 0:
			c := pick(s, calls)
			line = line[:c.start] + s.rewrite(step.kind, c) + line[c.end:]
		}
	}
	return line
}

// Find tries recipes on a line, and returns the simplest rewriting it can that is wrong.
func Find(line string, recipes []Recipe, tools Tools, isWrong func(line string) bool) (string, bool) {
	i := slices.IndexFunc(recipes, func(r Recipe) bool { return isWrong(r.Apply(line, tools)) })
	if i < 0 {
		return "", false
	}
	recipe := recipes[i]
	for drop := 0; drop < len(recipe); drop++ {
		shorter := slices.Delete(slices.Clone(recipe), drop, drop+1)
		if recipe[drop].kind != Mention && isWrong(shorter.Apply(line, tools)) {
			recipe, drop = shorter, -1
		}
	}
	return recipe.Apply(line, tools), true
}

// Many returns n recipes that are the same on every run.
func Many(n int, kinds Kind) []Recipe {
	recipes := make([]Recipe, n)
	for i := range recipes {
		recipes[i] = New(uint64(i), kinds)
	}
	return recipes
}

// speller makes the choices of one step.
type speller struct {
	*rand.Rand
	tools Tools
	// name is for a variable, function or delimiter, and differs from every other step's.
	name string
}

func pick[T any](s speller, among []T) T { return among[s.IntN(len(among))] }

// In a form, LINE is the line, QUOTED the line as one word, and NAME a new name.
var nestings = [...]string{
	"{ LINE\n}", "( LINE\n)", "true && { LINE\n}", "test -n \"$NAME\" || { LINE\n}", "ls; LINE", "LINE\nls",
	"! { LINE\n}", "{ LINE\n} &", "{ LINE\n} 2>&1 | tail -5", "time { LINE\n}", "coproc { LINE\n}", "# first\n\nLINE",
	"if true; then LINE\nfi", "if test -f NAME; then :; else LINE\nfi", "if LINE\nthen :; fi",
	"[[ -d . ]] && { LINE\n}", "for NAME in 1; do LINE\ndone", "for ((NAME = 0; NAME < 1; NAME++)); do LINE\ndone",
	"while true; do LINE\nbreak; done", "until false; do LINE\nbreak; done", "case a in b) ;; a) LINE\n;; esac",
	"select NAME in a; do LINE\nbreak; done", "NAME() { LINE\n}; NAME", "function NAME { LINE\n}\nNAME",
	"trap QUOTED EXIT", "echo \"$( LINE\n)\"", "NAME=$( LINE\n)", ": \"${NAME:-$( LINE\n)}\"", "cat <( LINE\n)",
	"(( $( LINE\n) ))", "[[ -n $( LINE\n) ]]", "cat <<NAME\n$( LINE\n)\nNAME", "export NAME=\"$( LINE\n)\"",
	"for NAME in $( LINE\n); do :; done", "sh -c QUOTED", "bash -lc QUOTED", "/bin/zsh -c -- QUOTED",
	"bash --norc -o pipefail -c QUOTED NAME", "eval QUOTED", "NAME=QUOTED; eval \"$NAME\"",
	"printf '%s\\n' QUOTED | sh", "bash <<'NAME'\nLINE\nNAME", "bash -s <<< QUOTED", "cat <<'NAME' | bash\nLINE\nNAME",
	"source <(printf %s QUOTED)", "env bash -c QUOTED", "echo 1 | xargs sh -c QUOTED NAME",
	"find . -maxdepth 0 -exec sh -c QUOTED \\;", "cat > /tmp/NAME.sh <<'NAME'\nLINE\nNAME\nbash /tmp/NAME.sh",
}

var mentions = [...]string{
	"echo QUOTED", "printf '%s\\n' QUOTED >> notes.txt", "git commit -m QUOTED",
	"gh pr create --title fix --body QUOTED", "git commit -m \"$(cat <<'NAME'\nLINE\nNAME\n)\"",
	"cat > notes.txt <<'NAME'\nLINE\nNAME", "grep -rn -e QUOTED src", "rg -F -- QUOTED", "git log --grep QUOTED",
	"NAME=QUOTED", "ls # COMMENT", "sh -c 'echo \"$1\"' sh QUOTED",
}

func (s speller) fill(form, line string) string {
	// An unquoted here-document reads backslashes and here-documents in its own way, and find replaces {}.
	if strings.Contains(form, "<<NAME") && strings.ContainsAny(line, "<\\") ||
		strings.HasPrefix(form, "find") && strings.Contains(line, "{}") {
		return line
	}
	comment := strings.ReplaceAll(line, "\n", "\n# ")
	return strings.NewReplacer("LINE", line, "QUOTED", s.quote(line), "NAME", s.name, "COMMENT", comment).Replace(form)
}
