package powershell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// member evaluates a property, an index or a method call.
func (in *interpreter) member(e *syntax.Member) value {
	class, isStatic := e.Of.(*syntax.Type)
	of := in.eval(e.Of)
	name := strings.ToLower(in.eval(e.Name).String())
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = in.eval(arg)
	}
	defer func(capturing bool) { in.capturing = capturing }(in.capturing)
	in.capturing = true // a method returns what its code writes
	switch {
	case isStatic:
		return in.static(e, class.Name+"::"+name, args)
	case e.Called:
		return in.method(e, of, name, args)
	case e.Indexed:
		return index(of, name)
	}
	return property(of, name)
}

func index(of value, position string) value {
	if it, isSingle := of.single(); isSingle && it.kind == table {
		return property(of, position)
	}
	if !of.array && len(of.items) < 2 && !slices.ContainsFunc(of.items, item.isPath) {
		return of.derived()
	}
	n, isNumber := textValue(position).integer()
	if n < 0 {
		n += len(of.items)
	}
	switch {
	case of.vague || !isNumber:
		return value{items: of.items, vague: true}
	case n < 0 || n >= len(of.items):
		return value{}
	}
	return of.items[n].value()
}

func property(of value, name string) value {
	if name == "count" || name == "length" {
		return one(number, hole.Some)
	}
	return of.each(func(it item) value {
		if v, found := it.table[name]; found {
			return v
		}
		if !it.isPath() && name == "guid" {
			return it.value()
		}
		if !it.isPath() {
			return it.value().derived()
		}
		switch name {
		case "fullname", "path", "source", "providerpath", "pspath":
			return textValue(it.text)
		case "name", "pschildname":
			return textValue(leaf(it.text))
		case "directoryname", "psparentpath":
			return textValue(parent(it.text))
		case "directory", "parent":
			return one(folder, parent(it.text))
		case "basename", "extension":
			return textValue(hole.Some)
		}
		return unknown()
	})
}

func leaf(name string) string {
	name = path.Base(name)
	if hole.Open(name) {
		return hole.Any
	}
	return name
}

func parent(name string) string {
	dir, last := path.Split(strings.TrimRight(name, "/"))
	switch {
	case hole.Open(last):
		return hole.Any
	case dir == "/":
		return dir
	}
	return strings.TrimSuffix(dir, "/")
}

// assignMember sets an entry of a table. Setting a property of any other object may change a file.
func (in *interpreter) assignMember(place syntax.Span, target *syntax.Member, v value) {
	of, name := in.eval(target.Of), strings.ToLower(in.eval(target.Name).String())
	changed := unknown()
	if it, isSingle := of.single(); isSingle && it.kind == table && hole.None(name) {
		entries := maps.Clone(it.table)
		entries[name] = v
		changed = tableValue(entries)
	} else {
		in.noteUnknown(place, "."+name+"=")
	}
	if name == "commandtext" { // of a database command, which is made to be run
		in.actAs(place, "Invoke-Sqlcmd", named{"Query": v})
	}
	if target.Indexed || slices.ContainsFunc(of.items, func(it item) bool { return it.kind == table }) {
		in.replace(target.Of, changed)
	}
}

// replace notes that the object in a variable has changed, in whichever scope the variable is.
func (in *interpreter) replace(holder syntax.Node, v value) {
	switch holder := holder.(type) {
	case *syntax.Variable:
		if _, k, found := in.lookup(holder.Name); found {
			in.at.variables[k] = v
		}
	case *syntax.Member:
		in.replace(holder.Of, unknown())
	}
}

// pureMethods change nothing, on the objects that usually have them.
var pureMethods = []string{
	"tostring", "trim", "trimstart", "trimend", "tolower", "toupper", "tolowerinvariant",
	"toupperinvariant", "split", "substring", "startswith", "endswith", "contains", "containskey",
	"indexof", "lastindexof", "padleft", "padright", "equals", "gettype", "getenumerator", "tochararray",
	"adddays", "addhours", "addminutes", "addseconds", "addmonths", "touniversaltime", "getstring",
	"getbytes",
}

func (in *interpreter) method(e *syntax.Member, of value, name string, args []value) value {
	content, isKnown := of.known()
	mayBeList := of.array || len(of.items) == 0 // an empty list that has been output looks like $null
	switch first := argAt(args, 0); {
	case name == "foreach":
		return in.forEachObject(first, of)
	case name == "where":
		return in.whereObject(first, of)
	case slices.Contains([]string{"invoke", "invokereturnasis"}, name) && slices.ContainsFunc(of.items, isBlock):
		return in.callAny(of, positional(args...), value{}, newScope)
	case name == "invokescript":
		return in.evaluate(in.host.Note(in.statement(e.Span, argv.Of("Invoke-Expression")...)), first.String())
	case name == "delete":
		return in.actAs(e.Span, "Remove-Item", named{"LiteralPath": of, "Recurse": first})
	case name == "deletefolder": // of Scripting.FileSystemObject
		return in.actAs(e.Span, "Remove-Item", named{"Path": first, "Recurse": boolValue(true)})
	case slices.Contains([]string{"getfiles", "getdirectories", "enumeratefiles"}, name):
		return in.actAs(e.Span, "Get-ChildItem", named{"LiteralPath": of, "Filter": first, "Recurse": argAt(args, 1)})
	case name == "moveto":
		return in.actAs(e.Span, "Move-Item", named{"LiteralPath": of, "Destination": first, "Force": argAt(args, 1)})
	case name == "downloadfile":
		return in.actAs(e.Span, "Invoke-WebRequest", named{"Uri": first, "OutFile": argAt(args, 1)})
	case slices.Contains([]string{"downloadstring", "downloaddata", "getstringasync"}, name):
		return in.actAs(e.Span, "Invoke-WebRequest", named{"Uri": first})
	case name == "tostring" && !of.array && (len(args) == 0 || !isKnown):
		return textValue(of.String())
	case name == "trim" && len(args) == 0:
		return of.each(func(it item) value { return textValue(strings.TrimSpace(it.String())) })
	case name == "trimend" && isKnown && (len(args) == 1 || len(args) == 2) && hole.None(first.String()):
		return textValue(strings.TrimRight(content, first.plus(argAt(args, 1)).join("")))
	case name == "tolower" && isKnown:
		return textValue(strings.ToLower(content))
	case name == "split" && len(args) == 1:
		return split(of, first)
	case name == "replace" && isKnown && len(args) == 2 && first.String() != "" && hole.None(first.String()):
		if in.spend(len(content) * args[1].size() / frontend.BytesPerStep) {
			return textValue(strings.ReplaceAll(content, first.String(), args[1].String()))
		}
	case name == "substring" && content == hole.Some:
		return of
	case slices.Contains([]string{"add", "addrange"}, name) && mayBeList:
		in.replace(e.Of, add(value{items: of.items, array: true, vague: of.vague}, first))
	case !slices.Contains(pureMethods, name):
		in.noteUnknown(e.Span, "."+name+"()")
		if mayBeList || slices.ContainsFunc(of.items, func(it item) bool { return it.kind == table }) {
			in.replace(e.Of, unknown())
		}
	}
	return in.madeFrom(of, args)
}

// madeFrom is the result of a method that is not known, which may run the blocks that it is given.
func (in *interpreter) madeFrom(of value, args []value) value {
	for _, arg := range args {
		in.mayRun(arg, unknown())
		of = of.derived().plus(arg)
	}
	return of.derived()
}

func argAt(args []value, i int) value {
	if i >= len(args) {
		return value{}
	}
	return args[i]
}
