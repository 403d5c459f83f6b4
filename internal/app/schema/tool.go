package schema

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Tool describes the programs in Names, which are separated by `|`.
type Tool struct {
	Names string
	File  string
	Line  int
	// Aliases are more names for the first of them, to which all its rules apply.
	Aliases string
	// GNU is set if Homebrew installs the programs with a g in front.
	GNU bool
	tools.Tool
}

var (
	grammarKeys = []string{
		"options", "abbreviations", "single_dash", "options_first", "ignore_case", "subcommands",
	}
	// An entry under runs, sql or files applies when these fit, as they do in a rule.
	whenKeys = []string{
		"subcommand", "options", "arguments", "unless_options", "unless_arguments", "max_arguments",
		"environment", "unless_environment",
	}
)

// tool reads a mapping, or text that is short for its options.
func (d *decoder) tool(names, node *yaml.Node) Tool {
	t := Tool{Names: names.Value, File: d.file, Line: names.Line}
	node = d.resolve(node)
	if node == nil {
		return t
	}
	if node.Kind == yaml.ScalarNode {
		d.grammarField(&t.Grammar, &t.IgnoreCase, "options", node)
		return t
	}
	keys := slices.Concat(grammarKeys, []string{
		"aliases", "gnu", "prefixes", "synonyms", "secrets", "runs", "sql", "files", "only_reads", "prints", "target",
	})
	d.fields(node, "a tool", keys, func(key string, value *yaml.Node) {
		switch key {
		case "aliases":
			t.Aliases = strings.Join(d.texts(value), "|")
		case "gnu":
			t.GNU = d.boolean(value)
		case "prefixes":
			t.Prefixes = d.boolean(value)
		case "synonyms":
			for _, names := range d.texts(value) {
				t.Synonyms = append(t.Synonyms, strings.Split(names, "|"))
			}
		case "secrets":
			t.Secrets = d.optionNames(value)
		case "runs":
			d.items(value, func(item *yaml.Node) { t.Runs = append(t.Runs, d.run(item)) })
		case "sql":
			d.items(value, func(item *yaml.Node) { t.Runs = append(t.Runs, d.sql(item)) })
		case "files":
			t.Files = d.fileUses(value)
		case "only_reads":
			d.items(value, func(item *yaml.Node) { t.OnlyReads = append(t.OnlyReads, d.conditions(item, "an only_reads entry")) })
		case "target":
			t.Target = d.targets(value)
		case "prints":
			t.Prints = choice(d, value, "output",
				tools.PrintsNothing, tools.PrintsName, tools.PrintsFetched, tools.PrintsDecoded, tools.PrintsSelection)
		default:
			d.grammarField(&t.Grammar, &t.IgnoreCase, key, value)
		}
	})
	return t
}

func (d *decoder) grammarField(g *argv.Grammar, ignoreCase *bool, key string, value *yaml.Node) {
	switch key {
	case "options":
		g.Options = strings.Join(strings.Fields(d.text(value)), " ")
		for option := range strings.FieldsSeq(strings.ReplaceAll(g.Options, "|", " ")) {
			if option[0] != '-' || strings.Contains(strings.TrimRight(option, "=?"), "=") {
				d.fault(value, "%q is not an option; write them like `-f|--force -o|--output=`", option)
			}
		}
	case "abbreviations":
		g.Abbreviations = d.boolean(value)
	case "single_dash":
		g.SingleDash = d.boolean(value)
	case "options_first":
		g.OptionsFirst = d.boolean(value)
	case "ignore_case":
		*ignoreCase = d.boolean(value)
	case "subcommands":
		d.visited += 100 // a subcommand can be an alias of its own tool
		d.entries(value, "subcommands", func(names, body *yaml.Node) {
			sub := argv.Grammar{Name: names.Value}
			body = d.resolve(body)
			if body == nil {
				return
			}
			if body.Kind == yaml.ScalarNode {
				d.grammarField(&sub, ignoreCase, "options", body)
			} else {
				d.fields(body, "a subcommand", grammarKeys, func(key string, value *yaml.Node) {
					d.grammarField(&sub, ignoreCase, key, value)
				})
			}
			g.Subcommands = append(g.Subcommands, sub)
		})
	}
}

func (d *decoder) conditions(node *yaml.Node, what string) (when tools.Spec) {
	d.fields(node, what, whenKeys, func(key string, value *yaml.Node) { d.matchField(&when, key, value) })
	return when
}

