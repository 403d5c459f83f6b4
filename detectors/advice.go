package detectors

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/detectors/internal/repo"
	"github.com/shellbrake/shellbrake/internal/engine/suggest"
	"github.com/shellbrake/shellbrake/parse"
)

// stopped describes a match for the suggestions that are made from it.
func (d *detector) stopped(m matched) suggest.Stopped {
	return d.stoppedOver(m.Command, nil).Matched(m.Invocation, m.Hit)
}

func (d *detector) stoppedOver(c *parse.Command, words []parse.Word) suggest.Stopped {
	return suggest.Over(d.line, d.Facts, c, words)
}

// steps are commands to run in order. One that is "" could not be spelled.
type steps []string

// or returns the steps as a sentence that ends in a remark, or the fallback if they cannot all be given.
func (s steps) or(remark, fallback string) string {
	const longest = 300
	text := "`" + strings.Join(s, "`, then `") + "`" + remark
	if len(s) == 0 || slices.Contains(s, "") || len(text) > longest {
		return fallback
	}
	return text
}

// git spells a git command with the stopped one's own global options. The words of command are plain.
func (g gitCall) git(command string, more ...parse.Word) string {
	return g.stopped.Run(slices.Concat(g.stopped.Program(), words(strings.Fields(command)...), more)...)
}

// without spells the stopped command without some options, and with others.
func (g gitCall) without(options string, with ...string) string {
	return g.stopped.Run(g.stopped.Edited(options, with...)...)
}

// gitSpeller spells a git command, or returns "".
type gitSpeller func(command string, more ...parse.Word) string

// gitIn spells git commands that run in a directory, whatever program was stopped.
func gitIn(s suggest.Stopped, dir string) gitSpeller {
	s.Command = &parse.Command{Words: words("git"), Dir: dir}
	return func(command string, more ...parse.Word) string {
		return s.Run(slices.Concat(words(strings.Fields("git "+command)...), more)...)
	}
}

func words(texts ...string) []parse.Word {
	made := make([]parse.Word, len(texts))
	for i, text := range texts {
		made[i].Text = text
	}
	return made
}

// pathspecs names files, which are given from the top of the work tree, to a git that runs in r.Dir.
func pathspecs(r repo.Repo, files ...string) []parse.Word {
	specs := make([]parse.Word, len(files))
	for i, file := range files {
		switch name, isBelow := strings.CutPrefix(r.Root+"/"+file, r.Dir+"/"); {
		case !isBelow:
			specs[i].Text = ":(top,literal)" + file
		case strings.ContainsAny(name, `*?[\`) || strings.HasPrefix(name, ":"): // git has wildcards of its own
			specs[i].Text = repo.Literal(name)
		default:
			specs[i].Text = name
		}
	}
	return specs
}

// freeName returns a name for a new branch.
func freeName(r repo.Repo, wanted string) string {
	taken, _ := r.Branches()
	name := wanted
	for n := 2; ; n++ {
		if _, isTaken := taken[name]; !isTaken {
			return name
		}
		name = wanted + "-" + strconv.Itoa(n)
	}
}
