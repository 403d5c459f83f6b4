package detectors

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/parse"
)

// printsToConversation reports whether the agent would see a command's output whole: as it is, or by way of a
// program that only shows it. One that picks a part, as grep does, may well be there to keep the secret out.
func printsToConversation(d *detector, m matched, _ *Finding) bool {
	if isShown(m.Command) {
		return true
	}
	const reach = 32 // commands, which keeps a long line linear
	later := d.line.Commands[d.index+1 : min(d.index+1+reach, len(d.line.Commands))]
	variable := m.CapturedIn
	for _, c := range later {
		isNextStage := c.Pipeline == m.Pipeline && c.Stage == m.Stage+1
		if (repeatsOutput(c, m.Command, variable) || isNextStage && showsInput(d, c)) && isShown(c) {
			return true
		}
		isOwnAssignment := strings.Contains(c.Source, m.Source)
		if !isOwnAssignment && c.Replaces(variable) || c.Name() == "unset" && slices.Contains(argv.Texts(c.Words), variable) {
			variable = ""
		}
	}
	return false
}

// repeatsOutput reports whether c prints all that an earlier command gave to a substitution or to a variable.
func repeatsOutput(c, earlier *parse.Command, variable string) bool {
	switch c.Name() {
	case "echo", "printf":
		return !holdsBack(c) && (strings.Contains(c.Source, "$("+earlier.Source+")") || c.Expands(variable))
	case "cat":
		return strings.Contains(c.Source, "<("+earlier.Source+")")
	}
	return false
}

// holdsBack reports whether c is a printf that writes to a variable, or prints only the start of each text.
func holdsBack(c *parse.Command) bool {
	if c.Name() != "printf" || len(c.Words) < 2 {
		return false
	}
	format := c.Words[1].Text
	return format == "-v" || strings.Contains(format, "%.") && !strings.Contains(format, "%s")
}

func isShown(c *parse.Command) bool {
	return !c.Captured || slices.ContainsFunc(c.Redirects, func(r parse.Redirect) bool {
		return r.Op != "<" && r.Target.Text == "/dev/stdout"
	})
}

// showsInput reports whether a program prints the lines that it is given as they are.
func showsInput(d *detector, c *parse.Command) bool {
	switch c.Name() {
	case "cat", "tee", "less", "more":
		return true
	case "head", "tail":
		return !d.scan(c).Has("-c|--bytes")
	case "jq", "yq":
		filter := d.scan(c).Operand(0)
		return filter == "" || filter == "."
	}
	return false
}
