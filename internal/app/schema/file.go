// Package schema decodes the YAML that configuration files and the built-in catalog share.
package schema

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Profiles are those that a user can choose.
var Profiles = [...]catalog.Profile{catalog.Relaxed, catalog.Standard, catalog.Strict, catalog.Undoable}

// File is one file's content. What it leaves out is nil or empty.
type File struct {
	Profile           catalog.Profile
	Log               string
	ProtectedBranches []string
	Disposable        []string
	// Production are more globs for the targets that are production.
	Production []string
	// DefaultRules are globs over built-in ids; `true` is ["*"] and `false` is empty.
	DefaultRules     []string
	DefaultRulesLine int
	AutoApprove      *bool
	Judge            *Judge
	Undo             *Undo

	Rules    []Rule
	Tools    []Tool
	ReadOnly []ReadOnly
}

// Settings lists the keys that the file gives, apart from those that hold rules and tools.
func (f File) Settings() []string {
	keys := []string{}
	add := func(key string, given bool) {
		if given {
			keys = append(keys, key)
		}
	}
	add("profile", f.Profile != "")
	add("protected_branches", f.ProtectedBranches != nil)
	add("disposable", f.Disposable != nil)
	add("production", f.Production != nil)
	add("log", f.Log != "")
	add("undo", f.Undo != nil)
	add("judge", f.Judge != nil)
	add("auto_approve", f.AutoApprove != nil)
	add("read_only", f.ReadOnly != nil)
	return keys
}

// Judge holds the settings of the model judge.
type Judge struct {
	Enabled                      bool
	Command, Model, Instructions string
	Timeout                      time.Duration
}

// ReadOnly describes commands that change nothing, with examples that it must accept and reject.
type ReadOnly struct {
	Match          []tools.Spec
	Accept, Reject []string
}

// Decode reads a file. Whatever has a problem is left out, and the rest is returned.
func Decode(name string, data []byte) (File, []Problem) {
	d := decoder{file: name}
	var f File
	for stream := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := stream.Decode(&document); errors.Is(err, io.EOF) {
			return f, d.problems
		} else if err != nil {
			return f, append(d.problems, syntaxProblem(name, err))
		}
		d.root(document.Content[0], &f)
	}
}

func syntaxProblem(name string, err error) Problem {
	problem := Problem{File: name, Line: 1, Cause: strings.TrimPrefix(err.Error(), "yaml: ")}
	if rest, located := strings.CutPrefix(problem.Cause, "line "); located {
		number, cause, _ := strings.Cut(rest, ": ")
		if line, err := strconv.Atoi(number); err == nil {
			problem.Line, problem.Cause = line, cause
		}
	}
	switch {
	case strings.Contains(problem.Cause, "unknown escape"):
		problem.Cause += " (put patterns in single quotes)"
	case strings.Contains(problem.Cause, "cannot start any token"):
		problem.Cause += " (indent with spaces, not tabs, and put patterns in single quotes)"
	}
	problem.Cause = "not valid YAML: " + problem.Cause
	return problem
}

func (d *decoder) root(node *yaml.Node, f *File) {
	keys := []string{
		"default_rules", "rules", "profile", "protected_branches", "disposable", "production", "log", "undo",
		"judge", "auto_approve", "read_only", "tools",
	}
	d.fields(node, "the file", keys, func(key string, value *yaml.Node) {
		before := len(d.problems)
		switch key {
		case "profile":
			f.Profile = choice(d, value, "profile", Profiles[:]...)
		case "log":
			f.Log = choice(d, value, "log level", "stops", "all", "off")
		case "protected_branches":
			f.ProtectedBranches = d.texts(value)
		case "disposable":
			f.Disposable = d.texts(value)
		case "production":
			f.Production = d.texts(value)
		case "undo":
			f.Undo = d.undo(value)
		case "auto_approve":
			f.AutoApprove = new(d.boolean(value))
		case "default_rules":
			f.DefaultRules, f.DefaultRulesLine = d.defaultRules(value), value.Line
			if len(d.problems) > before {
				f.DefaultRules = nil
			}
		case "judge":
			f.Judge = d.judge(value)
		case "rules":
			d.entries(value, "rules", func(id, body *yaml.Node) { f.Rules = append(f.Rules, d.rule(id, body)) })
		case "tools":
			d.entries(value, "tools", func(names, body *yaml.Node) { f.Tools = append(f.Tools, d.tool(names, body)) })
		case "read_only":
			f.ReadOnly = append([]ReadOnly{}, f.ReadOnly...) // not nil, since an empty list in a policy file locks it
			d.items(value, func(item *yaml.Node) {
				before := len(d.problems)
				if entry := d.readOnly(item); len(d.problems) == before {
					f.ReadOnly = append(f.ReadOnly, entry)
				}
			})
		}
	})
}

func (d *decoder) defaultRules(node *yaml.Node) []string {
	switch {
	case node.Kind != yaml.ScalarNode || strings.ContainsAny(node.Value, ".*"):
		return d.texts(node)
	case d.boolean(node):
		return []string{"*"}
	}
	return []string{}
}

func (d *decoder) judge(node *yaml.Node) *Judge {
	var j Judge
	keys := []string{"enabled", "command", "model", "timeout", "instructions"}
	d.fields(node, "judge", keys, func(key string, value *yaml.Node) {
		switch key {
		case "enabled":
			j.Enabled = d.boolean(value)
		case "command":
			j.Command = d.text(value)
		case "model":
			j.Model = d.text(value)
		case "instructions":
			j.Instructions = d.text(value)
		case "timeout":
			text := d.text(value)
			if !strings.ContainsFunc(text, unicode.IsLetter) {
				text += "s"
			}
			j.Timeout = d.duration(value, text)
		}
	})
	return &j
}

// readOnly reads a mapping, or text such as "mytool status" that is short for a program and subcommand.
func (d *decoder) readOnly(node *yaml.Node) ReadOnly {
	if node.Kind == yaml.ScalarNode {
		program, subcommand, _ := strings.Cut(strings.TrimSpace(d.pattern(node)), " ")
		return ReadOnly{Match: []tools.Spec{{Program: program, Subcommand: subcommand}}}
	}
	var entry ReadOnly
	var m matchBuilder
	keys := slices.Concat(matchKeys, []string{"either", "examples"})
	d.fields(node, "a read_only entry", keys, func(key string, value *yaml.Node) {
		if key == "examples" {
			entry.Accept, entry.Reject = d.examples(value, "accept", "reject")
		} else {
			m.set(d, key, value)
		}
	})
	entry.Match = m.build(d, node)
	if entry.Match == nil {
		d.fault(node, "a read_only entry needs a program")
	}
	return entry
}
