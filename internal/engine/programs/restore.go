package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Git can be made to discard a file's changes without `git restore`. These ways are reported as that command.

// restoreByTee follows `git show REV:FILE | tee FILE`.
func (p *program) restoreByTee() {
	if p.Upstream == nil || path.Base(p.Upstream[0].Text) != "git" || p.call().Has("--append") {
		return
	}
	show := *p
	show.Words, show.tool, show.scanned, show.Outputs = p.Upstream, tools.Find("git"), nil, nil
	for _, file := range p.call().Operands {
		show.Outputs = append(show.Outputs, paths.Resolve(p.Dir, file.Text))
	}
	if slices.Contains([]string{"show", "cat-file"}, show.call().Operand(0)) {
		show.asGit().restoreByRedirect()
	}
}

// restoreByRedirect follows `git show REV:FILE > FILE`.
func (g gitProgram) restoreByRedirect() {
	revision, name, isFile := strings.Cut(g.rest[len(g.rest)-1].Text, ":")
	// `:2:FILE` picks a side of a conflict.
	if !isFile || len(g.Outputs) == 0 || strings.Contains(name, ":") {
		return
	}
	dir := g.dir
	if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
		dir = g.top()
	}
	file := paths.Resolve(dir, name)
	if !slices.Contains(g.Outputs, file) || !g.Disk.Exists(file) {
		return
	}
	restore := argv.Of("restore")
	if revision != "" {
		restore = argv.Of("restore", "--source="+revision)
	}
	g.Report(slices.Concat(g.front, restore, argv.Of("--", file)))
}

// restoreByPatch follows `git diff | git apply -R`, and the same with patch.
// A patch in a file is a copy, and so loses nothing.
func (p *program) restoreByPatch() {
	own := p.call()
	if p.Upstream == nil || !own.Has("-R|--reverse") || own.Has("--check|--dry-run|--cached|--stat|--numstat") {
		return
	}
	diff := tools.Read(p.Upstream, tools.Find("git"), nil)
	if path.Base(p.Upstream[0].Text) != "git" || diff.Operand(0) != "diff" || diff.Has("--cached|--staged") {
		return
	}
	var files []string
	for _, operand := range diff.Operands[1:] {
		switch {
		case operand.AfterDashes || p.Exists(operand.Text):
			files = append(files, operand.Text)
		case operand.Text != "HEAD": // what lies between two commits is not unsaved
			return
		}
	}
	if files == nil {
		files = []string{":/"}
	}
	front := argv.Texts(p.Upstream[:1+diff.Operands[0].Position])
	p.Report(argv.Of(slices.Concat(front, []string{"restore", "--"}, files)...))
}
