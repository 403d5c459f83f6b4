// Package yamltree walks YAML with its aliases and `<<` merges followed.
// Unlike a decoded map, a tree keeps the order and the lines of its keys.
package yamltree

import (
	"errors"
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Value is a node that is no alias. The zero value is a missing one, which has no text, entries or items.
type Value struct{ node *yaml.Node }

// Of returns what a node stands for.
func Of(node *yaml.Node) Value {
	switch {
	case node.Kind == yaml.AliasNode:
		return Value{node.Alias}
	case node.Kind == yaml.DocumentNode && len(node.Content) > 0:
		return Of(node.Content[0])
	}
	return Value{node}
}

// Parse reads the first document of a text. One that is not valid is missing.
func Parse(text string) Value {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || document.IsZero() {
		return Value{}
	}
	return Of(&document)
}

// Exists reports whether the value is there.
func (v Value) Exists() bool { return v.node != nil }

// Node returns the value's node, which is an empty one if it is missing.
func (v Value) Node() *yaml.Node {
	if v.node == nil {
		return new(yaml.Node)
	}
	return v.node
}

// Text returns a scalar as it is written, and "" for any other value.
func (v Value) Text() string { return v.Node().Value }

// Items returns a sequence's items. Any other value stands for a sequence of one.
func (v Value) Items() (items []Value) {
	if v.Exists() && v.node.Kind != yaml.SequenceNode {
		return []Value{v}
	}
	for _, item := range v.Node().Content {
		items = append(items, Of(item))
	}
	return items
}

// Texts returns the text of each item.
func (v Value) Texts() (texts []string) {
	for _, item := range v.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Get returns a mapping's value for a key.
func (v Value) Get(key string) Value {
	for name, value := range v.Entries() {
		if name == key {
			return value
		}
	}
	return Value{}
}

// Entries is Pairs for a reader that makes do with what it can understand.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		pairs, _ := v.Pairs()
		for _, pair := range pairs {
			if !yield(pair.Key.Text(), pair.Value) {
				return
			}
		}
	}
}

// Pair is one entry of a mapping.
type Pair struct{ Key, Value Value }

// maxMerges bounds the work for a mapping whose merges contain one another.
const maxMerges = 100

// Pairs returns a mapping's entries, the merged ones first. As YAML has it, a mapping's own key hides
// a merged one, and in a list of merges an earlier key hides a later one.
func (v Value) Pairs() ([]Pair, error) {
	budget := maxMerges
	return v.pairs(&budget)
}

func (v Value) pairs(budget *int) (all []Pair, err error) {
	if v.Node().Kind != yaml.MappingNode {
		return nil, errors.New("must be `key: value` pairs")
	}
	if *budget--; *budget < 0 {
		return nil, errors.New("has merges that expand too far")
	}
	var merges []Value
	for pair := range slices.Chunk(v.node.Content, 2) {
		if pair[0].Tag == "!!merge" {
			merges = append(merges, Of(pair[1]).Items()...)
		} else {
			all = append(all, Pair{Of(pair[0]), Of(pair[1])})
		}
	}
	for _, merge := range merges {
		merged, mergeErr := merge.pairs(budget)
		all = append(withoutKeysOf(merged, all), all...)
		if mergeErr != nil {
			return all, mergeErr
		}
	}
	return all, nil
}

func withoutKeysOf(pairs, others []Pair) []Pair {
	taken := map[string]bool{}
	for _, other := range others {
		taken[other.Key.Text()] = true
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return taken[p.Key.Text()] })
}
