package powershell

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// command is one stage of a pipeline, with its arguments evaluated.
type command struct {
	// Statement still lacks its words.
	frontend.Statement
	host frontend.Host
	name argv.Word
	args []argument
	// input is what comes through the pipe, if piped is set.
	input         value
	piped, dotted bool
}

// argument is a `value`, a `-parameter`, or a `-parameter:value` if attached is set.
// The parameter is a hole for a splatted variable that is not known.
type argument struct {
	parameter string
	value     value
	attached  bool
	// bare is set if the value is written without quotation marks, and listed if it is written with commas.
	bare, listed bool
	// start and end locate it in its statement.
	start, end int
}

func (a argument) word(text string) argv.Word {
	return argv.Word{Text: text, Start: a.start, End: a.end}
}

func (c *command) with(words []argv.Word) frontend.Statement {
	s := c.Statement
	s.Words = words
	return s
}

func (in *interpreter) pipeline(p *syntax.Pipeline) value {
	var output value
	number, capturing := 0, in.capturing
	if len(p.Stages) > 1 {
		number = in.host.Number()
	}
	for i, stage := range p.Stages {
		c := &command{host: in.host, input: output, piped: i > 0, dotted: stage.Dotted}
		output = in.eval(stage.Expression)
		// What a stage acts on often comes from those before it, so they are a part of its source.
		place := syntax.Span{Start: p.Stages[0].Start, End: stage.End}
		name, args := in.arguments(stage, place.Start)
		redirects, sink := in.redirects(stage, place.Start)
		if in.at.jump != "" || !in.spend(1+output.size()/frontend.BytesPerStep) {
			return value{}
		}
		c.Statement, c.args = in.statement(place), args
		c.Redirects, c.Pipeline, c.Stage = redirects, number, i
		if c.piped {
			c.Input = c.input.input()
		}

		in.capturing = capturing || sink != nil || i < len(p.Stages)-1
		c.Captured = in.capturing
		switch {
		case len(stage.Args) > 0:
			in.at.failed = maybe
			output = in.dispatch(c, name)
		case len(redirects) > 0 || !in.capturing:
			in.host.Note(c.Statement)
		}
		in.capturing = capturing
		if sink != nil {
			in.host.Write(paths.Resolve(c.Dir, sink.Target.Text), output.input(), sink.Op == ">>")
			output = value{}
		}
	}
	return output
}

// redirects evaluates a stage's redirects. sink is the one that takes the output, if any does.
func (in *interpreter) redirects(stage *syntax.Stage, offset int) (all []frontend.Redirect, sink *frontend.Redirect) {
	for _, r := range stage.Redirects {
		if !in.spend(frontend.PathSteps) {
			break
		}
		target := argv.Word{Text: "/dev/null", Start: r.Target.Start - offset, End: r.Target.End - offset}
		if name := in.eval(r.Target.Value).String(); name != "" && !strings.EqualFold(name, "nul") {
			target.Text = in.path(name)
		}
		redirect := frontend.Redirect{Op: ">", Target: target}
		if r.Appends {
			redirect.Op = ">>"
		}
		all = append(all, redirect)
		if r.Output {
			sink = &redirect
		}
	}
	return all, sink
}

// arguments evaluates the name of a stage's command, and what follows it.
func (in *interpreter) arguments(stage *syntax.Stage, offset int) (name argument, args []argument) {
	for i, arg := range stage.Args {
		if !in.spend(1) {
			break
		}
		_, listed := arg.Value.(*syntax.List)
		a := argument{
			parameter: arg.Parameter, value: in.eval(arg.Value), attached: arg.Parameter != "" && arg.Value != nil,
			bare: arg.Bare, listed: listed, start: arg.Start - offset, end: arg.End - offset,
		}
		switch {
		case i == 0:
			name = a
		case arg.Splat:
			args = append(args, splat(a)...)
		case arg.Verbatim:
			for _, field := range frontend.Fields(in.expandPercents(a.value.String())) {
				a.value = textValue(field)
				args = append(args, a)
			}
		default:
			args = append(args, a)
		}
	}
	return name, args
}

// expandPercents fills in each %NAME%, as PowerShell does after `--%`.
func (in *interpreter) expandPercents(line string) string {
	parts := strings.Split(line, "%")
	for i := 1; i < len(parts)-1; i += 2 {
		parts[i] = in.getenv(parts[i]).String()
	}
	return strings.Join(parts, "")
}

