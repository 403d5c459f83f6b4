package infer

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// transfer handles the programs that copy, move or link sources to a destination.
func transfer(e *Effects, call *tools.Invocation, place Resolver) {
	name := call.Tool.Name
	dirs := call.Values("--target-directory")
	files := append(call.From(0), dirs...)
	if len(files) < 2 || call.Has("--help|--dry-run|--list-only") || name == "install" && call.Has("-d") {
		return
	}
	sources, destination := files[:len(files)-1], files[len(files)-1]
	arrives := !IsOnAnotherHost(name, destination.Text)
	into := !call.Has("--no-target-directory") && (len(dirs) > 0 || len(sources) > 1 || isDir(destination.Text, place))
	if arrives && !into && name == "cp" && call.Has("-r|-a") {
		e.add(effect.MakeDir, destination)
	}
	for _, source := range sources {
		op := landingOp(call, into && !hole.None(source.Text))
		landing := effect.Use{Op: op, File: destination, Origin: effect.Copied, From: source.Text}
		// With a slash after a directory's name, rsync copies what is in it.
		if into && (name != "rsync" || !strings.HasSuffix(source.Text, "/")) {
			landing.File.Text = strings.TrimSuffix(destination.Text, "/") + "/" + path.Base(paths.Slashed(source.Text))
		}
		switch {
		case IsOnAnotherHost(name, source.Text):
			landing.Origin, landing.From = 0, ""
		case name == "ln" && call.Has("-s"):
			landing.Origin = effect.Symlinked
		case name == "ln":
			landing.Origin = effect.Moved
		case name == "mv" || call.Has("--remove-source-files"):
			landing.Origin = effect.Moved
			e.add(effect.Move, source)
		case call.Has("-r|-a"):
			e.add(effect.ReadTree, source)
		default:
			e.add(effect.Read, source)
		}
		if arrives {
			e.Uses = append(e.Uses, landing)
		}
	}
	if _, deletes := call.Fit(&tools.Spec{Options: []string{"--del|--delete*"}}); deletes && arrives {
		e.Reach, e.Dirs = effect.Files, []string{destination.Text}
	}
}

func isDir(name string, place Resolver) bool {
	return strings.HasSuffix(name, "/") || name == "." || name == "/tmp" || place.IsDir(name)
}

// landingOp says what happens to a file that is in the way.
func landingOp(call *tools.Invocation, namedByWildcard bool) effect.Op {
	switch {
	case call.Has("--no-clobber|--ignore-existing"), call.Tool.Name == "ln" && !call.Has("-f"):
		return effect.Append // it stays
	case call.Has("--interactive|-b|--backup"):
		return effect.Edit // it goes only after a question, or with a copy made
	case namedByWildcard:
		return effect.Edit // the wildcard stands for the sources' names, and not for every file there that fits it
	}
	return effect.Overwrite
}

// IsOnAnotherHost reports whether an operand of rsync or scp has the form host:path.
func IsOnAnotherHost(program, operand string) bool {
	host, _, found := strings.Cut(paths.Slashed(operand), ":")
	return found && !strings.Contains(host, "/") && (program == "rsync" || program == "scp")
}

// serviceCopy handles a copy between this machine and a bucket or container, whose side has a colon in its name.
func serviceCopy(e *Effects, call *tools.Invocation, place Resolver) {
	hit, copies := call.First([]tools.Spec{
		{Subcommand: "cp|mv|copyto|moveto"}, {Subcommand: "s3|storage|compose|container cp|mv"},
	})
	if !copies || call.Has("--dry-run|--dryrun|--no-clobber|--no-overwrite|--ignore-existing") {
		return
	}
	isRemote := func(operand argv.Operand) bool { return IsOnAnotherHost("scp", operand.Text) }
	i := slices.IndexFunc(hit.Rest, isRemote)
	if i < 0 || i+1 == len(hit.Rest) || isRemote(hit.Rest[i+1]) {
		return
	}
	landing := hit.Rest[i+1].Word
	if isDir(landing.Text, place) {
		_, source, _ := strings.Cut(hit.Rest[i].Text, ":")
		landing.Text = path.Join(landing.Text, path.Base(source))
	}
	if hole.None(landing.Text) && landing.Text != "-" && !place.IsDir(landing.Text) {
		e.add(effect.Overwrite, landing)
	}
}

// sortOutput tells sorting a file in place, which keeps its lines, from replacing it with those of another.
func sortOutput(e *Effects, call *tools.Invocation, _ Resolver) {
	for _, output := range call.Values("--output") {
		isOutput := func(input argv.Operand) bool { return path.Clean(input.Text) == path.Clean(output.Text) }
		if slices.ContainsFunc(call.Operands, isOutput) {
			e.add(effect.Edit, output)
		} else {
			e.add(effect.Overwrite, output)
		}
	}
}

// download adds the files that curl and wget name after a URL, and those that curl sends in a form.
func download(e *Effects, call *tools.Invocation, _ Resolver) {
	for _, field := range call.Values("--data|--form|--data-binary|--data-urlencode|--json") {
		name, file, _ := strings.Cut(field.Text, "=@")
		if file != "" && !strings.ContainsAny(name, " {") {
			e.add(effect.Read, argv.Word{Text: file, Start: field.Start, End: field.End})
		}
	}
	op := effect.Overwrite
	switch isCurl := call.Tool.Name == "curl"; {
	case isCurl != call.Has("-O"): // -O asks curl for the URL's name, and gives wget another
		return
	case call.Has("--no-clobber"), !isCurl && !call.Has("--timestamping"):
		op = effect.Append // a file that is there stays, and the new one gets a number
	}
	dir, _ := call.Value("--output-dir|--directory-prefix")
	for _, url := range call.From(0) {
		address, _, _ := strings.Cut(strings.ReplaceAll(url.Text, hole.Single, "?"), "?")
		url.Text = path.Join(dir, path.Base(address))
		e.Uses = append(e.Uses, effect.Use{Op: op, File: url, Origin: effect.FromNetwork})
	}
}

// tar reads the old form of its options, which has no dash: `tar czf ARCHIVE FILE...`.
func tar(e *Effects, call *tools.Invocation, _ Resolver) {
	if len(call.Operands) < 2 || call.Operands[0].Position != 0 {
		return
	}
	letters := call.Operand(0)
	if strings.Contains(letters, "c") && strings.Contains(letters, "f") {
		e.add(effect.Overwrite, call.Operands[1].Word)
	}
	if strings.ContainsAny(letters, "ct") {
		e.Reach, e.Dirs = 0, nil
	}
}
