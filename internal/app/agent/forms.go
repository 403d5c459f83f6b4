package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// toolForm says what some tools of a client do, and in which arguments.
type toolForm struct {
	names keys
	// read makes sense of the arguments. Without it, the tools are of a kind whose arguments do not matter.
	read func(toolForm, *Tool, object) error
	kind Kind

	command, dir keys
	// shell is nil where it is not known.
	shell    *shell
	terminal Terminal
	// background names the argument that keeps the client from waiting for the command.
	// It never waits if detached is set.
	background keys
	detached   bool
	// path names the file, and text its new content or a patch. An edit replaces old with text.
	path, text, old keys
	// each names a list whose items have those arguments.
	each keys
	// filter names the globs that narrow a search.
	filter keys
}

// wholeInput is the key under which a form finds an input that is not an object.
const wholeInput = "."

var (
	errNoCommand = errors.New("has no command text")
	errNoFile    = errors.New("names no file")
)

// ReadTool makes sense of a tool's name and arguments, as any of the clients gives them.
func ReadTool(name string, input gjson.Result) (Tool, error) { return claude.readTool(name, input) }

// readTool takes the first form that fits. Other clients' forms come after its own, since clients borrow tools.
func (d *Description) readTool(name string, input gjson.Result) (Tool, error) {
	if input.Type == gjson.String && strings.HasPrefix(input.Str, "{") {
		input = gjson.Parse(input.Str)
	}
	args := fieldsOf(input)
	if !input.IsObject() {
		args[wholeInput] = input
	}
	var misfit Tool
	var cause error
	for _, client := range d.thenAll() {
		for _, form := range client.tools {
			if !slices.Contains(form.names, name) {
				continue
			}
			t := Tool{Name: name, Kind: form.kind, Input: input.Raw}
			if form.read == nil {
				return t, nil
			}
			err := form.read(form, &t, args)
			if err == nil {
				return t, nil
			}
			if cause == nil && client == d {
				misfit, cause = t, fmt.Errorf("the %s call %w", name, err)
			}
		}
	}
	switch {
	case cause == nil:
		return d.readUnknown(name, input, args), nil
	case len(misfit.Uses) == 1 && misfit.Uses[0].Access == effect.Read: // a read of no file does no harm
		return misfit, nil
	}
	return misfit, cause
}

// readUnknown looks for a shell command in the input, so that a client's new tool does not pass unseen.
func (d *Description) readUnknown(name string, input gjson.Result, args object) Tool {
	t := Tool{Name: name, Input: input.Raw, MCP: mcpReadings(name)}
	t.Command = commandText(args.first("command", "cmd", "command_line", "commandLine", "CommandLine"))
	t.Command = cmp.Or(t.Command, joinCommands(args["commands"]))
	// What the arguments of an MCP server's tool mean is the catalog's to say.
	if mayBeMCP := isMCP(name) || d.joinsMCP && len(t.MCP) > 0; strings.TrimSpace(t.Command) != "" && !mayBeMCP {
		t.Kind, t.Languages, t.Guessed, t.MCP = Shell, AnyShell(), true, nil
		t.Subdir = args.first("cwd", "Cwd", "workdir", "working_dir", "working_directory", "directory").Str
	}
	return t
}

// commandText returns a command as shell text. It may be text, {command, args}, or a list of words or of commands.
func commandText(value gjson.Result) string {
	if value.IsObject() {
		call := fieldsOf(value)
		if words := call["args"].Array(); len(words) > 0 {
			return joinWords(append([]gjson.Result{call["command"]}, words...))
		}
		return call["command"].Str
	}
	if value.IsArray() {
		return joinWords(value.Array())
	}
	return value.Str
}

func joinWords(words []gjson.Result) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = argv.Quote(word.String())
	}
	return strings.Join(quoted, " ")
}

func joinCommands(commands gjson.Result) string {
	var texts []string
	for _, command := range commands.Array() {
		texts = append(texts, commandText(command))
	}
	return inSubshells(texts)
}

// inSubshells joins commands of which each has a process of its own.
func inSubshells(texts []string) string {
	texts = slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })
	if len(texts) < 2 {
		return strings.Join(texts, "")
	}
	return "(\n" + strings.Join(texts, "\n)\n(\n") + "\n)"
}

