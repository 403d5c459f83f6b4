package parse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// The statements and builtins in which zsh differs from bash. Its options are taken to start as its defaults.

func (sc scope) isZsh() bool { return sc.language == tools.Zsh }

// parse reads text in the language of the shell that runs it.
func (sc scope) parse(text string) shellsrc.Parsed {
	if sc.isZsh() {
		return shellsrc.ParseZsh(text)
	}
	return shellsrc.Parse(text)
}

// hasOption reports whether the line may have switched on a shell option. It is kept as a variable
// that no script can name, so that it is merged and left behind like one.
func (at *world) hasOption(name string) bool { return len(at.items(variable, "option "+name)) > 0 }

var followedOptions = []string{
	"shwordsplit", "globsubst", "extendedglob", "ksharrays", "globstar", "dotglob", "anycase", "lastpipe",
}

// withOption switches an option, spelled in any of the ways that zsh allows.
func (at *world) withOption(spelled string, on bool) *world {
	name := strings.ToLower(strings.ReplaceAll(spelled, "_", ""))
	if positive, negated := strings.CutPrefix(name, "no"); negated {
		name, on = positive, !on
	}
	switch {
	case name == "errexit":
		changed := *at
		changed.errexit = on
		return &changed
	case name == "globdots":
		return at.withOption("dotglob", on)
	case name == "caseglob": // it is on unless the line says otherwise, so its opposite is kept
		return at.withOption("anycase", !on)
	case !slices.Contains(followedOptions, name):
		return at
	case on:
		return at.set(variable, "option "+name, scalar("on"))
	}
	return at.set(variable, "option "+name, nil)
}

// zshBuiltin runs the builtins that bash lacks or runs otherwise. It reports false for any other command.
func (w *walker) zshBuiltin(c *Command, at, env *world, sc scope) (outcome, bool) {
	args := c.args()
	switch name := c.Words[0].Text; name {
	case "setopt", "unsetopt":
		for _, option := range args {
			at = at.withOption(option.Text, name == "setopt")
		}
	case "emulate":
		options := argv.Scan("-c= -o=", args)
		inner := at
		for _, option := range []string{"shwordsplit", "globsubst", "ksharrays"} {
			inner = inner.withOption(option, slices.Contains([]string{"sh", "ksh", "bash"}, options.Operand(0)))
		}
		if code, given := options.Value("-c"); given {
			sc.parent = c
			return w.code(code, inner, sc).plus(either(at)), true
		}
		at = inner
	case "echo", "print":
		return w.zshPrint(c, at, env, sc), true
	case "command": // it skips builtins too, so `command cd` goes nowhere
		options, rest := argv.ScanLeading("", args)
		if len(rest) == 0 || options.Has("-v|-V") {
			return outcome{}, false
		}
		w.program(w.reportInner(c, Program, rest, env, sc), env, sc)
	case "noglob", "nocorrect", "-":
		if len(args) == 0 || !w.spend(sc, 1) {
			return outcome{}, false
		}
		sc.nesting++
		return w.call(w.reportInner(c, Program, args, env, sc), at, env, sc), true
	case "chdir":
		return w.changeDir(w.reportInner(c, Program, append(argv.Of("cd"), args...), env, sc), at, sc), true
	case "cd":
		if _, rest := argv.ScanLeading("", args); len(rest) != 2 {
			return outcome{}, false
		}
		return either(at, at.in(hole.Any)), true // `cd old new` edits the name of the directory
	case "set":
		if len(args) < 2 || args[0].Text != "-A" {
			return outcome{}, false
		}
		at = w.assign(at, sc, args[1].Text, value{items: argv.Texts(args[2:]), isArray: true})
	case "shift": // it also takes the name of an array
		if len(args) != 1 || !syntax.ValidName(args[0].Text) {
			return outcome{}, false
		}
		rest := unknownValue()
		if v := w.lookup(at, sc, args[0].Text); v != nil && v.isArray && len(v.items) > 0 && isCounted(v.items, 1) {
			rest = &value{items: v.items[1:], isArray: true, vague: v.vague}
		}
		at = w.assign(at, sc, args[0].Text, *rest)
	case "integer", "float":
		d := declaration{variant: "typeset", flags: "-i"}
		d.add(argv.Texts(args))
		at = w.declare(d, at, sc)
	case "zf_rm", "zf_mv", "zf_ln", "zf_chmod", "zf_chown": // zsh/files has builtins that do the same
		same := append(argv.Of(strings.TrimPrefix(name, "zf_")), args...)
		w.program(w.reportInner(c, Program, same, env, sc), env, sc)
	case "zargs": // zargs OPTIONS -- INPUT -- COMMAND
		_, rest := argv.ScanLeading("-n= -P= -L= -s=", args)
		if end := slices.Index(argv.Texts(rest), "--"); end >= 0 && end < len(rest)-1 {
			w.program(w.reportInner(c, Program, slices.Concat(rest[end+1:], rest[:end]), env, sc), env, sc)
		}
	default:
		return outcome{}, false
	}
	return either(at), true
}

