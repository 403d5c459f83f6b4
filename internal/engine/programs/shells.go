package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ash", "ksh", "mksh", "fish"}, name)
}

// languageOf returns the language that a program reads from a script. ok is false if it reads none that is known.
func languageOf(program string) (language tools.Language, ok bool) {
	switch tool := tools.Find(program); {
	case tool == nil:
	case tool.Name == "zsh":
		return tools.Zsh, true
	case isShell(tool.Name):
		return tools.Shell, true
	default:
		for _, run := range tool.Runs {
			if _, isInterpreted := interpreted(run.Language); isInterpreted {
				return run.Language, true
			}
		}
	}
	return "", false
}

// shell follows sh and its kin into their -c text, script file or standard input.
func (p *program) shell() {
	words := slices.Clone(p.Words)
	for i, word := range words {
		if slices.Contains([]string{"+e", "+x", "+u", "+o"}, word.Text) { // these only switch something off
			words[i].Text = strings.NewReplacer("+o", "-O", "+e", "-x", "+", "-").Replace(word.Text)
		}
	}
	call := tools.Read(words, p.tool, nil)
	rest := p.Words[len(words)-len(call.Operands):]
	if len(rest) > 0 && rest[0].Text == "-" {
		rest = rest[1:]
	}
	setting, _ := call.Value("-o")
	setup := Setup{Errexit: call.Has("-e") || setting == "errexit"}
	switch language, _ := languageOf(p.name); {
	case call.Has("-n|--version|--help"):
		p.Print(hole.Any)
	case call.Has("-c") && len(rest) > 0:
		p.With(setup).Shell(language, rest[0].Text, append([]argv.Word{}, rest[1:]...))
	case call.Has("-s") || len(rest) == 0:
		setup.UsedStdin = true
		p.With(setup).Shell(language, p.Stdin, append(p.Words[:1:1], rest...))
	default:
		code, inside := p.With(setup).Open(rest[0].Text)
		inside.Shell(language, code, rest)
	}
}

// executable follows a program given by its path, if that is a script. It reports whether it is.
func (p *program) executable() bool {
	file, isPython := p.Words[0].Text, strings.HasSuffix(p.Words[0].Text, ".py")
	if !strings.Contains(file, "/") && !isPython ||
		slices.Contains([]string{"/bin", "/usr/bin", "/sbin", "/usr/sbin"}, path.Dir(file)) {
		return false
	}
	code, inside := p.Open(file)
	if hole.Only(code) && (code != hole.Fetched || !strings.HasSuffix(file, ".sh")) {
		return false // it may as well be a binary
	}
	interpreter := "sh"
	if isPython { // as `uv run` takes it
		interpreter = "python"
	}
	firstLine, _, _ := strings.Cut(code, "\n")
	shebang, hasShebang := strings.CutPrefix(firstLine, "#!")
	if hasShebang {
		for field := range strings.FieldsSeq(shebang) {
			interpreter = path.Base(field)
			if interpreter != "env" && interpreter[0] != '-' {
				break
			}
		}
	}
	inside = inside.With(Setup{Errexit: hasShebang && strings.Contains(shebang, " -e")})
	return p.as(inside).runWith(interpreter, code, p.Words)
}

// runWith follows code that a program reads as a script. It reports whether that program's language is known.
func (p *program) runWith(interpreter, code string, params []argv.Word) bool {
	language, known := languageOf(interpreter)
	switch {
	case !known:
	case language.IsShell():
		p.Shell(language, code, params)
	default:
		p.interpret(language, code, params[1:])
	}
	return known
}