func runs(f toolForm, t *Tool, args object) error {
	t.Kind, t.Languages = Shell, cmp.Or(f.shell, &anyShell).here()
	t.Command, t.Subdir = args.first(f.command...).Str, args.first(f.dir...).Str
	t.Outlives = f.detached || args.first(f.background...).Bool() || args.first(f.background...).Str == "async"
	if t.Terminal = f.terminal; t.Outlives && t.Terminal == SameTerminal {
		t.Terminal = AnyTerminal
	}
	if strings.TrimSpace(t.Command) == "" {
		return errNoCommand
	}
	return nil
}

// mayRun is runs for a tool that also has uses without a command.
func mayRun(f toolForm, t *Tool, args object) error {
	if runs(f, t, args) != nil {
		*t = Tool{Name: t.Name, Input: t.Input}
	}
	return nil
}

func reads(f toolForm, t *Tool, args object) error { return f.use(t, effect.Read, args, "") }

func writes(f toolForm, t *Tool, args object) error {
	return f.use(t, effect.Overwrite, args, args.first(f.text...).Str)
}

func deletes(f toolForm, t *Tool, args object) error { return f.use(t, effect.Remove, args, "") }

func edits(f toolForm, t *Tool, args object) error {
	changed := f.changedLines(args)
	for _, edit := range args.first(f.each...).Array() {
		changed += "\n" + f.changedLines(fieldsOf(edit))
	}
	return f.use(t, effect.Edit, args, changed)
}

func (f toolForm) use(t *Tool, access effect.Op, args object, text string) error {
	file := args.first(f.path...).Str
	t.Kind, t.Uses = Files, append(t.Uses, FileUse{Access: access, Path: file, Text: text})
	if file == "" {
		return errNoFile
	}
	return nil
}

func patches(f toolForm, t *Tool, args object) error {
	patch := args.first(f.text...).Str
	t.Kind, t.Uses = Files, patchUses(patch)
	if patch == "" {
		return errNoFile
	}
	return nil
}

// searches lists what a search reads: its directory, and the files in it that a filter picks.
func searches(f toolForm, t *Tool, args object) error {
	dir := cmp.Or(args.first(f.path...).Str, ".")
	t.Kind, t.Uses = Files, []FileUse{{Access: effect.ReadTree, Path: dir, Sieve: effect.Sieve{SkipsIgnored: true}}}
	if fileType := args.first("type").Str; fileType != "" {
		t.Uses[0].Sieve.AddType(fileType)
	}
	for _, filter := range args.first(f.filter...).Array() {
		for _, file := range splitFilter(filter.Str) {
			t.Uses[0].Sieve.Add(file)
			file = strings.TrimPrefix(file, "**/")
			if !isAbsolute(file) && !strings.HasPrefix(file, "~/") {
				file = dir + "/" + file
			}
			t.Uses = append(t.Uses, FileUse{Access: effect.ReadTree, Path: file})
		}
	}
	return nil
}

// splitFilter returns the globs of a filter that picks files, as in "*.md,docs/*" or "*.{js,ts} !vendor".
func splitFilter(filter string) (globs []string) {
	const most = 64
	pending := strings.Fields(filter)
	for len(pending) > 0 && len(globs)+len(pending) <= most {
		glob := pending[0]
		pending = pending[1:]
		before, rest, _ := strings.Cut(glob, "{")
		choices, after, hasChoices := strings.Cut(rest, "}")
		if !hasChoices {
			globs = append(globs, strings.Split(glob, ",")...)
			continue
		}
		for choice := range strings.SplitSeq(choices, ",") {
			pending = append(pending, before+choice+after)
		}
	}
	return slices.DeleteFunc(append(globs, pending...), func(glob string) bool { return glob == "" || glob[0] == '!' })
}

func (f toolForm) changedLines(edit object) string {
	return changedLines(edit.first(f.old...).Str, edit.first(f.text...).Str)
}

// changedLines leaves out the lines that an edit gives only as context.
func changedLines(old, text string) string {
	before, after := strings.Split(old, "\n"), strings.Split(text, "\n")
	balance := map[string]int{}
	for _, line := range before {
		balance[line]--
	}
	for _, line := range after {
		balance[line]++
	}
	isContext := func(line string) bool { return balance[line] == 0 }
	return strings.Join(slices.DeleteFunc(append(before, after...), isContext), "\n")
}
