package detectors

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/parse"
)

// glimpse is how many characters of a secret may be shown, to check that it is there. It is half of a GitHub token or
// of an AWS key, which are among the shortest.
const glimpse = 20

// printsToConversation reports whether the agent would see more than a glimpse of a command's output: as it is, or by
// way of programs that only hand it on. One that picks a part, as grep does, may well be there to keep the secret out.
func printsToConversation(d *detector, m matched, _ *Finding) bool {
	if isShown(m.Command) {
		return true
	}
	const reach = 32 // commands, which keeps a long line linear
	carriers := []*carrier{{m.Command, m.CapturedIn}}
	for _, c := range d.line.Commands[d.index+1 : min(d.index+1+reach, len(d.line.Commands))] {
		if slices.ContainsFunc(carriers, func(from *carrier) bool { return from.isRepeatedBy(d, c) }) {
			if isShown(c) {
				return true
			}
			carriers = append(carriers, &carrier{c, c.CapturedIn})
		}
		for _, from := range carriers {
			if from.isForgottenAt(c) {
				from.variable = ""
			}
		}
	}
	return false
}

// carrier is a command whose output holds the secret.
type carrier struct {
	*parse.Command
	// variable is the one that still holds that output, or "".
	variable string
}

// isRepeatedBy reports whether a later command prints what the carrier gave to a pipe, a substitution or a variable.
func (from *carrier) isRepeatedBy(d *detector, c *parse.Command) bool {
	if from.RedirectedTo != "" {
		return false
	}
	holdsSecret := func(word parse.Word) bool {
		return c.Substitutes(word, from.Command) || c.Expands(word, from.variable, glimpse)
	}
	switch c.Name() {
	case "echo":
		return slices.ContainsFunc(c.Words, holdsSecret)
	case "printf":
		return slices.ContainsFunc(printedAtLength(c.Words[1:]), holdsSecret)
	case "cat":
		if strings.Contains(c.Source, "<("+from.Source+")") {
			return true
		}
	}
	return c.Pipeline == from.Pipeline && c.Stage == from.Stage+1 && showsInput(d, c)
}

// isForgottenAt reports whether a later command takes the secret out of the carrier's variable.
func (from *carrier) isForgottenAt(c *parse.Command) bool {
	isOwnAssignment := strings.Contains(c.Source, from.Source)
	isUnset := c.Name() == "unset" && slices.Contains(argv.Texts(c.Words), from.variable)
	return isUnset || !isOwnAssignment && c.Replaces(from.variable, glimpse)
}

// printedAtLength returns those of printf's arguments of which it may print more than a glimpse.
func printedAtLength(arguments []parse.Word) (printed []parse.Word) {
	if len(arguments) == 0 || arguments[0].Text == "-v" { // which writes to a variable
		return nil
	}
	format := strings.ReplaceAll(arguments[0].Text, "%%", "")
	precisions := regexp.MustCompile(`%[-+ #\d]*(?:\.(\d+))?[a-zA-Z]`).FindAllStringSubmatch(format, -1)
	if len(precisions) != strings.Count(format, "%") || len(precisions) == 0 { // then the pairs are not known
		return arguments
	}
	for i, value := range arguments[1:] {
		if !isGlimpse(precisions[i%len(precisions)][1]) { // the format is used again until the values run out
			printed = append(printed, value)
		}
	}
	return append(printed, arguments[0])
}

func isShown(c *parse.Command) bool {
	return !c.Captured || slices.Contains([]string{"2", "/dev/stdout", "/dev/stderr"}, c.RedirectedTo)
}

// showsInput reports whether a program prints more than a glimpse of the lines that it is given, unchanged.
func showsInput(d *detector, c *parse.Command) bool {
	switch c.Name() {
	case "cat", "tee", "less", "more":
		return true
	case "head":
		count, _ := d.scan(c).Value("-c|--bytes")
		return !isGlimpse(count)
	case "tail":
		count, _ := d.scan(c).Value("-c|--bytes")
		return !isGlimpse(strings.TrimPrefix(count, "-"))
	case "cut":
		columns, isByColumn := d.scan(c).Value("-c|--characters|-b|--bytes")
		return isByColumn && (d.scan(c).Has("--complement") || !areFewColumns(columns))
	case "tr":
		return d.scan(c).Has("-d") && strings.Trim(d.scan(c).Operand(0), `\nr `) == ""
	case "jq", "yq":
		filter := d.scan(c).Operand(0)
		return (filter == "" || filter == ".") && !d.scan(c).Has("-f|--from-file")
	}
	return false
}

// isGlimpse takes no sign, since `head -c -1` and `tail -c +2` print all but one character.
func isGlimpse(count string) bool {
	n, err := strconv.ParseUint(count, 10, 0)
	return err == nil && n <= glimpse
}

// areFewColumns reports whether a list of cut's, such as "1-4,37-40", selects only a glimpse.
func areFewColumns(list string) bool {
	count := 0
	for columns := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(columns, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(cmp.Or(from, "1"))
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil {
			return false
		}
		count += last - first + 1
	}
	return count <= glimpse
}
