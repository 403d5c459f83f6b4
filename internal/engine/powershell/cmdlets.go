package powershell

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

var (
	// Outside Windows these names are programs, so they count as aliases only if the arguments suit the cmdlet.
	alsoPrograms = []string{
		"rm", "rmdir", "ls", "cat", "cp", "mv", "mkdir", "tee", "sort", "sleep", "curl", "wget",
	}
	// pathParameters take paths, of which only Path reads wildcards.
	pathParameters = []string{
		"Path", "LiteralPath", "PSPath", "Destination", "DestinationPath", "FilePath", "OutFile", "InFile",
		"InputFile",
	}
)

// cmdlet is a call of one, with its arguments bound.
type cmdlet struct {
	*command
	binding
	signature []parameter
	// id is the cmdlet's name in lower case.
	id string
}

// IsCmdlet reports whether a name is that of a cmdlet that the catalog describes.
func IsCmdlet(name string) bool { return describedCmdlet(name) != nil }

// describedCmdlet returns a cmdlet's entry in the catalog, or nil.
func describedCmdlet(name string) *tools.Tool {
	if !strings.Contains(name, "-") {
		return nil
	}
	if tool := tools.Find(name); tool != nil && tool.Grammar.SingleDash && tool.IgnoreCase {
		return tool
	}
	return nil
}

// findCmdlet binds a command's arguments, if it is a cmdlet. One that the catalog lacks counts as a program.
func (in *interpreter) findCmdlet(c *command) (*cmdlet, bool) {
	typed := strings.ToLower(c.name.Text)
	if strings.HasPrefix(typed, "microsoft.powershell.") { // the name of its module
		_, typed, _ = strings.Cut(typed, `\`)
	}
	name := aliased(typed)
	tool := describedCmdlet(cmp.Or(name, typed))
	if tool == nil {
		return nil, false
	}
	call := &cmdlet{command: c, id: tool.Name, signature: signatureOf(tool.Grammar.Options)}
	call.binding = bind(call.signature, withoutCmdSwitches(typed, c.args))
	if slices.Contains(alsoPrograms, typed) && !call.suitsAlias(typed) {
		return nil, false
	}
	if typed == "md" || typed == "mkdir" {
		call.set("ItemType", textValue("Directory"))
	}
	if name != "" || !strings.EqualFold(c.name.Text, typed) {
		c.name.Text = cmp.Or(name, typed)
	}
	return call, true
}

// withoutCmdSwitches reads `rd /s /q x` as it is meant. PowerShell refuses it, but the shell may really be cmd.
func withoutCmdSwitches(alias string, typed []argument) (args []argument) {
	if !slices.Contains([]string{"rd", "rmdir"}, alias) {
		return typed
	}
	for _, a := range typed {
		switch strings.ToLower(a.value.String()) {
		case "/s":
			args = append(args, argument{parameter: "Recurse"})
		case "/q":
		default:
			args = append(args, a)
		}
	}
	return args
}

func (c *cmdlet) suitsAlias(alias string) bool {
	if alias == "curl" || alias == "wget" { // their one-letter options would pass for abbreviations
		return len(c.rest) == 0 && slices.ContainsFunc(c.args, func(a argument) bool { return len(a.parameter) > 2 })
	}
	return len(c.rest) == 0 && !slices.ContainsFunc(c.args, func(a argument) bool {
		return a.bare && strings.HasPrefix(a.value.String(), "--")
	})
}

// set gives a parameter a value, or with $null takes it away.
func (c *cmdlet) set(name string, v value) {
	i := slices.IndexFunc(c.bound, func(b boundArgument) bool { return b.parameter.name() == name })
	switch p, found := findParameter(c.signature, name); {
	case i >= 0 && len(v.items) == 0:
		c.bound = slices.Delete(c.bound, i, i+1)
	case i >= 0:
		c.bound[i].argument.value = v
	case found && len(v.items) > 0:
		c.bound = append(c.bound, boundArgument{p, argument{value: v}})
	}
}

// words spells the call in the one way that the catalog describes: the values of the first
// positional parameter as operands, and every other parameter by its full name.
func (c *cmdlet) words() []argv.Word {
	words := []argv.Word{c.name}
	for _, b := range c.bound {
		name, v := b.parameter.name(), b.argument.value
		if b.parameter.common && name != "WhatIf" {
			continue
		}
		if b.parameter.isSwitch {
			// What is not known counts as the more dangerous choice.
			if v.truth() == yes || v.truth() == maybe && !slices.Contains([]string{"WhatIf", "Append", "NoClobber"}, name) {
				words = append(words, b.argument.word("-"+name))
			}
			continue
		}
		for _, it := range v.items {
			text := shown(it)
			if b.parameter.position != 1 {
				words = append(words, argv.Word{Text: "-" + name})
			} else if strings.HasPrefix(text, "-") && name == "Path" {
				text = "./" + text
			}
			words = append(words, b.argument.word(text))
		}
	}
	for _, a := range c.rest {
		if a.parameter != "" {
			words = append(words, a.word("-"+a.parameter))
		}
		for _, it := range a.value.items {
			words = append(words, a.word(shown(it)))
		}
	}
	return words
}

// shown is an item as a word of a cmdlet. What a block or a table runs is followed by itself.
func shown(it item) string {
	if it.kind == block || it.kind == table {
		return "{}"
	}
	return it.String()
}

// named holds arguments by the names of their parameters.
type named map[string]value

// actAs reports an expression as the cmdlet that does the same.
func (in *interpreter) actAs(place syntax.Span, name string, args named) value {
	c := &command{Statement: in.statement(place), host: in.host, name: argv.Word{Text: name}}
	for _, parameter := range slices.Sorted(maps.Keys(args)) {
		c.args = append(c.args, argument{parameter: parameter, value: args[parameter], attached: true})
	}
	return in.builtinOrProgram(c)
}

// cmdlet reports a call, and carries out what matters of it to the code that follows.
func (in *interpreter) cmdlet(c *cmdlet) value {
	if _, given := c.lookup("WhatIf"); !given && in.variable("WhatIfPreference").truth() == yes {
		c.set("WhatIf", boolValue(true))
	}
	if !in.spend(2 + 2*len(c.args)) {
		return unknown()
	}
	in.preparePaths(c)
	output, inner := c.host.Run(c.with(c.words()))
	if !slices.Contains([]string{
		"foreach-object", "where-object", "invoke-command", "start-job", "set-variable", "write-output",
	}, c.id) {
		in.mayRunAll(c.command)
	}
	result, known := in.flowCmdlet(c, inner)
	if !known {
		result, known = in.fileCmdlet(c, inner)
	}
	if !known {
		result = in.lines(output)
	}
	for _, name := range []string{"OutVariable", "PipelineVariable", "Variable"} {
		if c.has(name) {
			in.setVariable(c.get(name).String(), value{items: result.items, vague: true})
		}
	}
	return result
}
