package programs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/disk"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// printed returns what a program writes to standard output, as far as that can be told.
func (p *program) printed() string {
	if text, known := p.exactOutput(); known {
		return text
	}
	var kind tools.Output
	if p.tool != nil {
		kind = p.tool.Prints
	}
	switch {
	case kind == tools.PrintsNothing:
		return ""
	case kind == tools.PrintsName:
		return hole.Some + "\n"
	case kind == tools.PrintsFetched, kind == tools.PrintsDecoded && p.call().Has("-d|-D|--decode|-r"):
		return hole.Fetched
	case kind == tools.PrintsSelection && isListing(p.Stdin) && !p.call().Has("-c|-o|-l"):
		return p.Stdin // some of what is listed is still the same kind of file
	case strings.Contains(p.Stdin, hole.Fetched):
		return hole.Fetched
	}
	return hole.Any
}

// isListing reports whether text is what find, or ls with a pattern, prints.
func isListing(text string) bool {
	return strings.Contains(text, hole.Below) || isOneKindOfFile(strings.TrimSpace(text))
}

// isOneKindOfFile reports whether a word is a pattern with an extension, such as *.log.
func isOneKindOfFile(word string) bool {
	extension := path.Ext(word)
	return strings.Contains(word, hole.Star) && !hole.Open(word) && len(extension) > 1 && hole.None(extension)
}

// exactOutput works out the output of the programs that scripts use to build words and commands.
func (p *program) exactOutput() (text string, known bool) {
	switch args := argv.Texts(p.args()); p.name {
	case "echo":
		return echoed(args), true
	case "printf":
		return Printf(args), true
	case "yes":
		return cmp.Or(strings.Join(args, " "), "y") + hole.OrElse, true
	case "ls": // without a pattern, it lists all that is in a directory
		call := p.call()
		dirs := call.Operands
		isNarrow := len(dirs) > 0 && !slices.ContainsFunc(dirs, func(o argv.Operand) bool { return !isOneKindOfFile(o.Text) })
		if isNarrow && !call.Has("-l|-R|-s|-i") {
			return strings.Join(argv.Texts(call.From(0)), "\n") + "\n", true
		}
		if len(dirs) == 0 {
			return "./" + hole.PathList + "\n", true
		}
		return hole.PathList + "\n", len(dirs) == 1 && hole.None(dirs[0].Text)
	case "sed", "awk":
		start := lineStart(p.name, args)
		return start + hole.Split + hole.OrElse, start != "" && !strings.Contains(p.Stdin, hole.Fetched)
	case "pwd":
		return p.Dir + "\n", true
	case "tee":
		return p.Stdin, true
	case "cat":
		return p.concatenated(), true
	case "which", "command", "type": // only the last element is known, and that is what names a program
		call := p.call()
		known = len(call.Operands) == 1 && (p.name != "type" || len(args) == 2)
		return hole.Any + "/" + path.Base(call.Operand(0)) + "\n", known
	case "dirname", "basename", "realpath", "readlink", "cygpath", "wslpath": // the last two only respell a path
		text, known = pathTool(p.name, args, p.Dir)
		return text + "\n", known
	}
	return "", false
}

// lineStart returns the text that a sed or awk script puts in front of each line,
// as one does that writes commands for a shell.
func lineStart(program string, args []string) string {
	if len(args) != 1 || !hole.None(args[0]) {
		return ""
	}
	if script := args[0]; program == "sed" && len(script) > 1 {
		parts := strings.Split(script, script[1:2])
		if len(parts) != 4 || parts[0] != "s" || !slices.Contains([]string{"^", ".*"}, parts[1]) {
			return ""
		}
		return parts[2][:strings.IndexAny(parts[2]+"&", `&\`)]
	}
	_, printed, _ := strings.Cut(args[0], "print")
	before, printed, _ := strings.Cut(printed, `"`)
	start, rest, _ := strings.Cut(printed, `"`)
	if strings.Trim(before, "f (") != "" {
		return ""
	}
	if strings.HasPrefix(strings.TrimSpace(rest), ",") {
		start += " "
	}
	return start[:strings.IndexAny(start+"%", `%\`)]
}

func (p *program) concatenated() string {
	args := p.call()
	switch {
	case len(args.Options) > 0:
		return hole.Any
	case len(args.Operands) == 0:
		return p.Stdin
	}
	var all strings.Builder
	for _, file := range args.Operands {
		text := p.Contents(file.Text)
		if !p.Spend(len(text) / 128) {
			break
		}
		all.WriteString(text)
	}
	return all.String()
}

func echoed(args []string) string {
	flags := ""
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		flags, args = flags+args[0], args[1:]
	}
	text := strings.Join(args, " ")
	if strings.Contains(flags, "e") {
		text = Printf([]string{"%b", text})
	}
	if !strings.Contains(flags, "n") {
		text += "\n"
	}
	return text
}

// Printf returns what printf prints, or a hole.
func Printf(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return ""
	}
	format, args := args[0], append([]string{}, args[1:]...)
	// A width can ask for gigabytes, and a number that is not known cannot be formatted.
	for rest := format; strings.Contains(rest, "%"); rest = rest[1:] {
		_, rest, _ = strings.Cut(rest, "%")
		if rest == "" || !slices.Contains([]string{"s", "b", "%"}, rest[:1]) {
			return hole.Any
		}
	}
	if strings.Count(format, "%") > 1 && slices.ContainsFunc(args, hole.Uncounted) {
		return hole.Any
	}
	var b strings.Builder
	for b.Len() <= disk.MaxText {
		text, used, err := expand.Format(nil, format, args)
		if err != nil {
			break
		}
		b.WriteString(text)
		args = args[used:]
		if used == 0 || len(args) == 0 {
			return strings.ReplaceAll(strings.ToValidUTF8(b.String(), "\uFFFD"), "\x00", "\n")
		}
	}
	return hole.Any
}

func pathTool(name string, args []string, workingDir string) (string, bool) {
	if name == "readlink" && !slices.Contains(args, "-f") {
		return "", false
	}
	args = slices.DeleteFunc(args, func(arg string) bool {
		return slices.Contains([]string{"--", "-f", "-a", "-m", "-u",
			"-w"}, arg)
	})
	if len(args) != 1 || args[0] == "" || args[0][0] == '-' {
		return "", false
	}
	if strings.ContainsFunc(args[0], func(r rune) bool { return hole.Is(r) && !hole.IsName(r) }) {
		return "", false
	}
	switch name {
	case "dirname":
		// Unlike path.Dir, dirname does not clean what is left.
		dir, _ := path.Split(strings.TrimRight(args[0], "/"))
		return cmp.Or(strings.TrimRight(dir, "/"), path.Dir(args[0][:1])), true
	case "basename":
		return path.Base(args[0]), true
	}
	return paths.Resolve(workingDir, args[0]), true
}

// mktemp makes up a name, and makes the directory if asked to.
func (p *program) mktemp() {
	call := p.call()
	name := strings.TrimRight(call.Operand(0), "X") + p.Fresh()
	dir, _ := call.Value("-p|--tmpdir")
	if dir == "" && (len(call.Operands) == 0 || call.Has("-t|--tmpdir")) {
		dir = p.Getenv("TMPDIR")
	}
	name = path.Join(dir, name)
	if call.Has("-d") && !call.Has("-u") {
		p.Apply(effect.Use{Op: effect.MakeDir, File: argv.Word{Text: name}})
	}
	p.Print(name + "\n")
}
