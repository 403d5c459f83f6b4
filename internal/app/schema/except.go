package schema

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Exception describes the calls for which one rule is lifted. All that it gives must fit.
type Exception struct {
	// Match describes the command. A Spec without a Program fits any program.
	Match []tools.Spec
	// Exact requires Match to account for every option and operand.
	Exact bool
	// InProject requires the command to run in the project.
	InProject bool
	// Paths are globs for the file that the rule objects to.
	Paths []string
	// Name holds globs for the agent's tool, separated by `|`.
	Name string
}

func (d *decoder) exceptions(node *yaml.Node) (list []Exception) {
	d.items(node, func(item *yaml.Node) {
		var e Exception
		m, before := matchBuilder{anyProgram: true}, len(d.problems)
		keys := slices.Concat(matchKeys, []string{"either", "exact", "in_project", "path", "name"})
		d.fields(item, "an exception", keys, func(key string, value *yaml.Node) {
			switch key {
			case "exact":
				e.Exact = d.boolean(value)
			case "in_project":
				e.InProject = d.boolean(value)
			case "path":
				e.Paths = d.texts(value)
			case "name":
				e.Name = strings.Join(d.texts(value), "|")
			default:
				m.set(d, key, value)
			}
		})
		e.Match = m.build(d, item)
		switch {
		case len(d.problems) > before: // without its mistyped key, it would lift more than was meant
		case e.Match == nil && len(e.Paths) == 0 && e.Name == "":
			d.fault(item, "this exception is empty; give it a program, target, path or name")
		default:
			list = append(list, e)
		}
	})
	return list
}
