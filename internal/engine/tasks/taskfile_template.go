package tasks

import (
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/yamltree"
)

// templateData holds the variables of a Taskfile's Go templates.
type templateData map[string]string

func (d templateData) with(more templateData) templateData {
	both := make(templateData, len(d)+len(more))
	maps.Copy(both, d)
	maps.Copy(both, more)
	return both
}

// only returns the variables that a `vars` section names.
func (d templateData) only(section yamltree.Value) templateData {
	some := templateData{}
	for name := range section.Entries() {
		some[name] = d[name]
	}
	return some
}

// maxRenderings bounds the texts that one template yields. Past it, the arms of a branch follow each other in one text.
const maxRenderings = 16

// render is renderings for a place that takes one text.
func (t *taskRun) render(template string, data templateData) string {
	return strings.Join(t.renderings(template, data), "\n")
}

// renderings fills in a Go template: variables, `default`, quoting and branches. Other values are unknown,
// and a branch on one yields a text for each of its arms.
func (t *taskRun) renderings(template string, data templateData) []string {
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(template, "", "", map[string]*parse.Tree{}); err != nil {
		return []string{template} // a later Task may accept it
	}
	return t.renderList(tree.Root, data)
}

func (t *taskRun) renderList(list *parse.ListNode, data templateData) []string {
	texts := []string{""}
	if list == nil {
		return texts
	}
	for _, node := range list.Nodes {
		endings := t.renderNode(node, data)
		if len(texts)*len(endings) > maxRenderings {
			endings = []string{strings.Join(endings, "\n")}
		}
		var longer []string
		for _, text := range texts {
			for _, ending := range endings {
				t.steps += (len(text) + len(ending)) / 256
				longer = append(longer, text+ending)
			}
		}
		if texts = longer; t.steps > maxSteps {
			return []string{hole.Any}
		}
	}
	return texts
}

func (t *taskRun) renderNode(node parse.Node, data templateData) []string {
	bothArms := func(b parse.BranchNode) []string {
		return append(t.renderList(b.List, data), t.renderList(b.ElseList, data)...)
	}
	switch node := node.(type) {
	case *parse.TextNode:
		return []string{string(node.Text)}
	case *parse.ActionNode:
		if node.Pipe.Decl != nil {
			return []string{""}
		}
		value, _ := t.pipeline(node.Pipe, data)
		return []string{value}
	case *parse.IfNode:
		switch holds, known := t.condition(node.Pipe, data); {
		case !known:
			return bothArms(node.BranchNode)
		case holds:
			return t.renderList(node.List, data)
		}
		return t.renderList(node.ElseList, data)
	case *parse.RangeNode:
		return bothArms(node.BranchNode)
	case *parse.WithNode:
		return bothArms(node.BranchNode)
	}
	return []string{hole.Any}
}

func (t *taskRun) condition(pipe *parse.PipeNode, data templateData) (holds, known bool) {
	value, _ := t.pipeline(pipe, data)
	if value == "false" { // in the Taskfile that is YAML's false, but on the command line it is a text, and so true
		return slices.Contains(slices.Collect(maps.Values(t.given)), value), true
	}
	isOutput := strings.HasPrefix(value, "$(")
	return value != "", hole.None(value) && !isOutput
}

// pipeline evaluates `A | f B`, which is `f B A`. defined is false for a variable that only the environment could hold.
func (t *taskRun) pipeline(pipe *parse.PipeNode, data templateData) (value string, defined bool) {
	for i, stage := range pipe.Cmds {
		function, args := stage.Args[0].String(), stage.Args[1:]
		if i == 0 { // its last word is what would otherwise be piped in
			if matched, found := data[stage.String()]; found && function == "index" {
				value, defined = matched, true
				continue
			}
			if value, defined = t.operand(stage.Args[len(args)], data); len(args) == 0 {
				continue
			}
			args = args[:len(args)-1]
		}
		switch {
		case function == "default" && len(args) == 1:
			if !defined || value == "" {
				value, defined = t.operand(args[0], data)
			}
		case slices.Contains([]string{"shellQuote", "q", "quote", "squote"}, function) && len(args) == 0:
			value = argv.Quote(value)
		default:
			return hole.Any, true
		}
	}
	return value, defined
}

func (t *taskRun) operand(node parse.Node, data templateData) (value string, defined bool) {
	switch node := node.(type) {
	case *parse.StringNode:
		return node.Text, true
	case *parse.PipeNode:
		return t.pipeline(node, data)
	case *parse.FieldNode:
		return t.variable(strings.Join(node.Ident, "."), data)
	}
	return hole.Any, true
}

func (t *taskRun) variable(name string, data templateData) (value string, defined bool) {
	if value, found := data[name]; found {
		return value, true
	}
	if value, found := t.getenv(name); found {
		return value, true
	}
	if name == "HOME" {
		return "${HOME}", true
	}
	return hole.Any, false
}
