package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/duration"
	"github.com/shellbrake/shellbrake/internal/base/yamltree"
)

// Problem is a fault in a file.
type Problem struct {
	File string
	// Line counts from 1, and is 0 when the fault has no one place.
	Line  int
	Cause string
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Cause
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause)
}

// decoder reads YAML nodes by hand, so that each fault has a line and the rest of the file still counts.
type decoder struct {
	file     string
	problems []Problem
	visited  int
	gaveUp   bool
}

func (d *decoder) fault(node *yaml.Node, format string, args ...any) {
	d.problems = append(d.problems, Problem{d.file, node.Line, fmt.Sprintf(format, args...)})
}

// maxNodes stops aliases that refer to one another from multiplying without end.
const maxNodes = 200_000

// resolve follows an alias. It returns nil for a value that is left empty.
func (d *decoder) resolve(node *yaml.Node) *yaml.Node {
	d.visited++
	if d.visited >= maxNodes && !d.gaveUp {
		d.gaveUp = true
		d.fault(node, "its aliases expand too far")
	}
	node = yamltree.Of(node).Node()
	if node.Tag == "!!null" || d.gaveUp {
		return nil
	}
	return node
}

// entries visits a mapping in order, with its `<<` merges first.
func (d *decoder) entries(node *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	node = d.resolve(node)
	if node == nil {
		return
	}
	pairs, err := yamltree.Of(node).Pairs()
	if err != nil {
		d.fault(node, "%s %v", what, err)
	}
	seen := map[string]int{}
	for _, pair := range pairs {
		if key := pair.Key.Node(); seen[key.Value] != 0 {
			d.fault(key, "%q is given twice, first on line %d", key.Value, seen[key.Value])
		} else {
			seen[key.Value] = key.Line
			visit(key, pair.Value.Node())
		}
	}
}

// fields visits the keys of a mapping that are among the known ones, in lower case.
func (d *decoder) fields(node *yaml.Node, what string, known []string, visit func(key string, value *yaml.Node)) {
	d.entries(node, what, func(key, value *yaml.Node) {
		name := strings.ToLower(key.Value)
		if !slices.Contains(known, name) {
			d.fault(key, "unknown key %q in %s%s", key.Value, what, Suggest(name, known))
		} else if given := d.resolve(value); given != nil {
			visit(name, given)
		}
	})
}

// items visits a list, or a lone value as a list of one.
func (d *decoder) items(node *yaml.Node, visit func(*yaml.Node)) {
	for _, item := range yamltree.Of(node).Items() {
		if given := d.resolve(item.Node()); given != nil {
			visit(given)
		}
	}
}

func (d *decoder) text(node *yaml.Node) string {
	switch {
	case node.Kind != yaml.ScalarNode:
		d.fault(node, "expected text, not a list or mapping; put it in single quotes")
	case !strings.HasPrefix(node.Tag, "!!"):
		d.fault(node, "YAML reads the leading %q as a tag; put the text in single quotes", node.Tag)
	}
	return node.Value
}

// pattern is text that YAML must not have changed on the way in.
func (d *decoder) pattern(node *yaml.Node) string {
	text := d.text(node)
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		d.fault(node, `the pattern holds a control character, as "\b" in double quotes is; put it in single quotes`)
	}
	if text == "" && node.Kind == yaml.ScalarNode {
		d.fault(node, "the pattern is empty")
	}
	return text
}

func (d *decoder) texts(node *yaml.Node) []string {
	list := []string{}
	d.items(node, func(item *yaml.Node) { list = append(list, d.text(item)) })
	return list
}

func (d *decoder) boolean(node *yaml.Node) bool {
	word := choice(d, node, "value", "true", "false", "yes", "no", "on", "off")
	return word == "true" || word == "yes" || word == "on"
}

func (d *decoder) integer(node *yaml.Node) int {
	n, err := strconv.Atoi(strings.TrimSpace(d.text(node)))
	if err != nil {
		d.fault(node, "%q is not a whole number", node.Value)
	}
	return n
}

// choice returns one of the choices, or "" after reporting that the value is none of them.
func choice[T ~string](d *decoder, node *yaml.Node, what string, choices ...T) T {
	text := strings.ToLower(strings.TrimSpace(d.text(node)))
	if slices.Contains(choices, T(text)) {
		return T(text)
	}
	names := make([]string, len(choices))
	for i, name := range choices {
		names[i] = string(name)
	}
	d.fault(node, "unknown %s %q%s", what, node.Value, cmp.Or(Suggest(text, names), "; use "+strings.Join(names, ", ")))
	return ""
}

// duration reads a positive length of time from text that a node gives.
func (d *decoder) duration(node *yaml.Node, text string) time.Duration {
	length, err := duration.Parse(text)
	if err != nil {
		d.fault(node, "%v", err)
	} else if length == 0 {
		d.fault(node, "%q is no time at all", node.Value)
	}
	return length
}

func (d *decoder) action(node *yaml.Node) *catalog.Action {
	var names []string
	for action := catalog.Allow; action <= catalog.Halt; action++ {
		names = append(names, action.String())
	}
	if i := slices.Index(names, choice(d, node, "action", names...)); i >= 0 {
		return new(catalog.Allow + catalog.Action(i))
	}
	return nil
}
