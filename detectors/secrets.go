package detectors

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/parse"
)

// glimpse is how many characters of a secret may be shown, to check that it is there. It is half of a GitHub token or
// of an AWS key, which are among the shortest.
const glimpse = 20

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
		isUnset := c.Name() == "unset" && slices.Contains(argv.Texts(c.Words), variable)
		if isUnset || !isOwnAssignment && c.Replaces(variable, glimpse) {
			variable = ""
		}
	}
	return false
}

// repeatsOutput reports whether c prints all that an earlier command gave to a substitution or to a variable.
func repeatsOutput(c, earlier *parse.Command, variable string) bool {
	switch c.Name() {
	case "echo", "printf":
		return !holdsBack(c) && (strings.Contains(c.Source, "$("+earlier.Source+")") || c.Expands(variable, glimpse))
	case "cat":
		return strings.Contains(c.Source, "<("+earlier.Source+")")
	}
	return false
}

// holdsBack reports whether c is a printf that writes to a variable, or prints only a glimpse of each text.
func holdsBack(c *parse.Command) bool {
	if c.Name() != "printf" || len(c.Words) < 2 {
		return false
	}
	format := c.Words[1].Text
	precisions := strings.Split(format, "%.")[1:]
	isLong := func(rest string) bool {
		count, _, _ := strings.Cut(rest, "s")
		return !isGlimpse(count)
	}
	return format == "-v" || len(precisions) > 0 && !slices.ContainsFunc(precisions, isLong) && !strings.Contains(format, "%s")
}

// isGlimpse takes no sign, since `head -c -1` and `tail -c +2` print all but one character.
func isGlimpse(count string) bool {
	n, err := strconv.ParseUint(count, 10, 0)
	return err == nil && n <= glimpse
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
		count, _ := d.scan(c).Value("-c|--bytes")
		return !isGlimpse(count)
	case "cut":
		columns, isByColumn := d.scan(c).Value("-c|--characters|-b|--bytes")
		return isByColumn && !isGlimpse(columns[strings.LastIndex(columns, "-")+1:])
	case "jq", "yq":
		filter := d.scan(c).Operand(0)
		return filter == "" || filter == "."
	}
	return false
}