// zshPrint runs echo and print, which read escapes unless they are told not to.
func (w *walker) zshPrint(c *Command, at, env *world, sc scope) outcome {
	words := slices.Concat(argv.Of("echo", "-e"), c.args())
	if len(c.Words) > 1 && c.Words[1].Text == "-E" {
		words = slices.Concat(argv.Of("echo"), c.args())
	}
	if c.Words[0].Text == "print" {
		options, rest := argv.ScanLeading("-v= -f= -u= -C= -x= -X=", c.args())
		if name, assigns := options.Value("-v"); assigns {
			return either(w.forget(at, sc, name))
		}
		if slices.ContainsFunc(options.Options, func(o argv.Option) bool { return !o.Is("-r|-l|-n|-N") }) {
			w.print(sc, hole.Any)
			return either(at)
		}
		text := strings.Join(argv.Texts(rest), printSeparator(options))
		words = argv.Of("printf", printFormat(options), text)
	}
	w.program(&Command{Words: words, Dir: c.Dir, Parent: c.Parent, Source: c.Source}, env, sc)
	return either(at)
}

func printFormat(options argv.Args) string {
	format := "%b"
	if options.Has("-r") {
		format = "%s"
	}
	switch {
	case options.Has("-n"):
		return format
	case options.Has("-N"):
		return format + `\0`
	}
	return format + `\n`
}

func printSeparator(options argv.Args) string {
	switch {
	case options.Has("-l"):
		return "\n"
	case options.Has("-N"):
		return "\x00"
	}
	return " "
}

// zshCompound runs the compound commands that only zsh has. It reports false for any other.
func (w *walker) zshCompound(cmd syntax.Command, at *world, sc scope) (outcome, bool) {
	switch cmd := cmd.(type) {
	case *syntax.RepeatClause:
		sc.loop, sc.avoidable = &loop{outer: sc.loop}, true
		ends := w.repeat([]*world{w.sideEffects(cmd.Count, at, sc)}, sc, func(in []*world, sc scope) []*world {
			return w.round(cmd.Do, in, sc)
		})
		return either(union(ends, sc.loop.breaks)...), true
	case *syntax.TryClause:
		// The second block also runs if the first is left early, so it starts from before that one too.
		tried := w.stmts(cmd.Try.Stmts, []*world{at}, sc).all()
		if len(tried) == 0 || sc.returns != nil || sc.loop != nil {
			w.subshellOf(cmd.Always.Stmts, blend(union(tried, []*world{at})...), sc.branch())
		}
		return either(w.stmts(cmd.Always.Stmts, tried, sc).all()...), true
	case *syntax.FuncDecl:
		fn := &value{body: cmd.Body, source: sc.source}
		if cmd.Name == nil && len(cmd.Names) == 0 { // an anonymous function runs at once
			x := w.expander(at, sc)
			c := &Command{Words: argv.Of("()"), Dir: at.dir, Parent: sc.parent, Script: sc.script}
			for _, word := range cmd.Args {
				c.Words = append(c.Words, argv.Of(x.fields(word)...)...)
			}
			return w.callFunction(c, fn, x.at, sc), true
		}
		for _, name := range cmd.Names {
			w.noteVariable(name.Value+"()", true)
			at = at.set(function, name.Value, fn)
		}
		return succeeds(at), cmd.Name == nil
	}
	return outcome{}, false
}

// withOneName turns `for key value in ...` into a loop over any one word, whose body reads the other names.
func withOneName(clause *syntax.ForClause) *syntax.ForClause {
	iter, overWords := clause.Loop.(*syntax.WordIter)
	if !overWords || len(iter.Names) == 0 && !iter.Lparen.IsValid() {
		return clause
	}
	simple, words := *clause, *iter
	if iter.Lparen.IsValid() { // `for name (words)`
		words.InPos = iter.Lparen
	}
	if len(iter.Names) > 0 {
		assignments := &syntax.CallExpr{}
		for _, name := range iter.Names {
			text := &syntax.Lit{Value: hole.Any, ValuePos: name.Pos(), ValueEnd: name.End()}
			unknown := &syntax.Word{Parts: []syntax.WordPart{text}}
			assignments.Assigns = append(assignments.Assigns, &syntax.Assign{Name: name, Value: unknown})
		}
		words.Name = iter.Names[0]
		simple.Do = append([]*syntax.Stmt{{Position: iter.Names[0].Pos(), Cmd: assignments}}, clause.Do...)
	}
	simple.Loop = &words
	return &simple
}

// zshAssigned is what name=text and name+=text leave: zsh replaces a whole array, or appends an item to it.
func zshAssigned(old *value, text string, appends bool) value {
	switch {
	case !appends:
		return *scalar(text)
	case old == nil:
		return *scalar(hole.Any + text)
	case old.vague:
		return *unknownValue()
	case old.isArray:
		return value{items: append(slices.Clip(old.items), text), isArray: true}
	}
	return *scalar(strings.Join(old.items, "") + text)
}
