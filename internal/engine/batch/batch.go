// Package batch follows the language of cmd.exe, and hands each command that would run to a host.
//
// It is an abstract interpreter: what only running the code would reveal is a hole, and where a test can go
// either way, both ways are followed.
package batch

import (
	"maps"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

// Run follows code in a new cmd.
func Run(host frontend.Host, code string, start frontend.Start) {
	args := []string{start.Script}
	for _, arg := range start.Args {
		args = append(args, quoted(arg.Text))
	}
	runScript(host, code, 0, state{dir: start.Dir, args: args})
}

// CommandLine returns the code that cmd.exe is asked to run, or false if it would read standard input.
// Most programs write a quotation mark within an argument as `\"`, which cmd does not undo. PowerShell
// writes it as it is, which verbatim says.
func CommandLine(args []argv.Word, verbatim bool) (code string, found bool) {
	texts := argv.Texts(args)
	for i, text := range texts {
		option := strings.TrimPrefix(strings.TrimPrefix(text, "/"), "/") // Git Bash needs //c
		if option == text || option == "" || !slices.Contains([]string{"c", "k", "r"}, strings.ToLower(option[:1])) {
			continue
		}
		parts := texts[i:]
		parts[0] = option[1:]
		for j, part := range parts {
			if !verbatim {
				part = strings.ReplaceAll(part, `"`, `\"`)
			}
			parts[j] = part
			if j > 0 && (part == "" || strings.ContainsAny(part, " \t")) {
				parts[j] = `"` + part + `"`
			}
		}
		return unquoted(strings.TrimSpace(strings.Join(parts, " "))), true
	}
	return "", false
}

// unquoted takes off the first and the last quotation mark, unless they are all there are and hold a program's path.
func unquoted(line string) string {
	last := strings.LastIndexByte(line, '"')
	if !strings.HasPrefix(line, `"`) || last == 0 {
		return line
	}
	inner := line[1:last]
	program, _, _ := strings.Cut(inner, " ")
	if strings.Count(line, `"`) == 2 && strings.Contains(program, `:\`) && !strings.ContainsAny(inner, "&<>()@^|/") {
		return line
	}
	return inner + line[last+1:]
}

func quoted(text string) string {
	if strings.ContainsAny(text, " \t") {
		return `"` + text + `"`
	}
	return text
}

// state is one that the shell may be in. Its slices are replaced and never changed, so copies share them.
type state struct {
	dir string
	// env holds NAME=value for each variable that the code has set, and args start with %0.
	env, args []string
	// pushed is the stack of pushd, and missing lists the paths that a test has found not to exist.
	pushed, missing []string
	// Neither is set if the last command may have gone either way.
	succeeded, failed bool
	// jump is the label that a goto is on its way to.
	jump string
}

func (s state) equal(other state) bool {
	return s.dir == other.dir && s.jump == other.jump && s.succeeded == other.succeeded && s.failed == other.failed &&
		slices.Equal(s.env, other.env) && slices.Equal(s.args, other.args) && slices.Equal(s.pushed, other.pushed) &&
		slices.Equal(s.missing, other.missing)
}

// maxStates bounds the possibilities that are followed apart.
const maxStates = 8

// merge drops states that are alike. Past the limit, it forgets the variables in which they differ.
func merge(states []state) (distinct []state) {
	for _, s := range states {
		twin := slices.IndexFunc(distinct, func(d state) bool { return d.dir == s.dir && d.jump == s.jump })
		switch {
		case slices.ContainsFunc(distinct, s.equal):
		case len(distinct) < maxStates:
			distinct = append(distinct, s)
		case twin >= 0:
			env := frontend.BlendEnv(distinct[twin].env, s.env)
			distinct[twin] = state{dir: s.dir, jump: s.jump, env: env, args: distinct[twin].args}
		default:
			s.dir = hole.Any
			distinct = append(distinct, s)
		}
	}
	return distinct
}

// interpreter follows one script or command line.
type interpreter struct {
	host   frontend.Host
	lines  []node
	labels map[string]int
	depth  int
	// before is the state in which the current line was read, and so the one whose variables %NAME% gives.
	before state
	// loops holds the current value of each variable of a for, by its letter.
	loops map[string]string
	// delayed is set once !NAME! may be a variable, too.
	delayed bool
	// input is what is piped to the current command, and output what the last one printed.
	input, output string
}

func runScript(host frontend.Host, code string, depth int, from state) []state {
	lines, tooDeep := parse(strings.ReplaceAll(code, "\r\n", "\n"))
	if tooDeep {
		host.Spend(0, frontend.MaxDepth+1)
	}
	in := &interpreter{host: host, lines: lines, depth: depth, input: hole.Any}
	in.labels, in.loops = map[string]int{}, map[string]string{}
	for i, line := range slices.Backward(lines) {
		if name, isLabel := line.(label); isLabel {
			in.labels[string(name)] = i
		}
	}
	return in.runFrom(0, from)
}

// runFrom follows the script from a line on, and returns the states in which it ends.
func (in *interpreter) runFrom(first int, from state) (ends []state) {
	const callSteps = 8
	if !in.host.Spend(callSteps, in.depth) {
		return nil
	}
	before := in.before
	defer func() { in.before = before }()
	waiting, seen := map[int][]state{first: {from}}, map[int][]state{}
	for len(waiting) > 0 && in.host.Spend(len(waiting), in.depth) {
		// Taking the earliest line lets the two ways of an if meet again before they go on.
		line := slices.Min(slices.Collect(maps.Keys(waiting)))
		states := merge(waiting[line])
		delete(waiting, line)
		for _, s := range states {
			if line >= len(in.lines) {
				ends = append(ends, s)
				continue
			}
			if !in.host.Spend(len(seen[line]), in.depth) || slices.ContainsFunc(seen[line], s.equal) {
				continue
			}
			seen[line], in.before = append(seen[line], s), s
			for _, after := range in.execute(in.lines[line], s) {
				targets := in.targets(after.jump, line)
				after.jump = ""
				for _, next := range targets {
					waiting[next] = append(waiting[next], after)
				}
			}
		}
	}
	return merge(ends)
}

// targets returns the lines that may come after one, given the label that it jumps to.
func (in *interpreter) targets(jump string, line int) []int {
	target, isLabel := in.labels[jump]
	switch {
	case jump == "":
		return []int{line + 1}
	case isLabel && jump != "eof":
		return []int{target}
	case !hole.None(jump):
		return slices.Sorted(maps.Values(in.labels))
	}
	return []int{len(in.lines)}
}
