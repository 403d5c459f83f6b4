package powershell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

const (
	// maxStates bounds the possibilities that are followed apart. Past it, what differs becomes vague.
	maxStates = 8
	// After preciseSteps, only directories are kept apart, so that a long script is still followed to its end.
	preciseSteps = 10_000
)

// state is one that the shell may be in. Its slices are replaced and never changed, so copies share them.
type state struct {
	dir string
	// variables also holds functions and aliases, under PowerShell's own names: "function:f" and "alias:a".
	variables map[key]value
	// env holds NAME=value for each environment variable that the code has set.
	env []string
	// locations is the stack of Push-Location, and missing lists the paths that a test has found not to exist.
	locations, missing []string
	// failed says whether the last command did, which is what `$?`, && and || ask.
	failed truth
	// output is what has been written for whatever captures it.
	output value
	// jump is the keyword, such as "return", that makes the state skip the statements that follow.
	jump string
}

// key names a variable, in lower case, in a scope. The global scope is 0.
type key struct {
	scope int
	name  string
}

func (s *state) equal(other *state) bool {
	return s.dir == other.dir && s.jump == other.jump && s.failed == other.failed && s.output.equal(other.output) &&
		slices.Equal(s.env, other.env) && slices.Equal(s.locations, other.locations) &&
		slices.Equal(s.missing, other.missing) && maps.EqualFunc(s.variables, other.variables, value.equal)
}

// absorb makes the state cover another.
func (s *state) absorb(other *state) {
	if s.dir != other.dir {
		s.dir = hole.Any
	}
	if s.failed != other.failed {
		s.failed = maybe
	}
	if !slices.Equal(s.locations, other.locations) {
		s.locations = []string{hole.Any}
	}
	if !slices.Equal(s.missing, other.missing) {
		s.missing = nil
	}
	s.output = s.output.or(other.output)
	s.env = frontend.BlendEnv(s.env, other.env)
	for k := range other.variables {
		if _, shared := s.variables[k]; !shared {
			s.variables[k] = unknown()
		}
	}
	for k, v := range s.variables {
		theirs, shared := other.variables[k]
		if !shared {
			theirs = unknown()
		}
		s.variables[k] = v.or(theirs)
	}
}

// cost is the steps that it takes to copy or compare a state.
func (s *state) cost() int {
	bytes := s.output.size()
	for _, v := range s.variables {
		bytes += v.size()
	}
	return 1 + bytes/frontend.BytesPerStep/4 + (len(s.variables)+len(s.env)*len(s.env)/8+len(s.missing))/4
}

func (in *interpreter) clone(s *state) *state {
	in.spend(s.cost())
	twin := *s
	twin.variables = maps.Clone(s.variables)
	return &twin
}

// merge drops states that are alike, and blends them if there are still too many.
func (in *interpreter) merge(states []*state) []*state {
	if len(states) < 2 {
		return states
	}
	var distinct []*state
	for _, s := range states {
		if in.spend(s.cost()) && !slices.ContainsFunc(distinct, s.equal) {
			distinct = append(distinct, s)
		}
	}
	if len(distinct) > maxStates || in.spent > preciseSteps {
		// The directory is the last thing to give up, since every relative path hangs on it.
		distinct = blend(distinct, func(a, b *state) bool { return a.dir == b.dir })
	}
	if len(distinct) > maxStates {
		distinct = blend(distinct, func(_, _ *state) bool { return true })
	}
	return distinct
}

// blend makes one state of each group whose members are alike and are on their way to the same place.
func blend(states []*state, alike func(a, b *state) bool) (blended []*state) {
	for _, s := range states {
		if i := slices.IndexFunc(blended, func(b *state) bool { return b.jump == s.jump && alike(b, s) }); i >= 0 {
			blended[i].absorb(s)
		} else {
			blended = append(blended, s)
		}
	}
	return blended
}

// settle goes on with the current statement in one state that covers these. Those that jump leave it.
func (in *interpreter) settle(states []*state) {
	states = blend(states, func(_, _ *state) bool { return true })
	if len(states) == 0 { // a limit has been reached
		return
	}
	goesOn := max(0, slices.IndexFunc(states, func(s *state) bool { return s.jump == "" }))
	in.at = states[goesOn]
	in.forks = append(in.forks, slices.Delete(states, goesOn, goesOn+1)...)
}

// keyOf returns the place where a name is assigned, and where the search for it starts.
func (in *interpreter) keyOf(name string) key {
	name = strings.ToLower(name)
	switch prefix, rest, _ := strings.Cut(name, ":"); {
	case rest == "":
	case prefix == "global":
		return key{0, rest}
	case prefix == "script":
		return key{in.scriptScope, rest}
	case slices.Contains([]string{"local", "private", "using", "variable"}, prefix):
		name = rest
	}
	return key{in.scope, name}
}

// lookup finds what the code has given a name, in the current scope or one around it.
func (in *interpreter) lookup(name string) (value, key, bool) {
	k := in.keyOf(name)
	for ; k.scope >= 0; k.scope-- {
		if v, found := in.at.variables[k]; found {
			return v, k, true
		}
	}
	return value{}, k, false
}

func envName(variable string) (string, bool) {
	drive, name, found := strings.Cut(variable, ":")
	return strings.TrimLeft(name, `/\`), found && strings.EqualFold(drive, "env")
}

// variable returns a variable's value. One that the code has not set may be left from an earlier call, or be empty.
func (in *interpreter) variable(name string) value {
	if name, isEnv := envName(name); isEnv {
		return in.getenv(name)
	}
	v, k, found := in.lookup(name)
	if found {
		return v
	}
	switch k.name {
	case "null":
		return value{}
	case "true", "false":
		return boolValue(k.name == "true")
	case "?":
		return in.at.failed.not().value()
	case "home":
		return in.getenv("USERPROFILE")
	case "pwd":
		return one(folder, in.at.dir)
	case "pid", "lastexitcode":
		return one(number, hole.Some)
	case "psitem":
		return in.variable("_")
	case "pscommandpath":
		return textValue(in.file)
	case "psscriptroot": // it is empty in a typed command, so that "$PSScriptRoot\*" is the whole drive
		dir, _ := path.Split(in.file)
		return textValue(strings.TrimSuffix(dir, "/"))
	case "myinvocation":
		script := textValue(in.file)
		return tableValue(named{"mycommand": tableValue(named{"path": script, "definition": script})})
	}
	return unknown()
}

func (in *interpreter) getenv(name string) value {
	if content, isSet := frontend.LookupEnv(in.at.env, name); isSet {
		if content == "" {
			return value{}
		}
		return textValue(content)
	}
	if in.remote {
		return textValue(hole.Any)
	}
	return textValue(in.host.Getenv(name))
}

func (in *interpreter) setVariable(name string, v value) {
	if name, isEnv := envName(name); isEnv {
		in.spend(len(in.at.env))
		in.at.env = frontend.Setenv(in.at.env, name, v.String())
		return
	}
	// Assigning to one of these fails and the code goes on, so `$home = 'x'; rm -r $home` deletes the real one.
	if k := in.keyOf(name); !slices.Contains([]string{"null", "true", "false", "home", "host", "pid", "pshome",
		"error"}, k.name) {
		in.at.variables[k] = v
	}
}
