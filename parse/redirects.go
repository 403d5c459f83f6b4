package parse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse/internal/shellsrc"
)

// redirection is what a statement's redirects come to.
type redirection struct {
	files []Redirect
	stdin string
	fed   bool // stdin is the statement's own
	// diverted is set when standard output goes elsewhere, target when that has a name, and sink when it is a file.
	diverted bool
	target   string
	sink     *Redirect
	// reader is the code in `> >(code)`, which is followed once its input is known.
	reader []*syntax.Stmt
}

func (x *expander) redirects(list []*syntax.Redirect, offset int) redirection {
	r := redirection{stdin: x.sc.stdin}
	for _, redirect := range list {
		if !x.spend(x.sc, pathSteps+len(r.files)/8) {
			break
		}
		fd := ""
		if redirect.N != nil {
			fd = redirect.N.Value
		}
		op := redirect.Op.String()
		input := r.stdin
		switch op {
		case "<<", "<<-":
			input = x.document(redirect)
		case "<<<":
			input = x.rightSide(redirect.Word) + "\n"
		default:
			if subst, ok := redirect.Word.Parts[0].(*syntax.ProcSubst); ok && op == ">" && fd == "" && r.reader == nil {
				r.diverted, r.sink, r.reader = true, nil, subst.Stmts
				break
			}
			names := x.fields(redirect.Word)
			if !x.sc.isZsh() || len(names) == 0 { // zsh opens every file that a word gives
				names = []string{strings.Join(names, " ")}
			}
			input = ""
			for _, name := range names {
				input += x.open(&r, op, fd, placed(name, redirect.Word, offset))
			}
		}
		if op[0] == '<' && (fd == "" || fd == "0") {
			if x.sc.isZsh() && (r.fed || x.sc.stage > 0) { // zsh reads one after the other
				input = r.stdin + input
			}
			r.stdin, r.fed = input, true
		}
	}
	return r
}

// open notes a redirect to or from a file, and returns what can be read from it.
func (x *expander) open(r *redirection, op, fd string, target Word) (input string) {
	file := Redirect{Op: fileOperator(op, target.Text), Target: target}
	isOutput := op[0] != '<' && (fd == "" || fd == "1")
	if isOutput {
		r.diverted, r.target, r.sink = true, target.Text, nil
	}
	if file.Op == "" {
		return hole.Any
	}
	r.files = append(r.files, file)
	if isOutput {
		r.sink = &file
	}
	if op[0] != '<' {
		return ""
	}
	return x.contents(target.Text, x.at, x.sc)
}

// saveOutput notes what a statement writes to a file. The disk is shared by all worlds, so
// unless the write is certain, what the file held stays on after the new text.
func (w *walker) saveOutput(sink *Redirect, text string, at *world, sc scope) {
	appends, certain := sink.Op == ">>", !sc.conditional && !sc.avoidable && !sc.repeated
	old, written := w.disk.Written(located(sink.Target.Text, at, sc))
	if written && !certain && !appends && old != text {
		text += hole.OrElse + old
	}
	w.save(sink.Target.Text, text, appends, at, sc)
}

// fileOperator reduces an operator to "<", ">" or ">>", or to "" if it only copies a descriptor.
func fileOperator(op, target string) string {
	switch {
	case op == "<&", op == ">&" && (isNumber(strings.TrimSuffix(target, "-")) || target == "-"):
		return ""
	case op == "<":
		return "<"
	case op == "<>", strings.Contains(op, ">>"):
		return ">>"
	}
	return ">"
}

// document returns the text of a here-document.
func (x *expander) document(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	delimiter := redirect.Word.Lit()
	var f fieldSet
	if delimiter != "" && !strings.Contains(delimiter, `\`) {
		x.parts(&f, redirect.Hdoc.Parts, hereDocument)
	} else {
		delimiter = x.text(redirect.Word)
		f.add(redirect.Hdoc.Lit())
	}
	body := string(f.current)
	if redirect.Op == syntax.DashHdoc {
		lines := linesOf(body)
		for i, line := range lines {
			lines[i] = strings.TrimLeft(line, "\t")
		}
		body = strings.Join(lines, "")
	}
	// The parser misses a delimiter that is spelled with $'..' or reached by a line continuation.
	// Bash ends the document there, and runs the rest.
	if before, rest, ended := strings.Cut("\n"+body, "\n"+delimiter+"\n"); ended && delimiter != "" {
		x.subshell(x.at, x.sc, func(at *world, sc scope) outcome { return x.code(rest, at, sc) })
		body = (before + "\n")[1:]
	}
	return shellsrc.Restore(body)
}

// placed gives a field the position of the word that it came from.
func placed(text string, word *syntax.Word, offset int) Word {
	return Word{Text: text, Start: int(word.Pos().Offset()) - offset, End: int(word.End().Offset()) - offset}
}
