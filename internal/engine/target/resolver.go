package target

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// Resolver finds the targets of one line's commands, each when it is first asked for.
type Resolver struct {
	Line  parse.Line
	Files parse.Files
	Home  string
	// Production are globs for more names that mark a target as production.
	Production []string
	// Opened, if not nil, returns the tunnels that earlier lines have opened.
	Opened func() []Tunnel

	found       map[*parse.Command]Target
	texts       map[string]string
	dotenvs     map[string]map[string]string
	kubeconfigs map[string]kubeconfig

	// index fills these in. switchers are the commands that save a target for later ones.
	position                 map[*parse.Command]int
	switchers, dotenvReaders []*parse.Command
	// productionLoaders source or print a file, and productionVariables are set by the line, whose names say production.
	productionLoaders   []*parse.Command
	productionVariables []string
	tunnellers          []*parse.Command
	exportsUnknown      bool

	// expanded has the same line, parsed with the inherited variables filled in.
	expanded   *Resolver
	isExpanded bool
	// filledIn holds the inherited variables, named for production, that the second parse has asked for.
	filledIn map[string]string
	bySource map[origin][]*parse.Command
}

// Of returns the target of a command, or of the client that a query is given to.
func (r *Resolver) Of(c *parse.Command) Target {
	if c != nil && c.Kind == parse.Query {
		c = c.Parent
	}
	if c == nil || c.Name() == "" {
		return Target{}
	}
	t, isFound := r.found[c]
	if !isFound {
		t = r.resolve(c)
		if r.found == nil {
			r.found = map[*parse.Command]Target{}
		}
		r.found[c] = t
	}
	return t
}

func (r *Resolver) resolve(c *parse.Command) Target {
	own := r.lookUp(c)
	t := Target{slices.Concat(r.Of(r.wrapper(c)).names, own), r.Production}.withoutIdleHints()
	if r.isExpanded || !slices.ContainsFunc(own, func(n name) bool { return !hole.None(n.text) }) {
		return t
	}
	// A loop can make several commands of one. The most dangerous stands for them all.
	candidates := r.expansions(c)
	for _, candidate := range candidates {
		if expanded := r.expanded.Of(candidate); expanded.IsProduction() || len(candidates) == 1 {
			return expanded
		}
	}
	return t
}

// wrapper returns the nearest command that hands its target down to c, as ssh or `aws-vault exec` does.
func (r *Resolver) wrapper(c *parse.Command) *parse.Command {
	for p := c.Parent; p != nil; p = p.Parent {
		if p.Name() == "" {
			continue
		}
		call := r.read(p)
		running, runs := call.Running()
		// `heroku redis:cli` stands in front of a client, while redis-cli reports its input as itself.
		wraps := runs && (running.Language == tools.Shell || running.Language == tools.Redis && p.Name() != c.Name())
		// An MCP server's name is a guess at where it acts, which is worth handing down only if it says production.
		if wraps && call.Tool.Target != nil || strings.HasPrefix(p.Name(), "mcp__") && r.Of(p).IsProduction() {
			return p
		}
	}
	return nil
}

// remoteWrapper returns the nearest command, such as ssh or `kubectl exec`, that sends c to another machine.
func (r *Resolver) remoteWrapper(c *parse.Command) *parse.Command {
	for ; c.Remote && c.Parent != nil; c = c.Parent {
		if !c.Parent.Remote || r.runsElsewhere(c.Parent) {
			return c.Parent
		}
	}
	return nil
}

func (r *Resolver) runsElsewhere(c *parse.Command) bool {
	if c.Name() == "" {
		return false
	}
	call := r.read(c)
	running, runs := call.Running()
	return runs && running.Remote
}

func (r *Resolver) read(c *parse.Command) tools.Invocation {
	return tools.Read(c.Words, tools.FindWith(r.Files, c.Name()), c)
}

// index finds, once, the commands that change the target of later ones.
func (r *Resolver) index() {
	if r.position != nil {
		return
	}
	r.position = make(map[*parse.Command]int, len(r.Line.Commands))
	r.exportsUnknown = exportsUnknownNames(r.Line)
	r.productionVariables = slices.DeleteFunc(slices.Sorted(maps.Keys(r.Line.Variables)), func(variable string) bool {
		return !saysProduction(variable)
	})
	for i, c := range r.Line.Commands {
		r.position[c] = i
		const mostReaders = 8 // each is asked for every variable
		if dotenvReadBy(c) != "" && len(r.dotenvReaders) < mostReaders {
			r.dotenvReaders = append(r.dotenvReaders, c)
		}
		loadsProduction := saysProduction(fileName(dotenvReadBy(c))) || isSourcing(c) && saysProduction(fileName(c.Words[1].Text))
		if loadsProduction && len(r.productionLoaders) < mostReaders {
			r.productionLoaders = append(r.productionLoaders, c)
		}
		if mayOpenTunnel(c) && len(r.tunnellers) < mostTunnels {
			r.tunnellers = append(r.tunnellers, c)
		}
		if c.Name() == "" || tools.FindWith(r.Files, c.Name()) == nil {
			continue
		}
		if slices.ContainsFunc(r.newLookup(c).entries, func(e entry) bool { return e.Switches != "" }) {
			r.switchers = append(r.switchers, c)
		}
	}
}

// origin tells where a command is written, which is the same in every parse of a line.
type origin struct {
	source, program, script string
	offset                  int
}

func originOf(c *parse.Command) origin {
	o := origin{source: c.Source, program: c.Name(), offset: c.Offset}
	if c.Script != nil {
		o.script = c.Script.Path
	}
	return o
}

// expansions returns what c becomes once words such as "$DATABASE_URL" are filled in. The other rules do not
// see those values: the agent's shell may have others, and they could bring a password into a message.
func (r *Resolver) expansions(c *parse.Command) []*parse.Command {
	if r.expanded == nil {
		filledIn := map[string]string{}
		line := r.Line.WithGetenv(func(variable string) string {
			value := r.getenv(variable)
			if value == "" {
				value = r.loadedForShell(variable)
			}
			if !saysProduction(variable) {
				return value
			}
			filledIn[variable] = cmp.Or(value, "$"+variable) // its name stands for what is not known
			return filledIn[variable]
		})
		r.expanded = &Resolver{
			Line: line, Files: r.Files, Home: r.Home, Production: r.Production, Opened: r.Opened,
			isExpanded: true, filledIn: filledIn,
		}
		r.bySource = map[origin][]*parse.Command{}
		for _, other := range line.Commands {
			r.bySource[originOf(other)] = append(r.bySource[originOf(other)], other)
		}
	}
	return r.expansionsOf(c)
}

func (r *Resolver) expansionsOf(c *parse.Command) []*parse.Command {
	if hole.None(c.Source) {
		if found := r.bySource[originOf(c)]; found != nil {
			return found
		}
	}
	// In `sh -c "psql $URL"` the command's own text changes, so it is found by way of its parent.
	if c.Parent == nil {
		return nil
	}
	parents := r.expansionsOf(c.Parent)
	var found []*parse.Command
	for _, other := range r.expanded.Line.Commands {
		if other.Name() == c.Name() && slices.Contains(parents, other.Parent) {
			found = append(found, other)
		}
	}
	return found
}
