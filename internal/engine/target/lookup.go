package target

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// lookup is the search for one command's own names.
type lookup struct {
	*Resolver
	command *parse.Command
	call    tools.Invocation
	entries []entry
	names   []name
	// hints are the names of the files and variables that the others come from.
	hints []name
	// port is the server's, or "", and usualPort that of the connection string's scheme.
	port, usualPort string
	// isConnected is set once a connection string is found, and mayHaveHost if it is not known whether it names a host.
	isConnected, mayHaveHost bool
}

// entry is a description that fits the call, with the operands that follow its subcommand.
type entry struct {
	*tools.Target
	hit tools.Hit
}

func (r *Resolver) newLookup(c *parse.Command) *lookup {
	l := &lookup{Resolver: r, command: c, call: r.read(c)}
	if l.call.Tool.Target == nil {
		return l
	}
	// In `ssh host psql -h db`, the options of psql are not those of ssh. Heroku finds its own anywhere.
	if running, runs := l.call.Running(); runs && l.call.Tool.Name != "heroku" {
		l.call = running.Own
	}
	for i := range l.call.Tool.Target {
		if hit, fits := l.call.Fit(&l.call.Tool.Target[i].When); fits {
			l.entries = append(l.entries, entry{&l.call.Tool.Target[i], hit})
		}
	}
	return l
}

// lookUp returns the names that a command gives itself, without those of its wrappers.
func (r *Resolver) lookUp(c *parse.Command) []name {
	l := r.newLookup(c)
	for _, e := range l.entries {
		for _, wanted := range e.Names {
			if e.Switches == "" && l.lacks(wanted.Kind) {
				l.add(l.first(e, wanted))
			}
		}
	}
	if l.mayHaveHost {
		l.keep(name{kind: tools.Host, text: hole.Any})
	}
	if i := slices.IndexFunc(l.names, func(n name) bool { return n.kind == tools.Database }); i >= 0 {
		database := l.names[i] // it reads best after its host
		l.names = append(slices.Delete(l.names, i, i+1), database)
	}
	if strings.HasPrefix(c.Name(), "mcp__") && len(l.names) > 0 {
		l.names[0].isDefault = true // a server's name is no app's, and a stop shows it in the tool's
	}
	l.followTunnel()
	// Elsewhere, localhost is the machine that the wrapper names.
	return slices.DeleteFunc(append(l.names, l.hints...), func(n name) bool { return c.Remote && n.isLocalHost() })
}

func (l *lookup) lacks(kind tools.NameKind) bool {
	switch kind {
	case tools.Connection:
		return !l.isConnected
	case tools.Port:
		return l.port == ""
	default:
		return l.named(kind) == ""
	}
}

func (l *lookup) named(kind tools.NameKind) string {
	for _, n := range l.names {
		if n.kind == kind {
			return n.text
		}
	}
	return ""
}

func (l *lookup) add(n name) {
	if n.text == "" {
		return
	}
	if !n.isDefault {
		l.hintAtShellsSource(n.text)
	}
	switch n.kind {
	case tools.Port:
		l.port = n.text
	case tools.File, tools.Variable:
		l.hint(n.kind, n.text)
	case tools.Connection:
		c := readConnection(n.text)
		l.isConnected, l.mayHaveHost = true, hole.StartsOpen(n.text)
		if l.mayHaveHost && l.isExpanded {
			// It is a guess, so it can make the target production, and nothing else.
			if picked := readConnection(l.pickedURL()); saysProduction(picked.host + " " + picked.database) {
				c = picked
			}
		}
		l.port, l.usualPort = cmp.Or(l.port, c.port), usualPortFor(n.text)
		l.keep(name{kind: tools.Host, text: c.host, isDefault: c.isFile})
		l.keep(name{kind: tools.Database, text: c.database})
	case tools.Host:
		l.port = cmp.Or(l.port, portOf(n.text))
		n.text = readHost(n.text)
		l.keep(n)
	case tools.Database:
		n.text = readConnection(n.text).database
		l.keep(n)
	default:
		if strings.Contains(n.text, "://") { // a URL in the wrong place still must not show its password
			n.text = readHost(n.text)
		}
		l.keep(n)
	}
}

func (l *lookup) keep(n name) {
	if n.text != "" && l.named(n.kind) == "" {
		l.names = append(l.names, n)
	}
}

// first returns the name from the first source that has one, even if only running the command would reveal it.
func (l *lookup) first(e entry, wanted tools.TargetName) name {
	for _, source := range wanted.Sources {
		// A command that stands for a library call, such as Python's flushall(), is not written anywhere,
		// and does not share the program's default host.
		if source.Default == localhost && wanted.Kind == tools.Host && (l.mayHaveHost || l.command.Words[0].End == 0) {
			continue
		}
		values := l.values(e, source, wanted.Kind)
		if wanted.Kind == tools.File && len(values) > 0 && values[0] != "" { // all of them are read
			return name{kind: tools.File, text: strings.Join(fileNames(values), " ")}
		}
		if len(values) > 0 && values[len(values)-1] != "" {
			return name{wanted.Kind, values[len(values)-1], source.Default != ""}
		}
	}
	return name{kind: wanted.Kind}
}

// values returns all that a source holds. Only an option can be given several times.
func (l *lookup) values(e entry, source tools.Source, kind tools.NameKind) (values []string) {
	switch {
	case source.Option != "":
		for _, word := range l.call.Values(source.Option) {
			values = append(values, word.Text)
		}
	case source.Variable != "" && kind == tools.Environment && l.runsTests(): // they pick it before they load a file
		values = append(values, l.exported(source.Variable))
	case source.Variable != "":
		name := source.Variable
		if start, isPerOperand := strings.CutSuffix(name, "*"); isPerOperand && len(l.call.Operands) > 0 {
			name = start + strings.ToUpper(strings.ReplaceAll(l.call.Operands[0].Text, "-", "_"))
		}
		values = append(values, l.variable(name))
	case source.Store != "":
		values = append(values, cmp.Or(l.wrappersContext(kind), l.saved(source.Store, kind)))
	case source.Default != "":
		values = append(values, source.Default)
	case source.Argument != "":
		for i, operand := range e.hit.Rest {
			isValueOfOption := i > 0 && operand.AfterDashes && e.hit.Rest[i-1].Text+"=" == source.Argument
			if value, isGiven := strings.CutPrefix(operand.Text, source.Argument); isGiven || isValueOfOption {
				values = append(values, value)
			}
		}
	case source.Operand > 0 && source.Operand <= len(e.hit.Rest):
		values = append(values, e.hit.Rest[source.Operand-1].Text)
	}
	return values
}

// wrappersContext is the context that a wrapper such as `minikube kubectl` picks in place of the saved one, or "".
func (l *lookup) wrappersContext(kind tools.NameKind) string {
	if kind != tools.Context || l.command.Remote {
		return ""
	}
	wrapper := lookup{names: l.Of(l.wrapper(l.command)).names}
	return wrapper.named(tools.Context)
}

// file returns the text of a file that the command would open, or "".
func (l *lookup) file(name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome && l.Home != "" {
		name = l.Home + "/" + rest
	}
	name = l.command.Path(name)
	if l.command.Remote || l.Files == nil || !hole.None(name) {
		return ""
	}
	text, isRead := l.texts[name]
	if !isRead {
		const maxFile = 4 << 20
		text, _ = l.Files.ReadText(path.Clean(name), maxFile)
		text = strings.TrimPrefix(text, "\uFEFF")
		if l.texts == nil {
			l.texts = map[string]string{}
		}
		l.texts[name] = text
	}
	return text
}
