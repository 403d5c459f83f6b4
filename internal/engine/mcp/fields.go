package mcp

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// field is one member of a tool's input, with its name in snake case.
type field struct {
	name  string
	value gjson.Result
}

type fields []field

// readFields lists an input's members, and those of the one object in which some servers wrap them all.
func readFields(input string) fields {
	outer := members(gjson.Parse(input))
	all := outer
	for _, f := range outer {
		if slices.Contains([]string{"params", "parameters", "args", "arguments", "input", "request"}, f.name) {
			all = append(all, members(f.value)...)
		}
	}
	return all
}

func members(object gjson.Result) (found fields) {
	if !object.IsObject() {
		return nil
	}
	for key, value := range object.ForEach {
		if name := SnakeCase(key.Str); name != "" && value.Type != gjson.Null {
			found = append(found, field{name, value})
		}
	}
	return found
}

func (fs fields) values(names string) (found []gjson.Result) {
	for _, f := range fs {
		if glob.Any(names, f.name) {
			found = append(found, f.value)
		}
	}
	return found
}

// texts returns the strings in the named fields: alone, in a list, or in a list of objects.
func (fs fields) texts(names string) (found []string) {
	for _, value := range fs.values(names) {
		found = append(found, value.Str)
		if !value.IsArray() {
			continue
		}
		for _, item := range value.Array() {
			found = append(found, item.Str)
			for _, member := range members(item) {
				found = append(found, member.value.Str)
			}
		}
	}
	return slices.DeleteFunc(found, func(text string) bool { return text == "" })
}

func (fs fields) text(names string) string { return strings.Join(fs.texts(names), "\n") }

func (fs fields) meet(c Condition) bool {
	return slices.ContainsFunc(fs.values(c.Field), func(value gjson.Result) bool {
		if value.Type == gjson.JSON {
			value = value.Get("@ugly")
		}
		return glob.Any(c.Value, strings.ToLower(strings.TrimSpace(value.String())))
	})
}

// shellLines returns the commands in the named fields. Servers take a line, a list of lines, a list of
// words, or a program whose arguments are in the field args.
func (fs fields) shellLines(names string) (lines []string) {
	for _, f := range fs {
		texts := fields{f}.texts(names)
		switch {
		case len(texts) == 0:
		case !f.value.IsArray():
			lines = append(lines, strings.TrimSpace(texts[0]+" "+fs.fill("{args}")))
		case strings.HasSuffix(f.name, "s") || strings.Contains(texts[0], " "): // a list of lines
			lines = append(lines, texts...)
		default:
			lines = append(lines, argv.Line(texts...))
		}
	}
	return lines
}

// fill puts values in place of each {field} in a command. A word whose field is missing is left out, and one
// whose field is a list is repeated. The members of an object become options.
func (fs fields) fill(template string) string { return argv.Line(fs.words(template)...) }

func (fs fields) words(template string) (words []string) {
	for word := range strings.FieldsSeq(template) {
		prefix, name, hasField := strings.Cut(strings.TrimSuffix(word, "}"), "{")
		if !hasField {
			words = append(words, word)
			continue
		}
		for _, value := range fs.values(name) {
			for _, text := range arguments(value) {
				words = append(words, prefix+text)
			}
		}
	}
	return words
}

func arguments(value gjson.Result) (words []string) {
	for key, item := range value.ForEach {
		switch text := item.String(); {
		case value.IsObject():
			words = append(words, "--"+key.Str+"="+text)
		case text != "":
			words = append(words, text)
		}
	}
	return words
}
