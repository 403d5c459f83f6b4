package message

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse"
)

// Shown spells a command for people, without its secrets: as it would run where that is known,
// and otherwise as it was written.
func (o Outcome) Shown(c *parse.Command) string {
	text := clipped(o.spell(c))
	masked := redact.Secrets(text)
	if masked != text && c != nil && c.Source != "" { // "$DATABASE_URL" says more than a masked value does
		return Masked(c.Source)
	}
	return masked
}

// Masked hides the secrets in a call's text.
func Masked(text string) string { return redact.Secrets(clipped(text)) }

// clipped cuts a huge command after a whole word, since masking megabytes takes seconds.
func clipped(text string) string {
	const most = 32 << 10
	if len(text) <= most {
		return text
	}
	return text[:max(0, strings.LastIndexAny(text[:most], " \t\n"))] + " ..."
}

func (o Outcome) spell(c *parse.Command) string {
	switch {
	case c == nil || c.Kind == parse.Unchecked:
		return strings.TrimSpace(cmp.Or(o.Tool.Command, o.Tool.Name))
	case hole.Only(strings.TrimSpace(c.Source)) && c.Parent != nil: // code of which nothing is known
		return o.pipeline(c.Parent)
	case o.Tool.Kind != agent.Shell || c.Kind != parse.Program || len(c.Words) == 0 || len(c.Redirects) > 0:
		return c.Source
	case c.Words[0].End == 0 && c.Source != "": // its words were not typed, as with the rm of `find -delete`
		return c.Source
	case slices.ContainsFunc(c.Words, func(w parse.Word) bool { return strings.ContainsFunc(w.Text, isUnknown) }):
		return c.Source
	}
	return c.String()
}

// pipeline spells the pipeline that a command is a stage of.
func (o Outcome) pipeline(c *parse.Command) string {
	var stages []string
	for _, stage := range o.Line.Commands {
		if stage.Pipeline == c.Pipeline && stage.Stage == len(stages) && stage.Stage < c.Stage {
			stages = append(stages, stage.Source)
		}
	}
	return strings.Join(append(stages, c.Source), " | ")
}

func isUnknown(r rune) bool { return hole.Is(r) && (!hole.IsGlob(r) || string(r) == hole.Below) }

// Route lists what starts a command, outermost first.
func (o Outcome) Route(c *parse.Command) (route []string) {
	shown := o.Shown(c)
	for ; c != nil && c.Parent != nil; c = c.Parent {
		step := Masked(c.Parent.Source)
		if step != shown && !strings.HasSuffix(shown, "| "+step) && !slices.Contains(route, step) {
			route = append(route, step)
		}
	}
	slices.Reverse(route)
	return route
}