// optionNames reads options as a list, or separated by `|`.
func (d *decoder) optionNames(node *yaml.Node) string {
	names := strings.Join(d.texts(node), "|")
	for name := range strings.SplitSeq(names, "|") {
		if !strings.HasPrefix(name, "-") || strings.ContainsAny(name, "= ") {
			d.fault(node, "%q is not an option; write them like `-c|--command`", name)
		}
	}
	return names
}

var codeKeys = slices.Concat(whenKeys, []string{"operands", "skip", "code", "file"})

func (d *decoder) run(node *yaml.Node) tools.Run {
	keys := slices.Concat(codeKeys, []string{
		"stdin", "language", "module", "entrypoint", "remote", "in_home", "chdir", "env", "assignments",
		"clears_env",
	})
	var r tools.Run
	d.fields(node, "a runs entry", keys, func(key string, value *yaml.Node) { d.runField(&r, key, value) })
	return r
}

// sql reads a run whose language is SQL. Every client takes that on standard input, too.
func (d *decoder) sql(node *yaml.Node) tools.Run {
	r := tools.Run{Language: tools.SQL, Stdin: true}
	keys := slices.Concat(codeKeys, []string{"dialect"})
	d.fields(node, "a sql entry", keys, func(key string, value *yaml.Node) { d.runField(&r, key, value) })
	return r
}

func (d *decoder) runField(r *tools.Run, key string, value *yaml.Node) {
	options := map[string]*string{
		"code": &r.Code, "file": &r.File, "module": &r.Module, "entrypoint": &r.Entrypoint,
		"chdir": &r.Chdir, "env": &r.Env,
	}
	switches := map[string]*bool{
		"stdin": &r.Stdin, "remote": &r.Remote, "in_home": &r.InHome,
		"assignments": &r.Assignments, "clears_env": &r.ClearsEnv,
	}
	switch {
	case options[key] != nil:
		*options[key] = d.optionNames(value)
	case switches[key] != nil:
		*switches[key] = d.boolean(value)
	case key == "operands":
		r.Operands = choice(d, value, "use of operands", tools.Command, tools.Package, tools.Subcommand,
			tools.AfterDashes, tools.JoinedCode, tools.Script, tools.EachCode, tools.EachFile)
	case key == "skip":
		r.Skip = max(0, d.integer(value))
	case key == "language":
		r.Language = choice(d, value, "language", tools.Zsh, tools.PowerShell, tools.Cmd, tools.Redis,
			tools.Python, tools.JavaScript, tools.Ruby, tools.Perl, tools.Awk, tools.PHP)
	case key == "dialect":
		r.Dialect = choice(d, value, "dialect", tools.Postgres, tools.MySQL, tools.SQLite, tools.SQLServer)
	default:
		d.matchField(&r.When, key, value)
	}
}

// fileUses reads a list of uses, or `none` for a program that touches no local file.
func (d *decoder) fileUses(node *yaml.Node) []tools.FileUse {
	uses := []tools.FileUse{}
	if node.Kind == yaml.ScalarNode {
		choice(d, node, "value for files", "none")
		return uses
	}
	d.items(node, func(item *yaml.Node) {
		var use tools.FileUse
		var name string
		before := len(d.problems)
		keys := slices.Concat(whenKeys, []string{"effect", "option", "operands", "path", "prefix", "wildcards", "content"})
		d.fields(item, "a files entry", keys, func(key string, value *yaml.Node) {
			switch key {
			case "effect":
				name = choice(d, value, "effect", append(effect.OpNames(), "unknown")...)
				use.Op, _ = effect.OpNamed(name)
				use.IsUnknown = name == "unknown"
			case "option":
				use.Option = d.optionNames(value)
			case "operands":
				use.Operands = choice(d, value, "choice of operands",
					tools.Every, tools.First, tools.Second, tools.Last, tools.AfterFirst, tools.BeforeLast)
			case "wildcards":
				use.Wildcards = d.boolean(value)
			case "content":
				use.Origin = effect.FromStdin
				if choice(d, value, "content", "stdin", "network") == "network" {
					use.Origin = effect.FromNetwork
				}
			case "path":
				use.Path = d.text(value)
			case "prefix":
				use.Prefix = d.text(value)
			default:
				d.matchField(&use.When, key, value)
			}
		})
		switch {
		case len(d.problems) > before:
		case name == "":
			d.fault(item, "a files entry needs an effect")
		case !use.IsUnknown && use.Option == "" && use.Operands == "" && use.Path == "":
			d.fault(item, "a files entry needs `option`, `operands` or `path`, to say which files it is about")
		default:
			uses = append(uses, use)
		}
	})
	return uses
}
