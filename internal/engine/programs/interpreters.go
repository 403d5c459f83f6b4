package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/programs/internal/calls"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// interpreted reports whether a language is one in which package calls finds calls.
func interpreted(language tools.Language) (calls.Language, bool) {
	names := [...]tools.Language{
		calls.Python: tools.Python, calls.JavaScript: tools.JavaScript, calls.Ruby: tools.Ruby,
		calls.Perl: tools.Perl, calls.PHP: tools.PHP, calls.Awk: tools.Awk,
	}
	i := slices.Index(names[:], language)
	return calls.Language(max(0, i)), i >= 0
}

// interpret reports each call in the code, and in the modules that it imports, as the command that would do the same.
func (p *program) interpret(language tools.Language, code string, args []argv.Word) {
	if code == hole.Any {
		return
	}
	code, inside, ok := p.With(Setup{Quiet: true, UsedStdin: true}).Enter(code)
	if !ok {
		return
	}
	if strings.TrimSpace(code) == hole.Fetched {
		inside.Report(argv.Of(hole.Fetched))
	}
	s := interpretation{program: p.as(inside)}
	s.language, _ = interpreted(language)
	s.runtime = calls.Runtime{Home: p.Getenv("HOME"), Temp: p.Getenv("TMPDIR"), IsInline: s.Script == p.ownScript}
	// A script that is only tried out does nothing to its arguments.
	isTrial := func(word argv.Word) bool { return slices.Contains([]string{"--dry-run", "--help", "-h"}, word.Text) }
	if !slices.ContainsFunc(args, isTrial) {
		s.runtime.Args = argv.Texts(args)
	}
	found, used := calls.Find(s.language, code, s.runtime)
	s.followModules(found.Imports, used)
	s.report(inside, found.Calls, !s.runtime.IsInline)
}

// interpretation is one run of an interpreter.
type interpretation struct {
	*program
	language calls.Language
	runtime  calls.Runtime
}

func (s interpretation) report(inside Process, found []calls.Restated, inFile bool) {
	for _, call := range found {
		if !inside.Spend(1) {
			return
		}
		switch {
		case inFile && call.Kind == calls.Argv && call.Words[0] == "rm" && s.isComputed(call.Words):
			// A program in a file computes its paths in ways that cannot be followed, and mostly rightly.
		case call.Kind == calls.Shell:
			inside.Shell(tools.Shell, call.Words[0], nil)
		case call.Kind == calls.SQL:
			inside.With(Setup{Source: call.Source}).Query(argv.Word{Text: call.Words[0]})
		default:
			inside.With(Setup{Source: call.Source}).Start(argv.Of(call.Words...))
		}
	}
}

// isComputed reports whether some paths are not known, and none of those starts from the home,
// where a mistake costs most. A path that is spelled out as far as the working directory starts from there.
func (s interpretation) isComputed(words []string) bool {
	home := s.runtime.Home
	startsFromHome := func(word string) bool {
		isInWork := s.Dir != home && strings.HasPrefix(word, s.Dir+"/")
		return hole.Open(word) && hole.None(home) && strings.HasPrefix(word, home+"/") && !isInWork
	}
	return slices.ContainsFunc(words, hole.Open) && !slices.ContainsFunc(words, startsFromHome)
}

// followModules follows the project's own modules that a script imports, the nearest first, as far as is cheap.
func (s interpretation) followModules(imports []calls.Import, used map[string]bool) {
	const mostModules, mostText, mostTries = 16, 256 << 10, 512
	if s.Remote || isInPackage(s.Script) {
		return
	}
	root := s.Dir
	if !s.runtime.IsInline {
		root = path.Dir(s.Script)
	}
	locate := func(imports []calls.Import, beside string) (files []string) {
		for _, wanted := range imports {
			if wanted.IsBeside {
				files = append(files, paths.Resolve(beside, wanted.Path))
			} else {
				files = append(files, paths.Resolve(root, wanted.Path), paths.Resolve(s.Dir, wanted.Path))
			}
		}
		return files
	}
	tried := map[string]bool{s.Script: true}
	modules, text := 0, 0
	for queue := locate(imports, root); len(queue) > 0 && modules < mostModules && len(tried) < mostTries; queue = queue[1:] {
		file := queue[0]
		if tried[file] || isInPackage(file) {
			continue
		}
		tried[file] = true
		code, isRead := s.Disk.Read(file)
		if !isRead || text+len(code) > mostText {
			continue
		}
		modules, text = modules+1, text+len(code)
		if code, inside, ok := s.With(Setup{File: file, Task: path.Base(file), Imported: true}).Enter(code); ok {
			found := calls.FindInModule(s.language, code, s.runtime, used)
			queue = append(queue, locate(found.Imports, path.Dir(file))...)
			s.report(inside, found.Calls, true)
		}
	}
}

func isInPackage(file string) bool {
	return glob.MatchAny([]string{"*/node_modules/*", "*/site-packages/*", "*/vendor/*"}, file)
}