// dispatch runs a command as PowerShell looks it up: alias, function, cmdlet, script, program.
func (in *interpreter) dispatch(c *command, first argument) value {
	mode := newScope
	if c.dotted {
		mode = sameScope
	}
	name := first.value.String()
	if alias, _, found := in.lookup("alias:" + name); found {
		name = alias.String()
	}
	c.name = first.word(name)
	if slices.ContainsFunc(first.value.items, isBlock) {
		c.host.Note(c.Statement)
		return in.callAny(first.value, c.args, c.input, mode)
	}
	if function, _, found := in.lookup("function:" + name); found {
		c.host.Note(c.Statement)
		output := in.callAny(function, c.args, c.input, mode)
		if !slices.ContainsFunc(function.items, item.isUnknown) { // otherwise it may not be defined
			return output
		}
		return output.or(in.builtinOrProgram(c))
	}
	return in.builtinOrProgram(c)
}

func (in *interpreter) builtinOrProgram(c *command) value {
	if call, isCmdlet := in.findCmdlet(c); isCmdlet {
		return in.cmdlet(call)
	}
	if strings.EqualFold(path.Ext(c.name.Text), ".ps1") {
		return in.script(c.host.Note(c.with(in.nativeWords(c))), c.name.Text, c.args, c.dotted)
	}
	output, _ := c.host.Run(c.with(in.nativeWords(c)))
	for _, choice := range c.choices() {
		if in.spend(len(c.args)) {
			c.host.Run(c.with(in.nativeWords(choice)))
		}
	}
	if !frontend.IsShell(frontend.Program(c.name.Text)) { // it may be a cmdlet or a function that is not known
		in.mayRunAll(c)
	}
	return in.lines(output)
}

// script runs a file in this PowerShell, so that its changes of directory last.
func (in *interpreter) script(host frontend.Host, name string, args []argument, dotted bool) value {
	file := paths.Resolve(in.at.dir, in.path(name))
	code, inner, ok := host.Load(file)
	if !ok {
		return unknown()
	}
	mode := newScript
	if dotted {
		mode = dottedScript
	}
	return in.call(in.compile(inner, code, file), args, unknown(), mode)
}

// nativeWords spells a command as the program will get it.
func (in *interpreter) nativeWords(c *command) []argv.Word {
	words := []argv.Word{c.name}
	words[0].Text = frontend.Program(in.path(c.name.Text))
	isShell := frontend.IsShell(words[0].Text)
	for _, a := range c.args {
		for _, text := range a.nativeTexts() {
			if !isShell {
				text = frontend.Argument(text)
			}
			if !isShell && a.bare { // if PowerShell does not expand wildcards, as on Windows, the program mostly does
				text = hole.Glob(in.expandHome(text))
			}
			words = append(words, a.word(text))
		}
	}
	return words
}

func (a argument) nativeTexts() []string {
	switch {
	case a.attached:
		return []string{"-" + a.parameter + ":" + a.value.join(",")}
	case a.parameter != "" && a.parameter != hole.Any:
		return []string{"-" + a.parameter}
	case a.listed:
		return []string{a.value.join(",")}
	case a.value.vague && a.value.String() == hole.Fetched:
		return []string{hole.Fetched}
	case a.value.vague && !a.value.isListing():
		return []string{hole.Split}
	}
	return a.value.texts()
}

// isListing reports whether a value is only patterns, each of which stands for any number of files already.
func (v value) isListing() bool {
	return !slices.ContainsFunc(v.items, func(it item) bool { return !strings.ContainsFunc(it.text, hole.IsGlob) })
}

// choices returns the command with each of the known things that its vague arguments may be.
func (c *command) choices() (choices []*command) {
	for i, a := range c.args {
		for _, it := range a.value.items {
			if !a.value.vague || a.value.isListing() || it.isUnknown() || len(choices) > 4*maxStates {
				continue
			}
			choice := *c
			choice.args = slices.Clone(c.args)
			choice.args[i].value = it.value()
			choices = append(choices, &choice)
		}
	}
	return choices
}

// path spells a path as the rest of the guard reads it.
func (in *interpreter) path(text string) string { return in.expandHome(frontend.Path(text)) }

func (in *interpreter) expandHome(text string) string {
	if text == "~" || strings.HasPrefix(text, "~/") {
		return in.getenv("USERPROFILE").String() + text[1:]
	}
	return text
}
