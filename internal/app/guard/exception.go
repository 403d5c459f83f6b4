package guard

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/parse"
)

// maxExceptions keeps `allow --always` from filling a file with the hundreds of paths that a wildcard can find.
const maxExceptions = 20

// exception is an entry under `except`, as a configuration file spells it.
type exception struct {
	Name        string   `yaml:"name,omitempty"`
	Program     string   `yaml:"program,omitempty"`
	Subcommand  string   `yaml:"subcommand,omitempty"`
	Options     []string `yaml:"options,omitempty"`
	Environment []string `yaml:"environment,omitempty"`
	Target      string   `yaml:"target,omitempty"`
	Path        string   `yaml:"path,omitempty"`
	Exact       bool     `yaml:"exact,omitempty"`
	InProject   bool     `yaml:"in_project,omitempty"`
}

// exceptions returns the narrowest exceptions that would let a stopped call through from now on.
// They are worked out now, since the code's file does not keep the exact command.
func (g *Guard) exceptions(r Result) (list []session.Exception, err error) {
	if len(r.Stops()) == 0 {
		return nil, errors.New("no rule stopped it")
	}
	for _, v := range r.ownStops() {
		e, err := g.narrowest(r, v)
		if err != nil {
			return nil, err
		}
		entry := session.Exception{Rule: v.RuleID, UserEntry: e.String()}
		// `git clean -fd` is another matter after a cd to another repository. A path says where it is by itself.
		e.InProject = e.Exact && config.RunsIn(v.Command, g.options.Project)
		entry.Entry = e.String()
		if !slices.Contains(list, entry) {
			list = append(list, entry)
		}
		if len(list) > maxExceptions {
			return nil, fmt.Errorf("it would take more than %d", maxExceptions)
		}
	}
	return list, nil
}

func (g *Guard) narrowest(r Result, v config.Verdict) (exception, error) {
	var e exception
	c := config.ProgramOf(v.Command)
	switch {
	case v.LockedBy != "":
		return e, fmt.Errorf("the policy in %s locks %s", v.LockedBy, v.RuleID)
	case v.RuleID == rememberedRule:
		return e, errors.New("it was stopped only because of an earlier stop; allow that one")
	case hole.Open(v.Path()):
		return e, errors.New("the path is not known until the command runs")
	case r.Tool.Kind != agent.Shell && v.Command != nil && v.Command.Kind == parse.Query:
		return e, errors.New("an exception would hold for any SQL that this tool is given")
	case r.Tool.Kind != agent.Shell && (c == nil || c.Name() == "" || c.Source == r.Tool.Name): // the tool's own work
		e.Name, e.Path = literal(r.Tool.Name), g.pathGlob(v.Path())
		return e, nil
	case v.Path() != "" && c.Remote: // a path alone would hold on this machine too
		return g.exactCommand(r, v, config.LocalCommand(c))
	case v.Path() != "":
		e.Program, e.Path = literal(c.Name()), g.pathGlob(v.Path())
		return e, nil
	case c == nil || c.Name() == "":
		return e, errors.New("the stop is not about one command")
	case c.Remote:
		return g.exactCommand(r, v, config.LocalCommand(c))
	}
	return g.exactCommand(r, v, c)
}

// exactCommand describes one command word for word.
func (g *Guard) exactCommand(r Result, v config.Verdict, c *parse.Command) (exception, error) {
	target := ""
	if c == config.ProgramOf(v.Command) { // the same words may mean another cluster or database tomorrow
		target = r.Report.Target(v.Command).Glob()
	}
	// In `psql "$DATABASE_URL" -c 'TRUNCATE t'`, the SQL and the target say all that matters.
	isPinned := v.Command.Kind == parse.Query && target != "" && hole.None(v.Command.Words[0].Text)
	if !isPinned && slices.ContainsFunc(c.Words, isUnknownWord) {
		return exception{}, errors.New("a part of the command is not known until it runs")
	}
	text := strings.Join(append(slices.Clip(c.Env), c.String()), " ")
	if redact.Secrets(g.withoutOwnSecrets(text)) != text {
		return exception{}, errors.New("the command holds a secret, which must not go into a file")
	}
	if v.Command.Kind == parse.Query && strings.Contains(c.Input, v.Command.Words[0].Text) {
		return exception{}, errors.New("its SQL comes from standard input, so an exception would hold for any SQL")
	}
	call := match.Read(c, g.Config.All.Tool(c.Name()))
	e := exception{Program: literal(c.Name()), Target: target, Exact: true}
	// As a subcommand the operands keep their order, so `git push origin main` is not `git push main origin`.
	for _, operand := range call.Operands {
		word := strings.ReplaceAll(literal(operand.Text), " ", "?") // a space would start the next operand
		e.Subcommand = strings.TrimSpace(e.Subcommand + " " + cmp.Or(word, "*"))
	}
	for _, option := range call.Options {
		spec := literal(fullName(option))
		if option.Value.Text != "" {
			spec += "=" + literal(option.Value.Text)
		}
		e.Options = append(e.Options, spec)
	}
	for _, pair := range c.Env {
		e.Environment = append(e.Environment, literal(pair))
	}
	return e, nil
}

// isUnknownWord reports whether only running a command would reveal a word.
// The `?` in a URL is a wildcard to the shell, but one that matches no file.
func isUnknownWord(w parse.Word) bool {
	if strings.Contains(w.Text, "://") {
		return !hole.None(strings.ReplaceAll(w.Text, hole.Single, "?"))
	}
	return !hole.None(w.Text)
}

// fullName returns the spelling that tells a reader most about an option: --force for -f, and never an abbreviation.
func fullName(option argv.Option) string {
	names := strings.Split(option.Names, "|")
	typed, _, _ := strings.Cut(option.Word.Text, "=")
	if strings.HasPrefix(typed, "--") && slices.Contains(names, typed) {
		return typed
	}
	return slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) })
}

// pathGlob matches one path, from the project's root or the home directory if it lies there.
func (g *Guard) pathGlob(file string) string {
	for _, root := range [...]struct{ dir, prefix string }{{g.options.Project, "./"}, {g.options.Home, "~/"}} {
		if below, inside := strings.CutPrefix(file, filepath.ToSlash(workspace.RealPath(root.dir))+"/"); inside {
			return root.prefix + hole.Pattern(below)
		}
	}
	return hole.Pattern(file)
}

// literal returns a glob for a text. A `|` would start an alternative, so any character may stand in its place.
func literal(text string) string { return strings.ReplaceAll(hole.Pattern(text), "|", "?") }

// String spells the exception as one line of YAML.
func (e exception) String() string {
	var node yaml.Node
	_ = node.Encode(e) // texts and lists of them always encode
	node.Style = yaml.FlowStyle
	text, _ := yaml.Marshal(&node)
	return strings.TrimSpace(string(text))
}
