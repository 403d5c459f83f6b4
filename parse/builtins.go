package parse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/programs"
)

// builtin runs the builtins that change the shell's own state. It reports false for any other command.
func (w *walker) builtin(c *Command, at, env *world, sc scope) (outcome, bool) {
	if sc.isZsh() {
		if result, ok := w.zshBuiltin(c, at, env, sc); ok {
			return result, true
		}
	}
	args := c.args()
	switch name := c.Words[0].Text; name {
	case "shopt":
		options, names := argv.ScanLeading("", args)
		for _, option := range names {
			if options.Has("-s|-u") && !options.Has("-o") {
				at = at.withOption(option.Text, options.Has("-s"))
			}
		}
	case "cd", "pushd", "popd":
		return w.changeDir(c, at, sc), true
	case "exit", "return", "break", "continue":
		return jump(name, count(args), at, sc), true
	case "command", "builtin":
		options, rest := argv.ScanLeading("", args)
		if len(rest) == 0 || options.Has("-v|-V") || !w.spend(sc, 1) {
			return outcome{}, false
		}
		sc.nesting++
		return w.builtinOrProgram(w.reportInner(c, Program, rest, env, sc), at, env, sc), true
	case "eval", "source", ".":
		return w.inThisShell(c, env, sc).each(func(after *world) *world { return restored(after, at, c.Env) }), true
	case "test", "[":
		if name == "[" && len(args) > 0 {
			args = args[:len(args)-1]
		}
		return test(argv.Texts(args), at), true
	case "read":
		return w.read(c, at, env, sc), true
	case "export", "local", "declare", "typeset", "readonly": // spelled so that the parser did not see it
		d := declaration{variant: name}
		d.add(argv.Texts(args))
		at = w.declare(d, at, sc)
	case "set":
		at = setOptions(argv.Texts(args), at)
	case "shift":
		return shift(count(args), at), true
	case "unset":
		options, names := argv.ScanLeading("", args)
		for _, name := range names {
			if array, _, isItem := strings.Cut(name.String(), "["); isItem {
				at = w.forget(at, sc, array)
			} else if options.Has("-f") {
				at = at.set(function, name.Text, nil)
			} else {
				// It is assigned first so that the line is known to change it.
				at = w.assign(at, sc, name.Text, value{}).set(variable, name.Text, &value{})
			}
		}
	case "mapfile", "readarray", "getopts":
		for _, name := range append(argv.Texts(args), "MAPFILE", "OPTARG", "OPTIND") {
			at = w.forget(at, sc, name)
		}
	case "printf":
		if len(args) < 2 || args[0].Text != "-v" {
			return outcome{}, false
		}
		at = w.assignText(at, sc, args[1].Text, programs.Printf(argv.Texts(args[2:])))
	case "alias":
		for _, pair := range args {
			if name, text, ok := strings.Cut(pair.Text, "="); ok {
				at = at.set(alias, name, scalar(text))
			}
		}
	case "trap":
		at = w.setTrap(args, at, sc)
	default:
		return outcome{}, false
	}
	return either(at), true
}

func shift(n int, at *world) outcome {
	switch v := at.get(variable, "@"); {
	case v == nil || v.vague:
		return either(at)
	case n < 0 || !isCounted(v.items, n):
		return either(at.set(variable, "@", unknownValue()))
	case n > len(v.items):
		return succeeds(at).negated()
	default:
		return succeeds(at.set(variable, "@", &value{items: v.items[n:]}))
	}
}

// setTrap keeps every trap, since one that is replaced or cleared later can still fire before that.
func (w *walker) setTrap(args []Word, at *world, sc scope) *world {
	_, rest := argv.ScanLeading("", args)
	if len(rest) < 2 || rest[0].Text == "-" {
		return at
	}
	for _, signal := range rest[1:] {
		event := strings.ToUpper(signal.Text)
		if event != "ERR" && (event != "RETURN" || sc.frame == nil) {
			event = ""
		}
		if set := at.items(traps, event); w.spend(sc, len(set)/16) && !slices.Contains(set, rest[0].Text) {
			at = at.set(traps, event, &value{items: append(slices.Clip(set), rest[0].Text), source: sc.source})
		}
	}
	return at
}

