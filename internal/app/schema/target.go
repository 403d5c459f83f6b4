package schema

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

var nameKinds = []string{
	"app", "cluster", "configuration", "connection", "context", "database", "environment", "file", "group",
	"host", "namespace", "profile", "project", "server", "subscription", "variable", "workspace",
}

// targets reads a tool's `target`: one entry, or a list of them.
func (d *decoder) targets(node *yaml.Node) (targets []tools.Target) {
	keys := slices.Concat(nameKinds, []string{
		"config", "dotenv", "framework", "port", "switches", "variables",
		"subcommand", "options", "arguments", "unless_options", "unless_arguments", "max_arguments",
	})
	d.items(node, func(item *yaml.Node) {
		var t tools.Target
		d.fields(item, "a target", keys, func(key string, value *yaml.Node) {
			switch key {
			case "subcommand", "options", "arguments", "unless_options", "unless_arguments", "max_arguments":
				d.matchField(&t.When, key, value)
			case "config":
				t.Config = d.sources(value)
			case "dotenv":
				t.Dotenv = d.sources(value)
			case "variables":
				set := choice(d, value, "set of variables", "application", "tests")
				t.Names = append(t.Names, usualVariables(set)...)
				t.Tests = set == "tests"
			case "framework":
				t.Framework = choice(d, value, "framework", tools.Compose, tools.Laravel, tools.Rails, tools.Symfony,
					tools.AnyNode, tools.AnyPHP, tools.AnyPython, tools.AnyRuby)
			case "switches":
				t.Switches = d.store(value)
			default:
				t.Names = append(t.Names, tools.TargetName{Kind: tools.NameKind(key), Sources: d.sources(value)})
			}
		})
		targets = append(targets, t)
	})
	return targets
}

// usualVariables are those from which, by convention, an application or its tests take their database.
func usualVariables(set string) []tools.TargetName {
	from := func(kind tools.NameKind, variables ...string) tools.TargetName {
		name := tools.TargetName{Kind: kind}
		for _, variable := range variables {
			name.Sources = append(name.Sources, tools.Source{Variable: variable})
		}
		return name
	}
	urls := []string{
		"DATABASE_URL", "DATABASE_URI", "DB_URL", "POSTGRES_URL", "MONGODB_URI", "MONGO_URL",
		"SQLALCHEMY_DATABASE_URI", "SPRING_DATASOURCE_URL",
	}
	if set == "tests" {
		urls = append([]string{"TEST_DATABASE_URL", "DATABASE_TEST_URL", "DATABASE_URL_TEST"}, urls...)
	}
	return []tools.TargetName{
		from(tools.Connection, urls...), from(tools.Host, "DB_HOST"), from(tools.Database, "DB_DATABASE", "DB_NAME"),
		from(tools.Port, "DB_PORT"),
	}
}

func (d *decoder) sources(node *yaml.Node) (sources []tools.Source) {
	d.items(node, func(item *yaml.Node) { sources = append(sources, d.source(item)) })
	return sources
}

func (d *decoder) source(node *yaml.Node) tools.Source {
	text := strings.TrimSpace(d.pattern(node))
	word, rest, isPhrase := strings.Cut(text, " ")
	position, _ := strconv.Atoi(rest)
	switch {
	case strings.HasPrefix(text, "-"):
		return tools.Source{Option: d.optionNames(node)}
	case strings.HasPrefix(text, "$") && !isPhrase:
		return tools.Source{Variable: strings.Trim(text, "${}")}
	case !isPhrase:
		return tools.Source{Default: text}
	case word == "operand" && position > 0:
		return tools.Source{Operand: position}
	case word == "argument":
		return tools.Source{Argument: rest}
	case word == "saved":
		name := *node
		name.Value = rest
		return tools.Source{Store: d.store(&name)}
	}
	d.fault(node, "%q does not say where to look; write --option, $VARIABLE, `operand 1`, `argument NAME=`, "+
		"`saved kubeconfig` or a one-word default", text)
	return tools.Source{}
}

func (d *decoder) store(node *yaml.Node) tools.Store {
	return choice(d, node, "kind of settings", tools.AlembicIni, tools.AzureProfile, tools.DockerConfig,
		tools.GcloudConfig, tools.Kubeconfig, tools.MCPServers, tools.MySQLOptions, tools.PrismaSchema,
		tools.RailsDatabases, tools.SSHConfig, tools.TerraformDir)
}

// targetGlobs reads the `target` or `unless_target` of a match.
func (d *decoder) targetGlobs(node *yaml.Node) string {
	var globs []string
	d.items(node, func(item *yaml.Node) {
		text := d.pattern(item)
		for pattern := range strings.SplitSeq(text, "|") {
			kind, _, isLimited := strings.Cut(pattern, "=")
			if isLimited && !slices.Contains(nameKinds, strings.ToLower(kind)) {
				d.fault(item, "unknown kind of target %q%s", kind, Suggest(kind, nameKinds))
			}
		}
		globs = append(globs, text)
	})
	if len(globs) == 0 {
		d.fault(node, "the list of targets is empty")
	}
	return strings.Join(globs, "|")
}
