package powershell

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
	"github.com/shellbrake/shellbrake/internal/engine/powershell/syntax"
)

// static evaluates a member of a .NET class. One that touches files is reported as the cmdlet that does the same.
func (in *interpreter) static(e *syntax.Member, name string, args []value) value {
	first, second, third := argAt(args, 0), argAt(args, 1), argAt(args, 2)
	source, target := textValue(in.dotNetPath(first)), textValue(in.dotNetPath(second))
	// After `using namespace`, a class is named without it.
	name = strings.TrimPrefix(strings.TrimPrefix(name, "io."), "microsoft.visualbasic.fileio.")
	switch name {
	case "directory::delete", "file::delete":
		return in.actAs(e.Span, "Remove-Item", named{"LiteralPath": source, "Recurse": second})
	case "filesystem::deletedirectory", "filesystem::deletefile":
		if strings.Contains(strings.ToLower(in.code[e.Start:e.End]), "sendtorecyclebin") {
			in.host.Run(in.statement(e.Span, argv.Of("trash", source.String())...))
			return value{}
		}
		return in.actAs(e.Span, "Remove-Item", named{"LiteralPath": source, "Recurse": boolValue(true)})
	case "file::writealltext", "file::writealllines", "file::writeallbytes", "file::create":
		return in.actAs(e.Span, "Set-Content", named{"LiteralPath": source, "Value": second})
	case "file::appendalltext", "file::appendalllines":
		return in.actAs(e.Span, "Add-Content", named{"LiteralPath": source, "Value": second})
	case "file::readalltext", "file::readalllines", "file::readallbytes", "file::readlines":
		return in.actAs(e.Span, "Get-Content", named{"LiteralPath": source})
	case "file::move", "directory::move":
		return in.actAs(e.Span, "Move-Item", named{"LiteralPath": source, "Destination": target, "Force": third})
	case "file::copy":
		if third.truth() != no { // otherwise it refuses to overwrite
			return in.actAs(e.Span, "Copy-Item", named{"LiteralPath": source, "Destination": target})
		}
	case "directory::createdirectory":
		return in.actAs(e.Span, "New-Item", named{"Path": source, "ItemType": textValue("Directory")})
	case "directory::getfiles", "directory::enumeratefiles", "directory::getdirectories":
		return in.actAs(e.Span, "Get-ChildItem", named{"LiteralPath": source, "Filter": second, "Recurse": third})
	case "file::exists", "directory::exists":
		return one(exists, source.String())
	case "directoryinfo::new", "fileinfo::new":
		return one(file, source.String())
	case "path::getfullpath":
		return source
	case "path::combine", "path::join":
		return combine(args)
	case "path::getdirectoryname":
		return textValue(parent(frontend.Path(first.String())))
	case "path::gettemppath":
		return textValue(in.getenv("TEMP").String() + "/")
	case "path::gettempfilename":
		return textValue(in.temporaryFile())
	case "directory::createtempsubdirectory":
		return one(file, in.temporaryFile())
	case "path::getrandomfilename", "guid::newguid":
		return textValue(hole.Fresh(in.host.Number()))
	case "datetime::now", "datetime::utcnow":
		return textValue(hole.Some)
	case "environment::getenvironmentvariable":
		return in.getenv(first.String())
	case "environment::getfolderpath":
		return in.specialFolder(first.String())
	case "convert::frombase64string":
		return fetched()
	case "scriptblock::create":
		if code, inner, ok := in.host.Eval(first.String()); ok {
			return item{kind: block, block: in.compile(inner, code, "")}.value()
		}
	}
	if len(args) == 0 && glob.MatchAny([]string{"collections.generic.list*::new", "collections.arraylist::new"}, name) {
		return value{array: true}
	}
	class, _, _ := strings.Cut(name, "::")
	if e.Called && !slices.Contains([]string{
		"math", "string", "path", "regex", "datetime", "timespan", "convert", "int", "bitconverter",
	}, class) {
		in.noteUnknown(e.Span, "["+strings.Replace(name, "::", "]::", 1)+"()")
	}
	return in.madeFrom(value{}, args)
}

// dotNetPath makes a path absolute as .NET does.
func (in *interpreter) dotNetPath(v value) string {
	return paths.Resolve(in.processDir, frontend.Path(v.String()))
}

// combine joins paths as .NET does: one that is absolute replaces those before it.
func combine(parts []value) value {
	whole := ""
	for _, part := range parts {
		name := frontend.Path(part.String())
		if whole != "" && !strings.HasPrefix(name, "/") && !strings.Contains(name, ":/") {
			name = strings.TrimSuffix(whole, "/") + "/" + name
		}
		whole = name
	}
	return textValue(whole)
}

func (in *interpreter) temporaryFile() string {
	return in.getenv("TEMP").String() + "/tmp" + hole.Fresh(in.host.Number())
}

func (in *interpreter) specialFolder(name string) value {
	switch home := in.getenv("USERPROFILE"); strings.ToLower(name) {
	case "userprofile":
		return home
	case "desktop":
		return textValue(home.String() + "/Desktop")
	case "mydocuments", "personal":
		return textValue(home.String() + "/Documents")
	}
	return unknown()
}