// count reads the argument of shift or break: 1 if there is none, and -1 if it is not known.
func count(args []Word) int {
	if len(args) == 0 {
		return 1
	}
	if n, err := strconv.Atoi(args[0].Text); err == nil && n >= 0 {
		return n
	}
	return -1
}

func jump(name string, levels int, at *world, sc scope) outcome {
	target := sc.loop
	for ; levels > 1 && target != nil && target.outer != nil; levels-- {
		target = target.outer
	}
	switch {
	case name == "exit":
		return leave(sc.exits, at, sc)
	case name == "return" && sc.returns != nil:
		return leave(sc.returns, at, sc)
	case name == "break" && target != nil:
		return leave(&target.breaks, at, sc)
	case name == "continue" && target != nil:
		return leave(&target.continues, at, sc)
	}
	return either(at)
}

func setOptions(args []string, at *world) *world {
	changed := *at
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" || arg == "-" && i+1 < len(args) {
			return changed.set(variable, "@", &value{items: args[i+1:]})
		}
		if len(arg) < 2 || arg[0] != '-' && arg[0] != '+' {
			return changed.set(variable, "@", &value{items: args[i:]})
		}
		on := arg[0] == '-'
		if strings.Contains(arg, "o") && i+1 < len(args) {
			i++
			changed = *changed.withOption(args[i], on)
		}
		if strings.Contains(arg, "e") {
			changed.errexit = on
		}
		if strings.Contains(arg, "a") || args[i] == "allexport" {
			changed.allexport = on
		}
	}
	return &changed
}

// searchCDPath returns the directory that CDPATH finds for the operand of a cd, or else that operand.
func (w *walker) searchCDPath(c *Command, name string, sc scope) string {
	first, _, _ := strings.Cut(name, "/")
	search := w.lookup(c.shell, sc, "CDPATH")
	if search == nil || len(search.items) == 0 || first == "" || first == "." || first == ".." {
		return name
	}
	for parent := range strings.SplitSeq(search.items[0], ":") {
		if !hole.None(parent) {
			return hole.Any
		}
		if dir := paths.Resolve(paths.Resolve(c.Dir, parent), name); w.disk.IsDir(dir) {
			return dir
		}
	}
	return name
}

// changeDir runs cd, pushd and popd. The world in which they fail stays where it was.
func (w *walker) changeDir(c *Command, at *world, sc scope) outcome {
	_, rest := argv.ScanLeading("", c.args())
	stack := at.items(dirStack, "")
	var target string
	switch name := c.Words[0].Text; {
	case name == "popd" && len(stack) == 0:
		return either(at, at.in(hole.Any))
	case name == "popd" && len(c.args()) == 0 && stack[0] != hole.Any:
		target, stack = stack[len(stack)-1], stack[:len(stack)-1]
	case name == "popd" ||
		name == "pushd" && (len(rest) != 1 || len(c.args()) != 1 || strings.HasPrefix(rest[0].Text, "+")):
		target, stack = hole.Any, []string{hole.Any}
	case len(rest) == 0:
		target = w.valueOf(at, sc, "HOME")
	case rest[0].Text == "-":
		target = w.valueOf(at, sc, "OLDPWD")
	default:
		target = w.searchCDPath(c, rest[0].Text, sc)
	}
	if c.Words[0].Text == "pushd" {
		stack = append(slices.Clip(stack), at.dir)
	}
	if c.Words[0].Text != "cd" || target != "" && len(rest) > 0 && rest[0].Text == "-" {
		w.print(sc, hole.Any+"\n")
	}

	target = paths.Resolve(at.dir, target)
	w.spend(sc, pathSteps+len(target)/16+len(stack)/16)
	moved := at.in(target).set(variable, "OLDPWD", scalar(at.dir))
	if c.Words[0].Text != "cd" {
		moved = moved.set(dirStack, "", &value{items: stack})
	}
	stayed := *at
	switch {
	case len(rest) > 1: // bash takes one directory, unless the other words come to nothing
	case w.isUnlikely(at) || w.disk.WasMade(target) || sc.remote && slices.Contains([]string{"/", "/tmp"}, target):
		stayed.unlikely = true
	case !sc.remote:
		stayed.unlessDir = target
	}
	return outcome{[]*world{moved}, []*world{&stayed}}
}
