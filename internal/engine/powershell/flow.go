package powershell

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// flowCmdlet carries out the cmdlets that run code, set variables or hand objects on.
// inner is the host for what they start.
func (in *interpreter) flowCmdlet(c *cmdlet, inner frontend.Host) (output value, known bool) {
	input := firstSet(c.input, c.get("InputObject"))
	switch c.id {
	case "write-output":
		for _, a := range c.rest {
			input = input.plus(a.value)
		}
		return input, true
	case "foreach-object":
		return in.forEachCmdlet(c, input), true
	case "where-object":
		if test := c.get("FilterScript"); !slices.ContainsFunc(test.items, isBlock) && len(c.args) > 2 {
			// The short form, as in `Where-Object Name -like *.log`.
			op, wanted := c.args[len(c.args)-2], c.args[len(c.args)-1]
			return narrowed(input, namePatterns(test.String(), "-"+op.parameter, wanted.value)), true
		}
		return in.whereObject(c.get("FilterScript"), input), true
	case "select-object", "sort-object", "get-unique":
		if c.has("ExpandProperty") {
			input = property(input, strings.ToLower(c.get("ExpandProperty").String()))
		}
		return value{items: input.items, vague: true}, true
	case "out-string":
		return textValue(input.input()), true
	case "invoke-expression":
		return in.evaluate(inner, firstSet(c.get("Command"), input).input()), true
	case "invoke-command", "start-job":
		return in.invokeCommand(c, inner), true
	case "import-module":
		for _, name := range c.get("Name").texts() {
			if lower := strings.ToLower(name); strings.HasSuffix(lower, ".psm1") || strings.HasSuffix(lower, ".ps1") {
				in.script(inner, name, nil, true)
			}
		}
	case "start-process":
		in.startProcess(c, inner)
		return unknown(), true
	case "set-variable", "new-variable", "clear-variable", "remove-variable":
		for _, name := range c.get("Name").texts() {
			if c.has("Scope") {
				name = c.get("Scope").String() + ":" + name
			}
			in.setVariable(name, firstSet(c.get("Value"), input))
		}
	case "set-alias", "new-alias":
		in.define("alias", c.get("Name").String(), c.get("Value"))
	case "get-command": // for `& (Get-Command git).Source`; the program may be missing, so its folder is not known
		return one(file, hole.Any+"/"+c.get("Name").String()), true
	case "new-guid":
		return textValue(hole.Fresh(in.host.Number())), true
	default:
		return value{}, false
	}
	return value{}, true
}

func (in *interpreter) forEachCmdlet(c *cmdlet, input value) value {
	begin, process, end := c.get("Begin"), firstSet(c.get("Process"), c.get("Parallel")), c.get("End")
	if !c.piped && len(input.items) == 0 {
		input = unknown()
	}
	if !slices.ContainsFunc(process.items, isBlock) { // it names a property, or a method that it calls
		name := strings.ToLower(process.String())
		if name == "delete" {
			place := syntax.Span{Start: c.Offset, End: c.Offset + len(c.Source)}
			return in.actAs(place, "Remove-Item", named{"LiteralPath": input, "Recurse": boolValue(len(c.rest) > 0)})
		}
		if !slices.Contains(slices.Concat([]string{"name", "fullname", "path", "length", "line", "value"}, pureMethods),
			name) {
			c.host.Note(c.with(argv.Of("." + name + "()")))
		}
		return property(input, name)
	}
	if len(c.rest) > 0 { // blocks without names are begin, process and end
		begin, process = begin.plus(process), c.rest[0].value
		for _, a := range c.rest[1:] {
			end = end.plus(a.value)
		}
	}
	output := in.callAny(begin, nil, value{}, sameScope)
	output = output.plus(in.forEachObject(process, input))
	return output.plus(in.callAny(end, nil, value{}, sameScope))
}

// invokeCommand runs a block or a file here, in a background job or on another machine.
func (in *interpreter) invokeCommand(c *cmdlet, inner frontend.Host) value {
	code := c.get("ScriptBlock")
	remote := c.has("ComputerName") || c.has("Session") || c.has("HostName") || c.has("VMName")
	if len(c.rest) > 0 && !slices.ContainsFunc(code.items, isBlock) { // the machine came first
		code, remote = c.rest[0].value, true
	}
	var args []argument
	for _, it := range c.get("ArgumentList").items {
		args = append(args, argument{value: it.value()})
	}
	if remote || c.id == "start-job" { // what it changes is lost
		at, forks, outer := in.clone(in.at), in.forks, in.frame
		defer func() { in.at, in.forks, in.frame = at, forks, outer }()
	}
	if c.has("FilePath") {
		return in.script(inner, c.get("FilePath").String(), args, false)
	}
	if remote {
		in.remote, in.at.dir, in.at.env = true, hole.Any, nil
	}
	return in.callAny(code, args, c.input, newScope)
}

// startProcess joins the arguments with spaces and no quoting, and the program splits them again.
func (in *interpreter) startProcess(c *cmdlet, inner frontend.Host) {
	if c.get("WhatIf").truth() == yes {
		return
	}
	started := &command{Statement: c.Statement, name: argv.Word{Text: c.get("FilePath").String()}}
	started.Redirects = nil
	for _, field := range frontend.Fields(strings.Join(c.get("ArgumentList").texts(), " ")) {
		started.args = append(started.args, argument{value: textValue(field)})
	}
	if c.has("WorkingDirectory") {
		started.Dir = paths.Resolve(c.Dir, in.path(c.get("WorkingDirectory").String()))
	}
	inner.Run(started.with(in.nativeWords(started)))
}
